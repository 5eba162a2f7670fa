package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
)

const outputHelp = `OUT's extension picks the format:
  .terrain  a project, which keeps the layers, the world size and the scene
  .png      16-bit grey across --out-range, which is printed
  .r16      the same as little-endian uint16, north row first, no header
  .r32      little-endian float32 metres, north row first, no header
  .exr      OpenEXR: float32 metres in red, green and blue
  .tif      GeoTIFF: float32 metres, with the spacing (also .tiff)
  .bt       Binary Terrain 1.3: float32 metres, with the spacing`

// outputFlags are the flags of every command that writes a heightmap or a project.
type outputFlags struct{ heights rangeFlag }

func (f *outputFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var(&f.heights, "out-range", "metres for black and white in a .png or .r16 (default lowest:highest)")
}

func namesProject(path string) bool { return strings.EqualFold(filepath.Ext(path), ".terrain") }

// check finds wrong usage before any time is spent on the input.
func (f *outputFlags) check(path string) error {
	if namesProject(path) {
		if f.heights.value != nil {
			return usageError("cannot write %s: a project holds metres, so it takes no output range", path)
		}
		return nil
	}
	if err := (heightmap.WriteOptions{}).Check(path); err != nil {
		return usageError("%w, and a project's in .terrain", err)
	}
	if err := (heightmap.WriteOptions{Range: f.heights.value}).Check(path); err != nil {
		return wrongUsageError{err}
	}
	return nil
}

// write saves the document, and prints what the file itself cannot say about its scale.
func (f *outputFlags) write(cmd *cobra.Command, path string, document *editor.Document) error {
	var (
		levels mesh.Range
		aside  string // where a damaged project at path would be kept
		err    error
	)
	surface := document.Surface()
	progress, finish := newProgress(cmd, "Writing")
	if namesProject(path) {
		aside = project.DamagedName(path)
		err = document.Snapshot().Save(cmd.Context(), path, progress)
	} else {
		levels, err = heightmap.Write(cmd.Context(), path, surface, heightmap.WriteOptions{Range: f.heights.value, Progress: progress})
	}
	finish()
	if err != nil {
		return err
	}
	if _, err := os.Stat(aside); err == nil {
		warn(cmd, "%s was no whole project, and is kept as %s", path, aside)
	}
	summary := fmt.Sprintf("Wrote %s: %d x %d samples, spacing %s m", path, surface.Size().X, surface.Size().Y, formatSpacing(surface.Spacing()))
	if levels != (mesh.Range{}) {
		summary += fmt.Sprintf(", height range %s m", formatRange(levels))
		// Heights are float32, so one that was imported at the end of this very range may lie just outside it.
		if heights := surface.Range(); float32(heights.Low) < float32(levels.Low) || float32(heights.High) > float32(levels.High) {
			warn(cmd, "%s: heights span %s m, and those outside --out-range are clamped", path, formatRange(heights))
		}
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), summary)
	return err
}
