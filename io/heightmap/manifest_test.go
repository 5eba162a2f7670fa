package heightmap_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestATileBesideADamagedManifestWarns(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 64, 64, 3), mesh.Spacing{X: 3, Z: 3})
	for opened, settings := range map[string]export.Settings{
		"lod0/patch_00_00.png": {Format: export.PNG, Patch: 21}, "heightmap.png": {Preset: export.Unreal}, ".": {Preset: export.Unreal},
	} {
		dir := t.TempDir()
		_, err := export.Write(t.Context(), dir, surface, export.Options{Settings: settings})
		meshtest.Must(t, err)
		meshtest.Must(t, os.RemoveAll(filepath.Join(dir, "IMPORT.txt")))
		for text, want := range map[string]bool{
			"": true, `{"format": 1, "gener`: true, `{"generator": "terrain-editor", "width": "x"}`: true,
			`{"format": 2, "generator": "terrain-editor", "patches": 1}`: true, `{"name": "web app", "width": "x"}`: false,
		} {
			if opened == "." && strings.Contains(text, `"format": 2`) {
				continue // a folder of a newer format is refused
			}
			meshtest.Must(t, os.WriteFile(filepath.Join(dir, "manifest.json"), []byte(text), 0o666))
			h := read(t, filepath.Join(dir, opened), heightmap.Options{})
			if strings.Contains(strings.Join(h.Warnings, "\n"), "manifest.json") != want || strings.Contains(strings.Join(h.Files, "\n"), "manifest.json") {
				t.Errorf("%s with %q warns %q, from %q", opened, text, h.Warnings, h.Files)
			}
		}
	}
}
