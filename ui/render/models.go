package render

import (
	"maps"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/io/model"
	"terrain-editor/ui/render/internal/crowd"
)

// unseenViews is how many views a shape may be left out of before it is freed.
const unseenViews = 2000

// models is OpenGL's copy of the meshes and textures of props that were seen lately.
type models struct {
	anisotropy float32
	shapes     map[*model.Mesh]*crowd.Shape
	buffers    map[*crowd.Shape]*shapeBuffers
	textures   map[*model.Texture]texture
	views      uint64
}

type shapeBuffers struct {
	array, vertices, indices uint32
	seen                     uint64 // in which view
}

// shape returns one of a model's meshes, uploaded.
func (m *models) shape(of *model.Model, index int) *crowd.Shape {
	if m.shapes == nil {
		m.shapes, m.buffers, m.textures = map[*model.Mesh]*crowd.Shape{}, map[*crowd.Shape]*shapeBuffers{}, map[*model.Texture]texture{}
	}
	shape := m.shapes[&of.Meshes[index]]
	if shape == nil {
		shape = crowd.NewShape(of, index)
		m.shapes[&of.Meshes[index]], m.buffers[shape] = shape, uploadShape(shape)
		shape.Vertices, shape.Indices = nil, nil
	}
	m.buffers[shape].seen = m.views
	return shape
}

func uploadShape(shape *crowd.Shape) *shapeBuffers {
	b := &shapeBuffers{}
	gl.GenVertexArrays(1, &b.array)
	gl.BindVertexArray(b.array)
	b.vertices = newBuffer(gl.ARRAY_BUFFER, shape.Vertices)
	b.indices = newBuffer(gl.ELEMENT_ARRAY_BUFFER, shape.Indices)
	var v model.Vertex
	offset := 0
	for attribute, floats := range []int{len(v.Position), len(v.Normal), len(v.UV), len(v.Colour)} {
		gl.EnableVertexAttribArray(uint32(attribute))
		gl.VertexAttribPointerWithOffset(uint32(attribute), int32(floats), gl.FLOAT, false, int32(unsafe.Sizeof(v)), uintptr(4*offset))
		offset += floats
	}
	for column := range uint32(4) {
		gl.EnableVertexAttribArray(transformAttribute + column)
		gl.VertexAttribDivisor(transformAttribute+column, 1)
	}
	return b
}

func (m *models) bind(shape *crowd.Shape) { gl.BindVertexArray(m.buffers[shape].array) }

// texture returns a model's texture, uploaded.
func (m *models) texture(of *model.Texture) texture {
	t, ok := m.textures[of]
	if !ok {
		t = newMipmapped(propUnit, of.Image)
		t.filterAnisotropically(m.anisotropy)
		gl.TexParameteri(t.kind, gl.TEXTURE_WRAP_S, int32(of.Wrap[0]))
		gl.TexParameteri(t.kind, gl.TEXTURE_WRAP_T, int32(of.Wrap[1]))
		if of.Nearest {
			gl.TexParameteri(t.kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		}
		m.textures[of] = t
	}
	return t
}

// sweep ends a view, and now and then frees what has long been out of sight.
func (m *models) sweep() {
	if m.views++; m.views%unseenViews == 0 {
		m.freeUnseenSince(m.views - unseenViews)
	}
}

func (m *models) freeUnseenSince(view uint64) {
	needed := map[*model.Texture]bool{}
	maps.DeleteFunc(m.shapes, func(_ *model.Mesh, shape *crowd.Shape) bool {
		b := m.buffers[shape]
		if b.seen >= view {
			for _, part := range shape.Parts[0] {
				needed[part.Texture] = true
			}
			return false
		}
		gl.DeleteVertexArrays(1, &b.array)
		gl.DeleteBuffers(1, &b.vertices)
		gl.DeleteBuffers(1, &b.indices)
		delete(m.buffers, shape)
		return true
	})
	for of, t := range m.textures {
		if !needed[of] {
			t.free()
			delete(m.textures, of)
		}
	}
}

func (m *models) free() { m.freeUnseenSince(m.views + 1) }
