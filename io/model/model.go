// Package model reads the models of props: glTF 2.0 and GLB files, and the meta files beside them
// that tie nodes to behaviour. Lengths are metres, Y is up, and a model faces -Z.
package model

import (
	"encoding/json"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/mesh"
)

// Model is one scene of a file. It is shared, and must not be changed once read.
type Model struct {
	Nodes     []Node // a parent comes before its children
	Meshes    []Mesh
	Materials []Material
	Box       mesh.Box // of all nodes, as the file poses them
	Features  []Feature
	Warnings  []string // each begins with the name of its file
	// Files are all that an export must copy, relative to the model's folder and with forward
	// slashes. The model is first.
	Files []string
	Meta  string // the meta file among Files, or ""
	// Placeholder marks the box that stands in for a model that could not be read.
	Placeholder bool
}

// Node is a part of a model.
type Node struct {
	Name       string
	Annotation string // extras.annotation
	Parent     int    // -1 for a root
	Children   []int
	Local      mgl32.Mat4 // from the node's space to its parent's
	Mesh       int        // -1 for none

	source int // its index in the file
}

// Mesh is the shape of any number of nodes.
type Mesh struct {
	Primitives []Primitive
	Box        mesh.Box
}

// Primitive is at least one triangle, all of one material.
type Primitive struct {
	Vertices []Vertex
	Indices  []uint32 // three a triangle, anticlockwise from the front
	Material int      // always an index into the model's materials
}

// Vertex is twelve finite floats with no padding.
type Vertex struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3 // of unit length
	UV       mgl32.Vec2 // (0, 0) is the texture's first pixel
	Colour   mgl32.Vec4 // linear RGBA; white if the file has none
}

// Material gives a surface the product of its colour, its texture and the vertices' colours.
type Material struct {
	Name        string
	Colour      mgl32.Vec4 // linear RGBA
	Texture     *Texture   // may be nil
	Cutoff      float32    // where alpha is less than this there is a hole; 0 if opaque
	DoubleSided bool
}

// Texture is a picture and how to sample it. Textures may share an image.
type Texture struct {
	Image   *image.NRGBA // sRGB, at most 8192 pixels each way, with no padding between rows
	Wrap    [2]Wrap      // along U and V
	Nearest bool         // magnify without blending
}

// maxTextureSide is the most pixels along a side of a texture.
const maxTextureSide = 8192

// Wrap says what lies beyond a texture's edge. The values are those of glTF and OpenGL.
type Wrap int32

// The ways to wrap.
const (
	Repeat Wrap = 10497
	Clamp  Wrap = 33071
	Mirror Wrap = 33648
)

// Feature is an item of a meta file's FeatureData, and the nodes that its linkage matches.
type Feature struct {
	Name  string
	Nodes []int
	Data  json.RawMessage // the item without its FeatureName and comments
}

// Rest returns, for each node, the transform from its space to the model's as the file poses it.
func (m *Model) Rest() []mgl32.Mat4 {
	rest := make([]mgl32.Mat4, len(m.Nodes))
	for i, node := range m.Nodes {
		if rest[i] = node.Local; node.Parent >= 0 {
			rest[i] = rest[node.Parent].Mul4(node.Local)
		}
	}
	return rest
}
