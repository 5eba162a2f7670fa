// Package lerc decodes version 4 of Esri's Limited Error Raster Compression 2, the one that TIFF uses.
package lerc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"slices"

	"terrain-editor/io/heightmap/internal/pixels"
)

const signature = "Lerc2 "

var errBroken = errors.New("a broken block")

// Is reports whether data starts with a LERC blob.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(signature)) }

// types are in the order of their codes.
var types = []pixels.Type{
	{Kind: pixels.Signed, Bytes: 1}, {Kind: pixels.Unsigned, Bytes: 1}, {Kind: pixels.Signed, Bytes: 2}, {Kind: pixels.Unsigned, Bytes: 2},
	{Kind: pixels.Signed, Bytes: 4}, {Kind: pixels.Unsigned, Bytes: 4}, {Kind: pixels.Float, Bytes: 4}, {Kind: pixels.Float, Bytes: 8},
}

// smallerTypes gives, for each type, those in which a tile may store its lowest value.
var smallerTypes = [][]int{{0}, {1}, {2, 1, 0}, {3, 1}, {4, 3, 2, 1}, {5, 3, 1}, {6, 2, 1}, {7, 6, 4, 2}}

// Shape is what a blob must hold.
type Shape struct {
	Size     image.Point
	Channels int
	Sample   pixels.Type
}

type header struct {
	Signature                                    [len(signature)]byte
	Version                                      int32
	Checksum                                     uint32
	Rows, Columns, Depth, Valid, Tile, Len, Type int32
	MostError, Low, High                         float64
}

type decoder struct {
	Shape
	reader
	head  header
	dst   []byte
	depth int    // the channels that are stored
	mask  []byte // a bit for each valid pixel; nil if all are
	highs []float64
}

// Decode fills dst, which has room for shape, with little-endian pixels. Masked floats become NaN,
// and a last channel of bytes that the blob lacks is its mask.
func Decode(dst, blob []byte, shape Shape) error {
	d := decoder{Shape: shape, dst: dst}
	h := &d.head
	length, err := binary.Decode(blob, binary.LittleEndian, h)
	const checkedFrom = len(signature) + 8
	switch d.depth = int(h.Depth); {
	case err != nil || !Is(blob) || int(h.Len) < length || int(h.Len) > len(blob):
		return errBroken
	case h.Version != 4:
		return errors.New("a version other than 2.4")
	case fletcher(blob[checkedFrom:h.Len]) != h.Checksum:
		return errors.New("a wrong checksum")
	case image.Pt(int(h.Columns), int(h.Rows)) != shape.Size || int(h.Type) != slices.Index(types, shape.Sample) || h.Type < 0 || h.Tile < 1 ||
		d.depth != shape.Channels && (d.depth < 1 || d.depth != shape.Channels-1 || shape.Sample != pixels.Byte):
		return errors.New("a block of the wrong size or type")
	}
	d.rest = blob[length:h.Len]
	d.readMask()
	if d.broken || !d.readValues() || d.broken {
		return errBroken
	}
	return nil
}

func fletcher(data []byte) uint32 {
	var low, high uint64
	fold := func(sum uint64) uint64 { return (sum+0xffff-1)%0xffff + 1 }
	for words := range slices.Chunk(data, 1<<16) {
		for i := 0; i < len(words); i += 2 {
			if low += uint64(words[i]) << 8; i+1 < len(words) {
				low += uint64(words[i+1])
			}
			high += low
		}
		low, high = fold(low), fold(high)
	}
	return uint32(high<<16 | low)
}

// readMask also gives the masked pixels their value.
func (d *decoder) readMask() {
	count, runs := d.Size.X*d.Size.Y, reader{rest: d.take(d.whole(4))}
	if int(d.head.Valid) != count {
		d.mask = make([]byte, (count+7)/8)
	}
	for rest := d.mask; d.head.Valid != 0 && len(rest) > 0 && !d.broken; d.broken = runs.broken {
		if length := int(int16(runs.whole(2))); length > 0 {
			rest = rest[copy(rest, runs.take(length)):]
		} else {
			rest = rest[copy(rest, bytes.Repeat([]byte{byte(runs.whole(1))}, -length)):]
		}
	}
	clear(d.dst)
	for pixel := range count {
		if valid := d.valid(pixel); valid && d.depth < d.Channels {
			d.set(pixel, d.depth, math.MaxUint8)
		} else if !valid && d.Sample.Kind == pixels.Float {
			for channel := range d.depth {
				d.set(pixel, channel, math.NaN())
			}
		}
	}
}

func (d *decoder) valid(pixel int) bool {
	return len(d.mask) == 0 || d.mask[pixel/8]&(0x80>>(pixel%8)) != 0
}

// validIn yields the valid pixels of a region, row by row.
func (d *decoder) validIn(region image.Rectangle) func(yield func(pixel int) bool) {
	return func(yield func(int) bool) {
		for z := region.Min.Y; z < region.Max.Y; z++ {
			for pixel := z*d.Size.X + region.Min.X; pixel < z*d.Size.X+region.Max.X; pixel++ {
				if d.broken || d.valid(pixel) && !yield(pixel) {
					return
				}
			}
		}
	}
}

func (d *decoder) set(pixel, channel int, value float64) {
	word, size := uint64(int64(value)), d.Sample.Bytes
	if d.Sample.Kind == pixels.Float {
		if word = math.Float64bits(value); size == 4 {
			word = uint64(math.Float32bits(float32(value)))
		}
	}
	for i := range size {
		d.dst[(pixel*d.Channels+channel)*size+i] = byte(word >> (8 * i))
	}
}

func (d *decoder) fill(value func(channel int) float64) bool {
	for pixel := range d.validIn(image.Rectangle{Max: d.Size}) {
		for channel := range d.depth {
			d.set(pixel, channel, value(channel))
		}
	}
	return true
}

func (d *decoder) readValues() bool {
	if d.head.Valid == 0 || d.head.Low == d.head.High {
		return d.fill(func(int) float64 { return d.head.Low })
	}
	ranges := make([]float64, 2*d.depth)
	for i := range ranges {
		ranges[i] = d.value(d.Sample)
	}
	if d.highs = ranges[d.depth:]; slices.Equal(ranges[:d.depth], d.highs) {
		return d.fill(func(channel int) float64 { return d.highs[channel] })
	}
	if plain := d.whole(1) != 0; plain {
		return d.fill(func(int) float64 { return d.value(d.Sample) })
	}
	if d.Sample.Bytes == 1 && d.head.MostError == 0.5 {
		if mode := d.whole(1); mode != 0 {
			return mode <= 2 && d.readHuffman(mode == 1)
		}
	}
	var steps []uint32
	for z, side := 0, int(d.head.Tile); z < d.Size.Y; z += side {
		for x := 0; x < d.Size.X; x += side {
			for channel := range d.depth {
				if !d.readTile(image.Rect(x, z, x+side, z+side).Intersect(image.Rectangle{Max: d.Size}), channel, &steps) {
					return false
				}
			}
		}
	}
	return true
}

func (d *decoder) readTile(region image.Rectangle, channel int, buffer *[]uint32) bool {
	const plain, stepped, zero = 0, 1, 2 // or else constant
	flags, smaller := d.whole(1), smallerTypes[d.head.Type]
	if d.broken || flags>>2&15 != region.Min.X>>3&15 || flags>>6 >= len(smaller) {
		return false
	}
	mode, lowest, steps := flags&3, 0.0, []uint32(nil)
	if mode != plain && mode != zero {
		lowest = d.value(types[smaller[flags>>6]])
	}
	if mode == stepped {
		*buffer = d.list((*buffer)[:0], region.Dx()*region.Dy())
		steps = *buffer
	}
	for pixel := range d.validIn(region) {
		value := lowest
		switch {
		case mode == plain:
			value = d.value(d.Sample)
		case mode == stepped && len(steps) == 0:
			return false
		case mode == stepped:
			value, steps = min(lowest+float64(float64(steps[0])*2*d.head.MostError), d.highs[channel]), steps[1:]
		}
		d.set(pixel, channel, value)
	}
	return true
}
