package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"terrain-editor/io/export"
)

func newExportCommand() *cobra.Command {
	var (
		input inputFlags
		flags exportFlags
	)
	cmd := &cobra.Command{
		Use:   "export IN --out DIR",
		Short: "Write a terrain as seamless mesh patches or height tiles",
		Long: `Write a heightmap or project as seamless mesh patches or height tiles, with a manifest.

A project's materials, draped image and props are exported with it.
Its saved export settings replace the defaults below, and flags replace both.

An earlier export in DIR is replaced, and stays whole if this one fails or is
cancelled. Other files in DIR are left alone. 16-bit tiles keep the height range
of those that they replace, unless the project or --tile-range names one.`,
		Example: `  terrain-editor export island.terrain --out patches --max-error 0.5
  terrain-editor export island.png --out Assets/Island --preset unity --tiles 4x4
  terrain-editor export island.png --out tiles --format png --normals up`,
		Args: arguments("IN"),
		RunE: func(cmd *cobra.Command, args []string) error { return runExport(cmd, args[0], &input, &flags) },
	}
	input.add(cmd)
	flags.add(cmd)
	return cmd
}

func runExport(cmd *cobra.Command, path string, input *inputFlags, flags *exportFlags) error {
	if err := flags.check(cmd, path); err != nil {
		return err
	}
	document, err := input.open(cmd, path)
	if err != nil {
		return err
	}
	// The decoded file is garbage now. Left uncollected, it would set the size that the heap may double from.
	runtime.GC()

	options := export.Options{
		Settings: flags.over(cmd, document.Export().Settings),
		Range:    document.Range(), Dressing: document.Dressing(),
	}
	if cmd.Flags().Changed("sea-level") {
		options.Dressing.SeaLevel = flags.seaLevel
	}
	if err := options.Check(); err != nil {
		return usageError("with the settings saved in %s: %w", path, err)
	}
	var finish func()
	options.Progress, finish = newProgress(cmd, "Exporting")
	summary, err := export.Write(cmd.Context(), flags.out, document.Surface(), options)
	finish()
	if outside, ok := errors.AsType[*export.RangeError](err); ok {
		return fmt.Errorf("%w; to accept that, pass --tile-range %s", err, formatRange(outside.Need))
	} else if err != nil {
		return err
	}
	warnOfIdleFlags(cmd, options, summary)
	return printExport(cmd, flags.out, summary, options.MaxTriangles > 0)
}

// warnOfIdleFlags names the flags that meant nothing to what was written.
func warnOfIdleFlags(cmd *cobra.Command, options export.Options, s export.Summary) {
	d := options.Dressing
	for _, group := range []struct {
		idle  bool
		needs string
		flags []string
	}{
		{s.Triangles == 0, "meshes", []string{"mesher", "max-error", "max-triangles", "seams", "scene", "collision"}},
		{s.TileRange.Span() == 0, "16-bit tiles", []string{"tile-range"}},
		{options.Preset == "" && !d.Water, "presets and terrains with a sea", []string{"sea-level"}},
		{options.NoColour || len(d.Cover.Materials) == 0 && d.Drape.Path == "", "the baked colour of materials or a draped image", []string{"colour-size"}},
	} {
		for _, flag := range group.flags {
			if group.idle && cmd.Flags().Changed(flag) {
				warn(cmd, "--%s had no effect: it is for %s", flag, group.needs)
			}
		}
	}
}

func printExport(cmd *cobra.Command, dir string, s export.Summary, budgeted bool) error {
	size := fmt.Sprintf("%.2f MB", float64(s.Bytes)/1e6)
	if s.Bytes < 1e5 {
		size = fmt.Sprintf("%.1f kB", float64(s.Bytes)/1e3)
	}
	first := fmt.Sprintf("Wrote %s: %s, %s", dir, quantity(s.Patches, "patch", "patches"), size)
	if s.Triangles > 0 {
		first += fmt.Sprintf(", %d triangles, largest error %.4g m", s.Triangles, s.MaxError)
	}
	lines := append([]string{first}, s.Notes...)
	if s.Triangles > 0 && budgeted {
		lines = append(lines, fmt.Sprintf("The budget allows --max-error %g.", s.Tolerance))
	}
	if s.TileRange.Span() > 0 {
		lines = append(lines, fmt.Sprintf("The tiles span --tile-range %s.", formatRange(s.TileRange)))
	}
	if s.Rewritten < s.Files {
		lines = append(lines, fmt.Sprintf("%d of %d files changed.", s.Rewritten, s.Files))
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
	return err
}
