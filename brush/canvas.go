package brush

import (
	"context"
	"image"
	"sync"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Canvas is the sculpt layer being edited. All its grids have one size.
type Canvas struct {
	Offset, Coverage *mesh.Field
	// Ground is the result of this layer over everything below it.
	Ground mesh.Surface
	// Composite is told each region in which the layer changed, and brings Ground up to date there.
	// Brushes that change only Mask or Paint tell it their regions too.
	Composite func(region image.Rectangle) error
	// Mask is how far each sample is protected from edits, 0 to 1. Only Protect and Unprotect need one.
	Mask *mesh.Field
	// Paint holds each material's painted share, together at most 1. Only Paint and Unpaint need it.
	Paint []*mesh.Field
}

// block is one worker's piece of an edit. Each buffer holds the samples of region.
type block struct {
	canvas                    Canvas
	region                    image.Rectangle
	weights, offset, coverage []float32
	blur                      blur
}

// blocks keeps the buffers from one dab to the next.
var blocks = sync.Pool{New: func() any { return new(block) }}

// footprint fills in the weights, which start at zero, and reports whether it reaches region.
type footprint func(region image.Rectangle, weights []float32) bool

// paint lets edit change the offsets of each block that the footprint reaches. Ground stays as it
// was throughout, so that no block sees another's result.
func (c Canvas) paint(ctx context.Context, region image.Rectangle, weigh footprint, edit func(*block) error) error {
	regions := c.Offset.Blocks(region)
	return parallel.Each(ctx, len(regions), func(_ *struct{}, i int) error {
		b := blocks.Get().(*block)
		defer func() {
			b.canvas = Canvas{}
			blocks.Put(b)
		}()
		b.canvas, b.region = c, regions[i]
		samples := b.region.Dx() * b.region.Dy()
		clear(parallel.Resize(&b.weights, samples))
		if !weigh(b.region, b.weights) {
			return nil
		}
		if err := c.Offset.Read(b.region, parallel.Resize(&b.offset, samples)); err != nil {
			return err
		}
		if err := edit(b); err != nil {
			return err
		}
		return c.Offset.Write(b.region, b.offset)
	})
}

// lift adds metres to the offsets, by weight.
func (b *block) lift(metres float64) error {
	offset, by := b.offset[:len(b.weights)], float32(metres)
	for i, w := range b.weights {
		offset[i] += float32(w * by) // the conversion forbids fusing, which would differ by processor
	}
	return nil
}

// cover lays a share of level ground over the layer, by weight. Samples that come within
// tolerance metres of it, and all but hide what is below, take the height exactly.
func (b *block) cover(height, share, tolerance float64) error {
	const nearlyCovered = 1 - 1e-4
	if err := b.canvas.Coverage.Read(b.region, parallel.Resize(&b.coverage, len(b.weights))); err != nil {
		return err
	}
	for i, weight := range b.weights {
		if weight == 0 {
			continue
		}
		w := float64(weight) * share
		offset, coverage := float64(b.offset[i])*(1-w)+height*w, float64(b.coverage[i])*(1-w)+w
		if miss := offset - height*coverage; coverage > nearlyCovered && miss <= tolerance && miss >= -tolerance {
			offset, coverage = height, 1
		}
		b.offset[i], b.coverage[i] = float32(offset), float32(coverage)
	}
	return b.canvas.Coverage.Write(b.region, b.coverage)
}
