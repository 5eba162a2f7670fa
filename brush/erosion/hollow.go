package erosion

import (
	"cmp"
	"slices"
)

// findBasins numbers the samples by the pit that they drain to, and returns the height of each.
// Basin 0 is all that drains to the border or the sea.
func (d *drainage) findBasins(heights []float32, sea float32) (pits []float32) {
	pits = []float32{-1e30}
	for _, i := range slices.Backward(d.order) {
		if next := d.next(i); next != i {
			d.basins[i] = d.basins[next]
			continue
		}
		d.basins[i] = 0
		if x, z := int(i)%d.X, int(i)/d.X; heights[i] > sea && x > 0 && z > 0 && x < d.X-1 && z < d.Y-1 {
			d.basins[i] = int32(len(pits))
			pits = append(pits, heights[i])
		}
	}
	return pits
}

// pass is a step from one basin into another.
type pass struct {
	height    float32
	from      int32
	direction uint8
}

// passes returns the lowest way between each pair of basins, and some others, lowest first.
func (d *drainage) passes(heights []float32, basins int) (passes []pass) {
	type seen struct{ other, pass int32 }
	recent := make([][4]seen, basins)
	for z := range d.Y - 1 {
		for i := int32(z*d.X + 1); i < int32((z+1)*d.X-1); i++ {
			for direction := range uint8(5) {
				j := i + d.offsets[direction]
				a, b := d.basins[i], d.basins[j]
				if a == b {
					continue
				}
				p := pass{max(heights[i], heights[j]), i, direction}
				other := min(a, b) + 1
				if s := &recent[max(a, b)][other%4]; s.other != other {
					*s, passes = seen{other, int32(len(passes))}, append(passes, p)
				} else if p.height < passes[s.pass].height {
					passes[s.pass] = p
				}
			}
		}
	}
	slices.SortFunc(passes, func(a, b pass) int {
		if a.height != b.height {
			return cmp.Compare(a.height, b.height)
		}
		return cmp.Or(int(a.from-b.from), int(a.direction)-int(b.direction))
	})
	return passes
}

// overflow joins the basins from the lowest pass up. The shallower of two spills into the
// other, by turning round the stream from the pass to its pit, unless it is deeper than lake.
func (d *drainage) overflow(heights, pits []float32, lake float32) {
	joined := make([]int32, len(pits))
	for basin := range joined {
		joined[basin] = int32(basin)
	}
	find := func(basin int32) int32 {
		for joined[basin] != basin {
			basin, joined[basin] = joined[basin], joined[joined[basin]]
		}
		return basin
	}
	for _, p := range d.passes(heights, len(pits)) {
		i, direction := p.from, p.direction
		j := i + d.offsets[direction]
		upper, lower := find(d.basins[i]), find(d.basins[j])
		if upper == lower {
			continue
		}
		if pits[upper] < pits[lower] {
			i, direction, upper, lower = j, direction^4, lower, upper
		}
		if p.height-pits[upper] > lake {
			joined[upper] = 0
			continue
		}
		joined[upper] = lower
		for {
			old := d.towards[i]
			d.towards[i] = direction
			if old == nowhere {
				break
			}
			i, direction = i+d.offsets[old], old^4
		}
	}
}
