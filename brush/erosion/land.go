package erosion

import (
	"context"
	"slices"

	"terrain-editor/brush/noise"
)

// land is the terrain on one stage's grid, in the units of [source].
type land struct {
	stage
	*source
	rain                       *drainage
	original, heights, deposit []float32
	before, scratch            []float32
}

// newLand starts a stage from the coarser land of the one before, which it uses up, or from nil.
func newLand(ctx context.Context, src *source, st stage, coarse *land) (*land, error) {
	if coarse != nil {
		coarse.rain, coarse.before = nil, nil
	}
	original, err := src.scaled(ctx, st.grid)
	if err != nil {
		return nil, err
	}
	l := &land{stage: st, source: src, original: original, heights: slices.Clone(original), deposit: make([]float32, st.count())}
	if coarse != nil {
		err = l.inherit(ctx, coarse)
	}
	l.rain = newDrainage(st.grid, src.aspect(st.grid))
	l.before, l.scratch = make([]float32, st.count()), make([]float32, st.count())
	return l, err
}

// inherit adds what erosion did on a coarser grid. Ground that was cut deep or buried
// loses its own detail, and is bent a little to hide the coarser grid's straight lines.
func (l *land) inherit(ctx context.Context, coarse *land) error {
	change := coarse.scratch
	for i := range change {
		change[i] = coarse.heights[i] - coarse.original[i]
	}
	scaleX, scaleZ := float64(coarse.X-1)/float64(l.X-1), float64(coarse.Y-1)/float64(l.Y-1)
	drop := 1.7 * l.typical / float32(coarse.cells) // a cut this deep is half fresh
	const bend, bendLength = 0.5, 3.5               // coarse cells
	return l.rows(ctx, func(z int) {
		for x := range l.X {
			i := z*l.X + x
			if l.original[i] <= l.sea {
				continue
			}
			u, v := float64(x)*scaleX, float64(z)*scaleZ
			kept := l.original[i] + coarse.at(change, u, v)
			u, v = u+bend*noise.Fractal(l.seed, u/bendLength, v/bendLength, 1), v+bend*noise.Fractal(^l.seed, u/bendLength, v/bendLength, 1)
			l.deposit[i] = positive(coarse.at(coarse.deposit, u, v))
			cut, buried := (kept-l.original[i])/drop, 8*l.deposit[i]/drop
			fresh := cut*cut + buried*buried
			l.set(i, kept+fresh/(1+fresh)*(coarse.at(coarse.heights, u, v)-kept))
		}
	})
}

// set changes a height, but keeps the sea as it is and land above it.
func (l *land) set(i int, height float32) {
	if original := l.original[i]; original > l.sea {
		l.heights[i] = max(height, leastKept*original)
	}
}

// leastKept is the share of its height that land always keeps.
const leastKept = 0.15

// route sends the rain down by ways that depend on the number of the pass.
func (l *land) route(ctx context.Context, pass int) error {
	const lake = 0.025 // deeper hollows are meant, and stay
	return l.rain.route(ctx, l.heights, l.sea, lake, l.seed+uint64(pass))
}

// leastDrop is the fall over a cell that keeps water running on filled ground.
func (l *land) leastDrop() float32 { return 1e-3 / float32(l.cells) }
