package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// exported is the part of a manifest that shows which settings were used.
type exported struct {
	FileFormat    string `json:"file_format"`
	Mesher, Seams string
	Patch, LODs   int
	Tolerance     float64
}

func readExported(t *testing.T) (e exported) {
	t.Helper()
	manifest, err := os.ReadFile("out/manifest.json")
	meshtest.Must(t, err)
	meshtest.Must(t, json.Unmarshal(manifest, &e))
	return e
}

func TestExportFollowsItsFlags(t *testing.T) {
	enterFolderWithRamp(t)
	for _, c := range []struct {
		flags      string
		want       exported
		says, file string
	}{
		{"", exported{"glb", "tin", "lock", 128, 3, 0.5}, "Wrote out: 1 patch, ", "lod2/patch_00_00.glb"},
		{"", exported{"glb", "tin", "lock", 128, 3, 0.5}, "0 of 4 files changed", "lod0/patch_00_00.glb"},
		{"--mesher roam --max-error 0 --patch 4 --lods 1 --collision", exported{"glb", "roam", "lock", 4, 1, 0}, "2 patches", "collision/patch_01_00.glb"},
		{"--mesher grid --patch 3 --format obj --scene --centre", exported{"obj", "grid", "skirt", 3, 3, 0.5}, "30 triangles", "terrain_lod2.obj"},
		{"--max-triangles 99 --seams skirt --slopes", exported{"glb", "tin", "skirt", 128, 3, 0}, "--max-error 0.", "slope/patch_00_00.png"},
		{"--format r16 --tiles 2x1 --tile-range -200:500 --normals up", exported{"r16", "", "", 3, 3, 0}, "--tile-range -200:500", "normals/patch_01_00.png"},
		{"--preset unity --fit pad --fit-size 65 --image ramp.png", exported{"r16", "", "", 64, 1, 0}, "Padded", "image_ramp/tile_00_00.png"},
	} {
		got := mustRunLine(t, "export ramp.png --out out --height-range -100:400 "+c.flags)
		if _, err := os.Stat("out/" + c.file); err != nil || readExported(t) != c.want || !strings.Contains(got.stdout, c.says) {
			t.Errorf("%q wrote %+v and printed %q; %v", c.flags, readExported(t), got.stdout, err)
		}
	}
}

func TestExportStartsFromAProjectsSettings(t *testing.T) {
	enterFolderWithRamp(t)
	d, err := editor.Open(t.Context(), "ramp.png", editor.OpenOptions{Range: &mesh.Range{High: 500}})
	meshtest.Must(t, err)
	saved := export.Settings{Format: export.OBJ, Mesher: export.ROAM, Patch: 4, MaxError: new(2.0), LODs: 1, TileRange: mesh.Range{Low: 1, High: 2}}
	meshtest.Must(t, d.SetExport(editor.ExportSetup{Settings: saved}))
	meshtest.Must(t, d.Snapshot().Save(t.Context(), "a.terrain", nil))
	for flags, want := range map[string]exported{
		"":                                {"obj", "roam", "lock", 4, 1, 2},
		"--tiles 1x1 --max-triangles 999": {"obj", "roam", "lock", 8, 1, 0},
		"--preset godot --lods 2":         {"glb", "roam", "skirt", 4, 2, 2},
	} {
		if mustRunLine(t, "export a.terrain --out out "+flags); readExported(t) != want {
			t.Errorf("%q wrote %+v", flags, readExported(t))
		}
	}
	if got := runLine(t.Context(), "export a.terrain --out out --patch 5"); got.status != exitUsage || !strings.Contains(got.stderr, "saved in a.terrain") {
		t.Errorf("%+v", got)
	}
	got := runLine(t.Context(), "export a.terrain --out out --format png")
	_, advice, found := strings.Cut(got.stderr, "pass ")
	if got.status != exitFailure || !found {
		t.Fatalf("%+v", got)
	}
	mustRunLine(t, "export a.terrain --out out --format png "+strings.TrimSpace(advice))
}

func TestExportRefusesWrongValuesBeforeReading(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, says := range map[string]string{
		"":                                        "--out is missing",
		"--out o --format fbx":                    `not "fbx"`,
		"--out o --mesher voxel":                  `"voxel"`,
		"--out o --patch 0":                       "--patch",
		"--out o --mesher roam --patch 100":       "power of two",
		"--out o --max-error -1":                  "not -1",
		"--out o --max-error inf":                 "finite",
		"--out o --lods 0":                        "--lods",
		"--out o --mesher roam --seams lock":      "cannot lock",
		"--out o --patch 8 --tiles 2x2":           "not both",
		"--out o --tiles 0x2":                     "NxM",
		"--out o --max-error 1 --max-triangles 9": "not both",
		"--out o --preset unity --patch 100":      "Unity tile",
		"--out o --preset godot --format png --mesher grid --seams lock": "cannot lock",
		"--out o --image=":        "no file name",
		"--out o --sea-level nan": "--sea-level",
		"--out o --normals left":  "up or down",
	} {
		if got := runLine(t.Context(), "export absent.png "+flags); got.status != exitUsage || !strings.Contains(got.stderr, says) {
			t.Errorf("%q: %+v", flags, got)
		}
	}
}

func TestExportSaysWhatMayNotBeMeant(t *testing.T) {
	enterFolderWithRamp(t)
	for flags, says := range map[string]string{
		"--format png --collision":                  "--collision had no effect",
		"--preset unity --mesher roam --seams lock": "--mesher had no effect",
		"--format exr --tile-range 0:5":             "--tile-range had no effect",
		"--colour-size 64":                          "--colour-size had no effect",
		"--preset unreal --normals up":              "upside down",
	} {
		if got := runLine(t.Context(), "export ramp.png --out out "+flags); got.status != exitSuccess || !strings.Contains(got.stdout+got.stderr, says) {
			t.Errorf("%q: %+v", flags, got)
		}
	}
}

func TestExportTellsTheEngineTheSeaLevel(t *testing.T) {
	enterFolderWithRamp(t)
	mustRunLine(t, "export ramp.png --out out --preset unreal --sea-level -1.5")
	if text, err := os.ReadFile("out/IMPORT.txt"); !strings.Contains(string(text), "Sea level Z: -150\n") {
		t.Errorf("%s%v", text, err)
	}
}

func TestExportMissesAnImageBeforeMeshing(t *testing.T) {
	enterFolderWithRamp(t)
	// The budget is too small as well, which only meshing can show.
	if got := runLine(t.Context(), "export ramp.png --out out --max-triangles 1 --image absent.png"); got.status != exitFailure || !strings.Contains(got.stderr, "absent.png") {
		t.Errorf("%+v", got)
	}
}

func TestExportOntoAFileFails(t *testing.T) {
	enterFolderWithRamp(t)
	if got := runLine(t.Context(), "export ramp.png --out ramp.png"); got.status != exitFailure || !strings.Contains(got.stderr, "cannot export to ramp.png") {
		t.Errorf("%+v", got)
	}
}

func TestExportDressesAProjectUnlessToldNotTo(t *testing.T) {
	enterFolderWithRamp(t)
	const recipe = `[{"op": "set-materials", "materials": [{"name": "Clay"}]}, {"op": "add-props", "props": [{"model": "builtin:rock", "x": 1, "z": 1}]}]`
	meshtest.Must(t, os.WriteFile("dress.json", []byte(recipe), 0o666))
	mustRunLine(t, "apply ramp.png dress.json dressed.terrain")
	for flags, want := range map[string][3]bool{
		"--colour-size 64":             {true, true, true},
		"--splat=false --props=false":  {false, true, false},
		"--colour=false --splat=false": {false, false, true},
	} {
		mustRunLine(t, "export dressed.terrain --out out "+flags)
		mustRunLine(t, "verify out --against dressed.terrain")
		for i, folder := range []string{"splat0", "colour", "props"} {
			if _, err := os.Stat("out/" + folder); (err == nil) != want[i] {
				t.Errorf("with %s, looking for %s gave %v", flags, folder, err)
			}
		}
	}
}
