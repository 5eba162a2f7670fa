package editor

import (
	"context"
	"image"
	"sync"

	"terrain-editor/brush"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

func blankLayer(size image.Point) (project.Layer, error) {
	blank, err := mesh.NewField(size.X, size.Y, 0)
	return project.Layer{Offset: blank, Coverage: blank}, err
}

func isZero(f *mesh.Field, region image.Rectangle) bool {
	low, high := f.Extremes(region)
	return low == 0 && high == 0
}

// buffers is one worker's scratch space for a block of samples.
type buffers struct{ heights, offset, coverage []float32 }

var bufferPool = sync.Pool{New: func() any { return new(buffers) }}

// eachBlock calls work in parallel for pieces of region that can be written to f independently.
func eachBlock(ctx context.Context, f *mesh.Field, region image.Rectangle, progress parallel.Progress, work func(*buffers, image.Rectangle) error) error {
	blocks := f.Blocks(region)
	step := progress.Steps(len(blocks))
	return parallel.Each(ctx, len(blocks), func(_ *struct{}, i int) error {
		defer step()
		b := bufferPool.Get().(*buffers)
		defer bufferPool.Put(b)
		for _, buffer := range []*[]float32{&b.heights, &b.offset, &b.coverage} {
			parallel.Resize(buffer, area(blocks[i]))
		}
		return work(b, blocks[i])
	})
}

// compose writes one block of the composite.
func (s *state) compose(b *buffers, block image.Rectangle) error {
	if err := s.base.Result.Read(block, b.heights); err != nil {
		return err
	}
	for _, layer := range s.layers {
		if !isZero(layer.Coverage, block) {
			if err := layer.Coverage.Read(block, b.coverage); err != nil {
				return err
			}
			for i, coverage := range b.coverage {
				b.heights[i] *= 1 - coverage
			}
		}
		if err := layer.Offset.Read(block, b.offset); err != nil {
			return err
		}
		heights := b.heights[:len(b.offset)]
		for i, offset := range b.offset {
			heights[i] += offset
		}
	}
	return s.composite.Write(block, b.heights)
}

// reshape finishes a draft whose base or layers were replaced.
func (s *state) reshape(ctx context.Context, progress parallel.Progress) error {
	s.composite, s.shape = s.base.Result.Snapshot(), new(shape)
	return eachBlock(ctx, s.composite, s.composite.Bounds(), progress, func(b *buffers, block image.Rectangle) error {
		for _, layer := range s.layers {
			if !isZero(layer.Offset, block) || !isZero(layer.Coverage, block) {
				return s.compose(b, block)
			}
		}
		return nil
	})
}

// canvas makes a draft's top layer writable. changed is told each region of the composite that
// is then rewritten.
func (s *state) canvas(ctx context.Context, changed func(image.Rectangle)) brush.Canvas {
	top := &s.layers[len(s.layers)-1]
	top.Offset, top.Coverage, s.composite = top.Offset.Snapshot(), top.Coverage.Snapshot(), s.composite.Snapshot()
	return brush.Canvas{
		Offset: top.Offset, Coverage: top.Coverage, Ground: s.surface(),
		Composite: func(region image.Rectangle) error {
			changed(region)
			return eachBlock(ctx, s.composite, region, nil, s.compose)
		},
	}
}
