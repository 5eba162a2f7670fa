package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/internal/plane"
	"terrain-editor/mesh"
)

// Obstacles are the things that stand on a terrain.
type Obstacles interface {
	// AppendFaces adds every triangle that reaches into box, and perhaps some others.
	AppendFaces(dst []Face, box mesh.Box) []Face
}

// Face is a triangle of an obstacle.
type Face struct {
	Corners  [3]mgl64.Vec3 // anticlockwise from the front
	Walkable bool
	// Closed marks part of a watertight skin. It stops nobody from behind, so whoever starts inside can leave.
	Closed bool
}

// normal is as long as twice the face's area.
func (f *Face) normal() mgl64.Vec3 {
	return f.Corners[1].Sub(f.Corners[0]).Cross(f.Corners[2].Sub(f.Corners[0]))
}

// slice is the part of a face between two heights: a convex polygon, with X and Z measured from the body's axis.
type slice struct {
	corners [5]mgl64.Vec3
	count   int
}

func (f *Face) between(low, high float64, axis mgl64.Vec2) slice {
	s := slice{count: 3}
	for i, corner := range f.Corners {
		s.corners[i] = mgl64.Vec3{corner[0] - axis[0], corner[1], corner[2] - axis[1]}
	}
	s.cut(low, 1)
	s.cut(high, -1)
	return s
}

// cut keeps what lies above a height, or with a side of -1 below it.
func (s *slice) cut(height, side float64) {
	whole := *s
	s.count = 0
	add := func(p mgl64.Vec3) {
		if s.count < len(s.corners) { // only rounding could make more
			s.corners[s.count] = p
			s.count++
		}
	}
	for i := range whole.count {
		from, to := whole.edge(i)
		before, after := side*(from[1]-height), side*(to[1]-height)
		if before >= 0 {
			add(from)
		}
		if (before >= 0) != (after >= 0) {
			add(from.Add(to.Sub(from).Mul(before / (before - after))))
		}
	}
}

func (s *slice) edge(i int) (from, to mgl64.Vec3) {
	if i+1 == s.count {
		return s.corners[i], s.corners[0]
	}
	return s.corners[i], s.corners[i+1]
}

func flat(p mgl64.Vec3) mgl64.Vec2 { return mgl64.Vec2{p[0], p[2]} }

// covers reports whether the slice lies over or under p.
func (s *slice) covers(p mgl64.Vec2) bool {
	const sliver = 1e-12 // square metres
	var left, right float64
	for i := range s.count {
		from, to := s.edge(i)
		area := (from[0]-p[0])*(to[2]-p[1]) - (from[2]-p[1])*(to[0]-p[0])
		left, right = max(left, area), max(right, -area)
	}
	return (left > sliver) != (right > sliver)
}

// nearest returns the way from the axis to the nearest point of a slice that is not empty.
func (s *slice) nearest() (best mgl64.Vec2) {
	if s.covers(best) {
		return best
	}
	best = flat(s.corners[0])
	for i := range s.count {
		from, to := s.edge(i)
		if p := plane.Nearest(flat(from), flat(to), mgl64.Vec2{}); p.LenSqr() < best.LenSqr() {
			best = p
		}
	}
	return best
}

// behind reports whether the whole slice is at least so far from the axis in a direction.
func (s *slice) behind(direction mgl64.Vec2, distance float64) bool {
	for _, corner := range s.corners[:s.count] {
		if flat(corner).Dot(direction) < distance {
			return false
		}
	}
	return true
}

// highest returns the greatest height within radius of the axis, of a slice that rises by so much
// a metre; or -Inf. That is where an edge enters or leaves the circle, or at the circle's top.
func (s *slice) highest(radius float64, rise mgl64.Vec2) float64 {
	best := math.Inf(-1)
	var top mgl64.Vec2
	if steepness := rise.Len(); steepness > 0 {
		top = rise.Mul(radius / steepness)
	}
	if s.covers(top) {
		return s.corners[0][1] + rise.Dot(top.Sub(flat(s.corners[0])))
	}
	for i := range s.count {
		from, to := s.edge(i)
		start, run := flat(from), flat(to.Sub(from))
		length := run.LenSqr()
		if length == 0 {
			continue
		}
		middle := -start.Dot(run) / length
		room := radius*radius - start.Add(run.Mul(middle)).LenSqr()
		if room < 0 {
			continue
		}
		half := math.Sqrt(room / length)
		if enter, leave := max(middle-half, 0), min(middle+half, 1); enter <= leave {
			best = max(best, from[1]+enter*(to[1]-from[1]), from[1]+leave*(to[1]-from[1]))
		}
	}
	return best
}
