package brush

import (
	"context"
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/brush/internal/check"
	"terrain-editor/brush/internal/interp"
	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestEventRateDoesNotMatter(t *testing.T) {
	base := meshtest.Rough(t, 110, 90, 2)
	routes := map[string]func(seconds float64) (x, z float64){
		"slow line": func(s float64) (float64, float64) { return 40 + 41*s, 45 },
		"fast line": func(s float64) (float64, float64) { return 600*s - 70, 400*s - 30 },
		"curve":     func(s float64) (float64, float64) { return 55 + 28*math.Cos(2*s+s*s), 45 + 28*math.Sin(2*s+s*s) },
	}
	everyBrush(t, 16, func(t *testing.T, settings Settings) {
		if settings.Kind == Stamp && settings.Spacing == 0 {
			settings.Spacing = 0.9 // else each event is a stamp
		}
		before := outcome(t, usedCanvas(t, settings.Kind, base, metre), settings.Kind)
		for name, route := range routes {
			at := func(rate int) []float32 {
				var points []Point
				for i := range rate/2 + 1 {
					seconds := float64(i) / float64(rate)
					x, z := route(seconds)
					points = append(points, Point{x, z, seconds})
				}
				return draw(t, usedCanvas(t, settings.Kind, base, metre), settings, points...)
			}
			want := at(240)
			change := furthest(want, before)
			for _, rate := range []int{30, 60} {
				if miss := furthest(at(rate), want); !(miss < 0.01*change) {
					t.Errorf("a %s at %d events a second is %v off, in a change of %v", name, rate, miss, change)
				}
			}
		}
	})
}

func TestTileBordersAndCoresDoNotMatter(t *testing.T) {
	const side, margin = 100, 70 // the margin puts a corner of four tiles under the stroke
	small := meshtest.Rough(t, side, side, 3)
	large := meshtest.Field(t, side+2*margin, side+2*margin, func(x, z int) float32 { return small.At(x-margin, z-margin) })
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	everyBrush(t, 14, func(t *testing.T, settings Settings) {
		on := func(base *mesh.Field, shift float64, cores int) []float32 {
			runtime.GOMAXPROCS(cores)
			settings := settings
			settings.Source = [2]float64{35 + shift, 38 + shift}
			return draw(t, usedCanvas(t, settings.Kind, base, metre), settings, Point{50 + shift, 52 + shift, 0}, Point{62 + shift, 60 + shift, 0.1})
		}
		want, got := on(small, 0, 1), on(large, margin, 1)
		if !slices.Equal(got, on(large, margin, 5)) {
			t.Error("one core and five disagree")
		}
		for z := range side {
			if miss := furthest(want[z*side:][:side], got[(z+margin)*(side+2*margin)+margin:]); miss > 1e-4 {
				t.Fatalf("row %d is %v off when tiles meet under the brush", z, miss)
			}
		}
	})
}

func TestMaskAndLimitsHoldEveryBrushBack(t *testing.T) {
	const width, height = 140, 60
	base := meshtest.Rough(t, width, height, 4)
	for name, hold := range map[string]func(Canvas, *Settings) (barred func(x, z int) bool){
		"mask": func(c Canvas, s *Settings) func(x, z int) bool {
			if s.Kind == Protect || s.Kind == Unprotect {
				return func(int, int) bool { return false }
			}
			stripe := image.Rect(120, 0, 131, height)
			must(t, c.Mask.Write(stripe, slices.Repeat([]float32{1}, area(stripe))))
			return func(x, z int) bool { return image.Pt(x, z).In(stripe) }
		},
		"heights": func(c Canvas, s *Settings) func(x, z int) bool {
			found := c.Ground.Snapshot()
			middle := float64(found.At(120, 30))
			s.Heights, s.Height = &Limit{middle - 3, middle + 3, 2}, middle
			return func(x, z int) bool { return !near(found.At(x, z), middle, 5) }
		},
		"slopes": func(c Canvas, s *Settings) func(x, z int) bool {
			found := c.Ground.Snapshot()
			s.Slopes, s.Height = &Limit{40, 50, 5}, float64(found.At(120, 30))
			return func(x, z int) bool {
				across := func(i, samples int) float64 { return float64(min(i+1, samples-1) - max(i-1, 0)) }
				east, south := float64(found.At(x+1, z)-found.At(x-1, z))/across(x, width), float64(found.At(x, z+1)-found.At(x, z-1))/across(z, height)
				return math.Abs(math.Atan(math.Hypot(east, south))/radiansPerDegree-45) > 10.001
			}
		},
	} {
		for _, kind := range Kinds() {
			c, settings := usedCanvas(t, kind, base, metre), busy(kind, 35)
			settings.Height = float64(c.Ground.At(120, 30))
			barred, before := hold(c, &settings), outcome(t, c, kind)
			after := draw(t, c, settings, Point{110, 28, 0}, Point{125, 32, 0.2})
			for i := range after {
				if after[i] != before[i] && barred(i%width, i/width) {
					t.Fatalf("%s changed sample %d, %d in spite of the %s", kind, i%width, i/width, name)
				}
			}
			if slices.Equal(before, after) {
				t.Errorf("%s changed nothing that the %s allowed", kind, name)
			}
		}
	}
}

func TestFadesAndPartialMasksScaleTheEffect(t *testing.T) {
	// The ground rises by 30 degrees, from 0 m.
	base := meshtest.Field(t, 40, 9, func(x, _ int) float32 { return float32(float64(x) * math.Tan(math.Pi/6)) })
	c := canvasOver(t, base, metre)
	c.Mask = level(t, 40, 9, 0.75)
	draw(t, c, Settings{Kind: Raise, Radius: 64, Strength: 1, Slopes: &Limit{0, 25, 10}, Heights: &Limit{20, 99, 16}}, held(20, 4, 1)...)
	for x := range 40 {
		want := 64 * 0.25 * 0.5 * interp.Ease(clamp((float64(base.At(x, 0))-4)/16, 0, 1))
		if got := c.Offset.At(x, 0); !near(got, want, 1e-3) {
			t.Errorf("column %d rose by %v, want %v", x, got, want)
		}
	}
	c.Mask = level(t, 40, 9, 1)
	before, vertex := c.Offset.Snapshot(), Selection{[]image.Point{{30, 4}}, 3}
	must(t, errors.Join(vertex.Move(t.Context(), c, 5), vertex.SetHeight(t.Context(), c, 5)))
	if !c.Offset.Equal(before) {
		t.Error("protected vertices moved")
	}
}

func TestCompositeIsToldOfEveryChange(t *testing.T) {
	const width = 150
	base := meshtest.Rough(t, width, 70, 5)
	for _, kind := range Kinds() {
		c, settings := usedCanvas(t, kind, base, metre), busy(kind, 9)
		settings.Symmetry, settings.Height = "rotate-3", float64(base.At(55, 30))
		var told []image.Rectangle
		before, composite := outcome(t, c, kind), c.Composite
		c.Composite = func(region image.Rectangle) error {
			told = append(told, region)
			return composite(region)
		}
		after := draw(t, c, settings, Point{45, 25, 0}, Point{66, 35, 0.1})
		must(t, composite(base.Bounds()))
		if !slices.Equal(after, outcome(t, c, kind)) {
			t.Errorf("%s left the ground out of date", kind)
		}
		for i := range after {
			if after[i] != before[i] && !slices.ContainsFunc(told, image.Pt(i%width, i/width).In) {
				t.Fatalf("%s changed sample %d, %d and did not say so", kind, i%width, i/width)
			}
		}
		absolute := slices.Contains([]Kind{Flatten, SetHeight, Slope, Fill, Cut, Ramp, Erase}, kind)
		if covers := !isZero(c.Coverage, base.Bounds()); covers != absolute {
			t.Errorf("%s leaves coverage: %v", kind, covers)
		}
	}
}

func TestNoBrushRunsAwayInAMinute(t *testing.T) {
	base := meshtest.Rough(t, 24, 20, 6)
	ground := mesh.NewSurface(base, metre).Range()
	var scribble []Point
	for i := range 400 {
		scribble = append(scribble, Point{12 + 6*math.Sin(float64(i)), 10 + 5*math.Cos(1.7*float64(i)), 0.15 * float64(i)})
	}
	for _, kind := range []Kind{Smooth, Terrace, Sharpen, Smudge, Clone, Thermal, Hydraulic} {
		t.Run(string(kind), func(t *testing.T) {
			settings := Settings{Kind: kind, Radius: 9, Strength: 1, Talus: 1e-9, Symmetry: symmetry.MirrorX}
			got := draw(t, canvasOver(t, base, metre), settings, scribble...)
			if low, high := float64(slices.Min(got)), float64(slices.Max(got)); low < ground.Low-0.1*ground.Span() || high > ground.High+0.1*ground.Span() {
				t.Errorf("%s took ground of %v to %v, %v", kind, ground, low, high)
			}
		})
	}
	c := canvasOver(t, base, metre)
	for range 100 {
		draw(t, c, Settings{Kind: Sharpen, Radius: 36, Strength: 1}, held(12, 10, 0.3)...)
	}
	if low, high := c.Offset.Extremes(base.Bounds()); low < -6 || high > 6 {
		t.Errorf("a hundred strokes of Sharpen moved the ground by %v to %v m", low, high)
	}
}

// A field refuses samples that are not finite, so a stroke that succeeds made none.
func TestExtremeSettingsStayFiniteAndBounded(t *testing.T) {
	bases := []*mesh.Field{meshtest.Rough(t, 2, 2, 1), meshtest.Rough(t, 23, 2, 2), meshtest.Rough(t, 12, 17, 3), level(t, 5, 5, 0), level(t, 5, 4, -1e9)}
	rapid.Check(t, func(r *rapid.T) {
		pick := func(values ...float64) float64 { return rapid.SampledFrom(values).Draw(r, "value") }
		share := func() float64 { return pick(0, 1, 5e-324, 1e-30, 0.5) }
		metres := func() float64 { return pick(0, 7, -check.MaxMetres, check.MaxMetres, 5e-324) }
		limit := func() *Limit {
			return rapid.SampledFrom([]*Limit{nil, nil, {}, {-check.MaxMetres, check.MaxMetres, check.MaxMetres}, {90, 90, 5e-324}}).Draw(r, "limit")
		}
		s := Settings{
			Radius: pick(5e-324, 1e-9, 0.4, 6, check.MaxMetres), Strength: pick(1, 1, 5e-324), Falloff: share(), Height: metres(),
			Curve: rapid.SampledFrom(Curves()).Draw(r, "curve"), Footprint: rapid.SampledFrom([]*Pattern{nil, Builtin("square"), Builtin("cloud")}).Draw(r, "footprint"),
			Rotation: pick(0, 45, -1e6), FollowStroke: rapid.Bool().Draw(r, "follow"), Spacing: pick(0, 5e-324, maxSpacing), Jitter: share(), Smoothing: share(),
			Heights: limit(), Slopes: limit(), Symmetry: rapid.SampledFrom(symmetry.All()).Draw(r, "symmetry"),
			Angle: pick(0, -maxAngle, maxAngle), EndHeight: metres(), Scale: math.Abs(metres()), Talus: pick(0, 5e-324, maxAngle),
			Source: [2]float64{metres(), metres()}, Blend: rapid.SampledFrom(Blends()).Draw(r, "blend"), Amplitude: metres(),
		}
		base, cell := rapid.SampledFrom(bases).Draw(r, "base"), pick(1e-6, 1, 1, 1e7)
		spacing := mesh.Spacing{X: cell, Z: cell * pick(1, 50)}
		points := []Point{{0, 0, 0}, {cell * pick(0, 1e-300, 9), cell * pick(0, 1), pick(0, 0.04)}, {cell * pick(0, -3), 0, 0.05}}
		ground := mesh.NewSurface(base, spacing).Range()
		for _, s.Kind = range Kinds() {
			got := draw(t, usedCanvas(t, s.Kind, base, spacing), s, points...)
			low, high := float64(slices.Min(got)), float64(slices.Max(got))
			switch s.Kind {
			case Protect, Unprotect, Paint, Unpaint:
				if low < 0 || high > 1 {
					r.Fatalf("%s gave shares from %v to %v", s.Kind, low, high)
				}
			case Smooth, Smudge, Clone, Thermal:
				if slack := 1e-3 + 0.05*ground.Span(); low < ground.Low-slack || high > ground.High+slack {
					r.Fatalf("%s took ground of %v to %v, %v", s.Kind, ground, low, high)
				}
			}
		}
	})
}

func TestStrokesCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, kind := range Kinds() {
		stroke, err := NewStroke(busy(kind, 5), canvasOver(t, level(t, 20, 20, 0), metre))
		must(t, err)
		if err := errors.Join(stroke.Extend(ctx, Point{5, 5, 0}), stroke.Extend(ctx, Point{9, 5, 1}), stroke.Finish(ctx)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", kind, err)
		}
	}
}
