package brush

import (
	"context"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/check"
)

// Selection is a set of vertices. Others within SoftRadius metres of one follow it in part, by
// [SmoothCurve] with a falloff of 1. The canvas's mask holds back both.
type Selection struct {
	Vertices   []image.Point
	SoftRadius float64
}

// Move lifts the selection by some metres. The edit is relative.
func (s Selection) Move(ctx context.Context, canvas Canvas, by float64) error {
	if err := check.Metres("distance", by); err != nil {
		return err
	}
	return s.edit(ctx, canvas, func(b *block) error { return b.lift(by) })
}

// SetHeight gives the selected vertices exactly this height, as a float32. The edit is absolute.
func (s Selection) SetHeight(ctx context.Context, canvas Canvas, height float64) error {
	if err := check.Metres("height", height); err != nil {
		return err
	}
	return s.edit(ctx, canvas, func(b *block) error { return b.cover(height, 1, 0) })
}

func (s Selection) edit(ctx context.Context, canvas Canvas, edit func(*block) error) error {
	if err := check.Between("soft radius", s.SoftRadius, 0, check.MaxMetres); err != nil {
		return err
	}
	ground := canvas.Ground
	soft, discs := newFootprint(ground, Settings{Radius: s.SoftRadius, Falloff: 1}), make([]mark, len(s.Vertices))
	var region image.Rectangle
	for i, v := range s.Vertices {
		if !v.In(ground.Bounds()) {
			return fmt.Errorf("vertex %d, %d is outside the terrain's %d x %d samples", v.X, v.Y, ground.Size().X, ground.Size().Y)
		}
		discs[i] = soft.marks(nil, pose{at: mgl64.Vec2{ground.Vertex(v).X(), ground.Vertex(v).Z()}})[0]
		discs[i].region = discs[i].region.Union(image.Rect(v.X, v.Y, v.X+1, v.Y+1))
		region = region.Union(discs[i].region)
	}
	err := canvas.eachBlock(ctx, discs, func(b *block) error {
		b.weigh(discs)
		for _, v := range s.Vertices {
			if v.In(b.region) {
				b.weights[b.index(v.X, v.Y)] = 1
			}
		}
		if err := (limits{mask: canvas.Mask}).apply(b); err != nil {
			return err
		}
		return edit(b)
	})
	if err != nil {
		return err
	}
	return canvas.Composite(region)
}
