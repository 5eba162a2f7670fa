package roam

import (
	"fmt"
	"image"
)

// Triangle is three samples, wound to face up, with the right angle at the second.
type Triangle [3]image.Point

// centre returns the middle of the hypotenuse, and false for half a cell, which cannot split.
func (t Triangle) centre() (image.Point, bool) {
	sum := t[0].Add(t[2])
	return image.Pt(sum.X>>1, sum.Y>>1), sum.X&1 == 0
}

func (t Triangle) halves(centre image.Point) [2]Triangle {
	return [2]Triangle{{t[1], centre, t[0]}, {t[2], centre, t[1]}}
}

// overlaps reports whether some of the triangle's area lies on a terrain whose last sample is last.
func (t Triangle) overlaps(last image.Point) bool {
	return min(t[0].X, t[1].X, t[2].X) < last.X && min(t[0].Y, t[1].Y, t[2].Y) < last.Y &&
		min(t[0].X+t[0].Y, t[1].X+t[1].Y, t[2].X+t[2].Y) < last.X+last.Y
}

func (t Triangle) crosses(last image.Point) bool {
	return max(t[0].X, t[1].X, t[2].X) > last.X || max(t[0].Y, t[1].Y, t[2].Y) > last.Y
}

// squareTriangles returns the two triangles of the square of side cells at corner.
func squareTriangles(corner image.Point, side int) [2]Triangle {
	nw, ne, sw, se := corner, corner.Add(image.Pt(side, 0)), corner.Add(image.Pt(0, side)), corner.Add(image.Pt(side, side))
	if (corner.X^corner.Y)&side == 0 {
		return [2]Triangle{{nw, sw, se}, {se, ne, nw}}
	}
	return [2]Triangle{{ne, nw, sw}, {sw, se, ne}}
}

// Cutter makes view-independent meshes of the squares of a terrain. It is safe for concurrent use
// while the variance stays unchanged.
type Cutter struct {
	variance *Variance
	last     image.Point
	forced   map[image.Point]bool // diamonds that cross the terrain's border, and their ancestors
}

// NewCutter returns a Cutter for the terrain that variance describes.
func NewCutter(variance *Variance) *Cutter {
	c := &Cutter{variance: variance, last: variance.size.Sub(image.Pt(1, 1)), forced: map[image.Point]bool{}}
	for _, t := range squareTriangles(image.Point{}, variance.side) {
		c.forceCrossing(t)
	}
	return c
}

func (c *Cutter) forceCrossing(t Triangle) {
	if centre, ok := t.centre(); ok && t.overlaps(c.last) && t.crosses(c.last) {
		c.force(centre)
		for _, half := range t.halves(centre) {
			c.forceCrossing(half)
		}
	}
}

func (c *Cutter) force(centre image.Point) {
	t := tierAt(centre)
	if centre.X < 0 || centre.Y < 0 || centre == (image.Point{}) || t.reach >= c.variance.side || c.forced[centre] {
		return
	}
	c.forced[centre] = true
	end := t.hypotenuse(centre.X, centre.Y)
	apex := image.Pt(-end.Y, end.X)
	c.force(centre.Add(apex))
	c.force(centre.Sub(apex))
}

// Square appends to triangles those that cover the terrain's part of one square, no sample being
// further than tolerance metres from them. Squares of one side and tolerance meet without cracks.
// It panics unless side, in cells, is a power of two, and corner's coordinates are multiples of it from zero up.
func (c *Cutter) Square(triangles []Triangle, corner image.Point, side int, tolerance float64) []Triangle {
	if side < 1 || min(corner.X, corner.Y) < 0 || (side|corner.X|corner.Y)&(side-1) != 0 {
		panic(fmt.Sprintf("roam: there is no square of side %d at %v", side, corner))
	}
	for _, t := range squareTriangles(corner, min(side, c.variance.side)) {
		triangles = c.refine(triangles, t, tolerance)
	}
	return triangles
}

func (c *Cutter) refine(triangles []Triangle, t Triangle, tolerance float64) []Triangle {
	if !t.overlaps(c.last) {
		return triangles
	}
	centre, ok := t.centre()
	if !ok || float64(c.variance.Bound(centre.X, centre.Y)) <= tolerance && !c.forced[centre] {
		return append(triangles, t)
	}
	halves := t.halves(centre)
	return c.refine(c.refine(triangles, halves[0], tolerance), halves[1], tolerance)
}
