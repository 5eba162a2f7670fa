package main

import (
	"github.com/spf13/cobra"

	"terrain-editor/editor"
	"terrain-editor/mesh"
)

// inputFlags are the flags of every command that reads a heightmap or a project.
type inputFlags struct {
	heights   rangeFlag
	spacing   spacingFlag
	worldSize lengthFlag
	size      sizeFlag
}

func (f *inputFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(&f.heights, "height-range", "metres for black and white (default 0 to an eighth of the longer side)")
	flags.Var(&f.spacing, "spacing", "metres between the input's samples (default 1, 2, 4, ... to span 1,000 m)")
	flags.Var(&f.worldSize, "world-size", "metres along the longer side, instead of --spacing")
	flags.Var(&f.size, "size", "resample to this many samples, keeping the world size")
}

func (f *inputFlags) options() (editor.OpenOptions, error) {
	if f.spacing.value != (mesh.Spacing{}) && f.worldSize.value != 0 {
		return editor.OpenOptions{}, usageError("give --spacing or --world-size, not both")
	}
	return editor.OpenOptions{Range: f.heights.value, Spacing: f.spacing.value, WorldSize: f.worldSize.value, Size: f.size.value}, nil
}

// open reads a heightmap or project as the flags say, and prints its warnings.
func (f *inputFlags) open(cmd *cobra.Command, path string) (*editor.Document, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	var finish func()
	options.Progress, finish = newProgress(cmd, "Reading")
	document, err := editor.Open(cmd.Context(), path, options)
	finish()
	if err != nil {
		return nil, err
	}
	for _, warning := range document.Warnings() {
		warn(cmd, "%s: %s", path, warning)
	}
	return document, nil
}
