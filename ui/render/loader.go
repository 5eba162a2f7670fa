package render

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"terrain-editor/mesh/parallel"
)

// lookSeconds is how often files are looked at for changes, while frames are drawn.
const lookSeconds = 0.2

// loader decodes files away from the thread that draws.
type loader struct {
	wake     atomic.Pointer[func()]
	finished chan struct{} // holds a token if a load has ended since the last wait
	unlooked float64       // seconds
}

func newLoader() *loader { return &loader{finished: make(chan struct{}, 1)} }

// wait returns once a load has ended.
func (l *loader) wait(ctx context.Context) error {
	select {
	case <-l.finished:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// timeToLook counts a frame's seconds, and reports whether to look for files that have changed.
func (l *loader) timeToLook(elapsed float64) bool {
	if l.unlooked += elapsed; l.unlooked < lookSeconds {
		return false
	}
	l.unlooked = 0
	return true
}

// load is one piece of decoding. Its value and error may be read once it is done.
type load[T any] struct {
	value  T
	err    error
	ended  atomic.Bool
	cancel context.CancelFunc
}

func startLoad[T any](l *loader, decode func(context.Context) (T, error)) *load[T] {
	ctx, cancel := context.WithCancel(context.Background())
	job := &load[T]{cancel: cancel}
	go func() {
		defer parallel.Guard()
		defer cancel()
		job.value, job.err = decode(ctx)
		job.ended.Store(true)
		select {
		case l.finished <- struct{}{}:
		default:
		}
		if wake := l.wake.Load(); wake != nil && ctx.Err() == nil {
			(*wake)()
		}
	}()
	return job
}

// done and abandon accept a nil load.
func (j *load[T]) done() bool { return j != nil && j.ended.Load() }

func (j *load[T]) abandon() {
	if j != nil {
		j.cancel()
	}
}

// stamp tells the versions of a file apart. A missing file has the zero stamp.
type stamp struct {
	changed time.Time
	size    int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime(), info.Size()}
}
