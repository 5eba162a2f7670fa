// Package psd decodes the flattened picture of a Photoshop document, PSD or PSB.
package psd

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/parallel"
)

const format pixels.Format = "Photoshop document"

// Colour modes. A duotone is stored as its grey original.
const (
	grey    = 1
	indexed = 2
	rgb     = 3
	cmyk    = 4
	duotone = 8
)

var modeNames = map[int]string{0: "bitmap", grey: "grey", indexed: "palette", rgb: "RGB", cmyk: "CMYK", 7: "multichannel", duotone: "duotone", 9: "Lab"}

// Is reports whether a file that starts with head is a Photoshop document.
func Is(head []byte) bool {
	return bytes.HasPrefix(head, []byte("8BPS\x00\x01")) || bytes.HasPrefix(head, []byte("8BPS\x00\x02"))
}

// reader gives nothing and zeros past the end, and remembers that it did.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(count int) []byte {
	if count > len(r.rest) {
		r.rest, r.short = nil, true
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) number(size int) int {
	var padded [8]byte
	copy(padded[8-size:], r.take(size))
	return int(min(binary.BigEndian.Uint64(padded[:]), math.MaxInt64))
}

type document struct {
	size                 image.Point
	channels, bits, mode int
	// countBytes is the size of a compressed row's length.
	countBytes  int
	palette     []byte
	compression int
	body        []byte
}

func readDocument(data []byte) (document, error) {
	r := reader{rest: data}
	r.take(4)
	version := r.number(2)
	r.take(6)
	d := document{channels: r.number(2), countBytes: 2 * version}
	d.size.Y, d.size.X, d.bits, d.mode = r.number(4), r.number(4), r.number(2), r.number(2)
	d.palette = r.take(r.number(4))
	resources := r.take(r.number(4))
	r.take(r.number(4 * version)) // the layers
	d.compression = r.number(2)
	d.body = r.rest
	switch {
	case r.short:
		return d, format.CutShort()
	case d.mode != grey && d.mode != indexed && d.mode != rgb && d.mode != cmyk && d.mode != duotone:
		return d, format.Unsupported(fmt.Sprintf("colour mode %d %s", d.mode, modeNames[d.mode]), "change its mode to Grayscale or RGB")
	case d.bits != 8 && d.bits != 16 && d.bits != 32:
		return d, format.Unsupported(fmt.Sprintf("%d bits a channel", d.bits), "save it with 8, 16 or 32")
	case d.compression > 1:
		return d, format.Unsupported("a flattened picture with ZIP compression", "save it with RLE, or as PNG or TIFF")
	case !isFlattened(resources):
		return d, format.Unsupported("layers without a flattened picture", "save it with Maximize Compatibility")
	case d.channels < d.colours() || d.mode == cmyk && d.bits == 32 || d.mode == indexed && (d.bits != 8 || len(d.palette) != 3*256):
		return d, format.Damaged("its channels do not suit its colour mode")
	}
	return d, nil
}

func (d document) colours() int {
	return max(map[int]int{rgb: 3, cmyk: 4}[d.mode], 1)
}

// isFlattened reports whether the picture at the end of the file is more than a blank stand-in.
func isFlattened(resources []byte) bool {
	const versionInfo = 1057
	for r := (reader{rest: resources}); len(r.rest) > 0; {
		r.take(4)
		id := r.number(2)
		r.take(r.number(1) | 1) // the name, padded with its length to an even size
		value := r.take(r.number(4))
		r.take(len(value) % 2)
		if id == versionInfo && len(value) > 4 {
			return value[4] != 0
		}
	}
	return true
}

// Decode reads the flattened picture.
func Decode(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	if !Is(data) {
		return nil, format.Damaged("no header")
	}
	d, err := readDocument(data)
	if err != nil {
		return nil, err
	}
	if err := options.CheckSize(d.size.X, d.size.Y); err != nil {
		return nil, err
	}
	kept, rowBytes := min(d.channels, d.colours()+1), d.size.X*d.bits/8
	body, err := d.unpack(ctx, kept*d.size.Y, rowBytes, options.Progress)
	if err != nil {
		return nil, err
	}
	sample := pixels.Type{Kind: pixels.Unsigned, Bytes: d.bits / 8, BigEndian: true}
	picture := pixels.Picture{Size: d.size, White: float64(int(1)<<d.bits - 1), Description: fmt.Sprintf("PSD, %d-bit %s", d.bits, modeNames[d.mode])}
	if d.bits == 32 {
		sample.Kind, picture.White = pixels.Float, 0
	}
	planes := make([]pixels.Plane, kept)
	for i := range planes {
		planes[i] = pixels.Plane{Data: body[i*d.size.Y*rowBytes:], Type: sample, Step: sample.Bytes, Stride: rowBytes}
	}
	picture.Planes = planes[:d.colours()]
	if kept > d.colours() {
		picture.Alpha = &planes[d.colours()]
	}
	if d.mode == cmyk {
		picture.Planes = darkened(planes[:3], planes[3], d.size, picture.White)
	}
	if d.mode == indexed {
		palette := make([][3]uint16, 256)
		for i, level := range d.palette {
			palette[i%256][i/256] = uint16(level)
		}
		picture.Planes = pixels.Indexed(planes[0], palette)
	}
	return picture.Raster(ctx, options)
}

// darkened returns red, green and blue from inks, which are stored with white for none.
func darkened(inks []pixels.Plane, black pixels.Plane, size image.Point, white float64) (colours []pixels.Plane) {
	row, shades := make([]float64, size.X), make([]float64, size.X)
	for _, ink := range inks {
		colour := pixels.NewPlane(pixels.Type{Kind: pixels.Unsigned, Bytes: 2}, size.X, size.Y)
		for z := range size.Y {
			ink.Read(row, 0, z)
			black.Read(shades, 0, z)
			for x, shade := range shades {
				binary.LittleEndian.PutUint16(colour.Data[z*colour.Stride+2*x:], uint16(math.Round(row[x]*shade/white)))
			}
		}
		colours = append(colours, colour)
	}
	return colours
}

// unpack returns the first count rows, which run through one channel after another.
func (d document) unpack(ctx context.Context, count, rowBytes int, progress parallel.Progress) ([]byte, error) {
	if d.compression == 0 {
		if len(d.body) < count*rowBytes {
			return nil, format.CannotHold(d.size)
		}
		return d.body, nil
	}
	r := reader{rest: d.body}
	lengths := reader{rest: r.take(d.channels * d.size.Y * d.countBytes)}
	rows := make([][]byte, count)
	for i := range rows {
		if rows[i] = r.take(lengths.number(d.countBytes)); len(rows[i])*pixels.MostPackBitsRatio < rowBytes {
			return nil, format.CannotHold(d.size)
		}
	}
	body, step := make([]byte, count*rowBytes), progress.Steps(count)
	return body, parallel.Each(ctx, count, func(_ *struct{}, i int) error {
		defer step()
		if err := pixels.UnpackBits(body[i*rowBytes:][:rowBytes], rows[i]); err != nil {
			return format.Damaged("RLE: %v", err)
		}
		return nil
	})
}
