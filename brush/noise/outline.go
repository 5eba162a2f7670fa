package noise

// An outline is the broad shape of the land. It is worked out only at the knots of a lattice
// that is fixed to the world, and a quadratic B-spline through them gives every sample its
// height and slope. So an outline may cost many octaves, and need not know its own derivative.

// knotsPerExtent is the fineness of the lattice.
const knotsPerExtent = 128

// knot is the outline at one place.
type knot struct {
	height float32 // about 0 to 1
	rough  float32 // scales the gullies
	own    float32 // for the landform's own use
}

// sample is the land at one place while it is being made.
type sample struct {
	knot
	east, south float32 // the rise over one extent
}

// span says how three knots in a line blend at one place.
type span struct {
	first         int // index of the first knot
	weights, rise [3]float32
}

// spans returns the blend at each of the ascending positions, and the positions of the knots used.
func spans(positions []float64) (blends []span, knots []float64) {
	blends = make([]span, len(positions))
	for i, position := range positions {
		cell, within := split(position * knotsPerExtent)
		for n := range int64(3) {
			if at := (float64(cell+n) - 0.5) / knotsPerExtent; len(knots) == 0 || at > knots[len(knots)-1] {
				knots = append(knots, at)
			}
		}
		t := float32(within)
		blends[i] = span{
			first:   len(knots) - 3,
			weights: [3]float32{(1 - t) * (1 - t) / 2, 0.5 + t*(1-t), t * t / 2},
			rise:    [3]float32{(t - 1) * knotsPerExtent, (1 - 2*t) * knotsPerExtent, t * knotsPerExtent},
		}
	}
	return blends, knots
}

// outlineRows calls visit with each row of the outline at xs and zs, which ascend. It may change the row.
func outlineRows(outline func(place) knot, seed uint64, xs, zs []float64, visit func(index int, row []sample)) {
	across, knotXs := spans(xs)
	down, knotZs := spans(zs)
	var lines [3][]knot // the knots at knotZs[n] are in lines[n%3]
	for n := range lines {
		lines[n] = make([]knot, len(knotXs))
	}
	blended, row := make([]sample, len(knotXs)), make([]sample, len(xs))
	made := 0
	for index, s := range down {
		for ; made < s.first+3; made++ {
			for i, x := range knotXs {
				lines[made%3][i] = outline(place{seed, x, knotZs[made]})
			}
		}
		for i := range blended {
			a, b, c := lines[s.first%3][i], lines[(s.first+1)%3][i], lines[(s.first+2)%3][i]
			blended[i] = sample{knot: s.blend(a, b, c), south: dot(&s.rise, a.height, b.height, c.height)}
		}
		for i := range across {
			s := &across[i]
			a, b, c := &blended[s.first], &blended[s.first+1], &blended[s.first+2]
			row[i] = sample{s.blend(a.knot, b.knot, c.knot), dot(&s.rise, a.height, b.height, c.height), dot(&s.weights, a.south, b.south, c.south)}
		}
		visit(index, row)
	}
}

func (s *span) blend(a, b, c knot) knot {
	return knot{dot(&s.weights, a.height, b.height, c.height), dot(&s.weights, a.rough, b.rough, c.rough), dot(&s.weights, a.own, b.own, c.own)}
}

func dot(w *[3]float32, a, b, c float32) float32 { return w[0]*a + w[1]*b + w[2]*c }
