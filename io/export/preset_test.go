package export_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func levelGround(t *testing.T, size image.Point, spacing mesh.Spacing) mesh.Surface {
	field, err := mesh.NewField(size.X, size.Y, 0)
	meshtest.Must(t, err)
	return mesh.NewSurface(field, spacing)
}

func TestResolve(t *testing.T) {
	type settings = export.Settings
	pt := image.Pt
	for _, c := range []struct {
		from     image.Point
		settings settings
		want     string // size, patches, patch and fit, or part of an error
	}{
		{pt(4097, 4097), settings{Format: export.PNG}, "(4097,4097) (32,32) 128 ."},
		{pt(1000, 700), settings{}, "(1000,700) (8,6) 128 ."},
		{pt(1000, 700), settings{Fit: export.Crop}, "(897,641) (7,5) 128 crop."},
		{pt(1024, 1024), settings{Tiles: pt(4, 4)}, "(1025,1025) (4,4) 256 pad."},
		{pt(1025, 1025), settings{Tiles: pt(3, 3)}, "(1025,1025) (3,3) 342 ."},
		{pt(1000, 1000), settings{Tiles: pt(4, 4), Mesher: export.ROAM}, "(1000,1000) (4,4) 256 ."},
		{pt(1025, 1025), settings{Tiles: pt(4, 2)}, "do not divide into 4 x 2 square tiles"},
		{pt(1025, 1025), settings{Tiles: pt(4, 2), Fit: export.Crop}, "(1025,513) (4,2) 256 crop."},
		{pt(3, 3), settings{Tiles: pt(3, 1)}, "too few"},
		{pt(1024, 1024), settings{Preset: export.Unity, Tiles: pt(4, 4)}, "(1025,1025) (4,4) 256 pad."},
		{pt(1025, 1025), settings{Preset: export.Unity}, "(1025,1025) (1,1) 1024 ."},
		{pt(1000, 1000), settings{Preset: export.Unity}, "(1025,1025) (1,1) 1024 resample."},
		{pt(2049, 1025), settings{Preset: export.Unity}, "(2049,1025) (2,1) 1024 ."},
		{pt(16385, 16385), settings{Preset: export.Unity}, "(16385,16385) (4,4) 4096 ."},
		{pt(1025, 1025), settings{Preset: export.Unity, Patch: 100}, "power of two"},
		{pt(20, 20), settings{Preset: export.Unity, Fit: export.Crop}, "cannot crop 20 x 20"},
		{pt(1025, 1025), settings{Preset: export.Unreal}, "(1009,1009) (1,1) 1008 resample."},
		{pt(1008, 1008), settings{Preset: export.Unreal}, "(1009,1009) (1,1) 1008 pad."},
		{pt(2049, 2049), settings{Preset: export.Unreal, Fit: export.Crop}, "(2017,2017) (1,1) 2016 crop."},
		{pt(4097, 4097), settings{Preset: export.Unreal}, "(4033,4033) (1,1) 4032 resample."},
		{pt(8193, 8193), settings{Preset: export.Unreal}, "(8129,8129) (1,1) 8128 resample."},
		{pt(1025, 1025), settings{Preset: export.Unreal, Size: pt(1025, 1025)}, "505x505, 1009x1009"},
		{pt(1025, 1025), settings{Preset: export.Unreal, Size: pt(505, 505), Fit: export.Pad}, "cannot pad"},
		{pt(1025, 1025), settings{Preset: export.Terrain3D}, "(1024,1024) (1,1) 1023 crop."},
		{pt(1024, 1024), settings{Preset: export.Godot}, "(1025,1025) (8,8) 128 pad."},
		{pt(1000, 700), settings{Preset: export.Godot}, "(1000,700) (8,6) 128 ."},
	} {
		r, err := export.Resolve(levelGround(t, c.from, mesh.Spacing{X: 2, Z: 2}), export.Options{Settings: c.settings})
		got := fmt.Sprintf("%v %v %d %s.", r.Size, r.Patches, r.Settings.Patch, r.Settings.Fit)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) || (r.Settings.Fit != "") != (len(r.Notes) > 0) {
			t.Errorf("%v, %+v:\ngot %s %q\nwant %s", c.from, c.settings, got, r.Notes, c.want)
		}
	}
}

func TestPresetsGiveValidSizesAndSquareCells(t *testing.T) {
	whole := func(size image.Point, unit, most int) bool {
		return size.X%unit == 0 && size.Y%unit == 0 && max(size.X, size.Y) <= most*unit
	}
	valid := map[export.Preset]func(size image.Point, patch int) bool{
		export.Godot:     func(image.Point, int) bool { return true },
		export.Terrain3D: func(size image.Point, _ int) bool { return whole(size, 64, 1024) },
		export.Unity: func(size image.Point, patch int) bool {
			return patch >= 32 && 4096%patch == 0 && whole(size.Sub(image.Pt(1, 1)), patch, 64)
		},
		export.Unreal: func(size image.Point, _ int) bool {
			return slices.ContainsFunc([]int{7, 15, 31, 63, 127, 255}, func(quads int) bool { return whole(size.Sub(image.Pt(1, 1)), quads, 64) })
		},
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		side := func() int { return 2 + random.IntN(4<<random.IntN(11)) }
		surface := levelGround(t, image.Pt(side(), side()), mesh.Spacing{X: 1.5, Z: []float64{1.5, 1.5, 0.9, 2}[random.IntN(4)]})
		for preset, accepts := range valid {
			for _, size := range append(export.Sizes(preset, surface), image.Point{}) {
				r, err := export.Resolve(surface, export.Options{Settings: export.Settings{Preset: preset, Size: size}})
				if err != nil || !accepts(r.Size, r.Settings.Patch) || r.Spacing.X != r.Spacing.Z || size != (image.Point{}) && r.Size != size {
					t.Fatalf("%s, %v at %v to %v: %+v, %v", preset, surface.Size(), surface.Spacing(), size, r, err)
				}
				// No ground is lost but a sample that is one too many.
				if x, z := surface.Extent(); float64(r.Size.X)*r.Spacing.X < x-r.Spacing.X/2 || float64(r.Size.Y)*r.Spacing.Z < z-r.Spacing.Z/2 {
					t.Fatalf("%s: %v at %v does not cover %g x %g m", preset, r.Size, r.Spacing, x, z)
				}
			}
		}
	}
}

func TestEveryFitVerifies(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 90, 70, 2), mesh.Spacing{X: 2, Z: 3})
	for _, preset := range []export.Preset{export.Unity, export.Unreal, export.Godot, export.Terrain3D} {
		for fit, word := range map[export.Fit]string{export.Pad: "Padded", export.Crop: "Cropped", export.Resample: "Resampled"} {
			s := slice(t, t.TempDir(), surface, export.Settings{Preset: preset, Fit: fit, Patch: 64, Centre: true, Normals: export.GreenUp})
			if !strings.Contains(strings.Join(s.summary.Notes, " "), word) {
				t.Errorf("%s, %s: the notes are %q", preset, fit, s.summary.Notes)
			}
		}
	}
}

// typed returns the numbers that the instructions give for a field.
func (s sliced) typed(t *testing.T, field string) (numbers []float64) {
	t.Helper()
	line := regexp.MustCompile(`(?m)^ *` + regexp.QuoteMeta(field) + `: (.*)`).FindStringSubmatch(s.text(t, "IMPORT.txt"))
	if line == nil {
		t.Fatalf("the instructions lack %s", field)
	}
	for _, word := range regexp.MustCompile(`-?[\d.]+`).FindAllString(line[1], -1) {
		number, err := strconv.ParseFloat(word, 64)
		meshtest.Must(t, err)
		numbers = append(numbers, number)
	}
	return numbers
}

// requireGround checks a point given in metres east and south of the north-west corner.
func requireGround(t *testing.T, surface mesh.Surface, east, south, height float64) {
	t.Helper()
	sample := image.Pt(int(east/2), int(south/2))
	if !sample.In(surface.Bounds()) || float64(2*sample.X) != east || float64(2*sample.Y) != south {
		t.Fatalf("there is no sample %g m east and %g m south", east, south)
	}
	if want := float64(surface.At(sample.X, sample.Y)); math.Abs(height-want) > 0.002 {
		t.Fatalf("sample %v is %g m high, want %g", sample, height, want)
	}
}

func TestUnityNumbers(t *testing.T) {
	surface := letterF(t, 97, 65)
	s := slice(t, t.TempDir(), surface, export.Settings{Preset: export.Unity})
	if s.typed(t, "Sea level Y")[0] != 7.5 || len(s.Patches) != 6 || s.Patches[0].Heights[0].File != "heightmap/tile_00_01.raw" {
		t.Fatalf("the tiles are %+v", s.Patches)
	}
	size, resolution := s.typed(t, "Terrain Size"), int(s.typed(t, "Resolution")[0])
	for _, p := range s.Patches {
		at, cells := s.typed(t, p.Heights[0].File), float64(resolution-1)
		for i, value := range s.values(t, p.Heights[0].File) {
			x, z := at[0]+size[0]*float64(i%resolution)/cells, at[2]+size[2]*float64(i/resolution)/cells
			requireGround(t, surface, x, 128-z, at[1]+value/65536*size[1])
		}
	}
}

// runUnity returns the name of the export's script, and what testdata/unity.cs prints of the scene that it builds.
func (s sliced) runUnity(t *testing.T, project string) (name, scene string) {
	t.Helper()
	scripts, err := os.ReadDir(filepath.Join(s.dir, "Editor"))
	meshtest.Must(t, err)
	script, program := filepath.Join(project, "script.cs"), filepath.Join(project, "unity.exe")
	meshtest.Must(t, os.WriteFile(script, []byte(s.text(t, "Editor/"+scripts[0].Name())), 0o666))
	meshtest.Program(t, "mcs", "-warnaserror", "-out:"+program, "testdata/unity.cs", script)
	return scripts[0].Name(), meshtest.Program(t, "mono", program, project)
}

func TestUnityScriptBuildsAndLinksTheTiles(t *testing.T) {
	project, surface := t.TempDir(), letterF(t, 97, 65)
	s := slice(t, filepath.Join(project, "Assets", `3 "Île"; {x} \ */`), surface, export.Settings{Preset: export.Unity, Centre: true})
	script, scene := s.runUnity(t, project)
	counts := map[string]int{}
	for line := range strings.Lines(scene) {
		var (
			kind    string
			a, b, c float64
		)
		_, err := fmt.Sscan(line, &kind, &a, &b, &c)
		meshtest.Must(t, err)
		if counts[kind]++; kind == "sample" {
			requireGround(t, surface, a+96, 64-c, b)
		} else if [2]float64{a, b} != [][2]float64{{-64, 0}, {0, 64}, {64, 0}, {0, -64}}[int(c)] {
			t.Errorf("neighbour %g lies at (%g, %g)", c, a, b)
		}
	}
	if counts["sample"] != 6*33*33 || counts["link"] != 14 {
		t.Errorf("the scene has %v", counts)
	}
	other := slice(t, filepath.Join(project, "Assets", "other", filepath.Base(s.dir)), surface, export.Settings{Preset: export.Unity})
	if _, err := os.Stat(filepath.Join(other.dir, "Editor", script)); err == nil {
		t.Error("two exports in one project have the same class")
	}
}

func TestUnrealNumbers(t *testing.T) {
	surface := letterF(t, 190, 127) // an odd number of quads has no middle vertex
	for centre, corner := range map[bool][2]float64{false: {}, true: {-189, -126}} {
		s := slice(t, t.TempDir(), surface, export.Settings{Preset: export.Unreal, Centre: centre})
		at, scale, components := s.typed(t, "Location"), s.typed(t, "Scale"), s.typed(t, "Number of Components")
		side := s.typed(t, "Section Size")[0] * s.typed(t, "Sections Per Component")[0]
		quads := image.Pt(int(components[0]*side), int(components[1]*side))
		if quads != image.Pt(189, 126) || s.typed(t, "Sea level Z")[0] != 750 {
			t.Fatalf("the instructions are\n%s", s.text(t, "IMPORT.txt"))
		}
		for i, value := range s.values(t, "heightmap.png") {
			x, y := at[0]+float64(i%190-quads.X/2)*scale[0], at[1]+float64(i/190-quads.Y/2)*scale[1]
			requireGround(t, surface, x/100-corner[0], y/100-corner[1], (at[2]+(value-32768)/128*scale[2])/100)
		}
	}
}

func TestTerrain3DNumbers(t *testing.T) {
	surface := letterF(t, 257, 129)
	s := slice(t, t.TempDir(), surface, export.Settings{Preset: export.Terrain3D, Format: export.R16, Centre: true})
	at, span, size, spacing := s.typed(t, "Import Position"), s.typed(t, "R16 Range"), s.typed(t, "R16 Size"), s.typed(t, "Vertex Spacing")[0]
	values, region := s.values(t, "heightmap.r16"), s.typed(t, "Region Size")[0]*spacing
	if len(values) != 256*128 || math.Mod(at[0], region) != 0 || math.Mod(at[1], region) != 0 || s.typed(t, "Sea level Y")[0] != 7.5 {
		t.Fatalf("%d samples, and the instructions are\n%s", len(values), s.text(t, "IMPORT.txt"))
	}
	scale, offset := s.typed(t, "Import Scale")[0], s.typed(t, "Height Offset")[0]
	for i, value := range values {
		height := (span[0]+value/65535*(span[1]-span[0]))*scale + offset
		requireGround(t, surface, at[0]+256+float64(i%int(size[0]))*spacing, at[1]+128+float64(i/int(size[0]))*spacing, height)
	}
}

func TestGodotSceneShowsOneLevelOfEachPatch(t *testing.T) {
	s := slice(t, t.TempDir(), letterF(t, 65, 33), export.Settings{Preset: export.Godot, Patch: 32, Centre: true})
	scene := s.text(t, "terrain.tscn")
	files := regexp.MustCompile(`ext_resource type="PackedScene" path="(.*/(.*)\.glb)" id=(".*")`).FindAllStringSubmatch(scene, -1)
	if len(files) != 2*4 || strings.Count(scene, "visible = false") != 2 {
		t.Fatalf("the scene is\n%s", scene)
	}
	for _, file := range files {
		settings := s.text(t, file[1]+".import")
		if !strings.Contains(s.text(t, file[1]), `"nodes":[{"name":"`+file[2]+`"`) || strings.Count(scene, "ExtResource("+file[3]+")") != 1 {
			t.Errorf("%s lacks the node that the scene sets up, or is not placed once", file[1])
		}
		if !strings.Contains(settings, "generate_lods=false\n") || !strings.Contains(settings, "force_disable_compression=true\n") ||
			strings.Contains(settings, `"PATH:`+file[2]+`"`) != strings.Contains(file[1], "collision") {
			t.Errorf("%s is imported with\n%s", file[1], settings)
		}
	}
	levels := regexp.MustCompile(`custom_aabb = (.*)\nvisibility_range_begin = (.*)\nvisibility_range_end = (.*)`).FindAllStringSubmatch(scene, -1)
	if len(levels) != 2*3 {
		t.Fatalf("%d meshes have ranges", len(levels))
	}
	for p := range slices.Chunk(levels, 3) {
		if p[0][1] != p[1][1] || p[1][1] != p[2][1] || p[0][2] != "0.0" || p[0][3] != p[1][2] || p[1][3] != p[2][2] || p[2][3] != "0.0" || p[1][2] == p[1][3] {
			t.Errorf("the ranges leave gaps or overlap: %q", p)
		}
	}
}

func TestGodotMayRewriteItsImportFiles(t *testing.T) {
	surface, settings := letterF(t, 33, 33), export.Settings{Preset: export.Godot}
	s := slice(t, t.TempDir(), surface, settings)
	const name = "lod0/patch_00_00.glb.import"
	theirs := strings.Replace(s.text(t, name), "[params]", "uid=\"uid://abc\"\n\n[params]\n\nmeshes/light_baking=2", 1)
	for _, edited := range []string{theirs, strings.Replace(theirs, "generate_lods=false", "generate_lods=true", 1)} {
		meshtest.Must(t, os.WriteFile(filepath.Join(s.dir, name), []byte(edited), 0o666))
		if again := slice(t, s.dir, surface, settings); again.text(t, name) != theirs || again.summary.Rewritten > 1 {
			t.Errorf("%d files were rewritten, and the settings are\n%s", again.summary.Rewritten, again.text(t, name))
		}
	}
}

func TestCentredPropsStandOnTheGroundThatTerrain3DImports(t *testing.T) {
	for _, size := range []image.Point{{256, 128}, {192, 64}} { // the second has no corner of a region in its middle
		dressing := export.Dressing{Props: []export.Prop{{Model: "builtin:rock", X: 30, Z: 20, Lift: 1, Scale: 1}}}
		s := sliceDressed(t, t.TempDir(), letterF(t, size.X, size.Y), export.Settings{Preset: export.Terrain3D, Centre: true}, dressing)
		if corner, at := s.typed(t, "Import Position"), s.props(t)[0].Position; at[0] != corner[0]+30 || at[2] != corner[1]+20 {
			t.Errorf("%v samples start at %v, and the prop is at %v", size, corner, at)
		}
	}
}
