package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"terrain-editor/brush/noise"
	"terrain-editor/editor"
	"terrain-editor/mesh"
)

// generateFlags say what land to make, and how large.
type generateFlags struct {
	land      editor.Generate
	size      sizeFlag
	heights   rangeFlag
	spacing   spacingFlag
	worldSize lengthFlag
}

func newGenerateCommand() *cobra.Command {
	var (
		f      = generateFlags{land: editor.Generate{Preset: noise.Island}}
		output outputFlags
	)
	cmd := &cobra.Command{
		Use:     "generate OUT",
		Short:   "Make new land from a preset and a seed",
		Long:    "Make new land from a preset and a seed.\n\n" + outputHelp,
		Example: "  terrain-editor generate alps.terrain --preset mountains --seed 7 --size 2049 --world-size 8000",
		Args:    arguments("OUT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := output.check(args[0]); err != nil {
				return err
			}
			size, spacing, heights, err := f.world()
			if err != nil {
				return wrongUsageError{err}
			}
			progress, finish := newProgress(cmd, "Generating")
			document, err := editor.NewGenerated(cmd.Context(), size, spacing, heights, f.land, progress)
			finish()
			if err != nil {
				return err
			}
			return output.write(cmd, args[0], document)
		},
	}
	flags := cmd.Flags()
	flags.Var(flagFor(&f.land.Preset, "NAME", oneOf(noise.Presets()...)), "preset", fmt.Sprintf("kind of land, one of %v (default %s)", noise.Presets(), f.land.Preset))
	flags.Uint64Var(&f.land.Seed, "seed", 1, "each whole number `N` gives other land")
	flags.Var(&f.size, "size", "samples (default 1025)")
	flags.Var(&f.heights, "height-range", "metres of the sea, and of the highest that land may reach (default 0 to an eighth of the land's size)")
	flags.Var(&f.spacing, "spacing", "metres between samples (default 1, 2, 4, ... to span 1,000 m)")
	flags.Var(&f.worldSize, "world-size", "metres along the longer side, instead of --spacing")
	output.add(cmd)
	return cmd
}

// world returns the terrain's measures, with the defaults of an imported heightmap.
func (f *generateFlags) world() (size image.Point, spacing mesh.Spacing, heights mesh.Range, err error) {
	if f.spacing.value != (mesh.Spacing{}) && f.worldSize.value != 0 {
		return size, spacing, heights, errors.New("give --spacing or --world-size, not both")
	}
	size = cmp.Or(f.size.value, image.Pt(1025, 1025))
	cells := float64(max(size.X, size.Y) - 1)
	metres := 1.0
	for metres*cells < 1000 {
		metres *= 2
	}
	metres = cmp.Or(f.worldSize.value/cells, metres)
	spacing = cmp.Or(f.spacing.value, mesh.Spacing{X: metres, Z: metres})

	width, depth := float64(size.X-1)*spacing.X, float64(size.Y-1)*spacing.Z
	switch {
	case f.heights.value != nil:
		heights = *f.heights.value
	case f.land.Preset == noise.Island:
		heights.High = min(width, depth) / 8
	default:
		heights.High = max(width, depth) / 8
	}
	return size, spacing, heights, cmp.Or(mesh.CheckSize(size.X, size.Y), spacing.Check(), heights.Check())
}
