//go:build !cgo

package main

import (
	"errors"

	"terrain-editor/editor"
)

func openWindow(string, editor.OpenOptions) error {
	return errors.New("this build has no window, since it was made without cgo; --help lists what it can do")
}
