package editor

import (
	"image"
	"math"
	"path/filepath"
	"runtime"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/roam"
)

func benchmarkDocument(b *testing.B) *Document {
	s := meshtest.Benchmark(b)
	return newDocument(newState(s.Field(), s.Spacing(), mesh.Range{High: 600}), "Benchmark", "")
}

// benchmarkDab times a whole one-dab stroke 512 samples across: undo capture, compositing and variance.
func benchmarkDab(b *testing.B, kind brush.Kind) {
	d := benchmarkDocument(b)
	variance(b, d)
	settings := brush.Settings{Kind: kind, Radius: 256 * d.Surface().Spacing().X, Strength: 0.5, Falloff: brush.DefaultFalloff, Height: 200}
	width, depth := d.Surface().Extent()
	b.ReportAllocs()
	for turn := 0.0; b.Loop(); turn++ {
		sin, cos := math.Sincos(turn)
		at := brush.Point{X: width * (0.5 + 0.3*cos), Z: depth * (0.5 + 0.3*sin)}
		must(b, d.Do(b.Context(), Stroke{settings, []brush.Point{at}}))
		variance(b, d)
	}
}

func BenchmarkDab(b *testing.B)        { benchmarkDab(b, brush.Raise) }
func BenchmarkSmoothDab(b *testing.B)  { benchmarkDab(b, brush.Smooth) }
func BenchmarkFlattenDab(b *testing.B) { benchmarkDab(b, brush.Flatten) }

// BenchmarkMemory reports the heap for a document, its variance and a mesh of 100,000 triangles.
func BenchmarkMemory(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		empty := heap()
		d := benchmarkDocument(b)
		s := d.Surface()
		samples := float64(area(s.Bounds()))
		m, view := roam.NewMesh(s, variance(b, d)), camera.Framing(s.Box(s.Bounds()), 16.0/9).View(image.Pt(1920, 1080))
		var stats roam.Stats
		for range 10 {
			stats = m.Update(view, roam.Limits{Pixels: 0.01, Triangles: 100_000}, 1)
		}
		b.ReportMetric(float64(stats.Triangles), "triangles")
		b.ReportMetric((heap()-empty)/samples, "B/sample-fresh")

		width, depth := s.Extent()
		everywhere := brush.Settings{Kind: brush.Raise, Radius: width + depth, Strength: 0.1, Falloff: 1}
		must(b, d.Do(b.Context(), Stroke{everywhere, []brush.Point{{X: width / 2, Z: depth / 2}}}))
		variance(b, d)
		m.Edit(d.Surface(), d.TakeChange().Region)
		d.history = newHistory(d.state, 0)
		b.ReportMetric((heap()-empty)/samples, "B/sample-raised")
		runtime.KeepAlive(m)
		runtime.KeepAlive(d)
	}
}

func BenchmarkSave(b *testing.B) {
	snapshot, path := benchmarkDocument(b).Snapshot(), filepath.Join(b.TempDir(), "bench.terrain")
	for b.Loop() {
		must(b, snapshot.Save(b.Context(), path, nil))
	}
}

func BenchmarkOpenProject(b *testing.B) {
	path := filepath.Join(b.TempDir(), "bench.terrain")
	must(b, benchmarkDocument(b).Snapshot().Save(b.Context(), path, nil))
	for b.Loop() {
		_, err := Open(b.Context(), path, OpenOptions{})
		must(b, err)
	}
}
