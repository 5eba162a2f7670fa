// Package fileerror simplifies the file system's errors for messages that name the file themselves.
package fileerror

import (
	"errors"
	"io/fs"
	"os"
)

// Cause drops the operation and the paths from a file system's error. Others pass unchanged.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
