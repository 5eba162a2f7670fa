package brush

import (
	"image"
	"math"
	"slices"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestRaiseLiftsOneRadiusASecondInACircle(t *testing.T) {
	spacing := mesh.Spacing{X: 0.5, Z: 2}
	for _, c := range []struct {
		kind             Kind
		strength, held   float64
		radiiAtTheCentre float64
	}{{Raise, 1, 1, 1}, {Lower, 0.5, 0.31, -0.155}, {Raise, 1, 0, 1.0 / 60}, {Raise, 1, 0.001, 1.0 / 60}} {
		settings := Settings{Kind: c.kind, Radius: 30, Strength: c.strength, Falloff: 0.6}
		got := draw(t, canvasOver(t, level(t, 200, 40, 0), spacing), settings, Point{64, 10, 100}, Point{64, 10, 100 + c.held})
		for i, h := range got {
			distance := math.Hypot(float64(i%200)*spacing.X-64, float64(i/200)*spacing.Z-10)
			if want := 30 * c.radiiAtTheCentre * SmoothCurve.Weight(distance/30, 0.6); math.Abs(float64(h)-want) > 1e-4 {
				t.Fatalf("%+v: sample %d is %v, want %v", c, i, h, want)
			}
		}
	}
}

func TestFastStrokeLeavesAnEvenRidge(t *testing.T) {
	got := draw(t, canvasOver(t, level(t, 400, 21, 0), metre), Settings{Kind: Raise, Radius: 10, Strength: 1, Falloff: 1, Height: 0}, Point{0, 10, 0}, Point{399, 10, 0.05})
	crest := got[10*400:][20:380]
	if low, high := slices.Min(crest), slices.Max(crest); low < 0.98*high || low <= 0 {
		t.Errorf("the crest runs from %v to %v m", low, high)
	}
}

func TestFlattenConvergesAndThenIsExact(t *testing.T) {
	settings := Settings{Kind: Flatten, Radius: 30, Strength: 1, Falloff: 0.5, Height: 21.7}
	c := canvasOver(t, level(t, 99, 99, 100), metre)
	draw(t, c, settings, Point{50, 50, 0}, Point{50, 50, 0.1})
	if got, want := float64(c.Ground.At(50, 50)), 21.7+78.3*math.Exp(-1.2); math.Abs(got-want) > 1e-3 {
		t.Errorf("after 0.1 s the height is %v, want %v", got, want)
	}
	c = canvasOver(t, meshtest.Rough(t, 99, 99, 3), metre)
	for _, settings.Height = range []float64{21.7, 8848.1, 0} {
		draw(t, c, settings, Point{50, 50, 0}, Point{50, 50, 1.5})
		for x := 36; x <= 64; x++ {
			if h, coverage := c.Ground.At(x, 50), c.Coverage.At(x, 50); h != float32(settings.Height) || coverage != 1 {
				t.Fatalf("column %d has height %v and coverage %v, want %v and 1", x, h, coverage, settings.Height)
			}
		}
	}
}

func TestSmoothLeavesPlanesAlone(t *testing.T) {
	for _, slope := range []float64{0, 0.37} {
		base := meshtest.Field(t, 150, 140, func(x, z int) float32 { return float32(300.1 + slope*float64(x-2*z)) })
		for _, radius := range []float64{3, 400} {
			c := canvasOver(t, base, metre)
			draw(t, c, Settings{Kind: Smooth, Radius: radius, Strength: 1, Falloff: 0, Height: 0}, Point{0, 0, 0}, Point{149, 139, 0.2})
			if low, high := c.Offset.Extremes(base.Bounds()); low != 0 || high != 0 {
				t.Errorf("radius %v moved a slope of %v by %v to %v m", radius, slope, low, high)
			}
		}
	}
}

func TestSmoothMatchesAPlainBoxFilter(t *testing.T) {
	const width, height = 170, 140
	base, reach := meshtest.Rough(t, width, height, 4), image.Pt(16, 5)
	got := draw(t, canvasOver(t, base, mesh.Spacing{X: 1, Z: 5}), Settings{Kind: Smooth, Radius: 200, Strength: 1, Falloff: 0.5, Height: 0}, Point{120, 620, 0})
	for i, h := range got {
		x, z := i%width, i/width
		rx, rz, sum := min(reach.X, x, width-1-x), min(reach.Y, z, height-1-z), 0.0
		for dz := -rz; dz <= rz; dz++ {
			for dx := -rx; dx <= rx; dx++ {
				sum += float64(base.At(x+dx, z+dz))
			}
		}
		old, share := float64(base.At(x, z)), SmoothCurve.Weight(math.Hypot(float64(x-120), float64(5*z-620))/200, 0.5)*(1-math.Exp(-0.2))
		if want := old + share*(sum/float64((2*rx+1)*(2*rz+1))-old); math.Abs(float64(h)-want) > 1e-4 {
			t.Fatalf("sample %d, %d is %v, want %v", x, z, h, want)
		}
	}
}

func TestSelections(t *testing.T) {
	base, vertices := meshtest.Rough(t, 150, 40, 5), []image.Point{{126, 20}, {130, 22}, {126, 20}, {0, 39}}
	spacing := mesh.Spacing{X: 0.1, Z: 0.3}
	for _, soft := range []float64{0, 1e-300, 1.7} {
		selection, moved, set := Selection{vertices, soft}, canvasOver(t, base, spacing), canvasOver(t, base, spacing)
		must(t, selection.Move(t.Context(), moved, -4))
		must(t, selection.SetHeight(t.Context(), set, 0.1))
		for i := range 150 * 40 {
			x, z, w := i%150, i/150, 0.0
			for _, v := range vertices {
				w = max(w, SmoothCurve.Weight(math.Hypot(float64(x-v.X)*spacing.X, float64(z-v.Y)*spacing.Z)/max(soft, 1e-9), 1))
			}
			old, gotMoved, gotSet := float64(base.At(x, z)), moved.Ground.At(x, z), set.Ground.At(x, z)
			if math.Abs(float64(gotMoved)-(old-4*w)) > 1e-4 || math.Abs(float64(gotSet)-(old+w*(0.1-old))) > 1e-4 || w == 1 && gotSet != 0.1 {
				t.Fatalf("soft radius %v: sample %d, %d went from %v to %v and %v at weight %v", soft, x, z, old, gotMoved, gotSet, w)
			}
		}
	}
}
