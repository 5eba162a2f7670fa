package editor

import (
	"path/filepath"
	"strings"
)

const builtinPrefix = "builtin:"

// folder is the absolute path of the folder that holds a project or a recipe. A document names
// files by absolute paths, and what it saves by relative ones, so that they can move together.
type folder string

// anywhere is no folder: names related to it stay absolute.
const anywhere folder = ""

// newFolder takes a path that may be relative to the working folder.
func newFolder(path string) (folder, error) {
	absolute, err := filepath.Abs(path)
	return folder(absolute), err
}

func isFile(name string) bool { return name != "" && !strings.HasPrefix(name, builtinPrefix) }

// resolve returns the absolute path of a saved name.
func (f folder) resolve(name string) string {
	if !isFile(name) {
		return name
	}
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(string(f), name)
}

// relate returns the name under which to save an absolute path.
func (f folder) relate(path string) string {
	if !isFile(path) {
		return path
	}
	// There is no relative way to another drive.
	if relative, err := filepath.Rel(string(f), path); err == nil {
		path = relative
	}
	if !isFile(path) {
		path = "./" + path
	}
	return filepath.ToSlash(path)
}

// absolute resolves a name that a command was given.
func absolute(name string) string {
	if !isFile(name) {
		return name
	}
	if path, err := filepath.Abs(name); err == nil {
		return path
	}
	return name
}

// remembering returns rename, made to work out each name once. Many props then share one string.
func remembering(rename func(string) string) func(string) string {
	known := map[string]string{}
	return func(name string) string {
		renamed, found := known[name]
		if !found {
			renamed = rename(name)
			known[name] = renamed
		}
		return renamed
	}
}
