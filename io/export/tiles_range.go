package export

import (
	"math"

	"terrain-editor/mesh"
)

// holdsLevels reports whether the format holds 16-bit levels across a range.
func (f Format) holdsLevels() bool { return f == PNG || f == R16 }

// topLevel returns the value that stands for the top of the range. Unity and Unreal divide by 65536,
// and doing the same keeps the numbers to type both exact and tidy.
func (p Preset) topLevel() float64 {
	if p == Unity || p == Unreal {
		return 1 << 16
	}
	return math.MaxUint16
}

// withHeadroom widens heights by an eighth each way, a metre at least, and on to multiples of
// 1, 2 or 5 times a power of ten.
func withHeadroom(heights mesh.Range) mesh.Range {
	margin := max(heights.Span()/8, 1)
	step := math.Pow10(int(math.Log10(margin)))
	if 5*step <= margin {
		step *= 5
	} else if 2*step <= margin {
		step *= 2
	}
	return mesh.Range{Low: math.Floor((heights.Low-margin)/step) * step, High: math.Ceil((heights.High+margin)/step) * step}
}

func checkTileRange(surface mesh.Surface, have mesh.Range) error {
	heights := surface.Range()
	// Heights are float32, so one that was imported at the end of this very range may lie just outside it.
	if float32(heights.Low) >= float32(have.Low) && float32(heights.High) <= float32(have.High) {
		return nil
	}
	return &RangeError{Have: have, Need: withHeadroom(heights)}
}
