package camera

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// Framing returns an Orbit camera that shows all of box from a little east of south.
func Framing(box mesh.Box, aspect float64) Camera {
	c := Camera{Mode: Orbit, Yaw: mgl64.DegToRad(-14), Pitch: mgl64.DegToRad(-30)}
	c.Frame(box, aspect)
	return c
}

// Frame moves the camera, without turning it, until box just fits the picture.
func (c *Camera) Frame(box mesh.Box, aspect float64) {
	var corners []mgl64.Vec3
	for i := range 8 {
		ends := [2]mgl64.Vec3{box.Min, box.Max}
		corners = append(corners, mgl64.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	c.fit(corners, box, aspect)
}

// FrameLand is like [Camera.Frame] for the ground above a height, such as the sea's, which gives
// a closer view. With little or none, it frames the whole surface.
func (c *Camera) FrameLand(s mesh.Surface, above, aspect float64) {
	const steps, fewest = 128, 64
	var land []mgl64.Vec3
	last, box := s.Size().Sub(image.Pt(1, 1)), s.Box(s.Bounds())
	for z := range steps + 1 {
		for x := range steps + 1 {
			if p := s.Vertex(image.Pt(x*last.X/steps, z*last.Y/steps)); p[1] > above {
				land = append(land, p)
			}
		}
	}
	if len(land) < fewest || min(last.X, last.Y) < fewest {
		c.Frame(box, aspect)
		return
	}
	c.fit(land, box, aspect)
}

// fit frames points that lie within box.
func (c *Camera) fit(points []mgl64.Vec3, box mesh.Box, aspect float64) {
	const margin = 1.06
	right, up, forward := c.Axes()
	// reach returns the least and most of the points along an axis, as seen through sides of this slope.
	reach := func(axis mgl64.Vec3, slope float64) (middle, width float64) {
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range points {
			p = p.Sub(box.Centre())
			low, high = min(low, p.Dot(axis)+slope*p.Dot(forward)), max(high, p.Dot(axis)-slope*p.Dot(forward))
		}
		return (low + high) / 2, high - low
	}
	slope := halfHeight / margin
	if c.Mode == Top {
		slope = 0
	}
	across, width := reach(right, slope*aspect)
	above, height := reach(up, slope)
	middle, size := box.Centre().Add(right.Mul(across)).Add(up.Mul(above)), margin*max(width/aspect, height)
	if c.Mode == Top {
		c.Eye, c.Distance = middle, max(size, nearest)
		c.Eye[1] = box.Max[1] + max(box.Max[1]-box.Min[1], 1)
		return
	}
	c.Distance = max(size/(2*halfHeight), nearest)
	c.CentreOn(middle)
	c.balance(points, right, size*aspect)
	c.balance(points, up, size)
	// Slide the pivot along the line of sight to the box's middle height, so that orbits turn about the ground.
	if level := (box.Centre()[1] - c.Eye[1]) / forward[1]; level > c.Distance/2 && level < c.Distance*2 {
		c.Distance = level
	}
}

// balance slides the camera along one of the picture's axes, by at most reach, until the points
// leave equal margins. Near points move more than far ones, so it searches.
func (c *Camera) balance(points []mgl64.Vec3, axis mgl64.Vec3, reach float64) {
	forward := c.Forward()
	for range 24 {
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range points {
			p = p.Sub(c.Eye)
			slope := p.Dot(axis) / max(p.Dot(forward), nearest)
			low, high = min(low, slope), max(high, slope)
		}
		reach /= 2
		c.Eye = c.Eye.Add(axis.Mul(math.Copysign(reach, low+high)))
	}
}
