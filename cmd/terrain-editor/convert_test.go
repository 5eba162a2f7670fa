package main

import (
	"encoding/binary"
	"os"
	"slices"
	"strings"
	"testing"

	"terrain-editor/assets"
	"terrain-editor/io/project"
	"terrain-editor/mesh/meshtest"
)

func heightsInR32(t *testing.T, path string) []float32 {
	t.Helper()
	data, err := os.ReadFile(path)
	meshtest.Must(t, err)
	heights := make([]float32, len(data)/4)
	_, err = binary.Decode(data, binary.LittleEndian, heights)
	meshtest.Must(t, err)
	return heights
}

func TestConvertCarriesHeightsThroughEveryFormat(t *testing.T) {
	enterFolderWithRamp(t)
	mustRunLine(t, "convert ramp.png a.TERRAIN --height-range -20:30 --spacing 2:3")
	if got, want := factsOf(t, "a.TERRAIN"), (contractFacts{6, 4, [2]float64{2, 3}, -20, 30}); got != want {
		t.Errorf("the project has %+v, want %+v", got, want)
	}
	if got := mustRunLine(t, "convert a.TERRAIN b.png").stdout; got != "Wrote b.png: 6 x 4 samples, spacing 2:3 m, height range -20:30 m\n" {
		t.Errorf("printed %q", got)
	}
	mustRunLine(t, "convert b.png c.r32 --height-range -20:30")
	if got := heightsInR32(t, "c.r32"); !slices.Equal(got, slices.Repeat([]float32{-20, -10, 0, 10, 20, 30}, 4)) {
		t.Errorf("got %v", got)
	}
}

func TestOutRangeWarnsOnlyWhenItClamps(t *testing.T) {
	enterFolderWithRamp(t)
	for span, clamps := range map[string]bool{"-0.1:0.3": false, "-100:100": false, "0:0.3": true, "-1:0.2": true} {
		got := mustRunLine(t, "convert ramp.png out.png --height-range -0.1:0.3 --out-range "+span)
		if !strings.Contains(got.stdout, "height range "+span+" m") || strings.Contains(got.stderr, "clamped") != clamps {
			t.Errorf("%s: got %+v", span, got)
		}
	}
}

func TestApplyRunsTheRecipe(t *testing.T) {
	enterFolderWithRamp(t)
	const (
		stroke = `{"op": "stroke", "brush": "raise", "radius": 15, "strength": 1, "points": [[20, 10, 0], [20, 10, 1]]}`
		flags  = " --spacing 10 --height-range 0:50"
	)
	apply := func(recipe string) []float32 {
		meshtest.Must(t, os.WriteFile("recipe.json", []byte(recipe), 0o666))
		mustRunLine(t, "apply ramp.png recipe.json out.r32"+flags)
		return heightsInR32(t, "out.r32")
	}
	if got := apply("[" + stroke + "]"); got[6+2] < 34 || got[6+2] > 36 || got[6+5] != 50 {
		t.Errorf("a second's raise should lift only the ground near it, by 15 m: %v", got)
	}
	if got := apply("[" + stroke + `, {"op": "undo"}]`); !slices.Equal(got, slices.Repeat([]float32{0, 10, 20, 30, 40, 50}, 4)) {
		t.Errorf("after undo: %v", got)
	}

	meshtest.Must(t, os.WriteFile("bad.json", []byte("["+stroke+`, {"op": "melt"}]`), 0o666))
	got := runLine(t.Context(), "apply ramp.png bad.json bad.r32"+flags)
	if _, err := os.Stat("bad.r32"); err == nil || got.status != exitFailure || !strings.Contains(got.stderr, "melt") {
		t.Errorf("a bad recipe gave %+v, and its output %v", got, err)
	}
}

func TestApplyWarnsOnceOfEachFileThatItCannotRead(t *testing.T) {
	enterFolderWithRamp(t)
	meshtest.Must(t, os.WriteFile("broken.glb", []byte("no model"), 0o666))
	meshtest.Must(t, os.WriteFile("dress.json", []byte(`[
		{"op": "set-materials", "defaults": true, "materials": [{"name": "Good", "colour": "ramp.png"},
			{"name": "Mud", "colour": "mud.png"}, {"name": "Bumps", "normal": "bumps.png"}]},
		{"op": "set-drape", "path": "photo.jpg"},
		{"op": "add-props", "props": [{"model": "hut.glb", "x": 1, "z": 1}, {"model": "hut.glb", "x": 2, "z": 1}, {"model": "builtin:tree", "x": 3, "z": 1}]},
		{"op": "set-props", "indices": [0], "props": [{"model": "broken.glb", "x": 1, "z": 1}]},
		{"op": "scatter-props", "models": ["builtin:rock", "builtin:oak"], "radius": 5, "points": [[9, 9]]}]`), 0o666))
	got := runLine(t.Context(), "apply ramp.png dress.json dressed.terrain")
	var warned []string
	for line := range strings.Lines(got.stderr) {
		if strings.Contains(line, "dress.json") {
			warned = append(warned, line)
		}
	}
	bad := []string{"mud.png", "bumps.png", "photo.jpg", "hut.glb", "broken.glb", "builtin:oak"}
	if got.status != 0 || !slices.EqualFunc(warned, bad, strings.Contains) {
		t.Errorf("want a warning for each of %v, and got %+v", bad, got)
	}
}

func TestAProjectThatOpenedInPartOutlivesSaving(t *testing.T) {
	enterFolderWithRamp(t)
	meshtest.Must(t, os.WriteFile("r.json", []byte("[]"), 0o666))
	mustRunLine(t, "convert ramp.png a.terrain")
	for i, spoil := range []func(*project.Project){
		func(p *project.Project) { p.Props = []byte(`{"props": 7}`) },
		func(p *project.Project) { p.Materials = []byte(`{"drape": {"opacity": 7}}`) },
		func(p *project.Project) { p.Scene = []byte(`{"haze": 7}`) },
		func(p *project.Project) { p.Export = []byte(`7`) },
		func(p *project.Project) { p.Source = []byte(`7`) },
	} {
		p, err := project.Read(t.Context(), "a.terrain", nil)
		meshtest.Must(t, err)
		spoil(p)
		meshtest.Must(t, project.Write(t.Context(), "a.terrain", p, nil))
		original, err := os.ReadFile("a.terrain")
		meshtest.Must(t, err)
		aside := "a.terrain.damaged" + []string{"", "-2", "-3", "-4", "-5"}[i]
		first, second := mustRunLine(t, "apply a.terrain r.json a.terrain"), mustRunLine(t, "apply a.terrain r.json a.terrain")
		if !strings.Contains(first.stderr, "unusable") || !strings.Contains(first.stderr, "kept as "+aside) || second.stderr != "" {
			t.Errorf("section %d: warned %q, and then %q", i, first.stderr, second.stderr)
		}
		if kept, err := os.ReadFile(aside); !slices.Equal(kept, original) {
			t.Errorf("section %d: the original is lost: %v", i, err)
		}
	}
}

func TestFloatsComeBackAsTheyWere(t *testing.T) {
	t.Chdir(t.TempDir())
	meshtest.Must(t, os.WriteFile("island.png", assets.Island, 0o666))
	const sea = " --crop 0:0:8:8"
	for _, flags := range []string{"0:600", "0:1", "-0.5:0.25", "0:0.001", "4000:4002", "0:9" + sea, "1.1:9" + sea, "-37.3:9" + sea} {
		mustRunLine(t, "convert island.png a.r32 --size 65 --height-range "+flags)
		for _, again := range []string{"", " --height-range 0:1"} {
			for _, between := range []string{"b.r32", "b.tif", "b.bt"} {
				mustRunLine(t, "convert a.r32 "+between+again)
				mustRunLine(t, "convert "+between+" c.r32"+again)
				if !slices.Equal(heightsInR32(t, "c.r32"), heightsInR32(t, "a.r32")) {
					t.Errorf("%s through %s%s: the heights changed", flags, between, again)
				}
			}
		}
	}
}

func TestHeightRangeIsForFloatsOfZeroAndOne(t *testing.T) {
	enterFolderWithRamp(t)
	for _, name := range []string{"a.r32", "a.exr", "a.tif", "a.bt"} {
		for stored, want := range map[string][2]float64{"0.25:0.5": {35, 60}, "-1:5": {-90, 510}} {
			mustRunLine(t, "convert ramp.png "+name+" --height-range "+stored)
			line := name + " --height-range 10:110 --spacing 1 --raw-size 6x4 --raw-type f32le"
			if got := factsOf(t, line); got != (contractFacts{6, 4, [2]float64{1, 1}, want[0], want[1]}) {
				t.Errorf("%s of %s: got %+v", name, stored, got)
			}
		}
	}
}
