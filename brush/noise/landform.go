package noise

import "math"

// landform is the recipe of one preset: an outline, gullies cut into it, and a finish.
// Heights are shares of the generator's range, and lengths are extents.
type landform struct {
	outline func(place) knot
	gullies gullies
	finish  func(p place, k knot) float64
}

var landforms = map[Preset]landform{
	Island:    {islandOutline, gullies{frequency: 13, octaves: 6, depth: 1.1, gain: 0.85}, islandFinish},
	Mountains: {mountainOutline, gullies{frequency: 10, octaves: 6, depth: 1.2, gain: 0.85}, mountainFinish},
	Hills:     {hillOutline, gullies{frequency: 12, octaves: 5, depth: 0.9, gain: 0.65, round: 0.6}, hillFinish},
	Canyons:   {canyonOutline, gullies{frequency: 16, octaves: 5, depth: 1.3, gain: 0.8, round: 0.1}, canyonFinish},
	Dunes:     {duneOutline, gullies{}, duneFinish},
}

func mountainOutline(p place) knot {
	q := p.warp(1, 2.5, 2, 0.07)
	massif := 0.72 + 0.3*p.fractal(2, 1.3, 2)
	height := massif * q.ridged(3, 2.1, 3)
	return knot{height: float32(height), rough: float32(0.25 + 0.75*smoothstep(0.08, 0.35, height))}
}

func mountainFinish(_ place, k knot) float64 {
	return softMin(softMax(float64(k.height), 0.08, 0.06)-0.03, 1, 0.1)
}

func hillOutline(p place) knot {
	q := p.warp(1, 3, 2, 0.05)
	height := 0.24 + 0.1*p.fractal(2, 1.4, 1) + 0.2*q.fractal(3, 3.6, 2)
	return knot{height: float32(height), rough: float32(0.3 + 0.7*smoothstep(0.08, 0.25, height))}
}

func hillFinish(_ place, k knot) float64 { return softMax(float64(k.height), 0.05, 0.06) }

func islandOutline(p place) knot {
	column, x := split(p.x)
	row, z := split(p.z)
	p = place{hash(p.seed, column, row), x, z}
	q := p.warp(1, 2.2, 3, 0.13)
	margin := min(x, z, 1-x, 1-z)
	inland := 1 - math.Hypot(q.x-0.5, q.z-0.5)/0.41 + 0.33*p.fractal(2, 4, 4) - 0.9*smoothstep(0.11, 0, margin)
	ridge := p.warp(4, 3, 2, 0.05).ridged(3, 2.8, 3)
	land := softMax(inland, 0, 0.1)
	height := 0.16*inland + smoothstep(-0.15, 0.85, inland)*(0.1+0.75*ridge) + 0*land
	return knot{height: float32(height), rough: float32(smoothstep(-0.06, 0.0, height) * (0.5 + 0.5*smoothstep(0.03, 0.3, height)))}
}

func islandFinish(_ place, k knot) float64 {
	h := float64(k.height)
	if h <= 0 {
		return 0
	}
	return softMin(h*(0.4+0.6*h/(h+0.04)), 1.003, 0.1)
}

func canyonOutline(p place) knot {
	q := p.warp(1, 4, 2, 0.07)
	river := math.Abs(q.fractal(2, 1.3, 1))
	side := math.Abs(p.warp(3, 7, 2, 0.03).fractal(4, 3.7, 1))
	height := softMin(4.2*river-0.05, 2.2*side+1.5*river+0.1, 0.1)
	height = softMin(height, 1.05+0.2*p.fractal(5, 4, 3), 0.3)
	return knot{height: float32(height), rough: float32(smoothstep(0, 0.2, height)), own: float32(p.fractal(6, 3, 4))}
}

var strata = [][2]float64{{0, 0}, {0.04, 0.02}, {0.12, 0.04}, {0.26, 0.13}, {0.30, 0.23}, {0.42, 0.26}, {0.58, 0.37}, {0.63, 0.50}, {0.72, 0.52}, {0.82, 0.59}, {0.86, 0.70}, {1.5, 0.78}}

func canyonFinish(_ place, k knot) float64 {
	h := float64(k.height)
	for i := 1; i < len(strata); i++ {
		if a, b := strata[i-1], strata[i]; h < b[0] {
			return mix(a[1], b[1], (h-a[0])/(b[0]-a[0])) * (1 + 0.08*float64(k.own))
		}
	}
	return 0.78
}

func duneOutline(p place) knot {
	return knot{height: float32(0.1 + 0.07*p.fractal(1, 2, 2)), rough: float32(0.75 + 0.4*p.fractal(2, 4, 2)), own: float32(0.9*p.fractal(3, 3, 2) + 0.16*p.fractal(4, 14, 1))}
}

func duneFinish(p place, k knot) float64 {
	_, t := split(7*(0.8*p.x+0.6*p.z) + float64(k.own))
	return float64(k.height) + 0.17*float64(k.rough)*min(t/0.75, (1-t)/0.25)
}
