package staging

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"terrain-editor/io/internal/fileerror"
)

// folder is the destination. No name, even one from a damaged manifest, leads out of it.
type folder struct{ *os.Root }

// plain says what was being done in place of the system call and the staged file's name.
func plain(doing string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", doing, fileerror.Cause(err))
}

// missingFolders returns dir and its parents for as long as they do not exist.
func missingFolders(dir string) (missing []string) {
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

func inTheWay(name string) error {
	return fmt.Errorf("%s is in the way and is not from an earlier export: move it or choose another folder", name)
}

// read returns the contents of a manifest or a journal.
func (f folder) read(name string) ([]byte, error) {
	const mostBytes = 1 << 30
	info, err := f.Lstat(name)
	if err != nil {
		return nil, plain("reading "+name, err)
	}
	if !info.Mode().IsRegular() || info.Size() > mostBytes {
		return nil, inTheWay(name)
	}
	data, err := f.ReadFile(name)
	return data, plain("reading "+name, err)
}

// holds reports whether the folder can be seen to have exactly this file.
func (f folder) holds(want File) bool {
	if info, err := f.Lstat(want.Name); err != nil || !info.Mode().IsRegular() || info.Size() != want.Bytes {
		return false
	}
	file, err := f.Open(want.Name)
	if err != nil {
		return false
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return errors.Join(err, file.Close()) == nil && hex.EncodeToString(hash.Sum(nil)) == want.SHA256
}

// checkRoom fails if m's name is taken by something that it may not replace.
func (f folder) checkRoom(m move) error {
	info, err := f.Lstat(m.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return plain("writing "+m.Name, err)
	case !m.Replaces || !info.Mode().IsRegular():
		return inTheWay(m.Name)
	}
	return nil
}

// start writes a new file, which the caller must finish.
func (f folder) start(name string, data []byte) (*os.File, error) {
	file, err := f.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if _, err = file.Write(data); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// finish waits until a file is on the disk, and closes it.
func finish(file *os.File) error { return errors.Join(file.Sync(), file.Close()) }

// create writes a new file through to the disk.
func (f folder) create(name string, data []byte) error {
	file, err := f.start(name, data)
	if err != nil {
		return err
	}
	return finish(file)
}

// probe creates and removes a file, unless its folder has yet to be made.
func (f folder) probe(name string) error {
	if _, err := f.Lstat(path.Dir(name)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := f.WriteFile(name, nil, 0o666); err != nil {
		return err
	}
	return f.Remove(name)
}

// sync makes renames survive a power cut, where the system can sync a folder.
func (f folder) sync(dirs ...string) {
	for _, name := range dirs {
		if dir, err := f.Open(name); err == nil {
			_, _ = dir.Sync(), dir.Close()
		}
	}
}
