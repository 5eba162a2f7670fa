// Package model is what the mesher hands to the encoder of each mesh format.
package model

import (
	"image"
	"slices"
)

// Vertex is one corner of a mesh.
type Vertex struct {
	Position, Normal [3]float32
	UV               [2]float32 // from the north-west
}

// Part is a list of triangles.
type Part struct {
	Vertices []Vertex
	Indices  []uint32 // three a triangle, counter-clockwise from the front
}

// Texture is a picture that covers a patch from edge to edge.
type Texture struct {
	File string // relative to the mesh's file, and with nothing that needs escaping; empty for none
	Size image.Point
}

// Model is one level of one patch.
type Model struct {
	Name        string
	Translation [3]float32 // added to every position
	Surface     Part       // never empty
	Skirt       Part       // may be empty
	Texture     Texture
	Bare        bool // only positions and indices are to be written
}

// Clone returns a copy that shares no memory with m.
func (m *Model) Clone() *Model {
	twin := *m
	for _, part := range []*Part{&twin.Surface, &twin.Skirt} {
		*part = Part{slices.Clone(part.Vertices), slices.Clone(part.Indices)}
	}
	return &twin
}

// Parts returns the surface, and the skirt if there is one.
func (m *Model) Parts() []*Part {
	if len(m.Skirt.Indices) == 0 {
		return []*Part{&m.Surface}
	}
	return []*Part{&m.Surface, &m.Skirt}
}
