package spline

import (
	"fmt"
	"image"
	"math"
	"sync"
)

// blockSide is how many samples each way are worked on at once.
const blockSide = 64

// effect is what a course does to one sample: height*(1-share) + level, and then the camber.
type effect struct {
	share, level float64
	distance     float64 // from the middle of the path
}

// overlap gathers the effects of the copies on one sample. The strongest sets the share, so that
// copies which coincide do no more than one. Odd and even copies are summed apart, which makes the
// order of the additions the same on both sides of a mirror.
type overlap struct {
	shares, levels [2]float64 // weighted by the odds
	effect
}

type scratch struct {
	feet     sparse[feet]
	overlaps sparse[overlap]
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

// Reshape changes the heights of region in place. It panics unless there is one for each sample.
func (c *Course) Reshape(region image.Rectangle, heights []float32) {
	s := &c.section
	edge := s.camber(s.half)
	c.each(region, heights, func(height float64, e effect) float64 {
		if s.kind == Ridge {
			return height + max(e.level, 0)
		}
		shaped := height + e.level + e.share*(edge-height)
		if e.distance < s.half {
			shaped += s.camber(e.distance) - edge
		}
		if s.kind == River {
			return min(height, shaped)
		}
		return shaped
	})
}

// Cover raises the shares of region to that of the path's material, from 0 to 1. It lies on a
// road's surface, a river's bed and lower banks, and a ridge's upper slopes.
func (c *Course) Cover(region image.Rectangle, shares []float32) {
	s := &c.section
	c.each(region, shares, func(share float64, e effect) float64 {
		switch s.kind {
		case Road:
			return max(share, ease(0.5+(s.covered-e.distance)/(2*s.cell)))
		case River:
			return max(share, ease(1+(s.covered-e.distance)/max(s.shoulder/4, 2*s.cell)))
		}
		return max(share, ease(3*min(e.share, e.level/max(s.depth, s.cell))-0.75))
	})
}

// each passes the values of region that the course reaches through change.
func (c *Course) each(region image.Rectangle, values []float32, change func(float64, effect) float64) {
	if len(values) != region.Dx()*region.Dy() {
		panic(fmt.Sprintf("spline: a buffer of %d samples does not fit the region %v", len(values), region))
	}
	work := scratchPool.Get().(*scratch)
	defer scratchPool.Put(work)
	part := region.Intersect(c.bounds)
	for z := part.Min.Y; z < part.Max.Y; z += blockSide {
		for x := part.Min.X; x < part.Max.X; x += blockSide {
			block := image.Rect(x, z, x+blockSide, z+blockSide).Intersect(part)
			c.gather(block, work)
			corner := values[(z-region.Min.Y)*region.Dx()+x-region.Min.X:]
			for _, i := range work.overlaps.list {
				o, value := &work.overlaps.values[i], &corner[int(i/blockSide)*region.Dx()+int(i%blockSide)]
				o.level = o.share * (o.levels[0] + o.levels[1]) / (o.shares[0] + o.shares[1])
				*value = float32(change(float64(*value), o.effect))
			}
			work.overlaps.reset()
		}
	}
}

// gather fills the overlaps of a block.
func (c *Course) gather(block image.Rectangle, work *scratch) {
	s := &c.section
	for n, strip := range c.strips {
		for b := range strip.in(block) {
			b.sweep(block, c.grid, s, strip.back, &work.feet)
		}
		for _, i := range work.feet.list {
			e, odds := s.resolve(&work.feet.values[i])
			if !(odds > 1/firm) {
				continue
			}
			o, fresh := work.overlaps.use(int(i))
			o.shares[n%2] += float64(odds * e.share)
			o.levels[n%2] += float64(odds * e.level)
			if e.share > o.share {
				o.share = e.share
			}
			if fresh || e.distance < o.distance {
				o.distance = e.distance
			}
		}
		work.feet.reset()
	}
}

// resolve returns the effect of a sample's feet, and their odds.
func (s *section) resolve(sum *feet) (effect, float64) {
	odds, levels := sum.odds, sum.levels
	// Where shoulders vary, feet that take away may outweigh the rest. The nearest makes up for it.
	if least := s.odds(sum.nearest, s.narrowest()); odds < least {
		odds, levels = least, levels+(least-odds)*sum.level
	}
	per := 1 / (1 + odds)
	if sum.spurs != 0 && odds > 0 {
		// Spurs fade out towards the middle of the path, and cannot take the share beyond 0 to 1.
		spur := sum.spurs / odds
		per *= 1 + s.roughness*spur/math.Sqrt(1+spur*spur)*per
	}
	return effect{odds * per, levels * per, sum.nearest}, odds
}
