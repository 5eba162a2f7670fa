package filter

import (
	"context"
	"image"
	"math"
	"slices"

	"terrain-editor/brush/internal/check"
	"terrain-editor/brush/internal/interp"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Tileable makes a terrain join itself on every side.
type Tileable struct {
	Border float64 `json:"border"` // the share of the width and depth that may change at each edge, up to 0.5
}

// DefaultTileable returns a border that leaves the middle of the terrain as it is.
func DefaultTileable(mesh.Surface) Tileable { return Tileable{Border: 0.25} }

// Check returns an error that names the first unusable setting.
func (t Tileable) Check() error { return check.Positive("border", t.Border, 0.5) }

// Run returns heights whose opposite edges are equal, and meet at the same slope.
//
// Nothing is copied or mirrored. Each side takes up half of the differences in height and slope
// along the join, blurred more the further in it is: small ones die out within a few samples, and
// only the broadest reach across the border.
func (t Tileable) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	f, err := t.join(ctx, s, rows, progress.Part(0, 0.5))
	if err != nil {
		return nil, err
	}
	return t.join(ctx, mesh.NewSurface(f, s.Spacing()), columns, progress.Part(0.5, 1))
}

// join makes the two ends of every row, or of every column, meet.
func (t Tileable) join(ctx context.Context, s mesh.Surface, along axis, progress parallel.Progress) (*mesh.Field, error) {
	size, aspect := along.swap(s.Size()), s.Spacing().X/s.Spacing().Z
	if along == columns {
		aspect = 1 / aspect
	}
	last := size.X - 1
	border := min(max(t.Border*float64(last), 4), float64(last)/2)
	edge, steps, kinks := make([]float32, size.Y), make([]float64, size.Y), make([]float64, size.Y)
	for line := range size.Y {
		at := func(i int) float64 {
			p := along.swap(image.Pt(i, line))
			return float64(s.At(p.X, p.Y))
		}
		edge[line] = float32((at(0) + at(last)) / 2)
		steps[line], kinks[line] = at(last)-at(0), at(last)-at(last-1)-(at(1)-at(0))
	}
	// By the time of the columns the rows have been joined, and must stay so.
	b := blur{wrap: along == columns}
	step, kink := newMismatch(steps, border, aspect, &b), newMismatch(kinks, border, aspect, &b)
	return eachBlock(ctx, s, progress, func(block image.Rectangle, heights []float32) {
		first, end, strides := along.swap(block.Min), along.swap(block.Max), along.swap(image.Pt(1, block.Dx()))
		for i := first.X; i < end.X; i++ {
			in := float64(min(i, last-i))
			if in >= border {
				continue
			}
			rung, up := math.Modf(2 * math.Log2(max(in, 1)))
			ofStep := math.Copysign(interp.Ease(1-in/border), float64(last-2*i)) / 2
			ofKink := in * interp.Ease(1-(in-1)/(border/2)) / 2
			for line := first.Y; line < end.Y; line++ {
				h := &heights[(i-first.X)*strides.X+(line-first.Y)*strides.Y]
				if in == 0 {
					*h = edge[line]
				} else {
					*h = float32(float64(*h) + ofStep*step.at(int(rung), up, line) + ofKink*kink.at(int(rung), up, line))
				}
			}
		}
	})
}

// mismatch is a difference along a join, blurred for distances from it of 1, √2, 2, ... samples.
type mismatch [][]float64

// newMismatch blurs differences for distances up to border. aspect is the spacing across the join
// over that along it.
func newMismatch(differences []float64, border, aspect float64, b *blur) mismatch {
	m := make(mismatch, int(2*math.Log2(max(border, 1)))+2)
	for rung := range m {
		m[rung] = slices.Clone(differences)
		b.apply(m[rung], 3*aspect*(math.Exp2(float64(rung)/2)-1))
	}
	return m
}

// at returns the difference for one line, a share of the way up from a rung to the next.
func (m mismatch) at(rung int, up float64, line int) float64 {
	return m[rung][line] + (m[rung+1][line]-m[rung][line])*up
}
