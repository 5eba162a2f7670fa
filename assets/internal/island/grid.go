package main

import (
	"math"
	"slices"

	"terrain-editor/assets/internal/interp"
)

// point is a place on the map, from (0, 0) in the north-west to (1, 1) in the south-east.
type point struct{ x, z float64 }

func (p point) distance(q point) float64 {
	return math.Sqrt((p.x-q.x)*(p.x-q.x) + (p.z-q.z)*(p.z-q.z))
}

// grid is a square of values that spans the map.
type grid struct {
	side   int
	values []float64 // (x, z) is at z*side + x
}

func newGrid(side int, at func(point) float64) grid {
	g := grid{side, make([]float64, side*side)}
	last := float64(side - 1)
	for i := range g.values {
		g.values[i] = at(point{float64(i%side) / last, float64(i/side) / last})
	}
	return g
}

// at interpolates bilinearly.
func (g grid) at(p point) float64 {
	last := float64(g.side - 1)
	fx, fz := min(max(p.x, 0), 1)*last, min(max(p.z, 0), 1)*last
	x, z := min(int(fx), g.side-2), min(int(fz), g.side-2)
	v := g.values[z*g.side+x:]
	tx := fx - float64(x)
	return interp.Mix(interp.Mix(v[0], v[1], tx), interp.Mix(v[g.side], v[g.side+1], tx), fz-float64(z))
}

// blur moves each positive value part of the way to the mean of its four neighbours.
func (g grid) blur(amount func(index int) float64) {
	old := slices.Clone(g.values)
	for i := g.side; i < len(old)-g.side; i++ {
		if old[i] > 0 {
			g.values[i] = interp.Mix(old[i], (old[i-1]+old[i+1]+old[i-g.side]+old[i+g.side])/4, amount(i))
		}
	}
}

// distanceToZero returns roughly how many metres each sample is from a zero. The border must be zero.
func (g grid) distanceToZero() grid {
	result := grid{g.side, make([]float64, len(g.values))}
	var inside []int
	for i, v := range g.values {
		if v > 0 {
			inside, result.values[i] = append(inside, i), worldMetres
		}
	}
	cell := worldMetres / float64(g.side-1)
	for range 2 {
		for _, i := range inside {
			for _, o := range neighbours(g.side, i) {
				result.values[i] = min(result.values[i], result.values[o.index]+o.cells*cell)
			}
		}
		slices.Reverse(inside)
	}
	for range g.side / 32 { // rounds the creases
		result.blur(func(int) float64 { return 0.8 })
	}
	return result
}
