package staging

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terrain-editor/mesh/meshtest"
)

type tree map[string]string

var (
	older = tree{"a/changed": "1", "a/same": "2", "b/stale": "3"}
	newer = tree{"a/changed": "4", "a/same": "2", "c/added": "5"}
)

func begin(dir string) (*Update, error) {
	return Begin(dir, "manifest", func(data []byte) (files []File, err error) {
		err = json.Unmarshal(data, &files)
		return files, err
	}, nil)
}

func stage(t *testing.T, dir string, files tree) (*Update, []byte) {
	t.Helper()
	u, err := begin(dir)
	meshtest.Must(t, err)
	t.Cleanup(u.Close)
	for name, text := range files {
		_, err := u.Put(name, []byte(text))
		meshtest.Must(t, err)
	}
	manifest, err := json.Marshal(u.Files())
	meshtest.Must(t, err)
	return u, manifest
}

func committed(t *testing.T, files tree) (dir string) {
	t.Helper()
	dir = t.TempDir()
	u, manifest := stage(t, dir, files)
	meshtest.Must(t, u.Commit(t.Context(), manifest))
	u.Close()
	return dir
}

func read(t *testing.T, dir string) tree {
	t.Helper()
	found := tree{}
	meshtest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(filepath.Join(dir, name))
		}
		found[name] = string(data)
		return err
	}))
	return found
}

// reopen starts an update and gives it up, and checks what that leaves.
func reopen(t *testing.T, dir string, want tree) {
	t.Helper()
	u, err := begin(dir)
	meshtest.Must(t, err)
	u.Close()
	if diff := cmp.Diff(read(t, committed(t, want)), read(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAStageWithoutAJournalIsDiscardedAndCannotCommit(t *testing.T) {
	dir := committed(t, older)
	abandoned, manifest := stage(t, dir, newer)
	reopen(t, dir, older)
	if abandoned.Commit(t.Context(), manifest) == nil {
		t.Error("an update committed after losing its files")
	}
	reopen(t, dir, older)
}

func TestAKillAfterAnyStepIsCompleted(t *testing.T) {
	for steps := range 5 {
		dir := committed(t, older)
		u, manifest := stage(t, dir, newer)
		j, err := u.prepare(t.Context(), manifest)
		meshtest.Must(t, err)
		done := journal{Files: j.Files[:min(steps, 2)]}
		if steps > 2 {
			done.Stale = j.Stale
		}
		if steps > 3 {
			done.Manifest = j.Manifest
		}
		meshtest.Must(t, u.folder.complete(u.stage, done))
		u.Close()
		reopen(t, dir, newer)
	}
}

func TestCompletingSparesAFileThatAppearedMeanwhile(t *testing.T) {
	dir := committed(t, older)
	u, manifest := stage(t, dir, newer)
	_, err := u.prepare(t.Context(), manifest)
	meshtest.Must(t, err)
	u.Close()
	theirs := filepath.Join(dir, "c", "added")
	meshtest.Must(t, os.Mkdir(filepath.Dir(theirs), 0o777))
	meshtest.Must(t, os.WriteFile(theirs, []byte("theirs"), 0o666))
	if _, err := begin(dir); err == nil || !strings.Contains(err.Error(), "c/added is in the way") || read(t, dir)["c/added"] != "theirs" {
		t.Fatalf("got %v and %q", err, read(t, dir)["c/added"])
	}
	meshtest.Must(t, os.Remove(theirs))
	reopen(t, dir, newer)
}

func TestAnyNameThatTheFolderCanHoldIsStaged(t *testing.T) {
	name := strings.Repeat("岩", 40) + "/" + strings.Repeat("ж", 120) + ".png"
	if got := read(t, committed(t, tree{name: "1"})); got[name] != "1" {
		t.Errorf("the folder has %q", got)
	}
}

func TestAFileRespeltOnADiskThatIgnoresCaseStays(t *testing.T) {
	dir := committed(t, tree{"bark": "1", "leaf": "2"})
	if err := os.Link(filepath.Join(dir, "bark"), filepath.Join(dir, "Bark")); err != nil { // one file under both names
		t.Skip("the disk has no links, or ignores case itself:", err)
	}
	u, _ := stage(t, dir, tree{"Bark": "1", "Leaf": "2"})
	if got := u.stale(); len(got) != 2 || got[0].Name != "leaf" || got[1].Name != "manifest" {
		t.Errorf("%v would be removed", got)
	}
}
