package main

// Rivers follow the stream power law: at rest, a stream's slope falls with the square root of the
// area that it drains. Each pass routes the rain and moves the ground part of the way to that rest.

import (
	"container/heap"
	"math"

	"terrain-editor/assets/internal/interp"
)

// stage is a number of passes on a grid with side samples each way.
type stage struct{ side, passes int }

// erode carries coarse over to the stage's grid and erodes it there.
func erode(coarse grid, s stage) grid {
	cell := worldMetres / float64(s.side-1)
	heights := newGrid(s.side, func(p point) float64 {
		if inland(p) <= 0 {
			return 0
		}
		// Warping breaks up the straight lines of the coarser grid.
		return 0.01 + coarse.at(warp(p, 1.3/float64(s.side), float64(s.side)/9, 2, s.side))
	})
	steep, steepest := newGrid(s.side, steepness), newGrid(s.side, steepestSlope)
	area := make([]float64, len(heights.values))
	outlets := make([]outlet, len(heights.values))
	for pass := range s.passes {
		order := flood(heights)
		clear(area)
		for n := len(order) - 1; n >= 0; n-- {
			i := order[n]
			outlets[i] = chooseOutlet(heights, i, hash(i, pass, s.side))
			area[i] += cell * cell
			area[outlets[i].index] += area[i]
		}
		for _, i := range order {
			slope := min(steep.values[i]*math.Sqrt(1000/(area[i]+1400)), steepest.values[i])
			rest := heights.values[outlets[i].index] + slope*outlets[i].cells*cell
			heights.values[i] = interp.Mix(heights.values[i], rest, 0.3)
		}
		// Soil creeps, which rounds the lowland; bare rock keeps its edges.
		creep := min(4/(cell*cell), 0.7)
		heights.blur(func(i int) float64 { return creep * interp.Mix(1, 0.015, interp.Smoothstep(0.1, 0.6, steep.values[i])) })
	}
	return heights
}

// outlet is the neighbour that a sample drains to.
type outlet struct {
	index int
	cells float64 // how far away it is
}

func neighbours(side, i int) [8]outlet {
	return [8]outlet{
		{i - 1, 1}, {i + 1, 1}, {i - side, 1}, {i + side, 1},
		{i - side - 1, math.Sqrt2}, {i - side + 1, math.Sqrt2}, {i + side - 1, math.Sqrt2}, {i + side + 1, math.Sqrt2},
	}
}

// chooseOutlet picks a lower neighbour by chance, from 0 to 1, favouring steep ones.
// Always taking the steepest would draw rivers in only eight directions.
func chooseOutlet(heights grid, i int, chance float64) outlet {
	around := neighbours(heights.side, i)
	var sums [8]float64
	total := 0.0
	for n, o := range around {
		slope := max(heights.values[i]-heights.values[o.index], 0) / o.cells
		total += slope * slope * slope
		sums[n] = total
	}
	for n, sum := range sums {
		if sum > chance*total {
			return around[n]
		}
	}
	panic("island: a pit was left unfilled")
}

// flood fills every pit until it overflows, and returns the land's samples from low to high.
// The sea is the samples at zero, and must surround the land.
func flood(heights grid) []int {
	reached := make([]bool, len(heights.values))
	front := &lowestFirst{}
	reach := func(i int, from float64) {
		if heights.values[i] > 0 && !reached[i] {
			reached[i] = true
			heights.values[i] = max(heights.values[i], from+1e-4)
			heap.Push(front, sample{heights.values[i], i})
		}
	}
	for i := heights.side + 1; i < len(reached)-heights.side-1; i++ {
		if heights.values[i] == 0 {
			for _, o := range neighbours(heights.side, i) {
				reach(o.index, 0)
			}
		}
	}
	var order []int
	for front.Len() > 0 {
		lowest, _ := heap.Pop(front).(sample)
		order = append(order, lowest.index)
		for _, o := range neighbours(heights.side, lowest.index) {
			reach(o.index, lowest.height)
		}
	}
	return order
}

type sample struct {
	height float64
	index  int
}

// lowestFirst is a heap.Interface.
type lowestFirst struct{ samples []sample }

func (h *lowestFirst) Len() int           { return len(h.samples) }
func (h *lowestFirst) Less(a, b int) bool { return h.samples[a].height < h.samples[b].height }
func (h *lowestFirst) Swap(a, b int)      { h.samples[a], h.samples[b] = h.samples[b], h.samples[a] }

func (h *lowestFirst) Push(value any) {
	s, _ := value.(sample)
	h.samples = append(h.samples, s)
}

func (h *lowestFirst) Pop() any {
	last := h.samples[len(h.samples)-1]
	h.samples = h.samples[:len(h.samples)-1]
	return last
}
