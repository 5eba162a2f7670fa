// Package paint makes the colours and small pictures that the viewport's shaders use.
package paint

import (
	"image"
	"math"
	"math/rand/v2"
)

const noiseSide = 256

// Noise returns a picture that tiles. Blue and alpha are two cloudy patterns about 128;
// red and green are the slopes of a third, choppier one, for waves.
func Noise() *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	waves, blue, alpha := clouds(random, 0.5), clouds(random, 0.78), clouds(random, 0.6)
	picture := image.NewNRGBA(image.Rect(0, 0, noiseSide, noiseSide))
	for i := range waves {
		x, y := i%noiseSide, i/noiseSide
		east, south := waves[y*noiseSide+(x+1)%noiseSide], waves[(i+noiseSide)%len(waves)]
		for channel, v := range [4]float64{6 * (east - waves[i]), 6 * (south - waves[i]), blue[i], alpha[i]} {
			picture.Pix[4*i+channel] = toByte(0.5 + v)
		}
	}
	return picture
}

// clouds sums octaves of gradient noise, each persistence times as strong as the one before.
func clouds(random *rand.Rand, persistence float64) []float64 {
	sum := make([]float64, noiseSide*noiseSide)
	ease := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	strength := 0.42
	for _, cells := range []int{5, 11, 23, 47, 97} {
		slopes := make([][2]float64, cells*cells)
		for i := range slopes {
			slopes[i][0], slopes[i][1] = math.Sincos(2 * math.Pi * random.Float64())
		}
		for i := range sum {
			x, y := float64(i%noiseSide*cells)/noiseSide, float64(i/noiseSide*cells)/noiseSide
			corner := func(dx, dy int) float64 {
				cx, cy := int(x)+dx, int(y)+dy
				slope := slopes[cy%cells*cells+cx%cells]
				return slope[0]*(x-float64(cx)) + slope[1]*(y-float64(cy))
			}
			u, v := ease(x-math.Floor(x)), ease(y-math.Floor(y))
			sum[i] += strength * ((corner(0, 0)*(1-u)+corner(1, 0)*u)*(1-v) + (corner(0, 1)*(1-u)+corner(1, 1)*u)*v)
		}
		strength *= persistence
	}
	return sum
}

func toByte(v float64) uint8 { return uint8(min(max(v, 0), 1)*255 + 0.5) }
