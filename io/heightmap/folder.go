package heightmap

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/internal/manifest"
)

// folder is where a file and its neighbours are. Names are relative to it, with forward slashes.
type folder interface {
	// open returns a file and how long it claims to be.
	open(name string) (io.ReadCloser, int64, error)
	// names lists the files that are not hidden, in order.
	names() ([]string, error)
}

func isHidden(name string) bool {
	return strings.HasPrefix(path.Base(name), ".") || strings.HasPrefix(name, "__MACOSX/")
}

type diskFolder struct {
	path   string
	opened *[]string // the path of every file opened so far
}

func (f diskFolder) open(name string) (io.ReadCloser, int64, error) {
	path := filepath.Join(f.path, filepath.FromSlash(name))
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	if !slices.Contains(*f.opened, path) {
		*f.opened = append(*f.opened, path)
	}
	return file, info.Size(), nil
}

func (f diskFolder) names() ([]string, error) {
	entries, err := os.ReadDir(f.path)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && !isHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// base returns the folder's own name.
func (f diskFolder) base() string {
	if full, err := filepath.Abs(f.path); err == nil {
		return filepath.Base(full)
	}
	return filepath.Base(f.path)
}

// forget takes a file off the list of those opened, because it turned out to play no part.
func forget(f folder, name string) {
	if disk, ok := f.(diskFolder); ok {
		path := filepath.Join(disk.path, filepath.FromSlash(name))
		*disk.opened = slices.DeleteFunc(*disk.opened, func(p string) bool { return p == path })
	}
}

// zipFolder holds all the files of an archive, those in its folders too.
type zipFolder struct {
	files map[string]*zip.File
	bytes int64 // of the archive
}

func (f zipFolder) open(name string) (io.ReadCloser, int64, error) {
	entry, ok := f.files[name]
	if !ok {
		return nil, 0, fs.ErrNotExist
	}
	const encrypted = 1
	if entry.Flags&encrypted != 0 {
		return nil, 0, errors.New("it needs a password; unpack it first")
	}
	file, err := entry.Open()
	if err != nil {
		return nil, 0, unpackError(err)
	}
	return unpacker{file}, int64(min(entry.UncompressedSize64, uint64(f.bytes)*pixels.MostDeflateRatio)), nil
}

func (f zipFolder) names() ([]string, error) {
	var names []string
	for name := range f.files {
		if !strings.HasSuffix(name, "/") && !isHidden(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

// readSmall returns a file that describes a heightmap, or nil if there is none to be read.
func readSmall(f folder, name string) []byte {
	const mostBytes = manifest.MostBytes // no other is as long
	if f == nil {
		return nil
	}
	file, _, err := f.open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, mostBytes))
	if err != nil {
		return nil
	}
	return data
}
