package export

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/mesh"
)

// writeEngineFiles writes what the preset, if any, adds to the patches that m lists. dir is the export's
// folder, from which it reads files that the engine has rewritten.
func writeEngineFiles(dir string, surface mesh.Surface, options Options, m *manifest, put engine.Put) error {
	terrain := engine.Terrain{Size: surface.Size(), Spacing: surface.Spacing().X, SeaLevel: options.SeaLevel, Centre: options.Centre}
	if options.Format.holdsLevels() {
		terrain.Range = options.TileRange
	}
	s := newSlicer(surface, options.Settings, put)
	switch options.Preset {
	case Unity:
		var tiles []engine.UnityTile
		for i, p := range m.Patches {
			tiles = append(tiles, engine.UnityTile{File: p.Heights[0].File, Index: s.northwards(s.patches.index(i))})
		}
		return engine.Unity(put, dir, terrain, options.Patch, tiles)
	case Unreal:
		return engine.Unreal(put, terrain, m.Patches[0].Heights[0].File)
	case Terrain3D:
		return engine.Terrain3D(put, terrain, m.Patches[0].Heights[0].File)
	case Godot:
		var patches []engine.GodotPatch
		for i := range m.Patches {
			patches = append(patches, godotPatch(surface, s.patches, i, &m.Patches[i]))
		}
		return engine.Godot(put, dir, terrain, patches)
	}
	return nil
}

func godotPatch(surface mesh.Surface, patches layout, i int, entry *patchEntry) engine.GodotPatch {
	index := patches.index(i)
	patch, worst := engine.GodotPatch{Name: patches.name(index)}, 0.0
	for _, level := range entry.Levels {
		patch.Levels = append(patch.Levels, engine.GodotLevel{File: level.File, Error: level.MaxError})
		worst = max(worst, level.MaxError)
	}
	if entry.Collision != nil {
		patch.Collision = entry.Collision.File
	}
	box := surface.Box(patches.samples(index))
	size := box.Max.Sub(box.Min)
	// There is room below for skirts.
	patch.Box = mesh.Box{
		Min: mgl64.Vec3{0, math.Floor(box.Min.Y() - 2*worst), 0},
		Max: mgl64.Vec3{size.X(), math.Ceil(box.Max.Y()), size.Z()},
	}
	return patch
}
