package model

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"terrain-editor/io/internal/fileerror"
)

// maxBytes is the most that a model's files may hold together.
const maxBytes = 1 << 30

var errTooLarge = fmt.Errorf("a model's files may hold %d MiB together", maxBytes>>20)

// folder is where a model lies. It reads each file once.
type folder struct {
	fsys  fs.FS
	dir   string
	files map[string][]byte
	left  int64 // bytes
}

func newFolder(fsys fs.FS, dir string) *folder {
	return &folder{fsys, dir, map[string][]byte{}, maxBytes}
}

func (f *folder) has(name string) bool {
	if _, ok := f.files[name]; ok {
		return true
	}
	info, err := fs.Stat(f.fsys, path.Join(f.dir, name))
	return err == nil && info.Mode().IsRegular()
}

func (f *folder) read(name string) ([]byte, error) {
	if data, ok := f.files[name]; ok {
		return data, nil
	}
	full := path.Join(f.dir, name)
	// Opening a pipe would wait for ever, so look first wherever that takes no opening.
	if fsys, ok := f.fsys.(fs.StatFS); ok {
		switch info, err := fsys.Stat(full); {
		case err != nil:
			return nil, fileerror.Cause(err)
		case !info.Mode().IsRegular():
			return nil, errors.New("it is not a file")
		case info.Size() > f.left:
			return nil, errTooLarge
		}
	}
	file, err := f.fsys.Open(full)
	if err != nil {
		return nil, fileerror.Cause(err)
	}
	data, err := io.ReadAll(io.LimitReader(file, f.left+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, fileerror.Cause(err)
	}
	if int64(len(data)) > f.left {
		return nil, errTooLarge
	}
	f.files[name], f.left = data, f.left-int64(len(data))
	return data, nil
}

// fetch returns the bytes of a data URI, or of a file in the folder or below it.
func (f *folder) fetch(uri string) ([]byte, error) {
	if isDataURI(uri) {
		_, text, found := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		if !found || err != nil {
			return nil, errors.New("a data URI is not valid base64")
		}
		return data, nil
	}
	name, ok := localName(uri)
	if !ok {
		return nil, fmt.Errorf("%.200q is outside the model's folder: move it there, or export a GLB", uri)
	}
	data, err := f.read(name)
	if err != nil {
		return nil, fmt.Errorf("%.200q: %w", name, err)
	}
	return data, nil
}

func isDataURI(uri string) bool { return strings.HasPrefix(uri, "data:") }

// localName returns the file that a URI names, if that is within the folder.
func localName(uri string) (string, bool) {
	// Exporters leave a % unescaped, and on Windows write backslashes.
	if plain, err := url.PathUnescape(uri); err == nil {
		uri = plain
	}
	name := path.Clean(strings.ReplaceAll(uri, `\`, "/"))
	return name, name != "." && fs.ValidPath(name) && !strings.ContainsAny(name, ":\x00")
}
