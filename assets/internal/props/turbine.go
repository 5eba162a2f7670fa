package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const turbineMeta = `{"NodeFeatures": [
  {"Comment": "The nacelle's tail turns downwind, so the rotor faces the wind.",
   "Linkage": {"NodeName": "nacelle", "AnnotationName": ""},
   "FeatureData": [{"FeatureName": "WindDir", "RotOffsetDeg": 0, "RotDir": "CCW"}]},
  {"Comment": "15 turns a minute at 30 km/h.",
   "Linkage": {"NodeName": "rotor", "AnnotationName": ""},
   "FeatureData": [{"FeatureName": "WindRot", "RotSpeed": 3, "RotAxis": "Z", "RotDir": "CW"}]}]}
`

const pale colour = 0xdfe2e2

// turbine has a hub 44 m high and a rotor 44 m across.
func turbine() node {
	const top = 42.6
	tower := slices.Concat(
		lathe(12, step{3.3, -2.5, concrete}, step{3.1, 0.2, concrete}, step{2.8, 0.3, concrete}),
		lathe(12, step{1.75, 0.25, 0x6f9a6a}, step{1.7, 3.2, 0x9dbb93}, step{1.66, 5.4, 0xc6d6bd}, step{1.62, 7.4, white},
			step{0.95, top - 0.4, steel}, step{0.95, top + 0.3, steel}),
		block(vec{-0.42, 0.35, 1.5}, vec{0.42, 2.4, 1.74}, steel))

	// The housing and the hub are turned upright, and then laid along Z.
	lay := mgl64.HomogRotate3DX(math.Pi / 2)
	housing := lathe(8, step{0.8, -5, pale}, step{1.3, -4.4, red}, step{1.36, -3.6, white}, step{1.5, -1.5, white},
		step{1.5, 1.2, white}, step{1.2, 2.2, steel}, step{0.9, 2.25, steel}, step{0.9, 2.6, steel})
	housing = append(housing.moved(lay), rod(4, vec{0, 1.2, -3}, vec{0, 2.5, -3.3}, 0.16, 0.06, steel)...)
	rotor := lathe(9, step{1.15, -1, white}, step{1.25, 0, white}, step{1.05, 0.9, white}, step{0.6, 1.6, white}, step{0, 1.95, white}).moved(lay)
	for i := range 3 {
		rotor = append(rotor, blade().moved(mgl64.HomogRotate3DZ(2*math.Pi*float64(i)/3))...)
	}
	return node{name: "turbine", shape: tower, children: []node{{
		name: "nacelle", at: vec{0, top + 1.4, 0}, shape: housing,
		children: []node{{name: "rotor", at: vec{0, 0, 3.5}, shape: rotor}},
	}}}
}

// blade points up, and leads with its +X edge. It is round at the root, and twists flat towards the tip.
func blade() shape {
	sections := []struct {
		span, chord, thickness, twist float64
		colour                        colour
	}{
		{0.9, 0.95, 0.95, 25, pale}, {2, 1, 0.9, 25, white}, {4.6, 2.3, 0.6, 20, white}, {10, 1.7, 0.36, 11, white},
		{17, 1.05, 0.2, 5, red}, {18.6, 0.9, 0.17, 4, white}, {20.2, 0.72, 0.13, 3, red}, {21.6, 0.5, 0.09, 2, red}, {22, 0.14, 0.04, 2, red},
	}
	var rings [][]vec
	for _, s := range sections {
		lead := min(s.chord/2, 0.25*s.chord+0.2)
		thickest := lead - 0.35*s.chord
		ring := []vec{{thickest, 0, s.thickness / 2}, {lead, 0, 0}, {thickest, 0, -s.thickness / 2}, {lead - s.chord, 0, 0}}
		for i, p := range ring {
			ring[i] = mgl64.Rotate3DY(mgl64.DegToRad(-s.twist)).Mul3x1(p).Add(vec{0, s.span, 0})
		}
		rings = append(rings, ring)
	}
	return loft(rings, func(band, _ int) colour { return sections[max(band, 0)].colour })
}
