//go:build linux

package ui

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// hold keeps the left button down on the ground at (x, z) for this long on the stroke's clock.
func (d *driver) hold(x, z, seconds float64) {
	d.t.Helper()
	d.moveTo(d.ground(x, z))
	d.send("mousedown", "1")
	d.waitFor("the stroke to go on", func(a *app) bool { return a.tools.stroke.seconds >= seconds })
	d.send("mouseup", "1")
}

func TestBrushes(t *testing.T) {
	d := launchOnHills(t)
	before := d.surface()
	undo := func(what string) mesh.Surface {
		t.Helper()
		after := d.surface()
		d.press("ctrl+z")
		d.wantSurface("after undoing "+what, before)
		return after
	}

	d.slide("Tool/Size", "80")
	d.slide("Tool/Strength", "1")
	d.hold(500, 600, 0.2)
	seconds := get(d, func(a *app) float64 { return a.tools.stroke.seconds })
	if got := rise(before, undo("Raise"), 500, 600); math.Abs(got-80*seconds) > 0.01 {
		t.Errorf("Raise held still for %v s lifted the ground %v m", seconds, got)
	}
	d.holding("ctrl", func() { d.hold(500, 600, 0.1) })
	if got := rise(before, undo("Ctrl+Raise"), 500, 600); got > -5 {
		t.Errorf("with Ctrl the ground rose %v m", got)
	}
	d.click("Tools/Lower")
	d.hold(500, 600, 0.1)
	if got := rise(before, undo("Lower"), 500, 600); got > -5 {
		t.Errorf("Lower raised the ground %v m", got)
	}
	const summitX, summitZ = 565, 553
	d.holding("shift", func() { d.hold(summitX, summitZ, 0.5) })
	if got := rise(before, undo("Smooth"), summitX, summitZ); got > -0.05 || got < -12 {
		t.Errorf("with Shift a summit rose %v m", got)
	}
	d.press("4")
	d.hold(500, 600, 1)
	if flat := undo("Flatten"); math.Abs(rise(before, flat, 500, 600)) > 0.5 || flat.At(61, 75) != flat.At(64, 75) {
		t.Errorf("Flatten left heights %v and %v", flat.At(61, 75), flat.At(64, 75))
	}

	d.press("1")
	d.send("mousedown", "1")
	d.press("Escape")
	d.send("mouseup", "1")
	d.wantSurface("after a cancelled stroke", before)

	d.press("bracketleft", "minus")
	if got := get(d, func(a *app) brush.Settings { return a.tools.brush }); math.Abs(got.Radius-80/1.2) > 1e-6 || got.Strength != 0.95 {
		t.Errorf("after [ and -, radius %v and strength %v", got.Radius, got.Strength)
	}
	if d.shows(coarseHint) {
		t.Error("a wide brush hints at a finer resolution")
	}
	d.slide("Tool/Size", "10")
	d.find("Tool/" + coarseHint)
}

func TestVertexTool(t *testing.T) {
	d := launchOnHills(t)
	before := d.surface()
	d.click("Tools/Vertex")
	d.moveTo(d.ground(512, 640))
	d.send("click", "--repeat", "10", "4")

	from := d.ground(512, 640)
	d.drag("1", from, from.Sub(image.Pt(0, 40)))
	moved := d.surface()
	if moved.At(64, 80) < before.At(64, 80)+1 || moved.At(65, 80) != before.At(65, 80) {
		t.Fatalf("the vertex went from %v to %v, and its neighbour from %v to %v", before.At(64, 80), moved.At(64, 80), before.At(65, 80), moved.At(65, 80))
	}
	if at := middle(d.find("Viewport/Vertex 64, 80")); math.Abs(float64(from.Y-at.Y-40)) > 10 {
		t.Errorf("dragged 40 pixels, the vertex moved %d", from.Y-at.Y)
	}

	d.holding("shift", func() { d.drag("1", d.ground(544, 640)) })
	d.slide("Tool/Soft radius", "20")
	d.fill("Tool/Height", "77.25")
	d.press("Return")
	set := d.surface()
	if got := fmt.Sprint(set.At(64, 80), set.At(68, 80)); got != "77.25 77.25" {
		t.Errorf("two vertices set to 77.25 are at %s", got)
	}
	if near := set.At(69, 80); near <= before.At(69, 80) || near >= 77.25 || set.At(71, 80) != before.At(71, 80) {
		t.Errorf("within the soft radius %v, beyond it %v", near, set.At(71, 80))
	}
	d.press("ctrl+z", "ctrl+z")
	d.wantSurface("after two undos", before)
}

func TestWorldSizeCanBeChangedLater(t *testing.T) {
	d := launchOnHills(t)
	before := d.surface()
	d.click("Tabs/Terrain")
	d.fill("Terrain/White is", "-5")
	if !d.shows("Terrain/", "low to high") {
		t.Errorf("an upside-down range gets no message among %q", d.labels())
	}
	d.press("Return")
	d.fill("Terrain/White is", "256")
	d.fill("Terrain/Width", "2048")
	d.click("Terrain/Apply")
	if got := d.surface(); got.Spacing() != (mesh.Spacing{X: 16, Z: 16}) || got.At(9, 9) != 2*before.At(9, 9) {
		t.Errorf("spacing %v, height %v from %v", got.Spacing(), got.At(9, 9), before.At(9, 9))
	}
	d.click("Tools/Undo")
	d.wantSurface("after undo", before)
}

func TestAQuickStrokeKeepsItsCornersAndItsEnd(t *testing.T) {
	d := launchOnHills(t)
	before, route := d.surface(), [][2]float64{{200, 300}, {800, 300}, {800, 800}, {200, 800}}
	d.moveTo(d.ground(route[0][0], route[0][1]))
	corner := get(d, func(*app) image.Point { return image.Pt(d.window.handle.GetPos()) })
	// Until the window manager has passed the press on, the X server merges movements.
	d.send("mousedown", "1")
	var events []string
	for _, p := range route[1:] {
		at := corner.Add(d.ground(p[0], p[1]))
		events = append(events, "mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y))
	}
	// The window's thread is held up meanwhile, as by one slow frame.
	d.inspect(func(*app) { d.xdotool(append(events, "mouseup", "1")...) })
	d.digest()
	after := d.surface()
	for _, p := range route {
		if rise(before, after, p[0], p[1]) <= 0 {
			t.Errorf("the stroke missed %v", p)
		}
	}
	if got := rise(before, after, 200, 550); got != 0 {
		t.Errorf("the stroke took a short cut, raising it %v m", got)
	}
}

func TestKeysGoToTheRightPlace(t *testing.T) {
	d := launchOnHills(t)
	d.press("ctrl+r")
	d.fill("Change resolution/Columns", "77")
	d.press("Escape") // the field
	d.click("Change resolution/Preset")
	d.press("Escape") // the list
	if !d.shows("Change resolution/Resample") || d.shows("Change resolution/Preset/") {
		t.Fatalf("after Esc in a field and in a list: %q", d.labels())
	}
	if d.press("Escape"); d.shows("Change resolution/") {
		t.Error("Esc did not close the window")
	}

	d.click("Tabs/Scene")
	d.fill("Scene/Sea level", "12.5")
	path := filepath.Join(t.TempDir(), "typed.terrain")
	d.chooseFile(saveDialog, path, "ctrl+s")
	saved, err := editor.Open(t.Context(), path, editor.OpenOptions{})
	meshtest.Must(t, err)
	if got := saved.Scene().SeaLevel; got != 12.5 || get(d, func(a *app) *tool { return a.tools.current }) != toolOf(brush.Raise) {
		t.Errorf("saved while typing, the sea is at %v, or the digits chose a tool", got)
	}

	meshtest.Must(t, os.WriteFile(path, []byte("another program's"), 0o600))
	d.press("ctrl+s")
	d.click("Changed on disk/Cancel")
	if editor.IsProject(path) {
		t.Error("a file changed on disk was replaced")
	}
}
