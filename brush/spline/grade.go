package spline

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/interp"
)

// innerRuns returns the metres from each station's predecessor along the shorter edge of a path.
// In a bend tighter than the path is wide there are none, which makes it a level landing.
func innerRuns(stations []station, half float64) []float64 {
	runs := make([]float64, len(stations))
	for i := 1; i < len(stations); i++ {
		turn := stations[i].heading.Sub(stations[i-1].heading)
		runs[i] = max(stations[i].run-half*math.Sqrt(turn.Dot(turn)), 0)
	}
	return runs
}

// average returns the mean of values, one a station, from radius behind to radius ahead.
// Near an end the radius shrinks, so that the end and an even slope stay as they are.
func average(stations []station, values []float64, radius float64) []float64 {
	along, means := distances(stations), slices.Clone(values)
	for i := range means {
		if r := min(radius, along[i], along[len(along)-1]-along[i]); r > 0 {
			means[i] += (rise(stations, values, i, -1, r) + rise(stations, values, i, 1, r)) / 2
		}
	}
	return means
}

// rise returns how far the mean of values lies above that of station i, over some metres one way from it.
func rise(stations []station, values []float64, i, way int, metres float64) float64 {
	sum, left := 0.0, metres
	for j := i; left > 0 && j+way >= 0 && j+way < len(values); j += way {
		run, near, far := stations[max(j, j+way)].run, values[j]-values[i], values[j+way]-values[i]
		if run > left {
			run, far = left, interp.Mix(near, far, left/run)
		}
		sum += run * (near + far) / 2
		left -= run
	}
	return sum / metres
}

// bend is a height at which a piecewise linear function's slope grows.
type bend struct{ at, by float64 }

// bends is a stack that can all be moved at once.
type bends struct {
	stack []bend
	moved float64
}

func (s *bends) push(b bend) { s.stack = append(s.stack, bend{b.at - s.moved, b.by}) }

// popBefore removes the top bend if it is reached before a height, going up (1) or down (-1).
func (s *bends) popBefore(height, way float64) (b bend, ok bool) {
	if len(s.stack) == 0 {
		return b, false
	}
	b = s.stack[len(s.stack)-1]
	if b.at += s.moved; (height-b.at)*way <= 0 {
		return b, false
	}
	s.stack = s.stack[:len(s.stack)-1]
	return b, true
}

// fitGrade moves heights, by least weighted squares, until none differs from the one before by more
// than its climb. Over each stretch that it moves, weighted cut and fill therefore cancel.
//
// Going forwards it keeps the derivative of the least cost so far with respect to the latest height.
// That is piecewise linear, and is held as its zero, its slope there, and its bends on each side.
func fitGrade(heights, weights, climbs []float64) {
	var below, above bends
	zero, slope := heights[0], weights[0]
	for i := 1; i < len(heights); i++ {
		below.push(bend{zero, -slope})
		above.push(bend{zero, slope})
		below.moved -= climbs[i]
		above.moved += climbs[i]
		way, ahead, behind := 1.0, &above, &below
		if heights[i] < zero {
			way, ahead, behind = -1, &below, &above
		}
		zero, slope = heights[i], weights[i]
		for b, ok := ahead.popBefore(zero, way); ok; b, ok = ahead.popBefore(zero, way) {
			// Rounding must not take the slope below that of this height's own cost.
			steeper := max(slope+way*b.by, weights[i])
			zero, slope = b.at+(zero-b.at)*slope/steeper, steeper
			behind.push(b)
		}
		heights[i] = zero
	}
	for i := len(heights) - 1; i > 0; i-- {
		heights[i-1] = mgl64.Clamp(heights[i-1], heights[i]-climbs[i], heights[i]+climbs[i])
	}
}
