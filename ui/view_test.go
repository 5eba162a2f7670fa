//go:build linux

package ui

import (
	"image"
	"math"
	"path/filepath"
	"testing"
	"time"

	"terrain-editor/editor/camera"
	"terrain-editor/ui/render"
)

func (d *driver) camera() camera.Camera {
	return get(d, func(a *app) camera.Camera { return a.viewport.camera })
}

// picture waits for the mesh to finish adapting, and returns what was drawn.
func (d *driver) picture() render.Result {
	d.t.Helper()
	d.waitFor("the picture to settle", func(a *app) bool { return a.viewport.result.Settled })
	return get(d, func(a *app) render.Result { return a.viewport.result })
}

func TestMeshControlsAndOverlays(t *testing.T) {
	d := launchOnHills(t)
	d.click("Tabs/View")
	d.slide("View/Pixel tolerance", "8")
	coarse := d.picture().Triangles
	d.slide("View/Pixel tolerance", "0.2")
	if fine := d.picture().Triangles; fine < 4*coarse {
		t.Errorf("%d triangles at 0.2 pixels, %d at 8", fine, coarse)
	}
	d.slide("View/Triangle budget", "900")
	if got := d.picture().Triangles; got > 900 || got < 850 {
		t.Errorf("%d triangles on a budget of 900", got)
	}
	d.click("View/Full trimesh")
	if got := d.picture().Triangles; got != 2*128*128 {
		t.Errorf("the full trimesh has %d triangles", got)
	}
	d.press("m", "v")
	if !d.shows("Viewport/Legend/Error bound") {
		t.Errorf("no variance legend among %q", d.labels())
	}
	d.click("View/Colour by", "View/Colour by/Slope", "View/Contours", "View/Metric grid", "View/Patch grid")
	if legends := d.picture().Legends; len(legends) != 4 {
		t.Errorf("four overlays have the legends %v", legends)
	}

	d.slide("View/Triangle budget", "20000")
	d.slide("View/Pixel tolerance", "1")
	d.click("View/Freeze mesh")
	frozen := d.picture().Triangles
	d.moveTo(d.ground(100, 900))
	d.send("click", "--repeat", "12", "4")
	if got := d.picture().Triangles; got != frozen {
		t.Errorf("a frozen mesh went from %d to %d triangles", frozen, got)
	}
	if d.press("p"); d.picture().Triangles == frozen {
		t.Error("a thawed mesh did not follow the camera")
	}
	d.click("Tabs/Statistics")
	d.find("Statistics/Splits")
}

func TestCameras(t *testing.T) {
	d := launchOnHills(t)
	before, framed, centre := d.surface(), d.camera(), middle(d.find("Viewport/Ground"))
	aside := centre.Add(image.Pt(80, 0))

	target := d.ground(300, 700)
	d.moveTo(target)
	d.send("click", "--repeat", "4", "4")
	if gap := d.ground(300, 700).Sub(target); math.Hypot(float64(gap.X), float64(gap.Y)) > 3 || d.camera().Eye[1] >= framed.Eye[1] {
		t.Errorf("zooming moved the ground under the pointer by %v", gap)
	}
	for name, orbit := range map[string]func(){
		"middle drag": func() { d.drag("2", centre, aside) },
		"Space+drag":  func() { d.holding("space", func() { d.drag("1", centre, aside) }) },
		"the button":  func() { b := middle(d.find("Viewport/Orbit")); d.drag("1", b, b.Add(image.Pt(80, 0))) },
	} {
		was := d.camera()
		if orbit(); d.camera().Yaw == was.Yaw || d.camera().Eye == was.Eye {
			t.Errorf("%s did not orbit", name)
		}
	}
	was := d.camera()
	if d.drag("3", centre, aside); d.camera().Eye != was.Eye || d.camera().Yaw == was.Yaw {
		t.Error("a right drag did not look round from the same place")
	}
	d.wantSurface("after moving the camera", before)

	d.click("Tabs/Camera", "Camera/Bookmark this view")
	marked := d.camera()
	d.click("Tabs/Top-down")
	chart := d.find("Top-down/Map")
	d.drag("1", chart.Min.Add(chart.Size().Div(4)))
	if pivot := d.camera().Pivot(); math.Hypot(pivot[0]-256, pivot[2]-256) > 16 {
		t.Errorf("a click a quarter across the top-down view moved the pivot to %v", pivot)
	}
	d.click("Camera/View 1")
	if got := d.camera(); got != marked {
		t.Errorf("the bookmark gave %+v, want %+v", got, marked)
	}

	d.press("f", "8")
	clearance := func(a *app) float64 {
		eye := a.viewport.camera.Eye
		ground, _ := a.doc.Surface().Ground(eye[0], eye[2])
		return eye[1] - ground
	}
	d.slide("Camera/Fly speed", "5000")
	d.holding("q", func() { d.waitFor("the camera to land", func(a *app) bool { return clearance(a) < 10 }) })
	if got := get(d, clearance); got <= 0 {
		t.Errorf("flying down ended %v m above the ground", got)
	}

	d.press("f", "0")
	start := d.camera().Eye
	d.holding("w", func() {
		d.waitFor("the avatar to walk", func(a *app) bool { return a.viewport.camera.Eye.Sub(start).Len() > 1 })
	})
	if got := get(d, clearance); math.Abs(got-get(d, func(a *app) float64 { return a.viewport.body.Height })) > 1e-6 {
		t.Errorf("the walker's eyes are %v m above the ground", got)
	}
	d.press("Escape", "9", "f")
	if nw, ne := d.ground(0, 0), d.ground(1024, 0); nw.Y != ne.Y || nw.X >= ne.X || d.ground(0, 1024).X != nw.X {
		t.Errorf("from the top, the north edge runs from %v to %v", nw, ne)
	}
}

func TestSceneEditsAreUndoSteps(t *testing.T) {
	d := launchOnHills(t)
	first := d.scene()
	d.click("Tabs/Scene")
	sun := d.find("Scene/Sun direction")
	d.drag("1", middle(sun), middle(sun).Sub(image.Pt(20, 0)), image.Pt(sun.Min.X, middle(sun).Y))
	d.click("Scene/Pick from ground")
	d.drag("1", d.ground(500, 600))
	d.click("Scene/Ramp")
	shore, _ := d.surface().Ground(500, 600)
	if got := d.scene(); got.SunAzimuth != 0 || math.Abs(got.SeaLevel-shore) > 0.5 || len(got.Ramp) != len(first.Ramp)+1 {
		t.Errorf("the scene is %+v, with the shore picked at %v m", got, shore)
	}
	d.press("ctrl+z", "ctrl+z", "ctrl+z")
	if got := d.scene(); got.SunAzimuth != first.SunAzimuth || get(d, func(a *app) bool { return a.doc.Modified() }) {
		t.Errorf("after three undos the scene is %+v", got)
	}
}

func TestAnIdleEditorDrawsNoFrames(t *testing.T) {
	d := launchOnHills(t)
	d.moveTo(middle(d.find("Tools/Smooth")))
	d.find("Tooltip/3") // the shortcut
	d.waitFor("rest", func(a *app) bool { return !a.waiting() && time.Since(d.window.lastInput) > linger })
	frames := func(*app) int { return d.window.frames }
	before := get(d, frames)
	time.Sleep(time.Second)
	if drawn := get(d, frames) - before; drawn != 0 {
		t.Errorf("%d frames were drawn with nothing to do", drawn)
	}
}

func TestLayoutIsRememberedAndScales(t *testing.T) {
	prefs := preferences{Width: 1500, Height: 1000, path: filepath.Join(t.TempDir(), "preferences.json")}
	prefs.save()
	hills, _ := paint(t, "hills.png")
	d := launchWith(t, hills, prefs.path)
	small := d.find("Tools/Raise").Size()
	d.click("Menu/Edit", "Edit menu/Preferences...", "Preferences/Scale", "Preferences/Scale/200%", "Preferences/Close", "Menu/Window", "Window menu/Statistics")
	if large := d.find("Tools/Raise").Size(); large != small.Mul(2) {
		t.Errorf("a button of %v is %v at 200%%", small, large)
	}
	picture := d.find("Viewport/Ground")
	divider := image.Pt(picture.Max.X+2, middle(picture).Y)
	d.drag("1", divider, divider.Sub(image.Pt(100, 0)))
	narrower := d.find("Viewport/Ground")
	d.close()

	d = launchWith(t, hills, prefs.path)
	if got := d.find("Viewport/Ground"); got != narrower || got == picture || d.shows("Tabs/Statistics") {
		t.Errorf("the viewport was %v, then %v, and came back as %v", picture, narrower, got)
	}
}
