package render

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/render/internal/paint"
)

const uniformsBinding = 0

// uniforms is the block in frame.glsl, member for member. Lengths are metres.
type uniforms struct {
	right       mgl32.Vec3
	halfWidth   float32 // of the picture; in perspective, one metre ahead
	up          mgl32.Vec3
	halfHeight  float32
	forward     mgl32.Vec3
	perspective float32 // 1, or 0 from the top
	eye         mgl32.Vec3
	near        float32

	eyeSample, eyeOffset mgl32.Vec2 // the sample nearest the eye, and the way from there to the eye
	spacing, lastSample  mgl32.Vec2

	sun       mgl32.Vec3 // towards it
	haze      float32    // halvings of contrast a metre
	sunlight  mgl32.Vec3
	pointSize float32 // pixels
	zenith    mgl32.Vec3
	seaLevel  float32
	horizon   mgl32.Vec3
	pixel     float32 // a pixel's size, measured like halfWidth
	skylight  mgl32.Vec3
	extent    float32 // the terrain's longer side

	low, span, clock, morphSeconds float32
	overviewStep                   float32
	floor                          float32 // where the walls end
	_                              [2]float32
	paging                         pagingUniforms

	viewer                         mgl32.Vec3 // the eye that the mesh adapts to, from this one
	viewerPixel, viewerPerspective float32
	overlayTop                     float32 // the value at the end of the legend
	contourMetres, gridMetres      float32

	window      mgl32.Vec4 // the first and last samples of the full mesh
	patchCells  mgl32.Vec2
	wireOpacity float32
	slopeLimit  float32

	ring      ringUniforms
	materials materialUniforms
	drape     drapeUniforms
	shadows   shadowUniforms

	mist mgl32.Vec4 // where streamed ground ends: how thick it is, and one over how far
}

func vec2[T int | float64](x, y T) mgl32.Vec2 { return mgl32.Vec2{float32(x), float32(y)} }

func vec3(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

func sunDirection(scene editor.Scene) mgl64.Vec3 {
	east, north := math.Sincos(mgl64.DegToRad(scene.SunAzimuth))
	up, level := math.Sincos(mgl64.DegToRad(scene.SunElevation))
	return mgl64.Vec3{east * level, up, -north * level}
}

func (r *Renderer) extent() float64 { return max(r.box.Max[0], r.box.Max[2]) }

// lifted returns the camera that a frame is drawn from, which from the top is above everything.
func (r *Renderer) lifted(f Frame) camera.Camera {
	if f.Camera.Mode == camera.Top {
		const tallestProp = 300
		f.Camera.Eye[1] = max(r.box.Max[1], f.Scene.SeaLevel) + max(r.extent(), tallestProp)
	}
	return f.Camera
}

func (r *Renderer) uniformsFor(f Frame) uniforms {
	f.Camera = r.lifted(f)
	o, eye, size := f.Options, f.Camera.Eye, r.surface.Size()
	u := uniforms{
		lastSample: vec2(size.X-1, size.Y-1), extent: float32(r.extent()),
		low: float32(f.Range.Low), span: float32(f.Range.Span()), floor: float32(r.box.Min[1] - r.extent()/80),
		clock: r.mesh.Clock(), morphSeconds: roam.MorphSeconds,
		paging:       r.shading.table.uniforms(image.Point{}),
		overviewStep: float32(r.shading.light.Step),
		viewer:       vec3(r.view.Eye.Sub(eye)), viewerPixel: float32(1 / r.view.PixelsPerMetre), viewerPerspective: oneIf(!r.view.Orthographic),
		overlayTop: float32(r.overlayTop(f)), slopeLimit: float32(o.SlopeLimit),
		contourMetres: float32(o.ContourMetres), gridMetres: float32(o.GridMetres), patchCells: r.patchCells(o),
		wireOpacity: 0.75, pointSize: 2,
	}
	u.setCamera(f.Camera, f.Size, r.surface.Spacing())
	u.setScene(f.Scene)
	// Haze goes by the terrain's size, and thins as the eye leaves, so that it never hides a framed terrain.
	u.haze = u.perspective * hazeOver(f.Scene, r.extent()+2*r.box.Distance(eye))
	u.ring = f.Ring.uniforms(eye)
	w := r.full.window
	u.window = mgl32.Vec4{float32(w.Min.X), float32(w.Min.Y), float32(w.Max.X - 1), float32(w.Max.Y - 1)}
	return u
}

func hazeOver(scene editor.Scene, metres float64) float32 {
	return float32(scene.Haze * (0.2 + 1.6*scene.Haze) / metres)
}

func (u *uniforms) setCamera(c camera.Camera, size image.Point, spacing mesh.Spacing) {
	right, up, forward := c.Axes()
	u.right, u.up, u.forward, u.eye = vec3(right), vec3(up), vec3(forward), vec3(c.Eye)
	u.pixel, u.perspective = float32(1/c.View(size).PixelsPerMetre), oneIf(c.Mode != camera.Top)
	u.halfWidth, u.halfHeight = u.pixel*float32(size.X)/2, u.pixel*float32(size.Y)/2
	u.near = float32(min(1, spacing.X, spacing.Z) / 20)
	x, z := math.Round(c.Eye[0]/spacing.X), math.Round(c.Eye[2]/spacing.Z)
	u.eyeSample, u.eyeOffset = vec2(x, z), vec2(c.Eye[0]-x*spacing.X, c.Eye[2]-z*spacing.Z)
	u.spacing = vec2(spacing.X, spacing.Z)
}

func (u *uniforms) setScene(scene editor.Scene) {
	light := paint.DaylightAt(scene.SunElevation)
	u.sun, u.sunlight, u.skylight, u.zenith, u.horizon = vec3(sunDirection(scene)), light.Sun, light.Sky, light.Zenith, light.Horizon
	u.seaLevel = float32(scene.SeaLevel)
}

// patchCells returns the sides of a patch in the terrain's own cells.
func (r *Renderer) patchCells(o Options) mgl32.Vec2 {
	own := r.surface.Spacing()
	exported := cmp.Or(o.PatchSpacing, own)
	return mgl32.Vec2{float32(exported.X / own.X), float32(exported.Z / own.Z)}.Mul(float32(o.PatchCells))
}
