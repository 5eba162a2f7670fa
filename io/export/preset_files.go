package export

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

// writeEngineFiles writes what the preset, if any, adds to the patches that m lists. dir is the export's
// folder, from which it reads files that the engine has rewritten.
func (j *job) writeEngineFiles(dir string, m *manifest.Manifest, put engine.Put) error {
	terrain := engine.Terrain{Size: j.surface.Size(), Spacing: j.surface.Spacing().X, SeaLevel: j.Dressing.SeaLevel, Centre: j.Centre, Materials: m.Materials}
	if j.Format.holdsLevels() {
		terrain.Range = j.TileRange
	}
	for _, copied := range j.outfit.models {
		terrain.Models = append(terrain.Models, manifest.Model{Name: copied.entry.Name, File: copied.placed})
	}
	switch j.Preset {
	case Unity:
		var tiles []engine.UnityTile
		s := newSlicer(j.surface, j.Settings, put)
		for i := range m.Patches {
			tiles = append(tiles, engine.UnityTile{Files: engineFiles(&m.Patches[i]), Index: s.northwards(s.patches.index(i))})
		}
		return engine.Unity(put, dir, terrain, j.Patch, tiles)
	case Unreal:
		return engine.Unreal(put, terrain, engineFiles(&m.Patches[0]))
	case Terrain3D:
		return engine.Terrain3D(put, terrain, engineFiles(&m.Patches[0]))
	case Godot:
		patches := make([]engine.GodotPatch, len(m.Patches))
		for i := range patches {
			patches[i] = godotPatch(j.surface, j.patches, i, &m.Patches[i])
			for n := range j.outfit.propsOf(i) {
				patches[i].Props = append(patches[i].Props, engine.GodotProp(j.propEntry(&j.outfit.props[i][n])))
			}
		}
		return engine.Godot(put, dir, terrain, patches)
	}
	return nil
}

func engineFiles(p *manifest.Patch) engine.Files {
	return engine.Files{File: p.Heights[0].File, Splat: p.Splat, Control: p.Control, Colour: p.Colour, Props: p.Props}
}

func godotPatch(surface mesh.Surface, patches layout, i int, entry *manifest.Patch) engine.GodotPatch {
	index := patches.index(i)
	patch, worst := engine.GodotPatch{Name: patches.name(index), Levels: entry.Levels}, 0.0
	for _, level := range entry.Levels {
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
