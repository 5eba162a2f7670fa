package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/jpeg"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/io/heightmap/internal/tiff"
)

// IsJPEG reports whether a file that starts with head is a JPEG.
func IsJPEG(head []byte) bool { return bytes.HasPrefix(head, []byte("\xff\xd8\xff")) }

// DecodeJPEG reads a baseline or progressive JPEG, turned as its EXIF orientation says.
func DecodeJPEG(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	decoder := codec{name: "JPEG", config: jpeg.DecodeConfig, decode: jpeg.Decode, leastBytes: leastJPEGBytes}
	picture, err := decoder.read(ctx, data, options)
	if err != nil {
		return nil, err
	}
	kind := "colour"
	switch picture.(type) {
	case *image.Gray:
		kind = "grey"
	case *image.CMYK:
		kind = "CMYK"
	}
	result, err := newRaster(ctx, picture, 8, "JPEG, 8-bit "+kind, options)
	if err != nil {
		return nil, err
	}
	result.Warnings = append(result.Warnings, "JPEG compression leaves ripples in the ground; a PNG of the original would not")
	tiff.Orientation(exif(data)).Apply(result)
	return result, nil
}

// leastJPEGBytes allows one bit for each block of 8 x 8 pixels.
func leastJPEGBytes(_ []byte, width, height int64) int64 { return width * height / 64 / 8 }

// exif returns the TIFF structure in a JPEG's EXIF segment, or nil.
func exif(data []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if payload, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			return payload
		}
		rest = rest[end:]
	}
	return nil
}
