package exr

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/mesh/parallel"
)

// unpackPIZ undoes PIZ, which numbers the 16-bit words that occur, applies a Haar wavelet to those
// numbers, and gives the result a Huffman code.
func (u *unpacker) unpackPIZ(dst []byte, b block, channels []channel) error {
	src, err := u.readTable(b.data)
	if err != nil {
		return err
	}
	if len(src) < 4 || uint(int32At(src, 0)) > uint(len(src)-4) {
		return pixels.ErrTooLittle
	}
	words := parallel.Resize(&u.words, len(dst)/2)
	if err := u.huffman.decode(words, src[4:4+int32At(src, 0)]); err != nil {
		return err
	}
	width, height := b.region.Dx(), b.region.Dy()
	rowBytes, before := len(dst)/height, 0
	for _, c := range channels {
		step := c.sample.Bytes / 2
		for part := range step {
			wavelet{words[part:], width, height, step, len(u.table) <= 1<<14}.invert()
		}
		for z := range height {
			row := dst[z*rowBytes+before:]
			for i, word := range words[:width*step] {
				if int(word) >= len(u.table) {
					return errors.New("a value outside its table")
				}
				binary.LittleEndian.PutUint16(row[2*i:], u.table[word])
			}
			words = words[width*step:]
		}
		before += width * c.sample.Bytes
	}
	return nil
}

// readTable lists zero and the words that a bitmap marks, and returns what follows the bitmap.
func (u *unpacker) readTable(src []byte) ([]byte, error) {
	if len(src) < 4 {
		return nil, pixels.ErrTooLittle
	}
	first, last := int(binary.LittleEndian.Uint16(src)), int(binary.LittleEndian.Uint16(src[2:]))
	length := max(last+1-first, 0)
	if last >= 1<<13 || 4+length > len(src) {
		return nil, errors.New("a bad table")
	}
	u.table = append(u.table[:0], 0)
	for i, marks := range src[4 : 4+length] {
		for ; marks != 0; marks &= marks - 1 {
			if word := 8*(first+i) + bits.TrailingZeros8(marks); word != 0 {
				u.table = append(u.table, uint16(word))
			}
		}
	}
	return src[4+length:], nil
}

// wavelet is a transformed plane, whose word at (x, z) is words[(z*width+x)*step].
type wavelet struct {
	words               []uint16
	width, height, step int
	// small says that the values had 14 bits, so that sums did not have to wrap.
	small bool
}

func (w wavelet) invert() {
	for p := 1 << bits.Len(uint(min(w.width, w.height))) >> 2; p >= 1; p /= 2 {
		right, down := p*w.step, p*w.width*w.step
		for z := 0; z+p <= w.height; z += 2 * p {
			for x := 0; x+p <= w.width; x += 2 * p {
				i := (z*w.width + x) * w.step
				hasRight, hasDown := x+2*p <= w.width, z+2*p <= w.height
				if hasDown {
					w.pair(i, i+down)
				}
				if hasDown && hasRight {
					w.pair(i+right, i+right+down)
					w.pair(i+down, i+right+down)
				}
				if hasRight {
					w.pair(i, i+right)
				}
			}
		}
	}
}

// pair turns an average and a difference back into two values.
func (w wavelet) pair(i, j int) {
	low, high := w.words[i], w.words[j]
	if w.small {
		a := low + high&1 + uint16(int16(high)>>1)
		w.words[i], w.words[j] = a, a-high
		return
	}
	b := low - high>>1
	w.words[i], w.words[j] = high+b-1<<15, b
}
