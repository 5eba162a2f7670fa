package editor

import (
	"image"
	"os"
	"regexp"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
)

func cook(t *testing.T, d *Document, text string) error {
	recipe, err := parseRecipe([]byte(text), ".")
	if err != nil {
		return err
	}
	return recipe.Run(t.Context(), d, nil)
}

func TestRecipeEqualsItsCommands(t *testing.T) {
	d, want := rough(t, 100, 100), rough(t, 100, 100)
	must(t, cook(t, d, "\ufeff"+`[
		{"op": "stroke", "brush": "raise", "radius": 40, "strength": 0.5, "points": [[100, 100, 0], [150, 120, 0.5]]},
		{"op": "stroke", "brush": "flatten", "radius": 25, "falloff": 0.2, "points": [[80, 90, 0], [90, 90, 0.3]]},
		{"op": "move-vertices", "vertices": [[3, 4], [5.0, 6e0]], "soft_radius": 9, "by": -2},
		{"op": "set-vertex-height", "vertices": [[7, 8]], "height": 12.5},
		{"op": "resample", "size": [9, 9]}, {"op": "undo"},
		{"op": "resample", "size": [199, 100]}, {"op": "undo"}, {"op": "redo"},
		{"op": "set-world", "height_range": [0, 300]},
		{"op": "set-world", "spacing": [4, 5]},
		{"op": "set-scene", "water": false, "ramp": [{"position": 0.5, "colour": [1, 0, 0.25]}],
		 "bookmarks": [{"name": "Map", "camera": {"mode": "top", "eye": [1, 2, 3], "distance": 50}}]}]`))
	do(t, want, Stroke{
		brush.Settings{Kind: brush.Raise, Radius: 40, Strength: 0.5, Falloff: brush.DefaultFalloff},
		[]brush.Point{{X: 100, Z: 100}, {X: 150, Z: 120, Seconds: 0.5}},
	})
	do(t, want, Stroke{
		brush.Settings{Kind: brush.Flatten, Radius: 25, Strength: 1, Falloff: 0.2, Height: float64(want.Surface().At(40, 45))},
		[]brush.Point{{X: 80, Z: 90}, {X: 90, Z: 90, Seconds: 0.3}},
	}, MoveVertices{[]image.Point{{3, 4}, {5, 6}}, 9, -2}, SetVertexHeight{[]image.Point{{7, 8}}, 0, 12.5},
		Resample{image.Pt(199, 100)}, SetWorld{mesh.Spacing{X: 4, Z: 5}, mesh.Range{High: 300}})
	scene := want.Scene()
	scene.Water, scene.Ramp = false, []RampStop{{0.5, [3]float32{1, 0, 0.25}}}
	scene.Bookmarks = []Bookmark{{"Map", camera.Camera{Mode: camera.Top, Eye: [3]float64{1, 2, 3}, Distance: 50}}}
	do(t, want, SetScene{scene})
	wantLikeness(t, d, look(t, want), "after the recipe")
}

func TestRecipeErrorsSayWhere(t *testing.T) {
	const stroke = `[{"op": "stroke", "brush": "raise", "radius": 5, `
	for _, c := range []struct{ text, want string }{
		{"", "line 1, column 1: unexpected end"},
		{"[\r\n {\"op\": \"é\",}]", "line 2, column 13: invalid character '}'"},
		{"[] []", "line 1, column 4"},
		{"\xff\xfe[\x00]\x00", "UTF-16"},
		{`[{"op": "add-layer", "name": "H` + "\xfc" + `gel"}]`, "not UTF-8"},
		{`{"op": "undo"}`, "expected a list"},
		{`null`, "expected a list"},
		{`[7]`, "step 1: expected an object"},
		{`[{}]`, `step 1: "op" is missing`},
		{`[{"op": "undo"}, {"op": "dig"}]`, `step 2: op "dig" is not one of add-layer, add-path,`},
		{`[{"op": "undo", "op": "undo"}]`, `"op" is given twice`},
		{`[{"op": "undo"}]`, "step 1 (undo): there is nothing to undo"},
		{`[{"op": "stroke", "brush": "raise", "Radius": 5}]`, `step 1 (stroke): unknown field "Radius": the fields are op, brush, radius,`},
		{`[{"op": "stroke", "brush": "dig", "radius": 5}]`, `brush "dig" is not one of`},
		{stroke + `"strength": "high"}]`, `"strength" must be a number, not "high"`},
		{stroke + `"strength": null}]`, `"strength" must not be null`},
		{stroke + `"strength": 2}]`, "strength 2 is not between 0 and 1"},
		{stroke + `"height": 2}]`, `the raise brush has no "height"`},
		{stroke + `"points": []}]`, `"points" is empty`},
		{stroke + `"points": [[1, 2, 0], [1, 2]]}]`, `"points" item 2 must be [x, z, seconds]`},
		{stroke + `"points": [[1, null, 0]]}]`, `"points" item 1: z must not be null`},
		{stroke + `"points": [[1, 2, 1], [1, 2, 0]]}]`, "step 1 (stroke): point 2: time runs backwards"},
		{stroke + `"points": [[1, 2, 0], [1, 2, 1e12]]}]`, "point 2: it comes 1e+12 s after"},
		{`[{"op": "move-vertices", "vertices": [[1.5, 2]], "by": 1}]`, "column must be a whole number, not 1.5"},
		{`[{"op": "set-vertex-height", "vertices": [[1, 2]]}]`, `"height" is missing`},
		{`[{"op": "resample", "size": [1, 9]}]`, "too small"},
		{`[{"op": "stroke", "brush": "clone", "radius": 5, "points": [[9, 9, 0]]}]`, `"source" is missing`},
		{`[{"op": "resample"}]`, `"size" is missing`},
		{`[{"op": "set-world"}]`, `it needs "spacing"`},
		{`[{"op": "set-world", "spacing": [0, 0]}]`, "a spacing of 0 m"},
		{`[{"op": "set-scene", "ramp": [{"position": 0, "color": [0, 0, 0]}]}]`, `"ramp" item 1: unknown field "color"`},
		{stroke + `"symmetry": "mirror"}]`, `symmetry "mirror"`},
		{stroke + `"slopes": {"low": 1, "High": 2}}]`, `"slopes" is not valid: unknown field "High": the fields are low, high, fade`},
		{stroke + `"source": [1, 2, 3]}]`, `"source" must be a list of 2, not [1, 2, 3]`},
		{stroke + `"seed": -1}]`, `"seed" must be a whole number from 0 up`},
		{stroke + `"footprint": "clod", "points": [[1, 2, 0]]}]`, `clod: there is no such file, and the built-in patterns are square,`},
		{`[{"op": "select-layer", "layer": "Hills"}]`, `no layer is named "Hills": the names are ["Sculpt"]`},
		{`[{"op": "merge-down", "layer": 1}]`, "there is no layer 1"},
		{`[{"op": "set-layer", "opacity": 80}]`, "opacity 80 is not between 0 and 1"},
		{`[{"op": "add-path", "kind": "road", "points": [[1]]}]`, `"points" item 1 must be [x, z] or [x, z, lift]`},
		{`[{"op": "add-path", "kind": "road", "points": [[1, "2"]]}]`, `"points" item 1 item 2 must be a number`},
		{`[{"op": "remove-path", "path": "Road"}]`, "the terrain has no paths"},
		{`[{"op": "erode", "amount": 2}]`, "step 1 (erode): "},
		{`[{"op": "generate"}]`, `"preset" is missing`},
		{`[{"op": "extend", "west": -3}]`, "crop the terrain"},
		{`[{"op": "reload"}]`, "no source file"},
		{`[{"op": "set-materials"}]`, `it needs "materials"`},
		{`[{"op": "add-props", "props": [{"model": "a.glb", "x": 1}]}]`, `"props" item 1: "z" is missing`},
		{`[{"op": "set-scene", "bookmarks": [{"name": "A", "camera": {}}]}]`, `bookmark "A": mode ""`},
	} {
		if err := cook(t, rough(t, 9, 9), c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestDocumentedRecipesRun(t *testing.T) {
	for _, example := range examples(t) {
		d := rough(t, 257, 257)
		if err := cook(t, d, example); err != nil || !d.Modified() {
			t.Errorf("%s\nchanged nothing, or failed: %v", example, err)
		}
	}
	for op := range recipeOps {
		if !strings.Contains(manual(t, "recipes"), "`"+op+"`") {
			t.Errorf("the manual lacks %s", op)
		}
	}
}

func manual(t testing.TB, page string) string {
	text, err := os.ReadFile("../docs/" + page + ".md")
	must(t, err)
	return string(text)
}

func examples(t testing.TB) (recipes []string) {
	for _, match := range regexp.MustCompile("(?s)```json(.*?)```").FindAllStringSubmatch(manual(t, "recipes")+manual(t, "brushes"), -1) {
		recipes = append(recipes, match[1])
	}
	if len(recipes) == 0 {
		t.Fatal("the manual has no examples")
	}
	return recipes
}

func TestRecipesChooseByNameAndKeepWhatTheyLeaveOut(t *testing.T) {
	d, want := rough(t, 60, 60), rough(t, 60, 60)
	must(t, cook(t, d, `[
		{"op": "add-layer", "name": "Town"}, {"op": "set-layer", "locked": true}, {"op": "set-layer", "layer": "town", "opacity": 0.5},
		{"op": "add-path", "kind": "road", "points": [[0, 0], [90, 90, 2]], "width": 5}, {"op": "set-path", "path": "Road", "grade": 0},
		{"op": "select-layer", "layer": 0}, {"op": "stroke", "brush": "ramp", "radius": 9, "points": [[20, 20, 0], [80, 40, 0]]},
		{"op": "set-wind", "from": 10}, {"op": "crop", "area": [2, 4, 100, 100]}, {"op": "set-world", "world_size": 200}]`))
	way := road(118, 0, 0, 90, 90)
	way.Width, way.Grade, way.Points[1].Lift = 5, 0, 2
	do(t, want, AddLayer{Name: "Town"}, SetLayer{Index: 1, Name: "Town", Locked: true, Opacity: 0.5}, AddPath{way})
	want.SelectLayer(0)
	ramp := brush.Settings{Kind: brush.Ramp, Radius: 9, Strength: 1, Falloff: brush.DefaultFalloff}
	ramp.Height, ramp.EndHeight = float64(want.Surface().At(10, 10)), float64(want.Surface().At(40, 20))
	wind := want.Wind()
	wind.From = 10
	do(t, want, Stroke{ramp, []brush.Point{{X: 20, Z: 20}, {X: 80, Z: 40}}}, SetWind{wind},
		Repair{Repairs{Crop: image.Rect(1, 2, 52, 53)}}, SetWorld{mesh.Spacing{X: 4, Z: 4}, want.Range()})
	wantLikeness(t, d, look(t, want), "after the recipe")
}

func FuzzParseRecipe(f *testing.F) {
	for _, example := range examples(f) {
		f.Add([]byte(example))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if recipe, err := parseRecipe(text, "."); (recipe == nil) == (err == nil) {
			t.Errorf("got %v and %v", recipe, err)
		}
	})
}

func TestARecipeWarnsOfLostSculpting(t *testing.T) {
	d := rough(t, 40, 40)
	must(t, cook(t, d, `[{"op": "resample", "size": [30, 30]},
		{"op": "stroke", "brush": "clone", "radius": 9, "source": [0, 0], "points": [[30, 30, 0], [30, 30, 1]]},
		{"op": "resample", "size": [50, 50]}, {"op": "resample", "size": [60, 20]}]`))
	if got := d.Warnings(); len(got) != 1 || !strings.Contains(got[0], "50 x 50 to 60 x 20") {
		t.Errorf("the warnings are %q", got)
	}
	replay(t, d, rough(t, 40, 40), t.TempDir())
}
