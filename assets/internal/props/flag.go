package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	white, concrete, steel colour = 0xf1f0ea, 0xa5a29a, 0x565c63
	red, brass             colour = 0xd2402e, 0xe0b13e
)

const flagMeta = `{"NodeFeatures": [
  {"Comment": "The cloth hangs, lifts at 10 km/h and flies at 25 km/h.",
   "Linkage": {"NodeName": "cloth", "AnnotationName": "@dis switch wind_effect"},
   "FeatureData": [{"FeatureName": "WindSwitch", "WindSpeed": [0, 10, 25], "WindState": [0, 1, 2]}]},
  {"Linkage": {"NodeName": "", "AnnotationName": "@dis articulated_part 7872"},
   "FeatureData": [{"FeatureName": "WindDir", "RotOffsetDeg": 0, "RotDir": "CCW"}]}]}
`

// flag is a pole 8 m high with a cloth of 2.4 x 1.5 m.
func flag() node {
	pole := slices.Concat(
		lathe(8, step{0.5, -0.7, concrete}, step{0.42, 0.16, concrete}, step{0.34, 0.24, concrete}),
		lathe(8, step{0.13, 0.2, steel}, step{0.11, 0.6, steel}, step{0.075, 0.66, white}, step{0.04, 7.9, brass}, step{0.07, 7.95, brass}),
		ball(0, brass).moved(mgl64.Translate3D(0, 8.05, 0).Mul4(mgl64.Scale3D(0.11, 0.11, 0.11))))
	return node{name: "flag", shape: pole, children: []node{ensign(vec{0, 7.8, 0}, 2.4)}}
}

// ensign is a cloth that swivels about its upper corner, and has a child for each strength of wind.
func ensign(at vec, length float64) node {
	states := node{name: "cloth", annotation: "@dis switch wind_effect"}
	for _, d := range []drape{
		{name: "hanging", droop: 86, pleat: 0.075, ripple: 0.01},
		{name: "lifting", droop: 42, pleat: 0.04, ripple: 0.055},
		{name: "flying", droop: 3, ripple: 0.07},
	} {
		cloth := d.shape().moved(mgl64.Scale3D(length, length, length))
		states.children = append(states.children, node{name: d.name, shape: cloth, cloth: true})
	}
	return node{name: "swivel", annotation: "@dis articulated_part 7872", at: at, children: []node{states}}
}

// drape is how a cloth of length 1 hangs.
type drape struct {
	name   string
	droop  float64 // degrees below level
	pleat  float64 // the depth of folds that fan out from the upper corner
	ripple float64 // and of waves that run downwind
}

// at returns the point that is u along the cloth and v down it, each from 0 to 1.
func (d drape) at(u, v float64) vec {
	const hoist, gap = 0.625, 0.02
	droop := mgl64.DegToRad(d.droop)
	sin, cos := math.Sincos(droop * (0.8 + 0.2*u))
	// The lower edge slackens as the cloth falls, and so gathers towards the pole.
	out := u * (cos + sin*sin*0.13*(1.2-v)) * (1 - 0.3*sin*v)
	down := hoist*v + u*sin*(1-0.42*v*sin)
	aside := d.pleat*math.Sqrt(u)*math.Sin(9*v-3*u) + d.ripple*math.Sqrt(u)*math.Sin(11*u-2.2*v)
	return vec{aside, -down + 0.25*d.ripple*u*math.Sin(11*u+1), -gap - out}
}

// shape is a red swallowtail, with chevrons that echo its notch.
func (d drape) shape() (s shape) {
	const rows, notch = 6, 0.24
	bands := []colour{red, red, red, red, white, brass, red, red, red, red}
	at := func(column, row int) vec {
		u, v := float64(column)/float64(len(bands)), float64(row)/rows
		return d.at(u-notch*min(2.5*u, 1)*(1-math.Abs(2*v-1)), v)
	}
	for row := range rows {
		for column, c := range bands {
			quad := []vec{at(column, row), at(column, row+1), at(column+1, row+1), at(column+1, row)}
			if row >= rows/2 { // the other diagonal is the short one here
				quad = append(quad[1:], quad[0])
			}
			s.add(c, quad...)
		}
	}
	return s
}
