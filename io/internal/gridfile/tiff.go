package gridfile

import (
	"fmt"
	"io"
	"math"
	"slices"
)

// tiffField is one entry of a TIFF directory.
type tiffField struct {
	tag, kind uint16
	value     []byte
}

// TIFF's types.
const (
	tiffShort  = 3
	tiffLong   = 4
	tiffDouble = 12
)

// TIFF writes uncompressed float32 metres, a row to a strip. GeoTIFF tags give the spacing, on a
// local plane with the north-west sample at its origin.
func TIFF(w io.Writer, g Grid) error {
	const (
		rasterTypeKey, pixelIsPoint = 1025, 2
		linearUnitsKey, metre       = 3076, 9001
	)
	rowBytes, offsets := uint32(4*g.Size.X), make([]uint32, g.Size.Y)
	header := func() []byte {
		return tiffHeader([]tiffField{
			{256, tiffLong, words(uint32(g.Size.X))},
			{257, tiffLong, words(uint32(g.Size.Y))},
			{258, tiffShort, shorts(32)}, // bits a sample
			{259, tiffShort, shorts(1)},  // no compression
			{262, tiffShort, shorts(1)},  // grey
			{273, tiffLong, words(offsets...)},
			{277, tiffShort, shorts(1)}, // channels
			{278, tiffLong, words(1)},   // rows a strip
			{279, tiffLong, slices.Repeat(words(rowBytes), g.Size.Y)},
			{339, tiffShort, shorts(3)}, // floating point
			{33550, tiffDouble, doubles(g.Spacing.X, g.Spacing.Z, 0)},
			{33922, tiffDouble, doubles(0, 0, 0, 0, 0, 0)}, // the tie point
			{34735, tiffShort, shorts(1, 1, 0, 2, rasterTypeKey, 0, 1, pixelIsPoint, linearUnitsKey, 0, 1, metre)},
		})
	}
	start := uint32(len(header()))
	if int64(start)+int64(rowBytes)*int64(g.Size.Y) > math.MaxUint32 {
		return fmt.Errorf("%d x %d samples are more than the 4 GB that a TIFF holds; write .bt, .exr or .r32", g.Size.X, g.Size.Y)
	}
	for z := range offsets {
		offsets[z] = start + uint32(z)*rowBytes
	}
	if _, err := w.Write(header()); err != nil {
		return err
	}
	return R32(w, g)
}

// tiffHeader returns the start of a little-endian file: one directory, then the values too long for it.
func tiffHeader(fields []tiffField) []byte {
	header := slices.Concat([]byte("II*\x00"), words(8), shorts(uint16(len(fields))))
	end := len(header) + 12*len(fields) + 4
	var long []byte
	for _, f := range fields {
		count := len(f.value) / [...]int{tiffShort: 2, tiffLong: 4, tiffDouble: 8}[f.kind]
		value := make([]byte, 4)
		if copy(value, f.value) < len(f.value) {
			value = words(uint32(end + len(long)))
			long = append(long, f.value...)
		}
		header = slices.Concat(header, shorts(f.tag, f.kind), words(uint32(count)), value)
	}
	return slices.Concat(header, words(0), long)
}
