package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/props"
	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/render/internal/crowd"
)

// The attributes of prop.vert that do not come from a model's vertices. A transform takes four.
const (
	transformAttribute = 4
	drawAttribute      = 8
)

// propView is all that decides which props are drawn, and where.
type propView struct {
	world    *props.World // nil for none
	stirred  uint64
	view     roam.View
	forward  mgl64.Vec3
	spread   float64 // the tangent of the angle from the picture's middle to a corner
	distance float64
	sun      mgl64.Vec3
	shadows  bool
	quality  Quality
}

// propViewOf takes the camera that is drawn from.
func propViewOf(f Frame, c camera.Camera) propView {
	if f.Props == nil || !f.Options.Props || f.Options.Style != Solid {
		return propView{}
	}
	v := propView{
		world: f.Props, stirred: f.Stirred, view: c.View(f.Size), forward: c.Forward(), distance: f.Options.PropDistance,
		sun: sunDirection(f.Scene), shadows: f.Options.Shadows && f.Scene.SunElevation > 0, quality: f.Options.Quality,
	}
	v.spread = mgl64.Vec2{float64(f.Size.X), float64(f.Size.Y)}.Len() / 2 / v.view.PixelsPerMetre
	return v
}

// propDrawer draws a world of props, instanced, with their shadows. It needs the frame's uniforms, and knows nothing of the ground.
type propDrawer struct {
	view         propView
	crowd, spare crowd.Crowd
	planned      crowd.Plan
	transforms   uint32 // a buffer
	models       models
	shadows      propShadows
}

// follow finds and uploads the props of a view, and reports whether they have changed.
func (d *propDrawer) follow(v propView) bool {
	if v == d.view {
		return false
	}
	if v.world != d.view.world {
		d.free()
	}
	if d.view = v; v.world == nil {
		return true
	}
	d.spare.Reset(v.view.PixelsPerMetre, v.view.Orthographic)
	for _, batch := range v.visible() {
		d.spare.Add(d.models.shape(batch.Model, batch.Model.Nodes[batch.Node].Mesh), batch.Mirrored, batch.Transforms)
	}
	d.models.sweep()
	// What stirs out of sight changes nothing.
	d.crowd, d.spare = d.spare, d.crowd
	if d.crowd.Equal(&d.spare) {
		return false
	}
	if d.transforms == 0 {
		gl.GenBuffers(1, &d.transforms)
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, d.transforms)
	gl.BufferData(gl.ARRAY_BUFFER, byteSize(d.crowd.Transforms), address(d.crowd.Transforms), gl.STREAM_DRAW)
	return true
}

// visible returns the props in view, and those that may cast a shadow into it.
func (v propView) visible() []props.Batch {
	const anywhere = 1e30
	frustum, distance := v.view.Frustum, v.distance
	if v.shadows {
		frustum = sunwards(frustum, v.sun.Mul(longestShadow))
	}
	if v.world.Smallest = 1 / v.view.PixelsPerMetre; v.view.Orthographic {
		v.world.Smallest = 0
	}
	if distance <= 0 || v.view.Orthographic {
		distance = anywhere
	}
	return v.world.Visible(frustum, v.view.Eye, distance)
}

// sunwards returns a frustum that holds f on its whole way along a vector.
func sunwards(f mesh.Frustum, way mgl64.Vec3) mesh.Frustum {
	for i := range f {
		f[i][3] += max(-f[i].Vec3().Dot(way), 0)
	}
	return f
}

func (d *propDrawer) any() bool { return len(d.crowd.Transforms) > 0 }

// plan sets how many triangles cast and draw may each take.
func (d *propDrawer) plan(triangles int) { d.planned = d.crowd.Fit(triangles) }

// draw must come after the ground and the sky, since what is under water fades into them.
func (d *propDrawer) draw(p *programs, f features) (batches int, err error) {
	if f&withWater != 0 {
		gl.Enable(gl.BLEND)
		gl.BlendEquation(gl.FUNC_ADD)
		gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
		defer gl.Disable(gl.BLEND)
	}
	return d.drawWithin(d.crowd.Farthest, 0, p, f)
}

// drawWithin draws at least the props within reach of the eye, for the picture or for a cascade of shadows.
func (d *propDrawer) drawWithin(reach float32, cascade int, p *programs, f features) (batches int, err error) {
	defer gl.FrontFace(gl.CCW)
	d.crowd.Runs(d.planned, reach, func(run crowd.Run) {
		d.point(run)
		for _, part := range run.Shape.Parts[run.Level] {
			textured := part.Texture != nil && (f&withCasting == 0 || part.Cutoff > 0)
			if err == nil {
				err = p.use("prop", f|withTexture.when(textured)|withHoles.when(part.Cutoff > 0))
			}
			if err != nil {
				return
			}
			if textured {
				d.models.texture(part.Texture).bind()
			}
			if gl.Enable(gl.CULL_FACE); part.DoubleSided || f&withCasting != 0 {
				gl.Disable(gl.CULL_FACE)
			}
			gl.VertexAttrib2f(drawAttribute, part.Cutoff, float32(cascade))
			gl.DrawElementsInstanced(gl.TRIANGLES, int32(part.Count), gl.UNSIGNED_INT, gl.PtrOffset(4*part.First), int32(run.Count)) //nolint:staticcheck // the bindings have no WithOffset form of this call
			batches++
		}
	})
	return batches, err
}

// point binds a run's shape and its instances.
func (d *propDrawer) point(run crowd.Run) {
	const transformBytes = unsafe.Sizeof(mgl32.Mat4{})
	d.models.bind(run.Shape)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.transforms)
	for column := range uintptr(4) {
		gl.VertexAttribPointerWithOffset(uint32(transformAttribute+column), 4, gl.FLOAT, false, int32(transformBytes),
			uintptr(run.First)*transformBytes+column*transformBytes/4)
	}
	if gl.FrontFace(gl.CCW); run.Mirrored {
		gl.FrontFace(gl.CW)
	}
}

func (d *propDrawer) free() {
	gl.DeleteBuffers(1, &d.transforms)
	d.models.free()
	d.shadows.free()
	*d = propDrawer{models: d.models}
}
