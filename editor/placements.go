package editor

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/internal/check"
	"terrain-editor/editor/internal/plane"
	"terrain-editor/editor/props"
	"terrain-editor/mesh/parallel"
)

// maxProps keeps a scatter of the wrong density from taking all the memory.
const maxProps = 2_000_000

// renameModels returns copies of placements whose files have other names.
func renameModels(placements []props.Placement, rename func(string) string) []props.Placement {
	placements, rename = slices.Clone(placements), remembering(rename)
	for i := range placements {
		placements[i].Model = rename(placements[i].Model)
	}
	return placements
}

func checkPlacements(placements []props.Placement) error {
	for i, p := range placements {
		if err := p.Check(); err != nil {
			return fmt.Errorf("prop %d: %w", i, err)
		}
	}
	return nil
}

// AddProps puts props after those that are there.
type AddProps struct{ Placements []props.Placement }

func (AddProps) label() string { return "Add props" }

func (c AddProps) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	return e.state.addProps(renameModels(c.Placements, absolute))
}

func (s *state) addProps(placements []props.Placement) error {
	if total := s.props.Len() + len(placements); total > maxProps {
		return fmt.Errorf("%d props is too many: the limit is %d", total, maxProps)
	}
	if err := checkPlacements(placements); err != nil {
		return err
	}
	s.props = s.props.Append(placements)
	return nil
}

// positions returns, for each prop, its place in indices counted from 1, or 0.
func (s *state) positions(indices []int) ([]int, error) {
	positions := make([]int, s.props.Len())
	for i, index := range indices {
		if index < 0 || index >= len(positions) {
			return nil, fmt.Errorf("there is no prop %d: the terrain has %d, counted from 0", index, len(positions))
		}
		positions[index] = i + 1
	}
	return positions, nil
}

// SetProps replaces the prop at each of Indices with its item of Placements.
type SetProps struct {
	Indices    []int
	Placements []props.Placement
}

func (SetProps) label() string { return "Change props" }

func (c SetProps) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	if len(c.Indices) != len(c.Placements) {
		return fmt.Errorf("there are %d indices for %d props", len(c.Indices), len(c.Placements))
	}
	positions, err := e.state.positions(c.Indices)
	if err != nil {
		return err
	}
	placements := renameModels(c.Placements, absolute)
	e.state.props = e.state.props.Edit(func(index int, p *props.Placement) bool {
		if at := positions[index]; at > 0 {
			*p = placements[at-1]
		}
		return true
	})
	return checkPlacements(placements)
}

// RemoveProps deletes props. The rest keep their order.
type RemoveProps struct{ Indices []int }

func (RemoveProps) label() string { return "Remove props" }

func (c RemoveProps) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	positions, err := e.state.positions(c.Indices)
	if err == nil {
		e.state.props = e.state.props.Edit(func(index int, _ *props.Placement) bool { return positions[index] == 0 })
	}
	return err
}

// ScatterProps strews props along a line through points (x, z). It leaves visible roads and rivers clear.
type ScatterProps struct {
	Brush  props.Scatter
	Points [][2]float64
}

func (ScatterProps) label() string { return "Scatter props" }

// renameScatter returns a copy of a brush whose files have other names.
func renameScatter(b props.Scatter, rename func(string) string) props.Scatter {
	b.Models, b.Heights, b.Slopes = cloneEach(b.Models, rename), clonePointer(b.Heights), clonePointer(b.Slopes)
	return b
}

func (c ScatterProps) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	s := e.state
	if err := cmp.Or(c.Brush.Check(), checkPoints(c.Points)); err != nil {
		return err
	}
	sown := renameScatter(c.Brush, absolute).Along(s.surface(), c.Points, s.props.Items())
	return s.addProps(slices.DeleteFunc(sown, func(p props.Placement) bool { return s.onRoadOrRiver(p.X, p.Z) }))
}

func checkPoints(points [][2]float64) error {
	const furthest = 1e9
	for i, p := range points {
		if !(max(math.Abs(p[0]), math.Abs(p[1])) <= furthest) {
			return fmt.Errorf("point %d: %g, %g is not within %g m of the origin", i+1, p[0], p[1], furthest)
		}
	}
	return nil
}

// EraseProps deletes the props within Radius metres of a line through points (x, z): those of one
// Model, or all if that is empty.
type EraseProps struct {
	Radius float64
	Model  string
	Points [][2]float64
}

func (EraseProps) label() string { return "Erase props" }

func (c EraseProps) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	if !(c.Radius > 0 && check.AllFinite(c.Radius)) {
		return fmt.Errorf("radius %g must be a finite number above 0", c.Radius)
	}
	if err := checkPoints(c.Points); err != nil {
		return err
	}
	// Runs of points, each with its box, spare most props most of a long stroke.
	const runLength = 16
	type run struct {
		line      []mgl64.Vec2
		low, high mgl64.Vec2
	}
	var runs []run
	for first := 0; first < len(c.Points); first += runLength {
		r := run{low: c.Points[first], high: c.Points[first]}
		for _, p := range c.Points[first:min(first+runLength+1, len(c.Points))] {
			r = run{append(r.line, p), mgl64.Vec2{min(r.low[0], p[0]), min(r.low[1], p[1])}, mgl64.Vec2{max(r.high[0], p[0]), max(r.high[1], p[1])}}
		}
		runs = append(runs, r)
	}
	model := absolute(c.Model)
	e.state.props = e.state.props.Edit(func(_ int, p *props.Placement) bool {
		if model != "" && p.Model != model {
			return true
		}
		at := mgl64.Vec2{p.X, p.Z}
		for i := range runs {
			r := &runs[i]
			if p.X < r.low[0]-c.Radius || p.X > r.high[0]+c.Radius || p.Z < r.low[1]-c.Radius || p.Z > r.high[1]+c.Radius {
				continue
			}
			if nearest, _ := plane.NearestOnLine(r.line, at); nearest.Sub(at).Len() <= c.Radius {
				return false
			}
		}
		return true
	})
	return nil
}
