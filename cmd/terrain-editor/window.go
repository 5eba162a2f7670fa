//go:build cgo

package main

import (
	"context"
	"runtime"

	"terrain-editor/editor"
	"terrain-editor/ui"
)

// GLFW and the native dialogs need the thread that the program starts on.
func init() { runtime.LockOSThread() }

func openWindow(ctx context.Context, path string, options editor.OpenOptions) error {
	return ui.Run(ctx, ui.Options{Path: path, Open: options})
}
