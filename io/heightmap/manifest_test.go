package heightmap_test

import (
	"encoding/json"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestAnExportsHolesAreVoids(t *testing.T) {
	const patch = 10
	surface := mesh.NewSurface(meshtest.Rough(t, 35, 28, 3), mesh.Spacing{X: 3, Z: 3})
	for _, holes := range [][][2]int{{{1, 1}}, {{0, 0}, {3, 2}}, {{2, 0}, {1, 1}, {2, 1}, {3, 1}, {3, 0}}} {
		dir := t.TempDir()
		_, err := export.Write(t.Context(), dir, surface, export.Options{Settings: export.Settings{Format: export.R32, Patch: patch}})
		meshtest.Must(t, err)
		whole, path := read(t, dir, heightmap.Options{}), filepath.Join(dir, manifest.Name)
		data, err := os.ReadFile(path)
		meshtest.Must(t, err)
		m, err := manifest.Decode(data)
		meshtest.Must(t, err)
		m.Patches = slices.DeleteFunc(m.Patches, func(p manifest.Patch) bool { return slices.Contains(holes, [2]int{p.X, p.Z}) })
		rewrite := func() {
			data, err := json.Marshal(m)
			meshtest.Must(t, errors.Join(err, os.WriteFile(path, data, 0o666)))
		}
		rewrite()
		if _, err := heightmap.Read(t.Context(), dir, heightmap.Options{}); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("patches that are missing without being holes give %v", err)
		}
		m.Holes = holes
		rewrite()
		got := read(t, dir, heightmap.Options{})
		if !strings.Contains(strings.Join(got.Warnings, "\n"), "holes") || got.Heights.Equal(whole.Heights) {
			t.Errorf("holes %v go unnoticed: %q", holes, got.Warnings)
		}
		for _, p := range m.Patches {
			if r := image.Rect(0, 0, patch+1, patch+1).Add(image.Pt(p.X, p.Z).Mul(patch)).Intersect(surface.Bounds()); !got.Heights.EqualIn(whole.Heights, r) {
				t.Errorf("holes %v change patch %d, %d", holes, p.X, p.Z)
			}
		}
	}
}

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
