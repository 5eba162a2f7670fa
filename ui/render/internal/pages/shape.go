package pages

import (
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Shape is the ground at one sample, laid out for upload.
type Shape struct {
	Height      float32
	East, South float32 // metres of rise a metre
	Hollow      float32 // from -1 on a sharp ridge to 1 in a sharp gully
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

// Shapes returns the maker of a surface's pages.
func Shapes(s mesh.Surface) Maker[Shape] {
	return func(p Page, r image.Rectangle, dst []Shape, scratch *[]float32) error {
		first, step := p.Lattice(r)
		size, last, width := r.Size(), s.Size().Sub(image.Pt(1, 1)), r.Dx()+2
		heights := parallel.Resize(scratch, width*(size.Y+2))
		if err := s.ReadEvery(first.Sub(image.Pt(step, step)), step, size.Add(image.Pt(2, 2)), heights); err != nil {
			return err
		}
		columns := make([]stencil, size.X, Side)
		for i := range columns {
			columns[i] = stencilAt(first.X+i*step, step, last.X, s.Spacing().X)
		}
		for j := range size.Y {
			z := stencilAt(first.Y+j*step, step, last.Y, s.Spacing().Z)
			north, row, south := heights[j*width+1:], heights[(j+1)*width:], heights[(j+2)*width+1:]
			out := dst[j*size.X:]
			for i, x := range columns {
				west, h, east := row[i], row[i+1], row[i+2]
				bend := (west-h)*x.before + (east-h)*x.after + (north[i]-h)*z.before + (south[i]-h)*z.after
				out[i] = Shape{h, (east - west) * x.between, (south[i] - north[i]) * z.between, squash(bend)}
			}
		}
		return nil
	}
}

// squash maps every number into -1 to 1.
func squash(v float32) float32 {
	if v < 0 {
		return v / (1 - v)
	}
	return v / (1 + v)
}
