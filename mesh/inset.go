package mesh

import "math"

// insetLine returns the resampler of lines that lose head samples at their start and tail at their
// end. It follows the same curves as a whole line's, so a part matches the whole.
func insetLine(before, after int, head, tail float64, monotone bool) func(src, dst []float32) {
	last := float64(before - 1)
	ratio := (last - head - tail) / float64(after-1)
	position := func(i int) float64 { return min(head+float64(i)*ratio, last) }
	if ratio > 1 {
		a := make(averager, after)
		for i := range a {
			const least = 1e-6 // at the very end of a line the mean is of a point
			centre := min(max(position(i), least), last-least)
			reach := max(min(ratio/2, ratio-1, centre, last-centre), least)
			a[i] = meanOver(centre, reach, before)
		}
		return a.apply
	}
	return func(src, dst []float32) {
		for i := range dst {
			whole, t := math.Modf(position(i))
			cell := int(whole)
			d := rise(src, cell)
			start, end := tangent(rise(src, cell-1), d, monotone), tangent(d, rise(src, cell+1), monotone)
			dst[i] = float32(float64(src[cell]) + t*(start+t*(3*d-2*start-end+t*(start+end-2*d))))
		}
	}
}
