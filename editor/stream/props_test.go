package stream_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/editor/stream"
	"terrain-editor/editor/walk"
	"terrain-editor/io/export"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func dressed(t *testing.T) (mesh.Surface, string) {
	return hills(t, export.Options{
		Settings: export.Settings{Format: export.R32, Patch: 8, Centre: true},
		Dressing: export.Dressing{Wind: export.Wind{Speed: 30, From: 90}, Props: []export.Prop{
			{Model: "builtin:rock", X: 31, Z: 40, Scale: 3, Collision: "solid"},
			{Model: "builtin:flag", X: 181, Z: 170, Lift: 2, Scale: 1, Collision: "none"},
		}},
	})
}

func TestPropsComeAndGoWithTheirPatches(t *testing.T) {
	surface, dir := dressed(t)
	p := play(t, openExport(t, dir), func(s *stream.Settings) { s.ViewDistance, s.Finest = 30, 3 })
	west, north := p.Corner()
	// feet returns the heights of the origins of the props near a place.
	feet := func(x, z float64, walking bool) (heights []float64) {
		eye := mgl64.Vec3{west + x, 25, north + z}
		p.settle(stream.View{Eye: eye, Walking: walking})
		for _, batch := range p.Props().Visible(mesh.Frustum{}, eye, 1000) {
			if node := batch.Node; node == slices.IndexFunc(batch.Model.Nodes, func(n model.Node) bool { return n.Mesh >= 0 }) {
				for _, transform := range batch.Transforms {
					heights = append(heights, eye[1]+float64(transform.Mul4(batch.Model.Rest()[node].Inv()).Col(3)[1]))
				}
			}
		}
		return heights
	}
	rock, _ := surface.Ground(31, 40)
	flag, _ := surface.Ground(181, 170)
	coarse, fine, far, back := feet(31, 40, false), feet(31, 40, true), feet(181, 170, true), feet(31, 40, true)
	if len(coarse) != 1 || len(fine) != 1 || len(far) != 1 || coarse[0] == fine[0] || math.Abs(fine[0]-rock) > 1e-3 || math.Abs(far[0]-flag-2) > 1e-3 || !slices.Equal(back, fine) {
		t.Fatalf("the rock stands at %v, then %v and later %v, want %g; the flag at %v, want %g", coarse, fine, back, rock, far, flag+2)
	}

	avatar := walk.Place(p.Manager, walk.DefaultBody(), west+21, north+40)
	free := avatar
	avatar.Obstacles = p.Props()
	avatar.Walk(p.Manager, 10, 0)
	if free.Walk(p.Manager, 10, 0); avatar.Feet.Sub(free.Feet).Len() < 1 {
		t.Errorf("the walker went into the rock, to %v", avatar.Feet)
	}
	if wind := p.Wind(); wind.Speed != 30 || wind.From != 90 || len(p.messages) > 0 {
		t.Errorf("the wind is %+v, and the messages are %q", wind, p.messages)
	}
}

func TestAMissingModelIsAPlaceholderAndOneMessage(t *testing.T) {
	_, dir := dressed(t)
	meshtest.Must(t, os.Remove(filepath.Join(dir, "models", "0_rock", "0_rock.glb")))
	p, placeholders := play(t, openExport(t, dir), nil), 0
	p.settle(at(0, 30, 0))
	for _, batch := range p.Props().Visible(mesh.Frustum{}, mgl64.Vec3{}, 1000) {
		if batch.Model.Placeholder {
			placeholders += len(batch.Transforms)
		}
	}
	if placeholders != 1 || len(p.messages) != 1 || !strings.Contains(p.messages[0], "rock.glb") {
		t.Errorf("there are %d placeholders, and the messages are %q", placeholders, p.messages)
	}
}

func TestATravellerMovesAsInTheEditorFarFromWhereItSetOff(t *testing.T) {
	route := props.Route{Name: "Lane", Line: []mgl64.Vec3{{10, 0, 20}, {100, 0, 30}, {190, 0, 180}}}
	surface, dir := hills(t, export.Options{
		Settings: export.Settings{Format: export.R32, Patch: 8, Centre: true},
		Dressing: export.Dressing{Routes: []export.Route{export.Route(route)}, Props: []export.Prop{
			{Model: "builtin:rock", X: 10, Z: 20, Yaw: 126, Lift: 1, Scale: 1, Journey: export.Journey{Route: "Lane", Speed: 36, Yaw: 30}},
		}},
	})
	edited := props.NewWorld(model.Load)
	edited.SetGround(surface, mesh.Box{})
	edited.SetRoutes([]props.Route{route})
	edited.SetPlacements([]props.Placement{{Model: "builtin:rock", X: 10, Z: 20, Yaw: 30, Lift: 1, Scale: 1, Collision: props.Solid, Route: "Lane", Speed: 36}})

	p := play(t, openExport(t, dir), func(s *stream.Settings) { s.ViewDistance = 30 })
	for second := range 25 {
		eye := edited.Box(0).Max
		played := eye.Add(p.Layout().Origin)
		p.settle(stream.View{Eye: played, Walking: true})
		got, want := p.Props().Visible(mesh.Frustum{}, played, 1000), edited.Visible(mesh.Frustum{}, eye, 1000)
		if len(got) != len(want) || len(got[0].Transforms) != 1 {
			t.Fatalf("after %d s the batches are %+v", second, got)
		}
		for i, v := range got[0].Transforms[0] {
			if math.Abs(float64(v-want[0].Transforms[0][i])) > 0.01 {
				t.Fatalf("after %d s it is at %v, want %v", second, got[0].Transforms, want[0].Transforms)
			}
		}
		edited.Tick(1, props.Wind{})
		p.Props().Tick(1, p.Wind())
	}
	if _, held := p.LevelAt(p.Layout().Origin[0]+10, p.Layout().Origin[2]+20); held {
		t.Error("the patch that it set off from is still held")
	}
}
