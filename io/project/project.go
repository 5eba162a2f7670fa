// Package project reads and writes .terrain files. docs/project-file.md describes the format.
package project

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/mesh/splat"
)

// Project is the contents of a file.
type Project struct {
	Spacing   mesh.Spacing
	Range     mesh.Range // the heights of black and white
	Base      Base
	Layers    []Layer                         // from the bottom up, each the size of Base.Result
	Active    int                             // the layer that brushes change
	Mask      *mesh.Field                     // how far each sample is protected, 0 to 1; may be nil
	Paint     [splat.MaxMaterials]*mesh.Field // each material's painted share; any may be nil
	Materials json.RawMessage                 // the materials and the drape; may be nil
	Props     json.RawMessage                 // the props and the wind; may be nil
	Scene     json.RawMessage                 // how the editor shows the terrain; may be nil
	Export    json.RawMessage                 // where and how it is exported; may be nil
	Source    json.RawMessage                 // the file that the base came from, and how it was read; may be nil
	Unknown   []Section                       // optional sections that this version does not understand
}

// Base is the ground under all layers.
type Base struct {
	Source     *mesh.Field // as imported
	Transforms []Transform // what has been done to it since, in order
	Result     *mesh.Field // when there are no transforms it is not saved, and is read as Source
}

// Section is a named part of a file, kept byte for byte.
type Section struct {
	Name string
	Data []byte
}

// Detect reports whether path is a regular file that begins as a project does.
func Detect(path string) bool {
	// Looking into a pipe would take bytes from its real reader.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, len(magic))
	_, err = io.ReadFull(file, start)
	return err == nil && bytes.Equal(start, []byte(magic))
}

// Read loads a project. Every byte of the file is checked.
func Read(ctx context.Context, path string, progress parallel.Progress) (*Project, error) {
	return readFile(path, func(file io.ReaderAt, size int64) (*Project, error) { return decode(ctx, file, size, progress) })
}

// readFile names the file in any error.
func readFile[T any](path string, read func(file io.ReaderAt, size int64) (T, error)) (result T, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot read %s: %w", path, fileerror.Cause(err))
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return result, err
	}
	return read(file, info.Size())
}
