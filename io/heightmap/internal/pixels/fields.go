package pixels

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"
)

// Masks555 picks red, green and blue from a 16-bit pixel with five bits for each.
var Masks555 = [3]uint32{0x7c00, 0x03e0, 0x001f}

// Field returns the bits of pixel under mask, which is not zero, as a 16-bit level.
func Field(pixel, mask uint32) uint16 {
	shift := bits.TrailingZeros32(mask)
	white := uint64(mask >> shift)
	return uint16((uint64(pixel&mask>>shift)*math.MaxUint16 + white/2) / white)
}

// Fields returns a 16-bit plane for each mask, from little-endian pixels of pixelBytes each.
func Fields(data []byte, size image.Point, pixelBytes, stride int, masks ...uint32) []Plane {
	planes, pixel := make([]Plane, len(masks)), Type{Kind: Unsigned, Bytes: pixelBytes}
	for i, mask := range masks {
		planes[i] = NewPlane(Type{Kind: Unsigned, Bytes: 2}, size.X, size.Y)
		for z := range size.Y {
			src, dst := data[z*stride:], planes[i].Data[z*planes[i].Stride:]
			for x := range size.X {
				binary.LittleEndian.PutUint16(dst[2*x:], Field(uint32(pixel.word(src[x*pixelBytes:])), mask))
			}
		}
	}
	return planes
}
