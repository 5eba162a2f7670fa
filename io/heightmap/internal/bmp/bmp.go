// Package bmp decodes Windows and OS/2 bitmaps, including the RLE and 16-bit kinds that x/image lacks.
package bmp

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

const format pixels.Format = "BMP"

const (
	fileHeaderBytes = 14
	// Sizes of the second header, which tell its versions apart.
	coreHeader, infoHeader, os2Header = 12, 40, 64
)

// Compressions.
const (
	plain       = 0
	rle8        = 1
	rle4        = 2
	bitFields   = 3
	alphaFields = 6
)

var order = binary.LittleEndian

// Is reports whether a file that starts with head is a BMP.
func Is(head []byte) bool {
	return len(head) >= fileHeaderBytes+4 && string(head[:2]) == "BM" &&
		slices.Contains([]uint32{coreHeader, 16, infoHeader, 52, 56, os2Header, 108, 124}, order.Uint32(head[fileHeaderBytes:]))
}

type header struct {
	size              image.Point
	topFirst          bool
	bits, compression int
	// masks are of red, green, blue and perhaps alpha.
	masks   []uint32
	palette [][3]uint16
	body    []byte
}

func readHeader(data []byte) (header, error) {
	if !Is(data) {
		return header{}, format.Damaged("no header")
	}
	start, length := int(order.Uint32(data[10:])), int(order.Uint32(data[fileHeaderBytes:]))
	if start > len(data) {
		return header{}, format.CutShort()
	}
	if start < fileHeaderBytes+length {
		return header{}, format.Damaged("its pixels start inside its header")
	}
	var info [56]byte // what a short header lacks is zero
	copy(info[:], data[fileHeaderBytes:][:length])
	number := func(offset int) int { return int(int32(order.Uint32(info[offset:]))) }
	h := header{size: image.Pt(number(4), max(number(8), -number(8))), topFirst: number(8) < 0,
		bits: int(order.Uint16(info[14:])), compression: number(16), body: data[start:]}
	table, entryBytes := data[fileHeaderBytes+length:start], 4
	if length == coreHeader {
		h.size, h.bits, entryBytes = image.Pt(int(order.Uint16(info[4:])), int(order.Uint16(info[6:]))), int(order.Uint16(info[10:])), 3
	}
	switch {
	case h.compression == plain && h.bits == 16:
		h.masks = pixels.Masks555[:]
	case h.compression == plain && slices.Contains([]int{1, 2, 4, 8, 24, 32}, h.bits):
	case h.compression == rle8 && h.bits == 8, h.compression == rle4 && h.bits == 4:
	case (h.compression == bitFields || h.compression == alphaFields) && (h.bits == 16 || h.bits == 32) && length != os2Header:
		if length == infoHeader { // the masks follow it
			copy(info[infoHeader:], table[:min(len(table), 12)])
		}
		h.masks = []uint32{uint32(number(40)), uint32(number(44)), uint32(number(48))}
		if slices.Contains(h.masks, 0) {
			return h, format.Damaged("a colour has no bits")
		}
		if alpha := uint32(number(52)); alpha != 0 {
			h.masks = append(h.masks, alpha)
		}
	default:
		return h, format.Unsupported(fmt.Sprintf("%d bits with compression %d", h.bits, h.compression), "save it uncompressed or as PNG")
	}
	if h.bits <= 8 {
		count := min(1<<h.bits, len(table)/entryBytes)
		if used := number(32); used > 0 {
			count = min(count, used)
		}
		for c := range slices.Chunk(table[:count*entryBytes], entryBytes) {
			h.palette = append(h.palette, [3]uint16{uint16(c[2]), uint16(c[1]), uint16(c[0])})
		}
	}
	return h, nil
}

// Decode reads a BMP.
func Decode(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	if err := options.CheckSize(h.size.X, h.size.Y); err != nil {
		return nil, err
	}
	rowBytes, stride := (h.size.X*h.bits+7)/8, (h.size.X*h.bits+31)/32*4
	least, compressed := stride*(h.size.Y-1)+rowBytes, h.compression == rle8 || h.compression == rle4
	if compressed {
		least = h.size.X * h.size.Y / 128 // two bytes for a run of 255
	}
	if len(h.body) < least {
		return nil, format.CannotHold(h.size)
	}
	picture := pixels.Picture{Size: h.size, White: math.MaxUint8, Description: fmt.Sprintf("BMP, %d-bit RGB", h.bits)}
	skipped := 0
	switch {
	case h.masks != nil:
		planes := pixels.Fields(h.body, h.size, h.bits/8, stride, h.masks...)
		picture.Planes, picture.White = planes[:3], math.MaxUint16
		if len(planes) > 3 {
			picture.Alpha = &planes[3]
		}
	case h.bits > 8:
		picture.Planes = pixels.Interleaved(h.body, pixels.Byte, h.bits/8, stride, 2, 1, 0)
	default:
		picture.Description = fmt.Sprintf("BMP, %d-bit palette", h.bits)
		indices := pixels.NewPlane(pixels.Byte, h.size.X, h.size.Y)
		if compressed {
			picture.Description += ", RLE"
			if skipped, err = h.unpack(indices.Data); err != nil {
				return nil, err
			}
		} else {
			for z := range h.size.Y {
				pixels.Widen(indices.Data[z*h.size.X:][:h.size.X], h.body[z*stride:], h.bits)
			}
		}
		if int(slices.Max(indices.Data)) >= len(h.palette) {
			return nil, format.Damaged("a colour outside its palette")
		}
		picture.Planes = pixels.Indexed(indices, h.palette)
	}
	result, err := picture.Raster(ctx, options)
	if err != nil {
		return nil, err
	}
	if len(h.masks) > 1 && bits.OnesCount32(h.masks[1]) != 8 {
		result.Bits = min(bits.OnesCount32(h.masks[1]), 16)
	}
	if skipped > 0 {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the file leaves out %d pixels, which get its palette's first colour", skipped))
	}
	pixels.Turn{FlipZ: !h.topFirst}.Apply(result)
	return result, nil
}

// unpack decodes RLE8 or RLE4 into indices, and returns how many the file passes over.
func (h header) unpack(indices []byte) (skipped int, err error) {
	const endOfRow, endOfPicture, jump = 0, 1, 2
	var (
		buffer [256]byte
		x, z   int
	)
	skipped = len(indices)
	for src := h.body; len(src) >= 2; {
		count, code := int(src[0]), int(src[1])
		stored := src[1:2]
		src = src[2:]
		switch {
		case count > 0:
			pixels.Widen(buffer[:8/h.bits], stored, h.bits)
			for i := 8 / h.bits; i < count; i++ {
				buffer[i] = buffer[i-8/h.bits]
			}
		case code == endOfPicture:
			return skipped, nil
		case code == endOfRow:
			x, z = 0, z+1
			continue
		case code == jump:
			if len(src) < 2 {
				return 0, format.CutShort()
			}
			x, z, src = x+int(src[0]), z+int(src[1]), src[2:]
			continue
		default:
			length := (code*h.bits + 15) / 16 * 2
			if len(src) < length {
				return 0, format.CutShort()
			}
			pixels.Widen(buffer[:code], src, h.bits)
			count, src = code, src[length:]
		}
		// Some programs compress the padding of a row too.
		if z >= h.size.Y || x+count >= h.size.X+32/h.bits {
			return 0, format.Damaged("a run leaves the picture")
		}
		skipped -= copy(indices[z*h.size.X:][min(x, h.size.X):h.size.X], buffer[:count])
		x += count
	}
	if skipped > 0 {
		return 0, format.CutShort()
	}
	return 0, nil
}
