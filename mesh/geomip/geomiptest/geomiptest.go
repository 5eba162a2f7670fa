// Package geomiptest draws patches slowly and plainly, for this module's own tests.
//
// It is not part of the public API, and any of it may change or go in any release. It is not internal
// only because the tests of editor/stream import it too.
package geomiptest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/mesh/geomip"
)

// Triangle is three results of [geomip.Tile.Vertex].
type Triangle [3]mgl32.Vec3

// Draw returns a patch's triangles, without those that have two corners in one place.
func Draw(grid geomip.Grid, tile *geomip.Tile, level int, blend geomip.Blend) (triangles []Triangle) {
	vertices, indices := grid.Vertices(), grid.Indices(level)
	for ; len(indices) > 0; indices = indices[3:] {
		var t Triangle
		for i := range t {
			t[i] = tile.Vertex(vertices[indices[i]], level, blend)
		}
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			triangles = append(triangles, t)
		}
	}
	return triangles
}

func turn(a, b mgl32.Vec3, x, z float64) float64 {
	return float64(b[2]-a[2])*(x-float64(a[0])) - float64(b[0]-a[0])*(z-float64(a[2]))
}

// Area returns the area seen from above, which is negative if the triangle faces down.
func (t Triangle) Area() float64 { return turn(t[0], t[1], float64(t[2][0]), float64(t[2][2])) / 2 }

// Height returns that of the triangle over (x, z), or NaN if there is none.
func Height(triangles []Triangle, x, z float64) float64 {
	for _, t := range triangles {
		a, b, c := turn(t[1], t[2], x, z), turn(t[2], t[0], x, z), turn(t[0], t[1], x, z)
		if a >= 0 && b >= 0 && c >= 0 && a+b+c > 0 {
			return (a*float64(t[0][1]) + b*float64(t[1][1]) + c*float64(t[2][1])) / (a + b + c)
		}
	}
	return math.NaN()
}

// Edge is two points on a border, each as samples along it and a height, the earlier first.
type Edge [2][2]float32

// Border returns the edges that only one triangle has, among those on the line where an axis, 0 or 2,
// has a value. Two patches are watertight if theirs are equal: then there is not even a T-junction.
func Border(triangles []Triangle, axis int, value float32) map[Edge]int {
	edges := map[Edge]int{}
	for _, t := range triangles {
		for i, a := range t {
			b := t[(i+1)%3]
			if a[axis] != value || b[axis] != value {
				continue
			}
			edge, direction := Edge{{a[2-axis], a[1]}, {b[2-axis], b[1]}}, 1
			if edge[0][0] > edge[1][0] || edge[0][0] == edge[1][0] && edge[0][1] > edge[1][1] {
				edge, direction = Edge{edge[1], edge[0]}, -1
			}
			if edges[edge] += direction; edges[edge] == 0 {
				delete(edges, edge)
			}
		}
	}
	for edge, count := range edges {
		edges[edge] = max(count, -count)
	}
	return edges
}
