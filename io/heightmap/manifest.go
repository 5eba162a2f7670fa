package heightmap

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"slices"

	"terrain-editor/io/heightmap/internal/mosaic"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

const manifestName = manifest.Name

// export is one of ours, whose height tiles can be read back.
type export struct {
	*manifest.Manifest
	folder string // where it is, from the loader's folder
}

// readManifest returns nil unless name is the manifest of one of our exports.
func (l loader) readManifest(name string) *export {
	m, err := manifest.Decode(readSmall(l.folder, name))
	if !m.Newer() && (err != nil || m.Generator != manifest.Generator) {
		forget(l.folder, name)
		return nil
	}
	return &export{m, path.Dir(name)}
}

// warnOfDamagedManifest is for a file that no manifest listed, in case one of these was meant to.
func (l loader) warnOfDamagedManifest(found *source, names ...string) {
	for _, name := range names {
		data := readSmall(l.folder, name)
		forget(l.folder, name)
		m, err := manifest.Decode(data)
		if _, malformed := errors.AsType[*json.SyntaxError](err); data != nil && (malformed || err != nil && m.Generator == manifest.Generator) {
			found.Warnings = append(found.Warnings, name+" cannot be read, so if this is part of an export its heights and spacing are not the exported ones")
			return
		}
	}
}

// loadFromExport decodes the export of which name is the manifest or a height tile. If there is none it returns nil.
func (l loader) loadFromExport(ctx context.Context, name string) (*source, error) {
	if name == manifestName {
		if m := l.readManifest(name); m != nil {
			return l.loadExport(ctx, m)
		}
		return nil, errors.New("it is damaged, or not the manifest of a Terrain Editor export; open one of the heightmaps beside it")
	}
	disk, ok := l.folder.(diskFolder)
	if !ok {
		return nil, nil
	}
	for _, place := range [...][2]string{{manifestName, name}, {"../" + manifestName, disk.base() + "/" + name}} {
		manifestPath, listed := place[0], place[1]
		m := l.readManifest(manifestPath)
		if m == nil {
			continue
		}
		for _, patch := range m.Patches {
			mip := slices.IndexFunc(patch.Heights, func(t manifest.Tile) bool { return t.File == listed })
			if mip >= 0 && l.reading.SingleTile {
				return l.loadExportedTile(ctx, m, patch.Heights[mip], mip)
			} else if mip >= 0 {
				return l.loadExport(ctx, m)
			}
		}
		forget(l.folder, manifestPath)
	}
	return nil, nil
}

var errDamagedManifest = errors.New("the export's " + manifestName + " is damaged; export it again")

func (m *export) check() error {
	switch {
	case m.Newer():
		return fmt.Errorf("the export has format %d, from a newer version of Terrain Editor", m.Format)
	case m.Tiles == nil:
		return errors.New("the export holds meshes, which cannot be read back; open its project, or export height tiles")
	case len(m.Patches) == 0 || !(m.Tiles.Scale > 0) || m.Tiles.Range[0] >= m.Tiles.Range[1]:
		return errDamagedManifest
	}
	return nil
}

// loadExport joins the finest height tiles of an export.
func (l loader) loadExport(ctx context.Context, m *export) (*source, error) {
	options := l.rasterOptions("")
	if err := m.check(); err != nil {
		return nil, err
	}
	if err := options.CheckSize(m.Width, m.Height); err != nil {
		return nil, err
	}
	grid, err := l.loadExportedTiles(ctx, m)
	if err != nil {
		return nil, err
	}
	whole, err := grid.Join(m.Tiles.SharedEdges, options)
	if err != nil {
		return nil, err
	}
	if len(m.Patches) > 1 {
		whole.Description += fmt.Sprintf(", %d x %d tiles", grid.Size().X, grid.Size().Y)
		whole.Assumed = append(whole.Assumed, fmt.Sprintf("the export's %d finest tiles were stitched; --single-tile reads one alone", len(m.Patches)))
	}
	if len(m.Holes) > 0 {
		whole.Warnings = append(whole.Warnings, fmt.Sprintf("the export has holes in place of %d of its patches, which are taken as voids", len(m.Holes)))
	}
	return &source{Raster: whole}, nil
}

// loadExportedTiles returns a grid that passes its check, with voids for the export's holes.
func (l loader) loadExportedTiles(ctx context.Context, m *export) (mosaic.Grid, error) {
	if m.Patch < 1 || m.Patch > math.MaxInt32 || !m.Tiles.SharedEdges && len(m.Patches)+len(m.Holes) > 1 {
		return nil, errDamagedManifest
	}
	count := image.Pt(m.Grid())
	if count.X*count.Y != len(m.Patches)+len(m.Holes) {
		return nil, errDamagedManifest
	}
	grid := mosaic.Grid(slices.Collect(slices.Chunk(make([]mosaic.Tile, count.X*count.Y), count.X)))
	// room returns the size of a place that is still to be filled.
	room := func(at image.Point) (size image.Point, ok bool) {
		if !at.In(image.Rectangle{Max: count}) || grid[at.Y][at.X].Raster != nil {
			return size, false
		}
		return image.Pt(min(m.Patch+1, m.Width-at.X*m.Patch), min(m.Patch+1, m.Height-at.Y*m.Patch)), true
	}
	for i, patch := range m.Patches {
		size, ok := room(image.Pt(patch.X, patch.Z))
		if !ok || len(patch.Heights) == 0 || size != image.Pt(patch.Heights[0].Width, patch.Heights[0].Height) {
			return nil, errDamagedManifest
		}
		each := l
		each.progress = l.progress.Part(float64(i)/float64(len(m.Patches)), float64(i+1)/float64(len(m.Patches)))
		tile, err := each.loadExportedTile(ctx, m, patch.Heights[0], 0)
		if err != nil {
			return nil, err
		}
		grid[patch.Z][patch.X] = mosaic.Tile{Name: patch.Heights[0].File, Raster: tile.Raster}
	}
	like := grid[m.Patches[0].Z][m.Patches[0].X].Raster
	for _, hole := range m.Holes {
		at := image.Pt(hole[0], hole[1])
		size, ok := room(at)
		if !ok {
			return nil, errDamagedManifest
		}
		grid.Void(at, size, like)
	}
	if grid.Check() != nil {
		return nil, errDamagedManifest
	}
	return grid, nil
}

// loadExportedTile decodes one tile, north up and in metres.
func (l loader) loadExportedTile(ctx context.Context, m *export, entry manifest.Tile, mip int) (*source, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	if !fs.ValidPath(entry.File) {
		return nil, errDamagedManifest
	}
	size := image.Pt(entry.Width, entry.Height)
	l.reading = Reading{MaxSamples: l.reading.MaxSamples, RawSize: size, RawType: map[string]RawType{"r16": "u16le", "r32": "f32le"}[m.FileFormat]}
	tile, err := l.load(ctx, path.Join(m.folder, entry.File))
	if err == nil && (tile.Size != size || tile.Metres) {
		err = errors.New("it is not what the manifest describes; export it again")
	}
	if err != nil {
		return nil, fmt.Errorf("the tile %s: %w", printable(entry.File), err)
	}
	r := tile.Raster
	r.Scale, r.Offset = m.Tiles.Step(), m.Tiles.Range[0]
	if !r.Unitless {
		r.Bits, r.Step, r.Scale = 16, r.Scale, r.Scale*math.MaxUint16
	}
	r.Metres, r.Unitless = true, false
	r.Spacing = mesh.Spacing{X: math.Ldexp(m.Spacing[0], mip), Z: math.Ldexp(m.Spacing[1], mip)}
	r.Assumed = []string{"spacing and heights are taken from the export's " + manifestName}
	if row := r.Row; m.Tiles.SouthFirst {
		r.Row = func(values []float64, x, z int) { row(values, x, size.Y-1-z) }
	}
	return &source{Raster: r}, nil
}
