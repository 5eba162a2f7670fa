// Package crowd decides how finely to draw each of very many props, within a budget of triangles.
package crowd

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/io/model"
)

// Levels is the number of levels of detail. Level 0 is the model's own.
const Levels = 4

// levelCells is how many cells span a primitive at each level after the first.
var levelCells = [Levels]int{1: 9, 2: 4, 3: 2}

// Shape is a mesh at every level of detail, ready for upload.
type Shape struct {
	Vertices []model.Vertex // their colours include their material's
	Indices  []uint32
	Parts    [Levels][]Part

	triangles [Levels]int
	centre    mgl32.Vec3
	diameter  float32
}

// Part is a run of a shape's indices that one call can draw.
type Part struct {
	First, Count int
	Look
}

// Look is what is left of a material once its colour is in the vertices.
type Look struct {
	Texture     *model.Texture // may be nil
	Cutoff      float32
	DoubleSided bool
}

// NewShape prepares one of a model's meshes.
func NewShape(m *model.Model, index int) *Shape {
	mesh := &m.Meshes[index]
	centre := mesh.Box.Centre()
	s := &Shape{
		centre:   mgl32.Vec3{float32(centre[0]), float32(centre[1]), float32(centre[2])},
		diameter: float32(mesh.Box.Max.Sub(mesh.Box.Min).Len()),
	}
	for level, cells := range levelCells {
		for _, p := range mesh.Primitives {
			material := m.Materials[p.Material]
			if level > 0 {
				p, material = simplify(p, material, cells)
			}
			s.add(level, p, material)
		}
		// Flat or thin things can vanish altogether, and then the finer level has to do.
		if level > 0 && s.triangles[level] == 0 {
			s.Parts[level], s.triangles[level] = s.Parts[level-1], s.triangles[level-1]
		}
	}
	return s
}

func (s *Shape) add(level int, p model.Primitive, material model.Material) {
	look, parts := Look{material.Texture, material.Cutoff, material.DoubleSided}, &s.Parts[level]
	if len(*parts) == 0 || (*parts)[len(*parts)-1].Look != look {
		*parts = append(*parts, Part{First: len(s.Indices), Look: look})
	}
	(*parts)[len(*parts)-1].Count += len(p.Indices)
	s.triangles[level] += len(p.Indices) / 3
	for _, index := range p.Indices {
		s.Indices = append(s.Indices, index+uint32(len(s.Vertices)))
	}
	for _, v := range p.Vertices {
		for c, factor := range material.Colour {
			v.Colour[c] *= factor
		}
		s.Vertices = append(s.Vertices, v)
	}
}
