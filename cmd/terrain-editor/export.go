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

A project's saved export settings replace the defaults below, and flags replace both.

An earlier export in DIR is replaced, and stays whole if this one fails or is
cancelled. Other files in DIR are left alone.`,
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
		Range:    document.Range(), SeaLevel: document.Scene().SeaLevel,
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
	return printExport(cmd, flags.out, summary, options.MaxTriangles > 0)
}

func printExport(cmd *cobra.Command, dir string, s export.Summary, budgeted bool) error {
	patches := "patches"
	if s.Patches == 1 {
		patches = "patch"
	}
	first := fmt.Sprintf("Wrote %s: %d %s, %.2f MB", dir, s.Patches, patches, float64(s.Bytes)/1e6)
	if s.Triangles > 0 {
		first += fmt.Sprintf(", %d triangles, largest error %.4g m", s.Triangles, s.MaxError)
	}
	lines := append([]string{first}, s.Notes...)
	if s.Triangles > 0 && budgeted {
		lines = append(lines, fmt.Sprintf("The budget allows --max-error %g.", s.Tolerance))
	}
	if s.Triangles == 0 && s.TileRange.Span() > 0 {
		lines = append(lines, fmt.Sprintf("The tiles span --tile-range %s.", formatRange(s.TileRange)))
	}
	if s.Rewritten < s.Files {
		lines = append(lines, fmt.Sprintf("%d of %d files changed.", s.Rewritten, s.Files))
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
	return err
}
