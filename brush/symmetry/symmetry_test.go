package symmetry

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestMirrorsAndQuarterTurnsAreExact(t *testing.T) {
	for s, want := range map[Symmetry][][2]float64{
		None:       {{10, 20}},
		MirrorX:    {{10, 20}, {90, 20}},
		MirrorZ:    {{10, 20}, {10, 40}},
		MirrorXZ:   {{10, 20}, {90, 20}, {10, 40}, {90, 40}},
		"rotate-2": {{10, 20}, {90, 40}},
		"rotate-4": {{10, 20}, {60, -10}, {90, 40}, {40, 70}},
	} {
		if got := s.Copies(10, 20, 100, 60); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", s, got, want)
		}
	}
}

func TestTurnsAreEvenAndClockwise(t *testing.T) {
	for i, s := range turns {
		copies := s.Copies(50, 0, 100, 60)
		if len(copies) != i+2 {
			t.Fatalf("%s has %d copies", s, len(copies))
		}
		for k, at := range copies {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(len(copies)))
			if math.Hypot(at[0]-50-30*sin, at[1]-30+30*cos) > 1e-12 {
				t.Errorf("copy %d of %s is at %v", k, s, at)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	for _, s := range All() {
		if err := s.Check(); err != nil {
			t.Error(err)
		}
	}
	for _, s := range []Symmetry{"rotate-1", "rotate-9", "Mirror-X", "rotate-"} {
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), string(s)) || len(s.Maps()) != 1 {
			t.Errorf("%q: got %v and %d maps", s, err, len(s.Maps()))
		}
	}
}
