package mesh

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// maxMetres bounds heights and spacings far inside what float32 arithmetic on them can hold.
const maxMetres = 1e9

// Spacing is the distance between neighbouring samples, in metres.
type Spacing struct{ X, Z float64 }

// Check returns an error unless both distances are usable.
func (s Spacing) Check() error {
	const least = 1e-6
	for _, metres := range []float64{s.X, s.Z} {
		if !(metres >= least && metres <= maxMetres) {
			return fmt.Errorf("a spacing of %g m is not between %g and %g m", metres, least, maxMetres)
		}
	}
	return nil
}

// Range is an interval of heights, in metres.
type Range struct{ Low, High float64 }

// Span returns the distance from Low to High.
func (r Range) Span() float64 { return r.High - r.Low }

// Check returns an error unless Low is below High and both are usable heights.
func (r Range) Check() error {
	if !(math.Abs(r.Low) <= maxMetres && math.Abs(r.High) <= maxMetres) {
		return fmt.Errorf("the height range %g:%g is not within %g m of zero", r.Low, r.High, maxMetres)
	}
	if r.Low >= r.High {
		return fmt.Errorf("the height range %g:%g must run from low to high", r.Low, r.High)
	}
	return nil
}

// Surface is a read-only view of a [Field] as ground: the full trimesh, one vertex a sample.
// It shows later writes to the field; see [Surface.Snapshot].
type Surface struct {
	field   *Field
	spacing Spacing
}

// NewSurface places the heights of field spacing apart. The spacing must pass [Spacing.Check].
func NewSurface(field *Field, spacing Spacing) Surface { return Surface{field, spacing} }

// Snapshot returns a view that later writes do not reach, for use on another goroutine.
func (s Surface) Snapshot() Surface { return Surface{s.field.Snapshot(), s.spacing} }

// Field returns a copy of the heights that the caller may write to.
func (s Surface) Field() *Field { return s.field.Snapshot() }

// Spacing returns the distance between samples.
func (s Surface) Spacing() Spacing { return s.spacing }

// Size is [Field.Size].
func (s Surface) Size() image.Point { return s.field.Size() }

// Bounds is [Field.Bounds].
func (s Surface) Bounds() image.Rectangle { return s.field.Bounds() }

// At is [Field.At].
func (s Surface) At(x, z int) float32 { return s.field.At(x, z) }

// Read is [Field.Read].
func (s Surface) Read(region image.Rectangle, dst []float32) error { return s.field.Read(region, dst) }

// ReadEvery is [Field.ReadEvery].
func (s Surface) ReadEvery(first image.Point, step int, count image.Point, dst []float32) error {
	return s.field.ReadEvery(first, step, count, dst)
}

// Extent returns the world size: the distances from the first sample to the last.
func (s Surface) Extent() (x, z float64) {
	return float64(s.field.width-1) * s.spacing.X, float64(s.field.height-1) * s.spacing.Z
}

// Range returns the lowest and highest heights.
func (s Surface) Range() Range {
	low, high := s.field.Extremes(s.Bounds())
	return Range{float64(low), float64(high)}
}

// Box returns a box that holds the vertices of region. It is tight for the whole surface.
func (s Surface) Box(region image.Rectangle) Box {
	region = s.field.nearest(region)
	low, high := s.field.Extremes(region)
	return Box{
		Min: mgl64.Vec3{float64(region.Min.X) * s.spacing.X, float64(low), float64(region.Min.Y) * s.spacing.Z},
		Max: mgl64.Vec3{float64(region.Max.X-1) * s.spacing.X, float64(high), float64(region.Max.Y-1) * s.spacing.Z},
	}
}

// Vertex returns the position of a sample. Outside the terrain it has the height of the nearest edge sample.
func (s Surface) Vertex(sample image.Point) mgl64.Vec3 {
	return mgl64.Vec3{float64(sample.X) * s.spacing.X, float64(s.At(sample.X, sample.Y)), float64(sample.Y) * s.spacing.Z}
}

// Around returns the region of the samples within radius of (x, z) along each axis, all three in metres.
func (s Surface) Around(x, z, radius float64) image.Rectangle {
	span := func(centre, spacing float64, samples int) (first, end int) {
		limit := func(v float64) int { return int(mgl64.Clamp(v, 0, float64(samples))) }
		return limit(math.Ceil((centre - radius) / spacing)), limit(math.Floor((centre+radius)/spacing) + 1)
	}
	var region image.Rectangle
	region.Min.X, region.Max.X = span(x, s.spacing.X, s.field.width)
	region.Min.Y, region.Max.Y = span(z, s.spacing.Z, s.field.height)
	return region.Intersect(s.Bounds())
}

// Ground returns the height and the upward unit normal of the triangle under (x, z), in metres.
// Outside the terrain it answers for the nearest point of the border.
func (s Surface) Ground(x, z float64) (height float64, normal mgl64.Vec3) {
	u := mgl64.Clamp(x/s.spacing.X, 0, float64(s.field.width-1))
	v := mgl64.Clamp(z/s.spacing.Z, 0, float64(s.field.height-1))
	c := s.cellAt(int(u), int(v))
	height, perU, perV := c.plane(u-float64(c.x), v-float64(c.z))
	return height, mgl64.Vec3{-perU / s.spacing.X, 1, -perV / s.spacing.Z}.Normalize()
}

// CellTriangles returns the two triangles of the cell whose north-west sample is (x, z), as
// offsets from it, wound to face up. Diagonals alternate like those of ROAM's finest level.
func CellTriangles(x, z int) [2][3]image.Point {
	nw, ne, sw, se := image.Pt(0, 0), image.Pt(1, 0), image.Pt(0, 1), image.Pt(1, 1)
	if cutsFromNorthWest(x, z) {
		return [2][3]image.Point{{nw, sw, se}, {nw, se, ne}}
	}
	return [2][3]image.Point{{nw, sw, ne}, {ne, sw, se}}
}

func cutsFromNorthWest(x, z int) bool { return (x+z)&1 == 0 }

// cell is the square between four samples.
type cell struct {
	x, z           int
	nw, ne, sw, se float64
}

// cellAt returns the cell nearest to the one whose north-west sample is (x, z).
func (s Surface) cellAt(x, z int) cell {
	f := s.field
	x, z = min(max(x, 0), f.width-2), min(max(z, 0), f.height-2)
	return cell{x, z, float64(f.At(x, z)), float64(f.At(x+1, z)), float64(f.At(x, z+1)), float64(f.At(x+1, z+1))}
}

// diagonalSide is zero on the cell's diagonal, positive east of it and linear in u and v.
func (c cell) diagonalSide(u, v float64) float64 {
	if cutsFromNorthWest(c.x, c.z) {
		return u - v
	}
	return u + v - 1
}

// plane returns the height at (u, v), each 0 to 1 across the cell, and its rise per cell each way.
func (c cell) plane(u, v float64) (height, perU, perV float64) {
	east := c.diagonalSide(u, v) > 0
	switch falling := cutsFromNorthWest(c.x, c.z); {
	case falling && east:
		perU, perV = c.ne-c.nw, c.se-c.ne
	case falling:
		perU, perV = c.se-c.sw, c.sw-c.nw
	case east:
		perU, perV = c.se-c.sw, c.se-c.ne
		return c.se + (u-1)*perU + (v-1)*perV, perU, perV
	default:
		perU, perV = c.ne-c.nw, c.sw-c.nw
	}
	return c.nw + u*perU + v*perV, perU, perV
}
