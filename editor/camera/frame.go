package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// Framing returns an Orbit camera that shows all of box from the south-south-east.
func Framing(box mesh.Box, aspect float64) Camera {
	c := Camera{Mode: Orbit, Yaw: mgl64.DegToRad(-20), Pitch: mgl64.DegToRad(-30)}
	c.Frame(box, aspect)
	return c
}

// Frame moves the camera, without turning it, until box just fits the picture.
func (c *Camera) Frame(box mesh.Box, aspect float64) {
	const margin = 1.04
	size := box.Max.Sub(box.Min)
	if c.Mode == Top {
		c.Distance = max(margin*max(size[2], size[0]/aspect), nearest)
		c.Eye = box.Centre()
		c.Eye[1] = box.Max[1] + max(size[1], 1)
		return
	}
	// Each corner limits how far the eye may come towards each side of the picture.
	right, up, forward := c.Axes()
	fit := func(axis mgl64.Vec3, half float64) (shift, distance float64) {
		low, high := math.Inf(1), math.Inf(-1)
		for corner := range 8 {
			var p mgl64.Vec3
			for i := range p {
				p[i] = size[i] * (float64(corner>>i&1) - 0.5)
			}
			low = min(low, p.Dot(axis)+half*p.Dot(forward))
			high = max(high, p.Dot(axis)-half*p.Dot(forward))
		}
		return (low + high) / 2, (high - low) / (2 * half)
	}
	across, forWidth := fit(right, halfHeight*aspect/margin)
	above, forHeight := fit(up, halfHeight/margin)
	c.Distance = max(forWidth, forHeight, nearest)
	c.CentreOn(box.Centre().Add(right.Mul(across)).Add(up.Mul(above)))
	// Slide the pivot along the line of sight to the box's middle height, so that orbits turn about the ground.
	if level := (box.Centre()[1] - c.Eye[1]) / forward[1]; level > c.Distance/2 && level < c.Distance*2 {
		c.Distance = level
	}
}
