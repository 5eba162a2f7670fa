package editor

import (
	"context"
	"fmt"
	"image"
	"strings"

	"terrain-editor/brush"
	"terrain-editor/mesh/parallel"
)

// Stroke moves a brush through points, in order of time.
type Stroke struct {
	Brush  brush.Settings
	Points []brush.Point
}

func (c Stroke) label() string {
	name := string(c.Brush.Kind)
	first := min(1, len(name))
	return strings.ToUpper(name[:first]) + name[first:]
}

func (c Stroke) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	stroke, err := brush.NewStroke(c.Brush, e.canvas(ctx))
	if err != nil {
		return err
	}
	for i, point := range c.Points {
		if err := stroke.Extend(ctx, point); err != nil {
			return fmt.Errorf("point %d: %w", i+1, err)
		}
		progress.Report(float64(i+1) / float64(len(c.Points)))
	}
	return stroke.Finish(ctx)
}

// MoveVertices lifts vertices by some metres. Those within SoftRadius metres follow in part.
type MoveVertices struct {
	Vertices       []image.Point
	SoftRadius, By float64
}

func (MoveVertices) label() string { return "Move vertices" }

func (c MoveVertices) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	return brush.Selection{Vertices: c.Vertices, SoftRadius: c.SoftRadius}.Move(ctx, e.canvas(ctx), c.By)
}

// SetVertexHeight gives vertices an exact height, which they keep whatever happens to the base.
// Those within SoftRadius metres go part of the way to it.
type SetVertexHeight struct {
	Vertices           []image.Point
	SoftRadius, Height float64
}

func (SetVertexHeight) label() string { return "Set vertex height" }

func (c SetVertexHeight) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	return brush.Selection{Vertices: c.Vertices, SoftRadius: c.SoftRadius}.SetHeight(ctx, e.canvas(ctx), c.Height)
}
