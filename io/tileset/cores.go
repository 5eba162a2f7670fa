package tileset

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// cores limits how many loads compute at once, so that one core is left for drawing. Any number may wait for files.
type cores = *semaphore.Weighted

func newCores() cores { return semaphore.NewWeighted(int64(max(runtime.GOMAXPROCS(0)-1, 1))) }

func onCore[T any](ctx context.Context, c cores, work func() (T, error)) (result T, err error) {
	if err := c.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer c.Release(1)
	return work()
}
