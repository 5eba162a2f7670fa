package spline

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/interp"
	"terrain-editor/brush/noise"
)

const (
	leastFall    = 0.0005 // of a river, as rise over run
	steepestFall = 1
	// bankRun is the metres of shoulder that a metre of cut or fill asks for.
	bankRun = 2.2
	// flare is the most that a shoulder widens in a metre along the path.
	flare = 0.4
	// endWeight makes a road meet the ground at its ends, if its grade allows.
	endWeight = 1e5
)

// levelRoads follows the land as closely as the grade, as rise over run, allows.
func levelRoads(copies [][]station, g ground, s *section, grade float64) {
	// Copies differ only in where they lie, so the first one's distances serve for all.
	stations, count := copies[0], len(copies[0])
	climbs, weights := innerRuns(stations, s.half), make([]float64, count)
	for i := range stations {
		climbs[i] *= grade
		if i > 0 {
			// A long step is far outside the terrain, where no earth is moved.
			run := min(stations[i].run, 4*s.step) / s.step
			weights[i-1], weights[i] = weights[i-1]+run, run
		}
	}
	weights[0], weights[count-1] = endWeight, endWeight
	n := network{ahead: climbs, behind: climbs}
	n.connect(copies, s, grade, grade)

	radius, levels := 3*s.half, make([]float64, 0, len(copies)*count)
	for _, road := range copies {
		land := make([]float64, count)
		for i := range road {
			left, right := g.height(road[i].across(-0.7*s.half)), g.height(road[i].across(0.7*s.half))
			land[i] = (left + right + g.height(road[i].at)) / 3
		}
		land = average(stations, average(stations, land, radius), radius)
		for i := range land {
			land[i] += road[i].lift + s.depth
		}
		fitGrade(land, weights, climbs)
		levels = append(levels, land...)
	}
	n.meet(levels)
	// Round off the changes of grade, and then mend the little that this breaks.
	for road := range slices.Chunk(levels, count) {
		copy(road, average(stations, average(stations, road, radius), radius/2))
		fitGrade(road, weights, climbs)
	}
	n.meet(levels)
	settle(copies, levels, g, s)
}

// levelRivers sinks each bed below its lower bank, and below all that lies upstream.
func levelRivers(copies [][]station, g ground, s *section) {
	stations, count := copies[0], len(copies[0])
	n := network{ahead: make([]float64, count), behind: innerRuns(stations, s.half)}
	for i := range n.behind {
		n.behind[i] *= steepestFall
	}
	n.connect(copies, s, 0, steepestFall)

	levels := make([]float64, 0, len(copies)*count)
	for _, river := range copies {
		bed := make([]float64, count)
		for i := range river {
			here := &river[i]
			land := min(g.lowest(here.at, river[min(i+1, count-1)].at), g.height(here.across(-s.half)), g.height(here.across(s.half)))
			bed[i] = land + min(here.lift-s.depth, 0)
			if i > 0 {
				bed[i] = min(bed[i], bed[i-1]-leastFall*min(here.run, 4*s.step))
			}
		}
		// The mean of what lies downstream is smooth, still falls, and is nowhere higher.
		for i := range bed {
			bed[i] += rise(river, bed, i, 1, 2*s.half)
		}
		levels = append(levels, bed...)
	}
	n.lower(levels)
	settle(copies, levels, g, s)
}

// settle gives stations their levels, and shoulders that are wider where more earth is moved.
func settle(copies [][]station, levels []float64, g ground, s *section) {
	for c, stations := range copies {
		shoulders := make([]float64, len(stations))
		for i := range stations {
			here := &stations[i]
			here.level = steady(levels[c*len(stations)+i])
			edge := here.level + s.camber(s.half)
			earth := max(math.Abs(g.height(here.across(-s.half))-edge), math.Abs(g.height(here.across(s.half))-edge))
			shoulders[i] = mgl64.Clamp(bankRun*earth, s.shoulder, maxWidening*s.shoulder)
			if i > 0 {
				shoulders[i] = max(shoulders[i], shoulders[i-1]-flare*here.run)
			}
		}
		for i := len(stations) - 1; i > 0; i-- {
			shoulders[i-1] = max(shoulders[i-1], shoulders[i]-flare*stations[i].run)
		}
		radius := min(1.5*s.shoulder, 16*s.step)
		for i, metres := range average(stations, average(stations, shoulders, radius), radius/2) {
			stations[i].shoulder = steady(metres)
		}
	}
}

// levelRidge gives a ridge its summits and saddles, and tapers it unless it is a ring.
func levelRidge(stations []station, s *section, closed bool) {
	along := distances(stations)
	length := along[len(along)-1]
	tip := min(1.5*(s.half+s.shoulder), length/2)
	for i := range stations {
		here, taper := &stations[i], 1.0
		if !closed {
			taper = interp.Ease(min(along[i], length-along[i]) / tip)
		}
		saddle := 0.5 - 0.5*noise.Fractal(1, here.at[0]/s.grain, here.at[1]/s.grain, 2)
		here.level = steady(max(s.depth*taper*(1-0.5*s.roughness*saddle)+here.lift, 0))
		here.shoulder = steady(s.shoulder * interp.Mix(ridgeTip, 1, taper))
	}
}

// steady drops the last bits, in which a change far away would otherwise show.
func steady(metres float64) float64 { return float64(float32(metres)) }
