// Package ui is the editor's window.
package ui

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"terrain-editor/editor"
)

const productName = "Terrain Editor"

// Options says what the editor starts with.
type Options struct {
	Path    string             // a heightmap or a project; empty for the sample
	Open    editor.OpenOptions // how to read it
	Version string             // for the About window
}

// Run shows the editor until the user quits. It must be called on the program's main thread, locked.
// If ctx ends or the window fails, unsaved work goes to a file that the error names.
func Run(ctx context.Context, options Options) error {
	w, err := openWindow(options, preferencesPath())
	if err != nil {
		return err
	}
	defer w.close()
	defer func() {
		if reason := recover(); reason != nil {
			panic(w.app.rescue(fmt.Errorf("%v\n%s", reason, debug.Stack())))
		}
	}()
	defer context.AfterFunc(ctx, w.wake)()
	for !w.app.quitting {
		if ctx.Err() != nil {
			return w.app.rescue(errors.New("the editor was told to stop"))
		}
		if err := w.turn(); err != nil {
			return w.app.rescue(err)
		}
	}
	return nil
}
