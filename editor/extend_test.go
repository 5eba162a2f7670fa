package editor

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor/internal/repair"
	"terrain-editor/editor/props"
	"terrain-editor/io/project"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
)

// wantInside checks that old ground lies unchanged, with its first sample at corner.
func wantInside(t *testing.T, d *Document, old mesh.Surface, corner image.Point) {
	t.Helper()
	inside, err := repair.Crop(t.Context(), d.Surface().Field(), old.Field().Bounds().Add(corner))
	if must(t, err); !inside.Equal(old.Field()) {
		t.Error("the old ground moved")
	}
}

func TestNewGroundMeetsTheOldAndGrowsSmoother(t *testing.T) {
	ripples := func(u, v float64) float64 { return 20 + 8*math.Sin(40*u+50*v) }
	d := open(t, paint(t, t.TempDir(), "ripples.png", 101, 101, ripples), metreLevels)
	do(t, d, held(brush.Raise, 0, 50, 5, 0.3))
	old := d.Surface().Snapshot()
	do(t, d, Extend{West: 60 * old.Spacing().X, South: 30 * old.Spacing().Z})
	wantInside(t, d, old, image.Pt(60, 0))
	roughness := func(x int) (total float64) {
		for z := range 100 {
			total += math.Abs(float64(d.Surface().At(x, z+1) - d.Surface().At(x, z)))
		}
		return total
	}
	if edge, near, far := roughness(60), roughness(55), roughness(20); near > edge || far > near/4 {
		t.Errorf("the roughness is %g at the edge, %g near it and %g far away", edge, near, far)
	}
	for z := range 101 {
		if step := d.Surface().At(59, z) - d.Surface().At(60, z); math.Abs(float64(step)) > 0.5 {
			t.Errorf("row %d has a step of %g m at the old edge", z, step)
		}
	}

	wantReplay := func(when string) {
		t.Helper()
		s := d.state.draft()
		must(t, s.replay(t.Context(), chainOf(s.base), nil))
		t.Log(when)
		checkHeights(t, mesh.NewSurface(s.base.Result, s.spacing), 1e-5, d.state.base.Result.At)
	}
	wantReplay("extended")
	do(t, d, Repair{Repairs{Crop: image.Rect(0, 20, 161, 131)}}, Extend{West: 10})
	wantReplay("cropped on one side and extended on another")
	do(t, d, Repair{Repairs{Turns: 1, Curve: []CurvePoint{{0, 0}, {0.5, 0.2}, {1, 1}}}}, Extend{North: 25, West: 9})
	wantReplay("extended again")
	do(t, d, Repair{Repairs{Crop: image.Rect(50, 3, 90, 40)}})
	wantReplay("cropped to new ground alone")
	old = d.Surface().Snapshot()
	do(t, d, Extend{East: 20})
	wantInside(t, d, old, image.Point{})
}

func TestReplayMovesNoGroundAfterAnyCropsAndExtensions(t *testing.T) {
	for seed := range uint64(150) {
		random, d := rand.New(rand.NewPCG(seed, 8)), rough(t, 31, 24)
		for range 10 {
			size, cell := d.Surface().Size(), d.Surface().Spacing()
			some := func(most int) int { return random.IntN(2) * random.IntN(most) }
			west, north := some(size.X-1), some(size.Y-1)
			crop := Repair{Repairs{Crop: image.Rect(west, north, size.X-some(size.X-west-1), size.Y-some(size.Y-north-1))}}
			extend := Extend{float64(some(15)) * cell.X, float64(some(15)) * cell.Z, float64(some(15)) * cell.X, float64(some(15)) * cell.Z}
			command := []Command{
				crop, crop, extend, extend, extend, Resample{image.Pt(9+random.IntN(50), 9+random.IntN(50))}, Repair{Repairs{FlipX: true, Turns: random.IntN(4)}},
			}[random.IntN(7)]
			do(t, d, command)
			s := d.state.draft()
			must(t, s.replay(t.Context(), chainOf(s.base), nil))
			shown := samplesOf(t, d.state.base.Result)
			for i, h := range samplesOf(t, s.base.Result) {
				if math.Abs(float64(h-shown[i])) > 1e-4 {
					t.Fatalf("seed %d: after %+v, a replay takes sample %d from %v to %v m", seed, command, i, shown[i], h)
				}
			}
		}
	}
}

func TestAnEditThatCouldNotBeSavedIsRefused(t *testing.T) {
	world := func(metres float64) Command {
		return SetWorld{mesh.Spacing{X: metres, Z: metres}, mesh.Range{High: 100}}
	}
	for cause, round := range map[string][]Command{
		"64 extensions": {world(1), Repair{Repairs{Crop: image.Rect(0, 0, 8, 9)}}, Extend{East: 2}, Repair{Repairs{Turns: 1}}, Resample{image.Pt(9, 9)}},
		"too far away":  {Resample{image.Pt(2, 2)}, world(1), Extend{East: 100}},
		"frame":         {SetDrape{texture.Drape{Path: "map.png", Opacity: 1}}, Resample{image.Pt(2, 2)}, world(1), Extend{East: 2000}, Resample{image.Pt(2, 2)}, world(1), Extend{East: 2000}},
		"a prop's x":    {world(1), AddProps{[]props.Placement{{Model: "rock.glb", X: 1e5, Scale: 1, Collision: "solid"}}}, world(1e5)},
		"its crop":      {world(100), Resample{image.Pt(101, 101)}, Repair{Repairs{Crop: image.Rect(0, 0, 2, 2)}}},
	} {
		d := rough(t, 9, 9)
		var err error
		for i := 0; err == nil && i < 1000; i++ {
			if err = d.Do(t.Context(), round[i%len(round)]); i < 20 || err != nil {
				again := open(t, save(t, d, "a.terrain"), OpenOptions{})
				if !again.Surface().Field().Equal(d.Surface().Field()) || len(again.Unusable()) > 0 {
					t.Errorf("%s: after step %d it reopens with other ground, or without parts: %q", cause, i+1, again.Unusable())
					break
				}
			}
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestAnyExtensionsThatAFileMayHoldReplayOrFail(t *testing.T) {
	ground, random := rough(t, 9, 9).state.base.Source, rand.New(rand.NewPCG(1, 8))
	places := []float64{-1 << 30, -300, -0.5, 0, 5e-324, 1e-9, 3, 3 + 1e-9, 8, 8.5, 300, 1<<30 - 1e-6, 1 << 30}
	span := func() (from, to float64) {
		i := random.IntN(len(places) - 1)
		return places[i], places[i+1+random.IntN(len(places)-i-1)]
	}
	for range 150 {
		s := state{base: project.Base{Source: ground}}
		for range 1 + random.IntN(3) {
			var window project.Extend
			window.West, window.East = span()
			window.North, window.South = span()
			s.base.Transforms = append(s.base.Transforms, project.Transform{Extend: &window})
		}
		s.base.Transforms = append(s.base.Transforms, project.Transform{Resample: &project.Resample{Width: 7, Height: 5}})
		must(t, s.base.Check())
		c := chainOf(s.base)
		if err := s.replay(t.Context(), c, nil); err == nil && s.base.Result.Size() != c.size {
			t.Errorf("%+v gave %v samples", c, s.base.Result.Size())
		}
	}
}
