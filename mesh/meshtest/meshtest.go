// Package meshtest makes terrains, and finds outside files and programs, for this module's own tests.
//
// It is not part of the public API, and any of it may change or go in any release. It is not internal
// only because the tests of every folder import it.
package meshtest

import (
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"terrain-editor/mesh"
)

// Failer is the part of testing.TB that property-test libraries have too.
type Failer interface {
	Helper()
	Fatal(args ...any)
}

// Must fails the test on an error.
func Must(t Failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Field returns a field whose samples are given by at.
func Field(t Failer, width, height int, at func(x, z int) float32) *mesh.Field {
	t.Helper()
	f, err := mesh.NewField(width, height, 0)
	Must(t, err)
	var samples []float32
	for _, block := range f.Blocks(f.Bounds()) {
		samples = samples[:0]
		for z := block.Min.Y; z < block.Max.Y; z++ {
			for x := block.Min.X; x < block.Max.X; x++ {
				samples = append(samples, at(x, z))
			}
		}
		Must(t, f.Write(block, samples))
	}
	return f
}

// Rough returns hills of some 100 m with noise, a level shelf, a cliff and heights below zero.
func Rough(t Failer, width, height int, seed uint64) *mesh.Field {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	phase, noise, cliff := random.Float64()*7, random.Float64()*2, random.IntN(width+height)
	return Field(t, width, height, func(x, z int) float32 {
		h := 40*math.Sin(float64(x)/31+phase)*math.Cos(float64(z)/23) + 6*math.Sin(float64(x+2*z)/7) + noise*random.Float64()
		if x+z > cliff {
			h += 25
		}
		return float32(max(h, -20))
	})
}

// LetterF returns ground that no flip or turn leaves the same: an F, upright with north at the top,
// on a plain that rises from -20 m in the north-west. Its stem is 100 m high, its upper arm 150 m and its lower 50 m.
func LetterF(t Failer, width, height int) *mesh.Field {
	return Field(t, width, height, func(x, z int) float32 {
		u, v := float32(x)/float32(width-1), float32(z)/float32(height-1)
		switch {
		case u < 0.2 || v < 0.1:
		case u < 0.35 && v < 0.9:
			return 100
		case u < 0.8 && v < 0.25:
			return 150
		case u < 0.6 && v > 0.4 && v < 0.55:
			return 50
		}
		return -20 + 10*u + 25*v
	})
}

// Samples returns every height, row by row.
func Samples(t Failer, s mesh.Surface) []float32 {
	t.Helper()
	samples := make([]float32, s.Size().X*s.Size().Y)
	Must(t, s.Read(s.Bounds(), samples))
	return samples
}

// Benchmark returns the terrain that benchmarks run on: the 16-bit grey PNG named by
// BENCH_TERRAIN, or else generated mountains of 4097 x 4097; heights 0:600, spacing 2.
func Benchmark(b testing.TB) mesh.Surface {
	b.Helper()
	spacing := mesh.Spacing{X: 2, Z: 2}
	path := os.Getenv("BENCH_TERRAIN")
	if path == "" {
		return mesh.NewSurface(Field(b, 4097, 4097, mountains), spacing)
	}
	file, err := os.Open(path)
	Must(b, err)
	decoded, err := png.Decode(file)
	Must(b, err)
	Must(b, file.Close())
	grey, ok := decoded.(*image.Gray16)
	if !ok {
		b.Fatalf("BENCH_TERRAIN %s is not a 16-bit grey PNG", path)
	}
	return mesh.NewSurface(Field(b, grey.Rect.Dx(), grey.Rect.Dy(), func(x, z int) float32 {
		return float32(float64(grey.Gray16At(x, z).Y) * 600 / 65535)
	}), spacing)
}

// mountains sums ridged waves, each half as long and turned from the one before.
func mountains(x, z int) float32 {
	u, v, amplitude, height := float64(x)/600, float64(z)/600, 280.0, 0.0
	for range 8 {
		height += amplitude * (1 - math.Abs(math.Sin(u+math.Sin(v))))
		u, v, amplitude = 1.6*u+1.2*v, 1.6*v-1.2*u, amplitude*0.48
	}
	return float32(height)
}
