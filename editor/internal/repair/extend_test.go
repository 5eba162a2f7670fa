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
