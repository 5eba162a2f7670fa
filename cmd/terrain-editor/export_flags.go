package main

import (
	"errors"
	"image"
	"math"

	"github.com/spf13/cobra"

	"terrain-editor/editor"
	"terrain-editor/io/export"
)

// exportFlags are the flags that say what the export command writes.
type exportFlags struct {
	out       string
	given     export.Settings // only the members whose flags were given mean anything
	size      sizeFlag
	tiles     tilesFlag
	maxError  float64
	tileRange rangeFlag
	seaLevel  float64

	splat, colour, props bool
}

func (f *exportFlags) add(cmd *cobra.Command) {
	flags, s := cmd.Flags(), &f.given
	flags.StringVar(&f.out, "out", "", "the folder `DIR` to write into (required)")
	flags.StringVar((*string)(&s.Preset), "preset", "", "the `ENGINE` to suit: unity, unreal, godot or terrain3d")
	flags.StringVar((*string)(&s.Fit), "fit", "", "the `WAY` to a size that the preset or the tiles need: pad, crop or resample")
	flags.Var(&f.size, "fit-size", "samples to fit to (default the nearest that will do)")
	flags.StringVar((*string)(&s.Format), "format", "", "`NAME`: meshes as glb or obj, or height tiles as png, r16, r32 or exr (default glb)")
	flags.StringVar((*string)(&s.Mesher), "mesher", "", "`NAME`: tin for the fewest triangles, roam for right triangles, grid for every sample (default tin)")
	flags.IntVar(&s.Patch, "patch", 0, "`CELLS` along a patch's side; for roam, a power of two (default 128)")
	flags.Var(&f.tiles, "tiles", "columns and rows of patches, instead of --patch")
	flags.Float64Var(&f.maxError, "max-error", 0, "`METRES` that a sample may lie above or below level 0 (default a thousandth of the height range)")
	flags.IntVar(&s.MaxTriangles, "max-triangles", 0, "at most `N` triangles in all at level 0, instead of --max-error")
	flags.IntVar(&s.LODs, "lods", 0, "`N` levels of detail (default 3)")
	flags.StringVar((*string)(&s.Seams), "seams", "", "`KIND`: lock keeps one border for all levels, skirt hangs walls (default lock for tin, else skirt)")
	flags.BoolVar(&s.Scene, "scene", false, "write one mesh file a level, in place of one a patch")
	flags.BoolVar(&s.Collision, "collision", false, "add a collision mesh")
	flags.BoolVar(&s.Centre, "centre", false, "put the origin in the middle of the terrain")
	flags.Var(&f.tileRange, "tile-range", "metres that 16-bit tiles span (default as in DIR, or the heights with headroom)")
	flags.Float64Var(&f.seaLevel, "sea-level", 0, "the sea's height in `METRES`, for the manifest, boats and a preset's instructions (default as in the editor)")
	flags.StringVar((*string)(&s.Normals), "normals", "", "add normal maps whose green points this `WAY`: up or down")
	flags.BoolVar(&s.Slopes, "slopes", false, "add slope maps")
	flags.StringArrayVar(&s.Images, "image", nil, "slice the picture `FILE` to the same grid; may be repeated")
	flags.BoolVar(&f.splat, "splat", true, "write splat maps and textures if the project has materials; --splat=false leaves them out")
	flags.BoolVar(&f.colour, "colour", true, "bake a project's materials and draped image into a texture a patch; --colour=false leaves them out")
	flags.BoolVar(&f.props, "props", true, "list a project's props and copy their models; --props=false leaves them out")
	flags.IntVar(&s.ColourSize, "colour-size", 0, "`PIXELS` along a patch's colour texture (default 1 to 4 a cell, or the draped image's detail)")
}

// check finds what wrong usage it can before any time is spent on the input.
func (f *exportFlags) check(cmd *cobra.Command, path string) error {
	given := cmd.Flags().Changed
	if f.out == "" {
		return usageError("--out is missing: name the folder to export into")
	}
	for _, count := range []struct {
		flag  string
		value int
	}{{"patch", f.given.Patch}, {"lods", f.given.LODs}, {"max-triangles", f.given.MaxTriangles}, {"colour-size", f.given.ColourSize}} {
		if given(count.flag) && count.value < 1 {
			return usageError("--%s must be at least 1, not %d", count.flag, count.value)
		}
	}
	if !(math.Abs(f.seaLevel) <= math.MaxFloat32) {
		return usageError("--sea-level %g is not a usable height", f.seaLevel)
	}
	if editor.IsProject(path) {
		return nil // its settings may complete these
	}
	if err := f.over(cmd, export.Settings{}).Check(); err != nil {
		return usageError("%w", err)
	}
	return nil
}

// over returns saved settings with the flags that were given in their place.
func (f *exportFlags) over(cmd *cobra.Command, s export.Settings) export.Settings {
	given := cmd.Flags().Changed
	// A flag also displaces the saved settings that would contradict it.
	if given("patch") || given("tiles") {
		s.Patch, s.Tiles = f.given.Patch, f.tiles.value
	}
	if given("max-error") || given("max-triangles") {
		s.MaxError, s.MaxTriangles = nil, f.given.MaxTriangles
	}
	if given("preset") && f.given.Preset != s.Preset {
		s.Format, s.Size = "", image.Point{}
	}
	replace(given("preset"), &s.Preset, f.given.Preset)
	replace(given("fit"), &s.Fit, f.given.Fit)
	replace(given("fit-size"), &s.Size, f.size.value)
	replace(given("format"), &s.Format, f.given.Format)
	replace(given("mesher"), &s.Mesher, f.given.Mesher)
	replace(given("max-error"), &s.MaxError, &f.maxError)
	replace(given("lods"), &s.LODs, f.given.LODs)
	replace(given("seams"), &s.Seams, f.given.Seams)
	replace(given("scene"), &s.Scene, f.given.Scene)
	replace(given("collision"), &s.Collision, f.given.Collision)
	replace(given("centre"), &s.Centre, f.given.Centre)
	replace(given("normals"), &s.Normals, f.given.Normals)
	replace(given("slopes"), &s.Slopes, f.given.Slopes)
	replace(given("image"), &s.Images, f.given.Images)
	replace(given("splat"), &s.NoSplat, !f.splat)
	replace(given("colour"), &s.NoColour, !f.colour)
	replace(given("props"), &s.NoProps, !f.props)
	replace(given("colour-size"), &s.ColourSize, f.given.ColourSize)
	if f.tileRange.value != nil {
		s.TileRange = *f.tileRange.value
	}
	return s
}

func replace[T any](given bool, setting *T, value T) {
	if given {
		*setting = value
	}
}

// tilesFlag is NxM or N tiles; zero until given.
type tilesFlag struct{ countsFlag }

func (*tilesFlag) Type() string { return "NxM|N" }

func (f *tilesFlag) Set(text string) error {
	if !f.parse(text) || min(f.value.X, f.value.Y) < 1 {
		return errors.New("want NxM columns and rows, such as 4x4")
	}
	return nil
}
