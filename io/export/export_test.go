package export_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/roam"
)

func rough(t meshtest.Failer, width, height int, seed uint64) mesh.Surface {
	t.Helper()
	return mesh.NewSurface(meshtest.Rough(t, width, height, seed), mesh.Spacing{X: 2, Z: 2})
}

func mustWrite(t *testing.T, dir string, s mesh.Surface, options export.Options) export.Summary {
	t.Helper()
	summary, err := export.Write(t.Context(), dir, s, options)
	meshtest.Must(t, err)
	return summary
}

// audit gathers the patches of one export into a single mesh.
type audit struct {
	t        meshtest.Failer
	s        mesh.Surface
	vertices map[image.Point][2][3]float32 // world position and normal
	edges    map[[2]image.Point]bool
}

// checkExport fails unless dir holds a whole, seamless mesh of s that its manifest describes truly.
func checkExport(t meshtest.Failer, dir string, s mesh.Surface) export.Summary {
	t.Helper()
	m, last := readManifest(t, dir), s.Size().Sub(image.Pt(1, 1))
	if m.Format != 1 || image.Pt(m.Width, m.Height) != s.Size() || m.Spacing != [2]float64{s.Spacing().X, s.Spacing().Z} || len(m.Files) != len(m.Patches) {
		t.Fatal("the manifest is wrong:", m)
	}
	total := export.Summary{Patches: len(m.Patches), Bytes: int64(len(readFile(t, dir, "manifest.json")))}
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
		total.Triangles, total.Bytes, total.MaxError = total.Triangles+level.Triangles, total.Bytes+int64(len(data)), max(total.MaxError, level.MaxError)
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

func TestPatchesAreWholeSeamlessAndWithinTolerance(t *testing.T) {
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(2, 100), rapid.SampledFrom([]int{33, 64, 65, 66, 99}))
		spacing := rapid.SampledFrom([]float64{2, 0.3, 30.87})
		f := meshtest.Rough(t, side.Draw(t, "width"), side.Draw(t, "height"), rapid.Uint64().Draw(t, "seed"))
		s := mesh.NewSurface(f, mesh.Spacing{X: spacing.Draw(t, "x"), Z: spacing.Draw(t, "z")})
		options := export.Options{
			Patch:    rapid.SampledFrom([]int{16, 32, 64, 256}).Draw(t, "patch"),
			MaxError: new(rapid.SampledFrom([]float64{3, 0.5, 0, 12, 1000}).Draw(t, "error")),
		}
		if rapid.IntRange(0, 3).Draw(t, "grid") == 3 {
			options.Mesher, options.Patch = export.Grid, rapid.IntRange(15, 70).Draw(t, "any patch")
		}
		dir, err := os.MkdirTemp(parent, "")
		meshtest.Must(t, err)
		summary, err := export.Write(t.Context(), dir, s, options)
		meshtest.Must(t, err)
		if found := checkExport(t, dir, s); summary != found || found.MaxError > *options.MaxError {
			t.Fatalf("the summary is %+v, and the files are %+v", summary, found)
		}
		if cells := (f.Size().X - 1) * (f.Size().Y - 1); options.Mesher == export.Grid && summary.Triangles != 2*cells {
			t.Fatalf("%d triangles for a grid of %d cells", summary.Triangles, cells)
		}
	})
}

func TestTinyPatches(t *testing.T) {
	for _, side := range []int{1, 2, 4} {
		dir, s := t.TempDir(), rough(t, 8, 6, 1)
		mustWrite(t, dir, s, export.Options{Patch: side, MaxError: new(5.0)})
		checkExport(t, dir, s)
	}
}

func TestIndicesWidenAt65536Vertices(t *testing.T) {
	for size, bits := range map[image.Point]int{{255, 257}: 16, {256, 256}: 32} {
		dir, s := t.TempDir(), rough(t, size.X, size.Y, 1)
		mustWrite(t, dir, s, export.Options{Mesher: export.Grid, Patch: 256})
		checkExport(t, dir, s)
		if got := readModel(t, readFile(t, dir, "lod0/patch_00_00.glb")).indexBits; got != bits {
			t.Errorf("%v vertices have %d-bit indices", size, got)
		}
	}
}

func TestDefaults(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, rough(t, 20, 20, 1), export.Options{Range: mesh.Range{Low: -100, High: 500}})
	if m := readManifest(t, dir); m.Patch != 128 || m.Tolerance != 0.6 || m.HeightRange != [2]float64{-100, 500} {
		t.Errorf("the manifest is %+v", m)
	}
	flat := mesh.NewSurface(meshtest.Field(t, 257, 129, func(int, int) float32 { return -3 }), mesh.Spacing{X: 1, Z: 1})
	mustWrite(t, dir, flat, export.Options{})
	if got := checkExport(t, dir, flat); got.Patches != 2 || got.Triangles != 4 {
		t.Errorf("flat ground gave %+v", got)
	}
}

func TestBytesDoNotDependOnCoresOrOnWhoMeasuredTheVariance(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s, one, many := rough(t, 150, 90, 2), t.TempDir(), t.TempDir()
	mustWrite(t, one, s, export.Options{Patch: 32})
	runtime.GOMAXPROCS(5)
	variance, err := roam.NewVariance(t.Context(), s, nil)
	meshtest.Must(t, err)
	mustWrite(t, many, s, export.Options{Patch: 32, Variance: variance})
	if diff := cmp.Diff(contents(t, one), contents(t, many)); diff != "" {
		t.Error(diff)
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var reports []float64
	mustWrite(t, t.TempDir(), rough(t, 90, 90, 1), export.Options{Patch: 32, Progress: func(f float64) { reports = append(reports, f) }})
	if len(reports) < 9 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
		t.Errorf("progress went %v", reports)
	}
}

func TestBadOptionsNameTheirCause(t *testing.T) {
	flat := func(side int) mesh.Surface {
		f, err := mesh.NewField(side, side, 0)
		meshtest.Must(t, err)
		return mesh.NewSurface(f, mesh.Spacing{X: 1, Z: 1})
	}
	stale, err := roam.NewVariance(t.Context(), flat(33), nil)
	meshtest.Must(t, err)
	small := rough(t, 33, 33, 1)
	for _, c := range []struct {
		surface mesh.Surface
		options export.Options
		want    string
	}{
		{small, export.Options{Mesher: "voxel"}, `"voxel"`},
		{small, export.Options{Patch: 100}, "power of two"},
		{small, export.Options{Mesher: export.Grid, Patch: -1}, "-1 cells"},
		{small, export.Options{MaxError: new(-1.0)}, "not -1"},
		{small, export.Options{MaxError: new(math.NaN())}, "not NaN"},
		{small, export.Options{Range: mesh.Range{Low: 5, High: 1}}, "5:1"},
		{small, export.Options{Variance: stale}, "variance"},
		{flat(40), export.Options{Variance: stale}, "variance"},
		{flat(4097), export.Options{Patch: 2}, "larger patches"},
		{flat(8193), export.Options{Patch: 8192}, "smaller patches"},
	} {
		parent := t.TempDir()
		_, err := export.Write(t.Context(), parent+"/new/out", c.surface, c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) || len(contents(t, parent)) > 0 {
			t.Errorf("%+v gave %v and left %v; want %q and nothing", c.options, err, contents(t, parent), c.want)
		}
	}
}

func BenchmarkExport(b *testing.B) {
	s := meshtest.Benchmark(b)
	for b.Loop() {
		summary, err := export.Write(b.Context(), b.TempDir(), s, export.Options{MaxError: new(0.5)})
		meshtest.Must(b, err)
		b.ReportMetric(float64(summary.Triangles), "triangles")
	}
}
