package main

import (
	"math"
	"math/rand/v2"

	"terrain-editor/assets/internal/interp"
)

// ripples is a wind-blown surface, from -1 to 1, with so many crests across and down. The lee sides are the steeper.
func ripples(seed int, u, v float64, across, down int) float64 {
	phase := 2 * math.Pi * (u*float64(across) + v*float64(down) + 1.1*fractal(seed, u, v, 4, 3, 3, 0.4))
	return math.Sin(phase + 0.5*math.Sin(phase))
}

// sand is 4 m of beach: two trains of ripples that fork where they meet, and a few pebbles.
func sand() *canvas {
	c := newCanvas(func(u, v, grain float64) (rgb, float64) {
		waves := interp.Mix(ripples(70, u, v, 6, 25), ripples(71, u, v, 9, 28), interp.Smoothstep(-0.3, 0.3, noise(72, u, v, 5, 5)))
		waves *= 0.25 + 0.75*interp.Smoothstep(-0.7, 0.5, fractal(73, u, v, 4, 4, 2, 0.5))
		colour := rgb{208, 188, 148}.towards(rgb{192, 168, 128}, 0.5+0.5*fractal(74, u, v, 14, 14, 5, 0.85))
		return colour.times(1 + 0.018*waves + 0.06*grain), 1.2*waves + 0.9*fractal(75, u, v, 6, 6, 6, 0.55) + 0.12*grain
	})
	random := rand.New(rand.NewPCG(3, 3))
	for range 700 {
		x, y, radius := random.IntN(side), random.IntN(side), 0.8+2*math.Pow(random.Float64(), 5)
		colour, foot := rgb{126, 110, 92}.towards(rgb{236, 228, 210}, random.Float64()), c.heights[y*side+x]
		c.stamp(float64(x), float64(y), radius+1, func(dx, dy float64) (rgb, float64, float64) {
			inside := radius + 0.3 - math.Hypot(dx, dy)
			return colour, foot + 0.3 + 0.4*inside, inside
		})
	}
	return c
}

// snow is 8 m of drifts that the wind has carved, bluer in their hollows.
func snow() *canvas {
	return newCanvas(func(u, v, grain float64) (rgb, float64) {
		x, y := u+0.02*fractal(80, u, v, 5, 5, 3, 0.5), v+0.025*fractal(81, u, v, 5, 5, 3, 0.5)
		crust := fractal(82, x, y, 6, 18, 5, 0.5)
		carved := (interp.Smoothstep(-0.1, 0.1, crust) + interp.Smoothstep(0.4, 0.55, crust) - 1) * interp.Smoothstep(-0.5, 0.6, noise(83, u, v, 4, 4))
		height := fractal(84, x, y, 4, 6, 6, 0.45) + 0.25*crust + 0.14*carved + 0.012*grain
		return rgb{222, 229, 240}.towards(rgb{241, 243, 247}, 0.6+0.3*height+0.2*carved).times(1 + 0.014*grain), height
	})
}
