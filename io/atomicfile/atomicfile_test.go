package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"terrain-editor/mesh/meshtest"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "map")
	write := func(text string, result error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, result)
		})
	}
	if err := errors.Join(write("first", nil), write("second", nil)); err != nil {
		t.Fatal(err)
	}
	full := errors.New("disk full")
	if err := write(strings.Repeat("third", 1<<17), full); !errors.Is(err, full) || !strings.Contains(err.Error(), path) {
		t.Errorf("error %v", err)
	}
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(folder)
	if string(content) != "second" || len(entries) != 1 {
		t.Errorf("the file holds %.20q, among %d files", content, len(entries))
	}
}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func wantFolder(t *testing.T, folder, want string) {
	t.Helper()
	var got []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		got = append(got, entry.Name()+"="+string(content))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOneBackupIsKeptWithOrWithoutHardLinks(t *testing.T) {
	defer func() { link = os.Link }()
	for _, link = range []func(string, string) error{os.Link, func(string, string) error { return errors.ErrUnsupported }} {
		folder := t.TempDir()
		path, backup := filepath.Join(folder, "map"), filepath.Join(folder, "map.bak")
		meshtest.Must(t, WriteKeeping(path, backup, text("1")))
		wantFolder(t, folder, "map=1")
		meshtest.Must(t, os.Link(path, backup)) // as a kill between the two renames leaves it
		meshtest.Must(t, WriteKeeping(path, backup, text("2")))
		meshtest.Must(t, WriteKeeping(path, backup, text("3")))
		if WriteKeeping(path, backup, func(io.Writer) error { return io.ErrShortWrite }) == nil {
			t.Error("a failure went unreported")
		}
		wantFolder(t, folder, "map=3 map.bak=2")

		meshtest.Must(t, errors.Join(os.Remove(backup), os.Mkdir(backup, 0o777)))
		if err := WriteKeeping(path, backup, text("4")); err == nil || !strings.Contains(err.Error(), "its backup map.bak") {
			t.Errorf("with a folder in the backup's place: %v", err)
		}
		meshtest.Must(t, os.Chmod(path, 0o444))
		if err := Write(path, text("5")); err == nil || !strings.Contains(err.Error(), "read-only") {
			t.Errorf("over a read-only file: %v", err)
		}
		wantFolder(t, folder, "map=3 map.bak=")
	}
}

func TestOnlyOurOwnStaleFilesAreCleared(t *testing.T) {
	folder := t.TempDir()
	for name, age := range map[string]time.Duration{".terrain-editor-A.tmp": time.Hour, ".terrain-editor-B.tmp": time.Second, ".other.tmp": time.Hour} {
		path := filepath.Join(folder, name)
		meshtest.Must(t, errors.Join(os.WriteFile(path, nil, 0o666), os.Chtimes(path, time.Time{}, time.Now().Add(-age))))
	}
	meshtest.Must(t, Write(filepath.Join(folder, "map"), text("1")))
	wantFolder(t, folder, ".other.tmp= .terrain-editor-B.tmp= map=1")
}

func TestALinkIsFollowedEvenBeforeItsFileExists(t *testing.T) {
	links, files := t.TempDir(), t.TempDir()
	target, err := filepath.Rel(links, filepath.Join(files, "map"))
	meshtest.Must(t, err)
	if err := os.Symlink(target, filepath.Join(links, "link")); err != nil {
		t.Skipf("there are no symbolic links: %v", err)
	}
	for _, content := range []string{"1", "2"} {
		meshtest.Must(t, Write(filepath.Join(links, "link"), text(content)))
		wantFolder(t, files, "map="+content)
	}
	meshtest.Must(t, os.Symlink("loop", filepath.Join(links, "loop")))
	if Write(filepath.Join(links, "loop"), text("3")) == nil {
		t.Error("a link to itself was replaced")
	}
}
