package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"terrain-editor/editor"
)

// stateFolder returns where this user's journals and crash reports go.
func stateFolder() string {
	folder, err := os.Getenv("XDG_STATE_HOME"), error(nil)
	switch {
	case filepath.IsAbs(folder):
	case runtime.GOOS == "windows":
		folder, err = os.UserCacheDir() // the local one, which does not roam
	case runtime.GOOS == "darwin":
		folder, err = os.UserConfigDir()
	default:
		folder, err = os.UserHomeDir()
		folder = filepath.Join(folder, ".local", "state")
	}
	if err != nil {
		folder = os.TempDir()
	}
	return filepath.Join(folder, "terrain-editor")
}

// unseenReport is a file that names a crash report, until the next start has shown it.
const unseenReport = "unseen-report"

// recovery keeps unsaved work from being lost.
type recovery struct {
	folder, version string
	autosaver       *editor.Autosaver
	offer           *recoveryModal // waiting for the window to be free

	crashing sync.Once
	crashed  error
}

func newRecovery(folder, version string, wake func()) *recovery {
	r := &recovery{folder: folder, version: version, autosaver: editor.NewAutosaver(folder, wake)}
	marker := filepath.Join(folder, unseenReport)
	report, _ := os.ReadFile(marker)
	_ = os.Remove(marker) // usually there is none
	if lost := editor.FindLost(folder); len(lost) > 0 || len(report) > 0 {
		r.offer = &recoveryModal{lost, string(report)}
	}
	return r
}

// keepWork hands the work to the journal. It must also precede anything that holds up the frame.
func (a *app) keepWork() { a.recovery.autosaver.Follow(a.doc) }

func (a *app) followRecovery() {
	r := a.recovery
	if a.keepWork(); len(a.modals) > 0 || a.doc.Editing() {
		return
	}
	if r.offer != nil {
		a.push(r.offer)
		r.offer = nil
	} else if err := r.autosaver.Problem(); err != nil {
		a.push(&messageModal{"Cannot keep a recovery copy", sentence(err.Error()) +
			"\n\nSave your work now and then: until this is mended, a crash would lose what is unsaved. The editor keeps trying."})
	}
}

// rescue keeps unsaved work when the window cannot go on, and adds where to the cause.
func (a *app) rescue(cause error) error {
	a.endGesture()
	a.keepWork()
	return a.recovery.flush(cause)
}

// flush may be called from any goroutine.
func (r *recovery) flush(cause error) error {
	switch path, err := r.autosaver.Flush(); {
	case err != nil:
		return fmt.Errorf("%w; your latest work could not be kept: %w", cause, err)
	case path != "":
		return fmt.Errorf("%w; your unsaved work is kept in %s, and the next start will offer it", cause, filepath.Dir(path))
	}
	return cause
}

// crash writes a report and the unsaved work, and says where. It may be called from any goroutine,
// and later calls wait for the first.
func (r *recovery) crash(report string) error {
	r.crashing.Do(func() {
		now := time.Now()
		path := filepath.Join(r.folder, now.Format("crash-20060102-150405.txt"))
		report = fmt.Sprintf("%s %s\n%s %s/%s\n%s\n\n%s", productName, r.version, runtime.Version(), runtime.GOOS, runtime.GOARCH, now.Format(time.RFC3339), report)
		r.crashed = fmt.Errorf("the editor crashed; a report is in %s", path)
		err := errors.Join(os.MkdirAll(r.folder, 0o700), os.WriteFile(path, []byte(report), 0o600))
		if err != nil {
			r.crashed = fmt.Errorf("%s\nthe editor crashed, and cannot write this report: %w", report, err)
		} else {
			_ = os.WriteFile(filepath.Join(r.folder, unseenReport), []byte(path), 0o600) // the report is there without it
		}
		// The fault may lie in the journal itself.
		defer func() { _ = recover() }()
		r.crashed = r.flush(r.crashed)
	})
	return r.crashed
}

// close removes the journal if the user has decided about the work, and otherwise leaves it for the next start.
func (r *recovery) close(decided bool) {
	if decided {
		r.autosaver.Discard()
	}
	r.autosaver.Close()
}
