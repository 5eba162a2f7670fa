package editor

import (
	"image"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/filter"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
	"terrain-editor/roam"
)

func benchmarkDocument(b *testing.B) *Document {
	s := meshtest.Benchmark(b)
	return newDocument(newState(s.Field(), s.Spacing(), mesh.Range{High: 600}), "Benchmark", "")
}

// benchmarkDab times a whole one-dab stroke 512 samples across: undo capture, compositing and variance.
func benchmarkDab(b *testing.B, d *Document, kind brush.Kind) {
	variance(b, d)
	settings := brush.DefaultSettings(kind, 256*d.Surface().Spacing().X)
	width, depth := d.Surface().Extent()
	settings.Height, settings.EndHeight, settings.Angle, settings.Source = 200, 260, 10, [2]float64{width / 2, depth / 2}
	switch kind {
	case brush.Erase:
		must(b, d.Do(b.Context(), Stroke{brush.DefaultSettings(brush.Raise, width+depth), []brush.Point{{}}}))
		variance(b, d)
	case brush.Stamp:
		brush.Stamps()[0].At(0, 0) // it is drawn when first used
	case brush.Paint:
		must(b, d.Do(b.Context(), SetMaterials{splat.Defaults(d.Range(), 0)}))
	}
	b.ReportAllocs()
	for turn := 0.0; b.Loop(); turn++ {
		sin, cos := math.Sincos(turn)
		at := brush.Point{X: width * (0.5 + 0.3*cos), Z: depth * (0.5 + 0.3*sin)}
		points := []brush.Point{at}
		if kind == brush.Smudge || kind == brush.Ramp { // they do nothing while they stand still
			points = append(points, brush.Point{X: at.X + settings.Radius/8, Z: at.Z, Seconds: 1.0 / 60})
		}
		must(b, d.Do(b.Context(), Stroke{settings, points}))
		variance(b, d)
	}
}

func BenchmarkDab(b *testing.B) { benchmarkDab(b, benchmarkDocument(b), brush.Raise) }

// BenchmarkBrushes is BenchmarkDab for every brush but the two that erode and the two that undo others.
func BenchmarkBrushes(b *testing.B) {
	d := benchmarkDocument(b)
	for _, kind := range brush.Kinds() {
		if !slices.Contains([]brush.Kind{brush.Thermal, brush.Hydraulic, brush.Unprotect, brush.Unpaint}, kind) {
			b.Run(string(kind), func(b *testing.B) { benchmarkDab(b, d.Branch(), kind) })
		}
	}
}

// BenchmarkBuriedDab is BenchmarkDab under a layer that covers the terrain and a road across it.
func BenchmarkBuriedDab(b *testing.B) {
	d := benchmarkDocument(b)
	width, depth := d.Surface().Extent()
	must(b, d.Do(b.Context(), SmoothAll{filter.DefaultSmooth(d.Surface())}))
	must(b, d.Do(b.Context(), AddPath{road(width, 0, 0, width, depth)}))
	d.SelectLayer(0)
	must(b, d.Do(b.Context(), held(brush.Raise, 0, 0, 10, 0)))
	benchmarkDab(b, d, brush.Raise)
}

// BenchmarkDragRoad times one step of dragging a point of a 2 km road: laying it, compositing, its
// material and variance.
func BenchmarkDragRoad(b *testing.B) {
	d := benchmarkDocument(b)
	width, _ := d.Surface().Extent()
	path := road(width, 200, 200, 560, 480, 800, 920, 1250, 1150, 1580, 1540)
	path.Material = "Gravel"
	must(b, d.Do(b.Context(), SetMaterials{splat.Defaults(d.Range(), 0)}))
	must(b, d.Do(b.Context(), AddPath{path}))
	variance(b, d)
	b.ReportAllocs()
	for turn := 0.0; b.Loop(); turn += 0.1 {
		path.Points[2].X, path.Points[2].Z = 800+100*math.Cos(turn), 920+100*math.Sin(turn)
		must(b, d.Preview(SetPath{d.PathLayer(), 0, path}))
		variance(b, d)
		d.TakeChange()
	}
	b.ReportMetric(d.Course(d.PathLayer(), 0).Length(), "metres")
}

// BenchmarkProps times what is done to 50,000 props.
func BenchmarkProps(b *testing.B) {
	d, path := rough(b, 257, 257), filepath.Join(b.TempDir(), "forest.terrain")
	must(b, d.Do(b.Context(), AddProps{forest(50_000)}))
	must(b, d.Snapshot().Save(b.Context(), path, nil))
	b.Run("move-and-undo", func(b *testing.B) {
		for b.Loop() {
			must(b, d.Do(b.Context(), SetProps{[]int{777}, forest(1)}))
			d.Props()
			d.Undo()
			d.Props()
		}
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			must(b, d.Snapshot().Save(b.Context(), path, nil))
		}
	})
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			_, err := Open(b.Context(), path, OpenOptions{})
			must(b, err)
		}
	})
}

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
