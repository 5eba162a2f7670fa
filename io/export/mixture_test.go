package export_test

import (
	"cmp"
	"flag"
	"image"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/texture"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

var mixtures = flag.Uint64("mixtures", 24, "how many random mixtures of settings to export")

// anyOptions mixes presets, fits, grids, maps and dressing. Some mixtures do not suit the terrain.
func anyOptions(t *testing.T, random *rand.Rand, surface mesh.Surface) export.Options {
	o := export.Options{Settings: anyMeshSettings(random)}
	o.Format = oneOf(random, o.Format, o.Format, export.PNG, export.R16, export.R32, export.EXR)
	o.Preset = oneOf(random, "", "", "", export.Unity, export.Unreal, export.Godot, export.Terrain3D)
	o.Fit = oneOf(random, "", "", export.Pad, export.Crop, export.Resample)
	if o.Preset == export.Unity {
		o.Patch = oneOf(random, 0, 32, 64)
	}
	if random.IntN(4) == 0 {
		o.Patch, o.Tiles = 0, image.Pt(1+random.IntN(3), 1+random.IntN(3))
	}
	o.Normals, o.Slopes = oneOf(random, "", export.GreenUp, export.GreenDown), random.IntN(2) == 0
	picture := savePattern(t, filepath.Join(t.TempDir(), "a.png"), oneOf(random, 1, 2, 33, 64, 100, surface.Size().X), 0)
	o.Images = oneOf(random, nil, []string{picture})
	o.Dressing.Drape = oneOf(random, texture.Drape{}, texture.Drape{Path: picture, Opacity: 0.6})
	o.ColourSize, o.NoSplat = oneOf(random, 0, 2, 17, 64), random.IntN(8) > 0 // the materials' textures are slow to write
	if random.IntN(2) == 0 {
		o.Dressing.Cover.Materials = []splat.Material{
			{Name: "flat", Metres: 3, Tint: [3]float32{0, 1, 0}},
			{Name: "steep", Metres: 5, Tint: [3]float32{1, 0, 0}, Slope: &splat.Band{Low: 30, High: 90}},
		}
	}
	width, depth := surface.Extent()
	for range random.IntN(20) {
		along := func(extent float64) float64 {
			return extent * oneOf(random, 0, 1, 1.1*random.Float64(), random.Float64())
		}
		o.Dressing.Props = append(o.Dressing.Props, export.Prop{Model: "builtin:rock", X: along(width), Z: along(depth), Scale: 1})
	}
	return o
}

func TestAnyMixtureOfSettingsVerifiesAndReadsBack(t *testing.T) {
	unsuited := regexp.MustCompile(`cannot (crop|pad) |too few for|do not divide into`)
	forSeeds(t, *mixtures, func(t *testing.T, random *rand.Rand) {
		dir, surface := t.TempDir(), awkwardGround(t, random)
		options := anyOptions(t, random, surface)
		t.Logf("%v samples, %v apart: %+v", surface.Size(), surface.Spacing(), options.Settings)
		resolved, err := export.Resolve(surface, options)
		if err != nil && unsuited.MatchString(err.Error()) || resolved.Size.X*resolved.Size.Y > 300*300 {
			return
		}
		meshtest.Must(t, err)
		mustWrite(t, dir, surface, options)
		mustVerifyMeshes(t, dir, surface)

		source, err := tileset.Open(t.Context(), dir, tileset.Options{})
		meshtest.Must(t, err)
		defer func() { meshtest.Must(t, source.Close()) }()
		layout := source.Layout()
		for i := range layout.Patches().Dx() * layout.Patches().Dy() {
			for _, part := range []tileset.Part{tileset.GroundPart, tileset.MapsPart, tileset.PropsPart} {
				request := tileset.Request{Index: image.Pt(i%layout.Patches().Dx(), i/layout.Patches().Dx()), Part: part}
				patch, _ := source.Patch(request.Index)
				request.Level = random.IntN(cmp.Or(len(patch.Errors), 8))
				_, err := source.Load(t.Context(), request)
				meshtest.Must(t, err)
			}
		}
		if !layout.Meshes {
			back, err := heightmap.Read(t.Context(), dir, heightmap.Options{})
			if meshtest.Must(t, err); back.Heights.Size() != resolved.Size || back.Spacing != resolved.Spacing {
				t.Errorf("it reads back as %v samples, %v apart", back.Heights.Size(), back.Spacing)
			}
		}
	})
}
