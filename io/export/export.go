// Package export writes a terrain as a folder of mesh patches with a manifest.
package export

import (
	"context"
	"fmt"
	"image"

	"terrain-editor/io/export/internal/staging"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const (
	mostPatchCells = 4096 * 4096
	mostPatches    = 512 * 512
)

// Cache remembers an export.
type Cache struct{}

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
