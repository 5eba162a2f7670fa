package picture

import (
	"image"
	"math"
)

// Design is a built-in picture: a function of x rightwards and y downwards, each -1 to 1.
type Design struct {
	Name string
	side int // samples
	at   func(x, y float64) float64
}

// Draw computes the picture.
func (d Design) Draw() *Picture {
	samples, step := make([]float32, d.side*d.side), 2/float64(d.side-1)
	for i := range samples {
		samples[i] = float32(d.at(float64(i%d.side)*step-1, float64(i/d.side)*step-1))
	}
	return New(image.Pt(d.side, d.side), samples)
}

// Footprints lists the built-in footprints.
var Footprints = []Design{{"square", 129, func(x, y float64) float64 { return min(1, 8*(1-max(math.Abs(x), math.Abs(y)))) }}}

// Stamps lists the built-in stamps.
var Stamps = []Design{{"mountain", 257, func(x, y float64) float64 { return max(0, 1-math.Hypot(x, y)) }}}
