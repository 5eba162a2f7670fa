package export_test

import (
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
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

func TestTinyPatches(t *testing.T) {
	for _, side := range []int{1, 2, 4} {
		dir, s := t.TempDir(), rough(t, 8, 6, 1)
		mustWrite(t, dir, s, export.Options{Settings: export.Settings{Patch: side, MaxError: new(5.0)}})
		checkExport(t, dir, s)
	}
}

func TestIndicesWidenAt65536Vertices(t *testing.T) {
	for size, bits := range map[image.Point]int{{255, 257}: 16, {256, 256}: 32} {
		dir, s := t.TempDir(), rough(t, size.X, size.Y, 1)
		mustWrite(t, dir, s, export.Options{Settings: export.Settings{Mesher: export.Grid, Patch: 256}})
		checkExport(t, dir, s)
		if got := readModel(t, readFile(t, dir, "lod0/patch_00_00.glb")).indexBits; got != bits {
			t.Errorf("%v vertices have %d-bit indices", size, got)
		}
	}
}

func TestDefaults(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, rough(t, 20, 20, 1), export.Options{Range: mesh.Range{Low: -100, High: 500}})
	if m := readManifest(t, dir); m.Patch != 128 || m.Mesher != "tin" || m.Seams != "lock" || len(m.Patches[0].Lods) != 3 || m.Tolerance != 0.6 || m.HeightRange != [2]float64{-100, 500} {
		t.Errorf("the manifest is %+v", m)
	}
	flat := mesh.NewSurface(meshtest.Field(t, 257, 129, func(int, int) float32 { return -3 }), mesh.Spacing{X: 1, Z: 1})
	mustWrite(t, dir, flat, export.Options{})
	if got := checkExport(t, dir, flat); got.Patches != 2 || got.Triangles != 4 {
		t.Errorf("flat ground gave %+v", got)
	}
}

func TestBytesDoNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	s := rough(t, 150, 90, 2)
	for _, settings := range []export.Settings{
		{Patch: 32, Collision: true},
		{Patch: 32, Mesher: export.ROAM, Format: export.OBJ},
		{Patch: 25, MaxTriangles: 3000, Scene: true, Seams: export.Skirt},
	} {
		one, many := t.TempDir(), t.TempDir()
		runtime.GOMAXPROCS(1)
		mustWrite(t, one, s, export.Options{Settings: settings})
		runtime.GOMAXPROCS(5)
		mustWrite(t, many, s, export.Options{Settings: settings})
		if diff := cmp.Diff(contents(t, one), contents(t, many)); diff != "" {
			t.Error(settings, diff)
		}
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var reports []float64
	mustWrite(t, t.TempDir(), rough(t, 90, 90, 1), export.Options{Settings: export.Settings{Patch: 32}, Progress: func(f float64) { reports = append(reports, f) }})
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
	small := rough(t, 33, 33, 1)
	for _, c := range []struct {
		surface mesh.Surface
		options export.Options
		want    string
	}{
		{small, export.Options{Settings: export.Settings{Mesher: "voxel"}}, `"voxel"`},
		{small, export.Options{Settings: export.Settings{Mesher: export.ROAM, Patch: 100}}, "power of two"},
		{small, export.Options{Settings: export.Settings{Mesher: export.Grid, Patch: -1}}, "-1 cells"},
		{small, export.Options{Settings: export.Settings{MaxError: new(-1.0)}}, "not -1"},
		{small, export.Options{Settings: export.Settings{MaxError: new(math.NaN())}}, "not NaN"},
		{small, export.Options{Range: mesh.Range{Low: 5, High: 1}}, "5:1"},
		{small, export.Options{Settings: export.Settings{Mesher: export.ROAM, Seams: export.Lock}}, "cannot lock"},
		{small, export.Options{Settings: export.Settings{Mesher: export.Grid, Seams: export.Lock, LODs: 2}}, "cannot lock"},
		{small, export.Options{Settings: export.Settings{Mesher: export.Grid, MaxTriangles: 9}}, "budget"},
		{small, export.Options{Settings: export.Settings{MaxError: new(1.0), MaxTriangles: 9}}, "not both"},
		{small, export.Options{Settings: export.Settings{LODs: 17}}, "17 levels"},
		{small, export.Options{Settings: export.Settings{Patch: 16, MaxTriangles: 7}}, "the least possible with these patches is 8"},
		{flat(4097), export.Options{Settings: export.Settings{Patch: 2}}, "larger patches"},
		{flat(8193), export.Options{Settings: export.Settings{Patch: 8192}}, "smaller patches"},
	} {
		parent := t.TempDir()
		_, err := export.Write(t.Context(), parent+"/new/out", c.surface, c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) || len(contents(t, parent)) > 0 {
			t.Errorf("%+v gave %v and left %v; want %q and nothing", c.options, err, contents(t, parent), c.want)
		}
	}
}
