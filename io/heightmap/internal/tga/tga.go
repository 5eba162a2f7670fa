// Package tga decodes Truevision TGA pictures.
package tga

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

const format pixels.Format = "TGA"

const headerBytes = 18

// Kinds of picture.
const (
	mapped     = 1
	trueColour = 2
	grey       = 3
)

type header struct {
	kind, bits, alphaBits        int
	compressed                   bool
	mapFirst, mapLength, mapBits int
	mapStart                     int
	size                         image.Point
	turn                         pixels.Turn
}

// readHeader is strict, because a TGA has no signature and headerless heights must not pass for one.
func readHeader(data []byte) (h header, ok bool) {
	if len(data) < headerBytes {
		return h, false
	}
	number := func(offset int) int { return int(binary.LittleEndian.Uint16(data[offset:])) }
	h = header{
		kind: int(data[2] &^ 8), compressed: data[2]&8 != 0, bits: int(data[16]), alphaBits: int(data[17] & 0xf),
		mapFirst: number(3), mapLength: number(5), mapBits: int(data[7]), mapStart: headerBytes + int(data[0]),
		size: image.Pt(number(12), number(14)), turn: pixels.Turn{FlipX: data[17]&0x10 != 0, FlipZ: data[17]&0x20 == 0},
	}
	isColour := func(bits int) bool { return bits == 15 || bits == 16 || bits == 24 || bits == 32 }
	hasMap := data[1] == 1 && isColour(h.mapBits) && h.mapLength > 0 && (h.bits == 16 || h.mapFirst+h.mapLength <= 256)
	hasNone := data[1] == 0 && h.mapFirst == 0 && h.mapLength == 0 && (h.mapBits == 0 || isColour(h.mapBits))
	switch h.kind {
	case mapped:
		ok = hasMap && (h.bits == 8 || h.bits == 16)
	case trueColour:
		ok = (hasMap || hasNone) && isColour(h.bits)
	case grey:
		ok = hasNone && (h.bits == 8 || h.bits == 16)
	}
	return h, ok && h.size.X > 0 && h.size.Y > 0 && data[17]&0xc0 == 0 && (h.alphaBits <= 1 || h.alphaBits == 8)
}

// Is reports whether head is a consistent TGA header. Formats with a signature should be tried first.
func Is(head []byte) bool {
	_, ok := readHeader(head)
	return ok
}

// IsDoubtful reports whether data has a TGA's header, but is over twice as long as that calls for.
func IsDoubtful(data []byte) bool {
	const footerBytes = 495 + 26 // with the extension area
	h, ok := readHeader(data)
	return ok && len(data) > 2*(h.bodyStart()+h.size.X*h.size.Y*((h.bits+7)/8))+footerBytes
}

func (h header) bodyStart() int { return h.mapStart + h.mapLength*((h.mapBits+7)/8) }

// Decode reads a TGA.
func Decode(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	h, ok := readHeader(data)
	if !ok {
		return nil, format.Damaged("no header")
	}
	if err := options.CheckSize(h.size.X, h.size.Y); err != nil {
		return nil, err
	}
	start := h.bodyStart()
	if start > len(data) {
		return nil, format.CutShort()
	}
	body, err := h.unpack(data[start:])
	if err != nil {
		return nil, err
	}
	picture, err := h.picture(body, data[h.mapStart:start])
	if err != nil {
		return nil, err
	}
	if h.compressed {
		picture.Description += ", RLE"
	}
	result, err := picture.Raster(ctx, options)
	if err != nil {
		return nil, err
	}
	if h.kind == trueColour && h.bits <= 16 {
		result.Bits = 5
	}
	h.turn.Apply(result)
	return result, nil
}

// unpack returns the pixels without any compression. Runs may cross from one row to the next.
func (h header) unpack(src []byte) ([]byte, error) {
	const longestRun = 128
	step, count := (h.bits+7)/8, h.size.X*h.size.Y
	if !h.compressed && len(src) >= count*step {
		return src[:count*step], nil
	}
	if !h.compressed || len(src) < count/longestRun*(1+step) {
		return nil, format.CannotHold(h.size)
	}
	body := make([]byte, 0, count*step)
	for len(body) < cap(body) {
		if len(src) == 0 {
			return nil, format.CutShort()
		}
		length, repeats := int(src[0]%longestRun+1)*step, 1
		if src[0] >= longestRun {
			length, repeats = step, length/step
		}
		if len(src) <= length {
			return nil, format.CutShort()
		}
		if len(body)+repeats*length > cap(body) {
			return nil, format.Damaged("a run leaves the picture")
		}
		for range repeats {
			body = append(body, src[1:1+length]...)
		}
		src = src[1+length:]
	}
	return body, nil
}

func (h header) picture(body, colourMap []byte) (pixels.Picture, error) {
	p := pixels.Picture{Size: h.size, White: math.MaxUint8}
	step := (h.bits + 7) / 8
	channels := func(t pixels.Type, channels ...int) []pixels.Plane {
		return pixels.Interleaved(body, t, step, step*h.size.X, channels...)
	}
	whole := channels(pixels.Type{Kind: pixels.Unsigned, Bytes: step}, 0)
	switch {
	case h.kind == mapped:
		for index := range slices.Chunk(body, step) {
			i := int(index[0])
			if step == 2 {
				i |= int(index[1]) << 8
			}
			if i < h.mapFirst || i >= h.mapFirst+h.mapLength {
				return p, format.Damaged("a colour outside its palette")
			}
		}
		p.Planes, p.White, p.Description = pixels.Indexed(whole[0], h.palette(colourMap)), math.MaxUint16, fmt.Sprintf("TGA, %d-bit palette", h.bits)
	case h.kind == grey && h.bits == 16 && h.alphaBits == 8:
		p.Planes, p.Alpha, p.Description = channels(pixels.Byte, 0), &channels(pixels.Byte, 1)[0], "TGA, 8-bit grey with alpha"
	case h.kind == grey:
		p.Planes, p.White, p.Description = whole, float64(int(1)<<h.bits-1), fmt.Sprintf("TGA, %d-bit grey", h.bits)
	case step == 2:
		p.Planes, p.White, p.Description = pixels.Fields(body, h.size, step, step*h.size.X, pixels.Masks555[:]...), math.MaxUint16, "TGA, 5-bit RGB"
	case step == 4 && h.alphaBits == 8:
		p.Planes, p.Alpha, p.Description = channels(pixels.Byte, 2, 1, 0), &channels(pixels.Byte, 3)[0], "TGA, 8-bit RGBA"
	default:
		p.Planes, p.Description = channels(pixels.Byte, 2, 1, 0), "TGA, 8-bit RGB"
	}
	return p, nil
}

// palette returns 16-bit colours for every index up to the map's last.
func (h header) palette(colourMap []byte) [][3]uint16 {
	palette := make([][3]uint16, h.mapFirst, h.mapFirst+h.mapLength)
	for entry := range slices.Chunk(colourMap, (h.mapBits+7)/8) {
		pixel, masks := uint32(binary.LittleEndian.Uint16(entry)), pixels.Masks555
		if len(entry) > 2 {
			pixel, masks = pixel|uint32(entry[2])<<16, [3]uint32{0xff0000, 0xff00, 0xff}
		}
		palette = append(palette, [3]uint16{pixels.Field(pixel, masks[0]), pixels.Field(pixel, masks[1]), pixels.Field(pixel, masks[2])})
	}
	return palette
}
