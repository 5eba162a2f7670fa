package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
)

// pass is all that decides a picture: equal passes draw equal pictures.
type pass struct {
	size     image.Point
	uniforms uniforms
	frustum  mesh.Frustum
	features features
	style    Style
	fullMesh bool
	fixed    bool
	props    bool
	quality  Quality
	revision uint64
}

func (r *Renderer) mainPass(f Frame) pass {
	o := f.Options
	p := pass{
		size: f.Size, uniforms: r.uniformsFor(f), frustum: f.Camera.View(f.Size).Frustum,
		style: o.Style, fullMesh: o.FullMesh, fixed: f.Fixed != nil, quality: o.Quality, revision: r.revision,
	}
	solid := o.Style == Solid
	p.features = withWater.when(f.Scene.Water && solid) | withSkeleton.when(!solid) | withWireframe.when(o.Wireframe && solid) |
		withPoints.when(o.Style == Points) | withContours.when(o.Contours) | withGrid.when(o.Grid) | withPatches.when(o.Patches) |
		withMeasure.when(o.Overlay != NoOverlay) | withVarianceMetres.when(o.Overlay == VarianceMetres) |
		withVariancePixels.when(o.Overlay == VariancePixels) | withDepth.when(o.Overlay == Depth) | withUnnumbered.when(p.fixed) |
		withFlow.when(o.Overlay == Flow) | withDeposit.when(o.Overlay == Deposit) | withMask.when(f.Mask != nil) |
		withRingCopies.when(p.uniforms.ring.copyCount > 0) | withRingPattern.when(f.Ring.Radius > 0 && f.Ring.Pattern != nil)
	if f.showsMaterials() && r.materials.ready {
		p.features, p.uniforms.materials = p.features|r.materials.features(), r.materials.uniforms(f.Cover.Materials, r.lifted(f).Eye)
	}
	if r.drape.shows(f) {
		p.features, p.uniforms.drape = p.features|withDrape, r.drape.uniforms(f.Drape, r.surface.Size())
	}
	r.addProps(&p, o)
	return p
}

func (r *Renderer) addProps(p *pass, o Options) {
	if p.props = o.Props && r.props.any(); p.props && r.props.view.shadows {
		p.features, p.uniforms.shadows = p.features|withPropShadows, r.props.cascades()
	}
}

func (r *Renderer) mapPass(size image.Point) pass {
	f := r.last
	width, height := r.surface.Extent()
	f.Size, f.Ring, f.Fixed, f.Mask = size, Ring{}, nil, nil
	f.Camera = camera.Camera{Mode: camera.Top, Eye: r.box.Centre(), Distance: height}
	f.Options = Options{Wireframe: true, Overlay: f.Options.Overlay, Shadows: f.Options.Shadows, Limits: f.Options.Limits, SlopeLimit: f.Options.SlopeLimit}
	p := r.mainPass(f)
	u := &p.uniforms
	u.halfWidth, u.wireOpacity = float32(width/2), 0.6
	u.paging.scale = float32(math.Sqrt(float64(u.lastSample[0]*u.lastSample[1]) / float64(size.X*size.Y)))
	return p
}

// finish is the care with which a pass is drawn.
type finish int

const (
	draft finish = iota // plain, at half the resolution
	plain               // with simpler shading
	fine                // multisampled
)

func (r *Renderer) paint(into *picture, p pass, how finish) error {
	into.drawn = pass{}
	size, samples, f := p.size, 0, p.features|withQuick.when(how != fine)
	switch how {
	case draft:
		size = size.Add(image.Pt(1, 1)).Div(2)
	case fine:
		if samples = 4; p.quality == High {
			samples = 8
		}
	case plain:
	}
	if err := into.target.resize(p.size); err != nil {
		return err
	}
	r.bind(p.uniforms)
	gl.Enable(gl.DEPTH_TEST)
	if p.props {
		r.props.plan(r.propTriangles(how, p.quality))
	}
	if f&withPropShadows != 0 {
		if err := r.props.cast(&r.programs, p.uniforms.shadows); err != nil {
			return err
		}
	}
	if err := into.target.begin(size, samples); err != nil {
		return err
	}
	gl.ClearColor(0.075, 0.085, 0.105, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.PROGRAM_POINT_SIZE)

	var err error
	if into.triangles, err = r.paintGround(p, f); err != nil {
		return err
	}
	if p.style == Solid {
		if err := r.paintSurroundings(p, f&(withWater|withQuick|withStream)); err != nil {
			return err
		}
	}
	if into.batches = 0; p.props {
		if into.batches, err = r.props.draw(&r.programs, f&(withWater|withQuick|withPropShadows|withStream)|withGroundLight); err != nil {
			return err
		}
	}
	into.target.end()
	into.drawn, into.finish = p, how
	return nil
}

// bind gives the shaders their uniforms and textures.
func (r *Renderer) bind(u uniforms) {
	block := []uniforms{u}
	gl.BindBufferBase(gl.UNIFORM_BUFFER, uniformsBinding, r.uniforms)
	gl.BufferData(gl.UNIFORM_BUFFER, byteSize(block), address(block), gl.STREAM_DRAW)
	for _, t := range []texture{
		r.paints.noise, r.paints.digits, r.paints.palettes, r.roam.detailTexture, r.full.heights,
		r.drape.table.texture, r.drape.tiles.texture, r.footprint.texture,
	} {
		t.bind()
	}
	r.shading.bind()
	r.materials.bind()
}

// propTriangles returns the most triangles to spend on props.
func (r *Renderer) propTriangles(how finish, quality Quality) int {
	switch {
	case r.software && how != fine:
		return 60_000
	case r.software && quality != High:
		return 400_000
	case how != fine:
		return 1_000_000
	default:
		return 8_000_000
	}
}

func (r *Renderer) showsOnlyFullMesh(p pass) bool {
	return p.fullMesh && r.full.window == r.surface.Bounds()
}

func (r *Renderer) paintGround(p pass, f features) (triangles int, err error) {
	if r.stream != nil {
		return r.stream.paint(&r.programs, f)
	}
	if p.style == Lines {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
		defer gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	}
	if p.fixed {
		if err := r.programs.use("terrain", f); err != nil {
			return 0, err
		}
		return r.fixed.draw(&p.frustum, p.style), nil
	}
	if p.fullMesh {
		if err := r.programs.use("terrain", f|withFullMesh); err != nil {
			return 0, err
		}
		triangles = r.full.draw(r.surface, &p.frustum, p.style)
	}
	if !r.showsOnlyFullMesh(p) {
		if err := r.programs.use("terrain", f|withAroundWindow.when(p.fullMesh)); err != nil {
			return 0, err
		}
		triangles += r.roam.draw(p.style)
	}
	return triangles, nil
}

// paintSurroundings draws the side walls, which only an eye beyond the border can see, and the sky.
func (r *Renderer) paintSurroundings(p pass, f features) error {
	eye := p.uniforms.eye
	within := min(eye[0], eye[2]) > 0 && float64(eye[0]) < r.box.Max[0] && float64(eye[2]) < r.box.Max[2]
	if r.stream == nil && p.uniforms.perspective == 1 && !within {
		if err := r.programs.use("wall", f); err != nil {
			return err
		}
		r.walls.follow(r.surface, r.mesh, outlineSource{r.revision, r.mesh.Clock(), p.fixed || r.showsOnlyFullMesh(p)})
		r.walls.draw()
	}
	if err := r.programs.use("sky", f); err != nil {
		return err
	}
	gl.BindVertexArray(r.paints.noVertices)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	return nil
}
