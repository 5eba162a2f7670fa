// Package tiff decodes TIFF 6.0, BigTIFF and GeoTIFF, with GDAL's tags for no-data, scale and offset.
package tiff

import (
	"context"
	"fmt"
	"math"
	"slices"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

const format pixels.Format = "TIFF"

// Is reports whether a file that starts with head is a TIFF.
func Is(head []byte) bool {
	return len(head) >= 4 && slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(head[:4]))
}

// Orientation returns the orientation of EXIF data, which has the structure of a TIFF.
func Orientation(exif []byte) pixels.Turn {
	if !Is(exif) {
		return pixels.Turn{}
	}
	d, _ := newFile(exif).firstDirectory() // what came before any damage still counts
	return pixels.Orientation(d.whole(tagOrientation, 1))
}

// Decode reads the first picture of a TIFF.
func Decode(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	if !Is(data) {
		return nil, format.Damaged("no header")
	}
	d, err := newFile(data).firstDirectory()
	if err != nil {
		return nil, err
	}
	l, err := newLayout(d, options)
	if err != nil {
		return nil, err
	}
	g, err := readGeography(d)
	if err != nil {
		return nil, err
	}
	blank := 0.0
	if g.noData != nil && l.photometric != paletted {
		blank = *g.noData
	}
	planes, err := l.decode(ctx, blank, options.Progress)
	if err != nil {
		return nil, err
	}
	reversed := l.file.bigEndian && l.predictor == floatPredictor && reversedFloats(planes[0], l.size)
	for i := range planes {
		planes[i].Type.BigEndian = reversed
	}
	if err := l.convertColours(ctx, planes); err != nil {
		return nil, err
	}
	picture := l.picture(d, planes, g, options.Like)
	result, err := picture.Raster(ctx, options)
	if err != nil {
		return nil, err
	}
	if reversed {
		result.Assumed = append(result.Assumed, "the bytes of each float are in reverse order, as some versions of GDAL write them")
	}
	l.interpret(result, picture.White, g)
	if err := g.place(result); err != nil {
		return nil, err
	}
	pixels.Orientation(d.whole(tagOrientation, 1)).Apply(result)
	if l.channels > len(l.kept) {
		result.Warnings = append(result.Warnings, fmt.Sprintf("only the first %d of its %d channels are read", l.colours, l.channels))
	}
	if l.compression.name == jpegName {
		result.Warnings = append(result.Warnings, "JPEG compression leaves ripples in the ground; Deflate or LZW on the original would not")
	}
	result.Warnings = append(result.Warnings, otherPictures(d)...)
	return result, nil
}

func (l *layout) picture(d directory, planes []pixels.Plane, g geography, like *raster.Raster) pixels.Picture {
	p := pixels.Picture{Size: l.size, Planes: planes[:l.colours]}
	// A grey picture that is placed on a map, or has a scale, is elevation data.
	elevation := l.photometric <= minIsBlack && g.isElevation()
	amongLevels := like != nil && !like.Metres && like.Bits == l.bits
	if l.sample.Kind == pixels.Unsigned && !elevation && (l.bits <= 16 || amongLevels || exceedsAnyHeight(planes[0], l)) {
		p.White = math.Exp2(float64(l.bits)) - 1
	}
	if len(planes) > l.colours {
		p.Alpha, p.Premultiplied = &planes[l.colours], l.premultiplied
	}
	var kind string
	switch {
	case l.photometric == paletted:
		kind, p.Alpha = "palette", nil
		var palette [][3]uint16
		palette, p.White = readPalette(d.tags[tagPalette])
		p.Planes = pixels.Indexed(planes[0], palette)
	case l.photometric >= cmyk:
		kind, p.Planes = modelNames[l.photometric], planes[:3]
	case l.photometric == rgb && p.White != 0:
		kind = "RGB"
	case l.photometric == rgb:
		kind = string(l.sample.Kind) + " RGB"
	case p.White != 0:
		kind = "grey"
	default:
		kind = string(l.sample.Kind)
	}
	name := "TIFF"
	if g.placed {
		name = "GeoTIFF"
	}
	p.Description = fmt.Sprintf("%s, %d-bit %s, %s", name, l.bits, kind, l.compression.name)
	return p
}

// exceedsAnyHeight tells 32-bit levels, which paint programs spread over the whole range, from metres.
func exceedsAnyHeight(plane pixels.Plane, l *layout) bool {
	row, white := make([]float64, l.size.X), math.Exp2(float64(l.bits))-1
	for z := range l.size.Y {
		plane.Read(row, 0, z)
		if slices.ContainsFunc(row, func(v float64) bool { return v > 1<<20 && v < white }) {
			return true
		}
	}
	return false
}

// readPalette also returns white: some programs put 8-bit colours in one byte of each entry.
func readPalette(v values) (palette [][3]uint16, white float64) {
	palette = make([][3]uint16, v.count()/3)
	var used uint16
	for i := range v.count() {
		palette[i%len(palette)][i/len(palette)] = uint16(v.at(i))
		used |= uint16(v.at(i))
	}
	switch {
	case used>>8 == 0:
		return palette, math.MaxUint8
	case used&0xff == 0:
		for i, c := range palette {
			palette[i] = [3]uint16{c[0] >> 8, c[1] >> 8, c[2] >> 8}
		}
		return palette, math.MaxUint8
	}
	return palette, math.MaxUint16
}

// interpret says what the values of result mean; white is that of its picture.
func (l *layout) interpret(result *raster.Raster, white float64, g geography) {
	if white == 0 && (l.sample.Kind != pixels.Float || g.isElevation()) {
		result.Unitless, result.Metres = false, true
		g.scaleHeights(result)
		if l.sample.Kind != pixels.Float {
			result.Bits, result.Step = l.bits, 1
			if result.Scale != 0 {
				result.Step = math.Abs(result.Scale)
			}
		}
	}
	if g.noData != nil && l.photometric != paletted && !result.Colour {
		result.NoData = new(*g.noData / max(white, 1))
	}
	if l.photometric == minIsWhite && result.Unitless {
		result.WhiteAtZero = true
	} else if l.photometric == minIsWhite && !result.Metres {
		stored := result.Row
		result.Row = func(dst []float64, x, z int) {
			stored(dst, x, z)
			for i, v := range dst {
				dst[i] = 1 - v
			}
		}
		if result.NoData != nil {
			*result.NoData = 1 - *result.NoData
		}
	}
}

// otherPictures returns warnings about what follows the first picture, other than smaller copies.
func otherPictures(d directory) []string {
	const reduced, mask, mostDirectories = 1, 4, 64
	for range mostDirectories {
		var err error
		if d.next == 0 {
			break
		}
		if d, err = d.file.directory(d.next); err != nil {
			return []string{"the file is damaged or cut short after its first picture, which is whole"}
		}
		switch kind := d.whole(tagSubfile, 0); {
		case kind&mask != 0:
			return []string{"its mask is ignored: masked samples have the height that is stored for them"}
		case kind&reduced == 0:
			return []string{"only the first of its pictures is read"}
		}
	}
	return nil
}
