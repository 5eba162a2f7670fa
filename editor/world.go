package editor

import (
	"context"
	"errors"
	"image"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Resample changes the number of samples, and keeps the world size and all layers. The base is
// resampled from the imported samples, so only sculpted detail is lost by going down and up again.
type Resample struct{ Size image.Point }

func (Resample) label() string { return "Resample" }

func (c Resample) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s := e.state
	if err := checkSize(c.Size, s.link.Reading.MaxSamples); err != nil || c.Size == s.composite.Size() {
		return err
	}
	return s.reframe(ctx, wholeOf(s.composite.Size()), c.Size, progress)
}

// checkSize is [mesh.CheckSize] for a terrain whose import may have raised the limit to maxSamples.
func checkSize(size image.Point, maxSamples int) error {
	if err := mesh.CheckSides(size.X, size.Y); err != nil || size.X*size.Y <= maxSamples {
		return err
	}
	return mesh.CheckSize(size.X, size.Y)
}

// reframe keeps a window of the terrain, given in its samples, and gives it a size.
func (s *state) reframe(ctx context.Context, window project.Crop, size image.Point, progress parallel.Progress) error {
	old, slide := s.world(), sliding(-window.West*s.spacing.X, -window.North*s.spacing.Z)
	s.spacing = mesh.Spacing{
		X: tidy((window.East-window.West)*s.spacing.X) / float64(size.X-1),
		Z: tidy((window.South-window.North)*s.spacing.Z) / float64(size.Y-1),
	}
	if err := errors.Join(checkSize(size, s.link.Reading.MaxSamples), s.spacing.Check()); err != nil {
		return err
	}
	c := chainOf(s.base)
	cropped := window != wholeOf(s.composite.Size())
	if cropped {
		c.narrow(window)
	}
	c.size = c.turned(size)
	if err := s.replay(ctx, c, progress.Part(0, 0.7)); err != nil {
		return err
	}
	err := s.changeGrids(func(f *mesh.Field) (*mesh.Field, error) {
		// Monotone keeps coverage within 0 to 1, and a flattened site flat up to its edge.
		return cutOut(ctx, f, window, mesh.ResampleOptions{Size: size, Monotone: true})
	})
	if err != nil {
		return err
	}
	if cropped {
		s.follow(slide, old)
	}
	return s.reshape(ctx, progress.Part(0.9, 1))
}

// changeGrids replaces every grid over the base.
func (s *state) changeGrids(change func(*mesh.Field) (*mesh.Field, error)) (err error) {
	for _, grid := range s.grids() {
		if *grid == nil {
			continue
		}
		if *grid, err = change(*grid); err != nil {
			return err
		}
	}
	return nil
}

// respace stretches a draft's world to another spacing.
func (s *state) respace(spacing mesh.Spacing) {
	old, m := s.world(), stretching(spacing.X/s.spacing.X, spacing.Z/s.spacing.Z)
	s.spacing, s.shape = spacing, new(shape)
	s.follow(m, old)
}

// tidy drops the last bits of a length, so that rounding does not build up from one resample to the next.
func tidy(metres float64) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(metres, 'g', 14, 64), 64)
	if err != nil {
		return metres
	}
	return rounded
}

// SetWorld changes the distance between samples and the heights of black and white. The ground,
// all sculpting, the paths, the materials' heights and the sea level stretch with them. Props keep
// their ground and their size.
type SetWorld struct {
	Spacing mesh.Spacing
	Range   mesh.Range
}

func (SetWorld) label() string { return "Change world size" }

// moveView keeps a camera on the same ground as s is rescaled.
func (c SetWorld) moveView(view *camera.Camera, s *state) {
	pivot, east, south := view.Pivot(), c.Spacing.X/s.spacing.X, c.Spacing.Z/s.spacing.Z
	if east == 1 && south == 1 && c.Range == s.heights {
		return
	}
	view.Distance *= max(east, south)
	view.CentreOn(mgl64.Vec3{pivot[0] * east, c.Range.Low + (pivot[1]-s.heights.Low)*c.Range.Span()/s.heights.Span(), pivot[2] * south})
}

func (c SetWorld) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s := e.state
	if err := checkWorld(c.Spacing, c.Range); err != nil {
		return err
	}
	s.scene = s.scene.clone()
	for i := range s.scene.Bookmarks {
		c.moveView(&s.scene.Bookmarks[i].Camera, s)
	}
	respaced := c.Spacing != s.spacing
	if respaced {
		s.respace(c.Spacing)
	}
	if c.Range == s.heights {
		if respaced && len(s.courses()) > 0 {
			return s.reshape(ctx, progress)
		}
		return nil
	}
	remap := project.Remap{From: [2]float64{s.heights.Low, s.heights.High}, To: [2]float64{c.Range.Low, c.Range.High}}
	steps := chainOf(s.base)
	steps.remap(remap)
	if err := s.replay(ctx, steps, progress.Part(0, 0.6)); err != nil {
		return err
	}
	s.heights = c.Range
	scale, shift := line(remap)
	if err := s.stretchAboveBase(ctx, scale, shift); err != nil {
		return err
	}
	return s.reshape(ctx, progress.Part(0.8, 1))
}

func checkWorld(spacing mesh.Spacing, heights mesh.Range) error {
	if err := spacing.Check(); err != nil {
		return err
	}
	return heights.Check()
}
