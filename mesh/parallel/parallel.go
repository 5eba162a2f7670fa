// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls work once for every index below n, in no fixed order. Each worker has its own
// zero Scratch, which it keeps between calls, for buffers. The first error, or the end of
// ctx, stops the indices not yet begun and is returned.
func Each[Scratch any](ctx context.Context, n int, work func(scratch *Scratch, index int) error) error {
	var next atomic.Int64
	drain := func() error {
		var scratch Scratch
		for {
			index := int(next.Add(1)) - 1
			if index >= n {
				return nil
			}
			err := ctx.Err()
			if err == nil {
				err = work(&scratch, index)
			}
			if err != nil {
				next.Store(int64(n))
				return err
			}
		}
	}
	workers := min(n, runtime.GOMAXPROCS(0))
	if workers <= 1 {
		return drain()
	}
	var group errgroup.Group
	for range workers {
		group.Go(func() error {
			defer Guard()
			return drain()
		})
	}
	return group.Wait()
}

// Resize sets the length of a scratch buffer to n and returns it. The contents are arbitrary.
func Resize[T any](buffer *[]T, n int) []T {
	if cap(*buffer) < n {
		*buffer = make([]T, n)
	}
	*buffer = (*buffer)[:n]
	return *buffer
}
