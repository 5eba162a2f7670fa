package brush

import (
	"context"
	"fmt"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Canvas is what a brush works on. All its grids have one size.
type Canvas struct {
	// Offset and Coverage are the sculpt layer being edited. Only kinds that [Kind.Sculpts] need them.
	Offset, Coverage *mesh.Field
	// Ground is the result of this layer over everything below it.
	Ground mesh.Surface
	// Composite is told each region in which the layer changed, and brings Ground up to date there.
	// Brushes that change only Mask or Paint tell it their regions too.
	Composite func(region image.Rectangle) error
	// Mask is how far each sample is protected from edits, 0 to 1. Only Protect and Unprotect need one.
	Mask *mesh.Field
	// Paint holds each material's painted share, together at most 1. Only Paint and Unpaint need it.
	// Any but the one being painted may be nil.
	Paint []*mesh.Field
}

// check returns an error if the canvas lacks what the brush changes.
func (c Canvas) check(s Settings) error {
	switch {
	case s.Kind.Sculpts() && (c.Offset == nil || c.Coverage == nil):
		return fmt.Errorf("the %s brush needs a sculpt layer", s.Kind)
	case (s.Kind == Protect || s.Kind == Unprotect) && c.Mask == nil:
		return fmt.Errorf("the %s brush needs a mask", s.Kind)
	case s.Kind == Paint && (s.Material >= len(c.Paint) || c.Paint[s.Material] == nil):
		return fmt.Errorf("there is no material %d to paint: the terrain has %d, counted from 0", s.Material, len(c.Paint))
	}
	return nil
}

// eachBlock calls work in parallel for blocks that hold the marks' regions, each sample once.
// Ground stays as it was throughout, so that no block sees another's result.
func (c Canvas) eachBlock(ctx context.Context, marks []mark, work func(*block) error) error {
	var all image.Rectangle
	for i := range marks {
		all = all.Union(marks[i].region)
	}
	pieces := c.layout().Blocks(all)
	regions := pieces[:0]
	for _, piece := range pieces {
		var reached image.Rectangle
		for i := range marks {
			reached = reached.Union(marks[i].region.Intersect(piece))
		}
		if !reached.Empty() {
			regions = append(regions, reached)
		}
	}
	return parallel.Each(ctx, len(regions), func(_ *struct{}, i int) error { return c.inBlock(regions[i], work) })
}

// layout returns a field that is cut into blocks as all the canvas's are.
func (c Canvas) layout() *mesh.Field {
	if c.Offset != nil {
		return c.Offset
	}
	return c.Ground.Field()
}

func (c Canvas) inBlock(region image.Rectangle, work func(*block) error) error {
	b := blocks.Get().(*block)
	defer func() {
		b.canvas = Canvas{}
		blocks.Put(b)
	}()
	b.canvas, b.region, b.pulls, b.allowed = c, region, b.pulls[:0], b.allowed[:0]
	clear(parallel.Resize(&b.weights, area(region)))
	return work(b)
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func isZero(f *mesh.Field, region image.Rectangle) bool {
	low, high := f.Extremes(region)
	return low == 0 && high == 0
}
