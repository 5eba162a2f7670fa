package editor

import (
	"context"
	"math"
	"sync/atomic"

	"terrain-editor/mesh/parallel"
)

// Job is work running on its own goroutine. Its methods may be called from any.
type Job[T any] struct {
	cancel   context.CancelFunc
	done     chan struct{}
	fraction atomic.Uint64 // the bits of a float64
	result   T
	err      error
}

// StartJob starts work. Once the job is done wake, unless nil, is called on the job's goroutine.
func StartJob[T any](work func(context.Context, parallel.Progress) (T, error), wake func()) *Job[T] {
	ctx, cancel := context.WithCancel(context.Background())
	j := &Job[T]{cancel: cancel, done: make(chan struct{})}
	go func() {
		defer parallel.Guard()
		defer cancel()
		j.result, j.err = work(ctx, func(fraction float64) { j.fraction.Store(math.Float64bits(fraction)) })
		close(j.done)
		if wake != nil {
			wake()
		}
	}()
	return j
}

// Progress returns the fraction that the work last reported.
func (j *Job[T]) Progress() float64 { return math.Float64frombits(j.fraction.Load()) }

// Cancel asks the work to stop, and does not wait for it.
func (j *Job[T]) Cancel() { j.cancel() }

// Done reports whether [Job.Wait] would return at once.
func (j *Job[T]) Done() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// Wait returns what the work returned, once it has.
func (j *Job[T]) Wait() (T, error) {
	<-j.done
	return j.result, j.err
}
