package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

const (
	steepest = 89.5 * math.Pi / 180
	// Distance stays between these, in metres.
	nearest, furthest = 1e-3, 1e10
)

// Look turns the camera about its eye, by radians. Top does not turn.
func (c *Camera) Look(yaw, pitch float64) {
	if c.Mode != Top {
		c.Yaw = math.Remainder(c.Yaw+yaw, 2*math.Pi)
		c.Pitch = mgl64.Clamp(c.Pitch+pitch, -steepest, steepest)
	}
}

// Orbit turns the camera like [Camera.Look], but about its pivot.
func (c *Camera) Orbit(yaw, pitch float64) {
	pivot := c.Pivot()
	c.Look(yaw, pitch)
	c.CentreOn(pivot)
}

// Pan drags what lies at the pivot by fractions of the picture's height.
func (c *Camera) Pan(right, down float64) {
	toRight, toTop, _ := c.Axes()
	c.Eye = c.Eye.Add(toRight.Mul(-right).Add(toTop.Mul(down)).Mul(c.pictureHeight(c.Distance)))
}

// Zoom multiplies the distance to a point by factor. The point keeps its place in the picture.
func (c *Camera) Zoom(towards mgl64.Vec3, factor float64) {
	if c.Mode == Top {
		towards[1] = c.Eye[1]
	} else if depth := towards.Sub(c.Eye).Dot(c.Forward()); depth > 0 {
		c.Distance = depth // the pivot joins what is being looked at
	}
	distance := mgl64.Clamp(c.Distance*factor, nearest, furthest)
	if c.Distance > 0 {
		c.Eye = towards.Add(c.Eye.Sub(towards).Mul(distance / c.Distance))
	}
	c.Distance = distance
}

// Move flies the camera by metres: to its right, straight up, and where it looks.
// In Top, forward is north and up widens the picture.
func (c *Camera) Move(right, up, forward float64) {
	toRight, toTop, ahead := c.Axes()
	if c.Mode == Top {
		c.Distance = mgl64.Clamp(c.Distance+up, min(c.Distance, 1), furthest)
		ahead, up = toTop, 0
	}
	c.Eye = c.Eye.Add(toRight.Mul(right)).Add(ahead.Mul(forward)).Add(mgl64.Vec3{0, up, 0})
}

// CentreOn moves the camera, without turning it, so that point is its pivot.
func (c *Camera) CentreOn(point mgl64.Vec3) {
	if c.Mode == Top {
		c.Eye[0], c.Eye[2] = point[0], point[2]
		return
	}
	c.Eye = point.Sub(c.Forward().Mul(c.Distance))
}

// KeepAbove lifts an eye that is under the ground or grazing it. Beyond the border the nearest
// ground counts. In Top it sets the eye above the highest ground.
func (c *Camera) KeepAbove(s mesh.Surface) {
	if c.Mode == Top {
		heights := s.Range()
		c.Eye[1] = heights.High + max(heights.Span(), 1)
		return
	}
	spacing := s.Spacing()
	clearance := min(0.5, spacing.X, spacing.Z)
	ground, _ := s.Ground(c.Eye[0], c.Eye[2])
	c.Eye[1] = max(c.Eye[1], ground+clearance)
}

// SetMode changes the mode, keeping the ground in the middle of the picture there, at about the same size.
func (c *Camera) SetMode(mode Mode, s mesh.Surface) {
	if mode == c.Mode {
		return
	}
	if c.Mode == Top {
		ground, _ := s.Ground(c.Eye[0], c.Eye[2])
		c.Mode, c.Distance = mode, c.Distance/(2*halfHeight)
		c.CentreOn(mgl64.Vec3{c.Eye[0], ground, c.Eye[2]})
	} else {
		if hit, ok := s.Raycast(mesh.Ray{Origin: c.Eye, Direction: c.Forward()}); ok {
			c.Distance = max(hit.Sub(c.Eye).Len(), nearest)
		}
		if mode == Top {
			c.Eye, c.Distance = c.Pivot(), c.pictureHeight(c.Distance)
		}
		c.Mode = mode
	}
	c.KeepAbove(s)
}
