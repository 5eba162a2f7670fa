package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/assets/internal/interp"
)

// tree is a spruce 11 m high, with room to walk under its boughs. Forests draw it many thousand
// times, so it is spare with triangles.
func tree() node {
	const (
		bark, needles, underside colour = 0x6b4f38, 0x4a7a3c, 0x2f4f2c
		tiers, boughs                   = 6, 6
	)
	random := rand.New(rand.NewPCG(7, 3))
	s := lathe(6, step{0.52, -0.9, bark}, step{0.27, 0.55, bark}, step{0.19, 4.2, bark}).mottled(0.15, random)
	for tier := range tiers {
		up := float64(tier) / (tiers - 1)
		reach, rim, rise := interp.Mix(2.75, 0.8, up), interp.Mix(2.9, 9.2, math.Pow(up, 0.92)), interp.Mix(3, 1.9, up)
		// Boughs droop at their tips, between notches that are drawn in.
		skirt := circle(2*boughs, 1, 0, float64(tier)*1.1)
		for i, p := range skirt {
			length, droop := 0.72, -0.08
			if i%2 == 0 {
				length, droop = interp.Mix(0.92, 1.1, random.Float64()), interp.Mix(0.05, 0.14, random.Float64())
			}
			skirt[i] = p.Mul(reach * length).Add(vec{0, rim - droop*reach, 0})
		}
		var layer shape
		for i, p := range skirt {
			next := skirt[(i+1)%len(skirt)]
			layer.add(needles, p, next, vec{0, rim + rise, 0})
			layer.add(underside, next, p, vec{0, rim + 0.2*rise, 0})
		}
		for i := range layer {
			layer[i].shade = interp.Mix(0.72, 1.2, up)
		}
		s = append(s, layer.mottled(0.1, random)...)
	}
	sway := func(p vec) vec { return p.Add(vec{0.1 * math.Sin(p[1]*0.45), 0, 0.0015 * p[1] * p[1]}) }
	return node{name: "tree", shape: s.bent(sway)}
}

// rock is a boulder 3 m across with two stones beside it.
func rock() node {
	const stone, lichen colour = 0x8b8780, 0x8a8f6c
	random := rand.New(rand.NewPCG(11, 5))
	var s shape
	for _, part := range []struct {
		cuts     int
		at, size vec
		tilt     float64
	}{
		{1, vec{0, 0.4, 0}, vec{1.75, 1.6, 1.4}, 0.22},
		{0, vec{1.35, 0.05, 0.75}, vec{0.85, 0.8, 0.7}, -0.5},
		{0, vec{-1.2, -0.05, -1}, vec{0.6, 0.5, 0.5}, 0.7},
	} {
		lump := ball(part.cuts, stone).rough(0.13, random)
		// Cleaving it along a few planes turns a lump into a stone.
		for range 9 * part.cuts {
			across := vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
			depth := interp.Mix(0.66, 0.82, random.Float64())
			lump = lump.bent(func(p vec) vec { return p.Sub(across.Mul(0.9 * max(p.Dot(across)-depth, 0))) })
		}
		place := mgl64.Translate3D(part.at.Elem()).Mul4(mgl64.HomogRotate3DZ(part.tilt))
		s = append(s, lump.moved(place.Mul4(mgl64.Scale3D(part.size.Elem())))...)
	}
	for i, f := range s {
		if s[i].shade = interp.Mix(0.7, 1.05, mgl64.Clamp(f.centre()[1]/1.3, 0, 1)); f.normal().Dot(vec{0, 0.9, -0.4}) > 0.82 {
			s[i].colour = lichen
		}
	}
	return node{name: "rock", shape: s.mottled(0.08, random)}
}
