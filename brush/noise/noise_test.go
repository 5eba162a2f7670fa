package noise

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func fill(t meshtest.Failer, g Generator, x, z, spacing float64, width, depth int) []float32 {
	t.Helper()
	heights := make([]float32, width*depth)
	meshtest.Must(t, g.Fill(x, z, mesh.Spacing{X: spacing, Z: spacing}, image.Pt(width, depth), heights))
	return heights
}

func TestAPatchAloneEqualsTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := Generator{rapid.SampledFrom(Presets()).Draw(t, "preset"), rapid.Uint64().Draw(t, "seed"), rapid.Float64Range(50, 5000).Draw(t, "extent"), -20, 300}
		spacing := rapid.SampledFrom([]float64{0.1, 1, 10.0 / 3, 17.3}).Draw(t, "spacing")
		far := rapid.SampledFrom([]int{0, -70, 10_000_019, -3_000_001})
		west, north := far.Draw(t, "west"), far.Draw(t, "north")
		const width, depth = 150, 12
		whole := fill(t, g, float64(west)*spacing, float64(north)*spacing, spacing, width, depth)

		x, z, step := rapid.IntRange(0, width-1).Draw(t, "x"), rapid.IntRange(0, depth-1).Draw(t, "z"), rapid.SampledFrom([]int{1, 2, 8}).Draw(t, "step")
		columns, rows := rapid.IntRange(1, (width-1-x)/step+1).Draw(t, "columns"), (depth-1-z)/step+1
		for i, got := range fill(t, g, float64(west+x)*spacing, float64(north+z)*spacing, float64(step)*spacing, columns, rows) {
			if want := whole[(z+i/columns*step)*width+x+i%columns*step]; got != want || !(got >= -20 && got <= 300) {
				t.Fatalf("sample %d is %g alone and %g in the whole", i, got, want)
			}
		}
	})
}

func TestAFieldEqualsOneFill(t *testing.T) {
	g, spacing, last := Generator{Mountains, 3, 100, 0, 12}, mesh.Spacing{X: 0.3, Z: 0.3}, 0.0
	field, err := g.Field(t.Context(), image.Pt(270, 140), spacing, func(fraction float64) { last = fraction })
	meshtest.Must(t, err)
	if !slices.Equal(meshtest.Samples(t, mesh.NewSurface(field, spacing)), fill(t, g, 0, 0, 0.3, 270, 140)) || last != 1 {
		t.Errorf("the samples differ, or progress ends at %g", last)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Field(ctx, image.Pt(9, 9), spacing, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}

func TestLandIsSmoothAThousandKilometresOut(t *testing.T) {
	for _, preset := range Presets() {
		// A line through the middle of an island, every centimetre. Float32 positions would move in steps of six.
		heights := fill(t, Generator{preset, 1, 1000, 0, 125}, 1e6+400, -1e6+500, 0.01, 20000, 1)
		repeats := 0
		for i := 1; i < len(heights); i++ {
			if rise := heights[i] - heights[i-1]; max(rise, -rise) > 0.2 {
				t.Fatalf("%s: a step of %g m at sample %d", preset, rise, i)
			} else if rise == 0 && heights[i] > 0 {
				repeats++
			}
		}
		if repeats > len(heights)/20 {
			t.Errorf("%s: %d samples repeat the one before", preset, repeats)
		}
	}
}

func TestEverySeedGivesItsOwnLandWithRelief(t *testing.T) {
	for preset, relief := range map[Preset]float32{Island: 55, Mountains: 60, Hills: 25, Canyons: 55, Dunes: 20} {
		var last []float32
		for seed := range uint64(5) {
			heights := fill(t, Generator{preset, seed, 800, 0, 100}, 0, 0, 25, 33, 33)
			if low, high := slices.Min(heights), slices.Max(heights); high-low < relief || high == 100 || slices.Equal(heights, last) {
				t.Errorf("%s %d spans %g to %g m, or is the same as the seed before", preset, seed, low, high)
			}
			last = heights
		}
	}
}

func TestEachSquareHoldsAnIslandWithSeaAllRound(t *testing.T) {
	g := Generator{Island, 1, 1000, -5, 120}
	var last []float32
	for n := -12.0; n < 12; n++ {
		border := slices.Concat(fill(t, g, 1000*n, 0, 10, 101, 1), fill(t, g, 1000*n, 0, 10, 1, 101))
		heights := fill(t, g, 1000*n, 0, 62.5, 16, 16)
		land := len(slices.DeleteFunc(slices.Clone(heights), func(h float32) bool { return h == -5 }))
		if slices.Max(border) != -5 || land < 256/5 || land > 256*2/3 || slices.Equal(heights, last) {
			t.Errorf("square %g: the border reaches %g m, and %d of 256 samples are land", n, slices.Max(border), land)
		}
		last = heights
	}
}

func TestTheOutlineOfAPlaneIsThatPlane(t *testing.T) {
	plane := func(p place) knot { return knot{height: float32(2*p.x - 3*p.z), own: float32(p.x)} }
	xs, zs := []float64{-0.3, -0.2999, 0, 0.01, 0.7}, []float64{-0.5, 0.1, 0.105, 0.125}
	outlineRows(plane, 0, xs, zs, func(z int, row []sample) {
		for x, s := range row {
			want := plane(place{0, xs[x], zs[z]})
			if math.Abs(float64(s.height-want.height))+math.Abs(float64(s.own-want.own))+math.Hypot(float64(s.east-2), float64(s.south+3)) > 1e-3 {
				t.Errorf("at %g, %g: got %+v, want %+v", xs[x], zs[z], s, want)
			}
		}
	})
}

func TestAngleAgreesWithAtan2(t *testing.T) {
	for want := -0.499; want < 0.5; want += 0.001 {
		if sin, cos := math.Sincos(2 * math.Pi * want); math.Abs(angle(3*cos, 3*sin)-want) > 0.002 {
			t.Fatalf("got %g turns, want %g", angle(3*cos, 3*sin), want)
		}
	}
}

func TestFractalIsCentredBoundedAndSmooth(t *testing.T) {
	var sum, low, high float64
	for i := range 10000 {
		x, z := float64(i%100)*0.37-9, float64(i/100)*0.41-9
		v := Fractal(5, x, z, 4)
		if next := Fractal(5, x+1e-4, z, 4); math.Abs(next-v) > 2e-3 {
			t.Fatalf("%g jumps to %g at %g, %g", v, next, x, z)
		}
		sum, low, high = sum+v, min(low, v), max(high, v)
	}
	if math.Abs(sum) > 200 || low < -1 || low > -0.7 || high < 0.7 || high > 1 {
		t.Errorf("the mean is %g, from %g to %g", sum/10000, low, high)
	}
}

func TestBadRequestsAreNamed(t *testing.T) {
	good, metre, one := Generator{Hills, 1, 100, 0, 10}, mesh.Spacing{X: 1, Z: 1}, make([]float32, 1)
	for says, err := range map[string]error{
		`"moon" is not one of`: Generator{"moon", 1, 100, 0, 10}.Check(),
		"extent of NaN":        Generator{Hills, 1, math.NaN(), 0, 10}.Check(),
		"low to high":          Generator{Hills, 1, 100, 10, 10}.Check(),
		"spacing of 0":         good.Fill(0, 0, mesh.Spacing{}, image.Pt(1, 1), one),
		"2 x 1 samples":        good.Fill(0, 0, metre, image.Pt(2, 1), one),
		"0 x 1 samples":        good.Fill(0, 0, metre, image.Pt(0, 1), one),
		"positions NaN":        good.Fill(math.NaN(), 0, metre, image.Pt(1, 1), one),
		"positions -1e+30":     good.Fill(0, -1e30, metre, image.Pt(1, 1), one),
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, preset := range Presets() {
		b.Run(string(preset), func(b *testing.B) {
			for b.Loop() {
				_, err := Generator{preset, 1, 4096, 0, 512}.Field(b.Context(), image.Pt(4097, 4097), mesh.Spacing{X: 1, Z: 1}, nil)
				meshtest.Must(b, err)
			}
		})
	}
}
