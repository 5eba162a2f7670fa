package editor

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor/internal/repair"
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
