// Package queue loads pieces in the background, in an order that its owner changes at every frame.
package queue

import (
	"context"
	"sync"

	"terrain-editor/io/tileset"
	"terrain-editor/mesh/parallel"
)

// Job is a load that has begun.
type Job struct {
	tileset.Request
	Cancel context.CancelFunc
	// Once it has finished:
	Piece *tileset.Piece
	Err   error
}

// Queue belongs to one goroutine, which it never makes wait for a load.
type Queue struct {
	source   tileset.Source
	ctx      context.Context
	stop     context.CancelFunc
	workers  sync.WaitGroup
	progress chan struct{}

	mutex             sync.Mutex
	offered           []tileset.Request
	next              int // in offered
	running, most     int // workers
	started, finished []*Job
}

// New returns an idle queue.
func New(source tileset.Source) *Queue {
	q := &Queue{source: source, progress: make(chan struct{}, 1)}
	q.ctx, q.stop = context.WithCancel(context.Background())
	return q
}

// Collect withdraws the requests that have not begun. It appends the jobs that have begun since the
// last call, and those that have finished.
func (q *Queue) Collect(started, finished []*Job) (_, _ []*Job) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	started, finished = append(started, q.started...), append(finished, q.finished...)
	clear(q.started)
	clear(q.finished)
	q.started, q.finished, q.offered, q.next = q.started[:0], q.finished[:0], q.offered[:0], 0
	return started, finished
}

// Offer has requests loaded in order, so many at a time, until the next Collect.
func (q *Queue) Offer(requests []tileset.Request, atOnce int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.offered, q.most = append(q.offered, requests...), atOnce
	for range min(len(requests), atOnce-q.running) {
		q.running++
		q.workers.Go(q.work)
	}
}

func (q *Queue) work() {
	defer parallel.Guard()
	var job *Job
	for {
		ctx, cancel := context.WithCancel(q.ctx)
		if job = q.exchange(job, cancel); job == nil {
			cancel()
			return
		}
		job.Piece, job.Err = q.source.Load(ctx, job.Request)
		cancel()
	}
}

// exchange hands in a job, if there is one, for the next, if there is one.
func (q *Queue) exchange(done *Job, cancel context.CancelFunc) *Job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if done != nil {
		q.finished = append(q.finished, done)
		select {
		case q.progress <- struct{}{}:
		default:
		}
	}
	if q.next == len(q.offered) || q.running > q.most || q.ctx.Err() != nil {
		q.running--
		return nil
	}
	job := &Job{Request: q.offered[q.next], Cancel: cancel}
	q.next, q.started = q.next+1, append(q.started, job)
	return job
}

// Progress receives after a job has finished.
func (q *Queue) Progress() <-chan struct{} { return q.progress }

// Close cancels every load, and waits for them to stop.
func (q *Queue) Close() {
	q.stop()
	q.workers.Wait()
}
