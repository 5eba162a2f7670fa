package stream_test

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/noise"
	"terrain-editor/editor/stream"
	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

const (
	speed           = 200 // metres a second
	framesPerSecond = 60
)

// benchExport returns an export of the benchmark terrain, mirrored so many times each way. It is kept
// in the folder that BENCH_EXPORTS names, if any, and used again.
func benchExport(b *testing.B, repeats int, settings export.Settings) string {
	terrain := filepath.Base(cmp.Or(os.Getenv("BENCH_TERRAIN"), "generated"))
	dir := filepath.Join(cmp.Or(os.Getenv("BENCH_EXPORTS"), b.TempDir()), fmt.Sprintf("%s-x%d-%s-%d", terrain, repeats, settings.Format, settings.Patch))
	if _, err := os.Stat(filepath.Join(dir, "manifest.json")); err == nil {
		return dir
	}
	surface := meshtest.Benchmark(b)
	cells := surface.Size().Sub(image.Pt(1, 1))
	mirror := func(v, cells int) int { return min(v%(2*cells), 2*cells-v%(2*cells)) }
	field := meshtest.Field(b, repeats*cells.X+1, repeats*cells.Y+1, func(x, z int) float32 { return surface.At(mirror(x, cells.X), mirror(z, cells.Y)) })
	_, err := export.Write(b.Context(), dir, mesh.NewSurface(field, surface.Spacing()), export.Options{Settings: settings, Range: mesh.Range{High: 600}})
	meshtest.Must(b, err)
	return dir
}

func tilesOf(cells int) export.Settings {
	return export.Settings{Format: export.PNG, Patch: cells, Normals: export.GreenUp}
}

// flight returns the view so many metres along a weaving course to the east, 60 m above the ground.
func flight(m *stream.Manager, metres float64) stream.View {
	l := m.Layout()
	x, z := metres, l.Position(l.Cells.Min.Add(l.Cells.Max))[2]/2+500*math.Sin(metres/1500)
	height, _ := m.Ground(x, z)
	if _, ok := m.LevelAt(x, z); !ok {
		height = (l.Heights.Low + l.Heights.High) / 2
	}
	return looking(mgl64.Vec3{x, height + 60, z}, math.Pi/2+0.6*math.Cos(metres/1500), -0.15)
}

func heapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// logbook records a flight's frames.
type logbook struct {
	times            []time.Duration
	peak, incomplete int
}

func (l *logbook) fly(p *player, metres float64) *stream.Frame {
	view := flight(p.Manager, metres)
	start := time.Now()
	f := p.Update(view, 1.0/framesPerSecond)
	l.times, l.peak = append(l.times, time.Since(start)), max(l.peak, f.Bytes+f.SourceBytes)
	return p.render(f)
}

func (l *logbook) report(b *testing.B) {
	slices.Sort(l.times)
	for unit, share := range map[string]float64{"p50-ms": 0.5, "p99-ms": 0.99, "worst-ms": 1} {
		b.ReportMetric(l.times[int(share*float64(len(l.times)-1))].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(l.peak)/(1<<20), "peak-MB")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkFlight crosses an export in real time. The first picture counts from before the manifest is read, to
// a frame with every patch in view. Any later frame that lacks one is incomplete.
func BenchmarkFlight(b *testing.B) {
	for _, c := range []struct {
		name    string
		repeats int
		export.Settings
	}{{"tiles-32x32", 1, tilesOf(128)}, {"meshes-32x32", 1, export.Settings{Format: export.GLB, Patch: 128}}, {"tiles-128x128", 4, tilesOf(128)}} {
		b.Run(c.name, func(b *testing.B) {
			dir := benchExport(b, c.repeats, c.Settings)
			var (
				log   logbook
				first time.Duration
				heap  float64
			)
			for b.Loop() {
				before, start := heapMB(), time.Now()
				p, ticker := play(b, openExport(b, dir), nil), time.NewTicker(time.Second/framesPerSecond)
				for !log.fly(p, 0).Complete {
					<-ticker.C
				}
				first = max(first, time.Since(start))
				width, _ := p.Extent()
				for metres := 0.0; metres < width; metres += float64(speed) / framesPerSecond {
					if <-ticker.C; !log.fly(p, metres).Complete {
						log.incomplete++
					}
				}
				heap = heapMB() - before
			}
			log.report(b)
			b.ReportMetric(first.Seconds()*1000, "first-picture-ms")
			b.ReportMetric(float64(log.incomplete), "incomplete-frames")
			b.ReportMetric(heap, "final-heap-MB")
		})
	}
}

// BenchmarkFirstPicture is the start alone of the largest flight.
func BenchmarkFirstPicture(b *testing.B) {
	dir := benchExport(b, 4, tilesOf(128))
	for b.Loop() {
		p := play(b, openExport(b, dir), nil)
		for !p.update(flight(p.Manager, 4000), 1.0/framesPerSecond).Complete {
			time.Sleep(time.Second / framesPerSecond)
		}
		p.Close()
	}
}

// BenchmarkEndless flies for ten simulated minutes, and lets the loads catch up twice a simulated second.
func BenchmarkEndless(b *testing.B) {
	const minute = 60 * framesPerSecond
	land := noise.Generator{Preset: noise.Mountains, Seed: 1, Extent: 4800, High: 600}
	source, err := tileset.NewEndless(land, tileset.EndlessOptions{Heights: mesh.Range{High: land.High}})
	meshtest.Must(b, err)
	var (
		log   logbook
		heaps []float64
	)
	for b.Loop() {
		log, heaps = logbook{times: make([]time.Duration, 0, 10*minute+1)}, nil
		p := play(b, source, nil)
		for frame := range 10*minute + 1 {
			metres := float64(frame) * speed / framesPerSecond
			if log.fly(p, metres); frame%(framesPerSecond/2) == 0 {
				p.settle(flight(p.Manager, metres))
			}
			if frame > 0 && frame%minute == 0 {
				heaps = append(heaps, heapMB())
			}
		}
	}
	log.report(b)
	b.ReportMetric(heaps[0], "heap-at-1-min-MB")
	b.ReportMetric(heaps[9], "heap-at-10-min-MB")
	b.ReportMetric(slices.Max(heaps), "most-heap-MB")
}

// BenchmarkPatchSize gives the means of 32 settled views along the flight, and times a frame among them.
func BenchmarkPatchSize(b *testing.B) {
	for _, cells := range []int{32, 64, 128, 256} {
		b.Run(fmt.Sprint(cells), func(b *testing.B) {
			const stops = 32
			p := play(b, openExport(b, benchExport(b, 1, tilesOf(cells))), nil)
			width, _ := p.Extent()
			var (
				view                      stream.View
				batches, triangles, bytes float64
			)
			for stop := range stops {
				metres := width * (0.25 + 0.5*float64(stop)/stops) // where the whole view is over the terrain
				p.settle(flight(p.Manager, metres))
				view = flight(p.Manager, metres) // now that it knows the ground
				f := p.settle(view)
				batches, triangles, bytes = batches+float64(f.Batches), triangles+float64(f.Triangles), bytes+float64(f.Bytes)
			}
			for b.Loop() {
				p.Update(view, 1.0/framesPerSecond)
			}
			b.ReportMetric(batches/stops, "batches")
			b.ReportMetric(triangles/stops, "triangles")
			b.ReportMetric(bytes/stops/(1<<20), "held-MB")
		})
	}
}
