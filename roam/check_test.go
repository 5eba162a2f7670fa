package roam

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// drawField draws a rough terrain, often of an awkward size.
func drawField(t *rapid.T) *mesh.Field {
	side := rapid.OneOf(rapid.IntRange(2, 200), rapid.SampledFrom([]int{2, 3, 32, 33, 34, 64, 65, 66, 129, 130, 257}))
	return meshtest.Rough(t, side.Draw(t, "width"), side.Draw(t, "height"), rapid.Uint64().Draw(t, "seed"))
}

// drawEdit overwrites a rectangle with level or jagged ground, and returns it.
func drawEdit(t *rapid.T, f *mesh.Field) image.Rectangle {
	corner := image.Pt(rapid.IntRange(0, f.Size().X-1).Draw(t, "x"), rapid.IntRange(0, f.Size().Y-1).Draw(t, "z"))
	size := image.Pt(rapid.IntRange(1, 90).Draw(t, "dx"), rapid.IntRange(1, 90).Draw(t, "dz"))
	region := image.Rectangle{corner, corner.Add(size)}.Intersect(f.Bounds())
	level, variety := rapid.IntRange(-90, 90).Draw(t, "level"), rapid.IntRange(1, 7).Draw(t, "variety")
	samples := make([]float32, region.Dx()*region.Dy())
	for i := range samples {
		samples[i] = float32(level + i%variety)
	}
	meshtest.Must(t, f.Write(region, samples))
	return region
}

// doubleArea is positive for a triangle that faces up.
func doubleArea(a, b, c image.Point) int { return (b.Y-a.Y)*(c.X-a.X) - (b.X-a.X)*(c.Y-a.Y) }

// errorsUnder calls each with the distance between t and every sample of the terrain under it.
func errorsUnder(s mesh.Surface, t Triangle, each func(p image.Point, metres float64)) {
	for z := min(t[0].Y, t[1].Y, t[2].Y); z <= min(max(t[0].Y, t[1].Y, t[2].Y), s.Size().Y-1); z++ {
		for x := min(t[0].X, t[1].X, t[2].X); x <= min(max(t[0].X, t[1].X, t[2].X), s.Size().X-1); x++ {
			p := image.Pt(x, z)
			weights := [3]int{doubleArea(p, t[1], t[2]), doubleArea(t[0], p, t[2]), doubleArea(t[0], t[1], p)}
			if min(weights[0], weights[1], weights[2]) >= 0 {
				plane := 0.0
				for i, corner := range t {
					plane += float64(weights[i]) * float64(s.At(corner.X, corner.Y))
				}
				each(p, math.Abs(plane/float64(doubleArea(t[0], t[1], t[2]))-float64(s.At(x, z))))
			}
		}
	}
}

// checkWatertight fails unless the triangles face up, cover every part of the terrain once, and
// share whole edges wherever they meet on it.
func checkWatertight(t *rapid.T, triangles []Triangle, size image.Point) {
	last := size.Sub(image.Pt(1, 1))
	edges := map[[2]image.Point]bool{}
	covered := make([]int, last.X*last.Y)
	for _, tri := range triangles {
		if doubleArea(tri[0], tri[1], tri[2]) <= 0 {
			t.Fatalf("triangle %v does not face up", tri)
		}
		for i := range 3 {
			edges[[2]image.Point{tri[i], tri[(i+1)%3]}] = true
		}
		// One probe in each cell, off both its diagonals.
		a, b, c := tri[0].Mul(8), tri[1].Mul(8), tri[2].Mul(8)
		for z := min(a.Y, b.Y, c.Y) / 8; z < min(max(a.Y, b.Y, c.Y)/8, last.Y); z++ {
			for x := min(a.X, b.X, c.X) / 8; x < min(max(a.X, b.X, c.X)/8, last.X); x++ {
				if p := image.Pt(8*x+1, 8*z+4); min(doubleArea(p, b, c), doubleArea(a, p, c), doubleArea(a, b, p)) > 0 {
					covered[z*last.X+x]++
				}
			}
		}
	}
	for i, count := range covered {
		if count != 1 {
			t.Fatalf("cell %d, %d is covered %d times", i%last.X, i/last.X, count)
		}
	}
	for edge := range edges {
		if edges[[2]image.Point{edge[1], edge[0]}] {
			continue
		}
		steps := 2 * max(edge[0].X-edge[1].X, edge[1].X-edge[0].X, edge[0].Y-edge[1].Y, edge[1].Y-edge[0].Y)
		for i := range steps {
			if p := edge[0].Mul(2).Add(edge[1].Sub(edge[0]).Mul(2 * i).Div(steps)); p.In(image.Rectangle{image.Pt(1, 1), last.Mul(2)}) {
				t.Fatalf("edge %v has a triangle on one side only", edge)
			}
		}
	}
}

func trianglesOf(m *Mesh) []Triangle {
	triangles := make([]Triangle, len(m.Indices()))
	for i, corners := range m.Indices() {
		for k, corner := range corners {
			triangles[i][k] = m.sample(id(corner))
		}
	}
	return triangles
}

// looking returns the view of a 1920 x 1080 picture 60 degrees high.
func looking(eye mgl64.Vec3, yaw, pitch float64) View {
	forward := mgl64.Vec3{math.Sin(yaw) * math.Cos(pitch), math.Sin(pitch), -math.Cos(yaw) * math.Cos(pitch)}
	toClip := mgl64.Perspective(math.Pi/3, 16.0/9, 0.5, 1e5).Mul4(mgl64.LookAtV(eye, eye.Add(forward), mgl64.Vec3{0, 1, 0}))
	return View{Eye: eye, Frustum: mesh.NewFrustum(toClip), PixelsPerMetre: 540 / math.Tan(math.Pi/6)}
}

// inView counts the triangles that frustum culling keeps.
func (m *Mesh) inView() int {
	count := 0
	for _, h := range m.owners {
		if m.diamonds[h.diamond].culling[h.side] != outside {
			count++
		}
	}
	return count
}
