package erosion

import (
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Slump lets slopes steeper than talus, in degrees, slip for some seconds. It keeps the volume,
// and no height leaves the range that the window had. Time beyond a second is ignored.
func (w Window) Slump(talus, seconds float64) {
	if !(talus < 90) {
		return
	}
	var s slumper
	steps, share := divide(seconds, 240, 240)
	s.prepare(w.Spacing, max(talus, 0), share)
	for range steps {
		if s.step(grid(w.Size), w.Size.X, w.Heights, w.Weights) == 0 {
			return
		}
	}
}

// slumper moves ground down the gradient of every triangle that three corners of a cell make,
// by as much as it is too steep. Judging gradients, not pairs of neighbours, makes heaps round.
type slumper struct {
	talus        float32 // rise over run
	perX, perZ   float32 // 1 / spacing
	rateX, rateZ float32
	slips        []slip
}

// slip is what a cell gives to each of its corners.
type slip struct{ nw, ne, sw, se float32 }

func (s *slumper) prepare(spacing mesh.Spacing, talus float64, share float32) {
	// Four triangles share an edge. At a half, in all, a spike would swap places with its neighbours.
	rate := 0.4 / 4 * float64(share) / (spacing.X*spacing.X + spacing.Z*spacing.Z)
	s.talus, s.perX, s.perZ = float32(math.Tan(talus*math.Pi/180)), float32(1/spacing.X), float32(1/spacing.Z)
	s.rateX, s.rateZ = float32(rate*spacing.Z*spacing.Z), float32(rate*spacing.X*spacing.X)
}

// step slips once, over rows that begin stride apart. Weights may be nil. It returns the
// greatest share of a slope that was too much.
func (s *slumper) step(g grid, stride int, heights, weights []float32) (worst float32) {
	slips := parallel.Resize(&s.slips, 2*(g.X+1))
	clear(slips)
	above, below := slips[:g.X+1], slips[g.X+1:] // the cell east of sample x is at x+1
	wasMoving := false
	for z := range g.Y {
		row, excess := heights[z*stride:][:g.X], float32(0)
		clear(below)
		if z < g.Y-1 {
			excess = s.measure(row, heights[(z+1)*stride:][:g.X], below[1:])
			if weights != nil && excess > 0 {
				weigh(weights[z*stride:][:g.X], weights[(z+1)*stride:][:g.X], below[1:])
			}
		}
		if excess > 0 || wasMoving {
			for x := range row {
				row[x] += (above[x].se + below[x+1].nw) + (above[x+1].sw + below[x].ne)
			}
		}
		above, below, wasMoving, worst = below, above, excess > 0, max(worst, excess)
	}
	return worst
}

// measure finds the slips of the cells between two rows. Its conversions forbid
// fused multiplication and addition, which would round mirrored cells differently.
func (s *slumper) measure(upper, lower []float32, slips []slip) (worst float32) {
	limit := s.talus * s.talus
	excess := func(squared float32) float32 {
		if squared <= limit {
			return 0
		}
		share := 1 - s.talus/sqrt(squared)
		if share > worst {
			worst = share
		}
		return share
	}
	square := func(v float32) float32 { return float32(v * v) }
	for x := range len(upper) - 1 {
		north, south, west, east := upper[x+1]-upper[x], lower[x+1]-lower[x], lower[x]-upper[x], lower[x+1]-upper[x+1]
		n, so, w, e := square(north*s.perX), square(south*s.perX), square(west*s.perZ), square(east*s.perZ)
		if n+w <= limit && n+e <= limit && so+w <= limit && so+e <= limit {
			continue
		}
		nw, ne, sw, se := excess(n+w), excess(n+e), excess(so+w), excess(so+e)
		north, south = float32(north*s.rateX*(nw+ne)), float32(south*s.rateX*(sw+se))
		west, east = float32(west*s.rateZ*(nw+sw)), float32(east*s.rateZ*(ne+se))
		slips[x] = slip{north + west, east - north, south - west, -south - east}
	}
	return worst
}

// weigh scales each cell's slip by the least weight of its corners.
func weigh(upper, lower []float32, slips []slip) {
	for x := range len(upper) - 1 {
		weight, s := positive(min(upper[x], upper[x+1], lower[x], lower[x+1], 1)), &slips[x]
		*s = slip{s.nw * weight, s.ne * weight, s.sw * weight, s.se * weight}
	}
}
