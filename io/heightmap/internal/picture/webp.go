package picture

import (
	"context"
	"encoding/binary"
	"image"

	"golang.org/x/image/webp"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

// IsWebP reports whether a file that starts with head is a WebP.
func IsWebP(head []byte) bool {
	return len(head) >= 12 && string(head[:4]) == "RIFF" && string(head[8:12]) == "WEBP"
}

// DecodeWebP reads a still WebP, lossless or lossy.
func DecodeWebP(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	const flags, animated = 20, 2
	// A lossless picture of one colour takes a few bytes, whatever its size.
	decoder := codec{name: "WebP", config: webp.DecodeConfig, decode: webp.Decode, leastBytes: func([]byte, int64, int64) int64 { return 0 }}
	if len(data) <= flags || int64(len(data)) < 8+int64(binary.LittleEndian.Uint32(data[4:])) {
		return nil, decoder.name.CutShort()
	}
	if string(data[12:16]) == "VP8X" && data[flags]&animated != 0 {
		return nil, decoder.name.Unsupported("an animation", "save one frame of it")
	}
	picture, err := decoder.read(ctx, data, options)
	if err != nil {
		return nil, err
	}
	var lossy videoColours
	switch p := picture.(type) {
	case *image.YCbCr:
		lossy = videoColours{YCbCr: p}
	case *image.NYCbCrA:
		lossy = videoColours{&p.YCbCr, &pixels.Plane{Data: p.A, Type: pixels.Byte, Step: 1, Stride: p.AStride}}
	default:
		return newRaster(ctx, picture, 8, "WebP, 8-bit lossless", options)
	}
	result, err := newRaster(ctx, lossy, 8, "WebP, 8-bit lossy", options)
	if err != nil {
		return nil, err
	}
	result.Warnings = append(result.Warnings, "lossy compression leaves ripples in the ground; a PNG of the original would not")
	return result, nil
}

// videoColours is a lossy WebP. Its luma runs from 16 to 235, where image.YCbCr takes it to run from 0 to 255.
type videoColours struct {
	*image.YCbCr
	alpha *pixels.Plane
}

// rgb converts by BT.601, with chroma interpolated between its four nearest samples.
func (p videoColours) rgb(x, y int) (r, g, b uint8) {
	size := p.Rect.Size()
	otherX, otherY := min(max(x+x%2*2-1, 0), size.X-1), min(max(y+y%2*2-1, 0), size.Y-1)
	chroma := func(plane []byte) int {
		at := func(x, y int) int { return int(plane[p.COffset(x, y)]) }
		return (9*at(x, y)+3*at(otherX, y)+3*at(x, otherY)+at(otherX, otherY)+8)/16 - 128
	}
	const one = 1 << 14
	luma, cb, cr := 19077*(int(p.Y[p.YOffset(x, y)])-16)+one/2, chroma(p.Cb), chroma(p.Cr)
	level := func(v int) uint8 { return uint8(min(max(v/one, 0), 255)) }
	return level(luma + 26149*cr), level(luma - 6419*cb - 13320*cr), level(luma + 33050*cb)
}
