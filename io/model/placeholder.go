package model

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// chequers stands in for a picture that could not be read.
func chequers() *Texture {
	const side = 4
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		picture.SetNRGBA(x, y, [2]color.NRGBA{{235, 40, 200, 255}, {50, 45, 55, 255}}[(x+y)%2])
	}
	return &Texture{Image: picture, Wrap: [2]Wrap{Repeat, Repeat}, Nearest: true}
}

// Placeholder returns a chequered cube, 2 m each way, that stands on the origin.
func Placeholder() *Model {
	var cube Primitive
	for side := range 6 {
		axis, sign := side/2, float32(1-side%2*2)
		first := uint32(len(cube.Vertices))
		for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			v := Vertex{UV: uv, Colour: white}
			v.Normal[axis] = sign
			v.Position[axis], v.Position[(axis+1)%3], v.Position[(axis+2)%3] = sign, sign*(2*uv[0]-1), 2*uv[1]-1
			v.Position[1]++
			cube.Vertices = append(cube.Vertices, v)
		}
		cube.Indices = append(cube.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	box := mesh.Box{Min: mgl64.Vec3{-1, 0, -1}, Max: mgl64.Vec3{1, 2, 1}}
	return &Model{
		Nodes:       []Node{{Name: "placeholder", Parent: -1, Local: mgl32.Ident4()}},
		Meshes:      []Mesh{{Primitives: []Primitive{cube}, Box: box}},
		Materials:   []Material{{Colour: white, Texture: chequers()}},
		Box:         box,
		Placeholder: true,
	}
}

var white = mgl32.Vec4{1, 1, 1, 1}
