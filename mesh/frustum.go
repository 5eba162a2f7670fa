package mesh

import "github.com/go-gl/mathgl/mgl64"

// Box is an axis-aligned box.
type Box struct{ Min, Max mgl64.Vec3 }

// Centre returns the middle of the box.
func (b Box) Centre() mgl64.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Distance returns how far point is from the box; zero inside it.
func (b Box) Distance(point mgl64.Vec3) float64 {
	var gap mgl64.Vec3
	for axis := range gap {
		gap[axis] = max(b.Min[axis]-point[axis], point[axis]-b.Max[axis], 0)
	}
	return gap.Len()
}

// Frustum is the left, right, bottom, top, near and far planes of a view. A point p is inside
// plane (a, b, c, d) when a*p.X + b*p.Y + c*p.Z + d, its distance from it, is not negative.
// The zero Frustum holds everything.
type Frustum [6]mgl64.Vec4

// NewFrustum returns the volume that an OpenGL world-to-clip matrix shows.
func NewFrustum(worldToClip mgl64.Mat4) Frustum {
	var f Frustum
	for axis := range 3 {
		f[2*axis] = worldToClip.Row(3).Add(worldToClip.Row(axis))
		f[2*axis+1] = worldToClip.Row(3).Sub(worldToClip.Row(axis))
	}
	for i, plane := range f {
		if length := plane.Vec3().Len(); length > 0 {
			f[i] = plane.Mul(1 / length)
		}
	}
	return f
}

// Excludes reports whether box lies wholly outside one of the planes.
func (f *Frustum) Excludes(box Box) bool {
	for _, plane := range f {
		furthest := plane[3]
		for axis := range 3 {
			furthest += max(plane[axis]*box.Min[axis], plane[axis]*box.Max[axis])
		}
		if furthest < 0 {
			return true
		}
	}
	return false
}
