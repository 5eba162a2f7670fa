package splat

import (
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// measure is something about the ground that a rule looks at.
type measure int

const (
	height measure = iota
	slope
	curvature
	flow
	measures
)

var measureNames = [measures]string{"height", "slope", "curvature", "flow"}

// measure returns a measure's value at each sample, and keeps them for the other materials.
func (w *weigher) measure(m measure, c Cover, s mesh.Surface) (values []float32, err error) {
	values = parallel.Resize(&w.values[m], w.length())
	if w.measured[m] {
		return values, nil
	}
	w.measured[m] = true
	clear(values)
	switch {
	case m == height:
		err = w.copyFrom(s, image.Point{}, values)
	case m == slope:
		err = w.slopes(s, values)
	case m == curvature:
		err = w.bends(c, s, values)
	case c.Flow != nil:
		err = w.copyFrom(c.Flow, image.Point{}, values)
	}
	return values, err
}

// slopes measures between each sample's neighbours, or on the border between it and its one neighbour.
func (w *weigher) slopes(s mesh.Surface, values []float32) error {
	err := w.eachAxis(s, 1, func(from, to int, back, ahead float32) {
		perMetre := 1 / (back + ahead)
		for j := from; j < to; j++ {
			grade := (w.after[j] - w.before[j]) * perMetre
			values[j] += grade * grade
		}
	})
	for j, square := range values {
		values[j] = degrees(float32(math.Sqrt(float64(square))))
	}
	return err
}

// bends measures how much the grade falls from one side of each sample to the other, averaged over the
// two axes. An axis does not bend where it meets the border.
func (w *weigher) bends(c Cover, s mesh.Surface, values []float32) error {
	heights, err := w.measure(height, c, s)
	if err != nil {
		return err
	}
	err = w.eachAxis(s, Reach, func(from, to int, back, ahead float32) {
		if back == 0 || ahead == 0 {
			return
		}
		perBack, perAhead := 0.5/back, 0.5/ahead
		for j := from; j < to; j++ {
			values[j] += (heights[j]-w.before[j])*perBack + (heights[j]-w.after[j])*perAhead
		}
	})
	for j, bend := range values {
		if bend < 0 {
			values[j] = -degrees(-bend)
		} else {
			values[j] = degrees(bend)
		}
	}
	return err
}

// eachAxis reads the heights reach samples before and after each sample, along X and then along Z. It
// calls visit for spans of samples whose two neighbours lie back and ahead metres away, which is less near the border.
func (w *weigher) eachAxis(s mesh.Surface, reach int, visit func(from, to int, back, ahead float32)) error {
	read := func(offset image.Point) error {
		if err := w.copyFrom(s, offset.Mul(-1), parallel.Resize(&w.before, w.length())); err != nil {
			return err
		}
		return w.copyFrom(s, offset, parallel.Resize(&w.after, w.length()))
	}
	span := func(from, to, position, size int, spacing float64) {
		visit(from, to, float32(float64(min(reach, position))*spacing), float32(float64(min(reach, size-1-position))*spacing))
	}
	size, spacing := s.Size(), s.Spacing()

	if err := read(image.Pt(reach, 0)); err != nil {
		return err
	}
	inner := runs(w.first.X-reach, w.step, w.count.X, max(size.X-2*reach, 0))[1]
	for row := 0; row < w.length(); row += w.count.X {
		for x := 0; x < w.count.X; {
			next := x + 1
			if x == inner.offset {
				next = max(next, x+inner.length)
			}
			span(row+x, row+next, w.first.X+x*w.step, size.X, spacing.X)
			x = next
		}
	}

	if err := read(image.Pt(0, reach)); err != nil {
		return err
	}
	for z := range w.count.Y {
		span(z*w.count.X, (z+1)*w.count.X, w.first.Y+z*w.step, size.Y, spacing.Z)
	}
	return nil
}

// degrees returns the angle of a grade that is not negative, to within 0.04 degrees.
func degrees(grade float32) float32 {
	if grade > 1 {
		return 90 - shallowDegrees(1/grade)
	}
	return shallowDegrees(grade)
}

func shallowDegrees(grade float32) float32 {
	square := grade * grade
	return grade * (57.0301 + square*(-16.5406+square*4.5105))
}
