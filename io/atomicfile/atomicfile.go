// Package atomicfile replaces files so that a failure or a kill leaves the old one whole.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"terrain-editor/io/internal/fileerror"
)

// Write gives fill a new file beside path and, once that is safely on disk, renames it to path.
// A symbolic link is followed, and an existing file's permissions are kept.
func Write(path string, fill func(io.Writer) error) error {
	if err := replace(path, fill); err != nil {
		// The temporary file's name would only confuse.
		return fmt.Errorf("cannot write %s: %w", path, fileerror.Cause(err))
	}
	return nil
}

func replace(path string, fill func(io.Writer) error) (err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, statErr := os.Stat(path)
	if statErr == nil && !old.Mode().IsRegular() {
		return errors.New("it exists and is not a regular file")
	}
	folder := filepath.Dir(path)
	file, err := os.OpenFile(filepath.Join(folder, "."+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_, _ = file.Close(), os.Remove(file.Name())
		}
	}()
	if statErr == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	buffered := bufio.NewWriterSize(file, 1<<18)
	if err := fill(buffered); err != nil {
		return err
	}
	for _, step := range []func() error{buffered.Flush, file.Sync, file.Close} {
		if err := step(); err != nil {
			return err
		}
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	// This makes the rename itself survive a power cut, where the system can sync a folder.
	if dir, err := os.Open(folder); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}
