// Package headerless reads files that are nothing but samples, and works out how they are laid out.
package headerless

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"strings"

	"terrain-editor/io/heightmap/internal/raster"
)

// Type is a kind of sample, named as heightmap.RawType is.
type Type string

// The kinds of sample.
const (
	U8    Type = "u8"
	U16LE Type = "u16le"
	U16BE Type = "u16be"
	I16LE Type = "i16le"
	I16BE Type = "i16be"
	U32LE Type = "u32le"
	U32BE Type = "u32be"
	F32LE Type = "f32le"
	F32BE Type = "f32be"
)

// Bytes returns the length of a sample.
func (t Type) Bytes() int {
	switch t {
	case U8:
		return 1
	case U16LE, U16BE, I16LE, I16BE:
		return 2
	default:
		return 4
	}
}

func (t Type) isFloat() bool  { return t == F32LE || t == F32BE }
func (t Type) isSigned() bool { return t == I16LE || t == I16BE }

// IsBigEndian reports whether the most significant byte comes first.
func (t Type) IsBigEndian() bool { return strings.HasSuffix(string(t), "be") }

func (t Type) describe() string {
	kind, order := "unsigned", "little-endian"
	switch {
	case t == U8:
		return "8-bit"
	case t.isFloat():
		kind = "float"
	case t.isSigned():
		kind = "signed"
	}
	if t.IsBigEndian() {
		order = "big-endian"
	}
	return fmt.Sprintf("%d-bit %s, %s", 8*t.Bytes(), kind, order)
}

// Values fills dst with the samples at the start of data, as they are stored.
func (t Type) Values(dst []float64, data []byte) {
	little, big := binary.LittleEndian, binary.BigEndian
	switch t {
	case U8:
		fill(dst, func(i int) uint8 { return data[i] })
	case U16LE:
		fill(dst, func(i int) uint16 { return little.Uint16(data[2*i:]) })
	case U16BE:
		fill(dst, func(i int) uint16 { return big.Uint16(data[2*i:]) })
	case I16LE:
		fill(dst, func(i int) int16 { return int16(little.Uint16(data[2*i:])) })
	case I16BE:
		fill(dst, func(i int) int16 { return int16(big.Uint16(data[2*i:])) })
	case U32LE:
		fill(dst, func(i int) uint32 { return little.Uint32(data[4*i:]) })
	case U32BE:
		fill(dst, func(i int) uint32 { return big.Uint32(data[4*i:]) })
	case F32LE:
		fill(dst, func(i int) float32 { return math.Float32frombits(little.Uint32(data[4*i:])) })
	case F32BE:
		fill(dst, func(i int) float32 { return math.Float32frombits(big.Uint32(data[4*i:])) })
	}
}

func fill[T uint8 | uint16 | int16 | uint32 | float32](dst []float64, at func(i int) T) {
	for i := range dst {
		dst[i] = float64(at(i))
	}
}

// Layout is how a file's bytes make a grid, north row first.
type Layout struct {
	Size image.Point
	Type Type
}

func (l Layout) String() string {
	return fmt.Sprintf("%d x %d samples, %s", l.Size.X, l.Size.Y, l.Type.describe())
}

// Decode reads data, which must have exactly the length of layout.
// Unsigned samples are levels, signed ones metres, and floats may be either.
func Decode(data []byte, layout Layout, options raster.Options) (*raster.Raster, error) {
	size, t := layout.Size, layout.Type
	if err := options.CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	if want := size.X * size.Y * t.Bytes(); len(data) != want {
		return nil, fmt.Errorf("%v, take %d bytes, but the file has %d: it is cut short, or needs another --raw-size or --raw-type", layout, want, len(data))
	}
	r := &raster.Raster{Size: size, Description: "RAW, " + t.describe(), Metres: t.isSigned(), Unitless: t.isFloat()}
	if !t.isFloat() {
		r.Bits = 8 * t.Bytes()
	}
	white := float64(int(1)<<r.Bits - 1)
	r.Row = func(levels []float64, x, z int) {
		t.Values(levels, data[(z*size.X+x)*t.Bytes():])
		if !t.isFloat() && !t.isSigned() {
			for i := range levels {
				levels[i] /= white
			}
		}
	}
	if t.isSigned() {
		r.Step = 1
		r.Assumed = append(r.Assumed, "signed samples are taken as metres")
	} else if t.Bytes() == 2 && isDoubled(data, 1) {
		r.Bits = 8 // widened by repeating the byte
	}
	return r, nil
}

// isDoubled reports whether data is made of pairs of equal samples of so many bytes.
func isDoubled(data []byte, bytes int) bool {
	for ; len(data) >= 2*bytes; data = data[2*bytes:] {
		if data[0] != data[bytes] || data[bytes-1] != data[2*bytes-1] {
			return false
		}
	}
	return len(data) == 0
}
