// Package voids fills the holes in a grid of heights with a smooth membrane.
//
// It relaxes Laplace's equation from coarse grids to fine ones (cascadic multigrid: Bornemann and
// Deuflhard, 1996), so its time is in proportion to the samples, however large a hole is.
package voids

import (
	"context"
	"image"
	"math"

	"terrain-editor/mesh/parallel"
)

const (
	finestSweeps = 8 // and twice as many on each coarser grid, which has a quarter of the samples
	mostSweeps   = 256
	bandRows     = 64
)

// grid is one level; sample (x, z) is heights[z*size.X+x].
type grid struct {
	heights []float32
	size    image.Point
}

// run is the voids of row z from column from up to column to.
type run struct{ z, from, to int32 }

// Fill replaces every NaN in heights, a grid of this size with at least one other sample.
// What it puts there lies between the lowest and the highest of the rest.
func Fill(ctx context.Context, heights []float32, size image.Point) error {
	low, high := float32(math.Inf(1)), float32(math.Inf(-1))
	for _, h := range heights {
		if h < low {
			low = h
		}
		if h > high {
			high = h
		}
	}
	return grid{heights, size}.fill(ctx, finestSweeps, low, high)
}

func isVoid(h float32) bool { return math.IsNaN(float64(h)) }

func (g grid) fill(ctx context.Context, sweeps int, low, high float32) error {
	bands := g.voids()
	if len(bands) == 0 || len(g.heights) == 1 {
		return nil
	}
	coarse := g.halved()
	if err := coarse.fill(ctx, min(2*sweeps, mostSweeps), low, high); err != nil {
		return err
	}
	each := func(work func(run)) error {
		return parallel.Each(ctx, len(bands), func(_ *struct{}, band int) error {
			for _, r := range bands[band] {
				work(r)
			}
			return nil
		})
	}
	err := each(func(r run) { g.enlarge(coarse, r, low, high) })
	// A pass changes the samples of one colour of a chessboard from those of the other, so order does not matter.
	for pass := 0; pass < 2*sweeps && err == nil; pass++ {
		weight := float32(1.7) // overshooting converges sooner, but leaves a grain for the last passes to smooth
		if pass >= 2*sweeps-6 {
			weight = 1
		}
		err = each(func(r run) { g.relax(r, pass, weight, low, high) })
	}
	return err
}

// voids returns the runs of voids, in bands of rows.
func (g grid) voids() [][]run {
	var bands [][]run
	for top := 0; top < g.size.Y; top += bandRows {
		var band []run
		for z := top; z < min(top+bandRows, g.size.Y); z++ {
			row := g.row(z)
			for x := 0; x < len(row); x++ {
				from := x
				for x < len(row) && isVoid(row[x]) {
					x++
				}
				if x > from {
					band = append(band, run{int32(z), int32(from), int32(x)})
				}
			}
		}
		if band != nil {
			bands = append(bands, band)
		}
	}
	return bands
}

// row returns row z, or the nearest one.
func (g grid) row(z int) []float32 { return g.heights[max(0, min(z, g.size.Y-1))*g.size.X:][:g.size.X] }

// halved returns the means of the known samples in each two by two.
func (g grid) halved() grid {
	size := image.Pt((g.size.X+1)/2, (g.size.Y+1)/2)
	coarse := grid{make([]float32, size.X*size.Y), size}
	for z := range size.Y {
		upper, lower, row := g.row(2*z), g.row(2*z+1), coarse.row(z)
		for x := range row {
			east := min(2*x+1, g.size.X-1)
			var sum, count float32
			for _, h := range [...]float32{upper[2*x], upper[east], lower[2*x], lower[east]} {
				if !isVoid(h) {
					sum, count = sum+h, count+1
				}
			}
			row[x] = sum / count // NaN if there are none
		}
	}
	return coarse
}

// enlarge interpolates a run from the coarser grid.
// Here and in relax, conversions forbid fused multiply-adds, so that every processor gives the same bits.
func (g grid) enlarge(coarse grid, r run, low, high float32) {
	z := int(r.z)
	row, near, far := g.row(z), coarse.row(z/2), coarse.row(z/2+z%2*2-1)
	for x := int(r.from); x < int(r.to); x++ {
		other := max(0, min(x/2+x%2*2-1, coarse.size.X-1))
		row[x] = clamp((float32(9*near[x/2])+float32(3*(near[other]+far[x/2]))+far[other])/16, low, high)
	}
}

func (g grid) relax(r run, pass int, weight, low, high float32) {
	z := int(r.z)
	above, row, below := g.row(z-1), g.row(z), g.row(z+1)
	for x := int(r.from) + (int(r.from)+z+pass)%2; x < int(r.to); x += 2 {
		around := float32((above[x] + below[x] + (row[max(x-1, 0)] + row[min(x+1, len(row)-1)])) / 4)
		row[x] = clamp(row[x]+float32(weight*(around-row[x])), low, high)
	}
}

// clamp is quicker than min and max, which must look out for NaN.
func clamp(h, low, high float32) float32 {
	switch {
	case h < low:
		return low
	case h > high:
		return high
	}
	return h
}
