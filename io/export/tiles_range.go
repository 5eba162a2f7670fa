package export

import (
	"fmt"
	"math"

	"terrain-editor/mesh"
)

// RangeError says that the terrain has heights that tiles spanning [Settings.TileRange] would clip.
type RangeError struct {
	Have mesh.Range // the tile range that was given
	Need mesh.Range // one that would do, with headroom
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("the terrain reaches outside the tiles' height range %g:%g; %g:%g would hold it, but changes every tile and the scale in the engine",
		e.Have.Low, e.Have.High, e.Need.Low, e.Need.High)
}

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
