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
	"strings"
	"time"

	"terrain-editor/io/internal/fileerror"
)

const (
	temporaryPrefix, temporarySuffix = ".terrain-editor-", ".tmp"
	// staleAfter is how long a temporary file must lie unwritten to count as left by a kill.
	staleAfter = 10 * time.Minute
)

// Write gives fill a new file beside path and, once that is safely on disk, renames it to path.
// A symbolic link is followed, an existing file's permissions are kept, and a read-only one is refused.
func Write(path string, fill func(io.Writer) error) error { return WriteKeeping(path, "", fill) }

// WriteKeeping is [Write], but the file that it replaces lives on as backup, unless that is empty.
// At no moment is there nothing at path.
func WriteKeeping(path, backup string, fill func(io.Writer) error) error {
	if err := replace(path, backup, fill); err != nil {
		// The temporary file's name would only confuse.
		return fmt.Errorf("cannot write %s: %w", path, fileerror.Cause(err))
	}
	return nil
}

func replace(path, backup string, fill func(io.Writer) error) (err error) {
	if path, err = follow(path); err != nil {
		return err
	}
	old, statErr := os.Stat(path)
	switch {
	case statErr != nil:
	case !old.Mode().IsRegular():
		return errors.New("it exists and is not a regular file")
	case old.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	folder := filepath.Dir(path)
	sweep(folder)
	staged, err := stage(folder, old, fill)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(staged)
		}
	}()
	if statErr == nil && backup != "" {
		if err := keep(path, backup, old); err != nil {
			return fmt.Errorf("its backup %s: %w", filepath.Base(backup), fileerror.Cause(err))
		}
	}
	if err := os.Rename(staged, path); err != nil {
		return err
	}
	// This makes the rename itself survive a power cut, where the system can sync a folder.
	if dir, err := os.Open(folder); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

// follow returns the file that path leads to through symbolic links. It need not exist yet.
func follow(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		// Not cleaned first, since .. after a linked folder does not undo it.
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder); err == nil && folder != "" {
			path = filepath.Join(resolved, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link, and the write reports any other fault
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return "", errors.New("its symbolic links lead round in a circle")
}

func temporaryName(folder string) string {
	return filepath.Join(folder, temporaryPrefix+rand.Text()+temporarySuffix)
}

// stage returns the name of a new file that is safely on disk, with the permissions of like unless that is nil.
func stage(folder string, like os.FileInfo, fill func(io.Writer) error) (name string, err error) {
	file, err := os.OpenFile(temporaryName(folder), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if like != nil {
		_ = file.Chmod(like.Mode().Perm()) // some file systems have no permissions
	}
	buffered := bufio.NewWriterSize(file, 1<<18)
	for _, step := range []func() error{func() error { return fill(buffered) }, buffered.Flush, file.Sync, file.Close} {
		if err := step(); err != nil {
			_, _ = file.Close(), os.Remove(file.Name())
			return "", err
		}
	}
	return file.Name(), nil
}

// link is replaced by tests, to stand for a file system without hard links.
var link = os.Link

// keep makes backup a second name of the file at path, or failing that a copy.
func keep(path, backup string, info os.FileInfo) (err error) {
	folder := filepath.Dir(backup)
	twin := temporaryName(folder)
	if link(path, twin) != nil {
		twin, err = stage(folder, info, func(out io.Writer) error {
			in, err := os.Open(path)
			if err != nil {
				return err
			}
			_, err = io.Copy(out, in)
			return errors.Join(err, in.Close())
		})
		if err != nil {
			return err
		}
	}
	// A rename between two names of one file succeeds and leaves both.
	defer func() { _ = os.Remove(twin) }()
	return os.Rename(twin, backup)
}

// sweep removes the temporary files that killed writers left in a folder.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder) // the write itself reports a bad folder
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix) {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleAfter {
				_ = os.Remove(filepath.Join(folder, name))
			}
		}
	}
}
