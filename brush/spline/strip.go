package spline

import (
	"image"
	"iter"
	"slices"

	"terrain-editor/brush/symmetry"
)

// strip is the ground that one copy of a path reaches.
type strip struct {
	slabs   []slab
	batches []image.Rectangle // the samples of each batch of slabs
	read    []image.Rectangle // the samples that its levels came from
	back    symmetry.Map      // takes places to the first copy
}

func newStrip(stations []station, slabs []slab, g grid, half float64, back symmetry.Map) strip {
	s := strip{slabs: slabs, back: back}
	for part := range slices.Chunk(slabs, batch) {
		s.batches = append(s.batches, regionOf(part))
	}
	for first := 0; first < len(stations); first += batch {
		low, high := stations[first].at, stations[first].at
		for _, here := range stations[first:min(first+batch+1, len(stations))] {
			for axis, metres := range here.at {
				low[axis], high[axis] = min(low[axis], metres-half), max(high[axis], metres+half)
			}
		}
		s.read = append(s.read, g.cellsOf(low, high))
	}
	return s
}

func regionOf(slabs []slab) (region image.Rectangle) {
	for i := range slabs {
		region = region.Union(slabs[i].region)
	}
	return region
}

// in yields, in order, the slabs that may reach a sample of region.
func (s strip) in(region image.Rectangle) iter.Seq[*slab] {
	return func(yield func(*slab) bool) {
		for k, around := range s.batches {
			if !around.Overlaps(region) {
				continue
			}
			for i := k * batch; i < min((k+1)*batch, len(s.slabs)); i++ {
				if s.slabs[i].region.Overlaps(region) && !yield(&s.slabs[i]) {
					return
				}
			}
		}
	}
}

// changed returns the samples of the slabs that are left when those alike at both ends are dropped.
func (s strip) changed(old strip) image.Rectangle {
	a, b := s.slabs, old.slabs
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return regionOf(a).Union(regionOf(b))
}
