package editor

import (
	"context"
	"fmt"
	"image"
	"strings"

	"terrain-editor/brush"
	"terrain-editor/mesh/parallel"
)

// Stroke moves a brush through points, in order of time. A brush that sculpts changes the active
// layer, and reads the ground as it is up to that layer.
type Stroke struct {
	Brush  brush.Settings
	Points []brush.Point
}

func (c Stroke) label() string { return title(string(c.Brush.Kind)) }

// title turns a name such as "set-height" into "Set height".
func title(name string) string {
	first := min(1, len(name))
	return strings.ToUpper(name[:first]) + strings.ReplaceAll(name[first:], "-", " ")
}

// cloneBrush returns settings that share only their patterns, which never change.
func cloneBrush(s brush.Settings) brush.Settings {
	s.Heights, s.Slopes = clonePointer(s.Heights), clonePointer(s.Slopes)
	return s
}

func (c Stroke) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	p, stroke, err := e.newStroke(ctx, c.Brush)
	if err != nil {
		return err
	}
	for i, point := range c.Points {
		if err := stroke.Extend(ctx, point); err != nil {
			return fmt.Errorf("point %d: %w", i+1, err)
		}
		progress.Report(float64(i+1) / float64(len(c.Points)))
	}
	if err := stroke.Finish(ctx); err != nil {
		return err
	}
	return p.flush(ctx)
}

// sculpt lets change edit the active layer.
func (e *edit) sculpt(ctx context.Context, change func(brush.Canvas) error) error {
	p, err := e.sculptor(ctx)
	if err == nil {
		err = change(p.Canvas)
	}
	if err != nil {
		return err
	}
	return p.flush(ctx)
}

// MoveVertices lifts vertices by some metres. Those within SoftRadius metres follow in part.
type MoveVertices struct {
	Vertices       []image.Point
	SoftRadius, By float64
}

func (MoveVertices) label() string { return "Move vertices" }

func (c MoveVertices) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	return e.sculpt(ctx, func(canvas brush.Canvas) error {
		return brush.Selection{Vertices: c.Vertices, SoftRadius: c.SoftRadius}.Move(ctx, canvas, c.By)
	})
}

// SetVertexHeight gives vertices an exact height, which they keep whatever happens to the base.
// Those within SoftRadius metres go part of the way to it.
type SetVertexHeight struct {
	Vertices           []image.Point
	SoftRadius, Height float64
}

func (SetVertexHeight) label() string { return "Set vertex height" }

func (c SetVertexHeight) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	return e.sculpt(ctx, func(canvas brush.Canvas) error {
		return brush.Selection{Vertices: c.Vertices, SoftRadius: c.SoftRadius}.SetHeight(ctx, canvas, c.Height)
	})
}
