package picture

import (
	"image"
	"math"

	"terrain-editor/brush/noise"
)

// Design is a built-in picture.
type Design struct {
	Name  string
	side  int // samples
	round bool
	tall  float64 // see [Picture.Tall]
	// prepare returns the picture as a function. For a stamp, zero is the ground around it.
	prepare func() relief
}

// relief gives a value for x rightwards and y downwards, each -1 to 1.
type relief func(x, y float64) float64

func just(r relief) func() relief { return func() relief { return r } }

// Draw computes the picture.
func (d Design) Draw() *Picture {
	samples, step, at := make([]float32, d.side*d.side), 2/float64(d.side-1), d.prepare()
	for i := range samples {
		if x, y := float64(i%d.side)*step-1, float64(i/d.side)*step-1; !d.round || x*x+y*y < 1 {
			samples[i] = float32(at(x, y))
		}
	}
	p := New(image.Pt(d.side, d.side), samples)
	p.Round, p.Tall = d.round, d.tall
	if d.round {
		p.Foot = p.Finest().At(0, 0)
	}
	return p
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// rise eases from 0 at from to 1 at to, which may be the lesser.
func rise(from, to, v float64) float64 {
	t := float64(unit(float32((v - from) / (to - from))))
	return t * t * (3 - 2*t)
}

// grain is noise with this many features to the unit.
func grain(seed uint64, x, y, frequency float64, octaves int) float64 {
	return noise.Fractal(seed, x*frequency, y*frequency, octaves)
}

// warp moves a place by up to reach.
func warp(seed uint64, x, y, frequency, reach float64, octaves int) (float64, float64) {
	return x + reach*grain(seed, x, y, frequency, octaves), y + reach*grain(^seed, x, y, frequency, octaves)
}

// rays is noise that is drawn out along lines from the middle.
func rays(seed uint64, x, y, frequency float64, octaves int) float64 {
	r := length(x, y) + 1e-9
	return grain(seed, x, y, frequency*(1+0.4*r)/r, octaves)
}
