package render

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/editor/props"
	"terrain-editor/editor/stream"
	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// BenchmarkFrame draws 1280 x 720 pixels of the benchmark terrain with the driver's default limits.
func BenchmarkFrame(b *testing.B) {
	field := meshtest.Benchmark(b).Field()
	orbit := func(s *studio, _ int) { s.Camera.Orbit(0.01, 0) }
	for _, c := range []struct {
		name      string
		quality   Quality
		wireframe bool
		change    func(s *studio, frame int)
	}{
		{"low", Low, false, orbit},
		{"low-wireframe", Low, true, orbit},
		{"medium", Medium, false, orbit},
		{"low-sun", Low, false, func(s *studio, _ int) { s.Scene.SunAzimuth++ }},
		{"low-edit", Low, false, func(s *studio, frame int) {
			s.fill(image.Rect(0, 0, 512, 512).Add(s.field.Size().Div(3)), float32(300+frame%2))
		}},
		{"low-materials", Low, false, func(s *studio, frame int) {
			s.Cover.Materials = splat.Defaults(s.Range, s.Scene.SeaLevel)
			orbit(s, frame)
		}},
		{"low-materials-edit", Low, false, func(s *studio, frame int) {
			s.Cover.Materials = splat.Defaults(s.Range, s.Scene.SeaLevel)
			s.fill(image.Rect(0, 0, 512, 512).Add(s.field.Size().Div(3)), float32(300+frame%2))
		}},
		{"low-props", Low, false, func(s *studio, frame int) {
			if s.Props == nil {
				width, depth := s.ground.Extent()
				random, trees := rand.New(rand.NewPCG(1, 2)), make([]props.Placement, 50_000)
				for i := range trees {
					trees[i] = props.Place("builtin:tree", width*random.Float64(), depth*random.Float64())
				}
				s.place(nil, trees...)
			}
			orbit(s, frame)
		}},
		{"idle", Low, false, func(*studio, int) {}},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newStudio(b, field.Snapshot(), 2)
			s.Size, s.Range, s.Elapsed = image.Pt(1280, 720), mesh.Range{High: 600}, 1.0/60
			s.Scene, s.Options = editor.DefaultScene(s.Range), s.DefaultOptions()
			s.Options.Quality, s.Options.Wireframe = c.quality, c.wireframe
			s.Camera = camera.Framing(s.ground.Box(s.ground.Bounds()), s.aspect())
			s.Camera.Zoom(s.Camera.Pivot(), 0.6)
			c.change(s, 1)
			s.settle()
			c.change(s, 1)
			s.draw() // compiles the plain shaders
			s.settle()
			gl.Finish()
			for frame := 0; b.Loop(); frame++ {
				c.change(s, frame)
				s.draw()
				gl.Finish()
			}
		})
	}
}

// BenchmarkStreamedPages is the texture cache's part of a frame of 1920 x 1080 pixels, uploads included, on
// a weaving flight at 200 m/s and 60 frames a second over the benchmark terrain with its default materials.
func BenchmarkStreamedPages(b *testing.B) {
	surface, heights := meshtest.Benchmark(b), mesh.Range{High: 600}
	folder, dressing := b.TempDir(), export.Dressing{Cover: splat.Cover{Materials: splat.Defaults(heights, 0)}}
	_, err := export.Write(b.Context(), folder, surface, export.Options{Settings: export.Settings{Format: export.PNG, Normals: export.GreenUp}, Dressing: dressing})
	meshtest.Must(b, err)
	for name, skin := range map[string]tileset.Skin{"splat": tileset.SplatSkin, "colour": tileset.ColourSkin} {
		b.Run(name, func(b *testing.B) {
			baked := skin == tileset.ColourSkin
			source, err := tileset.Open(b.Context(), folder, tileset.Options{Skin: skin})
			meshtest.Must(b, err)
			defer func() { meshtest.Must(b, source.Close()) }()
			c := newCinema(b, source, func(*stream.Settings) {})
			c.Size, c.Range, c.Options.Quality, c.Options.Materials = image.Pt(1920, 1080), heights, High, !baked
			c.Options.TextureBytes = int64(c.manager.Settings().Memory / 2)
			var times []time.Duration
			most := 0
			for b.Loop() {
				width, depth := c.manager.Extent()
				for x := 0.0; x < width; x += 200.0 / 60 {
					z := depth/2 + 500*math.Sin(x/1500)
					c.Camera = camera.Camera{Mode: camera.Fly, Yaw: math.Pi/2 + 0.6*math.Cos(x/1500), Pitch: -0.15, Distance: 1}
					height, _ := c.manager.Ground(x, z)
					c.Camera.Eye = mgl64.Vec3{x, height + 60, z}
					ground, err := c.manager.Settle(b.Context(), c.streamView())
					meshtest.Must(b, err)
					start := time.Now()
					_, err = c.stream.pages.follow(&c.stream.maps, c.stream.maps.follow(ground), c.Frame, ground, baked)
					gl.Finish()
					times, most = append(times, time.Since(start)), max(most, ground.Bytes)
					meshtest.Must(b, err)
				}
			}
			b.ReportMetric(times[0].Seconds()*1000, "first-ms")
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(float64(most)/(1<<20), "peak-MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}
