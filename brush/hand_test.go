package brush

import (
	"math"
	"slices"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func TestSpacingLeavesSeparateDabsThatShareTheTime(t *testing.T) {
	c := canvasOver(t, level(t, 110, 21, 0), metre)
	draw(t, c, Settings{Kind: Raise, Radius: 8, Strength: 1, Falloff: 1, Spacing: 3}, Point{10, 10, 0}, Point{94, 10, 0.7}, Point{94, 10, 1.2})
	each(t, c, 1e-4, func(x, z float64) (height float64) {
		for spot, seconds := range []float64{0.2, 0.2, 0.2, 0.6} {
			height += 8 * seconds * SmoothCurve.Weight(math.Hypot(x-10-24*float64(spot), z-10)/8, 1)
		}
		return height
	})
}

func TestSmoothingIgnoresATremor(t *testing.T) {
	var shaky []Point
	for i := range 241 {
		shaky = append(shaky, Point{20 + 60*float64(i)/240, 20 + 3*math.Sin(float64(i)/2), float64(i) / 240})
	}
	widest := func(smoothing float64) (reach float64) {
		c := canvasOver(t, level(t, 100, 41, 0), metre)
		for i, h := range draw(t, c, Settings{Kind: Raise, Radius: 10, Strength: 1, Smoothing: smoothing}, shaky...) {
			if h > 0 {
				reach = max(reach, math.Abs(float64(i/100-20)))
			}
		}
		return reach
	}
	if free, steadied := widest(0), widest(1); free != 12 || steadied > 10 {
		t.Errorf("the stroke reaches %v m to the side, and %v m when steadied", free, steadied)
	}
}

func TestFootprintsTurnClockwiseAndFollowTheStroke(t *testing.T) {
	nose, err := NewPattern("nose.png", meshtest.Field(t, 33, 33, func(x, z int) float32 {
		return float32(max(0, 8-math.Hypot(float64(x-16), float64(z-8))))
	}))
	must(t, err)
	for _, c := range []struct {
		rotation    float64
		follow      bool
		to          Point
		east, south int
	}{
		{0, false, Point{35, 30, 0.1}, 0, -8}, {90, false, Point{35, 30, 0.1}, 8, 0},
		{0, true, Point{25, 30, 0.1}, -8, 0}, {90, true, Point{35, 30, 0.1}, 0, 8},
		{0, true, Point{30, 30, 0.1}, 0, -8}, {0, true, Point{30, 30, 2}, 0, -8},
	} {
		settings := Settings{Kind: Raise, Radius: 16, Strength: 1, Footprint: nose, Rotation: c.rotation, FollowStroke: c.follow, Spacing: 1}
		got := draw(t, canvasOver(t, level(t, 61, 61, 0), metre), settings, Point{30, 30, 0}, c.to)
		if top := slices.Index(got, slices.Max(got)); top%61-30 != c.east || top/61-30 != c.south || !near(got[top], 16*c.to.Seconds, 1e-3) {
			t.Errorf("%+v: the top is %v m at %d, %d", c, got[top], top%61-30, top/61-30)
		}
	}
}

func TestJitterIsSeededAndStaysWithinItsReach(t *testing.T) {
	spray := func(seed uint64) []float32 {
		return draw(t, canvasOver(t, level(t, 61, 61, 0), metre), Settings{Kind: Raise, Radius: 10, Strength: 1, Jitter: 0.8, Seed: seed}, held(30, 30, 2)...)
	}
	got, reach := spray(1), 0.0
	for i, h := range got {
		if h > 0 {
			reach = max(reach, math.Hypot(float64(i%61-30), float64(i/61-30)))
		}
	}
	if reach < 17 || reach > 18 {
		t.Errorf("the dabs reach %v m, want nearly 18", reach)
	}
	if !slices.Equal(got, spray(1)) || slices.Equal(got, spray(2)) {
		t.Error("the seed does not decide the jitter")
	}
}
