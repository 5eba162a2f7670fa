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
	Format      int            `json:"format"`
	Generator   string         `json:"generator"`
	Width       int            `json:"width"`
	Height      int            `json:"height"`
	Spacing     [2]float64     `json:"spacing"`
	Patch       int            `json:"patch"`
	HeightRange [2]float64     `json:"height_range"`
	Mesher      Mesher         `json:"mesher"`
	Tolerance   float64        `json:"tolerance"`
	Patches     []patchEntry   `json:"patches"`
	Files       []staging.File `json:"files"`
}

type patchEntry struct {
	X      int          `json:"x"`
	Z      int          `json:"z"`
	Origin [3]float64   `json:"origin"`
	Levels []levelEntry `json:"lods"`
}

type levelEntry struct {
	File      string  `json:"file"`
	Triangles int     `json:"triangles"`
	MaxError  float64 `json:"max_error"`
}

func newManifest(surface mesh.Surface, options Options, patches int) *manifest {
	return &manifest{
		Format: manifestFormat, Generator: generator,
		Width: surface.Size().X, Height: surface.Size().Y,
		Spacing:     [2]float64{surface.Spacing().X, surface.Spacing().Z},
		HeightRange: [2]float64{options.Range.Low, options.Range.High},
		Patch:       options.Patch, Mesher: options.Mesher, Tolerance: *options.MaxError,
		Patches: make([]patchEntry, patches),
	}
}

func (m *manifest) encode() ([]byte, error) {
	encoded, err := json.MarshalIndent(m, "", "  ")
	return append(encoded, '\n'), err
}

func (m *manifest) summary() Summary {
	s := Summary{Patches: len(m.Patches)}
	for _, p := range m.Patches {
		s.Triangles += p.Levels[0].Triangles
		s.MaxError = max(s.MaxError, p.Levels[0].MaxError)
	}
	for _, file := range m.Files {
		s.Bytes += file.Bytes
	}
	return s
}

// ownedFiles returns the files that an earlier export's manifest lists.
func ownedFiles(encoded []byte) ([]staging.File, error) {
	var m manifest
	err := json.Unmarshal(encoded, &m)
	if m.Generator == generator && m.Format > manifestFormat {
		return nil, fmt.Errorf("%s has format %d, from a newer version of Terrain Editor", manifestName, m.Format)
	}
	if err != nil || m.Generator != generator {
		return nil, fmt.Errorf("%s is damaged or belongs to another program: move it or choose another folder", manifestName)
	}
	return m.Files, nil
}
