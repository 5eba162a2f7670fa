//go:build cgo

package main

import (
	"context"
	"fmt"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
	"terrain-editor/ui"
)

func init() {
	runtime.LockOSThread()       // GLFW and the native dialogs need the thread that the program starts on
	cobra.MousetrapHelpText = "" // or Cobra refuses to start from a double click on Windows
}

func openWindow(ctx context.Context, path string, options editor.OpenOptions) (err error) {
	defer func() { // ui.Run catches panics only once its window is open
		if reason := recover(); reason != nil {
			debug.PrintStack()
			err = fmt.Errorf("the editor failed: %v", reason)
		}
	}()
	leaveOwnConsole()
	return ui.Run(ctx, ui.Options{Path: path, Open: options, Version: version()})
}

// alert shows why the program is about to end.
func alert(message string) {
	signal.Reset() // nothing is left to save, and nothing else would close the box
	first, length := utf8.DecodeRuneInString(message)
	ui.Alert(string(unicode.ToUpper(first)) + strings.TrimSuffix(message[length:], ".") + ".")
}
