//go:build linux

package ui

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func writePNG(t *testing.T, path string, picture image.Image) {
	t.Helper()
	file, err := os.Create(path)
	meshtest.Must(t, err)
	meshtest.Must(t, png.Encode(file, picture))
	meshtest.Must(t, file.Close())
}

// grey returns a 16-bit picture whose levels, from 0 to 1, are given over the unit square.
func grey(width, height int, level func(u, v float64) float64) *image.Gray16 {
	picture := image.NewGray16(image.Rect(0, 0, width, height))
	for z := range height {
		for x := range width {
			picture.SetGray16(x, z, color.Gray16{Y: uint16(math.Round(65535 * level(float64(x)/float64(width-1), float64(z)/float64(height-1))))})
		}
	}
	return picture
}

func TestCropFlipAndTurnAtImport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ramp.png")
	picture := grey(129, 65, func(u, v float64) float64 { return 0.1 + 0.6*u + 0.2*v })
	writePNG(t, path, picture)
	d := launch(t, "")
	d.drop(path)
	d.find("Import heightmap/Histogram")
	d.click("Import heightmap/Repair", "Import heightmap/Flip east-west", "Import heightmap/Rotate", "Import heightmap/Rotate/90° clockwise")

	// The picture is now 512 m wide and 1,024 m deep. Keep its north-west quarter, then move that.
	preview := d.find("Import heightmap/Preview")
	d.drag("1", middle(preview), preview.Min.Sub(image.Pt(3, 3)))
	d.fill("Import heightmap/Crop width", "240")
	d.fill("Import heightmap/Crop depth", "400")
	d.fill("Import heightmap/From the north", "80")
	d.click("Import heightmap/Import")

	got := d.surface()
	// Flipped and turned, the picture's north-west corner is the file's south-east.
	level := func(x, z int) float32 { return float32(float64(picture.Gray16At(128-10-z, 64-x).Y) * 128 / 65535) }
	if got.Size() != image.Pt(31, 51) || got.At(0, 0) != level(0, 0) || got.At(30, 50) != level(30, 50) {
		t.Errorf("%v samples from %v to %v, want 31 x 51 from %v to %v", got.Size(), got.At(0, 0), got.At(30, 50), level(0, 0), level(30, 50))
	}

	d.click("Tabs/Terrain", "Terrain/Crop and repair...", "Crop and repair/Lowest point to zero")
	curve := d.find("Crop and repair/Curve")
	d.drag("1", middle(curve), middle(curve).Sub(image.Pt(0, 20)))
	d.click("Crop and repair/Apply")
	if after := d.surface().Range(); after.Low != 0 || after.Span() == got.Range().Span() {
		t.Errorf("curved and brought to zero, %v became %v", got.Range(), after)
	}
	d.press("ctrl+z")
	d.wantSurface("after undoing a repair", got)
}

func TestImportOffersRemedies(t *testing.T) {
	d := launch(t, "")
	terraced := image.NewGray(image.Rect(0, 0, 257, 257))
	for i := range terraced.Pix {
		terraced.Pix[i] = uint8(100 + 12*math.Sin(float64(i%257)/40)*math.Cos(float64(i/257)/50))
	}
	path := filepath.Join(t.TempDir(), "steps.png")
	writePNG(t, path, terraced)
	d.drop(path)
	d.click("Import heightmap/Smooth the terraces", "Import heightmap/Import")
	levels := map[float32]bool{}
	for _, height := range meshtest.Samples(t, d.surface()) {
		levels[height] = true
	}
	if len(levels) < 1000 {
		t.Errorf("de-terraced, 25 levels became %d", len(levels))
	}

	d.drop(meshtest.SharedHeightmap(t, "fuji_terrain_rgb_512.png"))
	d.click("Import heightmap/Read as Terrain-RGB", "Import heightmap/Import")
	if got := d.surface().Range(); math.Abs(got.Low-13.7) > 0.01 || math.Abs(got.High-3751) > 0.01 {
		t.Errorf("Fuji spans %v", got)
	}
}

func TestAnAmbiguousRawFileShowsItsReadings(t *testing.T) {
	data := make([]byte, 2*32*32) // noise is as rough in any layout
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	path := filepath.Join(t.TempDir(), "noise.raw")
	meshtest.Must(t, os.WriteFile(path, data, 0o600))
	d := launch(t, "")
	d.drop(path)
	d.find("Choose the layout/Choose 32 × 32, u16le")
	d.click("Choose the layout/Choose 32 × 32, u16be", "Import heightmap/Import")
	heights := get(d, func(a *app) mesh.Range { return a.doc.Range() })
	if got, want := d.surface().At(0, 0), float32(heights.High*float64(binary.BigEndian.Uint16(data))/65535); got != want {
		t.Errorf("read big-endian, the ground is at %v, want %v", got, want)
	}
}

func TestRepaintingTheSourceKeepsTheSculpting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "painted.png")
	slope := func(base float64) func(u, v float64) float64 {
		return func(u, _ float64) float64 { return base + 0.2*u }
	}
	writePNG(t, path, grey(129, 129, slope(0.2)))
	d := launch(t, path)
	d.press("4")
	d.slide("Tool/Strength", "1")
	d.hold(512, 600, 1.2)
	before := d.surface()
	reloaded := func(a *app) bool { return a.doc.Surface().At(0, 0) != before.At(0, 0) }

	meshtest.Must(t, os.WriteFile(path, []byte("\x89PNG\r\n\x1a\n"), 0o600)) // half written
	d.waitFor("the broken file to be noticed", func(a *app) bool { return a.link.problem != "" })
	d.wantSurface("with a half-written source", before)

	writePNG(t, path+".new", grey(129, 129, slope(0.5)))
	meshtest.Must(t, os.Rename(path+".new", path))
	d.waitFor("the reload", reloaded)
	d.settle()
	if far, site := rise(before, d.surface(), 100, 100), rise(before, d.surface(), 512, 600); math.Abs(far-0.3*128) > 0.01 || site != 0 {
		t.Errorf("the repaint raised the ground %v m, and the flattened site %v m", far, site)
	}
	d.press("ctrl+z")
	d.wantSurface("after undoing the reload", before)

	writePNG(t, path, grey(257, 129, slope(0.6)))
	d.click("The proportions changed/Cancel")
	d.wantSurface("after refusing a stretched source", before)

	finer := filepath.Join(t.TempDir(), "finer.png")
	writePNG(t, finer, grey(257, 257, slope(0.7)))
	d.chooseFile(openDialog, finer, "Replace source...")
	d.click("Finer source/Use 257 × 257")
	if got := d.surface(); got.Size() != image.Pt(257, 257) || math.Abs(rise(before, got, 100, 100)-0.5*128) > 0.01 {
		t.Errorf("the finer source gave %v samples, %v m higher", got.Size(), rise(before, got, 100, 100))
	}
}

func TestFloatsFromZeroToOneCanBeGivenHeights(t *testing.T) {
	var data []byte
	for i := range 65 * 65 {
		level := 0.5 + 0.25*math.Sin(float64(i%65)/9)*math.Cos(float64(i/65)/7)
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(level)))
	}
	path := filepath.Join(t.TempDir(), "levels.r32")
	meshtest.Must(t, os.WriteFile(path, data, 0o600))
	d := launch(t, "")
	d.drop(path)
	d.click("Import heightmap/The values are 0 to 1, not metres")
	d.fill("Import heightmap/White is", "400")
	d.press("Return")
	if got := d.surface().At(0, 0); got != 200 {
		t.Errorf("0.5 between 0 and 400 m is %v", got)
	}
}
