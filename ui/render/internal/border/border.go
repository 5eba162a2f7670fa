// Package border traces the outline of a terrain's mesh, from which its side walls hang.
package border

import (
	"image"

	"terrain-editor/mesh"
	"terrain-editor/roam"
)

// Point is a place on the border: x and z in samples, and the height.
type Point [3]float32

// Stretch is a straight piece of the border, laid out for upload. Seen from outside, it runs left to right.
type Stretch [2]Point

// side is one of the four borders: where the coordinate along axis equals at.
type side struct {
	axis    int
	at, end float32 // end is the last sample along it
	inwards float32 // 1 or -1
}

func sides(size image.Point) [4]side {
	x, z := float32(size.X-1), float32(size.Y-1)
	return [4]side{{0, 0, z, 1}, {0, x, z, -1}, {1, 0, x, 1}, {1, z, x, -1}}
}

func between(a, b Point, t float32) Point {
	return Point{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
}

// add appends the part of a to b that lies beside the terrain.
func (s side) add(outline []Stretch, a, b Point) []Stretch {
	along := 1 - s.axis
	if a[along] > b[along] {
		a, b = b, a
	}
	if a[along] >= min(b[along], s.end) {
		return outline
	}
	if b[along] > s.end {
		b = between(a, b, (s.end-a[along])/(b[along]-a[along]))
		b[along] = s.end
	}
	a[s.axis], b[s.axis] = s.at, s.at
	if (s.axis == 0) != (s.inwards > 0) {
		a, b = b, a
	}
	return append(outline, Stretch{a, b})
}

// cut appends where a triangle leaves the terrain through this side.
func (s side) cut(outline []Stretch, corners [3]Point) []Stretch {
	var ends [2]Point
	found := 0
	for i, a := range corners {
		b := corners[(i+1)%3]
		depthA, depthB := (a[s.axis]-s.at)*s.inwards, (b[s.axis]-s.at)*s.inwards
		if (depthA > 0) != (depthB > 0) {
			ends[found] = between(a, b, depthA/(depthA-depthB))
			found++
		}
	}
	if found == 0 {
		return outline
	}
	return s.add(outline, ends[0], ends[1])
}

// OfMesh appends the outline of a ROAM mesh as it is drawn now, on a terrain of size samples.
func OfMesh(outline []Stretch, m *roam.Mesh, size image.Point) []Stretch {
	vertices, all := m.Vertices(), sides(size)
	lastX, lastZ := all[1].at, all[3].at
	inland := func(i uint32) bool {
		v := &vertices[i]
		return v.X > 0 && v.Z > 0 && v.X < lastX && v.Z < lastZ
	}
	for _, triangle := range m.Indices() {
		if inland(triangle[0]) && inland(triangle[1]) && inland(triangle[2]) {
			continue
		}
		var corners [3]Point
		for i, index := range triangle {
			v := vertices[index]
			slid := min(max((m.Clock()-v.Start)/roam.MorphSeconds, 0), 1)
			corners[i] = Point{v.X, v.Z, v.Height + v.From + (v.To-v.From)*slid}
		}
		for _, s := range all {
			outline = s.cut(outline, corners)
		}
	}
	return outline
}

// OfSurface appends the outline of the full trimesh.
func OfSurface(outline []Stretch, surface mesh.Surface) []Stretch {
	for _, s := range sides(surface.Size()) {
		point := func(along int) (p Point) {
			p[s.axis], p[1-s.axis] = s.at, float32(along)
			p[2] = surface.At(int(p[0]), int(p[1]))
			return p
		}
		for i := range int(s.end) {
			outline = s.add(outline, point(i), point(i+1))
		}
	}
	return outline
}
