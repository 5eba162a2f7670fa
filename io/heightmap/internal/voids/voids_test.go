package voids_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"terrain-editor/io/heightmap/internal/voids"
	"terrain-editor/mesh/meshtest"
)

// saddle is harmonic, so the exact membrane over a hole in it is the saddle itself. It spans 1,000 m.
func saddle(size image.Point, isVoid func(x, z int) bool) (whole, holed []float32) {
	for z := range size.Y {
		for x := range size.X {
			u, v := float64(x)/float64(size.X), float64(z)/float64(size.X)
			whole = append(whole, float32(500*(u*u-v*v)+300*u))
			if holed = append(holed, whole[len(whole)-1]); isVoid(x, z) {
				holed[len(holed)-1] = float32(math.NaN())
			}
		}
	}
	return whole, holed
}

func TestHolesTakeTheExactMembrane(t *testing.T) {
	size := image.Pt(701, 555)
	for name, isVoid := range map[string]func(x, z int) bool{
		"disc":    func(x, z int) bool { return math.Hypot(float64(x-330), float64(z-280)) < 250 },
		"specks":  func(x, z int) bool { return x%7 == 3 && z%5 == 2 },
		"all but": func(x, z int) bool { return image.Pt(x, z).In(image.Rectangle{Max: size}.Inset(1)) },
	} {
		whole, heights := saddle(size, isVoid)
		meshtest.Must(t, voids.Fill(t.Context(), heights, size))
		var worst, kink float64
		for i, got := range heights {
			off := float64(got - whole[i])
			if !isVoid(i%size.X, i/size.X) && off != 0 {
				t.Fatalf("%s: known sample %d moved by %g", name, i, off)
			}
			if worst = max(worst, math.Abs(off)); i > 0 {
				kink = max(kink, math.Abs(off-float64(heights[i-1]-whole[i-1])))
			}
		}
		if !(worst < 5 && kink < 0.25) {
			t.Errorf("%s: heights are up to %.2f m off, and steps between neighbours %.2f m", name, worst, kink)
		}
	}
}

func TestOneSampleFillsEverything(t *testing.T) {
	for _, size := range []image.Point{{2, 2}, {300, 2}, {3, 129}} {
		heights := slices.Repeat([]float32{float32(math.NaN())}, size.X*size.Y)
		heights[len(heights)-1] = 0.1
		meshtest.Must(t, voids.Fill(t.Context(), heights, size))
		if low, high := slices.Min(heights), slices.Max(heights); low != 0.1 || high != 0.1 {
			t.Errorf("%v: heights span %g to %g", size, low, high)
		}
	}
}

func BenchmarkFillHalf(b *testing.B) {
	size := image.Pt(4097, 4097)
	_, holed := saddle(size, func(x, _ int) bool { return x < size.X/2 })
	for b.Loop() {
		meshtest.Must(b, voids.Fill(b.Context(), slices.Clone(holed), size))
	}
}
