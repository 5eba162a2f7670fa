package editor

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/filter"
	"terrain-editor/brush/spline"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/roam"
)

// slowStack works out, from nothing kept, the lowest n layers and the materials of their paths.
func slowStack(t *testing.T, s *state, n int) (heights []float32, laid [][]float32) {
	whole := s.base.Result.Bounds()
	width := whole.Dx()
	heights, laid = meshtest.Samples(t, mesh.NewSurface(s.base.Result, s.spacing)), make([][]float32, len(s.materials))
	for m := range laid {
		laid[m] = make([]float32, len(heights))
	}
	for _, l := range s.layers[:n] {
		opacity := float32(l.Opacity)
		switch {
		case l.Hidden:
		case l.Kind == SculptLayer:
			for i, h := range heights {
				x, z := i%width, i/width
				heights[i] = float32(h*(1-float32(opacity*l.coverage.At(x, z)))) + float32(opacity*l.offset.At(x, z))
			}
		default:
			below := meshtest.Field(t, width, whole.Dy(), func(x, z int) float32 { return heights[z*width+x] })
			for _, path := range l.Paths {
				course, err := spline.Lay(path, mesh.NewSurface(below, s.spacing))
				must(t, err)
				course.Reshape(whole, heights)
				shares := make([]float32, len(heights))
				course.Cover(whole, shares)
				for m, material := range s.materials {
					for i := 0; i < len(shares) && strings.EqualFold(material.Name, path.Material); i++ {
						laid[m][i] = max(laid[m][i], opacity*shares[i])
					}
				}
			}
			for i := 0; i < len(heights) && opacity < 1; i++ {
				h := below.At(i%width, i/width)
				heights[i] = h + float32(opacity*(heights[i]-h))
			}
		}
	}
	return heights, laid
}

// wantWithin fails if two grids, of which nil is zeros, differ outside parts.
func wantWithin(t *testing.T, what string, now, before []float32, width int, parts []image.Rectangle) {
	t.Helper()
	at := func(samples []float32, i int) float32 {
		if samples == nil {
			return 0
		}
		return samples[i]
	}
	for i := range max(len(now), len(before)) {
		if p := image.Pt(i%width, i/width); at(now, i) != at(before, i) && !slices.ContainsFunc(parts, p.In) {
			t.Fatalf("%s at %v is %v and not %v, outside %v", what, p, at(now, i), at(before, i), parts)
		}
	}
}

func TestTheStackKeepsUpWithAnything(t *testing.T) {
	for seed := range *seeds {
		g := newDesigner(t, seed)
		d := g.d
		before, heightsBefore := look(t, d), meshtest.Samples(t, d.Surface())
		for step := range 40 {
			for range 1 + g.IntN(3) {
				g.act()
			}
			t.Logf("seed %d, step %d: %s", seed, step, d.UndoLabel())
			now, heights, change, s := look(t, d), meshtest.Samples(t, d.Surface()), d.TakeChange(), d.state
			want, laid := slowStack(t, s, len(s.layers))
			wantWithin(t, "the height", heights, want, now.size.X, nil)
			for m, f := range d.Cover().Laid {
				wantWithin(t, "the paths' material", samplesOf(t, f), laid[m], now.size.X, nil)
			}
			if w := d.working; w.ground != nil {
				ground, err := w.get(t.Context(), d.history.present, w.n)
				must(t, err)
				want, _ := slowStack(t, d.history.present, w.n)
				wantWithin(t, "the brush's ground", samplesOf(t, ground), want, ground.Size().X, nil)
			}
			if !change.Reshaped {
				wantWithin(t, "the changed height", heights, heightsBefore, now.size.X, change.Parts)
				for i, grid := range now.rest.grids {
					wantWithin(t, fmt.Sprint("the changed overlay ", i), grid, before.rest.grids[i], now.size.X, change.PaintedParts)
				}
			}
			if caughtUp := variance(t, d); step%8 == 7 {
				rebuilt, err := roam.NewVariance(t.Context(), d.Surface(), nil)
				must(t, err)
				for i := range heights {
					if x, z := i%now.size.X, i/now.size.X; caughtUp.Bound(x, z) != rebuilt.Bound(x, z) {
						t.Fatalf("the variance at %d, %d differs from a rebuild", x, z)
					}
				}
			}
			before, heightsBefore = now, heights
		}
	}
}

func TestABrushReadsTheStackUpToItsLayer(t *testing.T) {
	alone, buried := rough(t, 200, 150), rough(t, 200, 150)
	do(t, buried, AddLayer{}, held(brush.Flatten, 200, 150, 150, 1), AddPath{road(400, 0, 0, 400, 300)})
	buried.SelectLayer(0)
	for _, d := range []*Document{alone, buried} {
		do(t, d, held(brush.Smooth, 200, 150, 80, 0.1), held(brush.Raise, 260, 100, 40, 0.1))
		d.Undo()
		do(t, d, held(brush.Smooth, 250, 120, 80, 0.1), SmoothAll{filter.Smooth{Radius: 9}})
	}
	do(t, buried, RemoveLayer{3}, RemoveLayer{2})
	wantLikeness(t, buried, look(t, alone), "with the upper layers taken away")
}

func TestSmallEditsTouchLittle(t *testing.T) {
	d := rough(t, 1025, 1025)
	do(t, d, AddLayer{}, held(brush.Raise, 100, 100, 30, 0), held(brush.Raise, 1900, 1900, 30, 0), AddPath{road(2048, 0, 2048, 2048, 0)})
	d.SelectLayer(0)
	do(t, d, held(brush.Raise, 700, 300, 10, 0))
	mirrored := held(brush.Raise, 300, 700, 10, 0)
	mirrored.Brush.Symmetry = "rotate-4"
	for _, c := range []struct {
		command Command
		share   float64
	}{
		{SetLayer{Index: 1, Name: "Hills", Opacity: 0.5}, 0.04},
		{mirrored, 0.002},
		{SetPath{2, 0, road(2048, 0, 2000, 2000, 0)}, 0.4},
		{SetLayer{Index: 1, Name: "Renamed", Opacity: 1}, 0},
	} {
		d.TakeChange()
		before := d.state
		must(t, d.Preview(c.command))
		touched, samples := 0, float64(area(d.Surface().Bounds()))
		for _, part := range d.TakeChange().Parts {
			touched += area(part)
		}
		if float64(touched) > c.share*samples || c.share > 0 && d.state.composite.Equal(before.composite) {
			t.Errorf("%s reports %d samples, or changed none", c.command.label(), touched)
		}
		if bytes := mesh.ExtraBytes(d.state.fields(), before.fields()); float64(bytes) > math.Max(c.share, 0.2)*sampleBytes*samples {
			t.Errorf("%s takes %d bytes", c.command.label(), bytes)
		}
		d.Rollback()
	}
}
