package filter

import (
	"slices"

	"terrain-editor/mesh/parallel"
)

// blur smooths a line of heights by three box filters, which together are close to a Gaussian.
// It keeps its buffer between lines.
type blur struct {
	// wrap says that the line is a ring, whose last sample is its first. Otherwise each end
	// is continued by its mirror image, sheared to keep its slope.
	wrap   bool
	padded []float64
}

// apply blurs line in place out to a radius, in samples, that need not be whole.
// No height ends up outside those that the line had.
func (b *blur) apply(line []float64, radius float64) {
	n := len(line)
	half := min(radius/3, float64(n-2))
	low, high := slices.Min(line), slices.Max(line)
	if half <= 0 || low == high {
		return
	}
	whole := int(half)
	rim, per := half-float64(whole), 1/(2*half+1)
	for range 3 {
		padded, sum := b.pad(line, whole+1), 0.0
		for _, h := range padded[1 : 2*whole+2] {
			sum += h
		}
		ahead := padded[2*whole+2:][:n]
		for i := range line {
			line[i] = (sum + rim*(padded[i]+ahead[i])) * per
			sum += ahead[i] - padded[i+1]
		}
	}
	for i, h := range line {
		if h < low {
			line[i] = low
		} else if h > high {
			line[i] = high
		}
	}
	if b.wrap {
		line[n-1] = line[0]
	}
}

// pad returns line with more samples, fewer than it has, before and after it.
func (b *blur) pad(line []float64, more int) []float64 {
	padded, last := parallel.Resize(&b.padded, len(line)+2*more), len(line)-1
	copy(padded[more:], line)
	fitted := min(2*more+1, len(line))
	before, after := slope(line[:fitted]), slope(line[len(line)-fitted:])
	for k := 1; k <= more; k++ {
		if b.wrap {
			padded[more-k], padded[more+last+k] = line[last-k], line[k]
		} else {
			padded[more-k], padded[more+last+k] = line[k]-2*float64(k)*before, line[last-k]+2*float64(k)*after
		}
	}
	return padded
}

// slope returns the rise from one sample to the next of the straight line that fits best.
func slope(line []float64) float64 {
	n, sum := float64(len(line)), 0.0
	for i, h := range line {
		sum += (float64(i) - (n-1)/2) * (h - line[0])
	}
	return 12 * sum / (n * (n*n - 1))
}
