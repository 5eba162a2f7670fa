package bake

import (
	"math"

	"terrain-editor/io/texture"
	"terrain-editor/mesh/splat"
)

// This file is the twin of the viewport's material shader, and the two must change together. Both
// work on stored values, not on linear light.

const (
	variationMetres = 2300 // of one repeat of the light and shade over the terrain
	shuffleRepeats  = 64   // of a texture, in one repeat of the noise that shifts it
	farScale        = 13.7 // of the large copy of a texture that shows from afar
	farStrength     = 0.6
	farBendMetres   = 90
	reliefContrast  = 20 // doublings of a share, from the lowest relief to the highest
)

// shader colours ground by its materials, for one size of pixel.
type shader struct {
	variation, shuffle sampler
	layers             []layer
}

type layer struct {
	perMetre   float64 // repeats
	near, far  sampler // near is empty if a pixel would show only its mean
	mean       texel
	gain, over [3]float32 // over is farStrength over the mean
}

func newShader(materials []splat.Material, sets []*texture.Set, pixelMetres float64) *shader {
	s := &shader{variation: newSampler(texture.Variation(), pixelMetres/variationMetres), shuffle: newSampler(texture.Variation(), 0)}
	for i, m := range materials {
		set, width := sets[i], pixelMetres/m.Metres
		l := layer{perMetre: 1 / m.Metres, gain: m.Gain(), mean: texel{set.Mean[0], set.Mean[1], set.Mean[2], 0.5}}
		if l.far = newSampler(set.Colour, max(width/farScale, 1.0/256)); width <= 0.25 {
			l.near = newSampler(set.Colour, width)
		}
		for k, mean := range set.Mean {
			l.over[k] = farStrength / mean
		}
		s.layers = append(s.layers, l)
	}
	return s
}

// point is a place on the ground, and how much it rises in a metre east and south.
type point struct {
	x, y, z     float64
	east, south float32
}

func (s *shader) shade(p point, weights *[splat.MaxMaterials]float32) texel {
	varied := s.variation.at(p.x*(1.0/variationMetres), p.z*(1.0/variationMetres))
	bend := [2]float64{farBendMetres * float64(varied.b-0.5), farBendMetres * float64(varied.a-0.5)}

	// Textures are laid from above, and on slopes of over 30 degrees from the sides too.
	planes := [3]struct {
		share float32
		u, v  float64
	}{{1, p.x, p.z}, {p.east * p.east, p.z, -p.y}, {p.south * p.south, p.x, -p.y}}
	least := 0.25 * (1 + planes[1].share + planes[2].share)
	for i := range planes {
		if planes[i].share -= least; planes[i].share < 0 {
			planes[i].share = 0
		}
		planes[i].share *= planes[i].share
	}

	var sum texel
	total := float32(0)
	for i := range s.layers {
		if weights[i] == 0 {
			continue
		}
		var c texel
		covered := float32(0)
		for k := range planes {
			if plane := &planes[k]; plane.share > 0 {
				covered += plane.share
				c = c.mix(s.lay(&s.layers[i], plane.u, plane.v, bend), plane.share/covered)
			}
		}
		share := weights[i] * weights[i]
		if weights[i] < 255 {
			share *= float32(math.Exp2(reliefContrast * float64(c.a-0.5)))
		}
		total += share
		sum = sum.mix(c, share/total)
	}
	light := varied.g - 0.5
	return texel{min(sum.r*(1+0.34*light), 1), min(sum.g*(1+0.24*light), 1), min(sum.b*(1+0.16*light), 1), 1}
}

// lay returns a material's colour and relief at so many metres along a plane. Zones of the plane shift the
// texture by different amounts, so that it never repeats, and meet along its relief.
func (s *shader) lay(l *layer, x, y float64, bend [2]float64) texel {
	const hopU, hopV = 0.618, 0.383
	near := l.mean
	if u, v := x*l.perMetre, y*l.perMetre; l.near.side > 0 {
		k := 6 * s.shuffle.at(u*(1.0/shuffleRepeats), v*(1.0/shuffleRepeats)).r
		zone := math.Floor(float64(k))
		a, b := l.near.at(u+zone*hopU, v+zone*hopV), l.near.at(u+(zone+1)*hopU, v+(zone+1)*hopV)
		near = a.mix(b, smoothstep(0.3, 0.7, k-float32(zone)+0.3*(b.a-a.a)))
	}
	far := l.far.at((x+bend[0])*l.perMetre*(1/farScale), (y+bend[1])*l.perMetre*(1/farScale))
	return texel{
		near.r * (1 - farStrength + far.r*l.over[0]) * l.gain[0],
		near.g * (1 - farStrength + far.g*l.over[1]) * l.gain[1],
		near.b * (1 - farStrength + far.b*l.over[2]) * l.gain[2],
		near.a,
	}
}

func smoothstep(from, to, v float32) float32 {
	switch {
	case v <= from:
		return 0
	case v >= to:
		return 1
	}
	t := (v - from) / (to - from)
	return t * t * (3 - 2*t)
}
