package render

import (
	"iter"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/roam"
)

// roamBuffers is OpenGL's copy of a ROAM mesh.
type roamBuffers struct {
	array                      uint32
	vertices, indices, details buffer
	detailTexture              texture
	triangles                  int
	source                     *roam.Mesh
	spans                      []span
}

// span is a half-open range of array entries.
type span struct{ from, to int }

// buffer mirrors a slice.
type buffer struct {
	name     uint32
	capacity int // bytes
}

func (b *roamBuffers) create() {
	gl.GenVertexArrays(1, &b.array)
	gl.BindVertexArray(b.array)
	for _, each := range []*buffer{&b.indices, &b.details, &b.vertices} {
		gl.GenBuffers(1, &each.name)
		gl.BindBuffer(gl.ARRAY_BUFFER, each.name)
	}
	var v roam.Vertex
	for attribute, offset := range []uintptr{unsafe.Offsetof(v.X), unsafe.Offsetof(v.From)} {
		gl.EnableVertexAttribArray(uint32(attribute))
		gl.VertexAttribPointerWithOffset(uint32(attribute), 3, gl.FLOAT, false, int32(unsafe.Sizeof(v)), offset)
	}
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, b.indices.name)
	b.detailTexture = newTexture(detailsUnit, gl.TEXTURE_BUFFER, twoFloats)
}

// follow uploads what has changed in m, and reports whether anything had.
func (b *roamBuffers) follow(m *roam.Mesh) bool {
	changed := b.triangles != len(m.Indices())
	if m != b.source {
		b.source, b.vertices.capacity, b.indices.capacity, b.details.capacity = m, 0, 0, 0
	}
	b.spans = coalesce(b.spans[:0], m.TakeVertexChanges())
	changed = changed || len(b.spans) > 0
	mirror(&b.vertices, m.Vertices(), b.spans)

	b.spans = coalesce(b.spans[:0], m.TakeTriangleChanges())
	mirror(&b.indices, m.Indices(), b.spans)
	if grown := mirror(&b.details, m.Details(), b.spans); grown {
		b.detailTexture.bind()
		gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RG32F, b.details.name)
	}
	b.triangles = len(m.Indices())
	return changed || len(b.spans) > 0
}

// coalesce joins ranges that are so near that a second call would cost more than the bytes between.
func coalesce(spans []span, ranges iter.Seq2[int, int]) []span {
	const near = 256
	for from, to := range ranges {
		if last := len(spans) - 1; last >= 0 && from-spans[last].to <= near {
			spans[last].to = to
		} else {
			spans = append(spans, span{from, to})
		}
	}
	return spans
}

// mirror uploads the changed spans of items, or all of them if the buffer has to grow.
func mirror[T any](b *buffer, items []T, changed []span) (grown bool) {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.name)
	if grown = byteSize(items) > b.capacity; grown {
		b.capacity, changed = 2*byteSize(items), []span{{0, len(items)}}
		gl.BufferData(gl.COPY_WRITE_BUFFER, b.capacity, nil, gl.DYNAMIC_DRAW)
	}
	for _, s := range changed {
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, byteSize(items[:s.from]), byteSize(items[s.from:s.to]), address(items[s.from:]))
	}
	return grown
}

func (s Style) primitive() uint32 {
	if s == Points {
		return gl.POINTS
	}
	return gl.TRIANGLES
}

// draw clips at the east and south borders, which the mesh may overhang.
func (b *roamBuffers) draw(style Style) (triangles int) {
	gl.Enable(gl.CLIP_DISTANCE0)
	gl.Enable(gl.CLIP_DISTANCE1)
	gl.BindVertexArray(b.array)
	gl.DrawElementsWithOffset(style.primitive(), int32(3*b.triangles), gl.UNSIGNED_INT, 0)
	gl.Disable(gl.CLIP_DISTANCE0)
	gl.Disable(gl.CLIP_DISTANCE1)
	return b.triangles
}

func (b *roamBuffers) free() {
	gl.DeleteVertexArrays(1, &b.array)
	b.detailTexture.free()
	for _, each := range []*buffer{&b.vertices, &b.indices, &b.details} {
		gl.DeleteBuffers(1, &each.name)
	}
}
