package editor

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/editor/internal/repair"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Repairs are corrections to imported ground. They are applied in the order of the members, are
// saved with the project, and are replayed when the source is reloaded.
type Repairs struct {
	Crop         image.Rectangle // the samples to keep, before turning; zero keeps all
	FlipX, FlipZ bool            // swap west with east, and north with south
	Turns        int             // quarter turns clockwise
	// Deterrace rebuilds slopes from the source's steps, whatever has been done to it since.
	Deterrace bool
	// Invert and Curve change the base under the sculpting, which stays as it is.
	Invert bool
	Curve  []CurvePoint // none, or at least two with In rising
	// LowestToZero moves everything, the range and the sea too, so that the lowest sample is at 0.
	// It comes after any resampling asked for with it, which may find lower ground between samples.
	LowestToZero bool
	// SquareCells resamples the coarser axis to the spacing of the finer.
	SquareCells bool
}

// CurvePoint says what one height becomes. Both run from 0 to 1 over the document's Range.
type CurvePoint struct{ In, Out float64 }

func pairsOf(points []CurvePoint) [][2]float64 {
	pairs := make([][2]float64, len(points))
	for i, p := range points {
		pairs[i] = [2]float64{p.In, p.Out}
	}
	return pairs
}

func pairOf(r mesh.Range) [2]float64 { return [2]float64{r.Low, r.High} }

// CurveAt returns the value of a smooth curve through points, which are in order of In. It never
// overshoots them, and is level beyond the outer ones. Without points it returns in.
func CurveAt(points []CurvePoint, in float64) float64 {
	if len(points) == 0 {
		return in
	}
	return repair.NewCurve(pairsOf(points)).At(in)
}

// Check returns an error if the repairs could suit no terrain.
func (r Repairs) Check() error {
	if len(r.Curve) == 0 {
		return nil
	}
	return project.Curve{Range: [2]float64{0, 1}, Points: pairsOf(r.Curve)}.Check()
}

// Repair applies repairs on top of any made before. All that lies and stands on the ground follows
// crops, flips and turns.
type Repair struct{ Repairs Repairs }

func (Repair) label() string { return "Repair" }

func (c Repair) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s, r, before := e.state, c.Repairs, e.state.base.Result
	if err := r.Check(); err != nil {
		return err
	}
	steps := []func() error{
		func() error { return s.crop(ctx, r.Crop) },
		func() error { return s.orient(ctx, r) },
		func() error { return s.repairHeights(ctx, r, progress.Part(0, 0.7)) },
		func() error {
			if s.base.Result == before {
				return nil
			}
			return s.reshape(ctx, nil)
		},
	}
	if r.SquareCells {
		steps = append(steps, func() error { return s.squareCells(ctx, progress.Part(0.7, 1)) })
	}
	if r.LowestToZero {
		steps = append(steps, func() error { return s.lowestToZero(ctx) })
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// rearrange moves the samples of the base's result and of all over it alike, as c now records.
func (s *state) rearrange(c chain, move func(*mesh.Field) (*mesh.Field, error)) error {
	result, err := move(s.base.Result)
	if err != nil {
		return err
	}
	s.setResult(c, result)
	return s.changeGrids(move)
}

func (s *state) crop(ctx context.Context, region image.Rectangle) error {
	bounds := s.base.Result.Bounds()
	if region == (image.Rectangle{}) || region == bounds {
		return nil
	}
	if region.Dx() < 2 || region.Dy() < 2 || !region.In(bounds) {
		return fmt.Errorf("the crop %v must keep at least 2 x 2 of the %d x %d samples, and none beyond them", region, bounds.Dx(), bounds.Dy())
	}
	c, old := chainOf(s.base), s.world()
	c.narrow(repair.WindowOf(region))
	if err := s.rearrange(c, func(f *mesh.Field) (*mesh.Field, error) { return repair.Crop(ctx, f, region) }); err != nil {
		return err
	}
	s.follow(s.slidingTo(region), old)
	return nil
}

func (s *state) orient(ctx context.Context, r Repairs) error {
	// Flipping Z is flipping X and turning half way round.
	flip, turns := r.FlipX != r.FlipZ, r.Turns&3
	if r.FlipZ {
		turns = (turns + 2) & 3
	}
	if !flip && turns == 0 {
		return nil
	}
	c := chainOf(s.base)
	if flip {
		c.orient = project.Orient{FlipX: !c.orient.FlipX, Turns: -c.orient.Turns}
	}
	c.orient.Turns = (c.orient.Turns + turns) & 3
	old := s.world()
	if turns%2 == 1 {
		s.spacing = mesh.Spacing{X: s.spacing.Z, Z: s.spacing.X}
	}
	if err := s.rearrange(c, func(f *mesh.Field) (*mesh.Field, error) { return repair.Orient(ctx, f, flip, turns) }); err != nil {
		return err
	}
	s.follow(turning(old, flip, turns), old)
	return nil
}

func (s *state) repairHeights(ctx context.Context, r Repairs, progress parallel.Progress) error {
	if c := chainOf(s.base); r.Deterrace && c.deterrace == nil {
		c.deterrace = s.link.deterrace()
		if err := s.replay(ctx, c, progress); err != nil {
			return err
		}
	}
	if r.Invert {
		if err := s.addHeightChange(ctx, project.Transform{Invert: &project.Invert{Range: pairOf(s.heights)}}); err != nil {
			return err
		}
	}
	if len(r.Curve) == 0 {
		return nil
	}
	return s.addHeightChange(ctx, project.Transform{Curve: &project.Curve{Range: pairOf(s.heights), Points: pairsOf(r.Curve)}})
}

func (s *state) addHeightChange(ctx context.Context, t project.Transform) error {
	result, err := changeHeights(ctx, s.base.Result, t, nil)
	if err != nil {
		return err
	}
	c := chainOf(s.base)
	c.heights = append(c.heights, t)
	s.setResult(c, result)
	return nil
}

// lowestToZero records the distance moved, so that a pit painted later does not lift everything else.
func (s *state) lowestToZero(ctx context.Context) error {
	by := -s.surface().Range().Low
	if by == 0 {
		return nil
	}
	s.heights = mesh.Range{Low: s.heights.Low + by, High: s.heights.High + by}
	if err := s.heights.Check(); err != nil {
		return err
	}
	if err := s.addHeightChange(ctx, project.Transform{Shift: &project.Shift{By: by}}); err != nil {
		return err
	}
	if err := s.stretchAboveBase(ctx, 1, by); err != nil {
		return err
	}
	return s.reshape(ctx, nil)
}

// squareCells changes the world size by less than half a cell.
func (s *state) squareCells(ctx context.Context, progress parallel.Progress) error {
	if s.spacing.X == s.spacing.Z {
		return nil
	}
	cell := min(s.spacing.X, s.spacing.Z)
	samples := func(metres float64) int { return int(min(math.Round(metres/cell), math.MaxInt32)) + 1 }
	width, depth := s.surface().Extent()
	if err := s.reframe(ctx, wholeOf(s.composite.Size()), image.Pt(samples(width), samples(depth)), progress); err != nil {
		return fmt.Errorf("square cells: %w", err)
	}
	s.respace(mesh.Spacing{X: cell, Z: cell})
	return s.reshape(ctx, nil)
}
