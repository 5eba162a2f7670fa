package repair

import (
	"iter"
	"math"
	"slices"

	"terrain-editor/mesh"
)

// rises yields the sizes of two successive changes of height along an even spread of rows and columns.
func rises(f *mesh.Field) iter.Seq2[float64, float64] {
	const lines = 24
	change := func(a, b float32) float64 { return math.Abs(float64(a) - float64(b)) }
	return func(yield func(float64, float64) bool) {
		size := f.Size()
		walk := func(samples int, at func(int) float32) bool {
			for i, a, b := 2, at(0), at(1); i < samples; i++ {
				c := at(i)
				if !yield(change(a, b), change(b, c)) {
					return false
				}
				a, b = b, c
			}
			return true
		}
		for line := range lines {
			x, z := (2*line+1)*size.X/(2*lines), (2*line+1)*size.Y/(2*lines)
			if !walk(size.X, func(i int) float32 { return f.At(i, z) }) || !walk(size.Y, func(i int) float32 { return f.At(x, i) }) {
				return
			}
		}
	}
}

// Step returns the distance between the levels that the heights were rounded to, or 0 if they
// show none. It is for heights whose file does not say.
func Step(f *mesh.Field) float64 {
	var changes []float64
	for change := range rises(f) {
		if change > 0 {
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		return 0
	}
	slices.Sort(changes)
	step, onLevels := changes[len(changes)/20], 0 // not the very least, which may be in a filled void
	for _, change := range changes {
		if math.Abs(math.Remainder(change, step)) < step/50 {
			onLevels++
		}
	}
	// A few levels are plateaus and cliffs, not rounded slopes.
	const fewestLevels = 12
	if low, high := f.Extremes(f.Bounds()); onLevels < len(changes)*9/10 || float64(high-low) < fewestLevels*step {
		return 0
	}
	return step
}

// Terraced reports whether levels step apart are few enough to be seen, and make treads on the slopes.
func Terraced(f *mesh.Field, step float64) bool {
	const mostLevels = 1024
	if low, high := f.Extremes(f.Bounds()); float64(high-low) > mostLevels*step {
		return false
	}
	sloping, treads := 0, 0
	for a, b := range rises(f) {
		if a+b > 0 {
			sloping++
			if min(a, b) == 0 && a+b < gentleRiser*step {
				treads++
			}
		}
	}
	return treads*20 > sloping
}
