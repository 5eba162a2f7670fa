package render

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/meshtest"
)

func TestTheVertexShaderIsTheReferenceFunction(t *testing.T) {
	const side = 32
	r, random := newStudio(t, level(t, 2, 2, 0), 1), rand.New(rand.NewPCG(5, 6))
	r.draw() // for a framebuffer
	grid, err := geomip.NewGrid(side)
	meshtest.Must(t, err)
	var s streamed
	s.patches.create(grid, false)
	defer s.free()

	meshtest.Must(t, r.programs.use("stream", withStream))
	program := r.programs.current()
	name, free := gl.Strs("Point.position\x00")
	defer free()
	gl.TransformFeedbackVaryings(program, 1, name, gl.INTERLEAVED_ATTRIBS)
	gl.LinkProgram(program)
	meshtest.Must(t, outcome(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog))
	connect(program)
	r.bind(uniforms{spacing: mgl32.Vec2{1, 1}})
	vertices, got := grid.Vertices(), make([]mgl32.Vec3, 3*grid.Triangles(0))
	buffer := newBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, got)
	defer gl.DeleteBuffers(1, &buffer)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.main.target.direct.name)
	gl.Enable(gl.RASTERIZER_DISCARD)
	defer gl.Disable(gl.RASTERIZER_DISCARD)

	value := func() float32 { return min(max(2*random.Float32()-0.5, 0), 1) } // often 0 or 1
	for trial := range 300 {
		d := stream.Draw{Cells: image.Rect(0, 0, side, side), Level: random.IntN(grid.Levels())}
		if trial%3 > 0 {
			d.Cells.Max = image.Pt(1+random.IntN(side), 1+random.IntN(side))
		}
		if d.Level < grid.Levels()-1 {
			d.Blend = geomip.Blend{West: value(), North: value(), East: value(), South: value(), Centre: value()}
		}
		tile := geomip.NewTile(d.Cells.Max, random.IntN(d.Level+1))
		for i := range tile.Heights {
			tile.Heights[i] = 100 * random.Float32()
		}
		d.Ground = &tileset.Piece{Request: tileset.Request{Level: tile.Level}, Tile: tile}
		s.patches.follow(&stream.Frame{Upload: []*tileset.Piece{d.Ground}})
		count := s.bind(d, patchLocation(program))
		gl.BeginTransformFeedback(gl.TRIANGLES)
		gl.DrawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, nil)
		gl.EndTransformFeedback()
		gl.GetBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, byteSize(got), address(got))
		for i, index := range grid.Indices(d.Level) {
			if want := tile.Vertex(vertices[index], d.Level, d.Blend); !(got[i].Sub(want).Len() < 1e-4) {
				t.Fatalf("vertex %v of %v cells at level %d of %d with %+v is at %v, want %v", vertices[index], tile.Cells, d.Level, tile.Level, d.Blend, got[i], want)
			}
		}
	}
	meshtest.Must(t, leave())
}
