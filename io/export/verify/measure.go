package verify

import (
	"image"
	"math"
	"slices"
)

// checkVertexHeights requires every vertex to have the very height of its sample.
func (s *surface) checkVertexHeights(source []float32) {
	for v, p := range s.points {
		if got, want := s.height(uint32(v)), source[p.Y*s.region.Dx()+p.X]; got != want {
			s.fail("the vertex on sample %s is at %v m, and the source at %v m", s.at(uint32(v)), got, want)
			return // one is enough, as another source would differ everywhere
		}
	}
}

// worstError returns the greatest vertical distance from a sample to a mesh that covers its
// patch, and that sample.
func (s *surface) worstError(source []float32) (worst float64, at image.Point) {
	width := s.region.Dx()
	for v, p := range s.points {
		if off := math.Abs(float64(s.height(uint32(v))) - float64(source[p.Y*width+p.X])); off > worst {
			worst, at = off, p
		}
	}
	for t := range slices.Chunk(s.model.surface.indices, 3) {
		a, b, c := s.points[t[0]], s.points[t[1]], s.points[t[2]]
		area := float64(doubleArea(a, b, c))
		if area == 1 {
			continue // by Pick's theorem, its only samples are its corners
		}
		base := float64(s.height(t[0]))
		riseB, riseC := float64(s.height(t[1]))-base, float64(s.height(t[2]))-base
		east := (riseC*float64(b.Y-a.Y) - riseB*float64(c.Y-a.Y)) / area
		south := (riseB*float64(c.X-a.X) - riseC*float64(b.X-a.X)) / area
		top, middle, bottom := byRow(a, b, c)
		for z := top.Y; z <= bottom.Y; z++ {
			from, to := span(top, middle, bottom, z)
			level := base + south*float64(z-a.Y)
			for x := from; x <= to; x++ {
				if off := math.Abs(level + east*float64(x-a.X) - float64(source[z*width+x])); off > worst {
					worst, at = off, image.Pt(x, z)
				}
			}
		}
	}
	return worst, at.Add(s.region.Min)
}

func byRow(a, b, c image.Point) (top, middle, bottom image.Point) {
	if a.Y > b.Y {
		a, b = b, a
	}
	if b.Y > c.Y {
		b, c = c, b
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	return a, b, c
}

// span returns the first and last sample of row z in a triangle, edges included.
func span(top, middle, bottom image.Point, z int) (from, to int) {
	one, other := crossing(top, bottom, z), float64(middle.X)
	if z < middle.Y {
		other = crossing(top, middle, z)
	} else if z > middle.Y {
		other = crossing(middle, bottom, z)
	}
	if one > other {
		one, other = other, one
	}
	return int(math.Ceil(one)), int(other)
}

// crossing is exact where an edge meets a row on a sample, as the division then leaves nothing over.
func crossing(a, b image.Point, z int) float64 {
	return float64(a.X) + float64((b.X-a.X)*(z-a.Y))/float64(b.Y-a.Y)
}
