package erosion

import (
	"image"
	"math"

	"terrain-editor/mesh"
)

// Window is a rectangle of heights for a brush to erode in place. Its methods treat west and east
// alike, and north and south, so a mirrored window gives exactly the mirrored result.
type Window struct {
	Size    image.Point
	Spacing mesh.Spacing
	// Heights and Weights hold (x, z) at z*Size.X + x. Weights, from 0 to 1, scale the work;
	// a sample whose weight is 0 does not change.
	Heights, Weights []float32
}

// divide cuts seconds into at most limit equal steps, of which rate whole ones take a second.
// It returns their number and the share of a whole step that each is.
func divide(seconds, rate, limit float64) (steps int, share float32) {
	if !(seconds > 0) {
		return 0, 0
	}
	whole := min(seconds*rate, limit)
	return int(math.Ceil(whole)), float32(whole / math.Ceil(whole))
}
