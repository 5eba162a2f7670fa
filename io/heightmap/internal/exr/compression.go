package exr

import (
	"fmt"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/mesh/parallel"
)

type compression struct {
	name string
	// rows is how many are compressed together.
	rows int
	// mostRatio is the most that it can shrink data.
	mostRatio int
	unpack    func(u *unpacker, dst []byte, b block, channels []channel) error
}

// unpacker is what a worker keeps from one block to the next.
type unpacker struct {
	rows, split  []byte
	inflater     pixels.Inflater
	words, table []uint16
	huffman      huffman
}

// compressions are in the order of their codes.
var compressions = []compression{
	{"uncompressed", 1, 1, nil},
	{"RLE", 1, 64, (*unpacker).unpackRLE},
	{"ZIPS", 1, pixels.MostDeflateRatio, (*unpacker).unpackZIP},
	{"ZIP", 16, pixels.MostDeflateRatio, (*unpacker).unpackZIP},
	{"PIZ", 32, 2 * 255 * 8 / 9, (*unpacker).unpackPIZ}, // 255 words from nine bits
	{"PXR24", 16, pixels.MostDeflateRatio * 4 / 3, (*unpacker).unpackPXR24},
}

func findCompression(code int) (compression, error) {
	if code < len(compressions) {
		return compressions[code], nil
	}
	variant := fmt.Sprintf("compression %d", code)
	if name, ok := map[int]string{6: "B44", 7: "B44A", 8: "DWAA", 9: "DWAB", 10: "HTJ2K", 11: "HTJ2K"}[code]; ok {
		variant = name + " compression"
	}
	return compression{}, format.Unsupported(variant, "save it with ZIP or PIZ")
}

func (u *unpacker) unpackZIP(dst []byte, b block, _ []channel) error {
	split := parallel.Resize(&u.split, len(dst))
	if err := u.inflater.Inflate(split, b.data, 0); err != nil {
		return err
	}
	join(dst, split)
	return nil
}

// unpackPXR24 undoes differences along each channel's row, whose bytes lie in planes, highest first.
// A float has lost its lowest byte.
func (u *unpacker) unpackPXR24(dst []byte, b block, channels []channel) error {
	keptBytes := func(t pixels.Type) int {
		if t.Kind == pixels.Float {
			return min(t.Bytes, 3)
		}
		return t.Bytes
	}
	width, pixelBytes := b.region.Dx(), 0
	for _, c := range channels {
		pixelBytes += keptBytes(c.sample)
	}
	planes := parallel.Resize(&u.split, width*b.region.Dy()*pixelBytes)
	if err := u.inflater.Inflate(planes, b.data, 0); err != nil {
		return err
	}
	for range b.region.Dy() {
		for _, c := range channels {
			size, kept := c.sample.Bytes, keptBytes(c.sample)
			var sum uint32
			for x := range width {
				for i := range kept {
					sum += uint32(planes[i*width+x]) << (8 * (size - 1 - i))
				}
				for i := range size {
					dst[x*size+i] = byte(sum >> (8 * i))
				}
			}
			dst, planes = dst[width*size:], planes[width*kept:]
		}
	}
	return nil
}

func (u *unpacker) unpackRLE(dst []byte, b block, _ []channel) error {
	split := parallel.Resize(&u.split, len(dst))
	rest := split
	for src := b.data; len(src) > 0; {
		switch n := int(int8(src[0])); {
		case len(src) < max(2, 1-n):
			return pixels.ErrTooLittle
		case max(-n, n+1) > len(rest):
			return pixels.ErrTooMuch
		case n < 0:
			rest, src = rest[copy(rest, src[1:1-n]):], src[1-n:]
		default:
			for i := range n + 1 {
				rest[i] = src[1]
			}
			rest, src = rest[n+1:], src[2:]
		}
	}
	if len(rest) > 0 {
		return pixels.ErrTooLittle
	}
	join(dst, split)
	return nil
}

// join undoes what RLE and ZIP do first: they put the even bytes before the odd ones, and take differences.
func join(dst, split []byte) {
	sum, half := byte(128), len(split)/2
	for parity := range 2 {
		for i, difference := range split[parity*half:][:half] {
			sum += difference - 128
			dst[2*i+parity] = sum
		}
	}
}
