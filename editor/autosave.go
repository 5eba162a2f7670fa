package editor

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"sync"
	"time"

	"terrain-editor/io/project"
	"terrain-editor/mesh/parallel"
)

const (
	// checkpointPause is the least time between checkpoints.
	checkpointPause = 2 * time.Second
	// retryPause follows a failure, so that a full disk is not filled again and again.
	retryPause = 30 * time.Second
)

// Autosaver keeps a document's unsaved work in a journal, in the background, for [FindLost] to find
// if the program ends without [Autosaver.Discard]. With nothing new to keep, it does nothing at all.
type Autosaver struct {
	folder string
	wake   func()
	told   work // what Follow last passed on; it belongs to Follow's goroutine

	due     chan struct{} // holds a token if wanted may be ahead of written
	stop    context.CancelFunc
	stopped chan struct{}

	mutex   sync.Mutex // never held for long
	wanted  work
	cancel  context.CancelFunc // of the checkpoint under way
	problem error              // not yet told
	failing bool

	writing sync.Mutex
	written work
	slot    *slot // nil while there is no journal
	saved   savedProps
}

// work is a document at one moment. Without a snapshot, it has nothing unsaved.
type work struct {
	document  *Document
	snapshot  *Snapshot
	note      note
	inherited *slot // that the document was recovered from
}

// NewAutosaver starts one that keeps its journals in folder, which it makes when first needed.
// It calls wake, unless nil, on another goroutine when there is a [Autosaver.Problem].
func NewAutosaver(folder string, wake func()) *Autosaver {
	ctx, stop := context.WithCancel(context.Background())
	a := &Autosaver{folder: folder, wake: wake, due: make(chan struct{}, 1), stop: stop, stopped: make(chan struct{})}
	go a.run(ctx)
	return a
}

// Follow notes what d has committed, and each second of a stroke under way. Call it on d's goroutine after any
// change, or every frame: it copies no samples and never waits for the disk. The work of the document followed
// before is discarded.
func (a *Autosaver) Follow(d *Document) {
	latest := d.worthKeeping()
	unsaved, told := latest != d.history.present || d.history.modified() || !reflect.DeepEqual(&d.export, &d.savedExport), a.told.snapshot
	about := note{Name: d.name, Description: d.description, Edition: d.edition, given: d.path}
	if d == a.told.document && unsaved == (told != nil) &&
		(told == nil || told.state == latest && a.told.note == about && reflect.DeepEqual(&told.export, &d.export)) {
		return
	}
	next := work{document: d, inherited: d.recovered}
	if unsaved {
		next.snapshot, next.note = d.Snapshot(), about
		next.snapshot.state = latest
	}
	a.told = next
	a.want(next)
}

func (a *Autosaver) want(next work) {
	a.mutex.Lock()
	if a.cancel != nil && (next.snapshot == nil || next.document != a.wanted.document) {
		a.cancel()
	}
	a.wanted = next
	a.mutex.Unlock()
	select {
	case a.due <- struct{}{}:
	default:
	}
}

func (a *Autosaver) run(ctx context.Context) {
	defer parallel.Guard()
	defer close(a.stopped)
	var (
		pause   <-chan time.Time // nil once it is over
		pending bool
	)
	for {
		select {
		case <-ctx.Done():
			return
		case <-a.due:
			pending = true
		case <-pause:
			pause = nil
		}
		a.mutex.Lock()
		removal := a.wanted.snapshot == nil // which does not wait
		a.mutex.Unlock()
		if !pending || pause != nil && !removal {
			continue
		}
		_, err := a.catchUp(ctx)
		switch pending = err != nil; {
		case errors.Is(err, context.Canceled):
		case err != nil:
			pause = time.After(retryPause)
			a.report(err)
		case !removal:
			pause = time.After(checkpointPause)
			a.report(nil)
		}
	}
}

// report passes on the first of a run of failures.
func (a *Autosaver) report(err error) {
	a.mutex.Lock()
	news := err != nil && !a.failing
	if a.failing = err != nil; news {
		a.problem = err
	}
	a.mutex.Unlock()
	if news && a.wake != nil {
		a.wake()
	}
}

// Problem returns why the journal cannot be written: once, until it has worked again.
func (a *Autosaver) Problem() (err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	err, a.problem = a.problem, nil
	return err
}

// Flush puts all that was followed on disk now, on any goroutine. It returns the journal's path,
// which is empty if nothing is unsaved.
func (a *Autosaver) Flush() (path string, err error) { return a.catchUp(context.Background()) }

func (a *Autosaver) catchUp(ctx context.Context) (path string, err error) {
	a.writing.Lock()
	defer a.writing.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a.mutex.Lock()
	next := a.wanted
	a.cancel = cancel
	a.mutex.Unlock()

	if next.document != a.written.document {
		a.slot.remove()
		a.slot, a.written = next.inherited, work{document: next.document}
	}
	if next.snapshot == nil {
		a.slot.remove()
		a.slot, a.written, a.saved = nil, next, savedProps{}
		return "", nil
	}
	if a.slot.gone() { // somebody tidied the folder
		a.slot.release()
		a.slot = nil
	}
	if next.snapshot != a.written.snapshot || a.slot == nil {
		if err := a.checkpoint(ctx, next); err != nil {
			return "", err
		}
		a.written = next
	}
	return a.slot.journalPath(), nil
}

func (a *Autosaver) checkpoint(ctx context.Context, next work) (err error) {
	if a.slot == nil {
		if a.slot, err = newSlot(a.folder); err != nil {
			return err
		}
	}
	if a.slot.journal == nil {
		a.slot.journal = project.NewJournal(a.slot.journalPath())
	}
	p, err := next.snapshot.project(anywhere, &a.saved)
	if err != nil {
		return err
	}
	next.note.Path = absolute(next.note.given)
	note, err := json.Marshal(next.note)
	if err != nil {
		return err
	}
	return a.slot.journal.Checkpoint(ctx, p, note)
}

// Discard removes the journal, for work that the user has given up.
func (a *Autosaver) Discard() {
	a.told = work{document: a.told.document, inherited: a.told.inherited}
	a.want(a.told)
	_, _ = a.Flush() // a removal reports nothing
}

// Close stops without writing more, and leaves any journal to be found.
func (a *Autosaver) Close() {
	a.stop()
	<-a.stopped
	a.writing.Lock()
	defer a.writing.Unlock()
	a.slot.release()
	a.told.inherited.release()
}
