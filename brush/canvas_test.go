package brush

import (
	"image"
	"math"
	"slices"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var (
	must  = meshtest.Must
	metre = mesh.Spacing{X: 1, Z: 1}
)

func level(t testing.TB, width, height int, value float32) *mesh.Field {
	f, err := mesh.NewField(width, height, value)
	must(t, err)
	return f
}

// canvasOver returns a blank layer over base, composited the obvious way.
func canvasOver(t testing.TB, base *mesh.Field, spacing mesh.Spacing) Canvas {
	ground, blank := base.Snapshot(), level(t, base.Size().X, base.Size().Y, 0)
	c := Canvas{
		Offset: blank, Coverage: blank.Snapshot(), Ground: mesh.NewSurface(ground, spacing),
		Mask: blank.Snapshot(), Paint: []*mesh.Field{blank.Snapshot(), nil, blank.Snapshot()},
	}
	c.Composite = func(region image.Rectangle) error {
		heights, coverage, offset := read(t, base, region), read(t, c.Coverage, region), read(t, c.Offset, region)
		for i := range heights {
			heights[i] = float32(heights[i]*(1-coverage[i])) + offset[i]
		}
		return ground.Write(region, heights)
	}
	return c
}

// usedCanvas is [canvasOver] with something for the kinds that take away to work on.
func usedCanvas(t testing.TB, kind Kind, base *mesh.Field, spacing mesh.Spacing) Canvas {
	c := canvasOver(t, base, spacing)
	set := func(f *mesh.Field, value float32) {
		must(t, f.Write(f.Bounds(), slices.Repeat([]float32{value}, area(f.Bounds()))))
	}
	switch kind {
	case Erase:
		set(c.Offset, 9)
		set(c.Coverage, 0.25)
		must(t, c.Composite(base.Bounds()))
	case Unprotect:
		set(c.Mask, 1)
	case Paint, Unpaint:
		set(c.Paint[2], 0.75)
	}
	return c
}

func read(t testing.TB, f *mesh.Field, region image.Rectangle) []float32 {
	samples := make([]float32, area(region))
	must(t, f.Read(region, samples))
	return samples
}

// outcome returns the samples that a kind of brush changes.
func outcome(t testing.TB, c Canvas, kind Kind) []float32 {
	switch kind {
	case Protect, Unprotect:
		return read(t, c.Mask, c.Mask.Bounds())
	case Paint:
		return read(t, c.Paint[0], c.Mask.Bounds())
	case Unpaint:
		return read(t, c.Paint[2], c.Mask.Bounds())
	}
	return meshtest.Samples(t, c.Ground)
}

// draw makes a stroke and returns its [outcome].
func draw(t testing.TB, c Canvas, settings Settings, points ...Point) []float32 {
	t.Helper()
	stroke, err := NewStroke(settings, c)
	must(t, err)
	for _, point := range points {
		must(t, stroke.Extend(t.Context(), point))
	}
	must(t, stroke.Finish(t.Context()))
	return outcome(t, c, settings.Kind)
}

// held returns the points of a brush that is held still.
func held(x, z, seconds float64) []Point { return []Point{{x, z, 0}, {x, z, seconds}} }

// busy returns settings with which every kind has work to do on rough ground.
func busy(kind Kind, radius float64) Settings {
	return Settings{
		Kind: kind, Radius: radius, Strength: 0.8, Falloff: DefaultFalloff, Height: 5, EndHeight: 31, Angle: 17, Bearing: 71,
		Talus: 12, Source: [2]float64{21.3, 17.9}, Seed: 7,
	}
}

// controls returns changes to the settings that every kind must bear, by name.
func controls() map[string]func(*Settings) {
	return map[string]func(*Settings){
		"plain": func(*Settings) {},
		"steadied and turned": func(s *Settings) {
			s.Footprint, s.Rotation, s.FollowStroke, s.Smoothing, s.Blend = Builtin("cloud"), 25, true, 0.5, Max
		},
		"jittered": func(s *Settings) { s.Jitter, s.Curve, s.Blend = 0.5, SoftCurve, Min },
		"spaced and limited": func(s *Settings) {
			s.Footprint, s.FollowStroke, s.Spacing, s.Jitter, s.Blend = Builtin("square"), true, 0.75, 0.3, Mix
			s.Heights, s.Slopes = &Limit{-10, 30, 15}, &Limit{0, 50, 20}
		},
	}
}

// everyBrush runs a test for each kind with each of the [controls].
func everyBrush(t *testing.T, radius float64, test func(*testing.T, Settings)) {
	for _, kind := range Kinds() {
		for name, control := range controls() {
			settings := busy(kind, radius)
			control(&settings)
			t.Run(string(kind)+" "+name, func(t *testing.T) { test(t, settings) })
		}
	}
}

func furthest(a, b []float32) (worst float64) {
	for i := range a {
		worst = max(worst, math.Abs(float64(a[i]-b[i])))
	}
	return worst
}

func near(got float32, want, tolerance float64) bool { return math.Abs(float64(got)-want) <= tolerance }
