//go:build linux

package ui

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// dressedExport is a gentle slope 256 m square about the origin, with a great rock north of the
// middle. The finest level of its south-east patch is missing.
func dressedExport(t *testing.T) *tileset.Export {
	field := meshtest.Field(t, 129, 129, func(x, z int) float32 { return float32(x+z) / 16 })
	folder, options := t.TempDir(), export.Options{Settings: export.Settings{Format: export.R32, Patch: 32, Centre: true, NoColour: true}}
	options.Dressing = export.Dressing{
		Cover: splat.Cover{Materials: []splat.Material{{Name: "Lawn", Tint: [3]float32{0.3, 0.6, 0.2}, Metres: 4}}},
		Props: []export.Prop{{Model: "builtin:rock", X: 128, Z: 116, Scale: 4, Collision: "solid"}},
	}
	_, err := export.Write(t.Context(), folder, mesh.NewSurface(field, mesh.Spacing{X: 2, Z: 2}), options)
	meshtest.Must(t, err)
	meshtest.Must(t, os.Remove(filepath.Join(folder, "lod0", "patch_03_03.r32")))
	source, err := tileset.Open(t.Context(), folder, tileset.Options{})
	meshtest.Must(t, err)
	t.Cleanup(func() { meshtest.Must(t, source.Close()) })
	return source
}

func TestFlyingAndWalkingOverAnExport(t *testing.T) {
	prefs := preferences{Width: 800, Height: 500, Keys: map[string]string{"Forward": "I"}, path: filepath.Join(t.TempDir(), "preferences.json")}
	prefs.save()
	var warnings []string
	options := PlayOptions{Name: "slope", Source: dressedExport(t), Scene: editor.DefaultScene(mesh.Range{High: 16})}
	options.Warn = func(message string) { warnings = append(warnings, message) }
	d := drive(t, func() (*window, error) { return openPlayer(options, prefs.path) })
	p := d.window.content.(*player)
	until := func(what string, condition func() bool) {
		t.Helper()
		d.waitFor(what, func(*app) bool { return condition() })
	}
	eye := func() mgl64.Vec3 { return get(d, func(*app) mgl64.Vec3 { return p.viewport.camera.Eye }) }

	until("the first view", func() bool { return p.placed && p.viewport.result.Settled })
	d.inspect(func(*app) {
		if result := p.viewport.result; p.latest.Batches < 8 || result.Batches == 0 || result.Triangles != p.latest.Triangles {
			t.Errorf("the first view has %+v, and drew %d triangles and %d batches of props", p.latest.Counters, result.Triangles, result.Batches)
		}
	})
	start := eye()
	d.holding("i", func() { until("flight", func() bool { return p.viewport.camera.Eye[2] < start[2]-10 }) })
	until("the missing patch", func() bool { return len(warnings) > 0 })
	if !d.shows("Streaming/Patch 3, 3", "missing") {
		t.Errorf("no message among %q", d.labels())
	}
	d.drag("3", image.Pt(200, 250), image.Pt(200, 280))
	d.press("v")
	d.find("Viewport/Legend/Level of detail")
	d.choose("Streaming/Finest level", "Level 3")
	until("coarse ground", func() bool { return p.latest.Settled && p.latest.Draws[0].Level == 3 })

	d.click("Viewport/Walk")
	d.inspect(func(*app) { p.viewport.avatar.Feet, p.viewport.camera.Yaw = mgl64.Vec3{0, 8, 0}, 0 })
	until("the finest level", func() bool { return p.latest.Settled && p.latest.Draws[0].Level == 0 })
	d.holding("i", func() {
		from := get(d, func(*app) float64 { return p.clock })
		d.holding("shift", func() { until("a run of 14 m", func() bool { return p.clock > from+14/(hurry*walkingSpeed) }) })
	})
	// The rock is about 16 m across, so it stops the walker or turns it aside.
	at := eye()
	if ground := (at[0] + at[2] + 256) / 32; math.Hypot(at[0], at[2]) < 2 || math.Abs(at[0]) < 1 && at[2] < -11 || at[1] < ground+1.69 {
		t.Errorf("the walker's eye is at %v, over ground at %g m", at, ground)
	}

	d.press("Escape", "f")
	until("the first view again", func() bool { return p.placed && p.viewport.camera.Eye.Sub(start).Len() < 1 })
	until("rest", func() bool { return !p.waiting() && time.Since(d.window.lastInput) > linger })
	frames := func(*app) int { return d.window.frames }
	before := get(d, frames)
	if time.Sleep(300 * time.Millisecond); get(d, frames) > before+1 {
		t.Error("an idle viewer drew")
	}
	d.xdotool("key", "ctrl+q")
	if <-d.closed; len(warnings) != 1 || !strings.Contains(warnings[0], "patch_03_03") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestPlayStartsTheViewerOnTheExport(t *testing.T) {
	d, folder := launchOnHills(t), t.TempDir()
	d.press("ctrl+e")
	d.fill("Export/Folder", folder)
	d.click("Export/Export", "Export/Play")
	d.waitFor("the viewer", func(*app) bool { _, err := os.Stat(filepath.Join(folder, playedFile)); return err == nil })
	meshtest.Must(t, os.Remove(filepath.Join(folder, "manifest.json")))
	if d.click("Export/Play"); !d.shows("Cannot play the export/", "not an export") {
		t.Errorf("no complaint among %q", d.labels())
	}
}
