package ui

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"terrain-editor/io/tileset"
	"terrain-editor/mesh/parallel"
)

// play shows an export in the viewer. That is another process of this program, and may outlive the editor.
func (a *app) play(folder string) {
	work := func(ctx context.Context, _ parallel.Progress) (string, error) {
		// The viewer's own complaint would only go to a terminal.
		export, err := tileset.Open(ctx, folder, tileset.Options{})
		if err != nil {
			return "", err
		}
		program, programErr := os.Executable()
		absolute, folderErr := filepath.Abs(folder)
		if err := errors.Join(export.Close(), programErr, folderErr); err != nil {
			return "", err
		}
		viewer := exec.Command(program, "view", absolute)
		viewer.Stderr = os.Stderr
		if err := viewer.Start(); err != nil {
			return "", err
		}
		go func() {
			defer parallel.Guard()
			_ = viewer.Wait() // it reports its own failures
		}()
		return absolute, nil
	}
	startTask(a, "Starting the viewer", "Cannot play the export", work, func(played string) { a.notice = "Playing " + played })
}
