// Package manifest reads an export's manifest, as docs/export.md describes it, into a compact index.
// Whatever Parse returns has been checked: sizes are within limits, and names stay inside the export.
package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"terrain-editor/mesh"
)

const (
	// Name is the manifest's own.
	Name = "manifest.json"
	// MostBytes is room for the most patches that an export can have.
	MostBytes = 1 << 30
	// MostLevels is the longest chain of tiles or meshes.
	MostLevels = 16
	// MostMaterials fill two splat maps.
	MostMaterials = 8

	newestFormat = 1
	mostPatches  = 512 * 512
	furthest     = 1e14 // half of the largest terrain
)

// The formats of the ground's files.
const (
	GLB = "glb"
	OBJ = "obj"
	PNG = "png"
	R16 = "r16"
	R32 = "r32"
	EXR = "exr"
)

// Header is the manifest without its lists of patches and files.
type Header struct {
	Format      int        `json:"format"`
	Width       int        `json:"width"`
	Height      int        `json:"height"`
	Spacing     [2]float64 `json:"spacing"`
	Patch       int        `json:"patch"`
	HeightRange [2]float64 `json:"height_range"`
	FileFormat  string     `json:"file_format"`
	Offset      [3]float64 `json:"offset"`
	// Tiles is nil for meshes.
	Tiles *struct {
		Range       [2]float64 `json:"range"`
		Scale       float64    `json:"scale"`
		SouthFirst  bool       `json:"south_first"`
		SharedEdges bool       `json:"shared_edges"`
	} `json:"tiles"`
	NormalsGreen string `json:"normals_green"`
	Images       []struct {
		SharedEdges bool `json:"shared_edges"`
	} `json:"images"`
	Materials []struct {
		Name   string  `json:"name"`
		Colour string  `json:"colour"`
		Normal string  `json:"normal"`
		Metres float64 `json:"metres"`
	} `json:"materials"`
	SplatLayout string `json:"splat_layout"`
	Models      []struct {
		File string `json:"file"`
		Meta string `json:"meta"`
	} `json:"models"`
	Wind     struct{ Speed, From float64 } `json:"wind"`
	SeaLevel *float64                      `json:"sea_level"`
	Routes   []Route                       `json:"routes"`
	Look     *Look                         `json:"look"`
	Draped   bool                          `json:"draped"`
}

// grid returns the columns and rows of patches.
func (h *Header) grid() (columns, rows int) {
	return (h.Width-2)/h.Patch + 1, (h.Height-2)/h.Patch + 1
}

func (h *Header) check() error {
	h.FileFormat = cmp.Or(h.FileFormat, GLB)
	switch {
	case h.Format > newestFormat:
		return fmt.Errorf("it has format %d, from a newer version of Terrain Editor", h.Format)
	case h.Format < 1:
		return errors.New("it belongs to another program")
	case !slices.Contains([]string{GLB, OBJ, PNG, R16, R32, EXR}, h.FileFormat):
		return fmt.Errorf("the file format %.40q is unknown", h.FileFormat)
	case h.Patch < 1 || h.Patch >= mesh.MaxSide:
		return fmt.Errorf("a patch of %d cells is not between 1 and %d", h.Patch, mesh.MaxSide-1)
	case h.HeightRange[0] > h.HeightRange[1]:
		return fmt.Errorf("the height range %g:%g runs from high to low", h.HeightRange[0], h.HeightRange[1])
	}
	if err := cmp.Or(mesh.CheckSides(h.Width, h.Height), mesh.Spacing{X: h.Spacing[0], Z: h.Spacing[1]}.Check()); err != nil {
		return err
	}
	for _, v := range []float64{h.Offset[0], h.Offset[2], h.HeightRange[0], h.HeightRange[1], *cmp.Or(h.SeaLevel, new(float64)), h.Wind.Speed, h.Wind.From} {
		if math.Abs(v) > furthest {
			return fmt.Errorf("the number %g is too large", v)
		}
	}
	if columns, rows := h.grid(); columns*rows > mostPatches {
		return fmt.Errorf("%d x %d patches is over the limit of %d", columns, rows, mostPatches)
	}
	return cmp.Or(h.checkTiles(), h.checkDressing(), h.checkRoutes(), h.Look.check())
}

func (h *Header) checkTiles() error {
	if h.FileFormat == GLB || h.FileFormat == OBJ {
		h.Tiles = nil
		return nil
	}
	switch columns, rows := h.grid(); {
	case h.Tiles == nil || !(h.Tiles.Scale > 0):
		return errors.New("it does not say what heights the tiles hold")
	case !h.Tiles.SharedEdges && columns*rows > 1:
		return errors.New("its tiles share no edges, so they cannot be joined")
	}
	return mesh.Range{Low: h.Tiles.Range[0], High: h.Tiles.Range[1]}.Check()
}

func (h *Header) checkDressing() error {
	if len(h.Materials) > MostMaterials {
		return fmt.Errorf("%d materials is over the limit of %d", len(h.Materials), MostMaterials)
	}
	for _, m := range h.Materials {
		if !(m.Metres > 0) {
			return fmt.Errorf("the material %.40q repeats every %g m", m.Name, m.Metres)
		}
		if err := cmp.Or(checkName(cmp.Or(m.Colour, Name)), checkName(cmp.Or(m.Normal, Name))); err != nil {
			return err
		}
	}
	for _, m := range h.Models {
		if err := cmp.Or(checkName(m.File), checkName(cmp.Or(m.Meta, Name))); err != nil {
			return err
		}
	}
	return nil
}
