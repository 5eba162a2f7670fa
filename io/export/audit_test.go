package export_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// audit gathers the patches of one export into a single mesh.
type audit struct {
	t        meshtest.Failer
	s        mesh.Surface
	vertices map[image.Point][2][3]float32 // world position and normal
	edges    map[[2]image.Point]bool
}

// checkExport fails unless level 0 in dir is a whole, seamless mesh of s that the manifest describes truly.
func checkExport(t meshtest.Failer, dir string, s mesh.Surface) export.Summary {
	t.Helper()
	m, last := readManifest(t, dir), s.Size().Sub(image.Pt(1, 1))
	if m.Format != 1 || image.Pt(m.Width, m.Height) != s.Size() || m.Spacing != [2]float64{s.Spacing().X, s.Spacing().Z} {
		t.Fatal("the manifest is wrong:", m)
	}
	total := export.Summary{Patches: len(m.Patches)}
	hashes := map[string]string{}
	for _, file := range m.Files {
		hashes[file.File] = file.SHA256
	}
	a := audit{t, s, map[image.Point][2][3]float32{}, map[[2]image.Point]bool{}}
	area := 0
	for _, p := range m.Patches {
		level := p.Lods[0]
		data := readFile(t, dir, level.File)
		model := readModel(t, data)
		if hashes[level.File] != fmt.Sprintf("%x", sha256.Sum256(data)) || model.translation != p.Origin || len(model.indices) != 3*level.Triangles {
			t.Fatal(level.File, "differs from its entry", p)
		}
		cells := image.Rect(p.X, p.Z, p.X+1, p.Z+1)
		cells = image.Rectangle{cells.Min.Mul(m.Patch), cells.Max.Mul(m.Patch)}.Intersect(image.Rectangle{Max: last})
		covered, worst := a.addTriangles(a.addVertices(model, cells), model.indices)
		if covered != 2*cells.Dx()*cells.Dy() || math.Abs(worst-level.MaxError) > 1e-9 || level.MaxError > m.Tolerance {
			t.Fatal(level.File, "covers", covered, "half cells of", cells, "and is", worst, "m off; the manifest says", level.MaxError, "of", m.Tolerance)
		}
		area += covered
		total.Triangles, total.MaxError = total.Triangles+level.Triangles, max(total.MaxError, level.MaxError)
	}
	if area != 2*last.X*last.Y {
		t.Fatal("the patches cover", area, "half cells of", last)
	}
	for edge := range a.edges {
		p, q := edge[0], edge[1]
		onBorder := p.X == q.X && p.X%last.X == 0 || p.Y == q.Y && p.Y%last.Y == 0
		if a.edges[[2]image.Point{q, p}] == onBorder {
			t.Fatal("a crack or T-junction along", edge)
		}
	}
	return total
}

// addVertices returns the sample that each vertex lies on.
func (a *audit) addVertices(m model, cells image.Rectangle) (samples []image.Point) {
	spacing := a.s.Spacing()
	low, high := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}, [3]float64{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	for i, local := range m.positions {
		var world [3]float32
		for axis, v := range local {
			world[axis] = float32(m.translation[axis]) + v
			low[axis], high[axis] = min(low[axis], float64(v)), max(high[axis], float64(v))
		}
		x, z := float64(world[0])/spacing.X, float64(world[2])/spacing.Z
		p := image.Pt(int(math.Round(x)), int(math.Round(z)))
		if math.Hypot(x-float64(p.X), z-float64(p.Y)) > 1e-4 || local[1] != a.s.At(p.X, p.Y) || !p.In(image.Rectangle{cells.Min, cells.Max.Add(image.Pt(1, 1))}) {
			a.t.Fatal("vertex", world, "is not on a sample of", cells)
		}
		if uv := [2]float32{float32(p.X-cells.Min.X) / float32(cells.Dx()), float32(p.Y-cells.Min.Y) / float32(cells.Dy())}; m.uvs[i] != uv {
			a.t.Fatal("sample", p, "has UV", m.uvs[i], "and not", uv)
		}
		n := m.normals[i]
		if want := a.normal(p); want.Sub(mgl64.Vec3{float64(n[0]), float64(n[1]), float64(n[2])}).Len() > 1e-6 {
			a.t.Fatal("sample", p, "has normal", n, "and not", want)
		}
		vertex := [2][3]float32{world, n}
		if other, seen := a.vertices[p]; seen && other != vertex {
			a.t.Fatal("a seam at", p, ":", vertex, other)
		}
		a.vertices[p], samples = vertex, append(samples, p)
	}
	if low != m.low || high != m.high || low[0] != 0 || low[2] != 0 {
		a.t.Fatal("positions span", low, high, "but are declared as", m.low, m.high)
	}
	return samples
}

func (a *audit) normal(p image.Point) mgl64.Vec3 {
	near := func(x, z int) mgl64.Vec3 {
		return a.s.Vertex(image.Pt(min(max(p.X+x, 0), a.s.Size().X-1), min(max(p.Y+z, 0), a.s.Size().Y-1)))
	}
	return near(0, 1).Sub(near(0, -1)).Cross(near(1, 0).Sub(near(-1, 0))).Normalize()
}

// upwardArea is twice the area of a triangle that faces up, and negative for one that faces down.
func upwardArea(p, q, r image.Point) int { return (q.Y-p.Y)*(r.X-p.X) - (q.X-p.X)*(r.Y-p.Y) }

func (a *audit) addTriangles(samples []image.Point, indices []uint32) (area int, worst float64) {
	for corners := range slices.Chunk(indices, 3) {
		p, q, r := samples[corners[0]], samples[corners[1]], samples[corners[2]]
		whole := upwardArea(p, q, r)
		if whole <= 0 {
			a.t.Fatal("triangle", p, q, r, "does not face up")
		}
		area += whole
		for _, edge := range [][2]image.Point{{p, q}, {q, r}, {r, p}} {
			if a.edges[edge] {
				a.t.Fatal("triangles overlap along", edge)
			}
			a.edges[edge] = true
		}
		for z := min(p.Y, q.Y, r.Y); z <= max(p.Y, q.Y, r.Y); z++ {
			for x := min(p.X, q.X, r.X); x <= max(p.X, q.X, r.X); x++ {
				at := image.Pt(x, z)
				if u, v, w := upwardArea(at, q, r), upwardArea(p, at, r), upwardArea(p, q, at); min(u, v, w) >= 0 {
					height := (float64(u)*a.s.Vertex(p)[1] + float64(v)*a.s.Vertex(q)[1] + float64(w)*a.s.Vertex(r)[1]) / float64(whole)
					worst = max(worst, math.Abs(height-a.s.Vertex(at)[1]))
				}
			}
		}
	}
	return area, worst
}
