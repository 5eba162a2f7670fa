package editor

import (
	"fmt"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"terrain-editor/mesh/parallel"
)

// quietTime is how long after its last write a file is taken to be saved.
const quietTime = 200 * time.Millisecond

// Watcher notices when files are saved, in place or by renaming. Its methods may be called from any goroutine.
type Watcher struct {
	events  *fsnotify.Watcher
	changed atomic.Bool
	done    chan struct{}
}

// Watch starts watching files, which need not exist as long as their folders do. After each save
// wake, unless nil, is called on the watcher's goroutine.
func Watch(files []string, wake func()) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	watched := map[string]bool{}
	for _, file := range files {
		if err := watchFile(events, file, watched); err != nil {
			_ = events.Close()
			return nil, fmt.Errorf("cannot watch %s: %w", file, err)
		}
	}
	w := &Watcher{events: events, done: make(chan struct{})}
	go w.run(watched, wake)
	return w, nil
}

// watchFile watches the file's folder, because a save by renaming replaces the file itself. A
// symbolic link is watched at both ends.
func watchFile(events *fsnotify.Watcher, file string, watched map[string]bool) error {
	file, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(file))
	if err != nil {
		return err
	}
	names := []string{filepath.Join(folder, filepath.Base(file))}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		names = append(names, target)
	}
	for _, name := range names {
		watched[name] = true
		if err := events.Add(filepath.Dir(name)); err != nil {
			return err
		}
	}
	return nil
}

func (w *Watcher) run(watched map[string]bool, wake func()) {
	defer parallel.Guard()
	defer close(w.done)
	var quiet <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if watched[filepath.Clean(event.Name)] && event.Has(fsnotify.Write|fsnotify.Create) {
				quiet = time.After(quietTime)
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			quiet = time.After(quietTime) // events were lost, and a needless look does no harm
		case <-quiet:
			w.changed.Store(true)
			if wake != nil {
				wake()
			}
		}
	}
}

// Changed reports whether a file has been saved since the last call.
func (w *Watcher) Changed() bool { return w.changed.Swap(false) }

// Close stops watching. Once it returns, wake is not called again.
func (w *Watcher) Close() {
	_ = w.events.Close() // nothing was written, so nothing can be lost
	<-w.done
}
