package render

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/editor/props"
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
