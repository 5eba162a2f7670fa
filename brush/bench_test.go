package brush

import (
	"image"
	"math"
	"testing"

	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// BenchmarkBrush times a one-dab stroke of each kind, 512 samples across or 128 for the erosions.
// It copies tiles as undo needs, and leaves out compositing and variance.
func BenchmarkBrush(b *testing.B) {
	base := meshtest.Rough(b, 1025, 1025, 1)
	run := func(name string, s Settings) {
		b.Run(name, func(b *testing.B) {
			used := usedCanvas(b, s.Kind, base, mesh.Spacing{X: 2, Z: 2})
			dab := func(turn float64) {
				c := Canvas{
					Offset: used.Offset.Snapshot(), Coverage: used.Coverage.Snapshot(), Ground: used.Ground, Mask: used.Mask.Snapshot(),
					Paint: []*mesh.Field{used.Paint[0].Snapshot(), nil, used.Paint[2].Snapshot()}, Composite: func(image.Rectangle) error { return nil },
				}
				stroke, err := NewStroke(s, c)
				must(b, err)
				at := Point{X: 1024 + 400*math.Cos(turn), Z: 1024 + 400*math.Sin(turn)}
				must(b, stroke.Extend(b.Context(), at))
				if s.Kind == Smudge || s.Kind == Ramp {
					must(b, stroke.Extend(b.Context(), Point{at.X + 21, at.Z + 13, stepSeconds}))
				}
				must(b, stroke.Finish(b.Context()))
			}
			dab(0) // draws the patterns
			b.ReportAllocs()
			for turn := 0.0; b.Loop(); turn++ {
				dab(turn)
			}
		})
	}
	for _, kind := range Kinds() {
		if kind == Thermal || kind == Hydraulic {
			run(string(kind), busy(kind, 128))
		} else {
			run(string(kind), busy(kind, 512))
		}
	}
	s := busy(Raise, 512)
	s.Footprint, s.Rotation = Builtin("crags"), 30
	run("footprint", s)
	s = busy(Raise, 512)
	s.Heights, s.Slopes = &Limit{-10, 30, 15}, &Limit{0, 30, 20}
	run("limits", s)
	s = busy(Raise, 512)
	s.Symmetry = symmetry.MirrorX
	run("mirrored", s)
}
