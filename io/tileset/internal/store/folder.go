package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"terrain-editor/io/internal/fileerror"
)

// folder does not follow links that lead out of it.
type folder struct{ *os.Root }

func openFolder(dir, index string) (Store, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, fileerror.Cause(err)
	} else if !info.IsDir() && filepath.Base(dir) != index {
		return nil, errors.New("it is not a folder; export the terrain, and give the export's folder")
	} else if !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fileerror.Cause(err)
	}
	// An export that stopped before writing its journal changed nothing.
	if journals, _ := fs.Glob(root.FS(), ".export-*/journal.json"); len(journals) > 0 {
		return nil, errors.Join(errors.New("an export was interrupted, or is under way; export to this folder again to complete it"), root.Close())
	}
	return folder{root}, nil
}

func (f folder) Read(ctx context.Context, name string, most int64) ([]byte, error) {
	if !Inside(name) {
		return nil, ErrOutside
	}
	info, err := f.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missingError{}
	case err != nil:
		return nil, fileerror.Cause(err)
	case !info.Mode().IsRegular(): // opening a pipe could wait for ever
		return nil, errors.New("it is not a plain file")
	}
	file, err := f.Open(name)
	if err != nil {
		return nil, fileerror.Cause(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := readAll(ctx, file, info.Size(), most)
	return data, fileerror.Cause(err)
}
