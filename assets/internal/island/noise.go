package main

import (
	"math"

	"terrain-editor/assets/internal/interp"
)

// hash returns a number from 0 to 1 that looks random.
func hash(a, b, seed int) float64 {
	h := uint64(a)*0x9e3779b97f4a7c15 ^ uint64(b)*0xc2b2ae3d27d4eb4f ^ uint64(seed)*0x165667b19e3779f9
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return float64(h>>11) / (1 << 53)
}

// noise is gradient noise with features one unit across, within about 1 of zero.
func noise(x, z float64, seed int) float64 {
	left, top := math.Floor(x), math.Floor(z)
	corner := func(cx, cz float64) float64 {
		east, south := hash(int(cx), int(cz), 2*seed), hash(int(cx), int(cz), 2*seed+1)
		return (4*east-2)*(x-cx) + (4*south-2)*(z-cz)
	}
	fade := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	tx := fade(x - left)
	return interp.Mix(interp.Mix(corner(left, top), corner(left+1, top), tx), interp.Mix(corner(left, top+1), corner(left+1, top+1), tx), fade(z-top))
}

// fractal sums octaves of noise, the first with frequency features across the map.
func fractal(p point, frequency float64, octaves, seed int) float64 {
	x, z := p.x*frequency, p.z*frequency
	sum, weight := 0.0, 1.0
	for octave := range octaves {
		x, z = 0.8*x-0.6*z+0.37, 0.6*x+0.8*z+0.71 // turned, so that the lattice does not show
		sum += weight * noise(x, z, 16*seed+octave)
		x, z, weight = 2*x, 2*z, weight/2
	}
	return sum
}

// warp moves p by up to about reach.
func warp(p point, reach, frequency float64, octaves, seed int) point {
	return point{p.x + reach*fractal(p, frequency, octaves, seed), p.z + reach*fractal(p, frequency, octaves, seed+1)}
}
