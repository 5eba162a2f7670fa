package export

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"

	"terrain-editor/io/export/internal/staging"
	"terrain-editor/io/internal/gridfile"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh/parallel"
)

var tileEncoders = map[Format]gridfile.Encoder{PNG: gridfile.PNG, R16: gridfile.R16, R32: gridfile.R32, EXR: gridfile.EXR}

// writeTiles stages the height tiles, if the format has them, and the maps and images that were asked for.
// It enters them in m, which has an entry for each patch, and encodes only those that the cache cannot answer for.
func (j *job) writeTiles(ctx context.Context, update *staging.Update, m *manifest.Manifest, progress parallel.Progress) (tileRecord, error) {
	if j.Format.holdsLevels() {
		// Resampling can raise a summit beyond what Resolve saw.
		if err := checkTileRange(j.surface, j.TileRange); err != nil {
			return tileRecord{}, err
		}
	}
	record := tileRecord{recipe: tileRecipe{j.patches, j.surface.Spacing(), j.Preset, j.TileRange, j.Normals}, heights: j.surface.Field()}
	earlier := j.Cache.recall().tiles
	s := newSlicer(j.surface, j.Settings, putInto(update))
	s.keep = func(name string) bool { return earlier.keep(update, name) }
	if record.recipe == earlier.recipe {
		s.unchanged = func(region image.Rectangle) bool { return record.heights.EqualIn(earlier.heights, region) }
	}
	step := progress.Steps(len(m.Patches) * (1 + len(j.Images)))
	each := func(work func(file *bytes.Buffer, index image.Point, entry *manifest.Patch) error) error {
		return parallel.Each(ctx, len(m.Patches), func(file *bytes.Buffer, i int) error {
			defer step()
			return work(file, s.patches.index(i), &m.Patches[i])
		})
	}
	err := each(func(file *bytes.Buffer, index image.Point, entry *manifest.Patch) error {
		if err := s.writeHeights(ctx, file, index, entry); err != nil {
			return err
		}
		return s.writeMaps(ctx, file, index, entry)
	})
	if err == nil {
		record.images, err = s.writeImages(ctx, m, j.lie, earlier.images, each)
	}
	return record, err
}

func (s slicer) writeHeights(ctx context.Context, file *bytes.Buffer, index image.Point, entry *manifest.Patch) error {
	if s.settings.Format.IsMesh() {
		return nil
	}
	same := s.unchanged(s.patches.samples(index))
	for level := range s.settings.LODs {
		folder, extension := fmt.Sprintf("lod%d", level), string(s.settings.Format)
		if s.settings.Preset != "" {
			folder = "heightmap"
		}
		if s.settings.Preset == Unity {
			extension = "raw"
		}
		grid, name := s.mip(ctx, s.patches.samples(index), level), s.name(folder, index, extension)
		entry.Heights = append(entry.Heights, manifest.Tile{File: name, Width: grid.Size.X, Height: grid.Size.Y})
		encode := func(w io.Writer) error { return tileEncoders[s.settings.Format](w, grid) }
		if err := s.store(ctx, file, name, same, encode); err != nil {
			return err
		}
	}
	return nil
}

// mip returns every 2^level-th sample of a patch, and its last. Averaging instead would pull
// the edges of neighbours apart.
func (s slicer) mip(ctx context.Context, samples image.Rectangle, level int) gridfile.Grid {
	step, cells := 1<<level, samples.Size().Sub(image.Pt(1, 1))
	size := cells.Add(image.Pt(step-1, step-1)).Div(step).Add(image.Pt(1, 1))
	row := make([]float32, samples.Dx())
	return gridfile.Grid{
		Size: size, Levels: gridfile.Levels{Range: s.settings.TileRange, Scale: s.settings.Preset.topLevel()},
		Read: func(region image.Rectangle, dst []float32) error {
			for y, line := region.Min.Y, dst; y < region.Max.Y; y, line = y+1, line[region.Dx():] {
				fromNorth := y
				if s.settings.Preset == Unity {
					fromNorth = size.Y - 1 - y
				}
				z := samples.Min.Y + min(fromNorth*step, cells.Y)
				if err := s.surface.Read(image.Rect(samples.Min.X, z, samples.Max.X, z+1), row); err != nil {
					return err
				}
				for x := range region.Dx() {
					line[x] = row[min((region.Min.X+x)*step, cells.X)]
				}
			}
			return ctx.Err() // an EXR writes nothing until it has read everything
		},
	}
}
