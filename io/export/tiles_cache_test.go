package export

import (
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// Files that come out the same are not rewritten with or without a cache, so only a cache that is told a
// lie shows whether they were encoded: it is given new heights as those of the last export.
func TestCachedTilesAndMapsAreNotEncodedAgain(t *testing.T) {
	ground := func(seed uint64) mesh.Surface {
		return mesh.NewSurface(meshtest.Rough(t, 33, 33, seed), mesh.Spacing{X: 1, Z: 1})
	}
	dir, options := t.TempDir(), Options{Range: mesh.Range{High: 1}, Cache: new(Cache)}
	options.Settings = Settings{Format: R32, Patch: 16, Normals: GreenUp, Slopes: true}
	_, err := Write(t.Context(), dir, ground(1), options)
	meshtest.Must(t, err)
	options.Cache.memory.tiles.heights = ground(2).Field()
	summary, err := Write(t.Context(), dir, ground(2), options)
	if err != nil || summary.Rewritten != 0 {
		t.Errorf("%d files were encoded again; %v", summary.Rewritten, err)
	}
}

func TestCachedColoursAndWeightsAreNotBakedAgain(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 9, 9, 1), mesh.Spacing{X: 1, Z: 1})
	dir, options := t.TempDir(), Options{Settings: Settings{Format: R32, ColourSize: 64}, Cache: new(Cache)}
	cover := &options.Dressing.Cover
	cover.Materials = []splat.Material{{Name: "red", Metres: 1, Tint: [3]float32{1, 0, 0}}, {Name: "wet", Metres: 1, Flow: &splat.Band{Low: 1, High: 1}}}
	_, err := Write(t.Context(), dir, surface, options)
	meshtest.Must(t, err)
	cover.Flow = meshtest.Field(t, 9, 9, func(int, int) float32 { return 1 })
	options.Cache.memory.dressing.fields[1] = cover.Flow
	summary, err := Write(t.Context(), dir, surface, options)
	if err != nil || summary.Rewritten != 0 {
		t.Errorf("%d files were baked again; %v", summary.Rewritten, err)
	}
}
