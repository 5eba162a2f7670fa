package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"

	"terrain-editor/mesh"
)

const (
	manifestName      = "manifest.json"
	mostManifestBytes = 1 << 30
	mostPatches       = 1 << 20
	mostMeshCells     = 4096 * 4096
	mostLevels        = 24
	mostMaterials     = 8
)

// manifest holds the fields of docs/export.md that can be checked.
type manifest struct {
	Format      int             `json:"format"`
	Width       int             `json:"width"`
	Height      int             `json:"height"`
	Spacing     [2]float64      `json:"spacing"`
	Patch       int             `json:"patch"`
	HeightRange [2]float64      `json:"height_range"`
	Mesher      string          `json:"mesher"`
	Tolerance   *float64        `json:"tolerance"`
	Levels      int             `json:"lods"`
	Seams       string          `json:"seams"`
	Offset      [3]float64      `json:"offset"`
	Fit         *fitEntry       `json:"fit"`
	Tiles       *tilesEntry     `json:"tiles"`
	Green       string          `json:"normals_green"`
	Images      []imageEntry    `json:"images"`
	Materials   []materialEntry `json:"materials"`
	SplatLayout string          `json:"splat_layout"`
	SplatSize   int             `json:"splat_size"`
	ColourSize  int             `json:"colour_size"`
	Models      []modelEntry    `json:"models"`
	Holes       [][2]int        `json:"holes"`
	Patches     []patchEntry    `json:"patches"`
	Files       []fileEntry     `json:"files"`
}

type patchEntry struct {
	X         int            `json:"x"`
	Z         int            `json:"z"`
	Origin    [3]float64     `json:"origin"`
	Levels    []levelEntry   `json:"lods"`
	Collision *levelEntry    `json:"collision"`
	Heights   []heightsEntry `json:"heights"`
	Normals   string         `json:"normals"`
	Slope     string         `json:"slope"`
	Images    []string       `json:"images"`
	Splat     []string       `json:"splat"`
	Control   string         `json:"control"`
	Colour    string         `json:"colour"`
	Props     string         `json:"props"`
}

type tilesEntry struct {
	Range       [2]float64 `json:"range"`
	Scale       float64    `json:"scale"`
	SouthFirst  bool       `json:"south_first"`
	SharedEdges bool       `json:"shared_edges"`
}

type imageEntry struct {
	SharedEdges bool `json:"shared_edges"`
}

type heightsEntry struct {
	File   string `json:"file"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

type levelEntry struct {
	File      string  `json:"file"`
	Node      string  `json:"node"`
	Triangles int     `json:"triangles"`
	MaxError  float64 `json:"max_error"`
}

type fileEntry struct {
	File   string `json:"file"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

func readManifest(f *folder) (*manifest, error) {
	data, err := f.read(manifestName, mostManifestBytes, new([]byte))
	if err != nil {
		return nil, fmt.Errorf("no export can be read: %s: %w", manifestName, err)
	}
	var m manifest
	if err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &m); m.Format > 1 {
		return nil, fmt.Errorf("%s has format %d, from a newer version of Terrain Editor", manifestName, m.Format)
	}
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", manifestName, err)
	}
	return &m, nil
}

// check refuses numbers on which the other checks could not rely.
func (m *manifest) check() error {
	if m.Format != 1 {
		return fmt.Errorf("its format is %d, not 1", m.Format)
	}
	if err := mesh.CheckSize(m.Width, m.Height); err != nil {
		return err
	}
	if err := m.spacing().Check(); err != nil {
		return err
	}
	if m.Patch < 1 {
		return fmt.Errorf("a patch cannot have %d cells", m.Patch)
	}
	m.Patch = min(m.Patch, mesh.MaxSide)
	cells := min(m.Patch, m.Width-1) * min(m.Patch, m.Height-1)
	if grid := m.grid(); grid.X*grid.Y > mostPatches || m.Tiles == nil && cells > mostMeshCells {
		return fmt.Errorf("%d x %d samples cannot be cut into patches of %d cells", m.Width, m.Height, m.Patch)
	}
	if t := m.Tiles; t != nil && (t.Scale <= 0 || t.Range[0] >= t.Range[1]) {
		return fmt.Errorf("tiles cannot span %g:%g in %g steps", t.Range[0], t.Range[1], t.Scale)
	}
	if len(m.Materials) > mostMaterials || m.SplatSize < 0 || m.SplatSize > min(m.Width, m.Height) {
		return fmt.Errorf("there cannot be %d materials in splat maps of %d pixels", len(m.Materials), m.SplatSize)
	}
	for _, p := range m.Patches {
		if max(len(p.Levels), len(p.Heights)) > mostLevels {
			return errors.New("a patch has too many levels")
		}
	}
	return nil
}

func (m *manifest) size() image.Point { return image.Pt(m.Width, m.Height) }

func (m *manifest) spacing() mesh.Spacing { return mesh.Spacing{X: m.Spacing[0], Z: m.Spacing[1]} }

// grid returns the number of patches each way.
func (m *manifest) grid() image.Point {
	return image.Pt((m.Width-2)/m.Patch+1, (m.Height-2)/m.Patch+1)
}

// region returns a patch's samples.
func (m *manifest) region(patch image.Point) image.Rectangle {
	first := patch.Mul(m.Patch)
	return image.Rect(first.X, first.Y, first.X+m.Patch+1, first.Y+m.Patch+1).Intersect(image.Rectangle{Max: m.size()})
}

// bound returns the error that a level of the mesh promises to keep within, if it promises any.
func (m *manifest) bound(level int) (metres float64, ok bool) {
	switch {
	case m.Tolerance == nil || m.Mesher == "grid" && level > 0:
		return 0, false
	case *m.Tolerance == 0 && level > 0:
		return (m.HeightRange[1] - m.HeightRange[0]) / 1000 * float64(int64(1)<<level), true
	}
	return *m.Tolerance * float64(int64(1)<<level), true
}

// arrange returns the entries row by row, with nil for the absent ones, and reports those that
// are absent without being holes.
func (m *manifest) arrange(report *Report) []*patchEntry {
	grid := m.grid()
	entries := make([]*patchEntry, grid.X*grid.Y)
	for i := range m.Patches {
		switch p := image.Pt(m.Patches[i].X, m.Patches[i].Z); {
		case !p.In(image.Rectangle{Max: grid}):
			report.fail(nowhere, manifestName, "patch %s lies outside the grid of %d x %d", place(p), grid.X, grid.Y)
		case entries[p.Y*grid.X+p.X] != nil:
			report.fail(p, manifestName, "the patch is listed twice")
		default:
			entries[p.Y*grid.X+p.X] = &m.Patches[i]
			report.Patches++
		}
	}
	holes := make(map[image.Point]bool)
	for _, hole := range m.Holes {
		holes[image.Pt(hole[0], hole[1])] = true
	}
	for i, entry := range entries {
		if p := image.Pt(i%grid.X, i/grid.X); entry == nil && !holes[p] {
			r := m.region(p)
			report.fail(p, manifestName, "the patch is missing, so nothing covers samples %s to %s", place(r.Min), place(last(r)))
		}
	}
	return entries
}

// last returns a region's south-east sample.
func last(r image.Rectangle) image.Point { return r.Max.Sub(image.Pt(1, 1)) }
