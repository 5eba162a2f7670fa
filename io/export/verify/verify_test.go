package verify

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func terrains(t *testing.T) map[string]mesh.Surface {
	cliffs := meshtest.Field(t, 33, 50, func(x, z int) float32 { return float32((x+2*z)/11%2)*3000 - 4000 })
	return map[string]mesh.Surface{
		"rough":  mesh.NewSurface(meshtest.Rough(t, 45, 38, 7), mesh.Spacing{X: 0.3, Z: 0.7}),
		"cliffs": mesh.NewSurface(cliffs, mesh.Spacing{X: 30.87, Z: 30.87}),
		"flat":   mesh.NewSurface(meshtest.Field(t, 32, 32, func(int, int) float32 { return -3 }), mesh.Spacing{X: 2, Z: 2}),
		"least":  mesh.NewSurface(meshtest.Field(t, 2, 2, func(x, z int) float32 { return float32(x * z) }), mesh.Spacing{X: 1, Z: 1}),
	}
}

func TestRealExportsPass(t *testing.T) {
	picture := newSpecimen(t, export.Settings{Format: export.PNG, LODs: 1})
	settings := map[string]export.Settings{
		"tin":            {Patch: 16, Collision: true, Normals: export.GreenUp, Slopes: true},
		"tin lossless":   {Patch: 13, MaxError: new(0.0), Centre: true},
		"tin budget":     {Patch: 20, MaxTriangles: 1500, LODs: 2},
		"tin skirts":     {Patch: 16, Seams: export.Skirt, MaxError: new(2.0), LODs: 4, Collision: true},
		"roam":           {Patch: 16, Mesher: export.ROAM, MaxError: new(2.0), Collision: true},
		"roam locked":    {Patch: 16, Mesher: export.ROAM, LODs: 1},
		"grid":           {Patch: 19, Mesher: export.Grid, LODs: 6, Scene: true, Collision: true},
		"obj":            {Patch: 16, Format: export.OBJ, Centre: true, LODs: 2, Collision: true},
		"obj scene":      {Patch: 16, Format: export.OBJ, Scene: true, Seams: export.Skirt, Collision: true},
		"png":            {Patch: 19, Format: export.PNG, LODs: 6, Images: []string{picture.dir + "/" + picture.Patches[0].Heights[0].File}},
		"r16 cropped":    {Patch: 1 << 4, Format: export.R16, Size: image.Pt(2, 2), Fit: export.Crop},
		"r32 resampled":  {Patch: 16, Format: export.R32, Fit: export.Resample},
		"exr":            {Patch: 21, Format: export.EXR, Normals: export.GreenDown},
		"unity":          {Preset: export.Unity, Patch: 32, Fit: export.Pad, Slopes: true},
		"unreal":         {Preset: export.Unreal, Normals: export.GreenDown},
		"godot":          {Preset: export.Godot, Patch: 16, Centre: true},
		"terrain3d":      {Preset: export.Terrain3D},
		"terrain3d, r16": {Preset: export.Terrain3D, Format: export.R16, Fit: export.Pad},
	}
	for ground, source := range terrains(t) {
		for name, settings := range settings {
			t.Run(ground+"/"+name, func(t *testing.T) {
				dir, options := t.TempDir(), export.Options{Settings: settings}
				summary, err := export.Write(t.Context(), dir, source, options)
				meshtest.Must(t, err)
				resolved, err := export.Resolve(source, options)
				meshtest.Must(t, err)
				got, err := Folder(t.Context(), dir, Options{Against: &source})
				meshtest.Must(t, err)

				grid := resolved.Patches
				want := Report{
					Patches: summary.Patches, Files: summary.Files, Seams: 2*grid.X*grid.Y - grid.X - grid.Y,
					Samples: int64(resolved.Size.X * resolved.Size.Y), MaxError: got.MaxError,
				}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
				if resolved.Settings.Format.IsMesh() && math.Abs(got.MaxError-summary.MaxError) > 1e-6 {
					t.Errorf("measured %g m, and the export %g m", got.MaxError, summary.MaxError)
				}
			})
		}
	}
}

func TestSeamsAreCheckedBetweenBatches(t *testing.T) {
	s := &specimen{T: t, dir: t.TempDir(), source: mesh.NewSurface(meshtest.Rough(t, batch/2+3, 3, 1), mesh.Spacing{X: 1, Z: 1})}
	_, err := export.Write(t.Context(), s.dir, s.source, export.Options{Settings: export.Settings{Patch: 1, Format: export.R32, LODs: 1}})
	meshtest.Must(t, err)
	if got, want := s.verify(&s.source), 2*(batch/2+1)+batch/2+2; got.Seams != want || got.FailureCount != 0 {
		t.Errorf("got %+v, want %d sound seams", got, want)
	}
}

func TestTheReportIsCappedAndTheSameOnAnyNumberOfCores(t *testing.T) {
	s := newSpecimen(t, export.Settings{LODs: 5})
	other := mesh.NewSurface(meshtest.Rough(t, 44, 39, 2), s.source.Spacing())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := s.verify(&other)
	runtime.GOMAXPROCS(4)
	if diff := cmp.Diff(one, s.verify(&other)); diff != "" {
		t.Error(diff)
	}
	if len(one.Failures) != mostFailures || one.FailureCount <= mostFailures {
		t.Errorf("%d of %d failures are listed", len(one.Failures), one.FailureCount)
	}
}

func TestWhatCannotBeCheckedIsAnError(t *testing.T) {
	s := newSpecimen(t, export.Settings{LODs: 1})
	expect := func(dir string, against *mesh.Surface, says string) {
		t.Helper()
		if _, err := Folder(t.Context(), dir, Options{Against: against}); !strings.Contains(fmt.Sprint(err), says) || !strings.Contains(fmt.Sprint(err), dir) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	expect(t.TempDir(), nil, "manifest.json: the file is missing")
	expect(s.dir, new(mesh.NewSurface(meshtest.Rough(t, 9, 9, 1), s.source.Spacing())), "from 44 x 39 samples, and the source has 9 x 9")
	expect(s.dir, new(mesh.NewSurface(s.source.Field(), mesh.Spacing{X: 1, Z: 1})), "spacing of 2:3 m, and the source has 1:1")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Folder(ctx, s.dir, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled check gave %v", err)
	}
	sound := *s.manifest
	for says, damage := range map[string]func(){
		"newer version": func() { s.Format = 2 },
		"too large":     func() { s.Width = 1 << 40 },
		"0 cells":       func() { s.Patch = 0 },
		"cannot be cut": func() { s.Width, s.Height, s.Patch = 16385, 16385, 1 },
		"spacing":       func() { s.Spacing[1] = 0 },
	} {
		*s.manifest = sound
		damage()
		s.saveManifest()
		expect(s.dir, nil, says)
	}
}

func TestWorstErrorAgreesWithAScanOfEverySample(t *testing.T) {
	const side = 24
	random := rand.New(rand.NewPCG(1, 2))
	source := make([]float32, side*side)
	for range 2000 {
		s := surface{region: image.Rect(0, 0, side, side), model: &model{surface: primitive{indices: []uint32{0, 1, 2}}}}
		for i := range source {
			source[i] = random.Float32()
		}
		for range 3 {
			s.points = append(s.points, image.Pt(random.IntN(side), random.IntN(side)))
			s.model.surface.positions = append(s.model.surface.positions, 0, random.Float32(), 0)
		}
		a, b, c := s.points[0], s.points[1], s.points[2]
		area, want := doubleArea(a, b, c), 0.0
		if area <= 0 {
			continue
		}
		for i, truth := range source {
			p := image.Pt(i%side, i/side)
			if u, v, w := doubleArea(p, b, c), doubleArea(a, p, c), doubleArea(a, b, p); min(u, v, w) >= 0 {
				sum := float64(u)*float64(s.height(0)) + float64(v)*float64(s.height(1)) + float64(w)*float64(s.height(2))
				want = max(want, math.Abs(sum/float64(area)-float64(truth)))
			}
		}
		if got, _ := s.worstError(source); math.Abs(got-want) > 1e-9 {
			t.Fatalf("triangle %v: got %g, want %g", s.points, got, want)
		}
	}
}

func BenchmarkFolder(b *testing.B) {
	source, dir := meshtest.Benchmark(b), b.TempDir()
	_, err := export.Write(b.Context(), dir, source, export.Options{Settings: export.Settings{MaxError: new(0.5), LODs: 1}})
	meshtest.Must(b, err)
	for b.Loop() {
		if report, err := Folder(b.Context(), dir, Options{Against: &source}); err != nil || report.FailureCount > 0 {
			b.Fatal(err, report.Failures)
		}
	}
}
