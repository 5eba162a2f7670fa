package editor

import (
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var everyRepair = Repairs{
	Crop: image.Rect(5, 3, 50, 37), FlipX: true, Turns: 1, Deterrace: true, Invert: true,
	Curve: []CurvePoint{{0, 0}, {0.5, 0.3}, {1, 1}}, LowestToZero: true, SquareCells: true,
}

func checkHeights(t *testing.T, s mesh.Surface, tolerance float64, want func(x, z int) float32) {
	t.Helper()
	for z := range s.Size().Y {
		for x := range s.Size().X {
			if got := s.At(x, z); math.Abs(float64(got-want(x, z))) > tolerance {
				t.Fatalf("sample %d, %d is %g, not %g", x, z, got, want(x, z))
			}
		}
	}
}

func TestSculptingFollowsCropsFlipsAndTurnsAndTheyReplay(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for round := range 24 {
		d := rough(t, 150, 135)
		do(t, d, SetWorld{mesh.Spacing{X: 2, Z: 3}, d.Range()}, held(brush.Raise, 120, 200, 90, 0.2), held(brush.Flatten, 180, 150, 50, 1))
		if round%2 == 1 {
			do(t, d, Resample{image.Pt(60+random.IntN(200), 60+random.IntN(200))})
		}
		for range 3 {
			before := d.Surface().Snapshot()
			r := Repairs{FlipX: random.IntN(2) == 0, FlipZ: random.IntN(2) == 0, Turns: random.IntN(9) - 4}
			r.Crop = image.Rect(random.IntN(9), random.IntN(9), before.Size().X-random.IntN(9), before.Size().Y-random.IntN(9))
			do(t, d, Repair{r})
			spacing, size := before.Spacing(), r.Crop.Size()
			if r.Turns%2 != 0 {
				spacing, size = mesh.Spacing{X: spacing.Z, Z: spacing.X}, image.Pt(size.Y, size.X)
			}
			if s := d.Surface(); s.Spacing() != spacing || s.Size() != size {
				t.Fatalf("%+v gave %v samples at %v", r, s.Size(), s.Spacing())
			}
			checkHeights(t, d.Surface(), 0, func(x, z int) float32 {
				w, h := size.X, size.Y
				for range (r.Turns + 4) % 4 {
					x, z, w, h = z, w-1-x, h, w
				}
				if r.FlipX {
					x = w - 1 - x
				}
				if r.FlipZ {
					z = h - 1 - z
				}
				return before.At(r.Crop.Min.X+x, r.Crop.Min.Y+z)
			})
		}
		replayed := d.state.draft()
		must(t, replayed.replay(t.Context(), chainOf(replayed.base), nil))
		// The two axes of a resample may be taken in either order, which matters a little beside cliffs.
		checkHeights(t, mesh.NewSurface(replayed.base.Result, d.state.spacing), float64(round%2), d.state.base.Result.At)
	}
}

func TestHeightRepairs(t *testing.T) {
	d := rough(t, 60, 50)
	before := d.Surface().Snapshot()
	do(t, d, Repair{Repairs{Invert: true}})
	checkHeights(t, d.Surface(), 1e-5, func(x, z int) float32 { return 60 - before.At(x, z) })
	d.Undo()

	curve := []CurvePoint{{0, 0}, {0.3, 0.6}, {1, 1}}
	do(t, d, Repair{Repairs{Curve: curve}})
	checkHeights(t, d.Surface(), 1e-4, func(x, z int) float32 {
		if h := before.At(x, z); h < -20 || h > 80 {
			return h
		}
		return float32(100*CurveAt(curve, float64(before.At(x, z)+20)/100) - 20)
	})
	d.Undo()

	do(t, d, SetVertexHeight{Vertices: []image.Point{{9, 9}}, Height: -500})
	before, sea := d.Surface().Snapshot(), d.Scene().SeaLevel
	do(t, d, Repair{Repairs{LowestToZero: true}})
	checkHeights(t, d.Surface(), 1e-4, func(x, z int) float32 { return before.At(x, z) + 500 })
	if d.Surface().Range().Low != 0 || d.Range() != (mesh.Range{Low: 480, High: 580}) || d.Scene().SeaLevel != sea+500 {
		t.Errorf("heights %v, range %v, sea %g", d.Surface().Range(), d.Range(), d.Scene().SeaLevel)
	}
}

func TestCurvesPassThroughTheirPointsWithoutOvershooting(t *testing.T) {
	points := []CurvePoint{{0.1, 0.2}, {0.15, 0.8}, {0.5, 0.8}, {0.6, 0.82}, {0.9, 0.1}}
	for i, from := range points[:4] {
		to, last := points[i+1], from.Out
		for k := range 101 {
			got := CurveAt(points, from.In+(to.In-from.In)*float64(k)/100)
			if got < min(last, to.Out)-1e-12 || got > max(last, to.Out)+1e-12 || k == 100 && math.Abs(got-to.Out) > 1e-12 {
				t.Fatalf("%d%% of the way from %v to %v it is %g", k, from, to, got)
			}
			last = got
		}
	}
	if CurveAt(points, 0) != 0.2 || CurveAt(points, 1) != 0.1 || CurveAt(nil, 0.4) != 0.4 {
		t.Error("it is wrong beyond the points")
	}
}

func TestBadOrEmptyRepairsChangeNothing(t *testing.T) {
	d := rough(t, 40, 30)
	for says, r := range map[string]Repairs{
		"none beyond":  {Crop: image.Rect(5, 5, 41, 20)},
		"at least 2":   {Crop: image.Rect(5, 5, 6, 20)},
		"two points":   {FlipX: true, Curve: []CurvePoint{{0, 0}}},
		"higher input": {Curve: []CurvePoint{{0.5, 0}, {0.5, 1}}},
		"between 0":    {Curve: []CurvePoint{{0, 0}, {1, math.NaN()}}},
	} {
		if err := d.Do(t.Context(), Repair{r}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	do(t, d, Repair{}, Repair{Repairs{Crop: d.Surface().Bounds(), FlipX: true, FlipZ: true, Turns: 2, SquareCells: true}})
	if d.Modified() {
		t.Errorf("%q was done", d.UndoLabel())
	}
}

func TestDeterraceWorksOnTheSourceWhateverCameFirst(t *testing.T) {
	path := paint(t, t.TempDir(), "hills.png", 70, 50, dome)
	first, later := open(t, path, OpenOptions{Repairs: Repairs{Deterrace: true}, Size: image.Pt(200, 111)}), open(t, path, OpenOptions{Size: image.Pt(200, 111)})
	if !later.Source().Terraced || !slices.ContainsFunc(later.Warnings(), isAboutTerraces) {
		t.Errorf("the terraces were missed: %q", later.Warnings())
	}
	stepped := look(t, later)
	do(t, later, Repair{Repairs{Deterrace: true}}, Repair{Repairs{Deterrace: true}})
	if got := look(t, later); !reflect.DeepEqual(got, look(t, first)) || reflect.DeepEqual(got, stepped) || later.Source().Terraced || len(later.Warnings()) > 0 {
		t.Errorf("de-terracing after a resample differs, does nothing or still warns: %q", later.Warnings())
	}
	if later.Undo(); later.Modified() || !later.Source().Terraced {
		t.Error("one undo does not bring the terraces back")
	}
}

func TestTerracesAreFoundInADeepFile(t *testing.T) {
	shallow := open(t, paint(t, t.TempDir(), "hills.png", 70, 50, dome), metreLevels)
	deep := filepath.Join(t.TempDir(), "deep.png")
	_, err := heightmap.Write(t.Context(), deep, shallow.Surface(), heightmap.WriteOptions{Range: metreLevels.Range})
	must(t, err)
	d := open(t, deep, metreLevels)
	if !d.Source().Terraced || !slices.ContainsFunc(d.Warnings(), isAboutTerraces) {
		t.Errorf("the terraces were missed: %q", d.Warnings())
	}
	do(t, d, Repair{Repairs{Deterrace: true}})
	do(t, shallow, Repair{Repairs{Deterrace: true}})
	checkHeights(t, d.Surface(), 1e-3, shallow.Surface().At)
}

func TestDeterracingTheIslandHalvesItsSlopeError(t *testing.T) {
	exact, err := Sample(t.Context())
	must(t, err)
	want, level := meshtest.Samples(t, exact.Surface()), exact.Range().High/255
	const side = 1025
	path := paint(t, t.TempDir(), "island.png", side, side, func(u, v float64) float64 {
		return float64(want[int(v*(side-1))*side+int(u*(side-1))]) / level
	})
	slopeError := func(repairs Repairs) (sum float64) {
		got := meshtest.Samples(t, open(t, path, OpenOptions{Range: new(exact.Range()), Repairs: repairs}).Surface())
		for i := side; i < len(got); i++ {
			west, north := got[i]-got[i-1]-want[i]+want[i-1], got[i]-got[i-side]-want[i]+want[i-side]
			sum += float64(west*west + north*north)
		}
		return math.Sqrt(sum)
	}
	left := slopeError(Repairs{Deterrace: true}) / slopeError(Repairs{})
	if t.Logf("%.2f is left", left); left > 0.5 || exact.Source().Terraced {
		t.Errorf("%.2f of the error is left; the original counts as terraced: %t", left, exact.Source().Terraced)
	}
}

func TestEveryTransformSurvivesSavingAndStillReplays(t *testing.T) {
	folder := t.TempDir()
	path := paint(t, folder, "hills.png", 70, 50, dome)
	d := open(t, path, OpenOptions{Spacing: mesh.Spacing{X: 2, Z: 3}, Range: &mesh.Range{Low: 10, High: 90}})
	do(t, d, held(brush.Flatten, 60, 60, 20, 1), SetWorld{d.Surface().Spacing(), mesh.Range{Low: -5, High: 200}}, Repair{everyRepair})
	if kinds, s := len(d.state.base.Transforms), d.Surface(); kinds != 8 || s.Spacing() != (mesh.Spacing{X: 2, Z: 2}) || s.Size() != image.Pt(51, 45) {
		t.Fatalf("%d transforms made %v samples at %v", kinds, s.Size(), s.Spacing())
	}
	reopened := open(t, save(t, d, "all.terrain"), OpenOptions{})
	if !reflect.DeepEqual(reopened.Source(), d.Source()) || reopened.Modified() {
		t.Errorf("got %+v, want %+v", reopened.Source(), d.Source())
	}
	paint(t, folder, "hills.png", 139, 99, func(u, v float64) float64 { return dome(v, u) + 9*u })
	for _, next := range []func(*Document){
		func(*Document) {},
		func(d *Document) { do(t, d, Resample{image.Pt(80, 90)}) },
		func(d *Document) { do(t, d, Reload{reread(t, d, path)}) },
	} {
		next(d)
		next(reopened)
		if !reflect.DeepEqual(look(t, reopened), look(t, d)) {
			t.Fatalf("the reopened project differs after %q", d.UndoLabel())
		}
	}
}

func TestALevelFromAnSRTMTileHasNoFacets(t *testing.T) {
	s := open(t, meshtest.SharedHeightmap(t, "n43e042.hgt"), OpenOptions{
		Crop: Area{30000, 66000, 8000, 8000}, Repairs: Repairs{LowestToZero: true}, Size: image.Pt(1025, 1025),
	}).Surface()
	if s.Spacing() != (mesh.Spacing{X: 7.8125, Z: 7.8125}) || s.Range().Low != 0 {
		t.Errorf("spacing %v, heights %v", s.Spacing(), s.Range())
	}
	// A facet is straight between the source's samples, which are 8 to 12 cells apart.
	straight := 0
	for i := 1; i < 1024; i++ {
		for _, bend := range []float32{s.At(i-1, i) - 2*s.At(i, i) + s.At(i+1, i), s.At(i, i-1) - 2*s.At(i, i) + s.At(i, i+1)} {
			if math.Abs(float64(bend)) < 0.002 {
				straight++
			}
		}
	}
	if straight > 200 {
		t.Errorf("%d of 2046 places are straight", straight)
	}
}

func TestRecipesRepair(t *testing.T) {
	path := paint(t, t.TempDir(), "hills.png", 70, 50, dome)
	options := OpenOptions{Spacing: mesh.Spacing{X: 2, Z: 3}}
	d := open(t, path, options)
	recipe, err := parseRecipe([]byte(`[{"op": "repair", "crop": [10, 9, 88, 99], "flip_x": true, "flip_z": false, "rotate": 90, "deterrace": true,
		"invert": true, "curve": [[0, 0], [0.5, 0.3], [1, 1]], "lowest_to_zero": true, "square_cells": true}]`), ".")
	must(t, err)
	must(t, recipe.Run(t.Context(), d, nil))
	if options.Repairs = everyRepair; !reflect.DeepEqual(look(t, d), look(t, open(t, path, options))) {
		t.Error("the recipe and the options differ")
	}
	for fields, says := range map[string]string{`"rotate": 45`: "multiple of 90", `"curve": [[0, 0]]`: "two points", `"crop": [1, 2]`: "[x, z, width, depth]", `"curves": 1`: "curve,"} {
		if _, err := parseRecipe([]byte(`[{"op": "repair", `+fields+`}]`), "."); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}

func TestBranchesAreIndependentAndSettle(t *testing.T) {
	d := rough(t, 40, 30)
	do(t, d, held(brush.Raise, 30, 30, 20, 1))
	before, table, branch := look(t, d), variance(t, d), d.Branch()
	do(t, branch, held(brush.Lower, 30, 30, 20, 1))
	if !reflect.DeepEqual(look(t, d), before) || variance(t, branch) == table {
		t.Error("the branch reaches the document")
	}
	lowered := look(t, branch)
	if branch.settle(); branch.Modified() || branch.Undo() || !reflect.DeepEqual(look(t, branch), lowered) {
		t.Error("settling did not keep the ground and forget the history")
	}
}

func TestHistogramCountsEverySample(t *testing.T) {
	s := mesh.NewSurface(meshtest.Field(t, 200, 3, func(x, _ int) float32 { return float32(x) }), mesh.Spacing{X: 1, Z: 1})
	if got := Histogram(s, mesh.Range{Low: 10, High: 130}, 4); !slices.Equal(got, []int{120, 90, 90, 300}) {
		t.Errorf("got %v", got)
	}
	if got := Histogram(s, mesh.Range{}, 2); !slices.Equal(got, []int{600, 0}) {
		t.Errorf("an empty range gave %v", got)
	}
}
