//go:build linux

package ui

import (
	"path/filepath"
	"testing"

	"terrain-editor/brush"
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
