package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/assets/internal/interp"
)

const boatMeta = `{"NodeFeatures": [
  {"Comment": "The flag feels the wind less the boat's own motion.",
   "Linkage": {"NodeName": "cloth", "AnnotationName": "@dis switch wind_effect"},
   "FeatureData": [{"FeatureName": "ShipFlagSwitch", "WindSpeed": [0, 10, 25], "WindState": [0, 1, 2]}]},
  {"Linkage": {"NodeName": "", "AnnotationName": "@dis articulated_part 7872"},
   "FeatureData": [{"FeatureName": "ShipFlagDir", "RotOffsetDeg": 0, "RotDir": "CCW"}]}]}
`

const (
	planks, timber, antifouling colour = 0xc39a66, 0x8a5a33, 0x8c2f26
	paintwork, glass, orange    colour = 0x2b6a94, 0x27394a, 0xee7a2c

	deck = 0.5 // above the waterline
)

// boat is a fishing boat 9 m long. Its origin is on the waterline.
func boat() node {
	const mast = 0.95
	s := slices.Concat(hull(), wheelhouse(),
		rod(6, vec{0, deck, mast}, vec{0, 5.6, mast}, 0.075, 0.04, timber),
		rod(5, vec{0, 1.9, mast}, vec{0, 3.3, 3.7}, 0.05, 0.035, timber),
		rod(3, vec{0, 4.3, mast}, vec{0, 3.3, 3.65}, 0.014, 0.014, steel),
		rod(3, vec{0, 4.3, mast}, vec{0, 1.9, -4.55}, 0.014, 0.014, steel),
		rod(4, vec{-0.7, 3.9, mast}, vec{0.7, 3.9, mast}, 0.03, 0.03, timber),
		block(vec{-0.07, 1.3, -4.68}, vec{0.07, 1.98, -4.48}, timber),
		block(vec{-0.55, deck, 1.7}, vec{0.55, deck + 0.22, 2.8}, timber),
		block(vec{0.35, deck, 3.25}, vec{0.95, deck + 0.33, 3.75}, orange),
		block(vec{-0.04, -0.65, 4.15}, vec{0.04, 0.3, 4.6}, antifouling))
	for _, side := range []float64{-1, 1} {
		for _, at := range []vec{{1.6, 0.25, 0}, {1.56, 0.2, 2}} {
			fender := lathe(6, step{0.05, 0, orange}, step{0.13, 0.1, orange}, step{0.13, 0.48, orange}, step{0.02, 0.62, timber}, step{0.02, 0.85, timber})
			s = append(s, fender.moved(mgl64.Translate3D(side*(at[0]+0.03), at[1], at[2]))...)
		}
	}
	return node{name: "boat", shape: s, children: []node{ensign(vec{0, 5.55, mast}, 1.3)}}
}

// hull is lofted from bow to stern through sections that run from the keel, up the side, over the
// rail and down to the deck.
func hull() shape {
	var rings [][]vec
	for _, s := range []struct{ z, beam, flare, sheer, keel, floor, rake float64 }{
		{-3.75, 0.04, 0.5, 1.72, -0.3, 1.4, 0.5}, {-3.2, 0.68, 0.42, 1.52, -0.55, 1.15, 0.36}, {-2.3, 1.2, 0.62, 1.3, -0.68, 0.82, 0.18},
		{-1.1, 1.48, 0.8, 1.13, -0.72, deck, 0.05}, {0.5, 1.55, 0.87, 1.03, -0.72, deck, 0}, {2.3, 1.48, 0.87, 1, -0.62, deck, 0},
		{4, 1.25, 0.82, 1.06, -0.32, deck, -0.14}, {4.02, 1.25, 0.82, 1.06, -0.32, 1.05, -0.14}, {4.16, 1.22, 0.82, 1.07, -0.3, 1.06, -0.14},
	} {
		water, inside := s.beam*s.flare, max(s.beam-0.13, 0.01)
		side := [][2]float64{
			{0.02, s.keel}, {0.75 * water, 0.55 * s.keel}, {water, 0.1}, {interp.Mix(water, s.beam, 0.14), 0.2},
			{0.98 * s.beam, s.sheer - 0.3}, {s.beam, s.sheer - 0.07}, {s.beam + 0.04, s.sheer}, {inside, s.sheer}, {0.88 * inside, s.floor},
		}
		ring := make([]vec, 2*len(side))
		for i, p := range side {
			z := s.z - s.rake*p[1]
			ring[i], ring[len(ring)-1-i] = vec{p[0], p[1], z}, vec{-p[0], p[1], z}
		}
		rings = append(rings, ring)
	}
	strakes := []colour{antifouling, antifouling, white, paintwork, white, timber, timber, pale, planks}
	strake := func(side int) colour { return strakes[max(min(side, 2*len(strakes)-2-side), 0)] }
	// The ends close in level bands, so that the stripes go round the stern.
	seam := func(ring []vec) (flat []vec) {
		for _, p := range ring {
			flat = append(flat, vec{0, p[1], p[2]})
		}
		return flat
	}
	rings = slices.Concat([][]vec{seam(rings[0])}, rings, [][]vec{seam(rings[len(rings)-1])})
	return loft(rings, func(_, side int) colour { return strake(side) })
}

func wheelhouse() shape {
	const back = 0.7
	walls := loft([][]vec{
		rectangle(0.82, deck-0.05, -1.35, back), rectangle(0.8, 1.75, -1.3, back), rectangle(0.76, 2.55, -1.42, back),
	}, plain(white))
	roof := loft([][]vec{
		rectangle(0.88, 2.55, -1.66, back+0.14), rectangle(0.88, 2.63, -1.66, back+0.14), rectangle(0.5, 2.74, -1.3, back-0.1),
	}, func(band, _ int) colour { return []colour{pale, red, pale}[band+1] })
	s := slices.Concat(walls, roof,
		block(vec{-0.62, deck + 0.08, back}, vec{-0.05, 2.35, back + 0.03}, timber),
		lathe(8, step{0.11, 2.6, brass}, step{0.11, 3.1, steel}, step{0.11, 3.25, steel}).moved(mgl64.Translate3D(0.42, 0, 0.2)))
	// A pane is a box that passes right through the cabin, and so shows on both sides.
	for _, z := range []float64{-1.15, -0.3} {
		s = append(s, loft([][]vec{rectangle(0.81, 1.85, z, z+0.72), rectangle(0.783, 2.38, z-0.04, z+0.72)}, plain(glass))...)
	}
	for _, x := range []float64{-0.47, 0, 0.47} {
		pane := loft([][]vec{rectangle(0.2, 1.85, -1.33, -1.2), rectangle(0.2, 2.38, -1.41, -1.2)}, plain(glass))
		s = append(s, pane.moved(mgl64.Translate3D(x, 0, 0))...)
	}
	return s
}
