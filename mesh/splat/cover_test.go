package splat_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

func weighAll(t meshtest.Failer, c splat.Cover, s mesh.Surface) []splat.Weights {
	weights := make([]splat.Weights, s.Size().X*s.Size().Y)
	meshtest.Must(t, c.Weigh(s, image.Point{}, 1, s.Size(), weights))
	return weights
}

// over returns a cover of m over a material that is everywhere.
func over(m splat.Material) splat.Cover {
	m.Name, m.Metres = "over", 1
	return splat.Cover{Materials: []splat.Material{{Name: "under", Metres: 1}, m}}
}

func constant(t meshtest.Failer, size image.Point, value float32) *mesh.Field {
	return meshtest.Field(t, size.X, size.Y, func(int, int) float32 { return value })
}

func TestRulesHoldInTheirBandsAndFadeRaggedlyBeyond(t *testing.T) {
	const width, depth, dx, dz = 90, 70, 2.0, 3.0
	s := mesh.NewSurface(meshtest.Field(t, width, depth, func(x, z int) float32 {
		return float32(20*math.Sin(float64(x)/7) + 25*math.Cos(float64(z)/5))
	}), mesh.Spacing{X: dx, Z: dz})
	flow := meshtest.Field(t, width, depth, func(x, _ int) float32 { return float32(x) / width })
	// grade is from one sample to another along an axis, both moved onto the terrain.
	grade := func(x0, z0, x1, z1 int) float64 {
		x0, z0, x1, z1 = max(x0, 0), max(z0, 0), min(x1, width-1), min(z1, depth-1)
		return float64(s.At(x1, z1)-s.At(x0, z0)) / (float64(x1-x0)*dx + float64(z1-z0)*dz)
	}
	bend := func(x, z, i, j int) float64 {
		if b := grade(x-i, z-j, x, z) - grade(x, z, x+i, z+j); !math.IsNaN(b) {
			return b
		}
		return 0
	}
	band, narrow := &splat.Band{Low: 15, High: 30, Fade: 10}, &splat.Band{Low: 0.4, High: 0.6, Fade: 0.2}
	for name, c := range map[string]struct {
		material splat.Material
		band     *splat.Band
		measure  func(x, z int) float64
	}{
		"height": {splat.Material{Height: band}, band, func(x, z int) float64 { return float64(s.At(x, z)) }},
		"flow":   {splat.Material{Flow: narrow}, narrow, func(x, z int) float64 { return float64(flow.At(x, z)) }},
		"slope": {splat.Material{Slope: band}, band, func(x, z int) float64 {
			return math.Atan(math.Hypot(grade(x-1, z, x+1, z), grade(x, z-1, x, z+1))) * 180 / math.Pi
		}},
		"curvature": {splat.Material{Curvature: band}, band, func(x, z int) float64 {
			return math.Atan((bend(x, z, splat.Reach, 0)+bend(x, z, 0, splat.Reach))/2) * 180 / math.Pi
		}},
	} {
		cover, midway := over(c.material), map[uint8]bool{}
		cover.Flow = flow
		for i, w := range weighAll(t, cover, s) {
			v := c.measure(i%width, i/width)
			beyond := max(c.band.Low-v, v-c.band.High) / c.band.Fade
			if beyond < -0.005 && w[1] != 255 || beyond > 1.005 && w[1] != 0 {
				t.Fatalf("%s %g at (%d, %d) weighs %v", name, v, i%width, i/width, w)
			}
			if math.Abs(beyond-0.5) < 0.04 {
				midway[w[1]/32] = true
			}
		}
		if len(midway) < 5 {
			t.Errorf("halfway through the fade of %s, the weights in 32s are only %v", name, midway)
		}
	}
}

func TestPaintLiesOverPathsAndPathsOverRules(t *testing.T) {
	size := image.Pt(2, 2)
	s := mesh.NewSurface(constant(t, size, 0), mesh.Spacing{X: 1, Z: 1})
	cover := over(splat.Material{})
	cover.Materials = append(cover.Materials, splat.Material{Name: "road", Metres: 1, PaintOnly: true})
	cover.Laid = []*mesh.Field{nil, nil, constant(t, size, 0.25)}
	cover.Paint = []*mesh.Field{constant(t, size, 0.2)}
	if got := weighAll(t, cover, s)[3]; got != (splat.Weights{51, 153, 51}) {
		t.Errorf("got %v", got)
	}
	if got := weighAll(t, splat.Cover{}, s)[0]; got != (splat.Weights{255}) {
		t.Errorf("no materials gave %v", got)
	}
}

func anyCover(t *rapid.T) (splat.Cover, mesh.Surface) {
	size := image.Pt(rapid.IntRange(2, 150).Draw(t, "width"), rapid.IntRange(2, 20).Draw(t, "depth"))
	field := func(scale float32) *mesh.Field {
		f := meshtest.Rough(t, size.X, size.Y, rapid.Uint64().Draw(t, "seed"))
		return meshtest.Field(t, size.X, size.Y, func(x, z int) float32 { return f.At(x, z) * scale })
	}
	band := rapid.Ptr(rapid.Custom(func(t *rapid.T) splat.Band {
		low := rapid.Float64Range(-40, 40).Draw(t, "low")
		return splat.Band{Low: low, High: low + rapid.Float64Range(0, 50).Draw(t, "span"), Fade: rapid.Float64Range(0, 90).Draw(t, "fade")}
	}), true)
	c := splat.Cover{Flow: field(0.01)}
	for range rapid.IntRange(1, splat.MaxMaterials).Draw(t, "materials") {
		c.Materials = append(c.Materials, splat.Material{
			Name: "any", Metres: 1, Height: band.Draw(t, "height"), Slope: band.Draw(t, "slope"), Curvature: band.Draw(t, "curvature"), Flow: band.Draw(t, "flow"),
		})
		if rapid.Bool().Draw(t, "painted") {
			c.Laid, c.Paint = append(c.Laid, field(0.01)), append(c.Paint, field(0.005))
		}
	}
	return c, mesh.NewSurface(field(1), mesh.Spacing{X: 5, Z: 9})
}

func TestWeightsTotal255AndAreTheSameInAnyWindow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, s := anyCover(t)
		all, size := weighAll(t, c, s), s.Size()
		first := image.Pt(rapid.IntRange(-9, size.X+3).Draw(t, "x"), rapid.IntRange(-9, size.Y+3).Draw(t, "z"))
		step, count := rapid.IntRange(1, 9).Draw(t, "step"), image.Pt(rapid.IntRange(0, 40).Draw(t, "across"), rapid.IntRange(0, 12).Draw(t, "down"))
		window := make([]splat.Weights, count.X*count.Y)
		meshtest.Must(t, c.Weigh(s, first, step, count, window))
		for i, got := range window {
			x, z, total := min(max(first.X+i%count.X*step, 0), size.X-1), min(max(first.Y+i/count.X*step, 0), size.Y-1), 0
			for _, weight := range got[:len(c.Materials)] {
				total += int(weight)
			}
			if got != all[z*size.X+x] || total != 255 {
				t.Fatalf("sample (%d, %d) weighs %v, and %v in the whole", x, z, got, all[z*size.X+x])
			}
		}
	})
}

func TestDefaultsSuitAnyTerrain(t *testing.T) {
	for _, c := range []struct {
		heights     mesh.Range
		sea, height float64
		want        string
	}{
		{mesh.Range{High: 320}, 5, 5, "Sand"},
		{mesh.Range{High: 320}, 5, 60, "Grass"},
		{mesh.Range{High: 320}, 5, 300, "Snow"},
		{mesh.Range{High: 320}, 0, 0, "Grass"},
		{mesh.Range{High: 10}, -5, 10, "Grass"},
		{mesh.Range{Low: 2000, High: 8000}, 0, 7900, "Snow"},
	} {
		cover := splat.Cover{Materials: splat.Defaults(c.heights, c.sea)}
		for i, weight := range weighAll(t, cover, mesh.NewSurface(constant(t, image.Pt(2, 2), float32(c.height)), mesh.Spacing{X: 1, Z: 1}))[0] {
			if weight > 0 && cover.Materials[i].Name != c.want {
				t.Errorf("%+v has %s", c, cover.Materials[i].Name)
			}
		}
	}
}

func TestBadCoversNameTheirCause(t *testing.T) {
	s := mesh.NewSurface(constant(t, image.Pt(4, 4), 0), mesh.Spacing{X: 1, Z: 1})
	for phrase, c := range map[string]splat.Cover{
		"slope rule":  over(splat.Material{Slope: &splat.Band{High: math.NaN()}}),
		"above":       over(splat.Material{Height: &splat.Band{Low: 1}}),
		"fade":        over(splat.Material{Flow: &splat.Band{Fade: math.Inf(1)}}),
		"tint":        over(splat.Material{Tint: [3]float32{2}}),
		"repeats":     {Materials: []splat.Material{{Name: "a"}}},
		"most is 8":   {Materials: make([]splat.Material, 9)},
		"4 x 4":       {Flow: constant(t, image.Pt(3, 3), 0)},
		"cannot hold": {},
	} {
		if err := c.Weigh(s, image.Point{}, 1, s.Size(), nil); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want an error with %q", err, phrase)
		}
	}
}

// BenchmarkWeighPage is one of the viewport's pages, with the default materials and one of them painted.
func BenchmarkWeighPage(b *testing.B) {
	s, page := meshtest.Benchmark(b), image.Pt(129, 129)
	half, err := mesh.NewField(s.Size().X, s.Size().Y, 0.5)
	meshtest.Must(b, err)
	cover := splat.Cover{Materials: splat.Defaults(s.Range(), 20), Flow: half, Paint: []*mesh.Field{half}}
	weights, i := make([]splat.Weights, page.X*page.Y), 0
	for b.Loop() {
		i++
		meshtest.Must(b, cover.Weigh(s, image.Pt(i%8, i/8%8).Mul(128), 1, page, weights))
	}
}
