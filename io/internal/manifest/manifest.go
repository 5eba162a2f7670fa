// Package manifest is the layout of an export's manifest.json, which docs/export.md describes. The exporter
// writes it, and the viewer and the importer read it. The verifier has a reader of its own.
package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
)

const (
	// Name is the manifest's own.
	Name = "manifest.json"
	// Format is the one that is written, and the newest that is read.
	Format = 1
	// Generator marks a manifest as ours.
	Generator = "terrain-editor"
	// MostBytes is room for MostPatches.
	MostBytes = 1 << 30
	// MostPatches is the limit of one export.
	MostPatches = 512 * 512
	// MostLevels is the longest chain of tiles or meshes.
	MostLevels = 16
)

// Manifest is the whole file. Fields are written in the order of their declarations.
type Manifest struct {
	Header
	Patches []Patch  `json:"patches"`         // row by row
	Holes   [][2]int `json:"holes,omitempty"` // the columns and rows of patches that another tool has removed
	Files   []File   `json:"files"`           // in order of name
}

// Header is a manifest without its lists of patches and files.
type Header struct {
	Format      int        `json:"format"`
	Generator   string     `json:"generator"`
	Width       int        `json:"width"`
	Height      int        `json:"height"`
	Spacing     [2]float64 `json:"spacing"`
	Patch       int        `json:"patch"`
	HeightRange [2]float64 `json:"height_range"`
	FileFormat  string     `json:"file_format"`
	LODs        int        `json:"lods"`
	Preset      string     `json:"preset,omitzero"`
	Offset      [3]float64 `json:"offset,omitzero"`

	Mesher    string   `json:"mesher,omitzero"`
	Tolerance *float64 `json:"tolerance,omitzero"`
	Seams     string   `json:"seams,omitzero"`
	Scene     []string `json:"scene,omitempty"`

	Fit          *Fit    `json:"fit,omitzero"`
	Tiles        *Tiles  `json:"tiles,omitzero"` // nil for meshes
	NormalsGreen string  `json:"normals_green,omitzero"`
	Images       []Image `json:"images,omitempty"`

	Materials   []Material `json:"materials,omitempty"`
	SplatLayout string     `json:"splat_layout,omitzero"`
	SplatSize   int        `json:"splat_size,omitzero"`
	ColourSize  int        `json:"colour_size,omitzero"`
	Draped      bool       `json:"draped,omitzero"`
	Models      []Model    `json:"models,omitempty"`
	Routes      []Route    `json:"routes,omitempty"`
	Wind        Wind       `json:"wind,omitzero"`
	SeaLevel    *float64   `json:"sea_level,omitzero"`
	Look        *Look      `json:"look,omitzero"`
}

// Fit tells how to get the exported samples from the source's.
type Fit struct {
	Mode          string     `json:"mode"`
	SourceWidth   int        `json:"source_width"`
	SourceHeight  int        `json:"source_height"`
	SourceSpacing [2]float64 `json:"source_spacing"`
	Steps         []FitStep  `json:"steps,omitempty"` // only if there are two
}

// FitStep is a change of size, and the size that it leaves.
type FitStep struct {
	Mode   string `json:"mode"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Tiles gives metres as Range[0] + value / Scale * (Range[1] - Range[0]).
type Tiles struct {
	Range       [2]float64 `json:"range"`
	Scale       float64    `json:"scale"`
	SouthFirst  bool       `json:"south_first"`
	SharedEdges bool       `json:"shared_edges"`
}

// Step returns the metres from one value to the next.
func (t *Tiles) Step() float64 { return (t.Range[1] - t.Range[0]) / t.Scale }

// Image describes the slices of one of the user's pictures.
type Image struct {
	SharedEdges bool `json:"shared_edges"`
}

// Patch names the files of one column and row.
type Patch struct {
	X         int        `json:"x"`
	Z         int        `json:"z"`
	Origin    [3]float64 `json:"origin"`
	Levels    []Level    `json:"lods,omitempty"`
	Collision *Level     `json:"collision,omitzero"`
	Heights   []Tile     `json:"heights,omitempty"`
	Normals   string     `json:"normals,omitzero"`
	Slope     string     `json:"slope,omitzero"`
	Images    []string   `json:"images,omitempty"`
	Splat     []string   `json:"splat,omitempty"`
	Control   string     `json:"control,omitzero"`
	Colour    string     `json:"colour,omitzero"`
	Props     string     `json:"props,omitzero"`
}

// Level is one mesh of a patch.
type Level struct {
	File      string  `json:"file"`
	Node      string  `json:"node,omitzero"` // in a scene
	Triangles int     `json:"triangles"`
	MaxError  float64 `json:"max_error"`
}

// Tile is one level of a patch's heights.
type Tile struct {
	File   string `json:"file"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// File identifies the contents of one file.
type File struct {
	Name   string `json:"file"` // relative to the folder, with slashes
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Encode returns the file's contents.
func (m *Manifest) Encode() ([]byte, error) {
	encoded, err := json.MarshalIndent(m, "", "  ")
	return append(encoded, '\n'), err
}

// Decode refuses what is malformed or of a newer format, and checks no other value. With an error
// it returns as much as it could read, which may tell whose manifest it is.
func Decode(data []byte) (*Manifest, error) {
	m := new(Manifest)
	switch err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), m); {
	case m.Format > Format:
		return m, fmt.Errorf("it has format %d, from a newer version of Terrain Editor", m.Format)
	case err != nil:
		return m, fmt.Errorf("it is damaged: %w", err)
	}
	return m, nil
}

// Grid returns the columns and rows of patches. Patch must be above zero.
func (h *Header) Grid() (columns, rows int) { return (h.Width-2)/h.Patch + 1, (h.Height-2)/h.Patch + 1 }

// Newer reports whether a later version of this program wrote the manifest.
func (h *Header) Newer() bool { return h.Generator == Generator && h.Format > Format }
