package gridfile

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
)

// Picture is pixels to be written as a PNG.
type Picture struct {
	Size     image.Point
	Channels int // 1 for grey, 3 for RGB, 4 for RGB and straight alpha
	Depth    int // bytes a channel: 1, or 2 with the high one first
	// Row fills in one row of pixels. Rows are asked for in order.
	Row func(dst []byte, y int) error
}

// PNG writes 16-bit grey levels.
func PNG(w io.Writer, g Grid) error {
	heights := make([]float32, g.Size.X)
	return Picture{Size: g.Size, Channels: 1, Depth: 2, Row: func(dst []byte, z int) error {
		err := g.readRow(z, heights)
		g.Levels.put(dst, heights, binary.BigEndian)
		return err
	}}.Encode(w)
}

// Encode writes a PNG. Unlike image/png it never holds the whole picture.
func (p Picture) Encode(w io.Writer) error {
	if _, err := io.WriteString(w, "\x89PNG\r\n\x1a\n"); err != nil {
		return err
	}
	colourType := [...]byte{1: 0, 3: 2, 4: 6}[p.Channels]
	header := binary.BigEndian.AppendUint32(nil, uint32(p.Size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(p.Size.Y))
	if _, err := (chunkWriter{w, "IHDR"}).Write(append(header, byte(8*p.Depth), colourType, 0, 0, 0)); err != nil {
		return err
	}
	chunks := bufio.NewWriterSize(chunkWriter{w, "IDAT"}, 1<<16)
	if err := deflate(chunks, p.writeRows); err != nil {
		return err
	}
	if err := chunks.Flush(); err != nil {
		return err
	}
	_, err := chunkWriter{w, "IEND"}.Write(nil)
	return err
}

// writeRows stores each byte as its difference from PNG's filter 4, the best for smooth ground.
func (p Picture) writeRows(w io.Writer) error {
	pixel := p.Channels * p.Depth
	// Both rows start with a pixel of zeros, which is what lies left of the picture.
	here, above := make([]byte, pixel*(1+p.Size.X)), make([]byte, pixel*(1+p.Size.X))
	line := make([]byte, 1+pixel*p.Size.X)
	line[0] = 4
	for y := range p.Size.Y {
		if err := p.Row(here[pixel:], y); err != nil {
			return err
		}
		for i, v := range here[pixel:] {
			line[1+i] = v - Paeth(here[i], above[pixel+i], above[i])
		}
		if _, err := w.Write(line); err != nil {
			return err
		}
		here, above = above, here
	}
	return nil
}

// Paeth returns the neighbour nearest to left + up - corner.
func Paeth(left, up, corner byte) byte {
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
