package texture

import (
	"image"
	"math/rand/v2"
	"sync"
)

// Variation returns the noise that hides the repeats of textures. It is 256 pixels square, tiles, and must
// not be changed. Red picks a shift of the texture, green is light and shade over the whole terrain, and
// blue and alpha bend a much larger copy of the texture.
func Variation() *image.NRGBA { return variation() }

const variationSide = 256

var variation = sync.OnceValue(func() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, variationSide, variationSide))
	random := rand.NewPCG(1, 2)
	type octave struct {
		cell     int // pixels
		strength float32
	}
	for channel, octaves := range [4][]octave{
		{{8, 0.75}, {4, 0.25}},
		{{64, 0.25}, {32, 0.35}, {16, 0.45}, {8, 0.4}, {4, 0.35}, {2, 0.3}},
		{{32, 0.7}, {16, 0.3}},
		{{32, 0.7}, {16, 0.3}},
	} {
		sums := make([]float32, variationSide*variationSide)
		for _, o := range octaves {
			addNoise(sums, o.cell, o.strength, random)
		}
		for i, sum := range sums {
			picture.Pix[4*i+channel] = byte(min(max(128+255*sum, 0), 255))
		}
	}
	return picture
})

// addNoise adds cubic B-spline noise, whose lattice does not show as that of simpler value noise does.
func addNoise(sums []float32, cell int, strength float32, random *rand.PCG) {
	n := variationSide / cell
	corners := make([]float32, n*n)
	for i := range corners {
		corners[i] = 1.4 * strength * (float32(random.Uint64()>>40)/(1<<24) - 0.5)
	}
	spline := make([][4]float32, cell)
	for i := range spline {
		t := float32(i) / float32(cell)
		s := 1 - t
		spline[i] = [4]float32{s * s * s / 6, (4 - 3*t*t*(1+s)) / 6, (4 - 3*s*s*(1+t)) / 6, t * t * t / 6}
	}
	row := make([]float32, n+3)
	for y := range variationSide {
		clear(row)
		for k, weight := range spline[y%cell] {
			for i := range row {
				row[i] += weight * corners[(y/cell+k)%n*n+i%n]
			}
		}
		for x := range variationSide {
			for k, weight := range spline[x%cell] {
				sums[y*variationSide+x] += weight * row[x/cell+k]
			}
		}
	}
}
