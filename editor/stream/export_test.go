package stream_test

import (
	"image"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/editor/stream"
	"terrain-editor/editor/walk"
	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func openExport(t testing.TB, location string) *tileset.Export {
	source, err := tileset.Open(t.Context(), location, tileset.Options{})
	meshtest.Must(t, err)
	t.Cleanup(func() { meshtest.Must(t, source.Close()) })
	return source
}

// hills returns 101 x 70 samples that can be walked on everywhere, and their export.
func hills(t testing.TB, options export.Options) (mesh.Surface, string) {
	field := meshtest.Field(t, 101, 70, func(x, z int) float32 {
		return float32(20+6*math.Sin(float64(x)/9)*math.Cos(float64(z)/7)) + jagged(image.Pt(x, z))/100
	})
	surface, dir := mesh.NewSurface(field, mesh.Spacing{X: 2, Z: 3}), t.TempDir()
	_, err := export.Write(t.Context(), dir, surface, options)
	meshtest.Must(t, err)
	return surface, dir
}

func TestAWalkerMeetsTheEditorsGround(t *testing.T) {
	for name, settings := range map[string]export.Settings{
		"tiles":          {Format: export.R32, Patch: 32},
		"centred tiles":  {Format: export.R32, Patch: 26, Centre: true, LODs: 1},
		"centred meshes": {Mesher: export.Grid, Patch: 32, Centre: true},
	} {
		t.Run(name, func(t *testing.T) {
			surface, dir := hills(t, export.Options{Settings: settings})
			p := play(t, openExport(t, dir), func(s *stream.Settings) { s.Finest, s.ViewDistance = 2, 50 })
			west, north := p.Corner()
			p.settle(stream.View{Eye: at(west+5, 30, north+7).Eye, Walking: true})
			avatar := walk.Place(p.Manager, walk.DefaultBody(), west+5, north+7)
			for range 300 {
				avatar.Walk(p.Manager, 0.83, 0.71)
				p.settle(stream.View{Eye: avatar.Eye(), Walking: true})
				x, z := avatar.Feet[0]-0.013, avatar.Feet[2]-0.007 // off any edge
				height, normal := p.Ground(x, z)
				if want, wantNormal := surface.Ground(x-west, z-north); math.Abs(height-want) > 1e-4 || normal.Sub(wantNormal).Len() > 1e-4 {
					t.Fatalf("at %g, %g the ground is %g, %v; want %g, %v", x, z, height, normal, want, wantNormal)
				}
			}
			if math.Hypot(avatar.Feet[0]-west-200, avatar.Feet[2]-north-207) > 0.5 || len(p.messages) > 0 {
				t.Errorf("the walker ended at %v, and not in the south-east corner; the messages are %q", avatar.Feet, p.messages)
			}
		})
	}
}

func TestMeshLevelsFollowTheirRecordedErrors(t *testing.T) {
	_, dir := hills(t, export.Options{Settings: export.Settings{Patch: 16, MaxError: new(0.1), LODs: 4}})
	source := openExport(t, dir)
	p, levels := play(t, source, func(s *stream.Settings) { s.LevelDistance = 120 }), map[int]bool{}
	for _, view := range []stream.View{at(0, 30, 0), at(200, 30, 200)} {
		for _, d := range p.settle(view).Draws {
			patch, _ := source.Patch(d.Index)
			tolerance := 0.2 * math.Sqrt(2*3) * d.Box.Distance(view.Eye) / 120
			tooCoarse := d.Level > 0 && patch.Errors[d.Level] > tolerance
			if levels[d.Level] = true; tooCoarse || slices.ContainsFunc(patch.Errors[d.Level+1:], func(e float64) bool { return e < tolerance/1.25 }) {
				t.Errorf("patch %v has level %d of %v, where %g m would do", d.Index, d.Level, patch.Errors, tolerance)
			}
		}
	}
	if len(levels) != 4 {
		t.Errorf("only the levels %v were drawn", levels)
	}
}

func TestDistantMeshesKeepAShallowSeaBedUnderWater(t *testing.T) {
	// One stone in a quarter of a metre of water. The coarsest level is a pyramid up to it.
	field := meshtest.Field(t, 65, 65, func(x, z int) float32 {
		if x == 32 && z == 32 {
			return 0.405
		}
		return 0
	})
	dir := t.TempDir()
	_, err := export.Write(t.Context(), dir, mesh.NewSurface(field, mesh.Spacing{X: 1, Z: 1}), export.Options{
		Settings: export.Settings{Patch: 64, MaxError: new(0.1), LODs: 3}, Dressing: export.Dressing{Water: true, SeaLevel: 0.25},
	})
	meshtest.Must(t, err)
	p := play(t, openExport(t, dir), nil)
	p.settle(at(0, 900, 0))
	for i := range 65 * 65 {
		if height, _ := p.Ground(float64(i%65), float64(i/65)); field.At(i%65, i/65) == 0 && height >= 0.25 {
			t.Fatalf("the bed at %d, %d is %g m high", i%65, i/65, height)
		}
	}
}

func TestAServersFaultsKeepCoarserGroundWithAMessageEach(t *testing.T) {
	_, dir := hills(t, export.Options{Settings: export.Settings{Format: export.PNG, Patch: 16}})
	meshtest.Must(t, os.Remove(filepath.Join(dir, "lod0", "patch_01_01.png")))
	meshtest.Must(t, os.Remove(filepath.Join(dir, "lod2", "patch_03_01.png")))
	meshtest.Must(t, os.Truncate(filepath.Join(dir, "lod0", "patch_05_03.png"), 80))
	meshtest.Must(t, os.Truncate(filepath.Join(dir, "lod1", "patch_05_03.png"), 80))
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)

	p := play(t, openExport(t, server.URL), func(s *stream.Settings) { s.LevelDistance = 1000 })
	f := p.settle(at(100, 30, 100))
	p.picture(f, nil).checkSeams(t)
	for index, level := range map[image.Point]int{{1, 1}: 1, {3, 1}: 0, {5, 3}: 2} {
		if d, ok := drawAt(f, index); !ok || d.Level != level || d.Maps == nil {
			t.Errorf("patch %v has level %d and maps %v, want level %d", index, d.Level, d.Maps != nil, level)
		}
	}
	slices.Sort(p.messages)
	if f.Batches != 7*5 || len(p.messages) != 3 || p.messages[0] != "Patch 1, 1: lod0/patch_01_01.png: it is missing." || !strings.Contains(p.messages[2], "damaged") {
		t.Errorf("%d patches are drawn, and the messages are %q", f.Batches, p.messages)
	}
}
