package spline

import (
	"image"
	"math"

	"terrain-editor/brush/internal/interp"
	"terrain-editor/brush/symmetry"
)

// How a sample finds its level.
//
// The nearest point of a path jumps from one leg to another, and a level taken from there would
// make a cliff. So a sample takes a weighted mean over all its feet: the points of the path that
// are nearer to it than their neighbours. Beside a single leg that is exactly the leg's level, so a
// road is level across. A sample has a foot between two stations if it is ahead of the first and
// not of the second. Those samples make a thin slab, so the work is in proportion to the area.
//
// A foot vanishes by going out of reach, where its weight is zero, or when the sample passes the
// centre of its bend. Towards that centre the foot hands over to fans: the stations of the bend
// itself, each of which counts for less the further the sample is from its line across.

// aslant is the least angle between a gate and the rows at which it is worth finding where they cross.
const aslant = 1e-3

// feet gathers what one copy of a path does to one sample.
type feet struct {
	weight      float64
	level, spur float64 // summed, each times its weight
	share, rise float64 // the greatest share, and the greatest share of a level
	distance    float64 // the least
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

// sweeper finds the feet of the samples of a block.
type sweeper struct {
	grid    grid
	section section
	block   image.Rectangle
	back    symmetry.Map // takes places to the first copy, so that all have the same spurs
	sums    sparse[feet]
}

func (w *sweeper) add(column, row int, weight, share, level, spur, distance float64) {
	sum, fresh := w.sums.use((row-w.block.Min.Y)*blockSide + column - w.block.Min.X)
	sum.weight += weight
	sum.level += weight * level
	sum.spur += weight * spur
	if share > sum.share {
		sum.share = share
	}
	if share*level > sum.rise {
		sum.rise = share * level
	}
	if fresh || distance < sum.distance {
		sum.distance = distance
	}
}

// across adds the feet that lie in a slab.
func (w *sweeper) across(b *slab) {
	g, s, part, from, to := w.grid, &w.section, b.across.Intersect(w.block), &b.from, &b.to
	if part.Empty() {
		return
	}
	crossesRows := from.heading[0]*to.heading[0] > aslant*aslant
	perFrom, perTo := 1/(from.heading[0]*g.spacing.X), 1/(to.heading[0]*g.spacing.X)
	columnFrom, columnTo := (from.at[0]+g.middle[0])/g.spacing.X, (to.at[0]+g.middle[0])/g.spacing.X
	tightest := max(from.bends[0], from.bends[1], to.bends[0], to.bends[1])
	for row := part.Min.Y; row < part.Max.Y; row++ {
		z := g.z(row)
		// The conversions forbid fusing, so that the two slabs of a gate agree on a sample's side of it.
		rowFrom, rowTo := float64((z-from.at[1])*from.heading[1])+from.bias, float64((z-to.at[1])*to.heading[1])+to.bias
		first, end := part.Min.X, part.Max.X
		if crossesRows {
			west, east := columnFrom-rowFrom*perFrom, columnTo-rowTo*perTo
			if from.heading[0] < 0 {
				west, east = east, west
			}
			first, end = wholes(west, east, first, end)
		}
		for column := first; column < end; column++ {
			x := g.x(column)
			pastFrom, pastTo := float64((x-from.at[0])*from.heading[0])+rowFrom, float64((x-to.at[0])*to.heading[0])+rowTo
			if pastFrom <= 0 || pastTo > 0 {
				continue
			}
			t := pastFrom / (pastFrom - pastTo)
			dx, dz := x-interp.Mix(from.at[0], to.at[0], t), z-interp.Mix(from.at[1], to.at[1], t)
			distance := math.Sqrt(dx*dx + dz*dz)
			share, spur := s.share(distance, interp.Mix(from.shoulder, to.shoulder, t)), 0.0
			if share <= 0 {
				continue
			}
			if s.roughness > 0 {
				spur = s.spur(w.back.Apply(x-drawnOut*dx, z-drawnOut*dz))
			}
			weight := s.odds(share, distance)
			if distance*tightest > 0.5 {
				weight *= max(1-interp.Mix(from.focus(dx, dz), to.focus(dx, dz), t), 1/firm)
			}
			w.add(column, row, weight, share, interp.Mix(from.level, to.level, t), spur, distance)
		}
	}
}

// fan adds the fan of a slab's second gate.
func (w *sweeper) fan(b *slab) {
	g, s, part, gate := w.grid, &w.section, b.fan.Intersect(w.block), &b.to
	if part.Empty() {
		return
	}
	reach := s.half + gate.shoulder
	perWidth, perColumn := 1/(s.fanWidth*reach), 1/(gate.heading[0]*g.spacing.X)
	middle, spread := (gate.at[0]+g.middle[0])/g.spacing.X, math.Abs(perColumn/perWidth)
	for row := part.Min.Y; row < part.Max.Y; row++ {
		dz := g.z(row) - gate.at[1]
		first, end := part.Min.X, part.Max.X
		if math.Abs(gate.heading[0]) > aslant {
			crossing := middle - dz*gate.heading[1]*perColumn
			first, end = wholes(crossing-spread, crossing+spread, first, end)
		}
		for column := first; column < end; column++ {
			dx := g.x(column) - gate.at[0]
			fade, focus := 1-math.Abs(dx*gate.heading[0]+dz*gate.heading[1])*perWidth, gate.focus(dx, dz)
			if fade <= 0 || focus <= 0 || dx*dx+dz*dz >= reach*reach {
				continue
			}
			distance := math.Sqrt(dx*dx + dz*dz)
			share := s.share(distance, gate.shoulder) * fade
			// A fan never weighs as much as a path's surface.
			if weight := share / (1.02 - share) * fade * focus * b.turn; weight > 0 {
				w.add(column, row, weight, share*focus, gate.level, 0, distance)
			}
		}
	}
}
