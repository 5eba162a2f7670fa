package splat

import (
	"math"
	"sync"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// rule returns how far a material's rules hold at each sample, or nothing if it is paint only.
func (w *weigher) rule(c Cover, s mesh.Surface, material int) ([]float32, error) {
	if c.Materials[material].PaintOnly {
		return nil, nil
	}
	parts := parallel.Resize(&w.added, w.length())
	fill(parts, 1)
	for _, m := range [...]measure{flow, height, slope, curvature} { // the cheapest first
		band := c.Materials[material].bands()[m]
		if band == nil {
			continue
		}
		values, err := w.measure(m, c, s)
		if err != nil {
			return nil, err
		}
		if anywhere := w.narrow(parts, values, *band, material*int(measures)+int(m)); !anywhere {
			return nil, nil
		}
	}
	return parts, nil
}

// narrow scales parts by how far values lie in a band, and reports whether any is left.
// Each seed gives a different ragged border.
func (w *weigher) narrow(parts, values []float32, band Band, seed int) (anywhere bool) {
	const ragged = 0.6 // of the width of the blend, by which the border strays each way
	low, high, fade := float32(band.Low), float32(band.High), float32(band.Fade)
	noise := borderNoise()
	for z := range w.count.Y {
		strays := &noise[(w.first.Y+z*w.step+seed*89)%noiseSide]
		row := parts[z*w.count.X:][:w.count.X]
		for x, v := range values[z*w.count.X:][:len(row)] {
			beyond := low - v
			if v > high {
				beyond = v - high
			}
			if beyond > 0 && beyond >= fade {
				row[x] = 0
				continue
			}
			if beyond > 0 {
				t := unit((1-beyond/fade)*(1+2*ragged) + ragged*(strays[(w.first.X+x*w.step+seed*53)%noiseSide]-1))
				row[x] *= t * t * (3 - 2*t)
			}
			anywhere = anywhere || row[x] > 0
		}
	}
	return anywhere
}

const noiseSide = 256

// borderNoise is value noise from -1 to 1 that tiles, with features from 2 to 32 samples across.
var borderNoise = sync.OnceValue(func() *[noiseSide][noiseSide]float32 {
	var noise [noiseSide][noiseSide]float32
	for cell := 2; cell <= 32; cell *= 2 {
		corner := func(x, z int) float32 {
			h := uint32(x%(noiseSide/cell))*0x9e3779b1 + uint32(z%(noiseSide/cell))*0x85ebca77 + uint32(cell)*0xc2b2ae3d
			h = (h ^ h>>15) * 0x2c1b3c6d
			h = (h ^ h>>13) * 0x297a2d39
			return float32(int32(h^h>>16)) / math.MaxInt32
		}
		amplitude := float32(0.28 * math.Pow(float64(cell), 0.25))
		for z := range noiseSide {
			for x := range noiseSide {
				i, j, u, v := x/cell, z/cell, float32(x%cell)/float32(cell), float32(z%cell)/float32(cell)
				noise[z][x] += amplitude * ((corner(i, j)*(1-u)+corner(i+1, j)*u)*(1-v) + (corner(i, j+1)*(1-u)+corner(i+1, j+1)*u)*v)
			}
		}
	}
	for z := range noise {
		for x, v := range noise[z] {
			noise[z][x] = min(max(v, -1), 1)
		}
	}
	return &noise
})
