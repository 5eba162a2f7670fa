//go:build cgo

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"net/url"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"terrain-editor/brush/noise"
	"terrain-editor/editor"
	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/ui"
)

// viewFlags say what to stream, and how much of it.
type viewFlags struct {
	land                        editor.Generate
	landSize                    lengthFlag
	baked, bakedGiven           bool
	viewDistance, levelDistance lengthFlag
	finest, mebibytes           int
}

func newViewCommand() *cobra.Command {
	var f viewFlags
	cmd := &cobra.Command{
		Use:   "view DIR|URL",
		Short: "Fly or walk over an export, streamed as a game would",
		Long: `Fly or walk over an export, streamed as a game would.

The export is in a folder, or on a web server. With --generate in its place,
the land is made as you go and has no end.`,
		Example: "  terrain-editor view patches --view-distance 5000\n  terrain-editor view --generate mountains --seed 7",
		Args:    f.check,
		RunE: func(cmd *cobra.Command, args []string) error {
			options := ui.PlayOptions{
				Settings: stream.Settings{ViewDistance: f.viewDistance.value, LevelDistance: f.levelDistance.value, Finest: f.finest, Memory: f.mebibytes << 20},
				Warn:     func(message string) { warn(cmd, "%s", message) },
			}
			if leaveOwnConsole(); f.land.Preset != "" {
				return f.playEndless(cmd.Context(), options)
			}
			f.bakedGiven = cmd.Flags().Changed("baked")
			return f.playExport(cmd.Context(), args[0], options)
		},
	}
	flags := cmd.Flags()
	flags.Var(&f.viewDistance, "view-distance", "metres to which ground is drawn (default 2000)")
	flags.Var(&f.levelDistance, "level-distance", "metres to where level 1 begins; each further level is twice as far (default 128 cells, or 64 without a graphics card)")
	flags.Var(flagFor(&f.finest, "N", wholeNumber(0, 15)), "finest", "the finest level drawn, except under a walker (default 0)")
	flags.Var(flagFor(&f.mebibytes, "MIB", wholeNumber(1, 1<<20)), "memory", "the most terrain data to hold (default 96)")
	flags.BoolVar(&f.baked, "baked", false, "show the baked colour tiles in place of the materials (default true if they hold a draped picture)")
	flags.Var(flagFor(&f.land.Preset, "PRESET", oneOf(noise.Presets()...)), "generate", fmt.Sprintf("show endless land, one of %v", noise.Presets()))
	flags.Uint64Var(&f.land.Seed, "seed", 1, "each whole number `N` gives other endless land")
	flags.Var(&f.landSize, "land-size", "metres across an island or a range of endless land, which is an eighth as high (default 3000)")
	return cmd
}

func wholeNumber(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		return n, nil
	}
}

func (f *viewFlags) check(cmd *cobra.Command, args []string) error {
	switch generated := f.land.Preset != ""; {
	case generated && len(args) > 0:
		return usageError("give DIR|URL or --generate, not both")
	case generated && f.baked:
		return usageError("--baked is for an export; endless land has no colour tiles")
	case generated:
		return nil
	case cmd.Flags().Changed("seed") || cmd.Flags().Changed("land-size"):
		return usageError("--seed and --land-size go with --generate")
	}
	return arguments("DIR|URL")(cmd, args)
}

func (f *viewFlags) playExport(ctx context.Context, location string, options ui.PlayOptions) error {
	skin := tileset.BestSkin
	if f.baked {
		skin = tileset.ColourSkin
	} else if f.bakedGiven {
		skin = tileset.SplatSkin
	}
	export, err := tileset.Open(ctx, location, tileset.Options{Skin: skin})
	if err != nil {
		return err
	}
	layout := export.Layout()
	middle := layout.Position(layout.Cells.Min).Add(layout.Position(layout.Cells.Max)).Mul(0.5)
	options.Name, options.Source, options.Subject = exportName(location), export, [2]float64{middle[0], middle[2]}
	options.Scene, options.Baked = sceneOf(layout), f.baked || layout.Draped && !f.bakedGiven
	return errors.Join(ui.Play(ctx, options), export.Close())
}

// sceneOf returns the editor's sun, haze and ramp, as far as an export records them.
func sceneOf(layout tileset.Layout) editor.Scene {
	scene, look := editor.DefaultScene(layout.Heights), layout.Look
	if look == nil {
		return scene
	}
	if scene.SunAzimuth, scene.SunElevation, scene.Haze = look.SunAzimuth, look.SunElevation, look.Haze; len(look.Ramp) > 0 {
		scene.Ramp = nil
	}
	for _, stop := range look.Ramp {
		scene.Ramp = append(scene.Ramp, editor.RampStop(stop))
	}
	return scene
}

// exportName leaves out a URL's password and query.
func exportName(location string) string {
	if address, err := url.Parse(location); err == nil && address.Host != "" {
		return address.Host + address.Path
	}
	if absolute, err := filepath.Abs(location); err == nil {
		location = absolute
	}
	return filepath.Base(location)
}

func (f *viewFlags) playEndless(ctx context.Context, options ui.PlayOptions) error {
	size := cmp.Or(f.landSize.value, 3000)
	heights := mesh.Range{High: size / 8}
	// The least of documents, for the colours that the editor gives this land.
	sample, err := editor.NewGenerated(ctx, image.Pt(2, 2), mesh.Spacing{X: size, Z: size}, heights, f.land, nil)
	if err != nil {
		return err
	}
	land := noise.Generator{Preset: f.land.Preset, Seed: f.land.Seed, Extent: size, High: heights.High}
	options.Name, options.Scene, options.Subject = fmt.Sprintf("Endless %s %d", land.Preset, land.Seed), sample.Scene(), [2]float64{size / 2, size / 2}
	if options.Source, err = tileset.NewEndless(land, tileset.EndlessOptions{Heights: heights, Water: options.Scene.Water}); err != nil {
		return err
	}
	return ui.Play(ctx, options)
}
