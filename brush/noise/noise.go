package noise

import "math"

func gradient(seed uint64, x, z float64) float64 {
	left, top := math.Floor(x), math.Floor(z)
	corner := func(cx, cz float64) float64 {
		h := uint64(int64(cx))*0x9e3779b97f4a7c15 ^ uint64(int64(cz))*0xc2b2ae3d27d4eb4f ^ seed*0x165667b19e3779f9
		h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
		return float64(int16(h>>48))/32768*(x-cx) + float64(int16(h>>32))/32768*(z-cz)
	}
	fade := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	mix := func(a, b, t float64) float64 { return a + (b-a)*t }
	tx := fade(x - left)
	return mix(mix(corner(left, top), corner(left+1, top), tx), mix(corner(left, top+1), corner(left+1, top+1), tx), fade(z-top))
}

// Fractal returns smooth noise from -1 to 1, whose largest features are about 1 across.
// Each further octave adds features of half the size.
func Fractal(seed uint64, x, z float64, octaves int) float64 {
	sum, weight := 0.0, 1.0
	for octave := range octaves {
		x, z = 0.8*x-0.6*z+0.37, 0.6*x+0.8*z+0.71
		sum += weight * gradient(seed*32+uint64(octave), x, z)
		x, z, weight = 2*x, 2*z, weight/2
	}
	return min(max(1.5*sum, -1), 1)
}
