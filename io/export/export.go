// Package export writes a terrain as a folder of mesh patches with a manifest.
package export

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/io/export/internal/staging"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/roam"
)

// Mesher names a way to turn samples into triangles.
type Mesher string

// The meshers.
const (
	ROAM Mesher = "roam" // right triangles, as large as the tolerance allows
	Grid Mesher = "grid" // every sample
)

const (
	defaultPatch = 128
	// mostPatchCells keeps a patch's file under 1 GB.
	mostPatchCells = 4096 * 4096
	mostPatches    = 512 * 512
)

// Options says what [Write] makes. The zero value of each field asks for its default.
type Options struct {
	Mesher Mesher // default ROAM
	Patch  int    // cells along a patch's side, a power of two for ROAM; default 128
	// MaxError is the furthest that a sample may lie above or below the mesh, in metres.
	// The default is a thousandth of Range.
	MaxError *float64
	Range    mesh.Range // recorded in the manifest; default the lowest and highest heights
	// Variance saves measuring the surface again. It must describe the same heights, and
	// stay unchanged until Write returns.
	Variance *roam.Variance
	Progress parallel.Progress
}

// Check returns an error if no terrain could be exported with these options.
func (o Options) Check() error {
	switch {
	case o.Mesher != "" && o.Mesher != ROAM && o.Mesher != Grid:
		return fmt.Errorf("the mesher %q is neither %s nor %s", o.Mesher, ROAM, Grid)
	case o.Patch < 0 || o.Patch >= mesh.MaxSide:
		return fmt.Errorf("a patch of %d cells is not between 1 and %d", o.Patch, mesh.MaxSide-1)
	case o.Mesher != Grid && o.Patch&(o.Patch-1) != 0:
		return fmt.Errorf("the %s mesher needs a patch that is a power of two, such as 64 or 128, not %d", ROAM, o.Patch)
	case o.MaxError != nil && (!(*o.MaxError >= 0) || math.IsInf(*o.MaxError, 0)):
		return fmt.Errorf("the maximum error must be a finite length of 0 m or more, not %g", *o.MaxError)
	case o.Range != mesh.Range{}:
		return o.Range.Check()
	}
	return nil
}

func (o Options) withDefaults(surface mesh.Surface) Options {
	if o.Mesher == "" {
		o.Mesher = ROAM
	}
	if o.Patch == 0 {
		o.Patch = defaultPatch
	}
	if o.Range == (mesh.Range{}) {
		o.Range = surface.Range()
	}
	if o.MaxError == nil {
		o.MaxError = new(o.Range.Span() / 1000)
	}
	return o
}

// Summary describes a finished export.
type Summary struct {
	Patches, Triangles int
	Bytes              int64   // of the patches and the manifest
	MaxError           float64 // metres, measured at every sample
}

// Write exports surface into the folder dir, which it creates if need be. The surface must not
// change meanwhile: pass a snapshot.
//
// Files of an earlier export are replaced or removed, and no others are touched. If Write fails or
// ctx ends, the earlier export stays whole. Only a kill or a disk fault during the final renaming
// leaves a mixture, which the next Write completes before it starts.
func Write(ctx context.Context, dir string, surface mesh.Surface, options Options) (Summary, error) {
	summary, err := write(ctx, dir, surface, options)
	if err != nil {
		return Summary{}, fmt.Errorf("cannot export to %s: %w", dir, err)
	}
	options.Progress.Report(1)
	return summary, nil
}

func write(ctx context.Context, dir string, surface mesh.Surface, options Options) (Summary, error) {
	if err := options.Check(); err != nil {
		return Summary{}, err
	}
	options = options.withDefaults(surface)
	patches := layout{cells: surface.Size().Sub(image.Pt(1, 1)), side: options.Patch}
	if err := patches.check(); err != nil {
		return Summary{}, err
	}
	update, err := staging.Begin(dir, manifestName, ownedFiles)
	if err != nil {
		return Summary{}, err
	}
	defer update.Close()

	triangulate, err := newMesher(ctx, surface, options, options.Progress.Part(0, 0.2))
	if err != nil {
		return Summary{}, err
	}
	m := newManifest(surface, options, patches.count())
	step := options.Progress.Part(0.2, 0.98).Steps(len(m.Patches))
	err = parallel.Each(ctx, len(m.Patches), func(b *builder, i int) error {
		defer step()
		index := patches.index(i)
		built, err := b.build(surface, patches.name(index), patches.samples(index), triangulate)
		if err != nil {
			return err
		}
		if built.maxError > *options.MaxError {
			return errStaleVariance
		}
		file := "lod0/" + patches.name(index) + ".glb"
		m.Patches[i] = patchEntry{
			X: index.X, Z: index.Y, Origin: built.origin,
			Levels: []levelEntry{{File: file, Triangles: built.triangles, MaxError: built.maxError}},
		}
		return update.Put(file, built.glb)
	})
	if err != nil {
		return Summary{}, err
	}
	m.Files = update.Files()
	encoded, err := m.encode()
	if err != nil {
		return Summary{}, err
	}
	summary := m.summary()
	summary.Bytes += int64(len(encoded))
	return summary, update.Commit(ctx, encoded)
}
