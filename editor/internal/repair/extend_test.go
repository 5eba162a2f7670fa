package repair

import (
	"image"
	"math"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func TestFarGroundIsATentOfTheRim(t *testing.T) {
	f := meshtest.Field(t, 40, 30, func(x, z int) float32 { return float32((x*x + 7*z) % 23) })
	var ring []image.Point
	for i := range 39 + 29 {
		ring = append(ring, image.Pt(min(i, 39), max(i-39, 0)))
	}
	for _, p := range ring {
		ring = append(ring, image.Pt(39, 29).Sub(p))
	}
	region := f.Bounds().Inset(-20)
	got, err := Extend(t.Context(), f, region)
	meshtest.Must(t, err)
	for _, at := range []image.Point{{5, -4}, {50, 3}, {45, 40}, {20, 33}, {-9, 35}, {-20, 1}, {-3, -4}} {
		foot := image.Pt(min(max(at.X, 0), 39), min(max(at.Y, 0), 29))
		reach, start := math.Hypot(float64(at.X-foot.X), float64(at.Y-foot.Y)), 0
		for ring[start] != foot {
			start++
		}
		var sum, weights float64
		for along := -reach; along < reach; along += 0.001 {
			p := ring[(start+len(ring)+int(math.Round(along)))%len(ring)]
			sum, weights = sum+(reach-math.Abs(along))*float64(f.At(p.X, p.Y)), weights+reach-math.Abs(along)
		}
		if height := got.At(at.X+20, at.Y+20); math.Abs(float64(height)-sum/weights) > 0.01 {
			t.Errorf("the height at %v is %g, want %g", at, height, sum/weights)
		}
	}
}

func TestANextEdgeIsThatOfTheExtendedGround(t *testing.T) {
	// The second limit cuts into the old ground on two sides, and is too long for a rim of every sample in one case.
	for _, c := range []struct {
		west      int
		tolerance float64
	}{{-12, 1e-4}, {-20000, 0.1}} {
		f := meshtest.Field(t, 40, 30, func(x, z int) float32 { return float32(math.Sin(float64(x)/9) + math.Cos(float64(z)/7)) })
		first, second := image.Rect(c.west, -5, 40, 30), image.Rect(c.west, -3, 31, 22)
		shown, err := Extend(t.Context(), f, first)
		meshtest.Must(t, err)
		shown, err = Crop(t.Context(), shown, second.Sub(first.Min))
		meshtest.Must(t, err)
		want, err := Extend(t.Context(), shown, shown.Bounds().Inset(-9))
		meshtest.Must(t, err)
		got, err := Crop(t.Context(), shown, shown.Bounds().Inset(-9))
		meshtest.Must(t, err)
		got, err = EdgeOf(f, WindowOf(f.Bounds())).Next(WindowOf(second)).Soften(t.Context(), got, WindowOf(second.Inset(-9)))
		meshtest.Must(t, err)
		worst := 0.0
		for i := range got.Size().X * got.Size().Y {
			x, z := i%got.Size().X, i/got.Size().X
			worst = max(worst, math.Abs(float64(got.At(x, z)-want.At(x, z))))
		}
		if worst > c.tolerance {
			t.Errorf("with the limit's west at %d, the ground is up to %g m off", c.west, worst)
		}
	}
}
