package erosion

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func windowOn(t meshtest.Failer, s mesh.Surface) Window {
	heights := meshtest.Samples(t, s)
	return Window{s.Size(), s.Spacing(), heights, slices.Repeat([]float32{1}, len(heights))}
}

// mirrored returns a copy of w with west and east swapped, or north and south.
func mirrored(w Window, eastWest bool) Window {
	w.Heights, w.Weights = slices.Clone(w.Heights), slices.Clone(w.Weights)
	for _, values := range [][]float32{w.Heights, w.Weights} {
		for row := range slices.Chunk(values, w.Size.X) {
			slices.Reverse(row)
		}
		if !eastWest {
			slices.Reverse(values)
		}
	}
	return w
}

func TestBrushesAreStableAndMirrorExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, seed := windowOn(t, anySurface(t)), rapid.Uint64().Draw(t, "weights")
		for i := range w.Weights {
			w.Weights[i] = float32(min(max(3*chance(seed, i)-0.3, 0), 1))
		}
		seconds := rapid.SampledFrom([]float64{-1, 0, 1e-9, 0.02, 0.3, 1e9, math.Inf(1), math.NaN()}).Draw(t, "seconds")
		talus, slump, eastWest := rapid.Float64Range(0, 90).Draw(t, "talus"), rapid.Bool().Draw(t, "slump"), rapid.Bool().Draw(t, "east-west")
		before, twin := slices.Clone(w.Heights), mirrored(w, eastWest)
		for _, w := range []Window{w, twin} {
			if slump {
				w.Slump(talus, seconds)
			} else {
				w.Wash(seconds)
			}
		}
		if !slices.Equal(mirrored(twin, eastWest).Heights, w.Heights) {
			t.Fatal("the mirror image differs")
		}
		low, high := slices.Min(before), slices.Max(before)
		rounding := 1e-5 * max(high, -low)
		for i, height := range w.Heights {
			if !(height >= low-rounding && height <= high+rounding) || (w.Weights[i] == 0 || !(seconds > 0)) && height != before[i] {
				t.Fatalf("sample %d, of weight %g, went from %g to %g m", i, w.Weights[i], before[i], height)
			}
		}
		if gain := (total(w.Heights) - total(before)) / float64(len(before)); gain > float64(rounding) || slump && gain < -float64(rounding) {
			t.Fatalf("the ground rose by %g m", gain)
		}
	})
}

func TestSlumpingReachesTheTalusAngle(t *testing.T) {
	s := shaped(t, 25, func(x, _ float64) float64 { return 400 * math.Floor(x/2) })
	w, field := windowOn(t, s), s.Field()
	for range 120 {
		w.Slump(30, 1.0/30)
	}
	meshtest.Must(t, field.Write(field.Bounds(), w.Heights))
	if degrees := steepest(mesh.NewSurface(field, s.Spacing())); math.Abs(degrees-30) > 0.5 {
		t.Errorf("the cliff stands at %g degrees", degrees)
	}
}

func TestWashingCutsGulliesAndLeavesSediment(t *testing.T) {
	const side = 97
	s := shaped(t, side, dome)
	w, before := windowOn(t, s), meshtest.Samples(t, s)
	for range 30 {
		w.Wash(1.0 / 30)
	}
	var flank, foot []float32
	for i, height := range w.Heights {
		switch radius := math.Hypot(float64(i%side-side/2), float64(i/side-side/2)) / (side / 2) / domeRadius; {
		case math.Abs(radius-0.5) < 0.02:
			flank = append(flank, before[i]-height)
		case math.Abs(radius-1) < 0.02:
			foot = append(foot, height-before[i])
		}
	}
	if slices.Max(flank) < 10 || slices.Max(flank) < 2*slices.Min(flank) || total(foot) < float64(len(foot)) {
		t.Errorf("the flank is cut by %g to %g m, and the foot raised by %g m", slices.Min(flank), slices.Max(flank), total(foot)/float64(len(foot)))
	}
}

func BenchmarkWindow(b *testing.B) {
	w := windowOn(b, shaped(b, 513, dome))
	b.Run("Slump", func(b *testing.B) {
		for b.Loop() {
			w.Slump(10, 1.0/60)
		}
	})
	b.Run("Wash", func(b *testing.B) {
		for b.Loop() {
			w.Wash(1.0 / 60)
		}
	})
}
