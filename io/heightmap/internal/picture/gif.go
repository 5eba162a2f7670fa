package picture

import (
	"bytes"
	"context"
	"image/gif"
	"slices"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

// IsGIF reports whether a file that starts with head is a GIF.
func IsGIF(head []byte) bool {
	return bytes.HasPrefix(head, []byte("GIF87a")) || bytes.HasPrefix(head, []byte("GIF89a"))
}

// DecodeGIF reads the first frame of a GIF.
func DecodeGIF(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	const mostLZWRatio = 4096 * 8 / 12
	decoder := codec{name: "GIF", config: gif.DecodeConfig, decode: gif.Decode,
		leastBytes: func(_ []byte, width, height int64) int64 { return width * height / mostLZWRatio }}
	data = slices.Clone(data)
	frames, transparent := makeOpaque(data)
	picture, err := decoder.read(ctx, data, options)
	if err != nil {
		return nil, err
	}
	if err := options.CheckSize(picture.Bounds().Dx(), picture.Bounds().Dy()); err != nil { // a frame may be smaller than its screen
		return nil, err
	}
	result, err := newRaster(ctx, picture, 8, "GIF, 8-bit palette", options)
	if err != nil {
		return nil, err
	}
	if transparent {
		result.Warnings = append(result.Warnings, pixels.Transparency)
	}
	if frames > 1 {
		result.Warnings = append(result.Warnings, "only the first of its frames is read")
	}
	return result, nil
}

// makeOpaque clears the first frame's flag for a transparent colour, which Go's decoder would turn black.
func makeOpaque(data []byte) (frames int, wasTransparent bool) {
	const headerBytes, extension, frame, graphicControl = 13, 0x21, 0x2c, 0xf9
	paletteBytes := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	if len(data) < headerBytes {
		return 0, false
	}
	for i := headerBytes + paletteBytes(data[10]); i+10 < len(data); i++ {
		switch data[i] {
		case extension:
			if data[i+1] == graphicControl && frames == 0 {
				wasTransparent = data[i+3]&1 != 0
				data[i+3] &^= 1
			}
			i += 2
		case frame:
			frames++
			i += 11 + paletteBytes(data[i+9])
		default:
			return frames, wasTransparent
		}
		for i < len(data) && data[i] != 0 {
			i += 1 + int(data[i])
		}
	}
	return frames, wasTransparent
}
