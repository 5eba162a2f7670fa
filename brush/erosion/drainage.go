package erosion

import "context"

// drainage is where rain goes: each sample drains to one neighbour, so that the samples form trees.
// Hollows overflow at their lowest pass, after Cordonnier, Bovy and Braun (2019).
type drainage struct {
	grid
	offsets [9]int32   // by direction, to the neighbour's index
	lengths [9]float32 // by direction, in cells of mean size
	towards []uint8    // each sample's direction
	order   []int32    // every sample comes before the one it drains to
	area    []float32  // the cells that drain through each sample, its own among them
	waiting []uint8
	basins  []int32
}

// Directions count clockwise from the east, so that d^4 is the opposite of d.
const nowhere = 8

var compass = [8][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// newDrainage takes the length of a cell west to east over its length north to south.
func newDrainage(g grid, aspect float32) *drainage {
	n := g.count()
	d := &drainage{grid: g, towards: make([]uint8, n), order: make([]int32, n), area: make([]float32, n), waiting: make([]uint8, n), basins: make([]int32, n)}
	for direction, c := range compass {
		d.offsets[direction] = int32(c[1]*g.X + c[0])
		d.lengths[direction] = sqrt(float32(c[0]*c[0])*aspect + float32(c[1]*c[1])/aspect)
	}
	d.lengths[nowhere] = 1
	return d
}

// next returns the sample that i drains to, or i itself.
func (d *drainage) next(i int32) int32 { return i + d.offsets[d.towards[i]] }

// route lets the rain run over heights, to the border, to samples at or below sea, or into
// hollows deeper than lake.
func (d *drainage) route(ctx context.Context, heights []float32, sea, lake float32, seed uint64) error {
	if err := d.rows(ctx, func(z int) { d.choose(heights, z, sea, seed) }); err != nil {
		return err
	}
	d.sort()
	if pits := d.findBasins(heights, sea); len(pits) > 1 && ctx.Err() == nil {
		d.overflow(heights, pits, lake)
		d.sort()
	}
	for i := range d.area {
		d.area[i] = 1
	}
	d.gather(d.area)
	return ctx.Err()
}

// gather adds to each value all those upstream of it.
func (d *drainage) gather(values []float32) {
	for _, i := range d.order {
		if next := d.next(i); next != i {
			values[next] += values[i]
		}
	}
}

// choose picks a lower neighbour for each sample of a row by chance, favouring steep ones.
// Always taking the steepest would draw rivers in only eight directions.
func (d *drainage) choose(heights []float32, z int, sea float32, seed uint64) {
	north, row, south := d.around(heights, z)
	towards := d.towards[z*d.X:][:d.X]
	alongX, diagonal, alongZ := 1/d.lengths[0], 1/d.lengths[1], 1/d.lengths[2]
	for x, h := range row {
		towards[x] = nowhere
		if h <= sea || x == 0 || z == 0 || x == d.X-1 || z == d.Y-1 {
			continue
		}
		odds := func(neighbour, inverse float32) float64 {
			slope := float64(positive(h-neighbour) * inverse)
			return slope * slope * slope
		}
		var sums [8]float64
		sums[0] = odds(row[x+1], alongX)
		sums[1] = sums[0] + odds(south[x+1], diagonal)
		sums[2] = sums[1] + odds(south[x], alongZ)
		sums[3] = sums[2] + odds(south[x-1], diagonal)
		sums[4] = sums[3] + odds(row[x-1], alongX)
		sums[5] = sums[4] + odds(north[x-1], diagonal)
		sums[6] = sums[5] + odds(north[x], alongZ)
		sums[7] = sums[6] + odds(north[x+1], diagonal)
		pick := chance(seed, z*d.X+x) * sums[7]
		var direction uint8
		for _, sum := range &sums {
			if sum <= pick {
				direction++
			}
		}
		towards[x] = direction
	}
}

// chance returns a number that looks random, from 0 to below 1.
func chance(seed uint64, i int) float64 {
	h := seed*0xc2b2ae3d27d4eb4f + uint64(i)*0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return float64(int64(h>>40)) / (1 << 24)
}

// sort finds the order. It follows each stream as far as it can, which keeps neighbours together in memory.
func (d *drainage) sort() {
	const listed = 255 // counted down only once more
	clear(d.waiting)
	for i, direction := range d.towards {
		if direction != nowhere {
			d.waiting[int32(i)+d.offsets[direction]]++
		}
	}
	n := 0
	for first := range int32(len(d.towards)) {
		for i := first; d.waiting[i] == 0 && i <= first; d.waiting[i]-- {
			d.order[n], d.waiting[i] = i, listed
			n++
			i = d.next(i)
		}
	}
}
