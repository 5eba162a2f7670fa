package model

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	shipped "terrain-editor/assets/props"
	"terrain-editor/io/internal/fileerror"
)

const builtin = "builtin:"

// Builtins returns the names of the models that are built in.
func Builtins() []string {
	return []string{builtin + "tree", builtin + "rock", builtin + "flag", builtin + "turbine", builtin + "boat"}
}

// Load reads a built-in model or a file, with its meta file. On an error it returns a [Placeholder]
// too. Trouble with a texture or the meta file is only a warning.
func Load(nameOrPath string) (*Model, error) {
	return load(nameOrPath, func(*Model, *folder) error { return nil })
}

// Read is [Load] for any file system.
func Read(fsys fs.FS, name string) (*Model, error) {
	m, err := read(newFolder(fsys, path.Dir(name)), path.Base(name))
	if err != nil {
		return Placeholder(), fmt.Errorf("cannot read %s: %w", name, err)
	}
	return m, nil
}

// File is one of a model's files.
type File struct {
	Name string // as in [Model.Files]
	Data []byte
}

// LoadWithFiles is [Load], and also returns all that an export must copy, the model first.
func LoadWithFiles(nameOrPath string) (m *Model, files []File, err error) {
	m, err = load(nameOrPath, func(m *Model, from *folder) error {
		for _, name := range m.Files {
			data, err := from.read(name)
			if err != nil {
				files = nil
				return fmt.Errorf("%s: %w", name, err)
			}
			files = append(files, File{name, data})
		}
		return nil
	})
	return m, files, err
}

// load reads a model, and calls then while its folder is open.
func load(nameOrPath string, then func(*Model, *folder) error) (m *Model, err error) {
	defer func() {
		if err != nil {
			m, err = Placeholder(), fmt.Errorf("cannot read %s: %w", nameOrPath, fileerror.Cause(err))
		}
	}()
	var from *folder
	name, isBuiltin := strings.CutPrefix(nameOrPath, builtin)
	if isBuiltin {
		from, name = newFolder(shipped.Files, "."), name+".glb"
		if !from.has(name) {
			return nil, fmt.Errorf("the built-in models are %s", strings.Join(Builtins(), ", "))
		}
	} else {
		// The model may be a link to anywhere. A root keeps the files that it names from being so.
		target, err := filepath.EvalSymlinks(nameOrPath)
		if err != nil {
			return nil, err
		}
		root, err := os.OpenRoot(filepath.Dir(target))
		if err != nil {
			return nil, err
		}
		defer func() { _ = root.Close() }() // it was only read
		from, name = newFolder(root.FS(), "."), filepath.Base(target)
	}
	if m, err = read(from, name); err != nil {
		return nil, err
	}
	return m, then(m, from)
}
