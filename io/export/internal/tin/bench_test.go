package tin

import (
	"image"
	"testing"

	"terrain-editor/mesh/meshtest"
)

// BenchmarkMesh meshes every patch of the benchmark terrain on one core.
func BenchmarkMesh(b *testing.B) {
	s := meshtest.Benchmark(b)
	heights, size := meshtest.Samples(b, s), s.Size()
	var m Mesher
	for b.Loop() {
		triangles := 0
		for z := 0; z < size.Y-1; z += 128 {
			for x := 0; x < size.X-1; x += 128 {
				p := Patch{heights[z*size.X+x:], size.X, image.Pt(min(129, size.X-x), min(129, size.Y-z))}
				m.Mesh(p, 0.5, 0.5, func(_, _, _ image.Point) { triangles++ })
			}
		}
		b.ReportMetric(float64(triangles), "triangles")
	}
}
