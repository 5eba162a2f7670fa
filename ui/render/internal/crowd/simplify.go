package crowd

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/io/model"
)

// cluster is the vertices in one cell of a grid.
type cluster struct {
	sum, outermost mgl32.Vec3
	count, reach   float32 // reach is outermost's, from the grid's middle
	// The normals and colours of the triangles that meet here, each as much as it is seen.
	normal mgl32.Vec3
	colour mgl32.Vec4
	seen   float32
}

// simplify merges the vertices in each cell of a grid over a primitive (Rossignac and Borrel, 1993).
// The texture becomes the vertices' colours. A primitive that would not shrink is returned as it is.
func simplify(p model.Primitive, material model.Material, cells int) (model.Primitive, model.Material) {
	low, high := p.Vertices[0].Position, p.Vertices[0].Position
	for _, v := range p.Vertices {
		for axis, at := range v.Position {
			low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
		}
	}
	var clusters []cluster
	inCell, merged := make([]uint32, cells*cells*cells), make([]uint32, len(p.Vertices)) // both count from 1
	for i, v := range p.Vertices {
		cell, reach := 0, float32(0)
		for axis, at := range v.Position {
			share := (float64(at) - float64(low[axis])) / max(float64(high[axis])-float64(low[axis]), 1e-30)
			cell, reach = cell*cells+min(int(share*float64(cells)), cells-1), reach+float32((share-0.5)*(share-0.5))
		}
		if inCell[cell] == 0 {
			clusters = append(clusters, cluster{reach: -1})
			inCell[cell] = uint32(len(clusters))
		}
		merged[i] = inCell[cell]
		clusters[merged[i]-1].add(v.Position, reach)
	}

	var simple model.Primitive
	kept := map[[3]uint32]bool{}
	keep := func(a, b, c uint32) {
		for a > b || a > c {
			a, b, c = b, c, a
		}
		if a != b && b != c && c != a && !kept[[3]uint32{a, b, c}] {
			kept[[3]uint32{a, b, c}], simple.Indices = true, append(simple.Indices, a, b, c)
		}
	}
	for corners := range slices.Chunk(p.Indices, 3) {
		first := p.Vertices[corners[0]].Position
		area := p.Vertices[corners[1]].Position.Sub(first).Cross(p.Vertices[corners[2]].Position.Sub(first)).Len()
		for _, corner := range corners {
			clusters[merged[corner]-1].shade(p.Vertices[corner], area, material.DoubleSided)
		}
		a, b, c := merged[corners[0]]-1, merged[corners[1]]-1, merged[corners[2]]-1
		if keep(a, b, c); material.DoubleSided { // a back would turn the merged normals over
			keep(a, c, b)
		}
	}
	if 4*len(simple.Indices) > 3*len(p.Indices) {
		return p, material
	}
	tint := meanColour(p, material)
	for _, c := range clusters {
		simple.Vertices = append(simple.Vertices, c.vertex(tint))
	}
	return simple, model.Material{Colour: material.Colour}
}

func (c *cluster) add(position mgl32.Vec3, reach float32) {
	if c.sum, c.count = c.sum.Add(position), c.count+1; reach > c.reach {
		c.outermost, c.reach = position, reach
	}
}

// shade counts a corner of a triangle. Distant things are seen from the side or above, so undersides count for little.
func (c *cluster) shade(v model.Vertex, area float32, doubleSided bool) {
	if doubleSided && v.Normal[1] < 0 {
		v.Normal = v.Normal.Mul(-1)
	}
	seen := area * min(max(1+2*v.Normal[1], 0.02), 1)
	c.normal, c.colour, c.seen = c.normal.Add(v.Normal.Mul(seen)), c.colour.Add(v.Colour.Mul(seen)), c.seen+seen
}

// vertex leans outwards from the mean, which would make a crown of leaves shrink with distance.
func (c *cluster) vertex(tint mgl32.Vec3) model.Vertex {
	const lean = 0.6
	v := model.Vertex{Position: c.sum.Mul((1 - lean) / c.count).Add(c.outermost.Mul(lean)), Normal: mgl32.Vec3{0, 1, 0}, Colour: tint.Vec4(1)}
	if c.normal.Len() > 1e-3*c.seen {
		v.Normal = c.normal.Normalize()
	}
	for i := range tint {
		v.Colour[i] *= c.colour[i] / max(c.seen, 1e-30)
	}
	return v
}

// meanColour returns the linear colour that a texture gives a primitive's triangles, holes left out.
func meanColour(p model.Primitive, material model.Material) mgl32.Vec3 {
	if material.Texture == nil {
		return mgl32.Vec3{1, 1, 1}
	}
	picture := material.Texture.Image
	pixel := func(at float32, pixels int) int {
		return min(int((float64(at)-math.Floor(float64(at)))*float64(pixels)), pixels-1)
	}
	const taps = 1024
	var sum mgl32.Vec4
	for tap := range taps {
		corners := p.Indices[tap*(len(p.Indices)/3)/taps*3:]
		// An even sequence of points in the triangle.
		s, t := float32(math.Mod(float64(tap)*0.7548777, 1)), float32(math.Mod(float64(tap)*0.5698403, 1))
		if s+t > 1 {
			s, t = 1-s, 1-t
		}
		uv := p.Vertices[corners[0]].UV.Mul(1 - s - t).Add(p.Vertices[corners[1]].UV.Mul(s)).Add(p.Vertices[corners[2]].UV.Mul(t))
		if c := picture.NRGBAAt(pixel(uv[0], picture.Rect.Dx()), pixel(uv[1], picture.Rect.Dy())); float32(c.A)/255 >= material.Cutoff {
			sum = sum.Add(mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), 255})
		}
	}
	linear := func(c int) float32 { return float32(math.Pow(float64(sum[c]/max(sum[3], 1)), 2.2)) }
	return mgl32.Vec3{linear(0), linear(1), linear(2)}
}
