package editor

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

func isZero(f *mesh.Field, region image.Rectangle) bool {
	low, high := f.Extremes(region)
	return low == 0 && high == 0
}

// orNil returns nil for a grid of zeros.
func orNil(f *mesh.Field) *mesh.Field {
	if f == nil || isZero(f, f.Bounds()) {
		return nil
	}
	return f
}

// blank returns a grid of zeros the size of f.
func blank(f *mesh.Field) *mesh.Field {
	zeros, err := mesh.NewField(f.Size().X, f.Size().Y, 0)
	if err != nil {
		panic(err) // f has that size
	}
	return zeros
}

// read is [mesh.Field.Read] for a grid that is nil when it is all zeros.
func read(f *mesh.Field, region image.Rectangle, dst []float32) error {
	if f == nil {
		clear(dst)
		return nil
	}
	return f.Read(region, dst)
}

// buffers is one worker's scratch space for a block of samples.
type buffers struct{ heights, offset, coverage, spare []float32 }

var bufferPool = sync.Pool{New: func() any { return new(buffers) }}

// eachBlock calls work in parallel for blocks, such as those of [mesh.Field.Blocks].
func eachBlock(ctx context.Context, blocks []image.Rectangle, progress parallel.Progress, work func(*buffers, image.Rectangle) error) error {
	step := progress.Steps(len(blocks))
	return parallel.Each(ctx, len(blocks), func(_ *struct{}, i int) error {
		defer step()
		b := bufferPool.Get().(*buffers)
		defer bufferPool.Put(b)
		for _, buffer := range []*[]float32{&b.heights, &b.offset, &b.coverage, &b.spare} {
			parallel.Resize(buffer, area(blocks[i]))
		}
		return work(b, blocks[i])
	})
}

func allBlocks(f *mesh.Field) []image.Rectangle { return f.Blocks(f.Bounds()) }

// filled returns the blocks of f that are not all zeros. Nil has none.
func filled(f *mesh.Field) []image.Rectangle {
	if f == nil {
		return nil
	}
	return slices.DeleteFunc(allBlocks(f), func(block image.Rectangle) bool { return isZero(f, block) })
}

// combine returns f after change has rewritten each block of it, given the same block of other.
// Either may be nil, but not both.
func combine(ctx context.Context, f, other *mesh.Field, change func(samples, others []float32)) (*mesh.Field, error) {
	if f == nil {
		f = blank(other)
	}
	out := f.Snapshot()
	return out, eachBlock(ctx, allBlocks(out), nil, func(b *buffers, block image.Rectangle) error {
		if err := errors.Join(f.Read(block, b.heights), read(other, block, b.spare)); err != nil {
			return err
		}
		change(b.heights, b.spare)
		return out.Write(block, b.heights)
	})
}

// copyBlocks writes blocks of dst with the samples of src that lie shift further on.
func copyBlocks(ctx context.Context, dst, src *mesh.Field, blocks []image.Rectangle, shift image.Point) error {
	return eachBlock(ctx, blocks, nil, func(b *buffers, block image.Rectangle) error {
		if err := src.Read(block.Add(shift), b.heights); err != nil {
			return err
		}
		return dst.Write(block, b.heights)
	})
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
