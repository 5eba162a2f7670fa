package export

import (
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"strings"
	"unicode"

	"terrain-editor/io/export/internal/bake"
	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/internal/gridfile"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/texture"
	"terrain-editor/mesh/splat"
)

// numbered makes the n-th of a user's names into a file's, which no other shares.
func numbered(n int, name string) string {
	return strings.TrimSuffix(fmt.Sprintf("%d_%s", n, strings.ToLower(engine.Word(name))), "_")
}

func newMaterialEntry(n int, m splat.Material) manifest.Material {
	stem := "materials/" + numbered(n, m.Name)
	return manifest.Material{Name: m.Name, Colour: stem + "_colour.png", Normal: stem + "_normal.png", Metres: m.Metres}
}

// materialColour has the tint in it. Only Terrain3D gets the relief: others take alpha for gloss or for holes.
func materialColour(set *texture.Set, gain [3]float32, preset Preset) gridfile.Picture {
	channels := 3
	if preset == Terrain3D {
		channels = 4
	}
	return texturePicture(set.Colour, channels, func(pixel []byte) {
		for k, g := range gain {
			pixel[k] = byte(float32(pixel[k])*g + 0.5)
		}
	})
}

func materialNormal(set *texture.Set, preset Preset) gridfile.Picture {
	return texturePicture(set.Normal, 3, func(pixel []byte) {
		if preset == Unreal {
			pixel[1] = ^pixel[1]
		}
	})
}

func texturePicture(from *image.NRGBA, channels int, adjust func(pixel []byte)) gridfile.Picture {
	return gridfile.Picture{Size: from.Rect.Size(), Channels: channels, Depth: 1, Row: func(dst []byte, y int) error {
		for x := range from.Rect.Dx() {
			pixel := dst[x*channels:][:channels]
			copy(pixel, from.Pix[from.PixOffset(x, y):])
			adjust(pixel)
		}
		return nil
	}}
}

// splatSize returns the pixels along every splat map, or 0 for a pixel a sample.
func (j *job) splatSize() int {
	if j.Preset == Unity {
		return engine.UnitySplatSide(j.Patch)
	}
	return 0
}

// splatLayout returns how many materials share a file, and the manifest's word for that.
func (p Preset) splatLayout() (channels int, word string) {
	if p == Unreal {
		return 1, "grey"
	}
	return 4, "rgba"
}

// splatFolder names the file that starts at a material. Unreal takes digits for the place of a tile.
func (j *job) splatFolder(first int) string {
	if j.Preset != Unreal {
		return fmt.Sprintf("splat%d", first/4)
	}
	letters := strings.Join(strings.FieldsFunc(engine.Word(j.Dressing.Cover.Materials[first].Name), unicode.IsDigit), "")
	return strings.TrimSuffix(fmt.Sprintf("weights_%c_%s", 'a'+first, strings.ToLower(letters)), "_")
}

// writeSplat stores a patch's weights.
func (w *wardrobe) writeSplat(ctx context.Context, store storeFile, index image.Point, entry *manifest.Patch) error {
	samples, o := w.patches.samples(index), &w.outfit
	size := samples.Size()
	if side := w.splatSize(); side > 0 {
		size = image.Pt(side, side)
	}
	raster := w.raster(samples, size, true)
	same := w.record.sameWeights(w.earlier, raster.Reach(o.Surface.Bounds()))
	channels, _ := w.Preset.splatLayout()
	for first := 0; first < len(o.Cover.Materials); first += channels {
		name, rows := w.slicer.name(w.splatFolder(first), index, "png"), o.Weights(ctx, raster)
		entry.Splat = append(entry.Splat, name)
		picture := gridfile.Picture{Size: size, Channels: channels, Depth: 1, Row: func(dst []byte, y int) error {
			row, err := rows(y)
			for x := range row {
				copy(dst[x*channels:], row[x][first:first+channels])
			}
			return err
		}}
		if err := store(name, same, picture.Encode); err != nil {
			return err
		}
	}
	if w.Preset != Terrain3D {
		return nil
	}
	entry.Control = w.slicer.name("control", index, "exr")
	return store(entry.Control, same, func(file io.Writer) error { return gridfile.EXR(file, controlMap(size, o.Weights(ctx, raster))) })
}

// controlMap is Terrain3D's form of weights: bit fields, which pass through the file as floats.
func controlMap(size image.Point, rows bake.Rows[splat.Weights]) gridfile.Grid {
	return gridfile.Grid{Size: size, Read: func(region image.Rectangle, dst []float32) error {
		for y := range region.Dy() {
			row, err := rows(region.Min.Y + y)
			if err != nil {
				return err
			}
			for x, weights := range row[region.Min.X:region.Max.X] {
				dst[y*region.Dx()+x] = math.Float32frombits(engine.Terrain3DControl(weights))
			}
		}
		return nil
	}}
}
