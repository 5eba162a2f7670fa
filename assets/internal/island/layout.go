package main

import "terrain-editor/assets/internal/interp"

// stroke is a thick line on the map, with round ends.
type stroke struct {
	from, to             point
	fromRadius, toRadius float64
}

// depth returns how far inside the stroke p lies; negative outside.
func (s stroke) depth(p point) float64 {
	dx, dz := s.to.x-s.from.x, s.to.z-s.from.z
	t := min(max(((p.x-s.from.x)*dx+(p.z-s.from.z)*dz)/(dx*dx+dz*dz), 0), 1)
	return interp.Mix(s.fromRadius, s.toRadius, t) - p.distance(point{s.from.x + t*dx, s.from.z + t*dz})
}

func deepest(strokes []stroke, p point) float64 {
	depth := -1.0
	for _, s := range strokes {
		depth = max(depth, s.depth(p))
	}
	return depth
}

var (
	land = []stroke{
		{point{0.28, 0.46}, point{0.50, 0.38}, 0.19, 0.27},
		{point{0.50, 0.38}, point{0.74, 0.33}, 0.27, 0.17},
		{point{0.28, 0.48}, point{0.20, 0.76}, 0.17, 0.075},
		{point{0.20, 0.76}, point{0.32, 0.84}, 0.075, 0.03},
		{point{0.58, 0.48}, point{0.70, 0.66}, 0.20, 0.14},
		{point{0.72, 0.68}, point{0.62, 0.83}, 0.10, 0.035},
		{point{0.36, 0.28}, point{0.20, 0.19}, 0.10, 0.04},
		{point{0.74, 0.30}, point{0.86, 0.17}, 0.10, 0.035},
	}
	bays = []stroke{
		{point{0.46, 0.76}, point{0.43, 0.67}, 0.09, 0.06},
		{point{0.92, 0.52}, point{0.77, 0.50}, 0.06, 0.02},
		{point{0.10, 0.28}, point{0.22, 0.31}, 0.05, 0.015},
		{point{0.66, 0.08}, point{0.62, 0.185}, 0.05, 0.021},
		{point{0.07, 0.57}, point{0.16, 0.55}, 0.045, 0.012},
		{point{0.31, 0.13}, point{0.36, 0.22}, 0.035, 0.006},
		{point{0.50, 0.67}, point{0.58, 0.60}, 0.025, 0.008},
	}
	islets = []stroke{
		{point{0.44, 0.85}, point{0.48, 0.87}, 0.032, 0.022},
		{point{0.86, 0.84}, point{0.90, 0.79}, 0.04, 0.022},
		{point{0.77, 0.90}, point{0.78, 0.90}, 0.027, 0.022},
		{point{0.10, 0.13}, point{0.12, 0.11}, 0.033, 0.024},
		{point{0.08, 0.68}, point{0.075, 0.71}, 0.016, 0.012},
		{point{0.91, 0.60}, point{0.92, 0.63}, 0.024, 0.018},
		{point{0.25, 0.08}, point{0.28, 0.08}, 0.022, 0.02},
	}
	// The wider a range is, the higher it rises.
	ranges = []stroke{
		{point{0.21, 0.68}, point{0.31, 0.44}, 0.085, 0.17},
		{point{0.31, 0.44}, point{0.50, 0.35}, 0.17, 0.235},
		{point{0.50, 0.35}, point{0.72, 0.31}, 0.235, 0.16},
		{point{0.72, 0.31}, point{0.86, 0.17}, 0.16, 0.07},
		{point{0.36, 0.30}, point{0.20, 0.19}, 0.11, 0.07},
		{point{0.72, 0.65}, point{0.70, 0.72}, 0.085, 0.07},
	}
)

// bend takes the straightness out of strokes.
func bend(p point) point { return warp(p, 0.028, 4, 3, 1) }

// inland returns roughly how far p is from the sea, in metres; negative at sea.
func inland(p point) float64 {
	q := bend(p)
	depth := max(min(deepest(land, q), -deepest(bays, q)), deepest(islets, q))
	depth += 0.022*fractal(p, 11, 2, 3) + (0.002+0.011*rockiness(p))*fractal(p, 34, 4, 4)
	margin := min(p.x, p.z, 1-p.x, 1-p.z)
	return worldMetres * (depth - 0.05*interp.Smoothstep(0.06, 0.015, margin))
}

// relief is 0 on the plains and 1 along the highest crest.
func relief(p point) float64 {
	q := bend(p)
	return max(deepest(ranges, q)/0.235, interp.Smoothstep(-0.03, 0.03, deepest(islets, q))*0.3, 0)
}

// rockiness is 0 where the shore is a beach and 1 where it is a cliff.
func rockiness(p point) float64 {
	return interp.Smoothstep(0.05, 0.5, relief(p)+0.35*fractal(p, 6, 2, 5)+0.2)
}

// roughHeight is the ground before erosion, in metres. Its bumps decide where rivers run.
func roughHeight(p point) float64 {
	return max(inland(p), 0) * (0.05 + 0.4*relief(p)) * (1 + 0.5*fractal(p, 8, 4, 6))
}

// steepness scales the slope that streams settle at.
func steepness(p point) float64 {
	hills := 0.13 + 0.6*interp.Smoothstep(0, 0.7, fractal(p, 7, 2, 7))*interp.Smoothstep(0, 120, inland(p))
	return (hills + 0.7*interp.Smoothstep(-0.1, 0.5, relief(p)) + 0.9*interp.Smoothstep(0.4, 0.95, relief(p))) * (1 + 0.35*fractal(p, 24, 3, 8))
}

// steepestSlope is the slope beyond which the rock gives way.
func steepestSlope(p point) float64 { return 1.15 + 0.35*fractal(p, 30, 4, 9) }

// finish turns an eroded height into the final one: it roughens the rock, lays beaches
// and lets the sea into the mouths of the valleys. shore is the metres to the sea.
func finish(p point, height, shore float64) float64 {
	if shore <= 0 {
		return 0
	}
	// A broad swell gives part of the height, so that the slopes need not be walls.
	height = 0.77*height + 0.24*peakMetres*interp.Smoothstep(0.2, 1.05, relief(p))
	height += interp.Smoothstep(0, 160, height) * 1.2 * fractal(p, 110, 3, 10)
	width := interp.Mix(95, 22, rockiness(p))
	height = 4*shore/(shore+width/2) + max(height, 0)*interp.Smoothstep(0, width, shore)
	return max(height-floodMetres*interp.Mix(0.2, 0.7, rockiness(p)), 0)
}
