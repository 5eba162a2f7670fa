//go:build linux

package ui

import (
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/mesh/splat"
)

func TestEveryKeyIsBoundOnceAndReadsBack(t *testing.T) {
	a := &app{shell: &shell{prefs: &preferences{}}}
	a.addCommands()
	labels := map[string]bool{}
	for _, c := range a.commands.all {
		if labels[c.label] {
			t.Errorf("two commands are called %q", c.label)
		}
		labels[c.label] = true
		for _, key := range c.keys {
			if first := a.commands.boundTo(key); first != c || parseChord(key.String()) != key {
				t.Errorf("%s of %q belongs to %q, and reads back as %v", key, c.label, first.label, parseChord(key.String()))
			}
		}
	}
}

func TestTheFirstRunAndWhatTheSecondRemembers(t *testing.T) {
	preferencesFile := filepath.Join(t.TempDir(), "preferences.json")
	hills, _ := paint(t, "100%s ##hills.png")
	d := launchWith(t, hills, preferencesFile)
	d.click("First steps/Got it")
	d.press("F1")
	d.click("Keys and mouse/Lower")
	if d.press("x"); !d.shows("X was taken from Wireframe") {
		t.Errorf("nothing tells of the clash among %q", d.labels())
	}
	d.press("Escape")
	d.close()

	d = launchWith(t, "", preferencesFile)
	d.press("x")
	if d.shows("First steps/") || !get(d, func(a *app) bool { return a.tools.current.kind == brush.Lower && !a.viewport.options.Wireframe }) {
		t.Error("the hint is back, or X has its old meaning")
	}
	d.click("Menu/File", "File menu/Open recent", "Open recent menu/100%s ##hills.png")
	d.find("Import heightmap/100%s ##hills.png")
}

// reachAll scrolls with the pointer at a place until each control of a window has been in view.
func (d *driver) reachAll(window string, wheels ...image.Point) {
	d.t.Helper()
	const least = 24 // pixels of it, each way
	seen := map[string]bool{}
	unseen := func() (labels []string) {
		d.inspect(func(a *app) {
			screen := image.Rectangle{Max: image.Pt(d.window.handle.GetSize())}
			for label, place := range a.kit.Places {
				if place = place.Intersect(screen); strings.HasPrefix(label, window+"/") {
					seen[label] = seen[label] || min(place.Dx(), place.Dy()) >= least
				}
			}
		})
		return slices.DeleteFunc(slices.Sorted(maps.Keys(seen)), func(label string) bool { return seen[label] })
	}
	for _, at := range wheels {
		for turns := 0; len(unseen()) > 0 && turns < 20; turns++ {
			d.moveTo(at)
			d.send("click", "5")
		}
	}
	if left := unseen(); len(left) > 0 || len(seen) == 0 {
		d.t.Errorf("of %d controls in %s, these are out of reach: %q", len(seen), window, left)
	}
}

func TestEveryControlIsInReachOnASmallScreenAtDoubleScale(t *testing.T) {
	prefs := preferences{Width: 1280, Height: 720, Scale: 2, path: filepath.Join(t.TempDir(), "preferences.json")}
	prefs.save()
	hills, _ := paint(t, "hills.png")
	d := launchWith(t, hills, prefs.path)
	d.reachAll("First steps")
	d.click("First steps/Got it")
	d.reachAll("Viewport")
	d.reachAll("Tools", middle(d.find("Tools/Raise")))
	d.inspect(func(a *app) { a.do(editor.SetMaterials{Materials: splat.Defaults(a.doc.Range(), 0)}) })
	below := func(tab string) image.Point { return image.Pt(d.find("Tabs/Tool").Min.X, d.find("Tabs/"+tab).Max.Y+30) }
	for _, panel := range slices.Concat(upperPanels, lowerPanels) {
		if d.click("Tabs/" + panel); panel != topViewPanel {
			d.reachAll(panel, below(panel))
		}
	}
	for _, key := range []string{"t", "u"} { // the longest of the tools' panels
		d.press(key)
		d.moveTo(below(toolPanel))
		d.send("click", "--repeat", "20", "--delay", "5", "4")
		d.reachAll(toolPanel, below(toolPanel))
	}
	for _, menu := range []string{"File", "Terrain", "Tools", "Window"} {
		d.click("Menu/" + menu)
		d.reachAll(menu+" menu", image.Pt(450, 250))
		d.press("Escape")
	}
	d.press("ctrl+z") // with nothing unsaved, nothing asks
	left, right := image.Pt(300, 300), image.Pt(900, 300)
	for key, window := range map[string]string{
		"ctrl+n": "New terrain", "ctrl+r": "Change resolution", "ctrl+comma": "Preferences", "ctrl+e": "Export", "F1": "Keys and mouse",
	} {
		d.press(key)
		d.reachAll(window, right, left)
		d.press("Escape")
	}
	d.drop(hills)
	d.reachAll("Import heightmap", right, left)
}
