package editor

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/editor/internal/repair"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Extend adds ground around the terrain: so many metres on each side, to the nearest whole cell.
// The new ground carries on from the old edge, in every layer. The origin stays at the north-west
// corner, so paths and props move with the old ground.
type Extend struct {
	West  float64 `json:"west"`
	North float64 `json:"north"`
	East  float64 `json:"east"`
	South float64 `json:"south"`
}

func (Extend) label() string { return "Extend" }

func (c Extend) check() error {
	for _, metres := range []float64{c.West, c.North, c.East, c.South} {
		if !(metres >= 0 && allFinite(metres)) {
			return fmt.Errorf("a side cannot be extended by %g m: crop the terrain to make it smaller", metres)
		}
	}
	return nil
}

func (c Extend) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s := e.state
	if err := c.check(); err != nil {
		return err
	}
	cells := func(metres, spacing float64) int { return int(min(math.Round(metres/spacing), math.MaxInt32/4)) }
	bounds := s.composite.Bounds()
	region := image.Rectangle{
		Min: image.Pt(-cells(c.West, s.spacing.X), -cells(c.North, s.spacing.Z)),
		Max: bounds.Max.Add(image.Pt(cells(c.East, s.spacing.X), cells(c.South, s.spacing.Z))),
	}
	if err := checkSize(region.Size(), s.link.Reading.MaxSamples); err != nil || region == bounds {
		return err
	}
	steps := chainOf(s.base)
	steps.limit = within(steps.window, steps.limit) // what was cropped away stays away
	if err := s.keep(ctx, steps, region); err != nil {
		return err
	}
	return s.reshape(ctx, progress)
}

// keep makes a region of samples the terrain. Beyond the old one, its edges repeat.
func (s *state) keep(ctx context.Context, c chain, region image.Rectangle) error {
	c.narrow(cropOf(region))
	m := sliding(-float64(region.Min.X)*s.spacing.X, -float64(region.Min.Y)*s.spacing.Z)
	old := s.world()
	if err := s.rearrange(c, func(f *mesh.Field) (*mesh.Field, error) { return repair.Crop(ctx, f, region) }); err != nil {
		return err
	}
	s.follow(m, old)
	return nil
}
