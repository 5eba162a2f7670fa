package editor

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/spline"
	"terrain-editor/editor/props"
	"terrain-editor/io/export"
	"terrain-editor/io/project"
	"terrain-editor/io/texture"
	"terrain-editor/mesh/splat"
)

// forest returns trees a metre apart, in rows of 250.
func forest(count int) (trees []props.Placement) {
	for i := range count {
		trees = append(trees, props.Place("builtin:tree", float64(i%250), float64(i/250)))
		trees[i].Yaw = float64(i) / 7
	}
	return trees
}

func TestPaintAndPathsStayWithTheirMaterial(t *testing.T) {
	d, way, dab := rough(t, 100, 100), road(1000, 0, 150, 200, 150), held(brush.Paint, 50, 50, 20, 2)
	materials := []splat.Material{{Name: "Grass", Metres: 1}, {Name: "Mud", Metres: 1}, {Name: "Tar", Metres: 1}}
	way.Material, dab.Brush.Material = "tar", 1
	want := func(painted, laid int) {
		t.Helper()
		cover := d.Cover()
		for m := range cover.Materials {
			if (cover.Paint[m] != nil && cover.Paint[m].At(25, 25) > 0.9) != (m == painted) || (cover.Laid[m] != nil && cover.Laid[m].At(50, 75) > 0.9) != (m == laid) {
				t.Errorf("after %s, material %d is wrong", d.UndoLabel(), m)
			}
		}
	}
	do(t, d, AddPath{way}, SetMaterials{materials})
	d.TakeChange()
	do(t, d, dab)
	if change := d.TakeChange(); !change.Region.Empty() || len(change.PaintedParts) == 0 {
		t.Errorf("painting reported %+v", change)
	}
	want(1, 2)
	materials[2].Name = "Asphalt"
	do(t, d, SetMaterials{materials})
	want(1, 2)
	do(t, d, MoveMaterial{2, 0})
	want(2, 0)
	do(t, d, RemoveMaterial{1})
	want(1, 0)
	do(t, d, SetMaterials{d.Cover().Materials[:1]}, SetMaterials{materials})
	want(-1, 2)
	dab.Brush.Material = 3
	wantRefusal(t, d, dab, "no material 3")
	wantRefusal(t, d, SetMaterials{slices.Repeat(materials, 3)}, "the limit is 8")
}

func TestPropCommands(t *testing.T) {
	d, trees, rock := rough(t, 150, 150), forest(1000), props.Place("builtin:rock", 10, 1.5)
	do(t, d, AddProps{trees})
	first := d.Props()
	if do(t, d, held(brush.Raise, 9, 9, 9, 0), SetProps{[]int{4}, trees[4:5]}); &d.Props()[0] != &first[0] || d.UndoLabel() != "Raise" {
		t.Error("the props are another slice though none changed")
	}
	do(t, d, SetProps{[]int{700}, []props.Placement{rock}}, RemoveProps{[]int{999, 0}})
	stroke := [][2]float64{}
	for x := range 41 {
		stroke = append(stroke, [2]float64{5 + float64(x)/2, 1.5})
	}
	do(t, d, EraseProps{0.6, "builtin:tree", stroke})
	want := slices.Clone(trees)
	want[700] = rock
	want = slices.DeleteFunc(want[1:999], func(p props.Placement) bool { return (p.Z == 1 || p.Z == 2) && p.X >= 5 && p.X <= 25 })
	if !slices.Equal(d.Props(), want) || !slices.Equal(first, trees) {
		t.Errorf("%d props are left, want %d; or the first slice was written to", len(d.Props()), len(want))
	}
	rock.X = math.NaN()
	wantRefusal(t, d, AddProps{[]props.Placement{rock}}, "prop 0")
	wantRefusal(t, d, SetProps{[]int{1}, nil}, "1 indices for 0 props")
	wantRefusal(t, d, RemoveProps{[]int{-1}}, "no prop -1")
	wantRefusal(t, d, EraseProps{Radius: 1, Points: [][2]float64{{0, math.Inf(1)}}}, "point 1")
	wantRefusal(t, d, ScatterProps{}, "model")
}

func TestEditingOnePropOfManyCostsLittleUndo(t *testing.T) {
	d := rough(t, 9, 9)
	do(t, d, AddProps{forest(50_000)})
	for i := range 10 {
		do(t, d, SetProps{[]int{1 + 4000*i}, forest(1)}, RemoveProps{[]int{3000 * i}})
	}
	if bytes := d.UndoBytes(); bytes > 1<<20 || bytes < 100<<10 {
		t.Errorf("twenty edits count as %d bytes", bytes)
	}
}

func TestDressingPutsATravellerOnItsRoute(t *testing.T) {
	d, boat := rough(t, 100, 100), props.Place("builtin:boat", 80, 70)
	boat.Route, boat.Speed = "Road", 10
	way := road(1000, 20, 50, 180, 50)
	do(t, d, AddPath{way}, AddProps{[]props.Placement{boat}}, SetWind{props.Wind{Speed: 40, From: 90}}, SetMaterials{splat.Defaults(d.Range(), 0)})
	way.Name = "Ferry"
	do(t, d, SetPath{1, 0, way})
	begin(t, d, held(brush.Paint, 20, 20, 10, 0.05))
	dressing := d.Dressing()
	share := dressing.Cover.Paint[0].At(10, 10)
	must(t, d.ExtendStroke(brush.Point{X: 20, Z: 20, Seconds: 1}))
	if p := dressing.Props[0]; math.Hypot(p.X-80, p.Z-50) > 1e-6 || math.Abs(p.Yaw-90) > 1e-6 || !p.Floats || dressing.Wind.Speed != 40 || d.Props()[0].Route != "Ferry" {
		t.Errorf("the boat is %+v", p)
	}
	if journey := dressing.Props[0].Journey; journey != (export.Journey{Route: "Ferry", Speed: 10}) || len(dressing.Routes) != 1 || dressing.Routes[0].Name != "Ferry" {
		t.Errorf("the boat's journey is %+v, among %d routes", journey, len(dressing.Routes))
	}
	if look, scene := dressing.Look, d.Scene(); look.SunAzimuth != scene.SunAzimuth || look.Haze != scene.Haze || RampStop(look.Ramp[1]) != scene.Ramp[1] {
		t.Errorf("the look is %+v", look)
	}
	if dressing.Cover.Paint[0].At(10, 10) != share || d.Cover().Paint[0].At(10, 10) == share {
		t.Error("the stroke reached a dressing taken before")
	}
}

func TestAMovedProjectFindsItsFiles(t *testing.T) {
	root, d := t.TempDir(), rough(t, 9, 9)
	old, moved := filepath.Join(root, "old"), filepath.Join(root, "neu ü")
	must(t, os.Mkdir(old, 0o700))
	t.Chdir(old)
	do(t, d, SetMaterials{[]splat.Material{{Name: "A", Metres: 1, Colour: "builtin:grass", Normal: "art/n.png"}}},
		SetDrape{texture.Drape{Path: "photo.jpg"}}, AddProps{[]props.Placement{props.Place("./builtin:x.glb", 1, 2)}})
	t.Chdir(root)
	saved(t, d, old)
	must(t, os.Rename(old, moved))
	d = open(t, filepath.Join("neu ü", "saved.terrain"), OpenOptions{})
	m := d.Cover().Materials[0]
	got := []string{m.Colour, m.Normal, d.Drape().Path, d.Props()[0].Model}
	if !slices.Equal(got, []string{"builtin:grass", filepath.Join(moved, "art", "n.png"), filepath.Join(moved, "photo.jpg"), filepath.Join(moved, "builtin:x.glb")}) {
		t.Errorf("the files are %q", got)
	}
}

func TestUnusableSectionsOfAProject(t *testing.T) {
	d := rough(t, 9, 9)
	do(t, d, AddPath{road(100, 0, 0, 9, 9)})
	path := save(t, d, "odd.terrain")
	p, err := project.Read(t.Context(), path, nil)
	must(t, err)
	p.Materials, p.Props = []byte(`{"materials": [{"metres": -1}]}`), []byte(`{"props": [{"model": "a.glb"}]}`)
	must(t, project.Write(t.Context(), path, p, nil))
	reopened := open(t, path, OpenOptions{})
	if wantLikeness(t, reopened, look(t, d), "reopened"); len(reopened.Warnings()) != 2 {
		t.Errorf("the warnings are %q", reopened.Warnings())
	}
	for paths, want := range map[string]string{`[{"camber": 1}]`: `unknown field "camber"`, `[{"kind": "canal"}]`: `kind "canal"`} {
		p.Layers[1].Paths = []byte(paths)
		must(t, project.Write(t.Context(), path, p, nil))
		if _, err := Open(t.Context(), path, OpenOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestScatteringLeavesRoadsAndRiversClear(t *testing.T) {
	for _, c := range []struct {
		kind          spline.Kind
		hidden, clear bool
	}{{spline.Road, false, true}, {spline.River, false, true}, {spline.Road, true, false}, {spline.Ridge, false, false}} {
		d, path, wood := rough(t, 101, 101), spline.Default(c.kind, 1000), props.DefaultScatter()
		path.Points, path.Width, path.Shoulder, path.Symmetry = []spline.Point{{X: 51, Z: -10}, {X: 51, Z: 210}}, 12, 4, "mirror-x"
		wood.Radius, wood.Density, wood.Spacing, wood.Slopes = 200, 1000, 0, nil
		do(t, d, AddPath{path})
		do(t, d, SetLayer{Index: 1, Name: "Ways", Hidden: c.hidden, Opacity: 1}, ScatterProps{wood, [][2]float64{{100, 100}}})
		nearest := math.Inf(1)
		for _, p := range d.Props() {
			nearest = min(nearest, math.Abs(p.X-51), math.Abs(p.X-149))
		}
		if nearest > 6 != c.clear || nearest > 12 {
			t.Errorf("%+v: the nearest tree is %g m from the middle", c, nearest)
		}
	}
}

func TestNamingAPathLeavesStandingPropsAlone(t *testing.T) {
	d, way := rough(t, 100, 100), road(10, 0, 150, 200, 150)
	do(t, d, AddPath{way}, AddProps{forest(1)})
	d.state.changePaths(func(p *spline.Path) { p.Name = "" }) // as a project file may have it
	way.Name = "High Street"
	do(t, d, SetPath{d.PathLayer(), 0, way})
	if route := d.Props()[0].Route; route != "" {
		t.Errorf("the tree travels along %q", route)
	}
}
