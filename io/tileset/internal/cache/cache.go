// Package cache shares decoded files between the loads that need them.
package cache

import (
	"container/list"
	"context"
	"errors"
	"sync"
	"time"

	"terrain-editor/mesh/parallel"
)

// failureLife is how long a failure is remembered, so that the many patches of one damaged file do not each read it.
const failureLife = 2 * time.Second

// Cache keeps the values that were last asked for.
type Cache struct {
	mostBytes, leastEntries int

	mutex   sync.Mutex
	entries map[string]*entry
	recent  list.List // of the entries that are done, the latest first
	bytes   int
}

type entry struct {
	name    string
	waiting int
	cancel  context.CancelFunc
	done    chan struct{}
	// Once done:
	place    *list.Element
	value    any
	bytes    int
	err      error
	finished time.Time
}

// New returns a cache of at most so many bytes, which nevertheless keeps so many entries.
func New(mostBytes, leastEntries int) *Cache {
	return &Cache{mostBytes: mostBytes, leastEntries: leastEntries, entries: map[string]*entry{}}
}

// Bytes returns the size of what is kept.
func (c *Cache) Bytes() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.bytes
}

// Get returns a name's value. Callers that ask at once share one call of load, which is cancelled
// when all of them have given up.
func Get[T any](ctx context.Context, c *Cache, name string, load func(context.Context) (value T, bytes int, err error)) (value T, err error) {
	e := c.join(name, func(ctx context.Context) (any, int, error) { return load(ctx) })
	defer c.leave(e)
	select {
	case <-ctx.Done():
		return value, ctx.Err()
	case <-e.done:
	}
	value, ok := e.value.(T)
	if !ok {
		return value, errors.New("it is named as two kinds of file")
	}
	return value, e.err
}

func (c *Cache) join(name string, load func(context.Context) (any, int, error)) *entry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e := c.entries[name]
	if e != nil && e.err != nil && time.Since(e.finished) > failureLife {
		c.remove(e)
		e = nil
	}
	if e == nil {
		ctx, cancel := context.WithCancel(context.Background())
		e = &entry{name: name, cancel: cancel, done: make(chan struct{})}
		c.entries[name] = e
		go func() {
			defer parallel.Guard()
			defer cancel()
			value, bytes, err := load(ctx)
			c.finish(e, value, bytes, err)
		}()
	} else if e.place != nil {
		c.recent.MoveToFront(e.place)
	}
	e.waiting++
	return e
}

func (c *Cache) leave(e *entry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if e.waiting--; e.waiting == 0 && e.place == nil {
		e.cancel()
		delete(c.entries, e.name)
	}
}

func (c *Cache) finish(e *entry, value any, bytes int, err error) {
	const overhead = 400 // of an entry, which matters for the smallest tiles and for failures
	c.mutex.Lock()
	defer c.mutex.Unlock()
	defer close(e.done)
	if c.entries[e.name] != e {
		return // abandoned
	}
	e.value, e.bytes, e.err, e.finished = value, bytes+overhead, err, time.Now()
	e.place, c.bytes = c.recent.PushFront(e), c.bytes+e.bytes
	for c.bytes > c.mostBytes && c.recent.Len() > c.leastEntries {
		c.remove(c.recent.Back().Value.(*entry))
	}
}

func (c *Cache) remove(e *entry) {
	c.recent.Remove(e.place)
	delete(c.entries, e.name)
	c.bytes -= e.bytes
}
