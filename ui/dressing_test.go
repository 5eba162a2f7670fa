//go:build linux

package ui

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/editor/props"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

func (d *driver) props() []props.Placement {
	return get(d, func(a *app) []props.Placement { return a.doc.Props() })
}

func TestDressingReachesTheProjectAndTheExport(t *testing.T) {
	d := launchOnHills(t)
	d.press("b")
	d.click("Tool/Add grass, rock, gravel, sand and snow", "Tool/Snow")
	d.slide("Tool/Strength", "1")
	d.hold(500, 600, 1)

	d.press("u")
	d.drag("1", d.ground(200, 700), d.ground(400, 800))
	strewn := len(d.props())
	d.holding("ctrl", func() { d.tap(200, 700) })
	if left := len(d.props()); left == 0 || left >= strewn {
		t.Errorf("of %d scattered props, erasing one end left %d", strewn, left)
	}
	d.click("Tabs/Wind")
	d.slide("Wind/Speed", "42")

	path := filepath.Join(t.TempDir(), "dressed.terrain")
	d.chooseFile(saveDialog, path, "ctrl+s")
	saved, err := editor.Open(t.Context(), path, editor.OpenOptions{})
	meshtest.Must(t, err)
	weights := make([]splat.Weights, 1)
	meshtest.Must(t, saved.Cover().Weigh(saved.Surface(), image.Pt(62, 75), 1, image.Pt(1, 1), weights))
	if weights[0][4] < 250 || !slices.Equal(saved.Props(), d.props()) || saved.Wind().Speed != 42 {
		t.Errorf("saved: weights %v, %d props, wind %v", weights[0], len(saved.Props()), saved.Wind())
	}

	d.press("ctrl+e")
	d.click("Export/Export")
	folder := get(d, func(a *app) string { return a.export.draft.Folder })
	for _, part := range []string{"colour", "splat0", "splat1", "props", "models"} {
		if files, err := os.ReadDir(filepath.Join(folder, part)); len(files) == 0 {
			t.Errorf("the export has no %s: %v", part, err)
		}
	}
	if report := get(d, func(a *app) *exportOutcome { return a.export.outcome }).report; report.FailureCount > 0 {
		t.Errorf("verifying found %v", report.Failures)
	}
}

func TestPropsAreHandledWithTheMouse(t *testing.T) {
	d := launchOnHills(t)
	d.press("o")
	d.choose("Tool/Place", "Rock")
	d.tap(500, 600)
	d.reveal("Tool/Place", "Tool/Scale")
	d.slide("Tool/Scale", "30")
	from := middle(d.find("Viewport/Prop 1"))
	d.drag("1", from, from.Add(image.Pt(60, 0)))
	d.holding("ctrl", func() { d.drag("1", d.ground(200, 800), d.ground(200, 800).Add(image.Pt(90, 0))) })
	if all := d.props(); len(all) != 1 || all[0].Model != "builtin:rock" || math.Hypot(all[0].X-500, all[0].Z-600) < 30 || all[0].Yaw != 90 {
		t.Fatalf("placed, moved and turned: %+v", all)
	}
	foot := func() float64 { return get(d, func(a *app) float64 { return a.dressing.world.Box(0).Min[1] }) }
	low, rock := foot(), d.props()[0]
	d.press("1")
	d.hold(rock.X, rock.Z, 0.5)
	if foot() < low+3 {
		t.Errorf("on raised ground, the rock's foot went from %v to %v m", low, foot())
	}
	d.press("o", "ctrl+d")
	if all := d.props(); len(all) != 2 || all[1].Scale != 30 || all[1].X <= all[0].X {
		t.Errorf("duplicated: %+v", all)
	}
	if d.press("Delete"); !slices.Equal(d.props(), []props.Placement{rock}) {
		t.Errorf("after deleting the copy: %+v", d.props())
	}

	broken := filepath.Join(t.TempDir(), "broken %s.glb")
	meshtest.Must(t, os.WriteFile(broken, []byte("glTF"), 0o600))
	if d.drop(broken); !d.shows("Cannot open/", "broken %s.glb") {
		t.Errorf("a broken model gets no message among %q", d.labels())
	}
}
