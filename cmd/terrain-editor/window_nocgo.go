//go:build !cgo

package main

import (
	"context"
	"errors"

	"terrain-editor/editor"
)

func openWindow(context.Context, string, editor.OpenOptions) error {
	return errors.New("this build has no window, since it was made without cgo; --help lists what it can do")
}

func alert(string) {}
