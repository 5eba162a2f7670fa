package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/io/internal/picturefile"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"

	// Offsets in the file of two fields of IHDR, which must be the first chunk.
	pngDepth      = 24
	pngColourType = 25

	pngPaletted = 3
)

var pngColourTypes = map[byte]struct {
	name     string
	channels int64
}{0: {"grey", 1}, 2: {"RGB", 3}, pngPaletted: {"palette", 1}, 4: {"grey with alpha", 2}, 6: {"RGBA", 4}}

// IsPNG reports whether a file that starts with head is a PNG.
func IsPNG(head []byte) bool { return bytes.HasPrefix(head, []byte(pngSignature)) }

// DecodePNG reads a PNG of any colour type and depth.
func DecodePNG(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	decode := func(r io.Reader) (image.Image, error) {
		if picture := picturefile.GreyPNG(data, &watchedReader{stopped: ctx.Err, data: data, progress: options.Progress}); picture != nil {
			return picture, nil
		}
		return png.Decode(r)
	}
	decoder := codec{name: "PNG", config: png.DecodeConfig, decode: decode, leastBytes: leastPNGBytes}
	// Go's decoder would skip unknown chunks before IHDR, which would move its fields.
	if len(data) > pngColourType && string(data[12:16]) != "IHDR" {
		return nil, decoder.explain(png.FormatError("no header"))
	}
	picture, err := decoder.read(ctx, data, options)
	if err != nil {
		return nil, err
	}
	bits := int(data[pngDepth])
	description := fmt.Sprintf("PNG, %d-bit %s", bits, pngColourTypes[data[pngColourType]].name)
	if data[pngColourType] == pngPaletted {
		bits = 8 // of the palette's colours
	}
	return newRaster(ctx, picture, bits, description, options)
}

func leastPNGBytes(data []byte, width, height int64) int64 {
	bits := int64(data[pngDepth]) * pngColourTypes[data[pngColourType]].channels
	return width * height * bits / 8 / pixels.MostDeflateRatio
}
