//go:build cgo

package main

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/spf13/cobra"

	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/ui/picture"
	"terrain-editor/ui/render"
)

const overlayNames = "none, wireframe, variance, variance-pixels, depth, slope, flow, deposit, contours, grid, patches or mask"

// renderFlags are the flags that say what the render command draws.
type renderFlags struct {
	out  string
	size pixelsFlag

	overlays                     []string
	style                        string
	fullMesh, noWater, noShadows bool
	noMaterials, noProps, mask   bool
	triangles, patch             int
	pixelError, slopeLimit       numberFlag

	top                                bool
	bookmark                           string
	yaw, pitch, zoom                   numberFlag
	at                                 placeFlag
	sunAzimuth, sunElevation, seaLevel numberFlag
}

func (f *renderFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	number := func(flag *numberFlag, name, unit string, low, high float64, usage string) {
		*flag = numberFlag{unit: unit, low: low, high: high}
		flags.Var(flag, name, usage)
	}
	f.size.value = image.Pt(1600, 900)
	flags.StringVar(&f.out, "out", "", "the `PNG` file to write (required)")
	flags.Var(&f.size, "image-size", "the picture's size in pixels")
	flags.StringSliceVar(&f.overlays, "overlay", nil, "`NAMES`, with commas between: "+overlayNames)
	flags.StringVar(&f.style, "style", "solid", "`NAME` of the way to draw triangles: solid, lines or points")
	flags.BoolVar(&f.fullMesh, "full-mesh", false, "draw one vertex a sample in place of the ROAM mesh")
	number(&f.pixelError, "pixel-error", "PIXELS", 0.1, 1000, "how far off the mesh may look (default 1, or 4 where triangles show)")
	flags.IntVar(&f.triangles, "triangles", picture.DefaultOptions().Limits.Triangles, "draw at most `N` ROAM triangles")
	flags.IntVar(&f.patch, "patch", 128, "`CELLS` along a patch's side, for the patches overlay")
	number(&f.slopeLimit, "slope-limit", "DEGREES", 1, 89, "the steepest walkable slope, for the slope overlay (default 45)")

	flags.BoolVar(&f.top, "top", false, "look straight down, north up, without perspective")
	flags.StringVar(&f.bookmark, "bookmark", "", "look from the project's bookmark of this `NAME`")
	number(&f.yaw, "yaw", "DEGREES", -360, 360, "where to look, clockwise from north (default -14)")
	number(&f.pitch, "pitch", "DEGREES", -90, 90, "how far to look up; negative is down (default -30, or -19 over a coast)")
	number(&f.zoom, "zoom", "TIMES", 0.01, 1e6, "how much nearer to come than shows the whole terrain")
	flags.Var(&f.at, "at", "the ground to look at, in metres east and south of the north-west corner")
	for _, name := range []string{"top", "yaw", "pitch", "zoom", "at"} {
		cmd.MarkFlagsMutuallyExclusive("bookmark", name)
	}
	cmd.MarkFlagsMutuallyExclusive("top", "yaw")
	cmd.MarkFlagsMutuallyExclusive("top", "pitch")

	number(&f.sunAzimuth, "sun-azimuth", "DEGREES", -360, 360, "where the sun is, clockwise from north")
	number(&f.sunElevation, "sun-elevation", "DEGREES", -90, 90, "how high the sun is")
	number(&f.seaLevel, "sea-level", "METRES", -1e9, 1e9, "the height of the water")
	flags.BoolVar(&f.noWater, "no-water", false, "leave out the sea")
	flags.BoolVar(&f.noShadows, "no-shadows", false, "leave out cast shadows")
	flags.BoolVar(&f.noMaterials, "no-materials", false, "colour the ground by height, without materials or a draped image")
	flags.BoolVar(&f.noProps, "no-props", false, "leave out the props")
	cmd.MarkFlagsMutuallyExclusive("sea-level", "no-water")
}

// check finds wrong usage before any time is spent on the input.
func (f *renderFlags) check(input string) error {
	const mostTriangles = 20_000_000
	switch {
	case f.out == "":
		return usageError("--out is missing: name the PNG file to write")
	case !strings.EqualFold(filepath.Ext(f.out), ".png"):
		return usageError("cannot write %s: a picture's name ends in .png", f.out)
	case sameFile(input, f.out):
		return usageError("cannot write %s: the picture would replace the heightmap", f.out)
	case f.patch < 1:
		return usageError("--patch must be at least 1 cell, not %d", f.patch)
	case f.triangles < 2 || f.triangles > mostTriangles:
		return usageError("--triangles must be from 2 to %d, not %d", mostTriangles, f.triangles)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (f *renderFlags) options() (render.Options, error) {
	o := picture.DefaultOptions()
	style, ok := map[string]render.Style{"solid": render.Solid, "lines": render.Lines, "points": render.Points}[f.style]
	if !ok {
		return o, usageError("--style must be solid, lines or points, not %q", f.style)
	}
	lines := map[string]*bool{"wireframe": &o.Wireframe, "contours": &o.Contours, "grid": &o.Grid, "patches": &o.Patches, "mask": &f.mask}
	colourings := map[string]render.Overlay{
		"variance": render.VarianceMetres, "variance-pixels": render.VariancePixels, "depth": render.Depth, "slope": render.Slope,
		"flow": render.Flow, "deposit": render.Deposit,
	}
	var coloured string
	for _, name := range f.overlays {
		switch overlay, colours := colourings[name]; {
		case colours && coloured != "" && coloured != name:
			return o, usageError("the overlays %s and %s both colour the ground: choose one", coloured, name)
		case colours:
			o.Overlay, coloured = overlay, name
		case lines[name] != nil:
			*lines[name] = true
		case name != "none":
			return o, usageError("--overlay must be %s, not %q", overlayNames, name)
		}
	}
	if o.Wireframe || style != render.Solid || o.Overlay.OfTriangles() {
		o.Limits.Pixels = 4 // or triangles would be too small to see
	}
	o.Style, o.FullMesh, o.Shadows, o.PatchCells = style, f.fullMesh, !f.noShadows, f.patch
	o.Materials, o.Props = !f.noMaterials, !f.noProps
	o.Limits.Pixels, o.Limits.Triangles, o.SlopeLimit = f.pixelError.or(o.Limits.Pixels), f.triangles, f.slopeLimit.or(o.SlopeLimit)
	return o, nil
}

func (f *renderFlags) frame(document *editor.Document, options render.Options) (render.Frame, error) {
	scene := document.Scene()
	scene.SunAzimuth, scene.SunElevation = f.sunAzimuth.or(scene.SunAzimuth), f.sunElevation.or(scene.SunElevation)
	scene.SeaLevel, scene.Water = f.seaLevel.or(scene.SeaLevel), (scene.Water || f.seaLevel.given) && !f.noWater
	// Overlays and bare triangles show under the sea too.
	hidden := math.Inf(-1)
	if scene.Water && options.Style == render.Solid && !slices.ContainsFunc(f.overlays, func(name string) bool { return name != "none" }) {
		hidden = scene.SeaLevel
	}
	c, err := f.camera(document, hidden)
	c.KeepAbove(document.Surface())
	frame := render.Frame{Size: f.size.value, Camera: c, Scene: scene, Range: document.Range(), Options: options}
	if f.mask {
		frame.Mask = document.Mask()
	}
	return frame, err
}

// camera starts from a view of all the ground above the hidden height.
func (f *renderFlags) camera(document *editor.Document, hidden float64) (camera.Camera, error) {
	if f.bookmark != "" {
		marks := document.Scene().Bookmarks
		if i := slices.IndexFunc(marks, func(b editor.Bookmark) bool { return b.Name == f.bookmark }); i >= 0 {
			return marks[i].Camera, nil
		}
		return camera.Camera{}, fmt.Errorf("%s has no bookmark named %q", document.Name(), f.bookmark)
	}
	surface := document.Surface()
	box, aspect := surface.Box(surface.Bounds()), float64(f.size.value.X)/float64(f.size.value.Y)
	c := camera.Framing(box, aspect)
	pitch := mgl64.RadToDeg(c.Pitch)
	if surface.Range().Low <= hidden {
		pitch = -19 // a coast looks best with the horizon behind it
	}
	c.Look(mgl64.DegToRad(f.yaw.or(mgl64.RadToDeg(c.Yaw)))-c.Yaw, mgl64.DegToRad(f.pitch.or(pitch))-c.Pitch)
	if f.top {
		c.Mode = camera.Top
	}
	c.FrameLand(surface, hidden, aspect)
	if f.at.given || f.zoom.given {
		target := box.Centre()
		if f.at.given {
			target = mgl64.Vec3{f.at.x, 0, f.at.z}
		}
		if box.Distance(mgl64.Vec3{target[0], box.Min[1], target[2]}) > 0 {
			return c, fmt.Errorf("--at %s is not on %s, which is %g x %g m", &f.at, document.Name(), box.Max[0], box.Max[2])
		}
		ground, _ := surface.Ground(target[0], target[2])
		target[1] = max(ground, hidden)
		c.Distance /= f.zoom.or(1)
		c.CentreOn(target)
	}
	return c, nil
}
