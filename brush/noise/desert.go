package noise

import (
	"math"

	"terrain-editor/brush/internal/interp"
)

// channel returns roughly how far p is from the line on which a noise is zero.
func (p place) channel(n int, frequency float64) float64 {
	const step = 0.05 // of a feature; a wide one keeps the slope away from zero
	at := func(x, z float64) float64 {
		return place{p.seed, p.x + x/frequency, p.z + z/frequency}.fractal(n, frequency, 1)
	}
	here := at(0, 0)
	east, south := (at(step, 0)-here)/step, (at(0, step)-here)/step
	return math.Abs(here) / (frequency * math.Sqrt(east*east+south*south+0.6))
}

// canyonOutline is smooth walls, from the river at 0 to the plateau at about 1. Side canyons
// grow shallower away from the river, and theirs away from them.
func canyonOutline(p place) knot {
	q := p.warp(1, 5, 2, 0.055)
	river := q.channel(2, 1.5)
	sides := 9*q.channel(3, 4.1) + 3.2*river + 0.08
	height := softMin(8.5*river-0.035, sides, 0.05)
	height = softMin(height, 10*q.channel(4, 10)+0.7*height+0.16, 0.05)
	height = softMin(height, 1.0+0.16*p.fractal(5, 4, 3), 0.15)
	return knot{height: float32(height), rough: float32(0.15 + 0.85*interp.Smoothstep(0, 0.25, height)), own: float32(p.fractal(6, 3, 4))}
}

// strata bends smooth walls into benches, screes and cliffs. Each pair is a height before and after.
var strata = [][2]float64{
	{0, 0}, {0.1, 0.03}, {0.22, 0.11}, {0.26, 0.19}, {0.38, 0.22}, {0.54, 0.33}, {0.59, 0.45},
	{0.68, 0.47}, {0.79, 0.55}, {0.84, 0.66}, {0.98, 0.69}, {1.0, 0.72}, {2, 0.9},
}

func canyonFinish(_ place, k knot) float64 {
	h, i := float64(k.height), 1
	for i < len(strata)-1 && h > strata[i][0] {
		i++
	}
	below, above := strata[i-1], strata[i]
	return interp.Mix(below[1], above[1], (h-below[0])/(above[0]-below[0])) * (1 + 0.07*float64(k.own))
}

// duneOutline is the ground under the sand. Rough is how much sand there is, and own bends the crests.
func duneOutline(p place) knot {
	return knot{
		height: float32(0.09 + 0.07*p.fractal(1, 2.2, 2)),
		rough:  float32(0.85 + 0.35*p.fractal(2, 2.5, 1)),
		own:    float32(0.1*p.fractal(3, 2.2, 1) + 0.03*p.fractal(4, 8, 1) + 0.005*p.fractal(5, 21, 1)),
	}
}

// duneFinish lays great dunes across a wind from the south-west, and small ones on their backs.
func duneFinish(p place, k knot) float64 {
	downwind, across := 0.94*p.x-0.34*p.z+float64(k.own), 0.34*p.x+0.94*p.z
	great, lee := dune(p.seed, 6.5*downwind, 6.5*across)
	small, _ := dune(^p.seed, 27*(0.9*downwind+0.43*across), 27*(0.9*across-0.43*downwind))
	return float64(k.height) + 0.23*float64(k.rough)*great + 0.022*small*(1-lee)
}

// dune returns the height, 0 to 1, of dunes one unit apart, and how nearly the place is on a slip face.
// Two noises give the wave its phase and strength, so crests fork and die out where both are zero.
func dune(seed uint64, downwind, across float64) (height, lee float64) {
	const brink = 0.72 // of the way from one foot to the next
	x, z := turn(0.42*downwind, 0.36*across)
	a, b := 0.18+gradient(seed, x, z), gradient(seed+1, x+0.5, z+0.5)
	squared := a*a + b*b
	_, t := split(downwind + angle(a, b))
	strength := squared / (squared + 0.05)
	if t < brink {
		t /= brink
		return interp.Mix(0.3, t*t*(2.5-1.5*t), strength), strength * (interp.Smoothstep(0.6, 1, t) + interp.Smoothstep(0.15, 0, t))
	}
	t = (1 - t) / (1 - brink)
	return interp.Mix(0.3, t*t*(1.15/(t+0.15)), strength), strength
}

// angle is the direction of (x, y) in turns, to within a 500th, in a fraction of the time of [math.Atan2].
func angle(x, y float64) float64 {
	r := (math.Abs(x) - math.Abs(y)) / (math.Abs(x) + math.Abs(y) + 1e-300)
	return math.Copysign(0.25-math.Copysign(0.125+r*(0.1545-0.0295*r*r), x), y)
}
