package model

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/model/internal/gltf"
)

// mesh returns the model's index for one of the file's meshes, or -1 if that has no triangles.
func (r *reader) mesh(index int) (int, error) {
	if made, ok := r.meshes[index]; ok {
		return made, nil
	}
	source, err := gltf.Item(r.file.Meshes, index, "mesh")
	if err != nil {
		return 0, err
	}
	made := Mesh{Box: nothing}
	for i := range source.Primitives {
		p, err := r.primitive(&source.Primitives[i])
		if err != nil {
			return 0, fmt.Errorf("mesh %d: %w", index, err)
		}
		if len(p.Indices) > 0 {
			made.Primitives = append(made.Primitives, p)
		}
		for i := range p.Vertices {
			include(&made.Box, p.Vertices[i].Position)
		}
	}
	if r.meshes[index] = -1; len(made.Primitives) > 0 {
		r.meshes[index], r.model.Meshes = len(r.model.Meshes), append(r.model.Meshes, made)
	}
	return r.meshes[index], nil
}

func (r *reader) primitive(source *gltf.Primitive) (p Primitive, err error) {
	mode := gltf.Triangles
	if source.Mode != nil {
		mode = *source.Mode
	}
	if _, placed := source.Attributes["POSITION"]; !placed || mode < gltf.Triangles || mode > gltf.Fan {
		r.model.warn(r.name, "parts that are not triangles are left out")
		return p, nil
	}
	finish, err := r.material(source.Material)
	if err != nil {
		return p, err
	}
	from, err := r.attributes(source, finish)
	if err != nil {
		return p, err
	}
	if p.Indices, err = r.corners(source.Indices, from.position.Count, mode); err != nil {
		return p, err
	}
	p.Material = finish.index
	return p, r.gather(&p, from)
}

// attributes are the sources of a primitive's vertices. Only position is sure to be there.
type attributes struct {
	position, normal, uv, colour *gltf.Accessor
	uvTransform                  mgl32.Mat3
}

func (r *reader) attributes(source *gltf.Primitive, finish finish) (attributes, error) {
	a := attributes{uvTransform: finish.uvTransform}
	for _, wanted := range []struct {
		name        string
		least, most int
		dst         **gltf.Accessor
	}{
		{"POSITION", 3, 3, &a.position}, {"NORMAL", 3, 3, &a.normal},
		{"TEXCOORD_" + strconv.Itoa(finish.uvSet), 2, 2, &a.uv}, {"COLOR_0", 3, 4, &a.colour},
	} {
		index, ok := source.Attributes[wanted.name]
		if !ok {
			continue
		}
		found, err := r.file.Accessor(index)
		if err != nil {
			return a, err
		}
		if *wanted.dst = found; found.Width < wanted.least || found.Width > wanted.most {
			return a, fmt.Errorf("%s cannot have %d numbers a vertex", wanted.name, found.Width)
		}
		if found.Count < a.position.Count {
			return a, fmt.Errorf("%s has %d of the %d vertices", wanted.name, found.Count, a.position.Count)
		}
	}
	if a.uv == nil && r.model.Materials[finish.index].Texture != nil {
		r.model.warn(r.name, "a textured part has no texture coordinates")
	}
	return a, nil
}

// corners returns three of the file's vertex numbers for each triangle.
func (r *reader) corners(indices *int, vertices, mode int) ([]uint32, error) {
	count, at := vertices, func(i int) uint32 { return uint32(i) }
	if indices != nil {
		a, err := r.file.Accessor(*indices)
		if err != nil {
			return nil, err
		}
		if !a.Indexes() {
			return nil, fmt.Errorf("accessor %d cannot hold indices", *indices)
		}
		count, at = a.Count, a.Index
	}
	triangles := max(count-2, 0)
	if mode == gltf.Triangles {
		triangles = count / 3
	}
	if r.triangles += triangles; r.triangles > r.allowance() {
		return nil, fmt.Errorf("the model has more than %d triangles", r.allowance())
	}
	corners := make([]uint32, 0, 3*triangles)
	for i := range triangles {
		a, b, c := 3*i, 3*i+1, 3*i+2
		switch mode {
		case gltf.Strip:
			a, b, c = i, i+1+i%2, i+2-i%2
		case gltf.Fan:
			a, b, c = i+1, i+2, 0
		}
		t := [3]uint32{at(a), at(b), at(c)}
		if last := max(t[0], t[1], t[2]); last >= uint32(vertices) {
			return nil, fmt.Errorf("a triangle uses vertex %d, and there are %d", last, vertices)
		}
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] { // strips are joined by repeating vertices
			corners = append(corners, t[:]...)
		}
	}
	return corners, nil
}

// gather reads the vertices that p's indices use, and renumbers those. Without normals every
// triangle gets vertices of its own, since glTF asks for flat shading then.
func (r *reader) gather(p *Primitive, from attributes) error {
	var used []uint32
	numbers := newNumbering(from.position.Count, len(p.Indices))
	for i, old := range p.Indices {
		number, seen := numbers.get(old)
		if !seen {
			if number, used = uint32(len(used)), append(used, old); from.normal != nil {
				numbers.set(old, number)
			}
			if r.vertices++; r.vertices > r.allowance() {
				return fmt.Errorf("the model has more than %d vertices", r.allowance())
			}
		}
		p.Indices[i] = number
	}
	p.Vertices = make([]Vertex, len(used))
	for i, old := range used {
		if !from.read(int(old), &p.Vertices[i]) {
			return errors.New("a vertex has a value that is not a finite number")
		}
	}
	p.supplyNormals()
	return nil
}

// numbering takes a file's vertex numbers to a primitive's. Primitives may share one long list
// of vertices, and a table of all that for each of them would take far too long.
type numbering struct {
	table []uint32 // each plus one
	few   map[uint32]uint32
}

func newNumbering(vertices, corners int) numbering {
	if vertices > 4*corners {
		return numbering{few: map[uint32]uint32{}}
	}
	return numbering{table: make([]uint32, vertices)}
}

func (n numbering) get(old uint32) (number uint32, ok bool) {
	if n.few == nil {
		return n.table[old] - 1, n.table[old] > 0
	}
	number, ok = n.few[old]
	return number, ok
}

func (n numbering) set(old, number uint32) {
	if n.few == nil {
		n.table[old] = number + 1
	} else {
		n.few[old] = number
	}
}

// read leaves the normal zero if the file has no usable one, and reports whether the rest is finite.
func (a *attributes) read(index int, v *Vertex) bool {
	a.position.Read(index, v.Position[:])
	if a.normal != nil {
		a.normal.Read(index, v.Normal[:])
		v.Normal = unit(wide(v.Normal))
	}
	if a.uv != nil {
		a.uv.Read(index, v.UV[:])
		v.UV = a.uvTransform.Mul3x1(v.UV.Vec3(1)).Vec2()
	}
	if v.Colour = white; a.colour != nil {
		a.colour.Read(index, v.Colour[:])
		v.Colour = saturate(v.Colour)
	}
	return finite(v.Position[:]) && finite(v.UV[:]) && finite(v.Colour[:])
}

// supplyNormals gives each vertex that lacks a normal that of its first triangle.
func (p *Primitive) supplyNormals() {
	for i, index := range p.Indices {
		if v := &p.Vertices[index]; v.Normal == (mgl32.Vec3{}) {
			corner := func(n int) mgl64.Vec3 { return wide(p.Vertices[p.Indices[i-i%3+n]].Position) }
			if v.Normal = unit(corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0)))); v.Normal == (mgl32.Vec3{}) {
				v.Normal[1] = 1
			}
		}
	}
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// unit returns zero for a vector that has no direction.
func unit(v mgl64.Vec3) mgl32.Vec3 {
	length := v.Len()
	if !(length > 0) || math.IsInf(length, 0) {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(v[0] / length), float32(v[1] / length), float32(v[2] / length)}
}

func saturate(colour mgl32.Vec4) mgl32.Vec4 {
	for i, v := range colour {
		colour[i] = min(max(v, 0), 1)
	}
	return colour
}
