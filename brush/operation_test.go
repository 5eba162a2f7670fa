package brush

import (
	"image"
	"math"
	"slices"
	"testing"

	"terrain-editor/brush/noise"
	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// each checks every sample of a canvas's ground against want, which may return NaN for any height.
func each(t *testing.T, c Canvas, tolerance float64, want func(x, z float64) float64) {
	t.Helper()
	checked := 0
	for i, h := range meshtest.Samples(t, c.Ground) {
		at := c.Ground.Vertex(image.Pt(i%c.Ground.Size().X, i/c.Ground.Size().X))
		if w := want(at.X(), at.Z()); !math.IsNaN(w) {
			if checked++; !near(h, w, tolerance) {
				t.Fatalf("the height at %v, %v is %v, want %v", at.X(), at.Z(), h, w)
			}
		}
	}
	if checked == 0 {
		t.Fatal("no sample was checked")
	}
}

// inside returns want within a radius of a place, and NaN beyond.
func inside(atX, atZ, radius float64, want func(x, z float64) float64) func(x, z float64) float64 {
	return func(x, z float64) float64 {
		if math.Hypot(x-atX, z-atZ) > radius {
			return math.NaN()
		}
		return want(x, z)
	}
}

func heightOf(f *mesh.Field) func(x, z float64) float64 {
	return func(x, z float64) float64 { return float64(f.At(int(x), int(z))) }
}

func TestSetHeightLandsAtOnceAndKeepsItsShoulder(t *testing.T) {
	base := meshtest.Rough(t, 150, 60, 1)
	for _, c := range []struct{ strength, seconds, end float64 }{{1, 0, 30}, {1, 5, 30}, {0.2, 1, 30}, {1, 0.01, 121}} {
		canvas := canvasOver(t, base, metre)
		draw(t, canvas, Settings{Kind: SetHeight, Radius: 20, Strength: c.strength, Falloff: 0.5, Height: 21.7}, Point{30, 30, 0}, Point{c.end, 30, c.seconds})
		each(t, canvas, 5e-3, func(x, z float64) float64 {
			w, old := SmoothCurve.Weight(math.Hypot(x-clamp(x, 30, c.end), z-30)/20, 0.5), heightOf(base)(x, z)
			return old + w*(21.7-old)
		})
		each(t, canvas, 0, inside(c.end, 30, 9.9, func(_, _ float64) float64 { return float64(float32(21.7)) }))
	}
}

func TestSlopeFillAndCutReachTheirGoals(t *testing.T) {
	base := meshtest.Rough(t, 70, 70, 2)
	old := heightOf(base)
	height := old(35, 35)
	for kind, want := range map[Kind]func(x, z float64) float64{
		Slope: func(x, z float64) float64 { return height + ((x-35)/2-(z-35)*math.Sqrt(0.75))*math.Tan(math.Pi/9) },
		Fill:  func(x, z float64) float64 { return max(old(x, z), height) },
		Cut:   func(x, z float64) float64 { return min(old(x, z), height) },
	} {
		c := canvasOver(t, base, metre)
		draw(t, c, Settings{Kind: kind, Radius: 30, Strength: 1, Falloff: 0.3, Height: height, Angle: 20, Bearing: 30}, held(35, 35, 2)...)
		each(t, c, 1e-4, inside(35, 35, 20, want))
	}
}

func TestRampRunsEvenlyFromTheFirstPointToTheLast(t *testing.T) {
	c := canvasOver(t, level(t, 300, 50, 3), mesh.Spacing{X: 0.5, Z: 2})
	draw(t, c, Settings{Kind: Ramp, Radius: 12, Strength: 1, Falloff: 0.5, Height: 10, EndHeight: -30}, Point{20, 80, 0}, Point{5, 5, 1}, Point{100, 20, 9})
	each(t, c, 5e-3, func(x, z float64) float64 {
		along := clamp(((x-20)*0.8-(z-80)*0.6)/100, 0, 1)
		return 3 + SmoothCurve.Weight(math.Hypot(x-20-80*along, z-80+60*along)/12, 0.5)*(10-40*along-3)
	})
}

func TestNoiseIsTheFractal(t *testing.T) {
	for _, c := range []struct {
		scale, tolerance float64
		octaves          int
	}{{4, 1e-5, 1}, {20, 0.06, 2}, {120, 0.02, 4}} {
		canvas := canvasOver(t, level(t, 141, 41, 0), metre)
		draw(t, canvas, Settings{Kind: Noise, Radius: 200, Strength: 1, Scale: c.scale, Seed: 5}, held(70, 20, 0.1)...)
		each(t, canvas, c.tolerance*c.scale/10, func(x, z float64) float64 {
			return c.scale / 10 * noise.Fractal(5, (x-70)/c.scale, (z-20)/c.scale, c.octaves)
		})
	}
}

func TestTerraceMakesTreads(t *testing.T) {
	base := meshtest.Field(t, 100, 4, func(x, _ int) float32 { return float32(x-50) / 2 })
	c := canvasOver(t, base, metre)
	got := draw(t, c, Settings{Kind: Terrace, Radius: 200, Strength: 1, Scale: 10}, held(50, 2, 2)...)
	if !slices.IsSorted(got[:100]) {
		t.Errorf("the slope has hollows: %v", got[:100])
	}
	each(t, c, 1e-3, func(x, z float64) float64 {
		if old := heightOf(base)(x, z); math.Abs(math.Remainder(old, 10)) <= 3 {
			return 10 * math.Round(old/10)
		}
		return math.NaN()
	})
}

func TestSharpenRaisesCrestsAndLeavesPlanes(t *testing.T) {
	base := meshtest.Field(t, 81, 30, func(x, _ int) float32 { return 50 - abs(float32(x-40))/4 })
	c := canvasOver(t, base, metre)
	draw(t, c, Settings{Kind: Sharpen, Radius: 60, Strength: 1}, held(40, 15, 1)...)
	for x := range 81 {
		if rise, nearCrest := c.Offset.At(x, 15), x > 35 && x < 45; rise < 0 || (rise > 0) != nearCrest {
			t.Errorf("column %d rose by %v", x, rise)
		}
	}
}

func TestSmudgeCarriesTheGroundAlong(t *testing.T) {
	plane := func(x, z float64) float64 { return x/2 - z/4 }
	base := meshtest.Field(t, 160, 90, func(x, z int) float32 { return float32(plane(float64(x), float64(z))) })
	for _, by := range [][2]float64{{7.3, 0}, {-9, 4.4}, {2.5, -8}, {0, 0}} {
		c := canvasOver(t, base, metre)
		draw(t, c, Settings{Kind: Smudge, Radius: 40, Strength: 0.5, Falloff: 0.1}, Point{120, 45, 0}, Point{120 + by[0], 45 + by[1], 0.1})
		each(t, c, 1e-4, inside(120, 45, 12, func(x, z float64) float64 { return plane(x-by[0]/2, z-by[1]/2) }))
	}
}

func TestCloneCopiesTheGroundAsItWasFound(t *testing.T) {
	base := meshtest.Rough(t, 150, 60, 3)
	c := canvasOver(t, base, metre)
	// The source follows the brush over ground that the stroke has already changed.
	draw(t, c, Settings{Kind: Clone, Radius: 16, Strength: 1, Falloff: 0.2, Source: [2]float64{29.8, 27.1}}, Point{40, 30, 0}, Point{130, 30, 1}, Point{130, 30, 3})
	each(t, c, 1e-3, inside(130, 30, 12, func(x, z float64) float64 { return heightOf(base)(x-10, z-3) }))
}

func TestStampBlends(t *testing.T) {
	// The stamp is twice as wide as it is deep, and rises eastwards; turned a quarter, southwards.
	wedge, err := NewPattern("wedge.png", meshtest.Field(t, 201, 101, func(x, _ int) float32 { return 100 + float32(x) }))
	must(t, err)
	for blend, want := range map[Blend]func(stamp float64) float64{
		Add: func(stamp float64) float64 { return 7 + 2*stamp }, // once at each of two points
		Max: func(stamp float64) float64 { return max(7, 2+stamp) },
		Min: func(stamp float64) float64 { return min(7, 2+stamp) },
		Mix: func(stamp float64) float64 { return 2 + stamp },
	} {
		c := canvasOver(t, level(t, 60, 60, 7), metre)
		settings := Settings{Kind: Stamp, Radius: 20, Strength: 1, Rotation: 90, Stamp: wedge, Blend: blend, Amplitude: 12, Height: 2}
		draw(t, c, settings, Point{30.5, 30.5, 0}, Point{30.5, 30.5, 9}, Point{900, 0, 9}, Point{30.5, 30.5, 9})
		each(t, c, 0.1, func(x, z float64) float64 {
			if math.Abs(x-30.5) > 10 || math.Abs(z-30.5) > 20 {
				return 7
			}
			return want(12 * (z - 10.5) / 40)
		})
		if covers := !isZero(c.Coverage, c.Ground.Bounds()); covers != (blend != Add) {
			t.Errorf("%s leaves coverage: %v", blend, covers)
		}
	}
}

func TestEraseLeavesExactlyNothing(t *testing.T) {
	base := meshtest.Rough(t, 60, 60, 4)
	c := canvasOver(t, base, metre)
	draw(t, c, Settings{Kind: Flatten, Radius: 12, Strength: 1, Falloff: 1, Height: 8848}, held(30, 30, 1)...)
	draw(t, c, Settings{Kind: Lower, Radius: 15, Strength: 1, Falloff: 1}, held(28, 30, 1)...)
	draw(t, c, Settings{Kind: Erase, Radius: 30, Strength: 1, Falloff: 0.3}, held(30, 30, 2)...)
	if !isZero(c.Offset, base.Bounds()) || !isZero(c.Coverage, base.Bounds()) || !c.Ground.Field().Equal(base) {
		t.Error("something is left of the layer")
	}
}

func TestThermalConservesVolume(t *testing.T) {
	base := meshtest.Rough(t, 150, 70, 5)
	before := read(t, base, base.Bounds())
	for _, s := range []Symmetry{symmetry.None, symmetry.MirrorXZ, "rotate-5"} {
		c, settings := canvasOver(t, base, metre), busy(Thermal, 25)
		settings.Symmetry, settings.Heights = s, &Limit{-5, 30, 10}
		c.Mask = meshtest.Field(t, 150, 70, func(x, _ int) float32 { return float32(x%20) / 19 })
		var gained, moved float64
		for i, h := range draw(t, c, settings, Point{148, 2, 0}, Point{70, 30, 0.3}) {
			gained, moved = gained+float64(h-before[i]), moved+float64(abs(h-before[i]))
		}
		if !(math.Abs(gained) < 1e-4*moved) {
			t.Errorf("%q: %v cubic metres appeared while %v moved", s, gained, moved)
		}
	}
}

func TestProtectAndUnprotectEndExactly(t *testing.T) {
	c := canvasOver(t, level(t, 40, 40, 0), metre)
	c.Offset, c.Coverage = nil, nil
	c.Composite = func(image.Rectangle) error { return nil }
	draw(t, c, Settings{Kind: Protect, Radius: 10, Strength: 1, Falloff: 0.5}, held(20, 20, 1)...)
	if middle, rim := c.Mask.At(24, 20), c.Mask.At(30, 20); middle != 1 || rim != 0 {
		t.Errorf("the mask is %v in the middle and %v at the rim", middle, rim)
	}
	draw(t, c, Settings{Kind: Unprotect, Radius: 20, Strength: 1, Falloff: 0.5}, held(20, 20, 1)...)
	if !isZero(c.Mask, c.Ground.Bounds()) {
		t.Error("something is left of the mask")
	}
}

func TestPaintedSharesNeverExceedOne(t *testing.T) {
	c := canvasOver(t, level(t, 140, 30, 0), metre)
	c.Paint[1] = c.Mask.Snapshot()
	all := c.Ground.Bounds()
	for i := range 12 {
		draw(t, c, Settings{Kind: Paint, Material: i % 3, Radius: 25, Strength: 1, Falloff: 1}, held(100+3*float64(i), 15, 0.1*float64(i))...)
		first, second, third := read(t, c.Paint[0], all), read(t, c.Paint[1], all), read(t, c.Paint[2], all)
		for k := range first {
			if total := first[k] + second[k] + third[k]; total > 1+1e-6 || min(first[k], second[k], third[k]) < 0 {
				t.Fatalf("stroke %d left shares of %v, %v and %v", i, first[k], second[k], third[k])
			}
		}
	}
	if last := c.Paint[2].At(133, 15); last != 1 || !isZero(c.Offset, all) {
		t.Errorf("the last material has a share of %v, or the ground moved", last)
	}
	draw(t, c, Settings{Kind: Unpaint, Radius: 200, Strength: 1}, held(70, 15, 1)...)
	if slices.ContainsFunc(c.Paint, func(f *mesh.Field) bool { return !isZero(f, all) }) {
		t.Error("some paint is left")
	}
}

func TestHeldBrushesKeepTheirShoulders(t *testing.T) {
	// The ground is 10 m high under the brush, 4 m of it in the layer, and 30 m high in the east.
	base := meshtest.Field(t, 120, 50, func(x, _ int) float32 { return float32(6 + 20*(x/60)) })
	for kind, goal := range map[Kind]float64{Flatten: 25, Slope: 25, Fill: 25, Cut: -3, Clone: 30, Terrace: 12, Erase: 6} {
		c := canvasOver(t, base, metre)
		draw(t, c, Settings{Kind: Raise, Radius: 240, Strength: 1}, Point{60, 25, 0})
		c.Mask = meshtest.Field(t, 120, 50, func(_, z int) float32 { return float32(z/30) / 2 })
		draw(t, c, Settings{Kind: kind, Radius: 20, Strength: 1, Falloff: 0.6, Height: goal, Scale: 12, Source: [2]float64{90, 25}}, held(25, 25, 5)...)
		each(t, c, 3e-3, inside(25, 25, 24, func(x, z float64) float64 {
			return 10 + (goal-10)*SmoothCurve.Weight(math.Hypot(x-25, z-25)/20, 0.6)*(1-math.Floor(z/30)/2)
		}))
	}
}
