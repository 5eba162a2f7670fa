package erosion

import (
	"math"
	"slices"
	"sync"

	"terrain-editor/brush/noise"
	"terrain-editor/mesh/parallel"
)

// Wash rains on the window for some seconds: streams cut gullies, and drop their load where they slow.
// What reaches the border, or a sample without weight, is carried away. Time beyond a second is ignored.
func (w Window) Wash(seconds float64) {
	if min(w.Size.X, w.Size.Y) < 3 {
		return
	}
	r, _ := runoffs.Get().(*runoff)
	defer runoffs.Put(r)
	r.prepare(w)
	steps, share := divide(seconds, 15, 15)
	for range steps {
		r.route()
		r.cut(share / 15)
		r.carry()
	}
	r.Window = Window{}
}

var runoffs = sync.Pool{New: func() any { return new(runoff) }}

// runoff shares each sample's water among all its lower neighbours. A sample only ever gathers from
// neighbours that are finished, with [ring.sum], so the order of the visits does not show in the result.
type runoff struct {
	Window
	offsets [8]int32
	inverse ring // of the distances to the neighbours, in cells
	order   []int32
	waiting []uint8
	drops   []drop
	soft    []float32 // the ground's erodibility in one quarter of the window, from the middle out
	softFor grid
}

// drop is the water at one sample.
type drop struct {
	perOdds     float32 // 1 / the sum of its odds; 0 where the water stays or leaves the window
	water, load float32 // in cells' rain, and in metres over a cell
	bed         float32 // the height after cutting
}

// ring holds a value for each direction of the compass.
type ring [8]float32

// sum adds in an order that every mirror and quarter turn leaves alone.
func (r *ring) sum() float32 {
	return ((r[0] + r[4]) + (r[2] + r[6])) + ((r[1] + r[5]) + (r[3] + r[7]))
}

func (r *runoff) prepare(w Window) {
	r.Window = w
	aspect := w.Spacing.X / w.Spacing.Z
	for d, c := range compass {
		r.offsets[d] = int32(c[1]*w.Size.X + c[0])
		r.inverse[d] = float32(1 / math.Sqrt(float64(c[0]*c[0])*aspect+float64(c[1]*c[1])/aspect))
	}
	parallel.Resize(&r.drops, grid(w.Size).count())
	parallel.Resize(&r.waiting, len(r.drops))
	// Uneven ground gathers streams on the smoothest slope, and bends them.
	if quarter := (grid{(w.Size.X + 1) / 2, (w.Size.Y + 1) / 2}); quarter != r.softFor {
		r.softFor = quarter
		for i := range parallel.Resize(&r.soft, quarter.count()) {
			r.soft[i] = float32(1 + 0.8*noise.Fractal(1, float64(i%quarter.X)/8, float64(i/quarter.X)/8, 2))
		}
	}
}

// odds is the claim of a neighbour that lies fall lower, in direction d, on a sample's water.
func (r *runoff) odds(fall float32, d int) float32 {
	slope := positive(fall) * r.inverse[d]
	return float32(slope * slope * slope)
}

// inner calls visit with every sample off the border that has a weight.
func (r *runoff) inner(visit func(i int32)) {
	for z := 1; z < r.Size.Y-1; z++ {
		for x := 1; x < r.Size.X-1; x++ {
			if i := z*r.Size.X + x; r.Weights[i] > 0 {
				visit(int32(i))
			}
		}
	}
}

// route orders the weighted samples so that each follows those above it, and gathers their water.
func (r *runoff) route() {
	const outside = 200 // never counted down to 0
	for i := range r.drops {
		r.drops[i], r.waiting[i] = drop{bed: r.Heights[i]}, outside
	}
	r.inner(func(i int32) { r.waiting[i] = 0 })
	r.inner(func(i int32) {
		var odds ring
		for d, offset := range &r.offsets {
			fall := r.Heights[i] - r.Heights[i+offset]
			odds[d] = r.odds(fall, d)
			if fall > 0 {
				r.waiting[i+offset]++
			}
		}
		if sum := odds.sum(); sum > 1e-24 {
			r.drops[i].perOdds = 1 / sum
		}
	})
	r.order = r.order[:0]
	r.inner(func(i int32) {
		if r.waiting[i] == 0 {
			r.order = append(r.order, i)
		}
	})
	for n := 0; n < len(r.order); n++ {
		i := r.order[n]
		var water ring
		for d, offset := range &r.offsets {
			j := i + offset
			if rise := r.Heights[j] - r.Heights[i]; rise > 0 {
				water[d] = r.odds(rise, d) * r.drops[j].perOdds * r.drops[j].water
			} else if rise < 0 {
				if r.waiting[j]--; r.waiting[j] == 0 {
					r.order = append(r.order, j)
				}
			}
		}
		r.drops[i].water = 1 + water.sum()
	}
}

// cut lowers the beds towards those below them, by the law of [land.cut].
func (r *runoff) cut(seconds float32) {
	const rate, most, bank = 1.5, 40, 0.8
	for _, i := range slices.Backward(r.order) {
		var falls, cuts, inverse ring
		here := &r.drops[i]
		for d, offset := range &r.offsets {
			share := r.odds(r.Heights[i]-r.Heights[i+offset], d) * here.perOdds
			falls[d], inverse[d] = share*(r.Heights[i]-r.drops[i+offset].bed), share*r.inverse[d]
			cuts[d] = share * (r.Heights[i+offset] - r.drops[i+offset].bed)
		}
		x, z := int(i)%r.Size.X, int(i)/r.Size.X
		soft := r.soft[(max(z, r.Size.Y-1-z)-r.Size.Y/2)*r.softFor.X+max(x, r.Size.X-1-x)-r.Size.X/2]
		stream := sqrt(here.water) - 1
		power := rate * seconds * min(r.Weights[i], 1) * soft * stream * most / (stream + most) * inverse.sum()
		// Banks follow their beds down, which opens slots into valleys.
		here.bed -= max(falls.sum()*(power/(1+power)), bank*min(r.Weights[i], 1)*cuts.sum())
	}
}

// carry moves what was cut downstream, and makes the change. The more load and the less water, the more settles.
func (r *runoff) carry() {
	for _, i := range r.order {
		var loads ring
		here, least, most := &r.drops[i], float32(math.MaxFloat32), float32(0) // of the rises
		for d, offset := range &r.offsets {
			j := i + offset
			if rise := r.Heights[j] - r.Heights[i]; rise > 0 {
				loads[d] = r.odds(rise, d) * r.drops[j].perOdds * r.drops[j].load
				least, most = min(least, rise), max(most, rise)
			}
		}
		load := loads.sum()
		laid := min(load/here.water, most/2)
		if here.perOdds == 0 {
			laid = min(load, least)
		}
		laid *= min(r.Weights[i], 1)
		here.load, here.bed = load-laid+(r.Heights[i]-here.bed), here.bed+laid
	}
	for _, i := range r.order {
		r.Heights[i] = r.drops[i].bed
	}
}
