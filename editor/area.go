package editor

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Area is a rectangle of ground in metres: its north-west corner, and its size east and south.
type Area struct{ X, Z, Width, Depth float64 }

// Samples returns the region whose edges are nearest to the area's, for [Repairs.Crop]. The area
// must span a cell, and lie within half a cell of the surface.
func (a Area) Samples(s mesh.Surface) (image.Rectangle, error) {
	w, err := a.window(s)
	if err != nil {
		return image.Rectangle{}, err
	}
	// Rounding the size, not the far corner, keeps a square area square.
	size := w.Size()
	corner := image.Pt(min(int(math.Round(w.West)), s.Size().X-size.X), min(int(math.Round(w.North)), s.Size().Y-size.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}, nil
}

func (a Area) window(s mesh.Surface) (project.Crop, error) {
	cell, whole := s.Spacing(), wholeOf(s.Size())
	w := project.Crop{West: snap(a.X / cell.X), North: snap(a.Z / cell.Z), East: snap((a.X + a.Width) / cell.X), South: snap((a.Z + a.Depth) / cell.Z)}
	if !(min(w.West, w.North, whole.East-w.East, whole.South-w.South) >= -0.5) {
		width, depth := s.Extent()
		return w, fmt.Errorf("%g x %g m at %g, %g reaches outside the terrain, which is %.7g x %.7g m", a.Width, a.Depth, a.X, a.Z, width, depth)
	}
	w = project.Crop{West: max(w.West, 0), North: max(w.North, 0), East: min(w.East, whole.East), South: min(w.South, whole.South)}
	if snap(w.East-w.West) < 1 || snap(w.South-w.North) < 1 || w.East < w.West || w.South < w.North {
		return w, fmt.Errorf("%g x %g m is less than one cell of %.7g x %.7g m", a.Width, a.Depth, cell.X, cell.Z)
	}
	return w, nil
}

// cropArea keeps an area. An exact one interpolates if its edges lie between samples.
type cropArea struct {
	area  Area
	exact bool
}

func (cropArea) label() string { return "Crop" }

func (c cropArea) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	if c.exact {
		window, err := c.area.window(e.state.surface())
		if err != nil {
			return err
		}
		return e.state.reframe(ctx, window, window.Size(), progress)
	}
	region, err := c.area.Samples(e.state.surface())
	if err != nil {
		return err
	}
	return Repair{Repairs{Crop: region}}.apply(ctx, e, progress)
}
