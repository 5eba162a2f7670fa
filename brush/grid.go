package brush

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// grid measures samples from the middle of the terrain. A sample and its mirror image then have
// coordinates that differ only in sign, and all that is computed from them rounds alike.
type grid struct {
	size    image.Point
	spacing mesh.Spacing
}

func (g grid) east(x int) float64  { return float64(float64(2*x-g.size.X+1) * (g.spacing.X / 2)) }
func (g grid) south(z int) float64 { return float64(float64(2*z-g.size.Y+1) * (g.spacing.Z / 2)) }

// centred measures a place in the world from the middle.
func (g grid) centred(at mgl64.Vec2) mgl64.Vec2 { return at.Add(mgl64.Vec2{g.east(0), g.south(0)}) }

// within returns the samples in the box between two centred corners.
func (g grid) within(low, high mgl64.Vec2) image.Rectangle {
	span := func(low, high, spacing float64, samples int) (first, end int) {
		n := float64(samples)
		index := func(halfCells float64) int { return int(clamp(halfCells, -n, n+1)) + samples - 1 }
		return (index(math.Ceil(2*low/spacing)) + 1) >> 1, index(math.Floor(2*high/spacing))>>1 + 1
	}
	var region image.Rectangle
	region.Min.X, region.Max.X = span(low[0], high[0], g.spacing.X, g.size.X)
	region.Min.Y, region.Max.Y = span(low[1], high[1], g.spacing.Z, g.size.Y)
	return region.Intersect(image.Rectangle{Max: g.size})
}

// axis is a linear function of place: zero at origin, and growing by gradient for each metre.
type axis struct{ origin, gradient mgl64.Vec2 }

// ruler is an axis over a region: its value at a sample is columns[x] + rows[z]. Such a sum is
// the same when a quarter turn swaps its terms.
type ruler[T float32 | float64] struct{ columns, rows []T }

func (r *ruler[T]) lay(g grid, a axis, region image.Rectangle) {
	for x := range parallel.Resize(&r.columns, region.Dx()) {
		r.columns[x] = T(a.gradient[0] * (g.east(region.Min.X+x) - a.origin[0]))
	}
	for z := range parallel.Resize(&r.rows, region.Dy()) {
		r.rows[z] = T(a.gradient[1] * (g.south(region.Min.Y+z) - a.origin[1]))
	}
}
