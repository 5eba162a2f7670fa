package model_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"terrain-editor/io/model"
	"terrain-editor/mesh/meshtest"
)

func TestBuiltinsAreLifeSize(t *testing.T) {
	heights := map[string]float64{"builtin:tree": 11, "builtin:rock": 1.7, "builtin:flag": 8, "builtin:turbine": 66, "builtin:boat": 5.6}
	for _, name := range model.Builtins() {
		m, err := model.Load(name)
		meshtest.Must(t, err)
		if check(t, m); len(m.Warnings) > 0 || m.Box.Min[1] > -0.5 || m.Box.Max[1] < 0.95*heights[name] || m.Box.Max[1] > 1.05*heights[name] {
			t.Errorf("%s fills %v, with %q", name, m.Box, m.Warnings)
		}
	}
	if m, err := model.Load("builtin:castle"); err == nil || !strings.Contains(err.Error(), "builtin:tree") || !m.Placeholder {
		t.Errorf("an unknown built-in gave %v", err)
	}
}

func TestCopiedFilesAreTheWholeModel(t *testing.T) {
	dir, source := t.TempDir(), folder(t, append([]string{`"images": [`, `"images": [{"uri": "skins\\my paint.png"}, {"uri": "bumps.png"}, {"uri": "lost.png"}, {"uri": "../secret.bin"}, `}, dressed...)...)
	source["in/bumps.png"] = &fstest.MapFile{Data: picture(2)}
	source["in/square.meta"] = &fstest.MapFile{Data: []byte(`{"NodeFeatures": [{"Linkage": {"NodeName": "sign"}, "FeatureData": [{"FeatureName": "WindDir"}]}]}`)}
	meshtest.Must(t, os.CopyFS(dir, source))
	for path, count := range map[string]int{filepath.Join(dir, "in", "square.gltf"): 5, "builtin:flag": 2} {
		_, files, err := model.LoadWithFiles(path)
		meshtest.Must(t, err)
		copied := fstest.MapFS{}
		for _, f := range files {
			copied[f.Name] = &fstest.MapFile{Data: f.Data}
		}
		m, err := model.Read(copied, files[0].Name)
		lost := len(m.Warnings) == 2 && strings.Contains(m.Warnings[0], "lost.png") && strings.Contains(m.Warnings[1], `"../secret.bin", is outside`)
		if lost != (count == 5) || !lost && m.Warnings != nil {
			t.Errorf("%s warns of %q", path, m.Warnings)
		}
		if err != nil || len(files) != count || len(m.Features) == 0 || copied[m.Meta] == nil {
			t.Errorf("%d files of %s gave %v and %q", len(files), path, err, m.Warnings)
		}
	}
	for _, path := range []string{filepath.Join(dir, "none.glb"), filepath.Join(dir, "in")} {
		if _, files, err := model.LoadWithFiles(path); err == nil || files != nil || strings.Count(err.Error(), path) != 1 {
			t.Errorf("%s gave %v", path, err)
		}
	}
}

func TestOnlyTheModelItselfMayBeALinkOutOfItsFolder(t *testing.T) {
	dir := t.TempDir()
	meshtest.Must(t, os.CopyFS(dir, folder(t)))
	link, data := filepath.Join(dir, "link.gltf"), filepath.Join(dir, "in", "square.bin")
	if err := os.Symlink(filepath.Join("in", "square.gltf"), link); err != nil {
		t.Skip(err)
	}
	_, err := model.Load(link)
	meshtest.Must(t, err)
	meshtest.Must(t, os.Remove(data))
	meshtest.Must(t, os.Symlink(filepath.Join("..", "secret.bin"), data))
	if _, err := model.Load(link); err == nil || !strings.Contains(err.Error(), "square.bin") {
		t.Errorf("got %v", err)
	}
}
