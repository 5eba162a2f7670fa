package verify

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"image"
	"io"

	"terrain-editor/mesh/parallel"
)

// exrLines is the number of lines in a block, by compression: none, ZIPS and ZIP.
var exrLines = map[byte]int{0: 1, 2: 1, 3: 16}

// exrHeader is what matters of the header in "OpenEXR File Layout", at openexr.com.
type exrHeader struct {
	size            image.Point
	channels, lines int
}

// readEXR reads scanlines of float32 channels, all of which must agree.
func (r *rasterReader) readEXR(data []byte, size image.Point, use rowFunc) error {
	h, offsets, err := parseEXRHeader(data)
	if err != nil {
		return err
	}
	if h.size != size {
		return wrongSize(h.size, size)
	}
	for top := 0; top < size.Y; top, offsets = top+h.lines, offsets[8:] {
		if len(offsets) < 8 || le.Uint64(offsets) > uint64(len(data)-8) {
			return errTruncated
		}
		block := data[le.Uint64(offsets):]
		length := le.Uint32(block[4:])
		if int64(length) > int64(len(block)-8) {
			return errTruncated
		}
		if le.Uint32(block) != uint32(top) {
			return fmt.Errorf("the block of row %d is out of place", top)
		}
		lines, lineBytes := min(h.lines, size.Y-top), 4*size.X
		plain, err := r.unpackEXR(block[8:][:length], lines*h.channels*lineBytes)
		if err != nil {
			return fmt.Errorf("the block of row %d is damaged: %w", top, err)
		}
		for z := top; z < top+lines; z++ {
			first := plain[:lineBytes]
			for range h.channels {
				if !bytes.Equal(plain[:lineBytes], first) {
					return fmt.Errorf("its channels differ in row %d", z)
				}
				plain = plain[lineBytes:]
			}
			use(z, r.floats(first), false)
		}
	}
	return nil
}

func parseEXRHeader(data []byte) (h exrHeader, rest []byte, err error) {
	rest, ok := bytes.CutPrefix(data, []byte("\x76\x2f\x31\x01\x02\x00\x00\x00"))
	if !ok {
		return h, nil, errors.New("it is not a scanline OpenEXR file")
	}
	for len(rest) == 0 || rest[0] != 0 {
		parts := bytes.SplitN(rest, []byte{0}, 3) // name, type, and all after
		if len(parts) < 3 || len(parts[2]) < 4 || int64(le.Uint32(parts[2])) > int64(len(parts[2])-4) {
			return h, nil, errTruncated
		}
		value := parts[2][4:][:le.Uint32(parts[2])]
		rest = parts[2][4+len(value):]
		switch name := string(parts[0]); {
		case name == "channels":
			h.channels = floatChannels(value)
		case name == "compression" && len(value) == 1:
			h.lines = exrLines[value[0]]
		case name == "dataWindow" && len(value) == 16 && le.Uint64(value) == 0:
			h.size = image.Pt(int(le.Uint32(value[8:]))+1, int(le.Uint32(value[12:]))+1)
		}
	}
	if h.channels < 1 || h.channels > 4 || h.lines == 0 {
		return h, nil, errors.New("it is not one to four float32 channels, plain or compressed with ZIP")
	}
	return h, rest[1:], nil
}

// floatChannels counts the channels of a list, or returns 0 if any is not float32 at every pixel.
func floatChannels(list []byte) (count int) {
	const float32Type = 2
	for ; len(list) > 1; count++ {
		_, c, _ := bytes.Cut(list, []byte{0})
		if len(c) < 16 || le.Uint32(c) != float32Type || le.Uint32(c[8:]) != 1 || le.Uint32(c[12:]) != 1 {
			return 0
		}
		list = c[16:]
	}
	return count
}

// unpackEXR returns the length bytes of a block. One that would not shrink is stored plain.
func (r *rasterReader) unpackEXR(block []byte, length int) (_ []byte, err error) {
	if len(block) == length {
		return block, nil
	}
	if resetter, ok := r.inflater.(zlib.Resetter); ok {
		err = resetter.Reset(bytes.NewReader(block), nil)
	} else {
		r.inflater, err = zlib.NewReader(bytes.NewReader(block))
	}
	if err != nil {
		return nil, err
	}
	buffer := parallel.Resize(&r.buffer, 2*length)
	deltas, plain := buffer[:length], buffer[length:]
	if _, err := io.ReadFull(r.inflater, deltas); err != nil {
		return nil, err
	}
	if n, err := r.inflater.Read(plain[:1]); n > 0 || !errors.Is(err, io.EOF) {
		return nil, errors.New("its length or checksum is wrong")
	}
	sum := byte(128)
	for start := range 2 { // the even bytes come first
		for i, delta := range deltas[start*length/2:][:length/2] {
			sum += delta - 128
			plain[2*i+start] = sum
		}
	}
	return plain, nil
}
