// Package plane is geometry as on a map. Vectors are east and south.
package plane

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Nearest returns the point of a segment that is nearest to p.
func Nearest(from, to, p mgl64.Vec2) mgl64.Vec2 {
	run := to.Sub(from)
	if length := run.LenSqr(); length > 0 {
		return from.Add(run.Mul(mgl64.Clamp(p.Sub(from).Dot(run)/length, 0, 1)))
	}
	return from
}

// NearestOnLine returns the point of a line that is nearest to p, and the index at which its segment
// begins. The line has at least one point.
func NearestOnLine(line []mgl64.Vec2, p mgl64.Vec2) (point mgl64.Vec2, segment int) {
	point, least := line[0], math.Inf(1)
	for i := range len(line) - 1 {
		if near := Nearest(line[i], line[i+1], p); near.Sub(p).LenSqr() < least {
			point, segment, least = near, i, near.Sub(p).LenSqr()
		}
	}
	return point, segment
}
