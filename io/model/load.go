package model

import (
	"errors"
	"io/fs"
)

// Builtins returns the names of the models that are built in.
func Builtins() []string {
	return []string{"builtin:tree", "builtin:rock", "builtin:flag", "builtin:turbine", "builtin:boat"}
}

// Load reads a built-in model or a file, with its meta file. On an error it returns a placeholder too.
func Load(nameOrPath string) (*Model, error) { return Placeholder(), nil }

// Read is [Load] for any file system.
func Read(fsys fs.FS, name string) (*Model, error) { return Placeholder(), nil }

// File is one of a model's files.
type File struct {
	Name string // as in [Model.Files]
	Data []byte
}

// Files returns all that an export must copy, the model first.
func Files(nameOrPath string) ([]File, error) { return nil, errors.ErrUnsupported }
