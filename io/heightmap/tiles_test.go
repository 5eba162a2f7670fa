package heightmap_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// hills holds whole 16-bit levels, and is flat in its north-west.
func hills(x, z int) float32 {
	ground := 20000 + 9000*math.Sin(float64(x)/17+1)*math.Cos(float64(z)/11) + 60*float64(z) + 200*math.Sin(float64(x*x+z*z*3))
	if x < 34 && z < 34 {
		ground = 25000
	}
	return float32(int(ground))
}

// saveTiles cuts hills of this size into tiles of step samples, and one more if overlap is 1.
func saveTiles(t *testing.T, size image.Point, step, overlap int, name func(x, z int) string) (dir string) {
	dir = t.TempDir()
	for top := 0; top < size.Y-overlap; top += step {
		for left := 0; left < size.X-overlap; left += step {
			tile := meshtest.Field(t, min(step+overlap, size.X-left), min(step+overlap, size.Y-top), func(x, z int) float32 { return hills(left+x, top+z) })
			path, options := filepath.Join(dir, name(left/step, top/step)), heightmap.WriteOptions{Range: levels.Range}
			if options.Check(path) != nil {
				options.Range = nil
			}
			_, err := heightmap.Write(t.Context(), path, mesh.NewSurface(tile, metre), options)
			meshtest.Must(t, err)
		}
	}
	return dir
}

func TestSetsAreStitched(t *testing.T) {
	for _, name := range []func(x, z int) string{
		func(x, z int) string { return fmt.Sprintf("hill_x%d_y%d.png", x, z) },
		func(x, z int) string { return fmt.Sprintf("Hill 2 X%02dY%02d 16bit.r16", x+9, 2-z) },
		func(x, z int) string { return fmt.Sprintf("hill_x%d_z%d.bt", x-1, z-1) },
		func(x, z int) string { return fmt.Sprintf("hill_r%d_c%d.r32", z+1, x+1) },
		func(x, z int) string { return fmt.Sprintf("hill_%d_%d.png", x, z) },
		func(x, z int) string { return fmt.Sprintf("hill2-%d-%d.tif", z, x) },
	} {
		for overlap, size := range []image.Point{{128, 84}, {117, 97}} {
			dir := saveTiles(t, size, 32, overlap, name)
			options := levels
			if extension := filepath.Ext(name(0, 0)); extension != ".png" && extension != ".r16" {
				options.Range = nil
			}
			for _, path := range []string{dir, filepath.Join(dir, name(1, 2))} {
				h := read(t, path, options)
				if !h.Heights.Equal(meshtest.Field(t, size.X, size.Y, hills)) || len(h.Files) != 12 || !says(h.Assumed, "stitched") || len(h.Warnings) > 0 {
					t.Errorf("%s, overlap %d: got %v from %d files: %q %q", name(1, 2), overlap, h.Heights.Size(), len(h.Files), h.Assumed, h.Warnings)
				}
				if options.Reading = h.Reading; !read(t, path, options).Heights.Equal(h.Heights) {
					t.Errorf("%s: %+v reads it another way", name(1, 2), h.Reading)
				}
			}
		}
	}
}

func TestIncompleteSetsAndStrangers(t *testing.T) {
	dir := saveTiles(t, image.Pt(96, 96), 48, 0, func(x, z int) string { return fmt.Sprintf("a_x%d_y%d.png", x, z) })
	first := filepath.Join(dir, "a_x0_y0.png")
	requireError(t, first, heightmap.Options{Reading: heightmap.Reading{MaxSamples: 5000}}, "too large")
	save(t, dir, "a_x1_y1.png", encodePNG(t, image.NewGray16(image.Rect(0, 0, 48, 48))))
	if h := read(t, first, levels); !says(h.Warnings, "do not meet") {
		t.Errorf("a stray tile gave %q", h.Warnings)
	}
	save(t, dir, "a_x1_y1.png", encodePNG(t, pattern(48, 40)))
	requireError(t, first, levels, "a_x1_y1.png has 48 x 40")
	requireError(t, first, levels, "--single-tile")
	meshtest.Must(t, os.Remove(filepath.Join(dir, "a_x1_y1.png")))
	requireError(t, first, levels, "lacks the one at 1, 1")
	if h := read(t, first, heightmap.Options{Reading: heightmap.Reading{SingleTile: true}}); h.Heights.Size() != image.Pt(48, 48) {
		t.Errorf("one tile is %v", h.Heights.Size())
	}

	dir = t.TempDir()
	for _, month := range []string{"01", "02"} {
		first = filepath.Join(dir, "hills_2024_"+month+".png")
		_, err := heightmap.Write(t.Context(), first, mesh.NewSurface(meshtest.Field(t, 70, 90, hills), metre), heightmap.WriteOptions{})
		meshtest.Must(t, err)
	}
	if h := read(t, first, levels); h.Heights.Size() != image.Pt(70, 90) || !slices.Equal(h.Files, []string{first}) {
		t.Errorf("two versions gave %v from %q", h.Heights.Size(), h.Files)
	}
}

func TestAFolderOfDegreesIsJoined(t *testing.T) {
	dir := saveTiles(t, image.Pt(81, 81), 40, 1, func(x, z int) string { return []string{"N00", "S01"}[z] + []string{"W001", "E000"}[x] + ".png" })
	if h := read(t, dir, levels); !h.Heights.Equal(meshtest.Field(t, 81, 81, hills)) {
		t.Errorf("got %v: %q", h.Heights.Size(), h.Assumed)
	}
	if size := read(t, filepath.Join(dir, "N00E000.png"), levels).Heights.Size(); size != image.Pt(41, 41) {
		t.Errorf("one tile is %v", size)
	}
}

func TestOurExportsReadBack(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 65, 65, 3), mesh.Spacing{X: 3, Z: 3})
	want := meshtest.Samples(t, surface)
	for _, settings := range []export.Settings{
		{Format: export.PNG, Patch: 20, LODs: 2}, {Format: export.R16, Patch: 21}, {Format: export.R32, Patch: 32}, {Format: export.EXR, Patch: 40},
		{Preset: export.Unity, Patch: 32}, {Preset: export.Unreal, Fit: export.Pad}, {Preset: export.Terrain3D, Fit: export.Pad},
	} {
		dir := t.TempDir()
		_, err := export.Write(t.Context(), dir, surface, export.Options{Settings: settings})
		meshtest.Must(t, err)
		h := read(t, dir, heightmap.Options{})
		got := make([]float32, len(want))
		meshtest.Must(t, h.Heights.Read(surface.Bounds(), got))
		for i := range want {
			if math.Abs(float64(got[i]-want[i])) > 0.51*h.Step || h.Spacing != surface.Spacing() {
				t.Fatalf("%+v: sample %d is %g, want %g; spacing %v", settings, i, got[i], want[i], h.Spacing)
			}
		}
		for _, path := range h.Files[:2] { // the manifest and a tile
			if !read(t, path, heightmap.Options{}).Heights.Equal(h.Heights) {
				t.Errorf("%+v: %s gives another terrain", settings, path)
			}
		}
		alone := read(t, h.Files[1], heightmap.Options{Reading: heightmap.Reading{SingleTile: true}})
		if alone.Heights.At(5, 9) != h.Heights.At(5, 9) || len(alone.Files) != 2 {
			t.Errorf("%+v: the first tile alone has %g, from %q", settings, alone.Heights.At(5, 9), alone.Files)
		}
	}
	dir := t.TempDir()
	_, err := export.Write(t.Context(), dir, surface, export.Options{})
	meshtest.Must(t, err)
	requireError(t, dir, heightmap.Options{}, "holds meshes")
}

func TestOtherNumbersInANameAreNoPlace(t *testing.T) {
	for _, pattern := range []string{
		"valley2_x%d_y%d.png", "crater1_x%d_z%d.png", "hill_32x32_x%d_y%d.png", "z12_x%d_y%d.png", "hill_c%d_r%d_c2.png", "layer2x%dy%d.png",
		"hill_%d_%d_32.png", "12_%d_%d.png", "hill_%d_%d_v2.png",
	} {
		dir := saveTiles(t, image.Pt(96, 96), 32, 0, func(x, z int) string { return fmt.Sprintf(pattern, x, z) })
		if h := read(t, filepath.Join(dir, fmt.Sprintf(pattern, 1, 2)), levels); !h.Heights.Equal(meshtest.Field(t, 96, 96, hills)) {
			t.Errorf("%s: got %v: %q", pattern, h.Heights.Size(), h.Assumed)
		}
	}
	for want, names := range map[image.Point][]string{
		{8, 4}: {"valley1_x0_y0.png", "valley1_x1_y0.png", "valley2_x0_y0.png", "valley2_x1_y0.png", "valley3_x0_y0.png", "valley3_x1_y0.png"},
		{4, 4}: {"crater1_x2.png", "crater1_x4.png"},
	} {
		dir := t.TempDir()
		for _, name := range names {
			save(t, dir, name, encodePNG(t, image.NewGray(image.Rect(0, 0, 4, 4))))
		}
		if got := read(t, filepath.Join(dir, names[0]), levels).Heights.Size(); got != want {
			t.Errorf("%q gave %v, want %v", names, got, want)
		}
	}
}

func TestTilesOfDifferentSpacingsSaySo(t *testing.T) {
	for _, test := range []struct {
		east, want      float64 // the second tile's spacing, or 0 for none, and the set's
		assumed, warned bool
	}{{10, 10, false, false}, {10.25, 10.125, true, false}, {30, 20, false, true}, {0, 10, false, true}} {
		dir := t.TempDir()
		for i, cell := range []float64{10, test.east} {
			tile := meshtest.Field(t, 33, 65, func(x, z int) float32 { return hills(32*i+x, z) })
			written, args := filepath.Join(t.TempDir(), "tile.tif"), []string{"-ot", "Int16"}
			_, err := heightmap.Write(t.Context(), written, mesh.NewSurface(tile, mesh.Spacing{X: max(cell, 1), Z: max(cell, 1)}), heightmap.WriteOptions{})
			if meshtest.Must(t, err); cell == 0 {
				args = append(args, "-co", "PROFILE=BASELINE", "--config", "GDAL_PAM_ENABLED", "NO")
			}
			translate(t, written, filepath.Join(dir, fmt.Sprintf("a_x%d_y0.tif", i)), args...)
		}
		h := read(t, dir, heightmap.Options{})
		if h.Spacing != (mesh.Spacing{X: test.want, Z: test.want}) || says(h.Assumed, "spacing") != test.assumed || says(h.Warnings, "spacing") != test.warned {
			t.Errorf("%+v: got %v: %q %q", test, h.Spacing, h.Assumed, h.Warnings)
		}
	}
}

func TestAGreyTileOfPackedHeightsIsUnpackedWithItsSet(t *testing.T) {
	bounds := image.Rect(0, 0, 16, 16)
	filled := func(picture draw.Image, grey uint8) image.Image {
		draw.Draw(picture, bounds, image.NewUniform(color.Gray{grey}), image.Point{}, draw.Src)
		return picture
	}
	ground := image.NewRGBA(bounds)
	for i := range 256 {
		ground.Set(i%16, i/16, color.RGBA{1, 140, uint8(i), 255})
	}
	for _, test := range []struct {
		encoding heightmap.Encoding
		tile     image.Image
		voids    int
		height   float32
	}{
		{heightmap.TerrainRGB, filled(image.NewRGBA(bounds), 0), 256, 0},
		{heightmap.TerrainRGB, image.NewGray(bounds), 256, 0},
		{heightmap.Terrarium, image.NewPaletted(bounds, color.Palette{color.Black}), 256, 0},
		{heightmap.Terrarium, filled(image.NewGray(bounds), 128), 0, 128.5},
		{heightmap.RGB24, image.NewGray(bounds), 0, 0},
	} {
		for _, names := range [][2]string{{"a_x0_y0.png", "a_x1_y0.png"}, {"a_x1_y0.png", "a_x0_y0.png"}} {
			dir := t.TempDir()
			save(t, dir, names[0], encodePNG(t, test.tile))
			save(t, dir, names[1], encodePNG(t, ground))
			h := read(t, dir, heightmap.Options{Reading: heightmap.Reading{Encoding: test.encoding}})
			got := h.Heights.At(8+16*int(names[0][3]-'0'), 8)
			if h.Voids != test.voids || test.voids == 0 && got != test.height || says(h.Warnings, "ignored") {
				t.Errorf("%s, %T: %d voids and a height of %g: %q", test.encoding, test.tile, h.Voids, got, h.Warnings)
			}
		}
	}
}

func TestABlackTileOfThirtyTwoBitLevelsIsLevels(t *testing.T) {
	dir := t.TempDir()
	for i, picture := range []image.Image{image.NewGray16(image.Rect(0, 0, 16, 16)), pattern(16, 16)} {
		translate(t, save(t, t.TempDir(), "a.png", encodePNG(t, picture)), filepath.Join(dir, fmt.Sprintf("a_x%d_y0.tif", i)),
			"-ot", "UInt32", "-scale", "0", "65535", "0", "4294967295")
	}
	h := read(t, dir, levels)
	if got, want := h.Heights.At(21, 7), float32(pattern(16, 16).Gray16At(5, 7).Y); h.RealHeights || h.Heights.At(5, 7) != 0 || got != want {
		t.Errorf("got %g, want %g; real heights: %v", got, want, h.RealHeights)
	}
}
