// Package pages decides which pieces of the large textures on a terrain are held, and makes them.
//
// A page of level n covers [Cells] x Cells cells of the grid of every 2ⁿth sample. Neighbours
// share texels along their edges, so filtering never reads across pages. One page of the top level
// covers the terrain. The editor and the viewer both keep their textures here.
package pages

import (
	"image"
	"iter"
)

const (
	// Cells is the side of a page in cells, and Side in texels that lie on samples.
	Cells = 1 << cellBits
	Side  = Cells + 1

	cellBits = 7
)

// Page names a page by its level and its place among that level's.
type Page struct {
	Level int
	At    image.Point
}

func pageAt(cell image.Point, level int) image.Point {
	return image.Pt(cell.X>>(cellBits+level), cell.Y>>(cellBits+level))
}

// pagesOver returns the pages of a level that cover some cells.
func pagesOver(cells image.Rectangle, level int) image.Rectangle {
	if cells.Empty() {
		return image.Rectangle{}
	}
	one := image.Pt(1, 1)
	return image.Rectangle{Min: pageAt(cells.Min, level), Max: pageAt(cells.Max.Sub(one), level).Add(one)}
}

func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for z := r.Min.Y; z < r.Max.Y; z++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, z)) {
					return
				}
			}
		}
	}
}

func (p Page) origin() image.Point { return p.At.Mul(Cells << p.Level) }

// Lattice returns the sample of the first of some texels, and the samples from one texel to the next.
func (p Page) Lattice(texels image.Rectangle) (first image.Point, step int) {
	return p.origin().Add(texels.Min.Mul(1 << p.Level)), 1 << p.Level
}

// samples returns the region that the page covers, which may reach beyond the terrain.
func (p Page) samples() image.Rectangle {
	side := Cells<<p.Level + 1
	return image.Rect(0, 0, side, side).Add(p.origin())
}

// texelsOf returns the texels that lie on or next to the samples in changed, if the page has side of them each way.
func (p Page) texelsOf(changed image.Rectangle, size image.Point, side int) image.Rectangle {
	span := func(first, end, origin, samples int) (int, int) {
		from, to := (first-origin-1)>>p.Level, (end-1-origin)>>p.Level+2
		if end >= samples {
			to = side // the last sample repeats
		}
		return max(from, 0), min(to, side)
	}
	var r image.Rectangle
	r.Min.X, r.Max.X = span(changed.Min.X, changed.Max.X, p.origin().X, size.X)
	r.Min.Y, r.Max.Y = span(changed.Min.Y, changed.Max.Y, p.origin().Y, size.Y)
	return r
}
