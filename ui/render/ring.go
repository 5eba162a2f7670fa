package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
)

// ringUniforms is the ring's part of the block in frame.glsl.
type ringUniforms struct {
	centre        mgl32.Vec2 // from the eye
	radius, inner float32
	colour        mgl32.Vec3
	copyCount     float32
	turn          mgl32.Vec2    // the cosine and sine of the pattern's rotation
	reach         mgl32.Vec2    // from the pattern's middle to its sides
	copies        [8]mgl32.Vec4 // x and z, like centre
}

func (r Ring) uniforms(eye mgl64.Vec3) (u ringUniforms) {
	if r.Radius <= 0 {
		return u
	}
	u.centre, u.colour, u.radius, u.inner = vec2(r.X-eye[0], r.Z-eye[2]), r.Colour, float32(r.Radius), float32(r.Inner)
	sine, cosine := math.Sincos(mgl64.DegToRad(r.Rotation))
	if u.turn = vec2(cosine, sine); r.Pattern != nil {
		u.reach = vec2(r.Radius*min(1, r.Pattern.Aspect()), r.Radius*min(1, 1/r.Pattern.Aspect()))
	}
	for i, at := range r.Copies[:min(len(r.Copies), len(u.copies))] {
		u.copies[i], u.copyCount = vec2(at[0]-eye[0], at[1]-eye[2]).Vec4(0, 0), float32(i+1)
	}
	return u
}

// footprint is the picture of a ring's pattern.
type footprint struct {
	pattern *brush.Pattern
	texture texture
}

// follow uploads a pattern if it is new, and reports whether it was. Nil leaves the last one.
func (f *footprint) follow(pattern *brush.Pattern) bool {
	if pattern == f.pattern || pattern == nil {
		return false
	}
	const side = 256
	values := make([]float32, side*side)
	for i := range values {
		values[i] = float32(pattern.At((float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side))
	}
	if f.pattern = pattern; f.texture.name == 0 {
		f.texture = newTexture2D(patternUnit, oneFloat, image.Pt(side, side))
	}
	f.texture.write(image.Rect(0, 0, side, side), address(values), side)
	return true
}
