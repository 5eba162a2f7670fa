package export

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Preview is one level of an export that has not been written.
type Preview struct {
	// Summary counts the triangles of that level. Its Bytes is an estimate for all files, and it
	// leaves Files and Rewritten zero.
	Summary Summary
	Patch   int            // cells along a patch's side
	Patches []PreviewPatch // row by row
}

// PreviewPatch is one patch of a [Preview]. Its positions are never centred.
type PreviewPatch struct {
	Index     image.Point // column and row
	Box       mesh.Box    // holds the patch
	Triangles int
	MaxError  float64 // metres, measured at every sample
	// Positions and Indices are the very triangles of the surface to be written, or nil for height tiles.
	Positions [][3]float32
	Indices   []uint32
}

// NewPreview works out what [Write] would make at one level of detail, and writes nothing.
// A level beyond the last gives the last.
func NewPreview(ctx context.Context, surface mesh.Surface, options Options, level int) (*Preview, error) {
	if level < 0 {
		return nil, fmt.Errorf("there is no level of detail %d", level)
	}
	j, err := newJob(ctx, surface, options)
	if err != nil {
		return nil, err
	}
	p := &Preview{Summary: j.summary(), Patch: j.Patch, Patches: make([]PreviewPatch, j.patches.count())}
	for i := range p.Patches {
		index := j.patches.index(i)
		p.Patches[i] = PreviewPatch{Index: index, Box: j.surface.Box(j.patches.samples(index))}
	}
	p.Summary.Bytes = tileBytes(j.surface, j.Options) + j.dressingBytes() + manifestBytesPerPatch*int64(len(p.Patches))
	if j.Format.IsMesh() {
		if err := j.previewMeshes(ctx, p, min(level, j.LODs-1)); err != nil {
			return nil, err
		}
	}
	options.Progress.Report(1)
	return p, nil
}

// previewMeshes encodes some of the patches in full, and scales their size up to all of them.
func (j *job) previewMeshes(ctx context.Context, p *Preview, level int) error {
	const mostEncoded = 64
	var (
		mutex                   sync.Mutex
		encodedBytes, triangles int
	)
	every := (len(p.Patches)-1)/mostEncoded | 1 // odd, so as not to keep to a few columns of the usual grids
	step := j.Progress.Steps(len(p.Patches))
	err := parallel.Each(ctx, len(p.Patches), func(b *builder, i int) error {
		defer step()
		patch := &p.Patches[i]
		if err := patch.fill(j, b, level); err != nil || i%every != 0 {
			return err
		}
		bytes, err := j.patchBytes(b, patch.Index)
		mutex.Lock()
		defer mutex.Unlock()
		encodedBytes, triangles = encodedBytes+bytes, triangles+patch.Triangles
		return err
	})
	if err != nil {
		return err
	}
	s := &p.Summary
	for i := range p.Patches {
		s.Triangles, s.MaxError = s.Triangles+p.Patches[i].Triangles, max(s.MaxError, p.Patches[i].MaxError)
	}
	s.Bytes += int64(float64(encodedBytes) * float64(s.Triangles) / float64(triangles))
	return nil
}

func (p *PreviewPatch) fill(j *job, b *builder, level int) error {
	if err := b.window.load(j.surface, j.patches.samples(p.Index)); err != nil {
		return err
	}
	built := &parallel.Resize(&b.pieces, j.pieceCount())[level]
	b.buildLevel(built, j, p.Index, level)
	p.Triangles, p.MaxError, p.Indices = built.triangles(), built.maxError, slices.Clone(built.Surface.Indices)
	p.Positions = make([][3]float32, len(built.samples))
	uncentred := newPlacement(j.surface, Settings{})
	for i, sample := range built.samples {
		p.Positions[i] = uncentred.of(sample)
		p.Positions[i][1] = built.Surface.Vertices[i].Position[1]
	}
	return nil
}
