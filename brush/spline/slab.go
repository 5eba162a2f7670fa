package spline

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/interp"
)

// slab is the ground across a path between two stations, or beyond one of its ends.
type slab struct {
	from, to    gate
	turn        float64         // the radians of bend that the fan stands for
	across, fan image.Rectangle // the samples between the gates, and those in the second one's fan
	region      image.Rectangle // both
}

// gate is the line across a path at a station. One without a heading has all samples on one side.
type gate struct {
	at, heading     mgl64.Vec2
	bias            float64
	level, shoulder float64
	bends           [2]float64 // the most that the path near it curves left and right, in radians a metre
}

// gates returns those of the stations, and one without a heading before the first and after the last.
func gates(stations []station, half float64) []gate {
	all := make([]gate, len(stations)+2)
	own := all[1 : len(all)-1]
	for i := range stations {
		here := &stations[i]
		own[i] = gate{at: here.at, heading: here.heading, level: here.level, shoulder: here.shoulder}
	}
	// spread gives a gate the curvature of a bend some metres away, if that matters within its reach.
	spread := func(g *gate, side int, bend, metres float64) {
		const opening = 3 // metres of radius for each along the path
		if bend /= 1 + opening*metres*bend; bend > g.bends[side] && bend*(half+g.shoulder) > 0.25 {
			g.bends[side] = bend
		}
	}
	for i := 1; i < len(own); i++ {
		a, b, side := own[i-1].heading, own[i].heading, 0
		if float64(a[0]*b[1]) > float64(a[1]*b[0]) {
			side = 1
		}
		bend := math.Sqrt(squared(a, b)) / stations[i].run
		for side, before := range own[i-1].bends {
			spread(&own[i], side, before, stations[i].run)
		}
		spread(&own[i-1], side, bend, 0)
		spread(&own[i], side, bend, 0)
	}
	for i := len(own) - 1; i > 0; i-- {
		for side, after := range own[i].bends {
			spread(&own[i-1], side, after, stations[i].run)
		}
	}
	first, last := &own[0], &own[len(own)-1]
	all[0] = gate{at: first.at, bias: 1, level: first.level, shoulder: first.shoulder}
	all[len(all)-1] = gate{at: last.at, bias: -1, level: last.level, shoulder: last.shoulder}
	return all
}

// focus is 0 for a sample at (dx, dz) from the path until it is halfway to the centre of a bend,
// and 1 from the centre on.
func (g *gate) focus(dx, dz float64) float64 {
	aside := float64(dz*g.heading[0]) - float64(dx*g.heading[1])
	bend := g.bends[1]
	if aside < 0 {
		bend = -g.bends[0]
	}
	if aside*bend <= 0.5 {
		return 0
	}
	return interp.Ease(2*aside*bend - 1)
}

// fan returns the samples around the gate that are in focus and in reach.
func (g *gate) fan(on grid, s *section) (region image.Rectangle) {
	reach := s.half + g.shoulder
	for _, bend := range [...]float64{-g.bends[0], g.bends[1]} {
		if math.Abs(bend)*reach > 0.5 {
			aside := mgl64.Vec2{-g.heading[1], g.heading[0]}
			near, far := g.at.Add(aside.Mul(0.5/bend)), g.at.Add(aside.Mul(math.Copysign(reach, bend)))
			region = region.Union(on.around(near, far, s.fanWidth*reach*math.Abs(g.heading[0]), s.fanWidth*reach*math.Abs(g.heading[1])))
		}
	}
	return region
}

// slabs returns those of a path that reach the terrain.
func slabs(stations []station, g grid, s *section) []slab {
	all := make([]slab, 0, len(stations)+1)
	gates := gates(stations, s.half)
	for i := range len(stations) + 1 {
		a, b := &gates[i], &gates[i+1]
		// The way from a foot to its sample is square to a heading between those of the gates.
		reach, turn := s.half+max(a.shoulder, b.shoulder), squared(a.heading, b.heading)
		x := reach * min(max(math.Abs(a.heading[1]), math.Abs(b.heading[1]))+2*turn, 1)
		z := reach * min(max(math.Abs(a.heading[0]), math.Abs(b.heading[0]))+2*turn, 1)
		next := slab{from: *a, to: *b, across: g.around(a.at, b.at, x, z), fan: b.fan(g, s)}
		if i < len(stations) {
			next.turn = stations[max(i, 1)].run * (b.bends[0] + b.bends[1])
		}
		if next.region = next.across.Union(next.fan); !next.region.Empty() {
			all = append(all, next)
		}
	}
	return all
}
