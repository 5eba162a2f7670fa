package parallel

import "sync"

// Progress receives the fraction of a task that is done, from 0 to 1. It may be called from
// any goroutine, but never from two at once. A nil Progress is valid and reports nothing.
type Progress func(fraction float64)

// Report passes fraction on.
func (p Progress) Report(fraction float64) {
	if p != nil {
		p(fraction)
	}
}

// Part returns the Progress of a stage that takes the task from one fraction to another.
func (p Progress) Part(from, to float64) Progress {
	return func(fraction float64) { p.Report(from + (to-from)*fraction) }
}

// Steps returns a function for concurrent workers to call after each of total equal steps.
func (p Progress) Steps(total int) (step func()) {
	var lock sync.Mutex
	done := 0
	return func() {
		lock.Lock()
		defer lock.Unlock()
		done++
		p.Report(float64(done) / float64(total))
	}
}
