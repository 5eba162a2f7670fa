package roam

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// flight returns the views of one lap of a figure of eight, 60 m above the ground, at 100 m/s.
func flight(s mesh.Surface) []View {
	const radius, speed, clearance = 900.0, 100.0, 60.0
	width, depth := s.Extent()
	eye, yaw := mgl64.Vec3{width / 2, 0, depth / 2}, 0.0
	views := make([]View, int(math.Round(4*math.Pi*radius/speed/frameSeconds)))
	for i := range views {
		ground, _ := s.Ground(eye[0], eye[2])
		if i == 0 {
			eye[1] = ground + clearance
		}
		eye[1] += (ground + clearance - eye[1]) * 0.05
		views[i] = looking(eye, yaw, -0.2)
		yaw += math.Copysign(speed*frameSeconds/radius, float64(len(views)/2-i))
		eye = eye.Add(mgl64.Vec3{math.Sin(yaw), 0, -math.Cos(yaw)}.Mul(speed * frameSeconds))
	}
	return views
}

func BenchmarkFlythrough(b *testing.B) {
	s := meshtest.Benchmark(b)
	m, views := NewMesh(s, measure(b, s)), flight(s)
	// The tolerance is out of reach, so that the budget holds 100,000 triangles in view.
	limits := Limits{Pixels: 0.05, Triangles: 106_000, Morph: true}
	inView := 0
	for _, view := range views {
		m.Update(view, limits, frameSeconds)
		inView += m.inView()
	}
	times, changes, uploaded := make([]time.Duration, 0, 1<<20), 0, 0
	b.ReportAllocs()
	for b.Loop() {
		start := time.Now()
		stats := m.Update(views[len(times)%len(views)], limits, frameSeconds)
		for from, to := range m.TakeVertexChanges() {
			uploaded += (to - from) * 24
		}
		for from, to := range m.TakeTriangleChanges() {
			uploaded += (to - from) * 20
		}
		times, changes = append(times, time.Since(start)), changes+stats.Splits+stats.Merges
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "ms-p99")
	b.ReportMetric(float64(inView/len(views)), "triangles-in-view")
	b.ReportMetric(float64(changes/len(times)), "changes/op")
	b.ReportMetric(float64(uploaded/len(times))/1000, "kB-uploaded/op")
}

func BenchmarkJump(b *testing.B) {
	s := meshtest.Benchmark(b)
	m, views := NewMesh(s, measure(b, s)), flight(s)
	limits := Limits{Pixels: 0.05, Triangles: 106_000, Morph: true}
	m.Update(views[len(views)/2], limits, frameSeconds)
	changes, rebuilds := 0, 0
	for i := 0; b.Loop(); i++ {
		stats := m.Update(views[i*len(views)*3/11%len(views)], limits, frameSeconds)
		changes += stats.Splits + stats.Merges
		if stats.Rebuilt {
			rebuilds++
		}
	}
	b.ReportMetric(float64(changes/b.N), "changes/op")
	b.ReportMetric(float64(rebuilds)/float64(b.N), "rebuilds/op")
}

func BenchmarkVariance(b *testing.B) {
	s := meshtest.Benchmark(b)
	for b.Loop() {
		measure(b, s)
	}
}

func BenchmarkCut(b *testing.B) {
	s := meshtest.Benchmark(b)
	cutter := NewCutter(measure(b, s))
	for _, tolerance := range []struct {
		name   string
		metres float64
	}{{"2m", 2}, {"12m", 12}} {
		b.Run(tolerance.name, func(b *testing.B) {
			var triangles []Triangle
			for b.Loop() {
				triangles = triangles[:0]
				for z := 0; z < s.Size().Y-1; z += 128 {
					for x := 0; x < s.Size().X-1; x += 128 {
						triangles = cutter.Square(triangles, image.Pt(x, z), 128, tolerance.metres)
					}
				}
			}
			b.ReportMetric(float64(len(triangles)), "triangles")
		})
	}
}
