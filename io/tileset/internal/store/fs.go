package store

import (
	"bytes"
	"io/fs"
	"path"
	"time"
)

// FS is a file system, without folders, that gets its files from a function.
type FS func(name string) ([]byte, error)

// Open implements [fs.FS].
func (read FS) Open(name string) (fs.File, error) {
	data, err := read(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return memoryFile{bytes.NewReader(data), name}, nil
}

// memoryFile is also its own [fs.FileInfo].
type memoryFile struct {
	*bytes.Reader
	name string
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f memoryFile) Close() error               { return nil }
func (f memoryFile) Name() string               { return path.Base(f.name) }
func (f memoryFile) Mode() fs.FileMode          { return 0o444 }
func (f memoryFile) ModTime() time.Time         { return time.Time{} }
func (f memoryFile) IsDir() bool                { return false }
func (f memoryFile) Sys() any                   { return nil }
