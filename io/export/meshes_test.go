package export_test

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/export/verify"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// awkwardGround has any size and spacings, and is rough, flat, a cliff, a pit of noise or spiky.
func awkwardGround(t *testing.T, random *rand.Rand) mesh.Surface {
	t.Helper()
	side := func() int { return oneOf(random, 2+random.IntN(70), 2+random.IntN(70), 2, 33, 34, 64) }
	spacing := func() float64 { return oneOf(random, 2, 0.3, 30.87) }
	width, height := side(), side()
	field := meshtest.Rough(t, width, height, random.Uint64())
	if random.IntN(2) == 0 {
		field = meshtest.Field(t, width, height, oneOf(random,
			func(int, int) float32 { return -12.7 },
			func(x, z int) float32 { return float32(min(max(2*x-z-9, 0), 1))*900 - 400 },
			func(int, int) float32 { return -8000 + 5*random.Float32() },
			func(int, int) float32 { return oneOf[float32](random, 0, 0, 0, 0, 1e-30, 3000) },
		))
	}
	return mesh.NewSurface(field, mesh.Spacing{X: spacing(), Z: spacing()})
}

func anyMeshSettings(random *rand.Rand) export.Settings {
	s := export.Settings{
		Format: oneOf(random, export.GLB, export.GLB, export.OBJ), Mesher: oneOf(random, export.TIN, export.TIN, export.ROAM, export.Grid),
		Patch: 13 + random.IntN(40), MaxError: oneOf(random, nil, new(0.0), new(0.5), new(3.0), new(1000.0)),
		LODs: random.IntN(5), Seams: oneOf(random, "", export.Skirt),
		Scene: random.IntN(3) == 0, Collision: random.IntN(3) == 0, Centre: random.IntN(3) == 0,
	}
	if s.Mesher == export.ROAM {
		s.Patch = oneOf(random, 16, 32, 256)
	}
	return s
}

func mustVerifyMeshes(t *testing.T, dir string, s mesh.Surface) verify.Report {
	t.Helper()
	report, err := verify.Folder(t.Context(), dir, verify.Options{Against: &s})
	meshtest.Must(t, err)
	if report.FailureCount > 0 {
		t.Fatal(report.Failures)
	}
	return report
}

func forSeeds(t *testing.T, count uint64, test func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	// Thousands of small files, each flushed to a disk, would take most of the time.
	if memory, err := os.MkdirTemp("/dev/shm", "export-test-"); err == nil {
		t.Cleanup(func() { meshtest.Must(t, os.RemoveAll(memory)) })
		t.Setenv("GOTMPDIR", memory)
	}
	for seed := range count {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			test(t, rand.New(rand.NewPCG(seed, 1)))
		})
	}
}

func TestEveryLevelIsWholeSeamlessAndWithinTolerance(t *testing.T) {
	forSeeds(t, 200, func(t *testing.T, random *rand.Rand) {
		dir, s, settings := t.TempDir(), awkwardGround(t, random), anyMeshSettings(random)
		t.Logf("%v samples, %+v", s.Size(), settings)
		summary := mustWrite(t, dir, s, export.Options{Settings: settings})
		report := mustVerifyMeshes(t, dir, s)
		if math.Abs(report.MaxError-summary.MaxError) > 1e-6 || summary.MaxError > summary.Tolerance+1e-12 {
			t.Errorf("the summary is %+v, and the files are %v m off", summary, report.MaxError)
		}
		var files int
		var bytes int64
		for name, hash := range contents(t, dir) {
			if hash != "folder" {
				files, bytes = files+1, bytes+int64(len(readFile(t, dir, name)))
			}
		}
		if summary.Files != files || summary.Rewritten != files || summary.Bytes != bytes {
			t.Errorf("the summary is %+v of %d files with %d bytes", summary, files, bytes)
		}
		if settings.Format == export.GLB && !settings.Scene && !settings.Centre {
			if found := checkExport(t, dir, s); found.Triangles != summary.Triangles {
				t.Errorf("the summary has %d triangles, and the files %d", summary.Triangles, found.Triangles)
			}
		}
	})
}

func TestEachLevelIsCoarserAndLevelZeroStaysTheSame(t *testing.T) {
	s := rough(t, 97, 97, 3)
	for _, mesher := range []export.Mesher{export.TIN, export.ROAM, export.Grid} {
		var counts [2][]int
		for i, levels := range []int{1, 4} {
			dir := t.TempDir()
			mustWrite(t, dir, s, export.Options{Settings: export.Settings{Mesher: mesher, MaxError: new(1.0), LODs: levels}})
			for _, level := range readManifest(t, dir).Patches[0].Lods {
				counts[i] = append(counts[i], level.Triangles)
			}
		}
		c := counts[1]
		if len(c) != 4 || c[0] != counts[0][0] || c[1] >= c[0] || c[2] >= c[1] || c[3] >= c[2] {
			t.Errorf("%s has levels of %v triangles", mesher, counts)
		}
		if mesher == export.Grid && !slices.Equal(c, []int{2 * 96 * 96, 2 * 48 * 48, 2 * 24 * 24, 2 * 12 * 12}) {
			t.Errorf("the grid has levels of %v triangles", c)
		}
	}
}

func TestBudgetIsMetAndMostlySpent(t *testing.T) {
	s := rough(t, 130, 100, 4)
	for _, mesher := range []export.Mesher{export.TIN, export.ROAM} {
		for _, budget := range []int{2500, 9000, 20000, 1000000} {
			options := export.Options{Settings: export.Settings{Mesher: mesher, Patch: 64, MaxTriangles: budget, LODs: 1}}
			dir, again := t.TempDir(), t.TempDir()
			got := mustWrite(t, dir, s, options)
			mustVerifyMeshes(t, dir, s)
			if got.Triangles > budget || got.Triangles < budget*95/100 && got.Tolerance != 0 {
				t.Errorf("%s spent %d of %d triangles, at %g m", mesher, got.Triangles, budget, got.Tolerance)
			}
			options.MaxTriangles, options.MaxError = 0, &got.Tolerance
			if same := mustWrite(t, again, s, options); same.Triangles != got.Triangles {
				t.Errorf("%s at %g m has %d triangles, not %d", mesher, got.Tolerance, same.Triangles, got.Triangles)
			}
		}
	}
}

func TestLeastBudgetIsEnough(t *testing.T) {
	flat := mesh.NewSurface(meshtest.Field(t, 33, 33, func(int, int) float32 { return 4 }), mesh.Spacing{X: 1, Z: 1})
	for _, s := range []mesh.Surface{rough(t, 33, 33, 1), flat} {
		if got := mustWrite(t, t.TempDir(), s, export.Options{Settings: export.Settings{Patch: 16, MaxTriangles: 8}}); got.Triangles != 8 {
			t.Errorf("%+v", got)
		}
	}
}

func TestPreviewShowsTheVeryTrianglesWritten(t *testing.T) {
	forSeeds(t, 24, func(t *testing.T, random *rand.Rand) {
		dir, s, options := t.TempDir(), awkwardGround(t, random), export.Options{Settings: anyMeshSettings(random)}
		options.Format, options.Scene, options.Centre, options.LODs = export.GLB, false, false, 3
		written, level := mustWrite(t, dir, s, options), random.IntN(3)
		options.Centre = random.IntN(2) == 0
		preview, err := export.NewPreview(t.Context(), s, options, level)
		meshtest.Must(t, err)
		for i, entry := range readManifest(t, dir).Patches {
			p, file := preview.Patches[i], readModel(t, readFile(t, dir, entry.Lods[level].File))
			for v := range file.positions {
				for axis, offset := range file.translation {
					file.positions[v][axis] += float32(offset)
				}
			}
			if p.Index != image.Pt(entry.X, entry.Z) || p.Triangles != entry.Lods[level].Triangles || p.MaxError != entry.Lods[level].MaxError ||
				!slices.Equal(p.Positions, file.positions) || !slices.Equal(p.Indices, file.indices) {
				t.Errorf("patch %v differs from %s", p.Index, entry.Lods[level].File)
			}
		}
		if off := math.Abs(float64(preview.Summary.Bytes - written.Bytes)); off > 500+0.05*float64(written.Bytes) {
			t.Errorf("the preview expects %d bytes, and %d are written", preview.Summary.Bytes, written.Bytes)
		}
	})
}

func TestPreviewOfHeightTilesHasNoTrianglesAndCanBeCancelled(t *testing.T) {
	s := rough(t, 65, 33, 1)
	preview, err := export.NewPreview(t.Context(), s, export.Options{Settings: export.Settings{Format: export.R16, Patch: 32}}, 0)
	meshtest.Must(t, err)
	if len(preview.Patches) != 2 || preview.Patches[1].Indices != nil || preview.Patches[1].Box.Min.X() != 64 || preview.Summary.Bytes < 2*33*33*2 {
		t.Errorf("%+v", preview)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := export.NewPreview(ctx, s, export.Options{}, 0); err == nil {
		t.Error("a cancelled preview succeeded")
	}
}
