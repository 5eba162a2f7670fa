package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

type (
	vec = mgl64.Vec3
	// colour is 0xRRGGBB, in sRGB.
	colour uint32
)

// facet is a flat triangle of one colour, anticlockwise from outside.
type facet struct {
	corners [3]vec
	colour  colour
	shade   float64 // multiplies the colour
}

func (f facet) normal() vec {
	return f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0])).Normalize()
}

func (f facet) centre() vec { return f.corners[0].Add(f.corners[1]).Add(f.corners[2]).Mul(1.0 / 3) }

type shape []facet

// add adds a convex polygon, leaving out any part that has no area.
func (s *shape) add(c colour, corners ...vec) {
	for i := 2; i < len(corners); i++ {
		if a, b, d := corners[0], corners[i-1], corners[i]; b.Sub(a).Cross(d.Sub(a)).Len() > 1e-7 {
			*s = append(*s, facet{[3]vec{a, b, d}, c, 1})
		}
	}
}

// loft makes a closed skin over rings of equally many points, each anticlockwise as seen from the
// next. It asks paint for the colour of each quad, and with a band of -1 for that of the ends.
func loft(rings [][]vec, paint func(band, side int) colour) (s shape) {
	for band := range len(rings) - 1 {
		from, to := rings[band], rings[band+1]
		for side := range from {
			next := (side + 1) % len(from)
			s.add(paint(band, side), from[side], from[next], to[next], to[side])
		}
	}
	first, last := rings[0], rings[len(rings)-1]
	for i := 2; i < len(first); i++ {
		s.add(paint(-1, 0), first[0], first[i], first[i-1])
	}
	s.add(paint(-1, 1), last...)
	return s
}

func plain(c colour) func(band, side int) colour { return func(int, int) colour { return c } }

// circle returns a level ring.
func circle(sides int, radius, height, turn float64) (ring []vec) {
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + turn) / float64(sides))
		ring = append(ring, vec{radius * sin, height, radius * cos})
	}
	return ring
}

// step is a point of a turned profile, and the colour from there to the next.
type step struct {
	radius, height float64
	colour         colour
}

// lathe turns a profile about the Y axis.
func lathe(sides int, profile ...step) shape {
	var rings [][]vec
	for _, p := range profile {
		rings = append(rings, circle(sides, p.radius, p.height, 0.5))
	}
	return loft(rings, func(band, side int) colour {
		if band < 0 {
			band = side * (len(profile) - 1)
		}
		return profile[band].colour
	})
}

// rod joins two points, and tapers from one radius to another.
func rod(sides int, from, to vec, thick, thin float64, c colour) shape {
	run := to.Sub(from)
	upright := lathe(sides, step{thick, 0, c}, step{thin, run.Len(), c})
	return upright.moved(mgl64.Translate3D(from.Elem()).Mul4(mgl64.QuatBetweenVectors(vec{0, 1, 0}, run).Mat4()))
}

// rectangle returns a level ring.
func rectangle(halfWidth, height, front, back float64) []vec {
	return []vec{{halfWidth, height, back}, {halfWidth, height, front}, {-halfWidth, height, front}, {-halfWidth, height, back}}
}

// block is the box between two corners.
func block(low, high vec, c colour) shape {
	half := (high[0] - low[0]) / 2
	rings := [][]vec{rectangle(half, low[1], low[2], high[2]), rectangle(half, high[1], low[2], high[2])}
	return loft(rings, plain(c)).moved(mgl64.Translate3D(low[0]+half, 0, 0))
}

// ball is a unit sphere of 20 faces, each cut into four so many times.
func ball(cuts int, c colour) (s shape) {
	radius := 2 / math.Sqrt(5)
	lower, upper := circle(5, radius, -radius/2, 0), circle(5, radius, radius/2, 0.5)
	for i := range 5 {
		next := (i + 1) % 5
		s.add(c, vec{0, -1, 0}, lower[next], lower[i])
		s.add(c, lower[i], lower[next], upper[i])
		s.add(c, upper[i], lower[next], upper[next])
		s.add(c, upper[i], upper[next], vec{0, 1, 0})
	}
	for range cuts {
		var finer shape
		for _, f := range s {
			var middles [3]vec
			for i, corner := range f.corners {
				middles[i] = corner.Add(f.corners[(i+1)%3]).Normalize()
			}
			finer.add(c, middles[:]...)
			for i, corner := range f.corners {
				finer.add(c, corner, middles[i], middles[(i+2)%3])
			}
		}
		s = finer
	}
	return s
}

// bent returns a copy with every corner moved.
func (s shape) bent(move func(vec) vec) (result shape) {
	for _, f := range s {
		for i, corner := range f.corners {
			f.corners[i] = move(corner)
		}
		result = append(result, f)
	}
	return result
}

func (s shape) moved(by mgl64.Mat4) shape {
	return s.bent(func(p vec) vec { return mgl64.TransformCoordinate(p, by) })
}

// rough moves each corner by up to amount along each axis, and keeps shared corners together.
func (s shape) rough(amount float64, random *rand.Rand) shape {
	shifts := map[vec]vec{}
	return s.bent(func(p vec) vec {
		if _, ok := shifts[p]; !ok {
			shifts[p] = vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(2 * amount)
		}
		return p.Add(shifts[p])
	})
}

// mottled varies the shade from facet to facet.
func (s shape) mottled(amount float64, random *rand.Rand) shape {
	for i := range s {
		s[i].shade *= 1 + amount*(2*random.Float64()-1)
	}
	return s
}
