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
}

func findCompression(code int) (compression, error) {
	if code < len(compressions) {
		return compressions[code], nil
	}
	variant := fmt.Sprintf("compression %d", code)
	if name, ok := map[int]string{5: "PXR24", 6: "B44", 7: "B44A", 8: "DWAA", 9: "DWAB", 10: "HTJ2K", 11: "HTJ2K"}[code]; ok {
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
