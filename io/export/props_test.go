package export_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"

	models "terrain-editor/io/model"
)

type placed struct {
	Model    int
	Position [3]float64
}

func (s sliced) props(t *testing.T) (all []placed) {
	for _, p := range s.Patches {
		var props []placed
		if p.Props != "" {
			meshtest.Must(t, json.Unmarshal([]byte(s.text(t, p.Props)), &props))
		}
		all = append(all, props...)
	}
	return all
}

// saveModel copies a built-in model, and its meta file if it has one, under another name.
func saveModel(t *testing.T, builtin, name string) string {
	_, files, err := models.LoadWithFiles(builtin)
	meshtest.Must(t, err)
	stem := filepath.Join(t.TempDir(), name)
	for _, file := range files {
		meshtest.Must(t, os.WriteFile(stem+filepath.Ext(file.Name), file.Data, 0o666))
	}
	return stem + ".glb"
}

// Verifying finds the ground under each prop in its own way.
func TestPropsStandOnTheExportedGround(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, random *rand.Rand) {
		surface, settings := awkwardGround(t, random), anyMeshSettings(random)
		width, depth := surface.Extent()
		var dressing export.Dressing
		for range 60 {
			along := func(extent float64) float64 {
				return extent * oneOf(random, 0, 0.5, 1, random.Float64(), random.Float64())
			}
			dressing.Props = append(dressing.Props, export.Prop{Model: "builtin:rock", X: along(width), Z: along(depth), Lift: random.Float64(), Scale: 1})
		}
		if got := len(sliceDressed(t, t.TempDir(), surface, settings, dressing).props(t)); got != 60 {
			t.Errorf("%d props are listed", got)
		}
	})
}

func TestPropsKeepTheirPlaceThroughAFitAndBoatsFloat(t *testing.T) {
	boat := export.Prop{Model: "builtin:boat", X: 31, Z: 17, Lift: 1, Scale: 1, Floats: true}
	for _, fit := range []export.Fit{export.Pad, export.Crop, export.Resample} {
		s := sliceDressed(t, t.TempDir(), rough(t, 50, 50, 1), export.Settings{Preset: export.Unity, Fit: fit}, export.Dressing{Props: []export.Prop{boat}, SeaLevel: 900})
		if at := s.props(t)[0].Position; math.Abs(at[0]-31)+math.Abs(at[1]-901)+math.Abs(at[2]-17) > 1e-9 {
			t.Errorf("after %s the boat is at %v", fit, at)
		}
	}
}

// awkwardName is awkwardText as far as a file's name can hold it.
var awkwardName = strings.NewReplacer("/", ":", `\`, "").Replace(awkwardText)

func namesakes(t *testing.T) []export.Prop {
	return []export.Prop{
		{Model: saveModel(t, "builtin:flag", awkwardName), X: 10, Z: 20, Yaw: 90, Scale: 2, Collision: "none"},
		{Model: saveModel(t, "builtin:rock", awkwardName), X: 100, Z: 4, Scale: 1, Collision: "walkable"},
	}
}

func TestModelsOfOneNameAreCopiedApartAndPlacedInGodot(t *testing.T) {
	props := namesakes(t)
	s := sliceDressed(t, t.TempDir(), letterF(t, 65, 33), export.Settings{Preset: export.Godot, Patch: 32}, export.Dressing{Props: props})
	for i, entry := range s.Models {
		original, err := models.Load(props[i].Model)
		meshtest.Must(t, err)
		copied, err := models.Load(filepath.Join(s.dir, entry.File))
		if err != nil || copied.Box != original.Box || len(copied.Features) != len(original.Features) || entry.Name != awkwardName || (entry.Meta == "") != (i == 1) {
			t.Errorf("the copy %+v is not the original; %v", entry, err)
		}
	}
	scene := s.text(t, "terrain.tscn")
	nodes := regexp.MustCompile(`\[node name="\w+" parent="\w+/props" groups=\["prop_(\w+)"\] instance=ExtResource\("model_(\d)"\)\]\ntransform = Transform3D\((.*)\)`).FindAllStringSubmatch(scene, -1)
	if len(nodes) != 2 || strings.ContainsAny(scene, "%#é'") {
		t.Fatalf("the scene is\n%s", scene)
	}
	// A quarter turn clockwise takes the model's north, -Z, to +X.
	if got, want := fmt.Sprint(nodes[0][1:]), fmt.Sprintf("[none 0 0, 0, -2, 0, 2, 0, 2, 0, 0, 10, %.12g, 20]", s.props(t)[0].Position[1]); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnityScriptPaintsLayersAndPlacesProps(t *testing.T) {
	project, surface := t.TempDir(), letterF(t, 65, 65)
	dressing := paintedCorner(t, surface, 5)
	dressing.Props = namesakes(t)
	s := sliceDressed(t, filepath.Join(project, "Assets", awkwardName), surface, export.Settings{Preset: export.Unity, Patch: 32, NoColour: true}, dressing)
	_, scene := s.runUnity(t, project)
	for _, want := range []string{
		fmt.Sprintf("\nprop 10 %g 108 270 2 0 %X\n", surface.At(5, 10), awkwardName),
		fmt.Sprintf("\nprop 100 %g 124 180 1 1 %X\n", surface.At(50, 2), awkwardName),
		"\nlayer 4.923077 " + filepath.Base(s.Materials[4].Colour) + " " + filepath.Base(s.Materials[4].Normal),
	} {
		if !strings.Contains(scene, want) {
			t.Errorf("the scene lacks %q, and ends %s", want, scene[len(scene)-300:])
		}
	}
	for line := range strings.Lines(scene) {
		var x, z, weight float64
		if _, err := fmt.Sscanf(line, "weight %g %g %g", &x, &z, &weight); err == nil {
			if painted, sure := inCorner(x/128, 1-z/128); sure && (weight == 1) != painted {
				t.Fatalf("the last layer weighs %g at (%g, %g)", weight, x, z)
			}
		}
	}
	if strings.Count(scene, "\nweight") != 4*32*32 || strings.Count(scene, "\nprop") != 2 || !strings.HasSuffix(s.Models[0].Meta, ".meta.json") {
		t.Errorf("the scene has %d weights and %d props of %+v", strings.Count(scene, "\nweight"), strings.Count(scene, "\nprop"), s.Models)
	}

	drape := texture.Drape{Path: savePattern(t, filepath.Join(project, "photo.png"), 16, 0), Opacity: 1}
	s = sliceDressed(t, s.dir, surface, export.Settings{Preset: export.Unity, Patch: 32}, export.Dressing{Drape: drape})
	if _, scene = s.runUnity(t, project); !strings.Contains(scene, "\nlayer 64 tile_01_00.png none\n") {
		t.Error("a draped image alone does not become each tile's layer")
	}
}

func TestEnginesPlaceOneStateOfASwitch(t *testing.T) {
	for preset, c := range map[export.Preset]struct {
		speed float64
		want  string
	}{export.Godot: {12, "flag lifting"}, export.Unity: {30, "flag flying"}} {
		dressing := export.Dressing{Wind: export.Wind{Speed: c.speed}, Props: []export.Prop{{Model: "builtin:flag", Scale: 1}, {Model: "builtin:rock", Scale: 1}}}
		s := sliceDressed(t, t.TempDir(), letterF(t, 33, 33), export.Settings{Preset: preset}, dressing)
		placer := "terrain.tscn"
		if scripts, _ := filepath.Glob(filepath.Join(s.dir, "Editor", "*.cs")); scripts != nil {
			placer = "Editor/" + filepath.Base(scripts[0])
		}
		files := regexp.MustCompile(`models/[^"]*`).FindAllString(s.text(t, placer), -1)
		if len(files) != 2 || files[1] != s.Models[1].File {
			t.Fatalf("%s places %q", preset, files)
		}
		for file, want := range map[string]string{files[0]: c.want, s.Models[0].File: "flag hanging lifting flying"} {
			m, err := models.Load(filepath.Join(s.dir, file))
			meshtest.Must(t, err)
			var shown []string
			for _, node := range m.Nodes {
				if node.Mesh >= 0 {
					shown = append(shown, node.Name)
				}
			}
			if strings.Join(shown, " ") != want {
				t.Errorf("%s: %s shows %q, want %s", preset, file, shown, want)
			}
		}
	}
}

func TestAModelsWarningsBecomeNotes(t *testing.T) {
	path := saveModel(t, "builtin:flag", "100%s")
	meshtest.Must(t, os.WriteFile(strings.TrimSuffix(path, "glb")+"meta", []byte("{\n,"), 0o666))
	s := sliceDressed(t, t.TempDir(), letterF(t, 33, 33), export.Settings{}, export.Dressing{Props: []export.Prop{{Model: path, Scale: 1}, {Model: path, Scale: 2}}})
	if notes := s.summary.Notes; len(notes) != 1 || !strings.Contains(notes[0], "100%s.meta: line 2, column 1") || len(s.props(t)) != 2 {
		t.Errorf("the notes are %q", notes)
	}
}

func TestPropsSettleIntoASlope(t *testing.T) {
	slope := mesh.NewSurface(meshtest.Field(t, 33, 33, func(x, _ int) float32 { return float32(x) }), mesh.Spacing{X: 1, Z: 1})
	// The turbine's footing reaches 3.1876 m west, and is 2.5 m deep.
	turbine := export.Prop{Model: "builtin:turbine", X: 16, Z: 16, Scale: 2}
	lifted, walkable := turbine, turbine
	lifted.Lift, walkable.Collision = 1, "walkable"
	got := sliceDressed(t, t.TempDir(), slope, export.Settings{}, export.Dressing{Props: []export.Prop{turbine, lifted, walkable}}).props(t)
	for i, want := range []float64{16 - 2*(3.1876-2.5), 17, 16} {
		if math.Abs(got[i].Position[1]-want) > 1e-3 {
			t.Errorf("prop %d is at %g m, want %g", i, got[i].Position[1], want)
		}
	}
}

func TestAModelThatNeedsAnUnportableNameIsLeftOut(t *testing.T) {
	dir, name := t.TempDir(), "a\tb.bin"
	put(t, dir, name, "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"+"\x00\x00\x80\x3f\x00\x00\x00\x00\x00\x00\x00\x00"+"\x00\x00\x00\x00\x00\x00\x80\x3f\x00\x00\x00\x00")
	put(t, dir, "a.gltf", fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
			"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": %q}]}`, url.QueryEscape(name)))
	s := sliceDressed(t, t.TempDir(), letterF(t, 33, 33), export.Settings{}, export.Dressing{Props: []export.Prop{{Model: filepath.Join(dir, "a.gltf"), Scale: 1}}})
	if notes := s.summary.Notes; len(s.Models) > 0 || len(notes) != 1 || !strings.Contains(notes[0], "not every system allows") {
		t.Errorf("the notes are %q", notes)
	}
}
