package noise

import (
	"math"

	"terrain-editor/brush/internal/interp"
)

// landform is the recipe of one preset: an outline, gullies cut into it, and a finish.
// Heights are shares of the generator's range, and lengths are extents.
type landform struct {
	outline func(place) knot
	gullies gullies
	finish  func(p place, k knot) float64
}

var landforms = map[Preset]landform{
	Island:    {islandOutline, gullies{frequency: 12, octaves: 6, depth: 1.25, gain: 0.82, level: 2.2}, islandFinish},
	Mountains: {mountainOutline, gullies{frequency: 10, octaves: 6, depth: 1.3, gain: 0.81, level: 3}, mountainFinish},
	Hills:     {hillOutline, gullies{frequency: 11, octaves: 5, depth: 1.15, gain: 0.66, level: 1.2, round: 0.8}, hillFinish},
	Canyons:   {canyonOutline, gullies{frequency: 19, octaves: 5, depth: 1.4, gain: 0.72, level: 3, round: 0.1}, canyonFinish},
	Dunes:     {duneOutline, gullies{}, duneFinish},
}

// islandOutline puts an island of its own in each square extent, well clear of the square's sides.
func islandOutline(p place) knot {
	column, x := split(p.x)
	row, z := split(p.z)
	p = place{hash(p.seed, column, row), x - 0.5, z - 0.5}
	offshore := interp.Smoothstep(0.34, 0.52, math.Cbrt(math.Abs(p.x*p.x*p.x)+math.Abs(p.z*p.z*p.z)))

	// A range of mountains runs along the island.
	q := p.warp(1, 2.4, 3, 0.11)
	sin, cos := math.Sincos(2 * math.Pi * fraction(derive(p.seed, 0)))
	along, across := q.x*cos+q.z*sin, q.z*cos-q.x*sin
	spine := math.Sqrt(0.3*along*along + across*across + 0.0002)
	coast := 1 - math.Hypot(along/0.47, across/0.34) + 0.6*p.fractal(2, 4.2, 4)*interp.Smoothstep(0.05, 0.25, spine) - 1.1*offshore*offshore

	ridges := p.warp(3, 4, 2, 0.03).ridged(4, 4.6, 2)
	crest := max(1-spine/0.29, 0)
	mountains := math.Pow(crest, 1.3) * (0.36 + 0.66*ridges)
	hills := 0.2 * ridges * interp.Smoothstep(-0.3, 0.6, p.fractal(5, 3, 1))
	height := 0.11*coast + interp.Smoothstep(-0.12, 0.45, coast)*(mountains+hills*(1-crest))
	return knot{height: float32(height), rough: float32(interp.Smoothstep(-0.04, -0.005, height) * (0.8 + 0.2*interp.Smoothstep(0.03, 0.3, height)))}
}

// islandFinish flattens the lowest land into beaches.
func islandFinish(_ place, k knot) float64 {
	h := float64(k.height)
	if h <= 0 {
		return 0
	}
	return belowOne(h * (0.6 + 0.4*h/(h+0.02)))
}

// belowOne eases heights over 0.8 towards 1, so that no summit is cut off.
func belowOne(h float64) float64 {
	if h < 0.8 {
		return h
	}
	return 1 - 0.04/(h-0.6)
}

func mountainOutline(p place) knot {
	massif := 0.95 + 0.25*p.fractal(1, 1.5, 1)
	height := massif * p.warp(2, 2.5, 2, 0.055).ridged(3, 2.3, 3)
	return knot{height: float32(height), rough: float32(0.6 + 0.4*interp.Smoothstep(0.1, 0.35, height))}
}

// mountainFinish gives the valleys floors.
func mountainFinish(_ place, k knot) float64 {
	h := float64(k.height)
	return belowOne(0.03 + 0.12*h + 0.95*softMax(h-0.2, 0, 0.07))
}

func hillOutline(p place) knot {
	q := p.warp(1, 3, 2, 0.045)
	height := 0.19 + 0.08*p.fractal(2, 1.5, 1) + 0.33*q.fractal(3, 4.6, 1) + 0.09*q.fractal(4, 7.5, 1)
	return knot{height: float32(height), rough: float32(0.5 + 0.5*interp.Smoothstep(0.08, 0.25, height))}
}

// hillFinish levels the hollows into meadows.
func hillFinish(_ place, k knot) float64 {
	h := float64(k.height)
	return 0.06 + 0.2*h + 0.8*softMax(h-0.05, 0, 0.1)
}
