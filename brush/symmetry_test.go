package brush

import (
	"image"
	"math"
	"slices"
	"testing"

	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// images returns the samples that a symmetry makes alike, by whole-number arithmetic.
func images(s Symmetry, size image.Point, x, z int) []image.Point {
	farX, farZ := size.X-1-x, size.Y-1-z
	switch s {
	case symmetry.MirrorX:
		return []image.Point{{x, z}, {farX, z}}
	case symmetry.MirrorZ:
		return []image.Point{{x, z}, {x, farZ}}
	case symmetry.MirrorXZ:
		return []image.Point{{x, z}, {farX, z}, {x, farZ}, {farX, farZ}}
	case "rotate-2", "rotate-6":
		return []image.Point{{x, z}, {farX, farZ}}
	}
	return []image.Point{{x, z}, {farZ, x}, {farX, farZ}, {z, farX}}
}

func symmetricGround(t *testing.T, s Symmetry, size image.Point) *mesh.Field {
	rough := meshtest.Rough(t, size.X, size.Y, 8)
	return meshtest.Field(t, size.X, size.Y, func(x, z int) float32 {
		first := slices.MinFunc(images(s, size, x, z), func(a, b image.Point) int { return (a.Y-b.Y)*size.X + a.X - b.X })
		return rough.At(first.X, first.Y)
	})
}

func TestCopiesMatchBitForBit(t *testing.T) {
	for _, c := range []struct {
		symmetry Symmetry
		size     image.Point
		spacing  mesh.Spacing
	}{
		{symmetry.MirrorX, image.Pt(233, 40), mesh.Spacing{X: 0.7, Z: 1.3}},
		{symmetry.MirrorZ, image.Pt(41, 230), mesh.Spacing{X: 10.0 / 9, Z: 0.61}},
		{symmetry.MirrorXZ, image.Pt(60, 51), mesh.Spacing{X: math.Pi / 3, Z: 0.9}},
		{"rotate-2", image.Pt(57, 46), mesh.Spacing{X: 0.9, Z: 1.1}},
		{"rotate-4", image.Pt(52, 52), mesh.Spacing{X: 1.1, Z: 1.1}},
		{"rotate-4", image.Pt(49, 49), metre},
		{"rotate-6", image.Pt(44, 49), mesh.Spacing{X: 1.3, Z: 1.1}},
		{"rotate-8", image.Pt(41, 41), mesh.Spacing{X: 1.3, Z: 1.3}},
	} {
		base := symmetricGround(t, c.symmetry, c.size)
		width, depth := mesh.NewSurface(base, c.spacing).Extent()
		// The stroke comes over the border, and ends across the middle.
		points := []Point{{width/2 - 24.1, depth/2 - 17.3, 0}, {width/2 - 9, depth/2 - 12.7, 0.04}, {width/2 + 2.3, depth/2 + 0.4, 0.09}}
		t.Run(string(c.symmetry), func(t *testing.T) {
			everyBrush(t, 13.7, func(t *testing.T, settings Settings) {
				settings.Symmetry, settings.Heights = c.symmetry, nil
				settings.Height = float64(base.At(c.size.X/2-6, c.size.Y/2-6)+base.At(c.size.X/2, c.size.Y/2)) / 2
				canvas := usedCanvas(t, settings.Kind, base, c.spacing)
				before, got := outcome(t, canvas, settings.Kind), draw(t, canvas, settings, points...)
				if slices.Equal(before, got) {
					t.Fatal("nothing changed")
				}
				for i, h := range got {
					if h == before[i] {
						continue // its images are checked if they changed
					}
					for _, at := range images(c.symmetry, c.size, i%c.size.X, i/c.size.X) {
						if other := got[at.Y*c.size.X+at.X]; other != h {
							t.Fatalf("sample %d, %d is %v, but %v is %v", i%c.size.X, i/c.size.X, h, at, other)
						}
					}
				}
			})
		})
	}
}

func TestCopiesThatAreApartLeaveTheStrokeAsItIs(t *testing.T) {
	const width = 120
	base := meshtest.Rough(t, width, 50, 9)
	everyBrush(t, 10, func(t *testing.T, settings Settings) {
		points := []Point{{20, 20, 0}, {31, 27, 0.1}}
		want := draw(t, usedCanvas(t, settings.Kind, base, metre), settings, points...)
		settings.Symmetry = symmetry.MirrorX
		got := draw(t, usedCanvas(t, settings.Kind, base, metre), settings, points...)
		for i := range got {
			if i%width < width/2 && got[i] != want[i] {
				t.Fatalf("sample %d, %d is %v, and without symmetry %v", i%width, i/width, got[i], want[i])
			}
		}
	})
}

func TestStrengthDoesNotDoubleWhereCopiesOverlap(t *testing.T) {
	base := symmetricGround(t, symmetry.MirrorX, image.Pt(61, 60))
	for _, kind := range Kinds() {
		// A stroke along the mirror is its own copy.
		settings, points := busy(kind, 15), []Point{{30, 22, 0}, {30, 36, 0.2}}
		settings.Bearing, settings.Source, settings.Height = 0, [2]float64{30, 10}, float64(base.At(30, 30))
		if kind == Stamp {
			settings.Stamp, settings.Footprint = Builtin("square"), nil
		}
		before := outcome(t, usedCanvas(t, kind, base, metre), kind)
		want := draw(t, usedCanvas(t, kind, base, metre), settings, points...)
		settings.Symmetry = symmetry.MirrorX
		got, change := draw(t, usedCanvas(t, kind, base, metre), settings, points...), furthest(want, before)
		switch kind {
		case Noise, Thermal, Hydraulic: // the copy is not the same, but must be no stronger
			if more := furthest(got, before); more > 1.25*change || more < 0.6*change {
				t.Errorf("%s changed the ground by %v, and without symmetry by %v", kind, more, change)
			}
		default:
			if miss := furthest(got, want); !(miss < 1e-4*change) {
				t.Errorf("%s is %v off, in a change of %v", kind, miss, change)
			}
		}
	}
}

func TestEveryCopyIsWhereTheSymmetrySays(t *testing.T) {
	spacing := mesh.Spacing{X: 1, Z: 2}
	for _, s := range symmetry.All() {
		got := draw(t, canvasOver(t, level(t, 90, 41, 0), spacing), Settings{Kind: Raise, Radius: 20, Strength: 1, Falloff: 1, Symmetry: s}, held(58, 27, 0.05)...)
		copies := s.Copies(58, 27, 89, 80)
		for i, h := range got {
			want := 0.0
			for _, at := range copies {
				want = max(want, SmoothCurve.Weight(math.Hypot(float64(i%90)-at[0], float64(i/90*2)-at[1])/20, 1))
			}
			if !near(h, want, 1e-5) {
				t.Fatalf("%q: sample %d, %d is %v, want %v", s, i%90, i/90, h, want)
			}
		}
	}
}

func TestStrengthDoesNotDoubleWhereAStrokeCrossesItsCopy(t *testing.T) {
	const width = 161
	base := symmetricGround(t, symmetry.MirrorX, image.Pt(width, 40))
	for _, kind := range []Kind{Raise, Smooth, Flatten, SetHeight, Terrace, Noise, Thermal, Protect, Paint} {
		// The stroke's copy runs over the same ground the other way.
		settings, points := Settings{Kind: kind, Radius: 12, Strength: 0.1, Falloff: 0.7, Height: 40, Scale: 6}, []Point{{20, 20, 0}, {140, 20, 1}}
		before := outcome(t, usedCanvas(t, kind, base, metre), kind)
		alone := draw(t, usedCanvas(t, kind, base, metre), settings, points...)
		settings.Symmetry = symmetry.MirrorX
		var once, mirrored float64
		for i, h := range draw(t, usedCanvas(t, kind, base, metre), settings, points...) {
			once, mirrored = once+float64(abs(alone[i]-before[i])), mirrored+float64(abs(h-before[i]))
			if want := max(alone[i], alone[i-i%width+width-1-i%width]); kind == Raise && !near(h, float64(want), 1e-4) {
				t.Fatalf("sample %d, %d is %v, and the higher of the stroke and its image is %v", i%width, i/width, h, want)
			}
		}
		if !(mirrored > 0.7*once && mirrored < 1.2*once) {
			t.Errorf("%s does %v alone and %v with a mirror", kind, once, mirrored)
		}
	}
}
