package verify

import (
	"cmp"
	"encoding/json"
	"image"
	"math"
	"slices"
)

// prop is one element of a patch's file of props.
type prop struct {
	Model     int        `json:"model"`
	Position  [3]float64 `json:"position"`
	Scale     float64    `json:"scale"`
	Collision string     `json:"collision"`
	Lift      float64    `json:"lift"`
	Floats    bool       `json:"floats"`

	number int
	x, z   float64 // cells from the patch's north-west corner
}

// readProps keeps those of a patch's props that are sound and stand in it, from west to east.
func (c *checker) readProps(w *worker, p *patchResult, entry *patchEntry) {
	const mostBytes, slack = 1 << 30, 1e-6
	if w.props = nil; entry.Props == "" {
		return
	}
	data, ok := c.folder.load(entry.Props, mostBytes, &w.file, &p.findings)
	if !ok {
		return
	}
	var listed []prop
	if err := json.Unmarshal(data, &listed); err != nil {
		p.add(entry.Props, "it is not a list of props: %v", err)
		return
	}
	for i, one := range listed {
		one.number = i
		one.x = (one.Position[0]-c.Offset[0])/c.Spacing[0] - float64(p.region.Min.X)
		one.z = (one.Position[2]-c.Offset[2])/c.Spacing[1] - float64(p.region.Min.Y)
		x, z := min(max(one.x, 0), float64(p.region.Dx()-1)), min(max(one.z, 0), float64(p.region.Dy()-1))
		switch {
		case one.Model < 0 || one.Model >= len(c.Models):
			p.add(entry.Props, "prop %d is of model %d, and the manifest has %d", i, one.Model, len(c.Models))
		case one.Scale <= 0:
			p.add(entry.Props, "prop %d has a scale of %g", i, one.Scale)
		case !slices.Contains([]string{"solid", "walkable", "none"}, one.Collision):
			p.add(entry.Props, "prop %d has the unknown collision %q", i, one.Collision)
		case !(math.Abs(x-one.x)+math.Abs(z-one.z) <= slack):
			p.add(entry.Props, "prop %d, at x %.7g, z %.7g m, stands outside the patch", i, one.Position[0], one.Position[2])
		default:
			one.x, one.z = x, z
			w.props = append(w.props, one)
		}
	}
	slices.SortStableFunc(w.props, func(a, b prop) int { return cmp.Compare(a.x, b.x) })
}

// checkFooting requires a prop to be its lift above the ground, or if it floats no lower than that.
func (o prop) checkFooting(ground float64, name string, found *findings) {
	const millimetre = 0.001
	above := o.Position[1] - o.Lift - ground
	if allowed := millimetre + rounding(ground, o.Lift); above < -allowed || above > allowed && !o.Floats {
		found.add(name, "prop %d, at x %.7g, z %.7g m, is %.4g m off the ground", o.number, o.Position[0], o.Position[2], math.Abs(above))
	}
}

// checkProps stands props on a surface that is known to cover its patch.
func (s *surface) checkProps(props []prop, name string) {
	const slack = 1e-9
	done := make([]bool, len(props))
	for corners := range slices.Chunk(s.model.surface.indices, 3) {
		a := s.points[corners[0]]
		b, c := s.points[corners[1]].Sub(a), s.points[corners[2]].Sub(a)
		area, west, east := float64(doubleArea(image.Point{}, b, c)), float64(a.X+min(0, b.X, c.X)), float64(a.X+max(0, b.X, c.X))
		i, _ := slices.BinarySearchFunc(props, west, func(p prop, x float64) int { return cmp.Compare(p.x, x) })
		for ; i < len(props) && props[i].x <= east; i++ {
			x, z := props[i].x-float64(a.X), props[i].z-float64(a.Y)
			toB, toC := (z*float64(c.X)-x*float64(c.Y))/area, (x*float64(b.Y)-z*float64(b.X))/area
			if !done[i] && min(toB, toC, 1-toB-toC) >= -slack {
				done[i] = true
				ground := (1-toB-toC)*float64(s.height(corners[0])) + toB*float64(s.height(corners[1])) + toC*float64(s.height(corners[2]))
				props[i].checkFooting(ground, name, s.found)
			}
		}
	}
}

// checkPropsOnTiles stands props on the source's full mesh, since engines differ in how they triangulate a tile.
func (c *checker) checkPropsOnTiles(w *worker, p *patchResult, name string) {
	if c.source == nil {
		return
	}
	spacing := c.source.Spacing()
	for _, one := range w.props {
		x, z := float64(p.region.Min.X)+one.x, float64(p.region.Min.Y)+one.z
		ground, _ := c.source.Ground(x*spacing.X, z*spacing.Z)
		one.checkFooting(ground, name, &p.findings)
	}
}
