package export_test

import (
	"errors"
	"image"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestTilesKeepTheRangeOfThoseTheyReplace(t *testing.T) {
	slope := meshtest.Field(t, 65, 65, func(x, _ int) float32 { return float32(x) })
	s, summit := mesh.NewSurface(slope, mesh.Spacing{X: 1, Z: 1}), image.Pt(64, 9)
	for _, settings := range []export.Settings{{Format: export.PNG, Patch: 32, LODs: 1}, {Preset: export.Unity, Patch: 32}} {
		dir, options := t.TempDir(), export.Options{Settings: settings, Range: mesh.Range{High: 100}}
		first, higher := mustWrite(t, dir, s, options), raised(t, s, summit, 9)
		if fresh := mustWrite(t, t.TempDir(), higher, options); fresh.TileRange == first.TileRange {
			t.Fatal("the summit is too low to show anything")
		}
		if got := mustWrite(t, dir, higher, options); got.TileRange != first.TileRange || got.Rewritten != 2 {
			t.Errorf("after %+v, one tile and the manifest should change: %+v", first, got)
		}
		_, err := export.Write(t.Context(), dir, raised(t, s, summit, 50), options)
		outside, ok := errors.AsType[*export.RangeError](err)
		if !ok || outside.Have != first.TileRange {
			t.Fatalf("got %v, want a range error", err)
		}
		if options.TileRange = outside.Need; mustWrite(t, dir, s, options).TileRange != outside.Need {
			t.Error("the range that was given did not win")
		}
	}
}

func TestFloatTilesLeaveNoRangeToKeep(t *testing.T) {
	dir, s := t.TempDir(), rough(t, 9, 9, 1)
	floats := export.Settings{Format: export.R32, TileRange: mesh.Range{High: 5}}
	if got := mustWrite(t, dir, s, export.Options{Settings: floats}); got.TileRange != (mesh.Range{}) {
		t.Errorf("float tiles span %v", got.TileRange)
	}
	levels := export.Options{Settings: export.Settings{Format: export.R16}}
	if got, want := mustWrite(t, dir, s, levels).TileRange, mustWrite(t, t.TempDir(), s, levels).TileRange; got != want {
		t.Errorf("the range is %v, want %v", got, want)
	}
}
