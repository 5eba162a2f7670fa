package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/mesh"
)

// FixedMesh is a finished mesh of the terrain, such as an export's, to draw in place of ROAM's.
// It must not change once it has been drawn.
type FixedMesh struct{ Parts []MeshPart }

// MeshPart is a piece of a [FixedMesh] that is culled as one.
type MeshPart struct {
	Box       mesh.Box
	Positions [][3]float32 // metres
	Indices   []uint32     // three a triangle, wound to face up
}

// fixedBuffers is OpenGL's copy of a FixedMesh.
type fixedBuffers struct {
	source            *FixedMesh // nil while unused
	array             uint32
	vertices, indices uint32
}

// follow uploads m if it is new, and reports whether it was.
func (b *fixedBuffers) follow(m *FixedMesh, spacing mesh.Spacing) bool {
	if m == b.source {
		return false
	}
	if b.free(); m == nil {
		return true
	}
	b.source = m
	vertexBytes, indexBytes := 0, 0
	for _, part := range m.Parts {
		vertexBytes, indexBytes = vertexBytes+byteSize(part.Positions), indexBytes+byteSize(part.Indices)
	}
	gl.GenVertexArrays(1, &b.array)
	gl.BindVertexArray(b.array)
	gl.GenBuffers(1, &b.vertices)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, vertexBytes, nil, gl.STATIC_DRAW)
	gl.GenBuffers(1, &b.indices)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, b.indices)
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, indexBytes, nil, gl.STATIC_DRAW)
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)

	var places []mgl32.Vec3 // as terrain.vert takes them
	vertexBytes, indexBytes = 0, 0
	for _, part := range m.Parts {
		places = places[:0]
		for _, p := range part.Positions {
			places = append(places, mgl32.Vec3{p[0] / float32(spacing.X), p[2] / float32(spacing.Z), p[1]})
		}
		if len(part.Indices) > 0 {
			gl.BufferSubData(gl.ARRAY_BUFFER, vertexBytes, byteSize(places), address(places))
			gl.BufferSubData(gl.ELEMENT_ARRAY_BUFFER, indexBytes, byteSize(part.Indices), address(part.Indices))
		}
		vertexBytes, indexBytes = vertexBytes+byteSize(places), indexBytes+byteSize(part.Indices)
	}
	return true
}

func (b *fixedBuffers) draw(frustum *mesh.Frustum, style Style) (triangles int) {
	gl.BindVertexArray(b.array)
	gl.VertexAttrib3f(1, 0, 0, 0) // nothing slides
	firstVertex, indexBytes := 0, 0
	for _, part := range b.source.Parts {
		if !frustum.Excludes(part.Box) {
			gl.DrawElementsBaseVertexWithOffset(style.primitive(), int32(len(part.Indices)), gl.UNSIGNED_INT, uintptr(indexBytes), int32(firstVertex))
			triangles += len(part.Indices) / 3
		}
		firstVertex, indexBytes = firstVertex+len(part.Positions), indexBytes+byteSize(part.Indices)
	}
	return triangles
}

func (b *fixedBuffers) free() {
	gl.DeleteVertexArrays(1, &b.array)
	gl.DeleteBuffers(1, &b.vertices)
	gl.DeleteBuffers(1, &b.indices)
	*b = fixedBuffers{}
}
