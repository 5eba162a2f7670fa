package main

import (
	"math"

	"terrain-editor/assets/internal/interp"
)

// hash returns a number from 0 to 1 for a cell of a lattice.
func hash(seed, x, y int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(seed)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h^h>>16) / (1 << 32)
}

func wrap(i, n int) int { return (i%n + n) % n }

// noise is gradient noise, from about -1 to 1, with so many cells across and down the unit square.
func noise(seed int, u, v float64, across, down int) float64 {
	x, y := u*float64(across)+hash(seed, -1, 0), v*float64(down)+hash(seed, 0, -1)
	i, j := math.Floor(x), math.Floor(y)
	x, y = x-i, y-j
	corner := func(di, dj int) float64 {
		ci, cj := wrap(int(i)+di, across), wrap(int(j)+dj, down)
		return (hash(seed, ci, cj)-0.5)*(x-float64(di)) + (hash(seed+977, ci, cj)-0.5)*(y-float64(dj))
	}
	ease := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	return 4.5 * interp.Mix(interp.Mix(corner(0, 0), corner(1, 0), ease(x)), interp.Mix(corner(0, 1), corner(1, 1), ease(x)), ease(y))
}

// fractal adds octaves of noise, each twice as fine and gain times as strong as the last.
func fractal(seed int, u, v float64, across, down, octaves int, gain float64) float64 {
	sum, squares, strength := 0.0, 0.0, 1.0
	for octave := range octaves {
		sum += strength * noise(seed+131*octave, u, v, across<<octave, down<<octave)
		squares, strength = squares+strength*strength, strength*gain
	}
	return sum / math.Sqrt(squares)
}

// facets is the upper surface of many tilted, overlapping slabs, which looks like broken stone.
// It returns the height, from about -1 to 1, and a number from 0 to 1 for the slab on top.
func facets(seed int, u, v float64, across, down int) (height, slab float64) {
	x, y := u*float64(across), v*float64(down)
	height = math.Inf(-1)
	for j := int(math.Floor(y)) - 2; j <= int(math.Floor(y))+2; j++ {
		for i := int(math.Floor(x)) - 2; i <= int(math.Floor(x))+2; i++ {
			pick := func(n int) float64 { return hash(seed+n, wrap(i, across), wrap(j, down)) }
			dx, dy := x-float64(i)-pick(0), y-float64(j)-pick(1)
			dx, dy = dx+(pick(5)-0.5)*0.7*dy, dy+(pick(6)-0.6)*0.6*dx
			rim := max(math.Abs(dx), math.Abs(dy), 0.62*(math.Abs(dx)+math.Abs(dy)))
			top := 1.1*pick(2) + 1.3*(pick(3)-0.5)*dx + 1.3*(pick(4)-0.4)*dy - 0.3*rim - 5*max(rim-0.72, 0)
			if top > height {
				height, slab = top, pick(7)
			}
		}
	}
	return height - 0.5, slab
}
