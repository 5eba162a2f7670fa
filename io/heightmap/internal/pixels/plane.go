// Package pixels turns the stored channels of a picture, in whatever format, into heights.
package pixels

import (
	"encoding/binary"
	"fmt"
	"math"
)

// Kind is how a sample's bits make a number.
type Kind string

// The kinds of sample.
const (
	Unsigned Kind = "unsigned"
	Signed   Kind = "signed"
	Float    Kind = "float"
)

// Type is a sample of 1, 2, 4 or 8 bytes; a float has at least 2.
type Type struct {
	Kind      Kind
	Bytes     int
	BigEndian bool
}

// Byte is the sample of an 8-bit picture.
var Byte = Type{Kind: Unsigned, Bytes: 1}

func (t Type) String() string { return fmt.Sprintf("%d-bit %s", 8*t.Bytes, t.Kind) }

// word returns the bits of the sample that src starts with.
func (t Type) word(src []byte) uint64 {
	switch {
	case t.Bytes == 1:
		return uint64(src[0])
	case t.Bytes == 2 && t.BigEndian:
		return uint64(binary.BigEndian.Uint16(src))
	case t.Bytes == 2:
		return uint64(binary.LittleEndian.Uint16(src))
	case t.Bytes == 4 && t.BigEndian:
		return uint64(binary.BigEndian.Uint32(src))
	case t.Bytes == 4:
		return uint64(binary.LittleEndian.Uint32(src))
	case t.BigEndian:
		return binary.BigEndian.Uint64(src)
	}
	return binary.LittleEndian.Uint64(src)
}

func (t Type) value(word uint64) float64 {
	switch {
	case t.Kind == Unsigned:
		return float64(word)
	case t.Kind == Signed:
		unused := 64 - 8*t.Bytes
		return float64(int64(word<<unused) >> unused)
	case t.Bytes == 2:
		return half(uint16(word))
	case t.Bytes == 4:
		return float64(math.Float32frombits(uint32(word)))
	}
	return math.Float64frombits(word)
}

// half returns the value of an IEEE 754 binary16.
func half(bits uint16) float64 {
	sign, rest := uint32(bits&0x8000)<<16, uint32(bits&0x7fff)<<13
	if bits&0x7c00 == 0x7c00 {
		return float64(math.Float32frombits(sign | 0x7f800000 | rest))
	}
	return float64(math.Float32frombits(sign|rest)) * 0x1p112 // the difference of the exponents' biases
}

// Plane is one channel of a picture. The sample at (x, z) starts at Data[z*Stride+x*Step].
type Plane struct {
	Data         []byte
	Type         Type
	Step, Stride int
	// Table, if not nil, holds the value for each stored index.
	Table []float64
}

// NewPlane allocates a plane of zeros without gaps.
func NewPlane(t Type, width, height int) Plane {
	return Plane{Data: make([]byte, width*height*t.Bytes), Type: t, Step: t.Bytes, Stride: width * t.Bytes}
}

// Interleaved returns the planes of data whose pixels are step bytes apart.
// Each of channels is a position in the pixel, counted in samples.
func Interleaved(data []byte, t Type, step, stride int, channels ...int) []Plane {
	planes := make([]Plane, len(channels))
	for i, channel := range channels {
		planes[i] = Plane{Data: data[channel*t.Bytes:], Type: t, Step: step, Stride: stride}
	}
	return planes
}

// Indexed returns the red, green and blue planes of a picture of indices of one or two bytes.
// The caller has made sure that each index is in the palette.
func Indexed(indices Plane, palette [][3]uint16) []Plane {
	planes := []Plane{indices, indices, indices}
	for channel := range planes {
		planes[channel].Table = make([]float64, len(palette))
		for i, colour := range palette {
			planes[channel].Table[i] = float64(colour[channel])
		}
	}
	return planes
}

// Add adds weight times the samples of row z, from column x on, to dst.
// Weights are powers of two, so that a fused multiply-add gives the same bits.
func (p *Plane) Add(dst []float64, x, z int, weight float64) {
	src, step := p.Data[z*p.Stride+x*p.Step:], p.Step
	switch {
	case p.Table != nil:
		for i := range dst {
			dst[i] += weight * p.Table[p.Type.word(src[i*step:])]
		}
	case p.Type.Kind == Unsigned && p.Type.Bytes == 1:
		for i := range dst {
			dst[i] += weight * float64(src[i*step])
		}
	case p.Type == Type{Kind: Unsigned, Bytes: 2}:
		for i := range dst {
			dst[i] += weight * float64(binary.LittleEndian.Uint16(src[i*step:]))
		}
	case p.Type == Type{Kind: Unsigned, Bytes: 2, BigEndian: true}:
		for i := range dst {
			dst[i] += weight * float64(binary.BigEndian.Uint16(src[i*step:]))
		}
	case p.Type == Type{Kind: Signed, Bytes: 2}:
		for i := range dst {
			dst[i] += weight * float64(int16(binary.LittleEndian.Uint16(src[i*step:])))
		}
	case p.Type == Type{Kind: Signed, Bytes: 2, BigEndian: true}:
		for i := range dst {
			dst[i] += weight * float64(int16(binary.BigEndian.Uint16(src[i*step:])))
		}
	case p.Type == Type{Kind: Float, Bytes: 4}:
		for i := range dst {
			dst[i] += weight * float64(math.Float32frombits(binary.LittleEndian.Uint32(src[i*step:])))
		}
	default:
		for i := range dst {
			dst[i] += weight * p.Type.value(p.Type.word(src[i*step:]))
		}
	}
}

// Read fills dst with the samples of row z from column x on.
func (p *Plane) Read(dst []float64, x, z int) {
	clear(dst)
	p.Add(dst, x, z, 1)
}
