package tiff

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/klauspost/compress/zstd"

	"terrain-editor/io/heightmap/internal/pixels"
)

type compression struct {
	name string
	// mostRatio is the most that it can shrink data.
	mostRatio int
	predicts  bool
	// unpack fills dst from src, which may hold up to spare bytes more.
	unpack func(u *unpacker, dst, src []byte, spare int64) error
}

// unpacker is what a worker keeps from one block to the next.
type unpacker struct {
	layout   *layout
	inflater pixels.Inflater
	zstd     *zstd.Decoder
}

var deflate = compression{"Deflate", pixels.MostDeflateRatio, true, func(u *unpacker, dst, src []byte, spare int64) error {
	return u.inflater.Inflate(dst, src, spare)
}}

var compressions = map[int]compression{
	1: {"uncompressed", 1, false, func(_ *unpacker, dst, src []byte, _ int64) error {
		copy(dst, src)
		return nil
	}},
	5:     {"LZW", lzwCodes * 8 / 12, true, func(_ *unpacker, dst, src []byte, _ int64) error { return unpackLZW(dst, src) }},
	3:     {"CCITT Group 3", mostFaxRatio, false, (*unpacker).unpackGroup3},
	4:     {"CCITT Group 4", mostFaxRatio, false, (*unpacker).unpackGroup4},
	7:     {jpegName, mostJPEGRatio, false, (*unpacker).unpackJPEG},
	34887: {lercName, mostLERCRatio, false, (*unpacker).unpackLERC},
	34925: {"LZMA", 1 << 13, true, (*unpacker).unpackXZ},
	8:     deflate,
	32946: deflate,
	32773: {"PackBits", pixels.MostPackBitsRatio, false, func(_ *unpacker, dst, src []byte, _ int64) error { return pixels.UnpackBits(dst, src) }},
	50000: {"Zstandard", 1 << 15, true, (*unpacker).unpackZstandard},
}

var otherCompressions = map[int]string{
	2: "CCITT run-length", 6: "old-style JPEG", 34712: "JPEG 2000",
	50001: "WebP", 50002: "JPEG XL", 52546: "JPEG XL",
}

func findCompression(code int) (compression, error) {
	if found, ok := compressions[code]; ok {
		return found, nil
	}
	variant := fmt.Sprintf("compression %d", code)
	if name, ok := otherCompressions[code]; ok {
		variant = name + " compression"
	}
	return compression{}, format.Unsupported(variant, "save it with Deflate or LZW, as gdal_translate -co COMPRESS=DEFLATE does")
}

func (u *unpacker) unpackZstandard(dst, src []byte, spare int64) error {
	if err := u.startZstandard(src); err != nil {
		return err
	}
	return pixels.Drain(dst, u.zstd, spare)
}

func (u *unpacker) startZstandard(src []byte) error {
	if u.zstd == nil {
		const mostWindow = 1 << 27 // what the highest level uses
		var err error
		// With a concurrency of one it starts no goroutines, so it need not be closed.
		if u.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(mostWindow)); err != nil {
			return err
		}
	}
	return u.zstd.Reset(bytes.NewReader(src))
}

const lzwCodes = 1 << 12

// unpackLZW follows section 13 of TIFF 6.0. Every string of the table has already been written to
// dst, so the table only says where, which is much faster than following chains of prefixes.
func unpackLZW(dst, src []byte) error {
	const clearCode, endCode, firstCode = 256, 257, 258
	var (
		table         [lzwCodes]struct{ start, length int }
		pending       uint64
		held, written int
	)
	// The entry before next is the last string written and the byte that follows it.
	width, next := 9, firstCode
	for written < len(dst) {
		for ; held <= 56 && len(src) > 0; held += 8 {
			pending, src = pending<<8|uint64(src[0]), src[1:]
		}
		if held < width {
			return pixels.ErrTooLittle
		}
		held -= width
		start := written
		switch code := int(pending>>held) & (1<<width - 1); {
		case code < clearCode:
			dst[written] = byte(code)
			written++
		case code == clearCode:
			width, next = 9, firstCode
			continue
		case code == endCode:
			return pixels.ErrTooLittle
		case code >= next:
			return errors.New("an undefined code")
		default:
			// The last byte is copied apart, because it may be this string's own first.
			from, last := table[code].start, min(table[code].length, len(dst)-written)-1
			copy(dst[written:written+last], dst[from:from+last])
			dst[written+last] = dst[from+last]
			written += last + 1
		}
		if next < lzwCodes {
			table[next].start, table[next].length = start, written-start+1
			next++
			if next == 1<<width && width < 12 {
				width++
			}
		}
	}
	return nil
}
