package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// longestShadow is how far outside the view a prop may stand and still shade it, in metres.
	longestShadow = 60
	// A cascade shades what is within its reach of the eye. Reaches are these metres times a power of
	// four, as in light.glsl, so that a cascade stays the same while others come and go.
	shortestReach = 12
	mostCascades  = 4
	// One more layer sees the props near the eye from above, coarsely, for the shade at their feet.
	overheadLayer, overheadSide, overheadMetres = mostCascades, 512, 64
)

// shadowUniforms is the props' shadows' part of the block in frame.glsl.
type shadowUniforms struct {
	right      mgl32.Vec3 // across the sun's rays
	firstReach float32
	up         mgl32.Vec3
	count      float32
	cascades   [mostCascades]mgl32.Vec4 // the middle, from the eye along right, up and the rays, and one over the radius
	overhead   mgl32.Vec4               // the same along east, south and down; zero if there is none
}

// propShadows is the depth of props as the sun sees them, in a layer for each cascade.
type propShadows struct {
	texture     texture
	side        int
	framebuffer uint32
}

func (v propView) shadowSide() int {
	if v.quality == Low {
		return 1024
	}
	return 2048
}

// cascades lays out the shadows of the props last followed.
func (d *propDrawer) cascades() shadowUniforms {
	v := d.view
	right := mgl64.Vec3{1, 0, 0}
	if level := (mgl64.Vec3{v.sun[2], 0, -v.sun[0]}); level.Len() > 1e-6 {
		right = level.Normalize()
	}
	up := v.sun.Cross(right)
	u, toSun := shadowUniforms{right: vec3(right), up: vec3(up), firstReach: 1}, mgl64.Mat3FromRows(right, up, v.sun.Mul(-1))
	add := func(middle mgl64.Vec3, radius float64) {
		u.cascades[int(u.count)] = cascadeAt(toSun.Mul3x1(middle), toSun.Mul3x1(v.view.Eye), radius, v.shadowSide())
		u.count++
	}
	if v.view.Orthographic {
		middle, radius := d.crowd.Low.Add(d.crowd.High).Mul(0.5), float64(d.crowd.High.Sub(d.crowd.Low).Len()/2)
		add(mgl64.Vec3{float64(middle[0]), float64(middle[1]), float64(middle[2])}, math.Exp2(math.Ceil(2*math.Log2(1.02*radius))/2))
		return u
	}
	if eye := v.view.Eye; d.crowd.Nearest < overheadMetres {
		u.overhead = cascadeAt(mgl64.Vec3{}, mgl64.Vec3{eye[0], eye[2], -eye[1]}, overheadMetres, overheadSide)
	}
	reach := float64(shortestReach)
	for reach < float64(d.crowd.Nearest)-longestShadow/4 {
		reach *= 4
	}
	// A sphere about a point this share of the reach ahead holds all of the view that is within it.
	const ahead = 0.6
	radius := max(ahead, math.Sqrt(1+ahead*ahead-2*ahead*math.Cos(math.Atan(v.spread)))) + 0.01
	for u.firstReach = float32(reach); u.count < mostCascades && (u.count == 0 || reach/4 < 1.4*float64(d.crowd.Farthest)+longestShadow); reach *= 4 {
		add(v.forward.Mul(ahead*reach), radius*reach)
	}
	return u
}

// cascadeAt takes a middle from the eye, and the eye, along the cascade's own axes.
func cascadeAt(middle, eye mgl64.Vec3, radius float64, side int) mgl32.Vec4 {
	texel := 2 * radius / float64(side)
	for axis := range middle { // moving by whole texels keeps the shadows' edges still
		middle[axis] = math.Round((middle[axis]+eye[axis])/texel)*texel - eye[axis]
	}
	return vec3(middle).Vec4(float32(1 / radius))
}

// cast draws the shadows that u lays out, and leaves them bound for light.glsl.
func (d *propDrawer) cast(p *programs, u shadowUniforms) error {
	s := &d.shadows
	if side := d.view.shadowSide(); side != s.side {
		s.create(side)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.Enable(gl.DEPTH_CLAMP) // props nearer the sun than a cascade still shade it
	defer gl.Disable(gl.DEPTH_CLAMP)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	defer gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1, 2)
	fill := func(layer, side int, reach float32) error {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, s.texture.name, 0, int32(layer))
		gl.Viewport(0, 0, int32(side), int32(side))
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		_, err := d.drawWithin(reach, layer, p, withCasting)
		return err
	}
	if u.overhead != (mgl32.Vec4{}) {
		if err := fill(overheadLayer, overheadSide, overheadMetres); err != nil {
			return err
		}
	}
	reach := u.firstReach
	if d.view.view.Orthographic {
		reach = d.crowd.Farthest
	}
	for cascade := range int(u.count) {
		if err := fill(cascade, s.side, reach+longestShadow); err != nil {
			return err
		}
		reach *= 4
	}
	s.texture.bind()
	return nil
}

func (s *propShadows) create(side int) {
	s.free()
	s.side, s.texture = side, newTextureArray(propShadowsUnit, depths, image.Pt(side, side), overheadLayer+1, 1)
	gl.TexParameteri(s.texture.kind, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.GenFramebuffers(1, &s.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

func (s *propShadows) free() {
	s.texture.free()
	gl.DeleteFramebuffers(1, &s.framebuffer)
	*s = propShadows{}
}
