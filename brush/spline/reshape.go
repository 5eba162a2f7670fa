package spline

import (
	"fmt"
	"image"
	"math"
	"sync"

	"terrain-editor/brush/internal/interp"
)

// blockSide is how many samples each way are worked on at once.
const blockSide = 64

// effect is what a course does to one sample: it goes a share of the way to the level.
type effect struct {
	share, level float64
	rise         float64 // of a ridge
	distance     float64 // from the middle of the path
}

// overlap gathers the effects of the copies on one sample. The strongest sets the share, so that
// copies which coincide do no more than one. Odd and even copies are summed apart, which makes the
// order of the additions the same on both sides of a mirror.
type overlap struct {
	odds, levels [2]float64 // the levels times the odds
	effect
}

type scratch struct {
	sweeper  sweeper
	overlaps sparse[overlap]
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

// Reshape changes the heights of region in place. It panics unless there is one for each sample.
func (c *Course) Reshape(region image.Rectangle, heights []float32) {
	s := &c.section
	edge := s.camber(s.half)
	c.each(region, heights, func(height float64, e effect) float64 {
		if s.kind == Ridge {
			return height + e.rise
		}
		shaped := interp.Mix(height, e.level+edge, e.share)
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
			return max(share, interp.Ease(0.5+(s.covered-e.distance)/(2*s.cell)))
		case River:
			return max(share, interp.Ease(1+(s.covered-e.distance)/max(s.shoulder/4, 2*s.cell)))
		}
		return max(share, interp.Ease(3*min(e.share, e.rise/max(s.depth, s.cell))-0.75))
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
			corner := values[(z-region.Min.Y)*region.Dx()+x-region.Min.X:]
			c.effects(block, work, func(i int32, e effect) {
				value := &corner[int(i/blockSide)*region.Dx()+int(i%blockSide)]
				*value = float32(change(float64(*value), e))
			})
		}
	}
}

// effects visits the samples of a block that the course reaches.
func (c *Course) effects(block image.Rectangle, work *scratch, visit func(i int32, e effect)) {
	s, w := &c.section, &work.sweeper
	w.grid, w.section, w.block = c.grid, *s, block
	for n, strip := range c.strips {
		w.back = strip.back
		for b := range strip.in(block) {
			w.across(b)
			w.fan(b)
		}
		for _, i := range w.sums.list {
			e := s.resolve(&w.sums.values[i])
			if len(c.strips) == 1 {
				visit(i, e)
				continue
			}
			o, fresh := work.overlaps.use(int(i))
			odds := s.odds(e.share, e.distance)
			o.odds[n%2] += odds
			o.levels[n%2] += float64(odds * e.level)
			if fresh {
				o.effect = e
			} else {
				o.share, o.rise, o.distance = max(o.share, e.share), max(o.rise, e.rise), min(o.distance, e.distance)
			}
		}
		w.sums.reset()
	}
	for _, i := range work.overlaps.list {
		o := &work.overlaps.values[i]
		o.level = (o.levels[0] + o.levels[1]) / (o.odds[0] + o.odds[1])
		visit(i, o.effect)
	}
	work.overlaps.reset()
}

// resolve returns the effect of a sample's feet.
func (s *section) resolve(sum *feet) effect {
	per, gain := 1/sum.weight, 1.0
	if spur := sum.spur * per; spur != 0 {
		// Spurs fade out towards the middle of the path, and cannot take the share beyond 0 to 1.
		gain += s.roughness * spur / math.Sqrt(1+spur*spur) * (1 - sum.share)
	}
	return effect{sum.share * gain, sum.level * per, sum.rise * gain, sum.distance}
}
