//go:build linux

package ui

import (
	"context"
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/spline"
	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func (d *driver) steps() (labels []string) {
	d.inspect(func(a *app) {
		all, done := a.doc.History()
		labels = all[:done]
	})
	return labels
}

// tap clicks the ground at (x, z).
func (d *driver) tap(x, z float64) {
	d.t.Helper()
	d.drag("1", d.ground(x, z))
}

func (d *driver) choose(list, entry string) {
	d.t.Helper()
	d.click(list, list+"/"+entry)
}

// reveal scrolls the panel that shows one control until it shows another.
func (d *driver) reveal(shown, wanted string) {
	d.t.Helper()
	d.moveTo(d.find(shown).Min.Add(image.Pt(-4, 4)))
	for range 12 {
		if get(d, func(a *app) bool { return a.kit.Places[wanted].Dy() > 15 }) {
			return
		}
		d.send("click", "5")
	}
}

func TestEveryBrushHasATool(t *testing.T) {
	for _, kind := range brush.Kinds() {
		if toolOf(kind) == nil {
			t.Errorf("no tool has the %s brush", kind)
		}
	}
}

func TestEachBrushSculptsAndItsRecipeRepeatsIt(t *testing.T) {
	d := launchOnHills(t)
	fresh := get(d, func(a *app) *editor.Document { return a.doc.Branch() })
	d.slide("Tool/Size", "90")
	d.slide("Tool/Strength", "1")
	for _, name := range []string{"Set height", "Slope", "Fill", "Cut", "Ramp", "Terrace", "Noise", "Sharpen", "Smudge", "Clone", "Stamp", "Hydraulic erode", "Thermal erode", "Erase"} {
		before, steps := d.surface(), len(d.steps())
		if d.click("Tools/" + name); name == "Clone" {
			d.holding("ctrl", func() { d.tap(200, 300) })
		}
		d.drag("1", d.ground(450, 550), d.ground(600, 620))
		if d.surface().Field().Equal(before.Field()) || len(d.steps()) != steps+1 {
			t.Errorf("%s left the ground as it was, or made the steps %q", name, d.steps()[steps:])
		}
	}
	path := filepath.Join(t.TempDir(), "done.json")
	d.chooseFile(saveDialog, path, "Save as recipe...")
	recipe, err := editor.ReadRecipe(path)
	meshtest.Must(t, err)
	meshtest.Must(t, recipe.Run(context.Background(), fresh, nil))
	d.wantSurface("compared with the recipe's", fresh.Surface())
}

func TestAStampIsShownBeforeItIsPlaced(t *testing.T) {
	d := launchOnHills(t)
	before := d.surface()
	d.click("Tools/Stamp")
	d.moveTo(d.ground(500, 600))
	shown := d.surface()
	if rise(before, shown, 500, 600) < 5 || len(d.steps()) > 0 || d.title()[0] == '*' {
		t.Fatalf("hovering raised the ground %v m, with steps %q and the title %q", rise(before, shown, 500, 600), d.steps(), d.title())
	}
	d.press("x")
	d.moveTo(middle(d.find("Tools/Raise")))
	d.wantSurface("with the pointer away", before)
	d.tap(500, 600)
	d.moveTo(middle(d.find("Tools/Raise")))
	d.wantSurface("after a click", shown)
}

func TestSymmetryMaskAndPresets(t *testing.T) {
	d := launchOnHills(t)
	before := d.surface()
	d.slide("Tool/Size", "80")
	d.slide("Tool/Strength", "1")
	d.press("k")
	d.hold(500, 300, 1)
	d.press("1")
	d.hold(500, 300, 0.1)
	if got := rise(before, d.surface(), 500, 300); got != 0 {
		t.Errorf("protected ground rose %v m", got)
	}
	d.choose("Tool/Symmetry", "Mirror west and east")
	d.hold(304, 704, 0.1)
	if west, east := rise(before, d.surface(), 304, 704), rise(before, d.surface(), 720, 704); west < 5 || math.Abs(west-east) > 1e-4 {
		t.Errorf("mirrored, the west rose %v m and the east %v m", west, east)
	}

	const name = "100%s ##soft"
	d.click("Tool/Presets")
	d.reveal("Tool/Size", "Tool/Save preset")
	d.fill("Tool/Name", name)
	d.press("Return", "2", "bracketleft")
	d.click("Tool/" + name)
	kept := get(d, func(a *app) []preset { return loadPreferences(a.prefs.path).Presets })
	if got := get(d, func(a *app) tools { return a.tools }); got.current.kind != brush.Raise || got.brush.Radius != 80 || len(kept) != 1 || kept[0].Name != name {
		t.Errorf("the preset gave %s of %v m, and is kept as %+v", got.current.name, got.brush.Radius, kept)
	}
}

func TestLayersAndHistory(t *testing.T) {
	d := launchOnHills(t)
	before := d.surface()
	layers := func() []editor.Layer { return get(d, func(a *app) []editor.Layer { return a.doc.Layers() }) }
	d.click("Layers/Add layer")
	d.hold(500, 600, 0.2)
	raised := d.surface()

	const name = "Hill %d ##2"
	d.click("Layers/Rename")
	d.find("Layers/Name")
	d.send("type", "--", name)
	d.press("Return")
	d.click("Layers/Hide " + name)
	d.wantSurface("with the layer hidden", before)
	d.tap(500, 600)
	if d.wantSurface("after a stroke in a hidden layer", before); !d.shows("Viewport/", "hidden") {
		t.Errorf("nothing says why among %q", d.labels())
	}
	d.click("Layers/Hide " + name)
	d.slide("Layers/Opacity", "50")
	if half, whole := rise(before, d.surface(), 500, 600), rise(before, raised, 500, 600); math.Abs(2*half-whole) > 1e-3 {
		t.Errorf("at 50%%, %v m of %v m is left", half, whole)
	}
	if d.click("Layers/Merge down"); len(layers()) != 1 {
		t.Errorf("after merging: %+v", layers())
	}
	d.click("Tabs/History")
	d.moveTo(middle(d.find("Tabs/History")).Add(image.Pt(0, 60)))
	d.send("click", "--repeat", "5", "4")
	d.click("History/2  Raise")
	d.wantSurface("at the second step", raised)
}

func TestARoadCanBeLaidAndMoved(t *testing.T) {
	d := launchOnHills(t)
	before := d.surface()
	road := func() spline.Path {
		return get(d, func(a *app) spline.Path { path, _ := a.selectedPath(); return path })
	}
	d.press("6")
	d.tap(150, 700)
	d.tap(850, 700)
	d.slide("Tool/Width", "30")
	straight := d.surface()
	if len(road().Points) != 2 || straight.Field().Equal(before.Field()) {
		t.Fatalf("two clicks made %+v", road())
	}
	on := get(d, func(a *app) image.Point {
		line := a.pathLine(a.tools.paths.place)
		at, _ := a.viewport.project(line[len(line)/2])
		return image.Pt(int(at.X), int(at.Y))
	})
	d.drag("1", on, d.ground(500, 200))
	if points := road().Points; len(points) != 3 || points[1].Z > 300 || rise(before, d.surface(), 500, 700) != 0 {
		t.Errorf("dragging the middle made %v, and left %v m of the old road", points, rise(before, d.surface(), 500, 700))
	}
	d.tap(900, 300)
	d.drag("1", middle(d.find("Viewport/Point 4")), middle(d.find("Viewport/Point 1")).Add(image.Pt(3, 2)))
	if points := road().Points; len(points) != 4 || points[3] != points[0] {
		t.Errorf("one end dropped on the other gave %v", points)
	}
	d.press("Delete")
	d.click("Viewport/Point 2")
	d.press("Delete")
	d.wantSurface("without the middle point", straight)
	d.reveal("Tool/Width", "Tool/Delete path")
	d.click("Tool/Delete path")
	d.wantSurface("without the road", before)
}

func TestOperationsArePreviewed(t *testing.T) {
	d := launchOnHills(t)
	d.press("ctrl+n")
	d.choose("New terrain/Land", "Mountains")
	d.choose("New terrain/Preset", "129 × 129  Unity, Godot")
	d.click("New terrain/Create")
	before := d.surface()
	if before.Range().Span() < 30 {
		t.Fatalf("the mountains span %v", before.Range())
	}
	try := func(name string) mesh.Surface {
		t.Helper()
		d.click("Menu/Terrain", "Terrain menu/"+name+"...")
		d.waitFor("the preview", func(a *app) bool { return a.preview == trial })
		return d.surface()
	}
	for _, kind := range operationKinds {
		// Remapping starts from settings that change nothing.
		if same := try(kind.name).Field().Equal(before.Field()); same != (kind.name == "Remap heights") {
			t.Errorf("%s leaves the ground as it was: %v", kind.name, same)
		}
		d.press("Escape")
		d.wantSurface("after dropping "+kind.name, before)
	}
	eroded := try("Hydraulic erosion")
	d.click("Tool/Show before")
	d.wantSurface("while comparing", before)
	d.click("Tool/Apply")
	d.waitFor("the layer", func(a *app) bool { return len(a.doc.Layers()) == 2 && !a.doc.Editing() })
	if d.wantSurface("once applied", eroded); eroded.Field().Equal(before.Field()) {
		t.Error("erosion changed nothing")
	}

	d.click("Menu/Terrain", "Terrain menu/Extend...")
	d.fill("Extend the world/East", "512")
	d.press("Return")
	if size := d.surface().Size(); size != image.Pt(193, 129) || !slices.Contains(d.steps(), "Extend") {
		t.Errorf("extended to %v by the steps %q", size, d.steps())
	}
}
