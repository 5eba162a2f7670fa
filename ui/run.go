// Package ui is the editor's window, and the viewer's.
package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"terrain-editor/editor"
	"terrain-editor/mesh/parallel"
)

const productName = "Terrain Editor"

// Options says what the editor starts with.
type Options struct {
	Path    string             // a heightmap or a project; empty for the sample
	Open    editor.OpenOptions // how to read it
	Version string             // for the About window
}

// Run shows the editor until the user quits. It must be called on the program's main thread, locked.
// If ctx ends, the window fails or anything panics, unsaved work is kept for the next start.
func Run(ctx context.Context, options Options) error {
	w, err := openWindow(options, preferencesPath())
	if err != nil {
		return err
	}
	return w.run(ctx)
}

// run closes the window too, unless a panic has left it in no state for that.
func (w *window) run(ctx context.Context) (err error) {
	r := w.app.recovery
	parallel.OnPanic(func(report string) { fmt.Fprintln(os.Stderr, r.crash(report)) })
	defer parallel.OnPanic(nil)
	defer func() {
		if reason := recover(); reason != nil {
			w.app.keepWork()
			err = r.crash(fmt.Sprintf("panic: %v\n\n%s", reason, debug.Stack()))
			r.close(false)
			return
		}
		w.close()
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
