package export

import (
	"context"
	"image"
	"math"
	"math/bits"
	"path"

	"terrain-editor/io/export/internal/bake"
	"terrain-editor/io/export/internal/model"
	"terrain-editor/io/internal/gridfile"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

const colourFolder = "colour"

// colourSize returns the pixels along a whole patch's texture, for a draped image of this size or none.
func (j *job) colourSize(draped image.Point) int {
	const pixelsAcross, mostPerCell, mostByDefault = 4096, 4, 8192
	switch {
	case j.Preset == Terrain3D && j.ColourSize != 0:
		j.note("The %s preset's colour map has a pixel a sample.", j.Preset)
		fallthrough
	case j.Preset.stitched() && j.ColourSize == 0:
		return j.Patch + 1
	case j.ColourSize != 0:
		return j.ColourSize
	}
	cells := float64(max(j.patches.cells.X, j.patches.cells.Y))
	perCell := max(min(pixelsAcross/cells, mostPerCell), 1)
	if u, v := j.outfit.Drape.Locate(0, 0); draped != (image.Point{}) {
		endU, endV := j.outfit.Drape.Locate(1, 1)
		perCell = max(perCell, math.Abs(endU-u)*float64(draped.X)/cells, math.Abs(endV-v)*float64(draped.Y)/cells)
	}
	// The next power of two, unless the one before is nearly enough.
	wanted := min(0.9*perCell*float64(j.Patch), mostByDefault-1, 2*mostColourSize*float64(j.Patch)/cells)
	return max(2, 1<<bits.Len(uint(wanted)))
}

// colourOnSamples reports whether the colour texture has a pixel on each sample, as a stitched engine's maps do.
func (j *job) colourOnSamples() bool { return j.Preset.stitched() && j.outfit.colour == j.Patch+1 }

// colourPixels returns the size of a patch's texture. A narrow patch has a narrow one.
func (j *job) colourPixels(index image.Point) image.Point {
	size := j.patches.samples(index).Size()
	if j.colourOnSamples() {
		return size
	}
	along := func(samples int) int { return max(2, (j.outfit.colour*(samples-1)+j.Patch-1)/j.Patch) }
	return image.Pt(along(size.X), along(size.Y))
}

// colourTexture returns what a patch's meshes wear, if anything.
func (j *job) colourTexture(index image.Point) model.Texture {
	if j.outfit.colour == 0 {
		return model.Texture{}
	}
	file := path.Join(colourFolder, j.patches.name(index)+".png")
	if !j.Scene {
		file = "../" + file
	}
	return model.Texture{File: file, Size: j.colourPixels(index)}
}

// raster spreads pixels over a region of exported samples. The outer ones lie on its border, where the
// neighbour's do. The others are evenly spaced between them, or else at the centres that a texture's would have.
func (j *job) raster(samples image.Rectangle, size image.Point, even bool) bake.Raster {
	axis := func(first, cells, pixels, source, covered int) []float64 {
		places := make([]float64, pixels)
		for i := range places {
			along := float64(i*cells) / float64(pixels-1)
			if !even && i > 0 && i < pixels-1 {
				along = (float64(i) + 0.5) * float64(cells) / float64(pixels)
			}
			places[i] = sourceSample(float64(first)+along, source, covered)
		}
		return places
	}
	return bake.Raster{
		X: axis(samples.Min.X, samples.Dx()-1, size.X, j.lie.Source.X, j.lie.Covered.X),
		Z: axis(samples.Min.Y, samples.Dy()-1, size.Y, j.lie.Source.Y, j.lie.Covered.Y),
	}
}

func (j *job) newPainter() *bake.Painter {
	spacing, cells := j.surface.Spacing(), float64(j.Patch)/float64(j.outfit.colour)
	return bake.NewPainter(j.outfit.Look, mesh.Spacing{X: cells * spacing.X, Z: cells * spacing.Z})
}

// writeColour stores a patch's colour texture.
func (w *wardrobe) writeColour(ctx context.Context, store storeFile, index image.Point, entry *manifest.Patch) error {
	raster := w.raster(w.patches.samples(index), w.colourPixels(index), w.colourOnSamples())
	entry.Colour = w.slicer.name(colourFolder, index, "png")
	var rows bake.Rows[[3]byte]
	picture := gridfile.Picture{Size: raster.Size(), Channels: 3, Depth: 1, Row: func(dst []byte, y int) error {
		if y == 0 {
			rows = w.painter().Colours(ctx, raster)
		}
		row, err := rows(y)
		for x, pixel := range row {
			*(*[3]byte)(dst[3*x:]) = pixel
		}
		return err
	}}
	return store(entry.Colour, w.record.sameColours(w.earlier, raster.Reach(w.outfit.Surface.Bounds())), picture.Encode)
}
