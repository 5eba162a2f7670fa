// Package pages decides which pieces of a terrain's shading texture are held, and makes them.
//
// A page of level n covers [Cells] x Cells cells of the grid of every 2ⁿth sample. Neighbours
// share a row of texels, so filtering never reads across pages. One page of the top level
// covers the terrain.
package pages

import (
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const (
	// Cells is the side of a page in cells, and Side in texels.
	Cells = 128
	Side  = Cells + 1
	// Bytes is the size of a page.
	Bytes = Side * Side * 16
)

// Texel is the ground at one sample, laid out for upload.
type Texel struct {
	Height      float32
	East, South float32 // metres of rise a metre
	Hollow      float32 // from -1 on a sharp ridge to 1 in a sharp gully
}

// page names a page by its level and its place among that level's.
type page struct {
	level int
	at    image.Point
}

func (p page) origin() image.Point { return p.at.Mul(Cells << p.level) }

// samples returns the region that the page covers, which may reach beyond the terrain.
func (p page) samples() image.Rectangle {
	side := Cells<<p.level + 1
	return image.Rect(0, 0, side, side).Add(p.origin())
}

// texelsOf returns the page's texels that depend on the samples in changed.
func (p page) texelsOf(changed image.Rectangle, size image.Point) image.Rectangle {
	span := func(first, end, origin, samples int) (int, int) {
		from, to := (first-origin-1)>>p.level, (end-1-origin)>>p.level+2
		if end >= samples {
			to = Side // the last sample repeats
		}
		return max(from, 0), min(to, Side)
	}
	var r image.Rectangle
	r.Min.X, r.Max.X = span(changed.Min.X, changed.Max.X, p.origin().X, size.X)
	r.Min.Y, r.Max.Y = span(changed.Min.Y, changed.Max.Y, p.origin().Y, size.Y)
	return r
}

// maker computes texels into buffers that it reuses.
type maker struct {
	heights []float32
	texels  []Texel
	columns []stencil
}

// stencil holds the reciprocal distances, in metres, to the samples before and after one,
// and between those two. At the border, where one is missing, only the last is not zero.
type stencil struct{ before, after, between float32 }

func stencilAt(sample, step, last int, spacing float64) stencil {
	at := min(sample, last)
	before, after := at-min(max(sample-step, 0), last), min(sample+step, last)-at
	if before+after == 0 {
		return stencil{}
	}
	s := stencil{between: float32(1 / (float64(before+after) * spacing))}
	if before > 0 && after > 0 {
		s.before, s.after = float32(1/(float64(before)*spacing)), float32(1/(float64(after)*spacing))
	}
	return s
}

// make returns a rectangle of a page's texels, row by row, valid until the next call.
func (m *maker) make(s mesh.Surface, p page, r image.Rectangle) ([]Texel, error) {
	step, size, last := 1<<p.level, r.Size(), s.Size().Sub(image.Pt(1, 1))
	first, width := p.origin().Add(r.Min.Mul(step)), size.X+2
	heights := parallel.Resize(&m.heights, width*(size.Y+2))
	if err := s.ReadEvery(first.Sub(image.Pt(step, step)), step, size.Add(image.Pt(2, 2)), heights); err != nil {
		return nil, err
	}
	columns := parallel.Resize(&m.columns, size.X)
	for i := range columns {
		columns[i] = stencilAt(first.X+i*step, step, last.X, s.Spacing().X)
	}
	texels := parallel.Resize(&m.texels, size.X*size.Y)
	for j := range size.Y {
		z := stencilAt(first.Y+j*step, step, last.Y, s.Spacing().Z)
		north, row, south := heights[j*width+1:], heights[(j+1)*width:], heights[(j+2)*width+1:]
		out := texels[j*size.X:]
		for i, x := range columns {
			west, h, east := row[i], row[i+1], row[i+2]
			bend := (west-h)*x.before + (east-h)*x.after + (north[i]-h)*z.before + (south[i]-h)*z.after
			out[i] = Texel{h, (east - west) * x.between, (south[i] - north[i]) * z.between, squash(bend)}
		}
	}
	return texels, nil
}

// squash maps every number into -1 to 1.
func squash(v float32) float32 {
	if v < 0 {
		return v / (1 - v)
	}
	return v / (1 + v)
}
