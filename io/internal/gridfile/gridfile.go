// Package gridfile encodes grids of heights, a few rows at a time.
package gridfile

import (
	"encoding/binary"
	"image"
	"io"
	"math"
	"sync"

	"github.com/klauspost/compress/zlib"

	"terrain-editor/mesh"
)

// Grid is heights to be written. Its first row is the file's top one.
type Grid struct {
	Size    image.Point
	Spacing mesh.Spacing // for the formats that store it
	Levels  Levels       // for the 16-bit formats
	// Read copies a region's heights, row by row. Encoders ask for each sample once.
	Read func(region image.Rectangle, dst []float32) error
}

// Encoder writes a grid in one format, and stops at the first error.
type Encoder func(io.Writer, Grid) error

// Levels turns metres into 16-bit values.
type Levels struct {
	Range mesh.Range
	Scale float64 // the value that stands for Range.High
}

// put stores the nearest value to each height.
func (l Levels) put(dst []byte, heights []float32, order binary.ByteOrder) {
	perMetre := l.Scale / l.Range.Span()
	for x, height := range heights {
		level := math.Round((float64(height) - l.Range.Low) * perMetre)
		order.PutUint16(dst[2*x:], uint16(min(max(level, 0), math.MaxUint16)))
	}
}

func putFloats(dst []byte, heights []float32) {
	for x, height := range heights {
		binary.LittleEndian.PutUint32(dst[4*x:], math.Float32bits(height))
	}
}

func (g Grid) readRow(z int, dst []float32) error {
	return g.Read(image.Rect(0, z, g.Size.X, z+1), dst)
}

// R16 writes little-endian uint16 levels with no header.
func R16(w io.Writer, g Grid) error {
	return g.writeRows(w, 2, func(dst []byte, heights []float32) { g.Levels.put(dst, heights, binary.LittleEndian) })
}

// R32 writes little-endian float32 metres with no header.
func R32(w io.Writer, g Grid) error { return g.writeRows(w, 4, putFloats) }

func (g Grid) writeRows(w io.Writer, sampleBytes int, put func(dst []byte, heights []float32)) error {
	heights, line := make([]float32, g.Size.X), make([]byte, sampleBytes*g.Size.X)
	for z := range g.Size.Y {
		if err := g.readRow(z, heights); err != nil {
			return err
		}
		put(line, heights)
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

// deflaters are kept because making one costs more than compressing a tile.
var deflaters = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// deflate sends what fill writes to w as one zlib stream.
func deflate(w io.Writer, fill func(io.Writer) error) error {
	deflater := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(w)
	if err := fill(deflater); err != nil {
		return err
	}
	return deflater.Close()
}

// words, doubles and shorts return little-endian numbers, for headers.
func words(values ...uint32) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, v)
	}
	return data
}

func doubles(values ...float64) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
	}
	return data
}

func shorts(values ...uint16) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint16(data, v)
	}
	return data
}
