// Package camera holds the viewpoint: where it is, how it moves and what it sees.
package camera

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/roam"
)

// Mode is a way of viewing and moving.
type Mode string

// The modes. Orbit and Fly are in perspective; Top is orthographic, with north up.
const (
	Orbit Mode = "orbit"
	Fly   Mode = "fly"
	Top   Mode = "top"
)

// fieldOfView is the angle from the bottom of a perspective picture to its top, in radians.
const fieldOfView = 45 * math.Pi / 180

// Camera is a viewpoint. Top ignores Yaw and Pitch, and keeps them for the way back.
type Camera struct {
	Mode     Mode       `json:"mode"`
	Eye      mgl64.Vec3 `json:"eye"`
	Yaw      float64    `json:"yaw"`      // radians clockwise from north
	Pitch    float64    `json:"pitch"`    // radians above level
	Distance float64    `json:"distance"` // metres to the pivot; in Top, the height of the picture
}

// halfHeight is half the height of a perspective picture one metre from the eye.
var halfHeight = math.Tan(fieldOfView / 2)

// Axes returns the unit vectors to the picture's right, to its top and into it.
func (c Camera) Axes() (right, up, forward mgl64.Vec3) {
	if c.Mode == Top {
		return mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 0, -1}, mgl64.Vec3{0, -1, 0}
	}
	sinYaw, cosYaw := math.Sincos(c.Yaw)
	sinPitch, cosPitch := math.Sincos(c.Pitch)
	right = mgl64.Vec3{cosYaw, 0, sinYaw}
	forward = mgl64.Vec3{sinYaw * cosPitch, sinPitch, -cosYaw * cosPitch}
	return right, right.Cross(forward), forward
}

// Forward returns the unit vector into the picture.
func (c Camera) Forward() mgl64.Vec3 {
	_, _, forward := c.Axes()
	return forward
}

// Pivot returns the point that the camera orbits. In Top only its X and Z mean anything.
func (c Camera) Pivot() mgl64.Vec3 { return c.Eye.Add(c.Forward().Mul(c.Distance)) }

// pictureHeight returns the metres from the picture's bottom to its top, depth metres ahead.
func (c Camera) pictureHeight(depth float64) float64 {
	if c.Mode == Top {
		return c.Distance
	}
	return 2 * halfHeight * depth
}

// Ray returns the line of sight, of unit direction, through a point of the picture.
// u and v run from 0 to 1 from the top left; aspect is the picture's width over its height.
func (c Camera) Ray(u, v, aspect float64) mesh.Ray {
	right, up, forward := c.Axes()
	offset := right.Mul((u - 0.5) * aspect).Add(up.Mul(0.5 - v)).Mul(c.pictureHeight(1))
	if c.Mode == Top {
		return mesh.Ray{Origin: c.Eye.Add(offset), Direction: forward}
	}
	return mesh.Ray{Origin: c.Eye, Direction: forward.Add(offset).Normalize()}
}

// Project is the inverse of [Camera.Ray]. Unless inFront, u and v are zero.
func (c Camera) Project(p mgl64.Vec3, aspect float64) (u, v float64, inFront bool) {
	right, up, forward := c.Axes()
	p = p.Sub(c.Eye)
	height := c.pictureHeight(p.Dot(forward))
	if height <= 0 {
		return 0, 0, false
	}
	return 0.5 + p.Dot(right)/(height*aspect), 0.5 - p.Dot(up)/height, true
}

// View returns what a mesh must adapt to for a picture of this many pixels.
func (c Camera) View(size image.Point) roam.View {
	right, up, forward := c.Axes()
	height := c.pictureHeight(1)
	width := height * float64(size.X) / float64(size.Y)
	side := func(inwards mgl64.Vec3, half float64) mgl64.Vec4 {
		if c.Mode == Top {
			return inwards.Vec4(half - inwards.Dot(c.Eye))
		}
		normal := inwards.Add(forward.Mul(half)).Normalize()
		return normal.Vec4(-normal.Dot(c.Eye))
	}
	// Nothing is too near or too far to see.
	everything := mgl64.Vec4{0, 0, 0, math.MaxFloat32}
	view := roam.View{
		Eye: c.Eye,
		Frustum: mesh.Frustum{
			side(right, width/2), side(right.Mul(-1), width/2), side(up, height/2), side(up.Mul(-1), height/2),
			everything, everything,
		},
		PixelsPerMetre: float64(size.Y) / height,
		Orthographic:   c.Mode == Top,
	}
	if c.Mode != Top {
		view.Frustum[4] = forward.Vec4(-forward.Dot(c.Eye))
	}
	return view
}
