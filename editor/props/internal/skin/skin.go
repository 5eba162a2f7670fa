// Package skin indexes the triangles of a mesh, for rays and walkers.
package skin

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
)

// Skin is a mesh's triangles, with equal positions joined.
type Skin struct {
	points    []mgl64.Vec3
	triangles []triangle // in the tree's order
	tree      boxtree.Tree
}

type triangle struct {
	corners [3]int32
	closed  bool
}

// New indexes a mesh.
func New(m *model.Mesh) *Skin {
	s := &Skin{}
	triangles := s.weld(m)
	s.markClosed(triangles)
	order := make([]boxtree.Point, len(triangles))
	for i, t := range triangles {
		centre := s.box(t).Centre()
		order[i] = boxtree.Point{At: [3]float32{float32(centre[0]), float32(centre[1]), float32(centre[2])}, Item: int32(i)}
	}
	s.tree.Build(order)
	s.triangles = make([]triangle, len(order))
	for i, p := range order {
		s.triangles[i] = triangles[p.Item]
	}
	s.tree.Fit(nil, func(i int) mesh.Box { return s.box(s.triangles[i]) })
	return s
}

func (s *Skin) weld(m *model.Mesh) (triangles []triangle) {
	numbers := map[mgl32.Vec3]int32{}
	for _, p := range m.Primitives {
		welded := make([]int32, len(p.Vertices))
		for i := range p.Vertices {
			at := p.Vertices[i].Position
			number, seen := numbers[at]
			if !seen {
				number = int32(len(s.points))
				numbers[at], s.points = number, append(s.points, mgl64.Vec3{float64(at[0]), float64(at[1]), float64(at[2])})
			}
			welded[i] = number
		}
		for rest := p.Indices; len(rest) >= 3; rest = rest[3:] {
			if a, b, c := welded[rest[0]], welded[rest[1]], welded[rest[2]]; a != b && b != c && c != a {
				triangles = append(triangles, triangle{corners: [3]int32{a, b, c}})
			}
		}
	}
	return triangles
}

// markClosed finds the connected pieces that hold a volume: every edge is run along as often each
// way, and the fronts face out.
func (s *Skin) markClosed(triangles []triangle) {
	leader := make([]int32, len(s.points))
	for i := range leader {
		leader[i] = int32(i)
	}
	piece := func(point int32) int32 {
		for leader[point] != point {
			leader[point] = leader[leader[point]]
			point = leader[point]
		}
		return point
	}
	balance := make(map[[2]int32]int, len(triangles)*3/2)
	for _, t := range triangles {
		for i, from := range t.corners {
			to := t.corners[(i+1)%3]
			if leader[piece(from)] = piece(to); from < to {
				balance[[2]int32{from, to}]++
			} else {
				balance[[2]int32{to, from}]--
			}
		}
	}
	open, volume := make([]bool, len(s.points)), make([]float64, len(s.points))
	for edge, count := range balance {
		if count != 0 {
			open[piece(edge[0])] = true
		}
	}
	for _, t := range triangles {
		p := piece(t.corners[0])
		corner := func(i int) mgl64.Vec3 { return s.points[t.corners[i]].Sub(s.points[p]) }
		volume[p] += corner(0).Dot(corner(1).Cross(corner(2)))
	}
	for i, t := range triangles {
		p := piece(t.corners[0])
		triangles[i].closed = !open[p] && volume[p] > 0
	}
}

func (s *Skin) box(t triangle) mesh.Box {
	return around([3]mgl64.Vec3{s.points[t.corners[0]], s.points[t.corners[1]], s.points[t.corners[2]]})
}

func around(c [3]mgl64.Vec3) (box mesh.Box) {
	for axis := range 3 {
		box.Min[axis], box.Max[axis] = min(c[0][axis], c[1][axis], c[2][axis]), max(c[0][axis], c[1][axis], c[2][axis])
	}
	return box
}

// Each visits the triangles whose boxes pass a test once the skin is placed by an affine transform.
// Corners are anticlockwise from the front, and closed says that the triangle is part of a watertight piece.
func (s *Skin) Each(place *mgl64.Mat4, wanted func(mesh.Box) bool, visit func(corners [3]mgl64.Vec3, closed bool)) {
	mirrored := place.Mat3().Det() < 0
	s.tree.Each(func(box mesh.Box) bool { return wanted(boxtree.Transformed(&box, place)) }, func(item int) {
		t := s.triangles[item]
		var corners [3]mgl64.Vec3
		for i, point := range t.corners {
			p := &s.points[point]
			for row := range 3 {
				corners[i][row] = place[row]*p[0] + place[4+row]*p[1] + place[8+row]*p[2] + place[12+row]
			}
		}
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		if wanted(around(corners)) {
			visit(corners, t.closed)
		}
	})
}
