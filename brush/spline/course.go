package spline

import (
	"image"
	"math"
	"slices"
	"sort"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
)

// Course is a path fitted to the ground. It never changes, and any goroutine may use it.
// Its line, length and grade are those of the path as drawn, not of its symmetric copies.
type Course struct {
	section  section
	grid     grid
	symmetry symmetry.Symmetry
	material string
	strips   []strip // one for each copy
	bounds   image.Rectangle
	line     []mgl64.Vec3
	along    []float64 // metres to each point of line
}

// Lay fits a path to the ground below it, which the course does not keep.
func Lay(p Path, below mesh.Surface) (*Course, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	g := newGround(below)
	c := &Course{section: newSection(p, g.spacing), grid: g.grid, symmetry: p.Symmetry, material: p.Material}
	s := &c.section
	stations, closed := trace(p.Points, g, s)
	if len(stations) < 2 {
		return c, nil
	}
	if p.Kind == Ridge {
		levelRidge(stations, s, closed)
	}
	maps := p.Symmetry.Maps()
	copies := [][]station{stations}
	for _, m := range maps[1:] {
		copies = append(copies, mapped(stations, m))
	}
	switch p.Kind {
	case Road:
		levelRoads(copies, g, s, p.Grade/100)
	case River:
		levelRivers(copies, g, s)
	}
	for i, m := range maps {
		c.strips = append(c.strips, newStrip(copies[i], slabs(copies[i], c.grid, s), c.grid, s.half, m.Inverse()))
		c.bounds = c.bounds.Union(regionOf(c.strips[i].slabs))
	}
	c.along, c.line = distances(stations), make([]mgl64.Vec3, len(stations))
	for i, here := range stations {
		c.line[i] = mgl64.Vec3{here.at[0] + g.middle[0], here.level, here.at[1] + g.middle[1]}
		if p.Kind == Ridge {
			c.line[i][1] += g.height(here.at)
		}
	}
	return c, nil
}

func mapped(stations []station, m symmetry.Map) []station {
	images := slices.Clone(stations)
	for i := range images {
		s := &images[i]
		s.at[0], s.at[1] = m.Apply(s.at[0], s.at[1])
		s.heading[0], s.heading[1] = m.Apply(s.heading[0], s.heading[1])
	}
	return images
}

// Bounds returns the samples that the course may change.
func (c *Course) Bounds() image.Rectangle { return c.bounds }

// Touches reports whether the course may change a sample of region.
func (c *Course) Touches(region image.Rectangle) bool {
	for _, s := range c.strips {
		for range s.in(region) {
			return true
		}
	}
	return false
}

// Reads reports whether other heights in region could make [Lay] return another course.
func (c *Course) Reads(region image.Rectangle) bool {
	return slices.ContainsFunc(c.strips, func(s strip) bool { return slices.ContainsFunc(s.read, region.Overlaps) })
}

// Bytes returns about how much memory the course holds.
func (c *Course) Bytes() int64 {
	total := int(unsafe.Sizeof(*c)) + len(c.line)*int(unsafe.Sizeof(mgl64.Vec3{})+unsafe.Sizeof(0.0))
	for _, s := range c.strips {
		total += cap(s.slabs)*int(unsafe.Sizeof(slab{})) + (cap(s.batches)+cap(s.read))*int(unsafe.Sizeof(image.Rectangle{}))
	}
	return int64(total)
}

// Changed returns the samples to which c and old may do different things. Either may be nil.
func (c *Course) Changed(old *Course) (region image.Rectangle) {
	switch {
	case c == old:
		return region
	case c == nil:
		return old.bounds
	case old == nil:
		return c.bounds
	case c.section != old.section || c.grid != old.grid || c.symmetry != old.symmetry || c.material != old.material || len(c.strips) != len(old.strips):
		return c.bounds.Union(old.bounds)
	}
	for i, s := range c.strips {
		region = region.Union(s.changed(old.strips[i]))
	}
	return region
}

// Line returns the middle of the finished road, bed or crest, from the first point to the last.
// It is empty if the path is all in one place. Callers must not change it.
func (c *Course) Line() []mgl64.Vec3 { return c.line }

// Length returns the metres of the line, as on a map.
func (c *Course) Length() float64 {
	if len(c.along) == 0 {
		return 0
	}
	return c.along[len(c.along)-1]
}

// At returns the place so many metres along the line, and its unit direction there. It stops at
// the ends. Without a line it returns the origin and north.
func (c *Course) At(metres float64) (position, heading mgl64.Vec3) {
	if len(c.line) == 0 {
		return position, mgl64.Vec3{0, 0, -1}
	}
	i := min(max(sort.SearchFloat64s(c.along, metres), 1), len(c.line)-1)
	position, way := c.line[i-1], c.line[i].Sub(c.line[i-1])
	if metres >= c.along[i] {
		position = c.line[i]
	} else if metres > c.along[i-1] {
		position = position.Add(way.Mul((metres - c.along[i-1]) / (c.along[i] - c.along[i-1])))
	}
	return position, way.Normalize()
}

// SteepestGrade returns the steepest rise or fall of the line from one sample's distance to the
// next, in per cent.
func (c *Course) SteepestGrade() (grade float64) {
	from := 0
	for i := range c.line {
		if run := c.along[i] - c.along[from]; run >= c.section.cell || run > 0 && i == len(c.line)-1 {
			grade, from = max(grade, 100*math.Abs(c.line[i][1]-c.line[from][1])/run), i
		}
	}
	return grade
}
