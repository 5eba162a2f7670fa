// Package native shows the system's dialogs. They block until closed, and those that ask for a path
// give an empty one when cancelled.
package native

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sqweek/dialog"
)

// Filter is a kind of file that a dialog offers.
type Filter struct {
	Name       string
	Extensions []string
}

// Takes reports whether a file has one of the filter's extensions, in any letter case.
func (f Filter) Takes(path string) bool {
	return slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(path)))
}

// Dialogs are the system's own.
type Dialogs struct{}

// Open asks for an existing file.
func (Dialogs) Open(title, folder string, filters ...Filter) (string, error) {
	return ask(file(title, folder, append(filters, Filter{"All files", []string{"*"}})).Load)
}

// Save asks where to write a file.
func (Dialogs) Save(title, folder, name string, filter Filter) (string, error) {
	return ask(file(title, folder, []Filter{filter}).SetStartFile(name).Save)
}

// Folder asks for a folder.
func (Dialogs) Folder(title string) (string, error) {
	return ask(dialog.Directory().Title(title).Browse)
}

func file(title, folder string, filters []Filter) *dialog.FileBuilder {
	builder := dialog.File().Title(title).SetStartDir(folder)
	for _, filter := range filters {
		var patterns []string
		for _, extension := range filter.Extensions {
			// GTK matches letter case exactly.
			extension = strings.TrimPrefix(extension, ".")
			patterns = append(patterns, extension, strings.ToUpper(extension))
		}
		builder = builder.Filter(filter.Name, patterns...)
	}
	return builder
}

func ask(show func() (string, error)) (path string, err error) {
	defer func() {
		// The library panics when GTK did not start.
		if reason := recover(); reason != nil {
			err = fmt.Errorf("the system's file dialog is not available: %v", reason)
		}
	}()
	if path, err = show(); errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
