package props_test

import (
	"math"
	"slices"
	"testing"

	"terrain-editor/editor/props"
)

func TestScatterReachesItsDensityAndKeepsItsDistance(t *testing.T) {
	ground, s := land(t, 300, level), props.DefaultScatter()
	s.Models, s.Radius, s.Density, s.Spacing = []string{tree, rock}, 50, 200, 4
	hut := props.Place("hut.glb", 150, 150)
	sown := s.Along(ground, [][2]float64{{70, 70}, {230, 230}}, []props.Placement{hut})
	want := (math.Pi*50*50 + 100*160*math.Sqrt2) / 1e4 * s.Density
	if got := float64(len(sown)); math.Abs(got-want) > 0.05*want {
		t.Errorf("sowed %v, not about %.0f", got, want)
	}
	rocks := 0
	for i, p := range sown {
		along := min(max((p.X+p.Z)/2, 70), 230)
		if p.Check() != nil || p.Scale < s.Scale[0] || p.Scale > s.Scale[1] || math.Hypot(p.X-along, p.Z-along) > s.Radius {
			t.Fatalf("sowed %+v", p)
		}
		for _, other := range append(sown[:i:i], hut) {
			if math.Hypot(p.X-other.X, p.Z-other.Z) < s.Spacing {
				t.Fatalf("%+v crowds %+v", p, other)
			}
		}
		if p.Model == rock {
			rocks++
		}
	}
	if math.Abs(float64(rocks)/float64(len(sown))-0.5) > 0.1 {
		t.Errorf("%d of %d are rocks", rocks, len(sown))
	}
}

func TestScatterKeepsWithinItsLimitsAndTheTerrain(t *testing.T) {
	bowl := land(t, 100, func(x, _ float64) float64 { return x * x / 100 })
	s := props.DefaultScatter()
	s.Radius, s.Density, s.Spacing, s.Heights, s.Slopes = 90, 2000, 0, &[2]float64{4, 900}, &[2]float64{0, 45}
	west, east := 100.0, 0.0
	for _, p := range s.Along(bowl, [][2]float64{{50, 50}, {math.NaN(), 0}}, nil) {
		if west, east = min(west, p.X), max(east, p.X); p.Z < 0 || p.Z > 100 {
			t.Fatalf("sowed %+v", p)
		}
	}
	if west < 20 || west > 21 || east > 50 || east < 49 {
		t.Errorf("sowed from x = %v to %v", west, east)
	}
	if got := s.Along(bowl, [][2]float64{{-500, -500}, {-500, 1e9}}, nil); len(got) > 0 {
		t.Errorf("a stroke off the terrain sowed %d", len(got))
	}
}

func TestScatterDoesNotDependOnHowAStrokeIsDrawn(t *testing.T) {
	ground, s := land(t, 300, level), props.DefaultScatter()
	s.Spacing = 0
	var slow [][2]float64
	for i := range 101 {
		slow = append(slow, [2]float64{50 + 2*float64(i), 200 - float64(i)})
	}
	whole, quick := s.Along(ground, slow, nil), s.Along(ground, [][2]float64{slow[0], slow[100]}, nil)
	if len(whole) < 200 || len(whole) != len(quick) || slices.ContainsFunc(quick, func(p props.Placement) bool { return !slices.Contains(whole, p) }) {
		t.Errorf("a slow stroke sowed %d, and a quick one %d", len(whole), len(quick))
	}
	if half := s.Along(ground, slow[:50], nil); !slices.Equal(half, whole[:len(half)]) {
		t.Error("going on with a stroke changed what it had sown")
	}
	if again := s.Along(ground, slow, whole); len(again) > 0 {
		t.Errorf("the same stroke again added %d", len(again))
	}
	s.Seed++
	if other, again := s.Along(ground, slow, nil), s.Along(ground, slow, whole); slices.Contains(whole, other[0]) || len(again) > len(whole)/8 {
		t.Errorf("another seed repeats a prop, or adds %d to %d", len(again), len(whole))
	}
}
