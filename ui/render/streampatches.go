package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/geomip"
)

// patches is OpenGL's copy of the heights or meshes that a manager holds, so the manager's memory cap bounds it too.
type patches struct {
	vertices uint32     // the one buffer of the grid
	levels   []elements // of the grid
	held     map[*tileset.Piece]*uploaded
}

// elements is a vertex array with its indices.
type elements struct {
	array, indices uint32
	count          int32
}

// uploaded is a piece. What it lacks is zero.
type uploaded struct {
	heights  texture
	mesh     elements
	vertices uint32
}

// newElements leaves its vertex array bound.
func newElements(indices []uint32) elements {
	e := elements{count: int32(len(indices))}
	gl.GenVertexArrays(1, &e.array)
	gl.BindVertexArray(e.array)
	e.indices = newBuffer(gl.ELEMENT_ARRAY_BUFFER, indices)
	return e
}

func (e *elements) free() {
	gl.DeleteVertexArrays(1, &e.array)
	gl.DeleteBuffers(1, &e.indices)
}

func (p *patches) create(grid geomip.Grid, meshes bool) {
	if p.held = map[*tileset.Piece]*uploaded{}; meshes {
		return
	}
	p.vertices = newBuffer(gl.ARRAY_BUFFER, grid.Vertices())
	for level := range grid.Levels() {
		p.levels = append(p.levels, newElements(grid.Indices(level)))
		gl.EnableVertexAttribArray(0)
		gl.VertexAttribIPointerWithOffset(0, 2, gl.UNSIGNED_SHORT, 0, 0)
	}
	gl.BindVertexArray(0)
}

func (p *patches) follow(frame *stream.Frame) {
	for _, piece := range frame.Free {
		p.release(piece)
	}
	for _, piece := range frame.Upload {
		if isGround(piece) {
			p.held[piece] = upload(piece)
		}
	}
	gl.BindVertexArray(0)
}

func upload(piece *tileset.Piece) *uploaded {
	u := &uploaded{}
	switch {
	case piece.Tile != nil:
		size := piece.Tile.Size()
		u.heights = newTexture2D(heightsUnit, oneFloat, size)
		u.heights.write(image.Rectangle{Max: size}, address(piece.Tile.Heights), size.X)
	case piece.Mesh != nil:
		var v tileset.Vertex
		u.mesh, u.vertices = newElements(piece.Mesh.Indices), newBuffer(gl.ARRAY_BUFFER, piece.Mesh.Vertices)
		for attribute, offset := range []uintptr{unsafe.Offsetof(v.Position), unsafe.Offsetof(v.Normal)} {
			gl.EnableVertexAttribArray(uint32(attribute))
			gl.VertexAttribPointerWithOffset(uint32(attribute), 3, gl.FLOAT, false, int32(unsafe.Sizeof(v)), offset)
		}
	}
	return u
}

func (p *patches) release(piece *tileset.Piece) {
	u := p.held[piece]
	if u == nil {
		return
	}
	u.heights.free()
	u.mesh.free()
	gl.DeleteBuffers(1, &u.vertices)
	delete(p.held, piece)
}

func (p *patches) free() {
	for piece := range p.held {
		p.release(piece)
	}
	for i := range p.levels {
		p.levels[i].free()
	}
	gl.DeleteBuffers(1, &p.vertices)
}

// patchUniforms is the array in stream.glsl.
type patchUniforms struct {
	corner, cells       mgl32.Vec2 // in samples
	blend               geomip.Blend
	level, tileLevel, _ float32
	meshOrigin          mgl32.Vec4 // metres from the corner
}

// paint draws the patches of the last frame, a batch each.
func (s *streamed) paint(p *programs, f features) (triangles int, err error) {
	s.light.texture.bind()
	s.pages.bind()
	if err := p.use("stream", f|withMeshes.when(s.layout.Meshes)); err != nil {
		return 0, err
	}
	location := patchLocation(p.current())
	for _, d := range s.draws {
		count := s.bind(d, location)
		gl.DrawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, nil)
		triangles += int(count) / 3
	}
	return triangles, nil
}

func patchLocation(program uint32) int32 { return gl.GetUniformLocation(program, gl.Str("uPatch\x00")) }

// bind gives the program in use all that a patch is drawn from, and returns the number of its indices.
func (s *streamed) bind(d stream.Draw, location int32) (count int32) {
	corner, ground := d.Cells.Min.Sub(s.light.shown.cells.Min), s.patches.held[d.Ground]
	u := patchUniforms{
		corner: vec2(corner.X, corner.Y), cells: vec2(d.Cells.Dx(), d.Cells.Dy()),
		blend: d.Blend, level: float32(d.Level), tileLevel: float32(d.Ground.Level),
	}
	triangles := ground.mesh
	if m := d.Ground.Mesh; m != nil {
		u.meshOrigin = vec3(m.Origin.Sub(s.layout.Position(d.Cells.Min))).Vec4(0)
	} else {
		ground.heights.bind()
		triangles = s.patches.levels[d.Level]
	}
	gl.Uniform4fv(location, int32(unsafe.Sizeof(u)/unsafe.Sizeof(mgl32.Vec4{})), &u.corner[0])
	gl.BindVertexArray(triangles.array)
	return triangles.count
}
