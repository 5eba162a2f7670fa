package spline

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/symmetry"
)

// How a sample finds its level.
//
// The nearest point of a path jumps from one leg to another, and a level taken from there would
// make a cliff. So every foot counts: every point of the path at which the distance from the sample
// stops falling or stops rising. The first kind adds its level, weighted by its odds, and the second
// takes its own away. Feet appear and vanish only in pairs of one of each, at one place, where they
// cancel; so the sum is continuous. Beside a single leg it is exactly that leg's level.
//
// A sample has a foot between two stations if it is ahead of one and not of the other. Those samples
// make a thin slab across the path, so the work is in proportion to the area whatever the width.

// slab is the ground across a path between two stations, or beyond one of its ends.
type slab struct {
	from, to gate
	region   image.Rectangle
}

// gate is the line across a path at a station. One without a heading has all samples on one side.
type gate struct {
	at, heading     mgl64.Vec2
	bias            float64
	level, shoulder float64
}

// slabs returns those of a path that reach the terrain.
func slabs(stations []station, g grid, s *section, capped bool) []slab {
	all := make([]slab, 0, len(stations)+1)
	gateAt := func(i int) gate {
		here := &stations[min(max(i, 0), len(stations)-1)]
		at := gate{at: here.at, heading: here.heading, level: here.level, shoulder: here.shoulder}
		if i < 0 || i == len(stations) {
			at.heading, at.bias = mgl64.Vec2{}, -math.Copysign(1, float64(i))
		}
		return at
	}
	for i := range len(stations) + 1 {
		if !capped && (i == 0 || i == len(stations)) {
			continue
		}
		a, b := gateAt(i-1), gateAt(i)
		// A foot's line across has a heading between those of the gates.
		reach, turn := s.half+max(a.shoulder, b.shoulder), squared(a.heading, b.heading)
		x := reach * min(max(math.Abs(a.heading[1]), math.Abs(b.heading[1]))+turn, 1)
		z := reach * min(max(math.Abs(a.heading[0]), math.Abs(b.heading[0]))+turn, 1)
		if turn > 0.5 {
			x, z = reach, reach
		}
		region := g.within(mgl64.Vec2{min(a.at[0], b.at[0]) - x, min(a.at[1], b.at[1]) - z}, mgl64.Vec2{max(a.at[0], b.at[0]) + x, max(a.at[1], b.at[1]) + z})
		if !region.Empty() {
			all = append(all, slab{a, b, region})
		}
	}
	return all
}

// feet sums the feet of one sample on one copy of a path.
type feet struct {
	odds, levels   float64 // the sums of the odds, and of the odds times the levels
	spurs          float64 // the sum of the odds times the spurs
	nearest, level float64 // the distance and the level of the nearest foot
}

// sparse holds a value for each sample of a block, and lists those that are in use.
type sparse[T any] struct {
	values [blockSide * blockSide]T
	inUse  [blockSide * blockSide]bool
	list   []int32
}

// use returns the value of a sample, which is zero and fresh the first time.
func (s *sparse[T]) use(i int) (value *T, fresh bool) {
	if fresh = !s.inUse[i]; fresh {
		var zero T
		s.values[i], s.inUse[i], s.list = zero, true, append(s.list, int32(i))
	}
	return &s.values[i], fresh
}

func (s *sparse[T]) reset() {
	for _, i := range s.list {
		s.inUse[i] = false
	}
	s.list = s.list[:0]
}

// sweep adds to sums the feet that the samples of block have in the slab. back takes places to
// the first copy, so that all have the same spurs.
func (b *slab) sweep(block image.Rectangle, g grid, s *section, back symmetry.Map, sums *sparse[feet]) {
	part, from, to := b.region.Intersect(block), &b.from, &b.to
	// Unless the gates nearly follow the rows, only the samples between them need be tried.
	const aslant = 1e-3
	crossesRows := from.heading[0]*to.heading[0] > aslant*aslant
	perFrom, perTo := 1/(from.heading[0]*g.spacing.X), 1/(to.heading[0]*g.spacing.X)
	columnFrom, columnTo := (from.at[0]+g.middle[0])/g.spacing.X, (to.at[0]+g.middle[0])/g.spacing.X
	for row := part.Min.Y; row < part.Max.Y; row++ {
		z := g.z(row)
		// The conversions forbid fusing, so that the two slabs of a gate agree on a sample's side of it.
		rowFrom, rowTo := float64((z-from.at[1])*from.heading[1])+from.bias, float64((z-to.at[1])*to.heading[1])+to.bias
		first, end := part.Min.X, part.Max.X
		if crossesRows {
			west, east := columnFrom-rowFrom*perFrom, columnTo-rowTo*perTo
			if west > east {
				west, east = east, west
			}
			first, end = wholes(west, east, first, end)
		}
		for column := first; column < end; column++ {
			x := g.x(column)
			pastFrom, pastTo := float64((x-from.at[0])*from.heading[0])+rowFrom, float64((x-to.at[0])*to.heading[0])+rowTo
			if (pastFrom > 0) == (pastTo > 0) {
				continue
			}
			t := pastFrom / (pastFrom - pastTo)
			dx, dz := x-mix(from.at[0], to.at[0], t), z-mix(from.at[1], to.at[1], t)
			distance := math.Sqrt(dx*dx + dz*dz)
			odds := s.odds(distance, mix(from.shoulder, to.shoulder, t))
			if odds == 0 {
				continue
			}
			if pastTo > 0 {
				odds = -odds
			}
			level := mix(from.level, to.level, t)
			sum, fresh := sums.use((row-block.Min.Y)*blockSide + column - block.Min.X)
			sum.odds += odds
			sum.levels += odds * level
			if s.roughness > 0 {
				sum.spurs += odds * s.spur(back.Apply(x-drawnOut*dx, z-drawnOut*dz))
			}
			if fresh || distance < sum.nearest {
				sum.nearest, sum.level = distance, level
			}
		}
	}
}
