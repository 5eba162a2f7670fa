package noise

import (
	"math"

	"terrain-editor/brush/internal/interp"
)

// hash scrambles a seed and a point of the integer lattice.
func hash(seed uint64, x, z int64) uint64 {
	h := seed + uint64(x)*0x9e3779b97f4a7c15 + uint64(z)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
	return (h ^ h>>29) * 0x94d049bb133111eb
}

// derive returns the nth of a family of seeds, which give unrelated noise.
func derive(seed uint64, n int) uint64 { return hash(hash(seed, 1, 2), int64(n), 3) }

// fraction turns a hash into a number from 0 to 1.
func fraction(h uint64) float64 { return float64(h>>11) / (1 << 53) }

// split returns the cell of the integer lattice that v lies in, and how far into it.
func split(v float64) (cell int64, within float64) {
	floor := math.Floor(v)
	return int64(floor), v - floor
}

const turnBits = 12

// turns holds the cosines and sines of equal steps round the circle.
var turns = func() (table [1 << turnBits]vector) {
	for i := range table {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(table)))
		table[i].cos, table[i].sin = float32(cos), float32(sin)
	}
	return table
}()

// gradient is Perlin's gradient noise (2002), from -1 to 1, with features one unit across.
func gradient(seed uint64, x, z float64) float64 {
	column, x := split(x)
	row, z := split(z)
	corner := func(h uint64, x, z float64) float64 {
		slope := turns[h>>(64-turnBits)]
		return float64(slope.cos)*x + float64(slope.sin)*z
	}
	fade := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	east := fade(x)
	north := interp.Mix(corner(hash(seed, column, row), x, z), corner(hash(seed, column+1, row), x-1, z), east)
	south := interp.Mix(corner(hash(seed, column, row+1), x, z-1), corner(hash(seed, column+1, row+1), x-1, z-1), east)
	return 1.414 * interp.Mix(north, south, fade(z))
}

// turn rotates and shifts a position, so that the lattices of octaves do not line up.
func turn(x, z float64) (float64, float64) { return 0.8*x - 0.6*z + 0.37, 0.6*x + 0.8*z + 0.71 }

// Fractal returns smooth noise from -1 to 1, whose largest features are about 1 across.
// Each further octave, up to 24, adds features of half the size.
func Fractal(seed uint64, x, z float64, octaves int) float64 {
	sum, weight := 0.0, 1.0
	for range min(octaves, 24) {
		seed = hash(seed, 1, 2)
		x, z = turn(x, z)
		sum += weight * gradient(seed, x, z)
		x, z, weight = 2*x, 2*z, weight/2
	}
	return sum / math.Sqrt(math.Sqrt(1+sum*sum*sum*sum))
}

// place is a position in extents, with the seed of the land there. Its methods take the number
// of a noise, so that they give unrelated ones, and a frequency in features an extent.
type place struct {
	seed uint64
	x, z float64
}

func (p place) fractal(n int, frequency float64, octaves int) float64 {
	return Fractal(derive(p.seed, n), p.x*frequency, p.z*frequency, octaves)
}

// warp moves p by up to reach.
func (p place) warp(n int, frequency float64, octaves int, reach float64) place {
	return place{p.seed, p.x + reach*p.fractal(n, frequency, octaves), p.z + reach*p.fractal(-n, frequency, octaves)}
}

// ridged is 1 on crests and falls to about 0 between them. Each octave grows on the high
// ground of the one before, which leaves the valleys smooth (Musgrave, 1994).
func (p place) ridged(n int, frequency float64, octaves int) float64 {
	x, z := p.x*frequency, p.z*frequency
	sum, total, weight, share := 0.0, 0.0, 1.0, 1.0
	for octave := range octaves {
		x, z = turn(x, z)
		v := gradient(derive(p.seed, n)+uint64(octave), x, z)
		crest := 1.04 - math.Sqrt(v*v+0.003)
		crest *= crest * share
		sum, total = sum+weight*crest, total+weight
		x, z, weight, share = 2*x, 2*z, weight/2, min(1.5*crest, 1)
	}
	return sum / total
}

// softMax is the greater of a and b, with the corner between them rounded over about width.
func softMax(a, b, width float64) float64 { return (a + b + math.Sqrt((a-b)*(a-b)+width*width)) / 2 }

func softMin(a, b, width float64) float64 { return -softMax(-a, -b, width) }
