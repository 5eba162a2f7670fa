package picture

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"
)

// EncodePNG writes a 16-bit grey PNG, asking row for each row in order. Unlike image/png it never
// holds the whole picture, and stops at row's first error.
func EncodePNG(w io.Writer, size image.Point, row func(dst []uint16, y int) error) error {
	if _, err := io.WriteString(w, pngSignature); err != nil {
		return err
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))
	if _, err := (chunkWriter{w, "IHDR"}).Write(append(header, 16, 0, 0, 0, 0)); err != nil {
		return err
	}
	chunks := bufio.NewWriterSize(chunkWriter{w, "IDAT"}, 1<<18)
	deflate := zlib.NewWriter(chunks)
	here, above := make([]uint16, size.X), make([]uint16, size.X)
	line := make([]byte, 1+2*size.X)
	for y := range size.Y {
		if err := row(here, y); err != nil {
			return err
		}
		filterPaeth(line, here, above)
		if _, err := deflate.Write(line); err != nil {
			return err
		}
		here, above = above, here
	}
	if err := deflate.Close(); err != nil {
		return err
	}
	if err := chunks.Flush(); err != nil {
		return err
	}
	_, err := chunkWriter{w, "IEND"}.Write(nil)
	return err
}

// filterPaeth stores each byte as its difference from PNG's filter 4, the best for smooth ground.
func filterPaeth(line []byte, here, above []uint16) {
	line[0] = 4
	var left, corner uint16
	for x, v := range here {
		up := above[x]
		line[1+2*x] = byte(v>>8) - paeth(byte(left>>8), byte(up>>8), byte(corner>>8))
		line[2+2*x] = byte(v) - paeth(byte(left), byte(up), byte(corner))
		left, corner = v, up
	}
}

// paeth returns the neighbour nearest to left + up - corner.
func paeth(left, up, corner byte) byte {
	a, b := int(up)-int(corner), int(left)-int(corner)
	fromLeft, fromUp, fromCorner := max(a, -a), max(b, -b), max(a+b, -a-b)
	switch {
	case fromLeft <= fromUp && fromLeft <= fromCorner:
		return left
	case fromUp <= fromCorner:
		return up
	}
	return corner
}

// chunkWriter makes each Write one chunk.
type chunkWriter struct {
	w    io.Writer
	kind string
}

func (c chunkWriter) Write(data []byte) (int, error) {
	head := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), c.kind...)
	sum := crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, data)
	for _, part := range [][]byte{head, data, binary.BigEndian.AppendUint32(nil, sum)} {
		if _, err := c.w.Write(part); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
