package erosion

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/brush/noise"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func weather(t meshtest.Failer, settings Thermal, s mesh.Surface) mesh.Surface {
	t.Helper()
	field, err := settings.Run(context.Background(), s, nil)
	meshtest.Must(t, err)
	return mesh.NewSurface(field, s.Spacing())
}

func TestATowerSettlesIntoARoundHeap(t *testing.T) {
	for _, size := range [][2]int{{257, 257}, {300, 151}} {
		spacing := mesh.Spacing{X: 2000 / float64(size[0]-1), Z: 2000 / float64(size[1]-1)}
		s := mesh.NewSurface(meshtest.Field(t, size[0], size[1], func(x, z int) float32 {
			if math.Hypot(float64(x)*spacing.X-1000, float64(z)*spacing.Z-1000) < 130 {
				return 500
			}
			return 0
		}), spacing)
		heap := weather(t, DefaultThermal(), s)
		before, after := total(meshtest.Samples(t, s)), total(meshtest.Samples(t, heap))
		if degrees := steepest(heap); math.Abs(after/before-1) > 1e-6 || math.Abs(degrees-35) > 1 {
			t.Errorf("%v: the volume went from %g to %g, and the steepest slope is %g degrees", size, before, after, degrees)
		}
		// The cone of that volume and slope.
		slope := math.Tan(35 * math.Pi / 180)
		radius := math.Cbrt(3 * before * spacing.X * spacing.Z / (math.Pi * slope))
		for bearing := 0.0; bearing < 2*math.Pi; bearing += math.Pi / 16 {
			if got, _ := heap.Ground(1000+radius/2*math.Sin(bearing), 1000+radius/2*math.Cos(bearing)); math.Abs(got/(slope*radius/2)-1) > 0.04 {
				t.Errorf("%v: half way down at %.0f degrees the heap is %g m high, want %g", size, bearing*180/math.Pi, got, slope*radius/2)
			}
		}
		if far := heap.At(10, 10); far != 0 {
			t.Errorf("%v: ground far from the tower moved by %g m", size, far)
		}
	}
}

func TestGroundThatStandsIsLeftAlone(t *testing.T) {
	s := shaped(t, 200, dome)
	if !weather(t, Thermal{Talus: 45, Amount: 1}, s).Field().Equal(s.Field()) {
		t.Errorf("slopes of %g degrees slipped", steepest(s))
	}
}

func TestAnySettlingKeepsTheVolume(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, settings := anySurface(t), Thermal{rapid.Float64Range(1, 89).Draw(t, "talus"), rapid.Float64Range(0, 1).Draw(t, "amount")}
		before, after := meshtest.Samples(t, s), meshtest.Samples(t, weather(t, settings, s))
		rounding := 1e-6 * float64(max(slices.Max(before), -slices.Min(before)))
		if gain := (total(after) - total(before)) / float64(len(after)); math.Abs(gain) > rounding || float64(slices.Max(after)-slices.Max(before)) > rounding {
			t.Fatalf("the ground rose by %g m, and its top from %g to %g m", gain, slices.Max(before), slices.Max(after))
		}
	})
}

func BenchmarkThermal(b *testing.B) {
	s := generated(b, noise.Mountains, 1025)
	for b.Loop() {
		weather(b, DefaultThermal(), s)
	}
}
