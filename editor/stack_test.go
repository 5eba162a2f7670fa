package editor

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/erosion"
	"terrain-editor/brush/filter"
	"terrain-editor/brush/noise"
	"terrain-editor/brush/spline"
	"terrain-editor/mesh"
	"terrain-editor/mesh/splat"
)

// road runs through places given as x, z, x, z and so on, on a terrain so many metres wide.
func road(terrainWidth float64, places ...float64) spline.Path {
	path := spline.Default(spline.Road, terrainWidth)
	for place := range slices.Chunk(places, 2) {
		path.Points = append(path.Points, spline.Point{X: place[0], Z: place[1]})
	}
	return path
}

func wantRefusal(t *testing.T, d *Document, command Command, want string) {
	t.Helper()
	before := look(t, d)
	if err := d.Do(t.Context(), command); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s gave %v, want %q", command.label(), err, want)
	}
	wantLikeness(t, d, before, "after a refusal")
}

func wantStack(t *testing.T, d *Document, names string, active int) {
	t.Helper()
	if got := strings.Join(d.state.layerNames(), ", "); got != names || d.ActiveLayer() != active {
		t.Errorf("the stack is %s with %d active, want %s with %d", got, d.ActiveLayer(), names, active)
	}
}

func TestTheActiveLayerFollowsTheStack(t *testing.T) {
	d := rough(t, 40, 40)
	do(t, d, AddLayer{}, AddPath{road(80, 0, 0, 80, 80)}, AddLayer{Name: "Village"})
	wantStack(t, d, "Sculpt, Sculpt 2, Village, Paths", 2)
	do(t, d, MoveLayer{0, 3})
	wantStack(t, d, "Sculpt 2, Village, Paths, Sculpt", 1)
	do(t, d, RemoveLayer{1})
	wantStack(t, d, "Sculpt 2, Paths, Sculpt", 0)
	d.Undo()
	wantStack(t, d, "Sculpt 2, Village, Paths, Sculpt", 1)
	do(t, d, held(brush.Raise, 9, 9, 9, 0))
	d.SelectLayer(3)
	d.SelectLayer(4)
	d.Undo()
	wantStack(t, d, "Sculpt 2, Village, Paths, Sculpt", 3)
	if labels, done := d.History(); done != 4 || !slices.Equal(labels, []string{"Add layer", "Add road", "Add layer", "Move layer", "Raise"}) {
		t.Errorf("the history is %q, with %d done", labels, done)
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	d, dab, way := rough(t, 40, 40), held(brush.Raise, 9, 9, 9, 0), road(80, 0, 0, 80, 80)
	wantRefusal(t, d, RemoveLayer{0}, "add another")
	wantRefusal(t, d, MergeDown{0}, "no layer below")
	wantRefusal(t, d, held(brush.Paint, 9, 9, 9, 0), "add some first")
	wantRefusal(t, d, SetLayer{Name: "A", Opacity: math.NaN()}, "opacity NaN")
	wantRefusal(t, d, SetLayer{}, "needs a name")
	wantRefusal(t, d, MoveLayer{0, 1}, "no layer 1")
	wantRefusal(t, d, AddLayer{Kind: "holes", Name: "A"}, `kind "holes"`)
	wantRefusal(t, d, AddPath{}, `path kind ""`)
	wantRefusal(t, d, RemovePath{}, "has no path 0")
	do(t, d, AddLayer{}, AddPath{way})
	for want, set := range map[string]SetLayer{"show it": {Hidden: true, Opacity: 1}, "unlock it": {Locked: true, Opacity: 1}, "raise it": {}} {
		set.Name = "Held"
		for set.Index = range 3 {
			do(t, d, set)
		}
		for _, command := range []Command{dab, MoveVertices{Vertices: []image.Point{{1, 1}}, By: 1}, MergeDown{1}, SetPath{2, 0, way}, AddPath{way}} {
			wantRefusal(t, d, command, want)
		}
		if d.CanSculpt() == nil || d.BeginStroke(dab.Brush) == nil || d.Editing() {
			t.Errorf("a stroke began though it needs to %s", want)
		}
		do(t, d, held(brush.Protect, 9, 9, 9, 0), ClearMask{}) // the mask belongs to no layer
		d.JumpTo(2)
	}
	d.SelectLayer(2)
	wantRefusal(t, d, dab, "choose a sculpt layer")
	do(t, d, AddLayer{})
	wantRefusal(t, d, MergeDown{3}, "holds only paths")
}

func TestMergingDownKeepsTheGround(t *testing.T) {
	d := rough(t, 150, 140)
	way := road(1000, 0, 0, 300, 280)
	way.Material = "gravel"
	do(t, d, SetMaterials{splat.Defaults(d.Range(), 0)}, held(brush.Flatten, 100, 100, 90, 0.1), SetLayer{Name: "Low", Opacity: 0.6},
		Erode{erosion.DefaultHydraulic()}, held(brush.Flatten, 160, 120, 90, 0.1), SetLayer{Index: 1, Name: "High", Opacity: 0.7},
		AddPath{way}, held(brush.Paint, 150, 140, 30, 0.05))
	d.SelectLayer(2)
	do(t, d, AddLayer{Kind: PathLayer}, AddPath{road(1000, 300, 0, 0, 280)})
	wantRefusal(t, d, MergeDown{3}, "would change the ground")
	do(t, d, SetPath{3, 0, road(300, 250, 10, 290, 40)})

	before, flow := d.Surface().Snapshot(), d.Flow()
	weigh := func() []splat.Weights {
		weights := make([]splat.Weights, 150*140)
		must(t, d.Cover().Weigh(before, image.Point{}, 1, before.Size(), weights))
		return weights
	}
	weights := weigh()
	for index := 3; index > 0; index-- {
		do(t, d, MergeDown{index})
		checkHeights(t, d.Surface(), 1e-4, before.At)
	}
	wantStack(t, d, "Low", 0)
	for i, now := range weigh() {
		for m := range now {
			if math.Abs(float64(now[m])-float64(weights[i][m])) > 2 {
				t.Fatalf("the weights of sample %d went from %v to %v", i, weights[i], now)
			}
		}
	}
	if d.Flow() != flow || flow == nil {
		t.Error("the flow was lost")
	}
}

func TestAPathGivesBackTheGround(t *testing.T) {
	d := rough(t, 200, 200)
	bare := d.Surface().Snapshot()
	do(t, d, AddPath{road(1000, 20, 20, 380, 60)})
	laid := look(t, d)
	for z := 100.0; z < 400; z += 100 {
		must(t, d.Preview(SetPath{1, 0, road(1000, 20, 380, 380, z)}))
	}
	north := image.Rect(0, 0, 200, 60)
	if d.state.composite.Equal(bare.Field()) || !d.state.composite.EqualIn(bare.Field(), north) {
		t.Error("the road is gone, or still where it was")
	}
	d.Rollback()
	wantLikeness(t, d, laid, "after a drag was given up")
	level := d.Course(1, 0).Line()[0].Y()
	do(t, d, held(brush.Raise, 200, 200, 2000, 0))
	if rise := d.Course(1, 0).Line()[0].Y() - level; math.Abs(rise-2000.0/60) > 0.01 || d.Course(1, 1) != nil || d.Course(0, 0) != nil {
		t.Errorf("the road rose by %v m with its ground", rise)
	}
}

func TestOperationsSpareTheMaskAndRideOnTheBase(t *testing.T) {
	s := rough(t, 90, 80).Surface()
	for _, op := range []operation{
		Erode{erosion.Hydraulic{Amount: 1, Scale: 0.5, Sediment: 1, SeaLevel: -1000}}, Weather{erosion.Thermal{Talus: 5, Amount: 0.2}}, SmoothAll{filter.DefaultSmooth(s)},
		TerraceAll{filter.DefaultTerrace(s)}, RemapAll{filter.Remap{From: [2]float64{0, 9}, To: [2]float64{9, 0}, Gamma: 1}},
		MakeIsland{filter.Island{Coast: 1, Floor: -90}}, MakeTileable{filter.Tileable{Border: 0.5}},
	} {
		d := rough(t, 90, 80)
		do(t, d, held(brush.Protect, 60, 60, 30, 3))
		plan := d.Plan(op)
		must(t, plan.Run(t.Context(), nil))
		must(t, d.PreviewPlan(plan))
		wantStack(t, d, "Sculpt, "+op.layerName(), 1)
		must(t, d.Apply(plan))
		if ground := d.Surface().Field(); ground.Equal(s.Field()) || !ground.EqualIn(s.Field(), image.Rect(27, 27, 34, 34)) {
			t.Errorf("%s changed nothing, or what the mask protects", op.label())
		}
		_, erodes := op.(Erode)
		if (d.Flow() != nil) != erodes || erodes && d.Deposit().At(30, 30) != 0 {
			t.Errorf("%s has the wrong maps", op.label())
		}
		before := d.Surface().Snapshot()
		d.SelectLayer(0)
		do(t, d, ClearMask{}, MoveVertices{Vertices: []image.Point{{45, 40}}, By: 5}, SetLayer{Index: 1, Name: "Locked", Locked: true, Opacity: 1})
		if rise := d.Surface().At(45, 40) - before.At(45, 40); math.Abs(float64(rise)-5) > 0.02 {
			t.Errorf("under %s, the ground rose by %v m", op.label(), rise)
		}
		if do(t, d, SetLayer{Index: 1, Name: "Hidden", Hidden: true}); d.Flow() != nil || d.PreviewPlan(plan) == nil {
			t.Errorf("%s shows its flow when hidden, or its old plan was taken", op.label())
		}
	}
}

func TestTileableEdgesAreEqualAndStaySo(t *testing.T) {
	d, tile := rough(t, 150, 131), MakeTileable{filter.Tileable{Border: 0.2}}
	do(t, d, AddPath{road(1000, 0, 50, 200, 260)}, held(brush.Protect, 0, 100, 20, 1))
	wantRefusal(t, d, tile, "unprotect it")
	do(t, d, ClearMask{}, tile)
	d.SelectLayer(0)
	for _, command := range []Command{ClearMask{}, held(brush.Raise, 0, 0, 90, 0.1), Generate{noise.Hills, 1}, MergeDown{1}, MergeDown{1}} {
		do(t, d, command)
		for s, i := d.Surface(), 0; i < 150; i++ {
			if s.At(i, 0) != s.At(i, 130) || s.At(0, i) != s.At(149, i) {
				t.Fatalf("after %s, the edges differ at %d", command.label(), i)
			}
		}
	}
}

func TestGeneratingReplacesOnlyTheBase(t *testing.T) {
	island := Generate{noise.Island, 4}
	fresh, err := NewGenerated(t.Context(), image.Pt(140, 70), mesh.Spacing{X: 2, Z: 2}, mesh.Range{High: 255}, island, nil)
	must(t, err)
	if s := fresh.Surface(); float64(s.At(70, 35)) <= fresh.Scene().SeaLevel || float64(s.At(20, 35)) > fresh.Scene().SeaLevel || fresh.Modified() {
		t.Errorf("the island is not in the middle: it is %v m there", s.At(70, 35))
	}
	d := open(t, paint(t, t.TempDir(), "hills.png", 70, 140, dome), metreLevels)
	do(t, d, Repair{Repairs{Turns: 1}}, SetVertexHeight{Vertices: []image.Point{{3, 3}}, Height: 77}, island)
	if d.Surface().At(3, 3) != 77 || d.Source().Linked {
		t.Error("the sculpting went, or the link stayed")
	}
	do(t, d, SetLayer{Name: "Hidden", Hidden: true})
	checkHeights(t, d.Surface(), 0, fresh.Surface().At)
	wantRefusal(t, d, Generate{Preset: "moon"}, `"moon"`)
}
