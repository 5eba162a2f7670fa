// Package claim locks files through the operating system, which lets go when a process ends in any way.
package claim

import (
	"errors"
	"io"
)

// ErrTaken means that somebody else holds the lock, in this process or another.
var ErrTaken = errors.New("another editor is using it")

// Take locks path, creating it if need be, until the result is closed. It does not wait.
func Take(path string) (io.Closer, error) { return take(path) }
