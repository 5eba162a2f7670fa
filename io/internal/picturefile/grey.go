package picturefile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"

	"terrain-editor/mesh/parallel"
)

// GreyPNG decodes the usual heightmap, a PNG of 8- or 16-bit grey, to what image/png would, in under half
// the time. It returns nil for any other kind and for any fault, which image/png can then explain.
//
// The caller must have checked the header's size. r reads data too, and may report progress or give up.
func GreyPNG(data []byte, r io.Reader) image.Image {
	pixel := greyPixel(data)
	if pixel == 0 {
		return nil
	}
	file := bufio.NewReaderSize(r, 1<<16)
	if _, err := file.Discard(pngHeaderBytes); err != nil {
		return nil
	}
	inflater, err := zlib.NewReader(&dataChunks{r: file})
	if err != nil {
		return nil
	}
	size := image.Pt(int(binary.BigEndian.Uint32(data[16:])), int(binary.BigEndian.Uint32(data[20:])))
	// A row of zeros lies above the picture, and a pixel of zeros, which first holds the filter, left of each row.
	stride := pixel * (1 + size.X)
	pix := make([]byte, stride*(1+size.Y))
	row := func(y int) []byte { return pix[(y+1)*stride:][:stride] }

	inflated, unfiltered := make(chan int, size.Y), make(chan error)
	go func() {
		defer parallel.Guard()
		var err error
		for y := range inflated {
			if filter := row(y)[pixel-1]; err == nil {
				row(y)[pixel-1] = 0
				err = unfilter(filter, row(y), row(y-1), pixel)
			}
		}
		unfiltered <- err
	}()
	for y := 0; y < size.Y && err == nil; y++ {
		if _, err = io.ReadFull(inflater, row(y)[pixel-1:]); err == nil {
			inflated <- y
		}
	}
	close(inflated)
	if errors.Join(err, <-unfiltered) != nil {
		return nil
	}
	if _, err := io.ReadFull(inflater, make([]byte, 1)); !errors.Is(err, io.EOF) { // the checksum comes last
		return nil
	}
	if pixel == 1 {
		return &image.Gray{Pix: pix[stride+pixel:], Stride: stride, Rect: image.Rectangle{Max: size}}
	}
	return &image.Gray16{Pix: pix[stride+pixel:], Stride: stride, Rect: image.Rectangle{Max: size}}
}

// greyPixel returns the bytes of a pixel, or 0 unless the file is whole, grey, opaque and not interlaced.
func greyPixel(data []byte) int {
	const depthAt, frame = 24, 12 // a chunk's frame is its length, kind and checksum
	if len(data) < pngHeaderBytes || string(data[:16]) != pngStart || data[depthAt]%8 != 0 || string(data[depthAt+1:][:4]) != "\x00\x00\x00\x00" {
		return 0
	}
	seenData := false
	for rest, before := data[8:], ""; len(rest) >= frame; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-frame) || crc32.ChecksumIEEE(rest[4:8+length]) != binary.BigEndian.Uint32(rest[8+length:]) {
			break
		}
		switch kind := string(rest[4:8]); {
		case kind == "IEND" && length == 0:
			return int(data[depthAt]) / 8
		case kind == "IDAT" && (!seenData || before == kind):
			seenData = true
		case kind == "tRNS", before != "" && kind[0] < 'a': // a capital marks a chunk that may not be skipped
			return 0
		}
		rest, before = rest[frame+length:], string(rest[4:8])
	}
	return 0
}
