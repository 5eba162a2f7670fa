package editor

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/noise"
)

// smallDisk returns a folder, and a switch that leaves it almost no room. Where it may not mount
// a disk of its own, it limits the size of the process's files instead.
func smallDisk(t *testing.T) (folder string, mounted bool, fill func(full bool)) {
	folder = t.TempDir()
	if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=4m"); err == nil {
		t.Cleanup(func() { must(t, syscall.Unmount(folder, syscall.MNT_DETACH)) })
		ballast := filepath.Join(folder, "ballast")
		return folder, true, func(full bool) {
			if full {
				_ = os.WriteFile(ballast, make([]byte, 5<<20), 0o600) // as much as fits
				info, err := os.Stat(ballast)
				must(t, err)
				must(t, os.Truncate(ballast, info.Size()-16<<10))
			} else {
				must(t, os.Remove(ballast))
			}
		}
	}
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	t.Cleanup(func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) })
	return folder, false, func(full bool) {
		limit := usual
		if full {
			limit.Cur = 64 << 10
		}
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	}
}

func TestAFullDiskOrAReadOnlyFolderLosesNothing(t *testing.T) {
	folder, mounted, fill := smallDisk(t)
	t.Log("on a disk of its own:", mounted)
	path, d, a := filepath.Join(folder, "a.terrain"), rough(t, 300, 300), NewAutosaver(filepath.Join(folder, "state"), nil)
	defer a.Close()
	do(t, d, held(brush.Raise, 20, 20, 9, 0.1))
	must(t, d.Snapshot().Save(t.Context(), path, nil))
	old, journal := look(t, d), flush(t, a, d)
	do(t, d, Generate{noise.Presets()[1], 1})
	wantRefusal := func(causes ...error) {
		t.Helper()
		err := d.Snapshot().Save(t.Context(), path, nil)
		if !errors.Is(err, causes[0]) && !errors.Is(err, causes[1]) || !strings.Contains(err.Error(), path) {
			t.Errorf("saving gave %v, want one of %v", err, causes)
		}
		saved, err := Open(t.Context(), path, OpenOptions{})
		must(t, err)
		wantLikeness(t, saved, old, "after a failed save")
		if litter, _ := filepath.Glob(filepath.Join(folder, "*.tmp")); len(litter) > 0 {
			t.Errorf("%v is left", litter)
		}
	}

	fill(true)
	wantRefusal(syscall.ENOSPC, syscall.EFBIG)
	a.Follow(d)
	if _, err := a.Flush(); !errors.Is(err, syscall.ENOSPC) && !errors.Is(err, syscall.EFBIG) {
		t.Errorf("journalling gave %v", err)
	}
	wantLikeness(t, peek(t, journal), old, "after a failed checkpoint")
	fill(false)
	wantLikeness(t, peek(t, flush(t, a, d)), look(t, d), "with room again")

	a.Discard() // its lock is open for writing
	switch {
	case mounted:
		must(t, syscall.Mount("", folder, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	case os.Geteuid() != 0:
		must(t, os.Chmod(folder, 0o500))
		defer func() { must(t, os.Chmod(folder, 0o700)) }()
	default:
		t.Skip("no folder is read-only to root without mounting one")
	}
	wantRefusal(syscall.EROFS, syscall.EACCES)
}
