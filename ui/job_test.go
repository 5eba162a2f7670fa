//go:build linux

package ui

import (
	"encoding/json"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// paint writes a 16-bit heightmap of 129 x 129 gentle hills. By default it is 1,024 m square.
func paint(t *testing.T, name string) (path string, picture *image.Gray16) {
	t.Helper()
	picture = image.NewGray16(image.Rect(0, 0, 129, 129))
	for z := range 129 {
		for x := range 129 {
			picture.SetGray16(x, z, color.Gray16{Y: uint16(15000 + 100*x + 6000*int(1000*math.Sin(float64(x)/9)*math.Cos(float64(z)/11))/1000)})
		}
	}
	path = filepath.Join(t.TempDir(), name)
	writePNG(t, path, picture)
	return path, picture
}

func launchOnHills(t *testing.T) *driver {
	t.Helper()
	path, _ := paint(t, "hills.png")
	return launch(t, path)
}

// rise returns how much higher the ground at (x, z) is in after than in before.
func rise(before, after mesh.Surface, x, z float64) float64 {
	low, _ := before.Ground(x, z)
	high, _ := after.Ground(x, z)
	return high - low
}

func TestTheMainJob(t *testing.T) {
	source, picture := paint(t, "100%s ##hills.png")
	project, exported := filepath.Join(t.TempDir(), "level"), filepath.Join(t.TempDir(), "patches")
	d := launch(t, "")
	if got := d.title(); got != "Island - Terrain Editor" {
		t.Errorf("the title at first is %q", got)
	}

	d.chooseFile(openDialog, source, "Import heightmap...")
	d.find("Import heightmap/100%s ##hills.png")
	d.fill("Import heightmap/Width", "512")
	d.fill("Import heightmap/White is", "80")
	d.click("Import heightmap/Import")
	imported := d.surface()
	if want := float32(float64(picture.Gray16At(20, 90).Y) * 80 / 65535); imported.Spacing() != (mesh.Spacing{X: 4, Z: 4}) || imported.At(20, 90) != want {
		t.Fatalf("imported with spacing %v and height %v, want 4 m and %v", imported.Spacing(), imported.At(20, 90), want)
	}

	d.drag("1", d.ground(200, 300), d.ground(250, 300), d.ground(300, 300))
	sculpted := d.surface()
	if on, off := rise(imported, sculpted, 250, 300), rise(imported, sculpted, 250, 200); on < 0.1 || off != 0 {
		t.Fatalf("the ground rose %v m on the stroke and %v m far from it", on, off)
	}
	if got := d.title(); got != "*100%s ##hills.png - Terrain Editor" {
		t.Errorf("the title with unsaved work is %q", got)
	}
	d.press("ctrl+z")
	d.wantSurface("after undo", imported)
	d.press("ctrl+shift+z")
	d.wantSurface("after redo", sculpted)

	d.click("Menu/Terrain", "Terrain menu/Change resolution...", "Change resolution/Preset", "Change resolution/Preset/257 × 257  Unity, Godot")
	d.find("Change resolution/66,049")
	d.find("Change resolution/131,072")
	d.click("Change resolution/Resample")
	finer := d.surface()
	if finer.Size() != image.Pt(257, 257) || finer.Spacing().X != 2 || math.Abs(rise(sculpted, finer, 248, 300)) > 1e-3 {
		t.Fatalf("resampled to %v, %v apart, %v m off", finer.Size(), finer.Spacing(), rise(sculpted, finer, 248, 300))
	}

	d.chooseFile(saveDialog, project, "ctrl+s")
	d.press("ctrl+n", "Return")
	if flat := d.surface(); flat.Range().Span() != 0 || flat.Size() != image.Pt(1025, 1025) {
		t.Fatalf("a new terrain of %v spans %v", flat.Size(), flat.Range())
	}
	d.chooseFile(openDialog, project+".terrain", "ctrl+o")
	d.wantSurface("after reopening", finer)
	if got := d.title(); got != "level.terrain - Terrain Editor" {
		t.Errorf("the title of the saved project is %q", got)
	}

	d.press("ctrl+e")
	d.fill("Export/Folder", exported)
	d.fill("Export/Max error", "0.25")
	d.click("Export/Export")
	if !d.shows("Export/Verified from disk: 4 patches") {
		t.Errorf("no result among %q", d.labels())
	}
	checkExport(t, exported, 0.25)
}

func checkExport(t *testing.T, folder string, tolerance float64) {
	t.Helper()
	var manifest struct {
		Width   int
		Patches []struct {
			Lods []struct {
				File     string
				MaxError float64 `json:"max_error"`
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(folder, "manifest.json"))
	meshtest.Must(t, err)
	meshtest.Must(t, json.Unmarshal(data, &manifest))
	if manifest.Width != 257 || len(manifest.Patches) != 4 {
		t.Fatalf("the manifest has width %d and %d patches", manifest.Width, len(manifest.Patches))
	}
	for _, patch := range manifest.Patches {
		lod := patch.Lods[0]
		glb, err := os.ReadFile(filepath.Join(folder, lod.File))
		meshtest.Must(t, err)
		if string(glb[:4]) != "glTF" || lod.MaxError > tolerance || lod.MaxError < tolerance/2 {
			t.Errorf("%s starts with %q and is %v m off", lod.File, glb[:4], lod.MaxError)
		}
	}
}

func TestDropAndEnterGivesAFramedTerrain(t *testing.T) {
	source, _ := paint(t, "hills.png")
	d := launch(t, "")
	d.drop(source)
	d.find("Import heightmap/Preview")
	d.press("Return")
	picture := d.find("Viewport/Ground")
	west, east := d.ground(0, 1024), d.ground(1024, 0)
	for _, corner := range []image.Point{d.ground(0, 0), west, east, d.ground(1024, 1024)} {
		if !corner.In(picture) {
			t.Errorf("a corner of the terrain is at %v, outside %v", corner, picture)
		}
	}
	if east.X-west.X < picture.Dx()/2 {
		t.Errorf("the terrain spans only %d of %d pixels", east.X-west.X, picture.Dx())
	}
	if d.moveTo(middle(picture)); !get(d, func(a *app) bool { return a.viewport.onGround }) {
		t.Error("there is no ground in the middle of the picture")
	}
	if radius := get(d, func(a *app) float64 { return a.tools.brush.Radius }); radius != 51.2 {
		t.Errorf("the brush's radius is %v m on a width of 1,024", radius)
	}
}

func TestWorkIsNeverLostWithoutAsking(t *testing.T) {
	d := launchOnHills(t)
	d.drag("1", d.ground(500, 500), d.ground(520, 500))
	sculpted := d.surface()
	for _, leave := range []string{"ctrl+n", "ctrl+o", "ctrl+i", "ctrl+q", "alt+F4"} {
		d.xdotool("key", leave)
		d.click("Unsaved changes/Cancel")
		d.wantSurface("after cancelling "+leave, sculpted)
	}

	broken := filepath.Join(t.TempDir(), "50%d.png")
	meshtest.Must(t, os.WriteFile(broken, []byte("\x89PNG\r\n\x1a\n\x00\x00"), 0o600))
	d.drop(broken)
	d.click("Unsaved changes/Don't save")
	if !d.shows("Cannot open/", broken) {
		t.Errorf("no message names the file among %q", d.labels())
	}
	d.click("Cannot open/OK")
	d.wantSurface("after a bad file", sculpted)

	project := filepath.Join(t.TempDir(), "gone", "level.terrain")
	meshtest.Must(t, os.Mkdir(filepath.Dir(project), 0o700))
	d.chooseFile(saveDialog, project, "ctrl+s")
	d.press("ctrl+z")
	meshtest.Must(t, os.RemoveAll(filepath.Dir(project)))
	d.press("ctrl+q")
	d.click("Unsaved changes/Save", "Cannot save/OK") // and so it stays open

	meshtest.Must(t, os.Mkdir(filepath.Dir(project), 0o700))
	d.press("ctrl+q")
	d.xdotool("key", "Return")
	<-d.closed
	if _, err := os.Stat(project); err != nil {
		t.Errorf("quitting did not save: %v", err)
	}
}
