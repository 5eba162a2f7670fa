package mesh_test

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func drawSize(t *rapid.T, label string) image.Point {
	return image.Pt(rapid.IntRange(2, 280).Draw(t, label+" width"), rapid.IntRange(2, 280).Draw(t, label+" height"))
}

func TestResamplingKeepsPlanesAndCorners(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		from, to := drawSize(t, "from"), drawSize(t, "to")
		plane := func(size image.Point) func(x, z int) float32 {
			return func(x, z int) float32 {
				return float32(90*float64(x)/float64(size.X-1) - 40*float64(z)/float64(size.Y-1))
			}
		}
		options := mesh.ResampleOptions{Size: to, Monotone: rapid.Bool().Draw(t, "monotone")}
		got, err := mesh.Resample(ctx, meshtest.Field(t, from.X, from.Y, plane(from)), options)
		meshtest.Must(t, err)
		for i := range to.X * to.Y {
			if x, z := i%to.X, i/to.X; math.Abs(float64(got.At(x, z)-plane(to)(x, z))) > 3e-5 {
				t.Fatalf("at %d, %d: %v, want %v", x, z, got.At(x, z), plane(to)(x, z))
			}
		}
		rough := meshtest.Rough(t, from.X, from.Y, 1)
		got, err = mesh.Resample(ctx, rough, options)
		meshtest.Must(t, err)
		for _, c := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			if got.At(c.X*to.X, c.Y*to.Y) != rough.At(c.X*from.X, c.Y*from.Y) {
				t.Fatalf("corner %v moved", c)
			}
		}
		low, high := rough.Extremes(rough.Bounds())
		if gotLow, gotHigh := got.Extremes(got.Bounds()); options.Monotone && (gotLow < low || gotHigh > high) {
			t.Fatalf("monotone result spans %v:%v, beyond %v:%v", gotLow, gotHigh, low, high)
		}
	})
}

func TestDownsamplingFilters(t *testing.T) {
	checks := meshtest.Field(t, 257, 257, func(x, z int) float32 { return float32((x + z) % 2 * 100) })
	for _, side := range []int{129, 65, 50} {
		got, err := mesh.Resample(t.Context(), checks, mesh.ResampleOptions{Size: image.Pt(side, side)})
		meshtest.Must(t, err)
		for i := 1; i < side-1; i++ {
			if v := got.At(i, side/3); math.Abs(float64(v-50)) > 1 {
				t.Fatalf("at %d a side, a checkerboard of 0 and 100 became %v", side, v)
			}
		}
	}
}

func TestUpsamplingIsSmoothAndDoesNotRing(t *testing.T) {
	options := mesh.ResampleOptions{Size: image.Pt(161, 2)}
	cliff, err := mesh.Resample(t.Context(), meshtest.Field(t, 21, 2, func(x, _ int) float32 { return float32(x / 11 * 100) }), options)
	meshtest.Must(t, err)
	if low, high := cliff.Extremes(cliff.Bounds()); low != 0 || high != 100 {
		t.Errorf("a cliff from 0 to 100 spans %v to %v", low, high)
	}
	bowl, err := mesh.Resample(t.Context(), meshtest.Field(t, 21, 2, func(x, _ int) float32 { return float32(x * x) }), options)
	meshtest.Must(t, err)
	if got := bowl.At(84, 0); got != 10.5*10.5 {
		t.Errorf("a parabola between samples is %v, want %v", got, 10.5*10.5)
	}
}

func TestResamplingReportsItsEnd(t *testing.T) {
	f := meshtest.Rough(t, 20, 20, 1)
	for _, size := range []image.Point{{20, 20}, {9, 20}, {20, 9}, {40, 20}, {20, 40}, {9, 40}} {
		done := 0.0
		_, err := mesh.Resample(t.Context(), f, mesh.ResampleOptions{Size: size, Progress: func(fraction float64) { done = fraction }})
		if meshtest.Must(t, err); done != 1 {
			t.Errorf("to %v, progress ended at %g", size, done)
		}
	}
}
