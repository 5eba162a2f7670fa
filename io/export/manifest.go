package export

import (
	"fmt"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

// newManifest lists every patch, as yet without files.
func (j *job) newManifest() *manifest.Manifest {
	size, spacing := j.surface.Size(), j.surface.Spacing()
	m := &manifest.Manifest{Patches: make([]manifest.Patch, j.patches.count()), Header: manifest.Header{
		Format: manifest.Format, Generator: manifest.Generator,
		Width: size.X, Height: size.Y, Spacing: [2]float64{spacing.X, spacing.Z}, Patch: j.Patch,
		HeightRange: [2]float64{j.Range.Low, j.Range.High},
		FileFormat:  string(j.Format), LODs: j.LODs, Preset: string(j.Preset), Offset: j.placement.offset,
		Fit: j.fit, NormalsGreen: string(j.Normals),
	}}
	if j.Format.IsMesh() {
		m.Mesher, m.Tolerance, m.Seams = string(j.Mesher), &j.mesher.tolerance, string(j.Seams)
	} else {
		m.Tiles = &manifest.Tiles{Range: [2]float64{0, 1}, Scale: 1, SouthFirst: j.Preset == Unity, SharedEdges: j.Preset != Terrain3D}
		if j.Format.holdsLevels() {
			m.Tiles.Range, m.Tiles.Scale = [2]float64{j.TileRange.Low, j.TileRange.High}, j.Preset.topLevel()
		}
	}
	for i := range m.Patches {
		index := j.patches.index(i)
		origin := j.placement.of(j.patches.samples(index).Min)
		m.Patches[i] = manifest.Patch{X: index.X, Z: index.Y, Origin: [3]float64{float64(origin[0]), 0, float64(origin[2])}}
	}
	return m
}

// earlierExport is what an export takes over from the one that it replaces.
type earlierExport struct {
	tileRange mesh.Range // zero unless it has 16-bit tiles
}

// read fills e from a manifest, and returns the files that it lists.
func (e *earlierExport) read(encoded []byte) ([]manifest.File, error) {
	m, err := manifest.Decode(encoded)
	if m.Newer() {
		return nil, fmt.Errorf("%s: %w", manifest.Name, err)
	}
	if err != nil || m.Generator != manifest.Generator {
		return nil, fmt.Errorf("%s is damaged or belongs to another program: move it or choose another folder", manifest.Name)
	}
	if m.Tiles != nil && Format(m.FileFormat).holdsLevels() {
		if levels := (mesh.Range{Low: m.Tiles.Range[0], High: m.Tiles.Range[1]}); levels.Check() == nil {
			e.tileRange = levels
		}
	}
	return m.Files, nil
}
