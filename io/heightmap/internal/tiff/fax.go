package tiff

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/image/ccitt"

	"terrain-editor/io/heightmap/internal/pixels"
)

// mostFaxRatio allows one bit for the longest row.
const mostFaxRatio = 1 << 17

// readFax gives a white run as zeros, whichever colour the photometric tag makes them.
func (l *layout) readFax(dst, src []byte, group ccitt.SubFormat, aligned bool) error {
	options := ccitt.Options{Invert: true, Align: aligned}
	_, err := io.ReadFull(ccitt.NewReader(bytes.NewReader(src), ccitt.MSB, group, l.block.X, len(dst)/l.rowBytes(), &options), dst)
	return err
}

func (u *unpacker) unpackGroup4(dst, src []byte, _ int64) error {
	return u.layout.readFax(dst, src, ccitt.Group4, false)
}

func (u *unpacker) unpackGroup3(dst, src []byte, _ int64) error {
	l := u.layout
	if !l.faxPadded {
		return l.readFax(dst, src, ccitt.Group3, false)
	}
	// Package ccitt does not expect padding before the code that ends a line, so it gets one row at a time.
	src = src[paddedLineLength(src):]
	for row := range slices.Chunk(dst, l.rowBytes()) {
		length := paddedLineLength(src)
		if length == 0 {
			return pixels.ErrTooLittle
		}
		if err := l.readFax(row, append([]byte{0, 0x10}, src[:length]...), ccitt.Group3, true); err != nil {
			return err
		}
		src = src[length:]
	}
	return nil
}

// paddedLineLength counts the bytes up to the first that ends in a one after eleven zeros, or else all.
func paddedLineLength(src []byte) int {
	for i := 1; i < len(src); i++ {
		if src[i] == 1 && src[i-1]&0xf == 0 {
			return i + 1
		}
	}
	return len(src)
}
