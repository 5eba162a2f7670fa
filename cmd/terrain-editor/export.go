package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"terrain-editor/io/export"
)

// exportFlags are the flags that say what the export command writes.
type exportFlags struct {
	out, format, mesher string
	patch, lods         int
	maxError            float64
}

func (f *exportFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "the folder `DIR` to write into (required)")
	flags.StringVar(&f.format, "format", "glb", "the patches' `FORMAT`: glb")
	flags.StringVar(&f.mesher, "mesher", string(export.ROAM), "`NAME` of the mesher: roam keeps only the vertices that --max-error needs, grid keeps all")
	flags.IntVar(&f.patch, "patch", 128, "`CELLS` along a patch's side; for roam, a power of two")
	flags.Float64Var(&f.maxError, "max-error", 0, "`METRES` that a sample may lie above or below the mesh (default a thousandth of the height range)")
	flags.IntVar(&f.lods, "lods", 1, "`N` levels of detail; only 1 is supported")
}

// options finds wrong usage before any time is spent on the input.
func (f *exportFlags) options(cmd *cobra.Command) (export.Options, error) {
	options := export.Options{Settings: export.Settings{Mesher: export.Mesher(f.mesher), Patch: f.patch}}
	if cmd.Flags().Changed("max-error") {
		options.MaxError = &f.maxError
	}
	switch {
	case f.out == "":
		return options, usageError("--out is missing: name the folder to export into")
	case f.format != "glb":
		return options, usageError("--format must be glb, not %q", f.format)
	case f.mesher == "":
		return options, usageError("--mesher must be %s or %s", export.ROAM, export.Grid)
	case f.patch < 1:
		return options, usageError("--patch must be at least 1 cell, not %d", f.patch)
	case f.lods != 1:
		return options, usageError("--lods must be 1, not %d: exports have one level of detail", f.lods)
	}
	if err := options.Check(); err != nil {
		return options, usageError("%w", err)
	}
	return options, nil
}

func newExportCommand() *cobra.Command {
	var (
		input inputFlags
		flags exportFlags
	)
	cmd := &cobra.Command{
		Use:   "export IN --out DIR",
		Short: "Write a terrain as seamless mesh patches",
		Long: `Write a heightmap or project as seamless GLB patches, with a manifest.

An earlier export in DIR is replaced, and stays whole if this one fails or is
cancelled. Other files in DIR are left alone.`,
		Example: "  terrain-editor export island.terrain --out patches --max-error 0.5",
		Args:    arguments("IN"),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			document, err := input.open(cmd, args[0])
			if err != nil {
				return err
			}
			var finish func()
			options.Range = document.Range()
			options.Progress, finish = newProgress(cmd, "Exporting")
			summary, err := export.Write(cmd.Context(), flags.out, document.Surface(), options)
			finish()
			if err != nil {
				return err
			}
			return printExport(cmd, flags.out, summary)
		},
	}
	input.add(cmd)
	flags.add(cmd)
	return cmd
}

func printExport(cmd *cobra.Command, dir string, s export.Summary) error {
	patches := "patches"
	if s.Patches == 1 {
		patches = "patch"
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s: %d %s, %d triangles, %.2f MB, largest error %.4g m\n",
		dir, s.Patches, patches, s.Triangles, float64(s.Bytes)/1e6, s.MaxError)
	return err
}
