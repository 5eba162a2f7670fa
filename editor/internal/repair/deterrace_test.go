package repair

import (
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// step is the metres between levels in these tests.
const step = 1.25

// hills returns smooth ground, in levels, whose features are about scale samples across.
func hills(scale, relief float64) func(x, z int) float64 {
	return func(x, z int) float64 {
		u, v := float64(x)/scale, float64(z)/scale
		return 128 + relief*(0.6*math.Sin(u+0.3)*math.Cos(0.8*v)+0.3*math.Sin(1.7*u-1.3*v)+0.1*math.Cos(3.1*v+2.2*u))
	}
}

func exactAndRounded(t testing.TB, width, height int, levels func(x, z int) float64) (exact, rounded *mesh.Field) {
	return meshtest.Field(t, width, height, func(x, z int) float32 { return float32(step * levels(x, z)) }),
		meshtest.Field(t, width, height, func(x, z int) float32 { return float32(step * math.Round(levels(x, z))) })
}

// deterraced also checks that every sample still rounds to its level.
func deterraced(t *testing.T, f *mesh.Field) *mesh.Field {
	t.Helper()
	out, err := Deterrace(t.Context(), f, step, 0, nil)
	meshtest.Must(t, err)
	for z := range f.Size().Y {
		for x := range f.Size().X {
			if moved := math.Abs(float64(out.At(x, z) - f.At(x, z))); moved >= step/2 {
				t.Fatalf("sample %d, %d moved by %g steps", x, z, moved/step)
			}
		}
	}
	return out
}

// slopeError returns the RMS difference of slopes taken across run cells.
func slopeError(f, exact *mesh.Field, run int) float64 {
	miss := func(x, z int) float64 { return float64(f.At(x, z) - exact.At(x, z)) }
	var sum float64
	size := f.Size().Sub(image.Pt(run, run))
	for z := range size.Y {
		for x := range size.X {
			east, south := miss(x+run, z)-miss(x, z), miss(x, z+run)-miss(x, z)
			sum += east*east + south*south
		}
	}
	return math.Sqrt(sum/float64(size.X*size.Y)) / float64(run)
}

func TestDeterraceAtLeastHalvesTheSlopeError(t *testing.T) {
	for name, levels := range map[string]func(x, z int) float64{
		"steep":          hills(15, 120),
		"small hills":    hills(8, 20),
		"a level a cell": hills(60, 120),
		"gentle":         hills(60, 25),
		"wide terraces":  hills(120, 6),
		"widest":         func(x, z int) float64 { return 9.3 + float64(x)/110 + float64(z)/400 },
	} {
		exact, rounded := exactAndRounded(t, 300, 270, levels)
		out := deterraced(t, rounded)
		for _, run := range []int{1, 2} {
			left := slopeError(out, exact, run) / slopeError(rounded, exact, run)
			if t.Logf("%s, over %d: %.2f", name, run, left); left > 0.5 {
				t.Errorf("%s: %.2f of the error over %d cells is left", name, left, run)
			}
		}
	}
}

func TestDeterraceDoesNotHarmRoughGround(t *testing.T) {
	random, smooth := rand.New(rand.NewPCG(1, 2)), hills(30, 60)
	noise := make([]float64, 150*150)
	for i := range noise {
		noise[i] = 3 * random.NormFloat64()
	}
	exact, rounded := exactAndRounded(t, 150, 150, func(x, z int) float64 { return smooth(x, z) + noise[z*150+x] })
	if left := slopeError(deterraced(t, rounded), exact, 1) / slopeError(rounded, exact, 1); left > 1.05 {
		t.Errorf("the slope error grew by a factor of %.2f", left)
	}
}

func TestDeterraceKeepsCliffsPlateausAndSea(t *testing.T) {
	mesa := image.Rect(120, 40, 170, 90)
	_, rounded := exactAndRounded(t, 200, 140, func(x, z int) float64 {
		if image.Pt(x, z).In(mesa) {
			return 90
		}
		return max(0, float64(x-50)/9)
	})
	out := deterraced(t, rounded)
	for z := range 140 {
		for x := range 200 {
			before, after := rounded.At(x, z), out.At(x, z)
			if (before == 0 || image.Pt(x, z).In(mesa)) && after != before {
				t.Fatalf("sample %d, %d went from %g to %g", x, z, before, after)
			}
			// The ramp runs up to the foot of the cliff without an echo of it.
			if want := step * float32(x-50) / 9; x > 70 && x < 185 && !image.Pt(x, z).In(mesa.Inset(-1)) && z < mesa.Min.Y && math.Abs(float64(after-want)) > 0.1*step {
				t.Fatalf("sample %d, %d is %g, not near %g", x, z, after, want)
			}
		}
	}
}

func TestDeterraceIsTheSameOnAnyCoreCountAndTakesAnySize(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, size := range []image.Point{{2, 2}, {2, 140}, {129, 3}, {257, 260}} {
		_, rounded := exactAndRounded(t, size.X, size.Y, hills(50, 30))
		runtime.GOMAXPROCS(1)
		alone := deterraced(t, rounded)
		runtime.GOMAXPROCS(5)
		if !alone.Equal(deterraced(t, rounded)) {
			t.Errorf("%v differs", size)
		}
	}
}

func TestTerracesAreFoundFromTheSamples(t *testing.T) {
	exact, rounded := exactAndRounded(t, 200, 200, hills(60, 40))
	if got := Step(rounded); got != step || !Terraced(rounded, got) {
		t.Errorf("rounded hills have a step of %g, terraced %t", got, Terraced(rounded, got))
	}
	_, mask := exactAndRounded(t, 200, 200, func(x, _ int) float64 { return float64(x / 100 * 255) })
	for name, f := range map[string]*mesh.Field{"exact hills": exact, "one cliff": mask} {
		if got := Step(f); got != 0 || Terraced(f, step) {
			t.Errorf("%s: a step of %g, terraced %t", name, got, Terraced(f, step))
		}
	}
}

func BenchmarkDeterrace(b *testing.B) {
	s := meshtest.Benchmark(b)
	const level = 600.0 / 255
	rounded := meshtest.Field(b, s.Size().X, s.Size().Y, func(x, z int) float32 { return float32(level * math.Round(float64(s.At(x, z))/level)) })
	for b.Loop() {
		_, err := Deterrace(b.Context(), rounded, level, 0, nil)
		meshtest.Must(b, err)
	}
}
