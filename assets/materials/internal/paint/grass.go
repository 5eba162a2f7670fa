package main

import (
	"math"
	"math/rand/v2"
)

// grass is 3 m of meadow: tufts of blades over thatch, lush in some patches and dry in others.
func grass() *canvas {
	lush, fresh, dry, straw := rgb{78, 110, 54}, rgb{116, 141, 66}, rgb{142, 142, 80}, rgb{186, 172, 116}
	c := newCanvas(func(u, v, grain float64) (rgb, float64) {
		return rgb{62, 76, 38}.towards(rgb{96, 84, 54}, 0.3+fractal(1, u, v, 12, 12, 4, 0.7)).times(1 + 0.15*grain), 0
	})
	random := rand.New(rand.NewPCG(1, 1))
	for range 17000 {
		u, v := random.Float64(), random.Float64()
		vigour := 0.5 + 0.45*fractal(2, u, v, 7, 7, 4, 0.8)
		colour := lush.towards(fresh, 0.5+0.5*fractal(3, u, v, 5, 5, 4, 0.8)+0.5*(random.Float64()-0.5))
		colour = colour.towards(dry, 0.9*(0.6-vigour)+0.25*fractal(4, u, v, 9, 9, 3, 0.7))
		lean := 4 * fractal(5, u, v, 4, 4, 3, 0.6)
		for range 6 + random.IntN(9) {
			b := blade{
				x: u*side + 3*random.NormFloat64(), y: v*side + 3*random.NormFloat64(),
				heading: lean + 1.3*random.NormFloat64(), curl: 0.5 * random.NormFloat64(),
				length: 9 + 26*random.Float64()*max(0.5+vigour, 0.3), width: 0.8 + 0.7*random.Float64(),
				height: (0.3 + 0.7*random.Float64()) * max(0.6+0.6*vigour, 0.2), colour: colour.times(0.88 + 0.26*random.Float64()),
			}
			if random.Float64() < 0.07-0.07*vigour {
				b.colour = b.colour.towards(straw, 0.4+0.6*random.Float64())
			}
			b.draw(c)
		}
	}
	for range 9000 {
		if u, v := random.Float64(), random.Float64(); fractal(6, u, v, 8, 8, 2, 0.6) > 0.45 {
			clover(c, u*side, v*side, random)
		}
	}
	c.occlude(5, 0.3)
	return c
}

// blade is one leaf of grass, seen from above. Lengths are pixels and angles radians.
type blade struct {
	x, y, heading, curl   float64
	length, width, height float64
	colour                rgb
}

func (b blade) draw(c *canvas) {
	for along := 0.0; along < b.length; along += 0.8 {
		t := along / b.length
		sin, cos := math.Sincos(b.heading + b.curl*t)
		colour, height, width := b.colour.times(0.8+0.3*t), b.height*(0.25+0.75*math.Sin(1.9*t)), b.width*(1-0.7*t*t)
		c.stamp(b.x+along*cos, b.y+along*sin, width+0.5, func(dx, dy float64) (rgb, float64, float64) {
			return colour, height, width + 0.3 - math.Sqrt(dx*dx+dy*dy)
		})
	}
}

func clover(c *canvas, x, y float64, random *rand.Rand) {
	colour, radius := rgb{88, 122, 58}.times(0.85+0.3*random.Float64()), 2+1.4*random.Float64()
	turn, height := 7*random.Float64(), 0.6+0.4*random.Float64()
	for leaf := range 3 {
		sin, cos := math.Sincos(turn + float64(leaf)*2*math.Pi/3)
		c.stamp(x+1.15*radius*cos, y+1.15*radius*sin, radius+1, func(dx, dy float64) (rgb, float64, float64) {
			return colour, height, radius + 0.5 - math.Hypot(dx, dy)
		})
	}
}
