package brush

import (
	"context"
	"fmt"
	"image"
)

// Selection is a set of vertices. Others within SoftRadius metres of one follow it in part, by
// [Weight] with a falloff of 1.
type Selection struct {
	Vertices   []image.Point
	SoftRadius float64
}

// Move lifts the selection by some metres. The edit is relative.
func (s Selection) Move(ctx context.Context, canvas Canvas, by float64) error {
	if err := checkMetres("distance", by); err != nil {
		return err
	}
	return s.edit(ctx, canvas, func(b *block) error { return b.lift(by) })
}

// SetHeight gives the selected vertices exactly this height, as a float32. The edit is absolute.
func (s Selection) SetHeight(ctx context.Context, canvas Canvas, height float64) error {
	if err := checkMetres("height", height); err != nil {
		return err
	}
	return s.edit(ctx, canvas, func(b *block) error { return b.cover(height, 1, 0) })
}

func (s Selection) edit(ctx context.Context, canvas Canvas, edit func(*block) error) error {
	if !(s.SoftRadius >= 0 && s.SoftRadius <= maxMetres) {
		return fmt.Errorf("soft radius %g is not between 0 and %g m", s.SoftRadius, maxMetres)
	}
	ground := canvas.Ground
	discs, reaches := make([]disc, len(s.Vertices)), make([]image.Rectangle, len(s.Vertices))
	var region image.Rectangle
	for i, v := range s.Vertices {
		if !v.In(ground.Bounds()) {
			return fmt.Errorf("vertex %d, %d is outside the terrain's %d x %d samples", v.X, v.Y, ground.Size().X, ground.Size().Y)
		}
		at := ground.Vertex(v)
		discs[i] = disc{at.X(), at.Z(), s.SoftRadius, 1, ground.Spacing()}
		reaches[i] = ground.Around(at.X(), at.Z(), s.SoftRadius).Union(image.Rect(v.X, v.Y, v.X+1, v.Y+1))
		region = region.Union(reaches[i])
	}
	weigh := func(part image.Rectangle, weights []float32) (reached bool) {
		for i, v := range s.Vertices {
			if !reaches[i].Overlaps(part) {
				continue
			}
			reached = true
			if s.SoftRadius > 0 {
				discs[i].weigh(part, weights)
			}
			if v.In(part) {
				weights[(v.Y-part.Min.Y)*part.Dx()+v.X-part.Min.X] = 1
			}
		}
		return reached
	}
	if err := canvas.paint(ctx, region, weigh, edit); err != nil {
		return err
	}
	return canvas.Composite(region)
}
