package export

import (
	"encoding/json"
	"fmt"

	"terrain-editor/io/export/internal/staging"
	"terrain-editor/mesh"
)

const (
	manifestName   = "manifest.json"
	manifestFormat = 1
	generator      = "terrain-editor"
)

// manifest is laid out as docs/export.md describes.
type manifest struct {
	Format      int        `json:"format"`
	Generator   string     `json:"generator"`
	Width       int        `json:"width"`
	Height      int        `json:"height"`
	Spacing     [2]float64 `json:"spacing"`
	Patch       int        `json:"patch"`
	HeightRange [2]float64 `json:"height_range"`
	FileFormat  Format     `json:"file_format"`
	LODs        int        `json:"lods"`
	Preset      Preset     `json:"preset,omitzero"`
	Offset      [3]float64 `json:"offset,omitzero"`
	Mesher      Mesher     `json:"mesher,omitzero"`
	Tolerance   *float64   `json:"tolerance,omitzero"`
	Seams       Seams      `json:"seams,omitzero"`
	Scene       []string   `json:"scene,omitempty"`
	tileManifest
	dressingManifest
	Patches []patchEntry   `json:"patches"`
	Files   []staging.File `json:"files"`
}

type patchEntry struct {
	X         int          `json:"x"`
	Z         int          `json:"z"`
	Origin    [3]float64   `json:"origin"`
	Levels    []levelEntry `json:"lods,omitempty"`
	Collision *levelEntry  `json:"collision,omitzero"`
	tilePatchEntry
	dressingPatchEntry
}

type levelEntry struct {
	File      string  `json:"file"`
	Node      string  `json:"node,omitzero"`
	Triangles int     `json:"triangles"`
	MaxError  float64 `json:"max_error"`
}

// newManifest lists every patch, as yet without files.
func (j *job) newManifest() *manifest {
	size, spacing := j.surface.Size(), j.surface.Spacing()
	m := &manifest{
		Format: manifestFormat, Generator: generator,
		Width: size.X, Height: size.Y, Spacing: [2]float64{spacing.X, spacing.Z}, Patch: j.Patch,
		HeightRange: [2]float64{j.Range.Low, j.Range.High},
		FileFormat:  j.Format, LODs: j.LODs, Preset: j.Preset, Offset: j.placement.offset,
		tileManifest: j.tiles, Patches: make([]patchEntry, j.patches.count()),
	}
	if j.Format.IsMesh() {
		m.Mesher, m.Tolerance, m.Seams = j.Mesher, &j.mesher.tolerance, j.Seams
	}
	for i := range m.Patches {
		index := j.patches.index(i)
		origin := j.placement.of(j.patches.samples(index).Min)
		m.Patches[i] = patchEntry{X: index.X, Z: index.Y, Origin: [3]float64{float64(origin[0]), 0, float64(origin[2])}}
	}
	return m
}

func (m *manifest) encode() ([]byte, error) {
	encoded, err := json.MarshalIndent(m, "", "  ")
	return append(encoded, '\n'), err
}

// earlierExport is what an export takes over from the one that it replaces.
type earlierExport struct {
	tileRange mesh.Range // zero unless it has 16-bit tiles
}

// read fills e from a manifest, and returns the files that it lists.
func (e *earlierExport) read(encoded []byte) ([]staging.File, error) {
	var m struct {
		Format     int            `json:"format"`
		Generator  string         `json:"generator"`
		FileFormat Format         `json:"file_format"`
		Tiles      tilesEntry     `json:"tiles"`
		Files      []staging.File `json:"files"`
	}
	err := json.Unmarshal(encoded, &m)
	if m.Generator == generator && m.Format > manifestFormat {
		return nil, fmt.Errorf("%s has format %d, from a newer version of Terrain Editor", manifestName, m.Format)
	}
	if err != nil || m.Generator != generator {
		return nil, fmt.Errorf("%s is damaged or belongs to another program: move it or choose another folder", manifestName)
	}
	if levels := (mesh.Range{Low: m.Tiles.Range[0], High: m.Tiles.Range[1]}); m.FileFormat.holdsLevels() && levels.Check() == nil {
		e.tileRange = levels
	}
	return m.Files, nil
}
