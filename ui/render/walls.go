package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/render/internal/border"
)

// walls closes the sides of the terrain, so that it reads as a block of land.
type walls struct {
	array, buffer uint32
	outline       []border.Stretch
	source        outlineSource
}

// outlineSource is what an outline was traced from.
type outlineSource struct {
	revision uint64
	clock    float32
	fullMesh bool
}

func (w *walls) create() {
	gl.GenVertexArrays(1, &w.array)
	gl.BindVertexArray(w.array)
	gl.GenBuffers(1, &w.buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, w.buffer)
	const pointBytes = unsafe.Sizeof(border.Point{})
	for end := range uint32(2) {
		gl.EnableVertexAttribArray(end)
		gl.VertexAttribPointerWithOffset(end, 3, gl.FLOAT, false, int32(2*pointBytes), uintptr(end)*pointBytes)
		gl.VertexAttribDivisor(end, 1)
	}
}

func (w *walls) follow(surface mesh.Surface, m *roam.Mesh, source outlineSource) {
	if source == w.source {
		return
	}
	if w.source = source; source.fullMesh {
		w.outline = border.OfSurface(w.outline[:0], surface)
	} else {
		w.outline = border.OfMesh(w.outline[:0], m, surface.Size())
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, w.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, byteSize(w.outline), address(w.outline), gl.STREAM_DRAW)
}

func (w *walls) draw() {
	gl.BindVertexArray(w.array)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(w.outline)))
}

func (w *walls) free() {
	gl.DeleteVertexArrays(1, &w.array)
	gl.DeleteBuffers(1, &w.buffer)
}
