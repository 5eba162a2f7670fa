package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func TestExportFollowsItsFlags(t *testing.T) {
	enterFolderWithRamp(t)
	type settings struct {
		Mesher    string
		Patch     int
		Tolerance float64
	}
	for _, c := range []struct {
		flags string
		want  settings
		says  string
	}{
		{"", settings{"roam", 128, 0.5}, "Wrote out: 1 patch, "},
		{"--max-error 0 --patch 4 --format glb --lods 1", settings{"roam", 4, 0}, "Wrote out: 2 patches, "},
		{"--mesher grid --patch 3", settings{"grid", 3, 0.5}, "Wrote out: 2 patches, 30 triangles, "},
	} {
		got := mustRunLine(t, "export ramp.png --out out --height-range -100:400 "+c.flags)
		manifest, err := os.ReadFile("out/manifest.json")
		meshtest.Must(t, err)
		var written settings
		meshtest.Must(t, json.Unmarshal(manifest, &written))
		if written != c.want || !strings.HasPrefix(got.stdout, c.says) {
			t.Errorf("%q wrote %+v and printed %q", c.flags, written, got.stdout)
		}
	}
}

func TestExportRefusesWrongValuesBeforeReading(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, says := range map[string]string{
		"":                        "--out is missing",
		"--out o --format obj":    `not "obj"`,
		"--out o --mesher voxel":  `"voxel"`,
		"--out o --mesher=":       "--mesher",
		"--out o --patch 0":       "--patch",
		"--out o --patch 100":     "power of two",
		"--out o --max-error -1":  "not -1",
		"--out o --max-error inf": "finite",
		"--out o --lods 3":        "--lods must be 1",
	} {
		if got := runLine(t.Context(), "export absent.png "+flags); got.status != exitUsage || !strings.Contains(got.stderr, says) {
			t.Errorf("%q: %+v", flags, got)
		}
	}
}

func TestExportOntoAFileFails(t *testing.T) {
	enterFolderWithRamp(t)
	if got := runLine(t.Context(), "export ramp.png --out ramp.png"); got.status != exitFailure || !strings.Contains(got.stderr, "cannot export to ramp.png") {
		t.Errorf("%+v", got)
	}
}
