package gridfile

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"math"
)

// The layout is that of "OpenEXR File Layout", at openexr.com.
const (
	exrFloat      = 2
	exrZIP        = 3
	exrBlockLines = 16
	exrChannels   = "BGR" // in the order of the alphabet
)

// EXR writes float32 metres in all of red, green and blue, compressed with ZIP: the one kind that
// every engine reads at full precision. It holds the compressed blocks, whose offsets come first.
func EXR(w io.Writer, g Grid) error {
	lineBytes := 4 * g.Size.X
	heights := make([]float32, exrBlockLines*g.Size.X)
	plain := make([]byte, exrBlockLines*len(exrChannels)*lineBytes)
	predicted := make([]byte, len(plain))
	var (
		blocks [][]byte
		packed bytes.Buffer
	)
	for top := 0; top < g.Size.Y; top += exrBlockLines {
		lines := min(exrBlockLines, g.Size.Y-top)
		if err := g.Read(image.Rect(0, top, g.Size.X, top+lines), heights[:lines*g.Size.X]); err != nil {
			return err
		}
		data := plain[:lines*len(exrChannels)*lineBytes]
		for i := range lines * len(exrChannels) {
			putFloats(data[i*lineBytes:], heights[i/len(exrChannels)*g.Size.X:][:g.Size.X])
		}
		packed.Reset()
		err := deflate(&packed, func(w io.Writer) error {
			_, err := w.Write(predictEXR(predicted, data))
			return err
		})
		if err != nil {
			return err
		}
		if packed.Len() < len(data) { // readers know a plain block by its length
			data = packed.Bytes()
		}
		blocks = append(blocks, append(words(uint32(top), uint32(len(data))), data...))
	}
	header := exrHeader(g.Size)
	offset := uint64(len(header) + 8*len(blocks))
	for _, block := range blocks {
		header = binary.LittleEndian.AppendUint64(header, offset)
		offset += uint64(len(block))
	}
	for _, part := range append([][]byte{header}, blocks...) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// predictEXR puts the even bytes before the odd ones, and takes from each the one before it.
func predictEXR(dst, src []byte) []byte {
	half := len(src) / 2
	for i := range half {
		dst[i], dst[half+i] = src[2*i], src[2*i+1]
	}
	for i := len(src) - 1; i > 0; i-- {
		dst[i] += 128 - dst[i-1]
	}
	return dst[:len(src)]
}

func exrHeader(size image.Point) []byte {
	header := append([]byte("v/1\x01"), words(2)...)
	attribute := func(name, kind string, value []byte) {
		header = append(header, name+"\x00"+kind+"\x00"...)
		header = append(append(header, words(uint32(len(value)))...), value...)
	}
	var channels []byte
	for _, name := range []byte(exrChannels) {
		channels = append(append(channels, name, 0), words(exrFloat, 0, 1, 1)...)
	}
	window, one := words(0, 0, uint32(size.X-1), uint32(size.Y-1)), words(math.Float32bits(1))
	attribute("channels", "chlist", append(channels, 0))
	attribute("compression", "compression", []byte{exrZIP})
	attribute("dataWindow", "box2i", window)
	attribute("displayWindow", "box2i", window)
	attribute("lineOrder", "lineOrder", []byte{0})
	attribute("pixelAspectRatio", "float", one)
	attribute("screenWindowCenter", "v2f", words(0, 0))
	attribute("screenWindowWidth", "float", one)
	return append(header, 0)
}
