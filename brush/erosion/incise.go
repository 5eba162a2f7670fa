package erosion

// A stream cuts its bed in proportion to its slope and to the root of the area that it drains. The bed
// is solved implicitly, from the mouth up (Braun and Willett, 2013), as one long step from the ground
// at the start. Routing the rain again over the result lets deep valleys capture their neighbours.

import (
	"cmp"
	"context"
	"slices"

	"terrain-editor/brush/noise"
)

// incise cuts the valleys of one stage.
func (l *land) incise(ctx context.Context, step func()) error {
	copy(l.before, l.heights)
	if err := l.roughen(ctx); err != nil {
		return err
	}
	for pass := range l.cuts {
		// Keeping the ways for a few passes lets their chance bends dig in.
		if err := l.route(ctx, pass/3); err != nil {
			return err
		}
		l.cut()
		l.lowerBorder()
		step()
	}
	return l.temper(ctx)
}

// roughen dents the slopes, to gather the first streams. The passes wear the dents away again.
func (l *land) roughen(ctx context.Context) error {
	const length = 5 // cells
	depth := 2 / float32(l.cells)
	return cmp.Or(l.measure(ctx, l.grid, l.scratch, l.before), l.rows(ctx, func(z int) {
		for x := range l.X {
			i := z*l.X + x
			l.set(i, l.before[i]-depth*l.scratch[i]*float32(0.5+noise.Fractal(l.seed+1, float64(x)/length, float64(z)/length, 1)))
		}
	}))
}

// cut moves each bed half way to where its stream would leave it, and fills hollows that overflow.
func (l *land) cut() {
	// A bed is lowered by its drop over some cells: from least on a crest to most under a river.
	const least = 0.2
	most, growth := 10*max(l.strength, 1), 1.1*max(l.strength, 1)
	rain, leastDrop := l.rain, l.leastDrop()
	spared := 8 * float32(l.cells) / l.typical // streams wander over sediment, and hardly cut it
	for _, i := range slices.Backward(rain.order) {
		direction := rain.towards[i]
		below := l.heights[i+rain.offsets[direction]]
		power := growth * (sqrt(rain.area[i]) - 1)
		power = (least + power*most/(power+most)) / (rain.lengths[direction] * (1 + spared*l.deposit[i]))
		if direction == nowhere {
			l.heights[i] = (l.heights[i] + l.before[i]) / 2
			continue
		}
		rest := l.before[i] - positive(l.before[i]-below)*(power/(1+power))
		l.heights[i] = below + leastDrop + positive((l.heights[i]+rest)/2-below-leastDrop)
	}
}

// lowerBorder cuts the border, where streams end, nearly as deep as the samples inside it.
func (l *land) lowerBorder() {
	lower := func(x, z int) {
		i, inside := z*l.X+x, max(min(z, l.Y-2), 1)*l.X+max(min(x, l.X-2), 1)
		l.set(i, l.before[i]-0.9*positive(l.before[inside]-l.heights[inside]))
	}
	for x := range l.X {
		lower(x, 0)
		lower(x, l.Y-1)
	}
	for z := range l.Y {
		lower(0, z)
		lower(l.X-1, z)
	}
}

// temper keeps the share of the cut that the stage's strength allows, and less of it where the
// original has relief too fine for this grid: land with valleys of its own is deepened, not replaced.
func (l *land) temper(ctx context.Context) error {
	depths := l.scratch
	var surveyed []float32
	if l.cells < surveyCells/1.3 {
		var err error
		if surveyed, err = l.read(ctx, l.slopes); err != nil {
			return err
		}
		if err := cmp.Or(l.measure(ctx, l.grid, depths, l.original), l.blur(ctx, l.rain.area, depths, 1), l.blur(ctx, depths, surveyed, 1)); err != nil {
			return err
		}
		for i, slope := range l.rain.area {
			smooth := min(1.1*(slope+0.02*l.typical)/(depths[i]+0.02*l.typical), 1)
			surveyed[i] = smooth * smooth
		}
	}
	for i := range depths {
		depths[i] = min(l.strength, 1) * (l.before[i] - l.heights[i])
		if surveyed != nil {
			depths[i] *= surveyed[i]
		}
	}
	softened := l.rain.area
	if err := l.blur(ctx, softened, depths, 0.35); err != nil {
		return err
	}
	for i, depth := range softened {
		l.set(i, l.before[i]-depth)
		l.deposit[i] = positive(l.deposit[i] - depth)
	}
	return nil
}
