package brush

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestCurvesFallFromTheCoreToTheRim(t *testing.T) {
	halfway := map[Curve]float64{SmoothCurve: 0.5, LinearCurve: 0.5, RoundCurve: math.Sqrt(0.75), SharpCurve: 0.25, SoftCurve: 0.25}
	for _, curve := range Curves() {
		for _, c := range [][3]float64{{0, 1, 1}, {1, 1, 0}, {0.5, 0.5, 1}, {0.75, 0.5, halfway[curve]}, {0.99, 0, 1}, {1, 0, 0}, {3, 0.5, 0}} {
			if got := curve.Weight(c[0], c[1]); got != c[2] {
				t.Errorf("%s.Weight(%v, %v) = %v, want %v", curve, c[0], c[1], got, c[2])
			}
		}
		c := canvasOver(t, level(t, 30, 30, 0), metre)
		draw(t, c, Settings{Kind: Raise, Radius: 10, Strength: 1, Falloff: 0.8, Curve: curve}, held(14.3, 15.6, 0.1)...)
		each(t, c, 1e-4, func(x, z float64) float64 { return curve.Weight(math.Hypot(x-14.3, z-15.6)/10, 0.8) })
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(*Settings){
		`brush "Raise"`:                   func(s *Settings) { s.Kind = "Raise" },
		"radius 0":                        func(s *Settings) { s.Radius = 0 },
		"strength -1":                     func(s *Settings) { s.Strength = -1 },
		"falloff 1.5":                     func(s *Settings) { s.Falloff = 1.5 },
		"height 1e+30":                    func(s *Settings) { s.Height = 1e30 },
		`curve "bell"`:                    func(s *Settings) { s.Curve = "bell" },
		"is not one of add, max, min and": func(s *Settings) { s.Blend = "mix" },
		`symmetry "rotate-9"`:             func(s *Settings) { s.Symmetry = "rotate-9" },
		"angle 90":                        func(s *Settings) { s.Angle = 90 },
		"slopes: low 9 is above high 3":   func(s *Settings) { s.Slopes = &Limit{9, 3, 0} },
		"heights: fade NaN":               func(s *Settings) { s.Heights = &Limit{Fade: math.NaN()} },
		"source z +Inf":                   func(s *Settings) { s.Source[1] = math.Inf(1) },
		"material -1":                     func(s *Settings) { s.Material = -1 },
		"no material 1":                   func(s *Settings) { s.Kind, s.Material = Paint, 1 },
		"no material 3":                   func(s *Settings) { s.Kind, s.Material = Paint, 3 },
		"needs a mask":                    func(s *Settings) { s.Kind = Protect },
		`footprint "a.png" is not built`:  func(s *Settings) { s.Footprint = &Pattern{name: "a.png"} },
	} {
		settings, c := DefaultSettings(Raise, 1), canvasOver(t, level(t, 4, 4, 0), metre)
		spoil(&settings)
		c.Mask = nil
		_, err := NewStroke(settings, c)
		wantError(t, err, want)
	}
}

func TestEveryNumberMustBeFinite(t *testing.T) {
	for _, member := range reflect.VisibleFields(reflect.TypeFor[Settings]()) {
		if member.Type.Kind() != reflect.Float64 {
			continue
		}
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			settings := DefaultSettings(Raise, 1)
			reflect.ValueOf(&settings).Elem().FieldByIndex(member.Index).SetFloat(bad)
			name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
			wantError(t, settings.Check(), name)
		}
	}
}

func TestBadPointsAreNamed(t *testing.T) {
	for want, point := range map[string]Point{
		"position NaN": {math.NaN(), 0, 1}, "time +Inf": {0, 0, math.Inf(1)}, "backwards": {0, 0, -1}, "s after": {0, 0, 1e6}, "too far": {1e8, 0, 1},
	} {
		stroke, err := NewStroke(DefaultSettings(Raise, 1), canvasOver(t, level(t, 4, 4, 0), metre))
		must(t, err)
		must(t, stroke.Extend(t.Context(), Point{}))
		wantError(t, stroke.Extend(t.Context(), point), want)
	}
}

func TestSettingsInJSON(t *testing.T) {
	const text = `{"brush":"stamp","radius":40,"strength":0.5,"falloff":0,"height":3,"footprint":"dots.png",` +
		`"slopes":{"low":0,"high":30,"fade":5},"symmetry":"mirror-x","source":[1,2],"stamp":"mesa","blend":"blend"}`
	var settings Settings
	must(t, json.Unmarshal([]byte(text), &settings))
	must(t, settings.Check())
	if settings.Footprint.Loaded() || settings.Stamp.At(0.5, 0.5) != Builtin("mesa").At(0.5, 0.5) {
		t.Error("only the built-in pattern should have a picture")
	}
	again, err := json.Marshal(settings)
	must(t, err)
	if string(again) != text {
		t.Errorf("got %s", again)
	}
	settings.Stamp = Builtin("crater")
	wantError(t, json.Unmarshal([]byte(`{"stamp":"mesa"}`), &settings), "cannot be changed")
}

func TestPatternsSpanZeroToOne(t *testing.T) {
	for _, width := range []int{3, 9001} {
		p, err := NewPattern("wide.png", meshtest.Field(t, width, 2, func(x, _ int) float32 { return float32(x) - 7 }))
		must(t, err)
		if want := float64(min(width-1, 4096)); p.Aspect() != want {
			t.Errorf("%d wide: the aspect is %v, want %v", width, p.Aspect(), want)
		}
		for u, want := range map[float64]float64{-1: 0, 0: 0, 0.3: 0.3, 1: 1, 5: 1} {
			if got := p.At(u, 0.5); !near(float32(got), want, 1e-5) {
				t.Errorf("%d wide: At(%v) = %v, want %v", width, u, got, want)
			}
		}
	}
}

func TestFinePatternsAverageOutInSmallBrushes(t *testing.T) {
	stripes, err := NewPattern("stripes.png", meshtest.Field(t, 300, 300, func(x, _ int) float32 { return float32(x % 2) }))
	must(t, err)
	c := canvasOver(t, level(t, 30, 30, 0), metre)
	draw(t, c, Settings{Kind: Raise, Radius: 10, Strength: 1, Footprint: stripes}, held(15, 15, 0.1)...)
	each(t, c, 0.05, inside(15, 15, 8, func(_, _ float64) float64 { return 0.5 }))
}

func TestBuiltInStampsMeetTheGroundAtTheirRims(t *testing.T) {
	for _, stamp := range Stamps() {
		c := canvasOver(t, level(t, 121, 121, 0), metre)
		draw(t, c, Settings{Kind: Stamp, Radius: 60, Strength: 1, Stamp: stamp, Amplitude: 1}, Point{60, 60, 0})
		if heights := c.Ground.Range(); heights.Span() < 0.9 || heights.Span() > 1 || (heights.Low < -0.1) != (stamp.Name() == "crater") {
			t.Errorf("%s spans %v", stamp.Name(), heights)
		}
		each(t, c, 0.01, func(x, z float64) float64 {
			if math.Hypot(x-60, z-60) < 59 {
				return math.NaN()
			}
			return 0
		})
	}
}

func TestBuiltInFootprintsAreFoundByName(t *testing.T) {
	for _, footprint := range Footprints() {
		c := canvasOver(t, level(t, 201, 201, 0), metre)
		draw(t, c, Settings{Kind: Raise, Radius: 100, Strength: 1, Footprint: Builtin(footprint.Name())}, held(100, 100, 0.02)...)
		each(t, c, 1e-4, inside(100, 100, 99, func(x, z float64) float64 { return 2 * footprint.At(x/200, z/200) }))
	}
}
