package editor

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/editor/internal/check"
	"terrain-editor/editor/internal/repair"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Extend adds ground around the terrain: so many metres on each side, to the nearest whole cell.
// The new ground carries on from the old edge in every layer, and grows smoother with distance. The
// origin stays at the north-west corner, so paths and props move with the old ground.
type Extend struct {
	West  float64 `json:"west"`
	North float64 `json:"north"`
	East  float64 `json:"east"`
	South float64 `json:"south"`
}

func (Extend) label() string { return "Extend" }

func (c Extend) check() error {
	for _, metres := range []float64{c.West, c.North, c.East, c.South} {
		if !(metres >= 0 && check.AllFinite(metres)) {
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
	old := s.world()
	if err := s.extendBase(ctx, region, progress.Part(0, 0.6)); err != nil {
		return err
	}
	if err := s.changeGrids(func(f *mesh.Field) (*mesh.Field, error) { return repair.Extend(ctx, f, region) }); err != nil {
		return err
	}
	s.follow(s.slidingTo(region), old)
	return s.reshape(ctx, progress.Part(0.8, 1))
}

// slidingTo returns the motion that makes a region's first sample the origin.
func (s *state) slidingTo(region image.Rectangle) motion {
	return sliding(-float64(region.Min.X)*s.spacing.X, -float64(region.Min.Y)*s.spacing.Z)
}

// extendBase takes the new ground from a replay, so that the next replay finds it the same.
func (s *state) extendBase(ctx context.Context, region image.Rectangle, progress parallel.Progress) error {
	c, old := chainOf(s.base), s.base.Result
	c.widen(repair.WindowOf(region))
	if err := s.replay(ctx, c, progress); err != nil {
		return err
	}
	// A replay may round the old ground differently, and that must not move at all.
	kept := s.base.Result.Snapshot()
	s.base.Result = kept
	return copyBlocks(ctx, kept, old, kept.Blocks(old.Bounds().Sub(region.Min)), region.Min)
}
