package main

import (
	"math"
	"math/rand/v2"

	"terrain-editor/assets/internal/interp"
)

// rock is 12 m of weathered cliff, broken along its beds, which run across the picture.
func rock() *canvas {
	c := newCanvas(func(u, v, grain float64) (rgb, float64) {
		x := u + 0.012*fractal(10, u, v, 5, 5, 6, 0.55)
		y := v + 0.012*fractal(11, u, v, 4, 4, 6, 0.55) + 0.02*noise(12, u, v, 2, 1)
		blocks, block := facets(20, x, y, 4, 7)
		slabs, slab := facets(30, x, y, 9, 19)
		chips, chip := facets(40, x, y, 27, 44)
		flakes, _ := facets(50, x, y, 70, 96)
		broken := interp.Smoothstep(-0.6, 0.6, fractal(13, u, v, 5, 6, 3, 0.6))
		beds := fractal(14, x, y, 2, 22, 4, 0.7)
		height := blocks + 0.42*slabs + (0.05+0.13*broken)*chips + (0.015+0.04*broken)*flakes +
			0.035*beds + 0.04*fractal(15, u, v, 24, 24, 5, 0.55)

		colour := rgb{124, 121, 117}.towards(rgb{146, 130, 108}, 0.4+0.4*fractal(16, x, y, 3, 7, 5, 0.65)+0.4*(block-0.5))
		stains := fractal(17, u, v, 26, 3, 4, 0.65)
		colour = colour.times(1 + 0.1*(block-0.5) + 0.1*(slab-0.5) + 0.07*(chip-0.5) + 0.045*beds + 0.04*stains +
			0.07*fractal(18, u, v, 48, 48, 4, 0.9) + 0.06*grain)
		lichen := fractal(19, u, v, 10, 10, 6, 0.85)
		return colour.towards(rgb{164, 166, 146}, 0.55*interp.Smoothstep(0.55, 0.75, lichen)).
			towards(rgb{84, 90, 62}, 0.5*interp.Smoothstep(0.5, 1, -lichen)), height
	})
	c.occlude(2, 2.2)
	c.occlude(14, 0.55)
	return c
}

// gravel is 2.5 m of stones of many sizes, in grit.
func gravel() *canvas {
	c := newCanvas(func(u, v, grain float64) (rgb, float64) {
		return rgb{128, 116, 98}.times(1 + 0.07*fractal(60, u, v, 6, 6, 5, 0.75) + 0.14*grain), 0.3 * grain
	})
	random := rand.New(rand.NewPCG(2, 2))
	for _, grade := range []struct {
		count  int
		radius float64
	}{{40000, 2.2}, {13000, 4.5}, {2600, 8.5}, {170, 15}} {
		for range grade.count {
			u, v := random.Float64(), random.Float64()
			if grade.radius < 4 || random.Float64() < 0.75+0.6*fractal(61, u, v, 6, 6, 2, 0.6) {
				stone(c, u*side, v*side, grade.radius*(0.7+0.6*random.Float64()), random)
			}
		}
	}
	c.occlude(2, 0.1)
	c.occlude(7, 0.035)
	return c
}

// stone lays a worn polygon with a tilted top.
func stone(c *canvas, x, y, radius float64, random *rand.Rand) {
	kinds := [...]rgb{{146, 142, 136}, {128, 126, 124}, {158, 146, 126}, {142, 126, 106}, {108, 106, 106}, {180, 172, 158}, {144, 122, 106}}
	colour := kinds[random.IntN(len(kinds))].towards(kinds[0], 0.5*random.Float64()).times(0.9 + 0.2*random.Float64())
	var edges [7][2]float64
	turn := 7 * random.Float64()
	for i := range edges {
		angle := (float64(i) + 0.6*random.Float64()) * 2 * math.Pi / float64(len(edges))
		reach := radius * (0.75 + 0.3*random.Float64()) * (0.88 + 0.2*math.Cos(2*angle))
		edges[i] = [2]float64{math.Cos(angle+turn) / reach, math.Sin(angle+turn) / reach}
	}
	foot, tiltX, tiltY := 2*random.Float64(), 0.15*random.NormFloat64(), 0.15*random.NormFloat64()
	c.stamp(x, y, 1.5*radius, func(dx, dy float64) (rgb, float64, float64) {
		sum := 0.0
		for _, edge := range edges {
			sum += math.Pow(max(edge[0]*dx+edge[1]*dy, 0), 8)
		}
		out := math.Pow(sum, 1.0/8)
		if out > 1 {
			return colour, 0, 0
		}
		speckle := noise(62, (x+dx)/side, (y+dy)/side, 300, 300)
		return colour.times(1 + 0.06*speckle), foot + 0.6*radius*math.Sqrt(1-out*out) + tiltX*dx + tiltY*dy + 0.15*speckle, (1 - out) * radius * 1.5
	})
}
