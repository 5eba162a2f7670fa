// Package headerless reads files that are nothing but samples, and works out how they are laid out.
package headerless

import (
	"fmt"
	"image"
	"strings"

	"terrain-editor/io/heightmap/internal/pixels"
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
	switch sample := t.plane(nil, 0).Type; {
	case t == U8:
		return "8-bit"
	case sample.BigEndian:
		return sample.String() + ", big-endian"
	default:
		return sample.String() + ", little-endian"
	}
}

// plane returns data as rows of width samples.
func (t Type) plane(data []byte, width int) pixels.Plane {
	sample := pixels.Type{Kind: pixels.Unsigned, Bytes: t.Bytes(), BigEndian: t.IsBigEndian()}
	if t.isFloat() {
		sample.Kind = pixels.Float
	} else if t.isSigned() {
		sample.Kind = pixels.Signed
	}
	return pixels.Plane{Data: data, Type: sample, Step: sample.Bytes, Stride: width * sample.Bytes}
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
	plane, white := t.plane(data, size.X), r.Steps()
	r.Row = func(levels []float64, x, z int) {
		plane.Read(levels, x, z)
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
