package export_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terrain-editor/io/export"
	"terrain-editor/mesh/meshtest"
)

// contents returns a hash for everything under dir, hidden or not.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	meshtest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			found[name] = fmt.Sprintf("%x", sha256.Sum256(readFile(t, dir, name)))
		} else if name != "." {
			found[name] = "folder"
		}
		return err
	}))
	return found
}

func patchesOf(cells int) export.Options {
	return export.Options{Settings: export.Settings{Patch: cells, LODs: 1}}
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	meshtest.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	meshtest.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

func TestExportAgainRemovesOnlyOurStaleFiles(t *testing.T) {
	dir, want, s := t.TempDir(), t.TempDir(), rough(t, 65, 65, 1)
	mustWrite(t, dir, rough(t, 129, 129, 2), patchesOf(32))
	for _, name := range []string{"notes.txt", ".export-notes/a", "lod0/patch_02_02.glb.meta", "lod0/patch_09_09.glb", "lod0/patch_03_03.glb"} {
		put(t, dir, name, "theirs")
		put(t, want, name, "theirs")
	}
	mustWrite(t, dir, s, patchesOf(32))
	mustWrite(t, want, s, patchesOf(32))
	checkExport(t, dir, s)
	if diff := cmp.Diff(contents(t, want), contents(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestExportAgainRepairsDamageAndLeavesTheRest(t *testing.T) {
	dir, s := t.TempDir(), rough(t, 65, 65, 1)
	mustWrite(t, dir, s, patchesOf(32))
	put(t, dir, "lod0/patch_00_01.glb", "damaged")
	meshtest.Must(t, os.Remove(filepath.Join(dir, "lod0/patch_01_01.glb")))
	before, err := os.Stat(filepath.Join(dir, "lod0/patch_00_00.glb"))
	meshtest.Must(t, err)
	mustWrite(t, dir, s, patchesOf(32))
	checkExport(t, dir, s)
	after, err := os.Stat(filepath.Join(dir, "lod0/patch_00_00.glb"))
	meshtest.Must(t, err)
	if !before.ModTime().Equal(after.ModTime()) {
		t.Error("an unchanged patch was written again")
	}
}

func TestCancelKeepsThePreviousExport(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, rough(t, 65, 65, 1), patchesOf(16))
	before := contents(t, dir)
	for _, at := range []float64{0, 0.5, 0.97} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := export.Write(ctx, dir, rough(t, 97, 65, 2), export.Options{Settings: export.Settings{Patch: 32}, Progress: func(done float64) {
			if done >= at {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, context.Canceled) || !maps.Equal(before, contents(t, dir)) {
			t.Errorf("cancelling at %v gave %v and changed: %s", at, err, cmp.Diff(before, contents(t, dir)))
		}
	}
}

func TestFilesOfOthersStopTheExportAndNothingChanges(t *testing.T) {
	for _, c := range []struct {
		exported         bool
		name, text, want string
	}{
		{true, "lod0/patch_02_01.glb", "theirs", "lod0/patch_02_01.glb is in the way"},
		{true, "lod0/patch_02_01.glb/inner", "theirs", "lod0/patch_02_01.glb is in the way"},
		{false, "lod0", "theirs", "lod0"},
		{false, "manifest.json", `{"name": "web app", "format": 1}`, "another program"},
		{true, "manifest.json", `{"format": 1, "gener`, "damaged"},
		{true, "manifest.json", `{"format": 2, "generator": "terrain-editor"}`, "newer version"},
		{true, "manifest.json", `{"format": 1, "generator": "terrain-editor", "files": [{"file": "../a"}]}`, "not a path inside"},
	} {
		dir := t.TempDir()
		if c.exported {
			mustWrite(t, dir, rough(t, 65, 65, 1), patchesOf(32))
		}
		put(t, dir, c.name, c.text)
		before := contents(t, dir)
		_, err := export.Write(t.Context(), dir, rough(t, 97, 65, 2), patchesOf(32))
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), dir) {
			t.Errorf("%s gave %v; want %q", c.name, err, c.want)
		}
		if diff := cmp.Diff(before, contents(t, dir)); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}
