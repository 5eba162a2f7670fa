package mesh

import (
	"image"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Ray is the half-line Origin + t*Direction, for t from 0.
type Ray struct{ Origin, Direction mgl64.Vec3 }

// At returns the point at t.
func (r Ray) At(t float64) mgl64.Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

// span is an interval of a ray's t.
type span struct{ from, to float64 }

// through returns the part of the ray inside box.
func (r Ray) through(box Box) (inside span, ok bool) {
	inside = span{0, math.Inf(1)}
	for axis := range 3 {
		origin, direction := r.Origin[axis], r.Direction[axis]
		if direction == 0 {
			if origin < box.Min[axis] || origin > box.Max[axis] {
				return inside, false
			}
			continue
		}
		a, b := (box.Min[axis]-origin)/direction, (box.Max[axis]-origin)/direction
		inside = span{max(inside.from, min(a, b)), min(inside.to, max(a, b))}
	}
	return inside, inside.from <= inside.to && !math.IsInf(inside.to, 1)
}

// squares yields, in order, the squares of a grid that the ray passes over during whole.
func (r Ray) squares(side float64, whole span) iter.Seq2[image.Point, span] {
	return func(yield func(image.Point, span) bool) {
		start := r.At(whole.from)
		square := image.Pt(int(math.Floor(start[0]/side)), int(math.Floor(start[2]/side)))
		exit := func(index, axis int) (t float64, step int) {
			switch direction := r.Direction[axis]; {
			case direction > 0:
				return (float64(index+1)*side - r.Origin[axis]) / direction, 1
			case direction < 0:
				return (float64(index)*side - r.Origin[axis]) / direction, -1
			}
			return math.Inf(1), 0
		}
		for from := whole.from; ; {
			exitX, stepX := exit(square.X, 0)
			exitZ, stepZ := exit(square.Y, 2)
			to := max(from, min(exitX, exitZ, whole.to))
			if !yield(square, span{from, to}) || to >= whole.to {
				return
			}
			if from = to; exitX < exitZ {
				square.X += stepX
			} else {
				square.Y += stepZ
			}
		}
	}
}

// Raycast returns the first point at which ray comes down onto the full trimesh.
// Ground met from below is passed through.
func (s Surface) Raycast(ray Ray) (hit mgl64.Vec3, ok bool) {
	inSamples := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0] / s.spacing.X, v[1], v[2] / s.spacing.Z} }
	local := Ray{inSamples(ray.Origin), inSamples(ray.Direction)}
	heights := s.Range()
	// The margin gives a level terrain some thickness to pass through.
	margin := 1e-6 * (1 + math.Abs(heights.Low) + math.Abs(heights.High) + math.Abs(ray.Origin[1]))
	whole, ok := local.through(Box{
		Min: mgl64.Vec3{0, heights.Low - margin, 0},
		Max: mgl64.Vec3{float64(s.field.width - 1), heights.High + margin, float64(s.field.height - 1)},
	})
	if !ok {
		return hit, false
	}
	for square, overTile := range local.squares(tileSide, whole) {
		corner := square.Mul(tileSide)
		_, highest := s.field.Extremes(image.Rectangle{corner, corner.Add(image.Pt(tileSide+1, tileSide+1))})
		if min(local.At(overTile.from)[1], local.At(overTile.to)[1]) > float64(highest)+margin {
			continue
		}
		for square, overCell := range local.squares(1, overTile) {
			if t, ok := s.cellAt(square.X, square.Y).landing(local, overCell); ok {
				return ray.At(t), true
			}
		}
	}
	return hit, false
}

// landing returns when a ray, in sample units, comes down onto the cell during over.
func (c cell) landing(ray Ray, over span) (t float64, ok bool) {
	probe := func(t float64) (clearance, side float64) {
		p := ray.At(t)
		u, v := p[0]-float64(c.x), p[2]-float64(c.z)
		height, _, _ := c.plane(u, v)
		return p[1] - height, c.diagonalSide(u, v)
	}
	// Clearance is linear in t on each side of the diagonal.
	first, firstSide := probe(over.from)
	last, lastSide := probe(over.to)
	crossing := over.to
	if firstSide*lastSide < 0 {
		crossing = over.from + (over.to-over.from)*firstSide/(firstSide-lastSide)
	}
	middle, _ := probe(crossing)
	const touching = 1e-9 // metres; neighbouring cells round their shared edge differently
	switch {
	case first >= -touching && middle < first && middle <= 0:
		return over.from + (crossing-over.from)*first/(first-middle), true
	case middle > 0 && last <= 0:
		return crossing + (over.to-crossing)*middle/(middle-last), true
	}
	return 0, false
}
