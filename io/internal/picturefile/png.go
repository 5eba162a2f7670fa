package picturefile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"

	"terrain-editor/io/internal/gridfile"
)

// pngStart is the signature, and the length and kind of the first chunk.
const pngStart = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR"

// pngHeaderBytes reach to that chunk's checksum.
const pngHeaderBytes = len(pngStart) + 13

var errNotStreamed = errors.New("it cannot be read by rows")

// streamPNG returns a function that reads the next row as RGBA, or errNotStreamed. image/png has no way to
// read part of a picture, and the largest would take 2 GB.
func streamPNG(r *bufio.Reader, size image.Point) (next func(rgba []byte) error, err error) {
	var header [pngHeaderBytes]byte
	if _, err := io.ReadFull(r, header[:]); err != nil || string(header[:16]) != pngStart {
		return nil, errNotStreamed
	}
	if int(binary.BigEndian.Uint32(header[16:])) != size.X || int(binary.BigEndian.Uint32(header[20:])) != size.Y {
		return nil, errChanged
	}
	depth, channels, interlaced := int(header[24])/8, map[byte]int{0: 1, 2: 3, 4: 2, 6: 4}[header[25]], header[28] != 0
	if depth == 0 || channels == 0 || interlaced {
		return nil, errNotStreamed
	}
	inflater, err := zlib.NewReader(&dataChunks{r: r})
	if errors.Is(err, errNotStreamed) {
		return nil, err
	} else if err != nil {
		return nil, damaged(err)
	}
	// Both rows start with a pixel of zeros, which is what lies left of the picture.
	pixel, rows := channels*depth, size.Y
	here, above := make([]byte, pixel*(1+size.X)), make([]byte, pixel*(1+size.X))
	return func(rgba []byte) error {
		here, above = above, here
		if _, err := io.ReadFull(inflater, here[pixel-1:]); err != nil {
			return damaged(err)
		}
		filter := here[pixel-1]
		here[pixel-1] = 0
		if err := unfilter(filter, here, above, pixel); err != nil {
			return damaged(err)
		}
		expand(rgba, here[pixel:], channels, depth)
		if rows--; rows == 0 { // the checksum comes last
			if _, err := inflater.Read(make([]byte, 1)); err != nil && !errors.Is(err, io.EOF) {
				return damaged(err)
			}
		}
		return nil
	}, nil
}

// dataChunks reads the contents of a PNG's IDAT chunks as one stream. It starts at a chunk's checksum.
type dataChunks struct {
	r    *bufio.Reader
	left int64 // of the current chunk
}

func (d *dataChunks) Read(dst []byte) (int, error) {
	for d.left == 0 {
		var head [4 + 4 + 4]byte
		if _, err := io.ReadFull(d.r, head[:]); err != nil {
			return 0, io.ErrUnexpectedEOF
		}
		switch length := int64(binary.BigEndian.Uint32(head[4:])); string(head[8:]) {
		case "IDAT":
			d.left = length
		case "tRNS":
			return 0, errNotStreamed
		default:
			if _, err := io.CopyN(io.Discard, d.r, length); err != nil {
				return 0, io.ErrUnexpectedEOF
			}
		}
	}
	n, err := d.r.Read(dst[:min(int64(len(dst)), d.left)])
	d.left -= int64(n)
	return n, err
}

func unfilter(filter byte, here, above []byte, pixel int) error {
	switch filter {
	case 0:
	case 1:
		for i := pixel; i < len(here); i++ {
			here[i] += here[i-pixel]
		}
	case 2:
		for i, up := range above {
			here[i] += up
		}
	case 3:
		for i := pixel; i < len(here); i++ {
			here[i] += byte((int(here[i-pixel]) + int(above[i])) / 2)
		}
	case 4:
		for i := pixel; i < len(here); i++ {
			here[i] += gridfile.Paeth(here[i-pixel], above[i], above[i-pixel])
		}
	default:
		return fmt.Errorf("a row has filter %d", filter)
	}
	return nil
}

// expand keeps the high byte of each channel.
func expand(rgba, row []byte, channels, depth int) {
	green, blue := 0, 0
	if channels >= 3 {
		green, blue = depth, 2*depth
	}
	for ; len(rgba) >= 4; rgba, row = rgba[4:], row[channels*depth:] {
		rgba[0], rgba[1], rgba[2], rgba[3] = row[0], row[green], row[blue], 0xff
		if channels%2 == 0 {
			rgba[3] = row[(channels-1)*depth]
		}
	}
}
