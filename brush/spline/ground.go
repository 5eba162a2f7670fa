package spline

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/interp"
	"terrain-editor/mesh"
)

// grid places a terrain's samples about its middle.
type grid struct {
	last    image.Point // the south-east sample
	spacing mesh.Spacing
	middle  mgl64.Vec2 // in the world
}

func (g grid) x(column int) float64 { return (float64(column) - float64(g.last.X)/2) * g.spacing.X }
func (g grid) z(row int) float64    { return (float64(row) - float64(g.last.Y)/2) * g.spacing.Z }

// within returns the samples between two corners.
func (g grid) within(low, high mgl64.Vec2) image.Rectangle {
	var r image.Rectangle
	r.Min.X, r.Max.X = wholes((low[0]+g.middle[0])/g.spacing.X, (high[0]+g.middle[0])/g.spacing.X, 0, g.last.X+1)
	r.Min.Y, r.Max.Y = wholes((low[1]+g.middle[1])/g.spacing.Z, (high[1]+g.middle[1])/g.spacing.Z, 0, g.last.Y+1)
	if r.Empty() {
		return image.Rectangle{}
	}
	return r
}

// around returns the samples within x and z metres of the rectangle that holds two places.
func (g grid) around(a, b mgl64.Vec2, x, z float64) image.Rectangle {
	return g.within(mgl64.Vec2{min(a[0], b[0]) - x, min(a[1], b[1]) - z}, mgl64.Vec2{max(a[0], b[0]) + x, max(a[1], b[1]) + z})
}

// cellsOf returns the samples that reading the ground between two corners may use.
func (g grid) cellsOf(low, high mgl64.Vec2) image.Rectangle {
	for axis, spacing := range [...]float64{g.spacing.X, g.spacing.Z} {
		edge := g.middle[axis]
		low[axis], high[axis] = mgl64.Clamp(low[axis], -edge, edge)-spacing, mgl64.Clamp(high[axis], -edge, edge)+spacing
	}
	return g.within(low, high)
}

// wholes narrows a half-open range that is not negative to the numbers from low to high, with a
// little to spare for rounding.
func wholes(low, high float64, first, end int) (int, int) {
	const spare = 1e-3
	from, to := float64(first), float64(end)
	return int(mgl64.Clamp(low+(1-spare), from, to)), int(mgl64.Clamp(high+(1+spare), from, to))
}

// ground reads heights in a way that gives the same bits in a mirror, which the trimesh, with its
// diagonals, does not. Outside the terrain it answers for the nearest point of the border.
type ground struct {
	grid
	surface mesh.Surface
}

func newGround(s mesh.Surface) ground {
	width, depth := s.Extent()
	return ground{grid{s.Size().Sub(image.Pt(1, 1)), s.Spacing(), mgl64.Vec2{width / 2, depth / 2}}, s}
}

// between returns the samples on each side of a place on one axis, and its share of the way outwards.
func between(metres, spacing float64, last int) (inner, outer int, share float64) {
	u := min(math.Abs(metres)/spacing+float64(last)/2, float64(last))
	inner = min(int(u), last-1)
	if share = u - float64(inner); metres < 0 {
		return last - inner, last - inner - 1, share
	}
	return inner, inner + 1, share
}

// cell returns the four heights around a place, and where it is among them.
func (g ground) cell(at mgl64.Vec2) (h [4]float64, u, v float64) {
	x0, x1, u := between(at[0], g.spacing.X, g.last.X)
	z0, z1, v := between(at[1], g.spacing.Z, g.last.Y)
	s := g.surface
	return [4]float64{float64(s.At(x0, z0)), float64(s.At(x1, z0)), float64(s.At(x0, z1)), float64(s.At(x1, z1))}, u, v
}

func (g ground) height(at mgl64.Vec2) float64 {
	h, u, v := g.cell(at)
	return interp.Mix(interp.Mix(h[0], h[1], u), interp.Mix(h[2], h[3], u), v)
}

// lowest returns the lowest sample of the cells that lie between two places.
func (g ground) lowest(from, to mgl64.Vec2) float64 {
	const mostLooks = 256
	way := to.Sub(from)
	looks := math.Ceil(min(2*max(math.Abs(way[0])/g.spacing.X, math.Abs(way[1])/g.spacing.Z), mostLooks))
	low := math.Inf(1)
	for i := range int(looks) + 1 {
		h, _, _ := g.cell(from.Add(way.Mul(float64(i) / max(looks, 1))))
		low = min(low, h[0], h[1], h[2], h[3])
	}
	return low
}
