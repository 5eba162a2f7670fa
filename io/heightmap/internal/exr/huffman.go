package exr

import (
	"errors"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/mesh/parallel"
)

const (
	longestCode = 58
	// quickBits is the length up to which a code is looked up in one step.
	quickBits = 12
)

var errBadCode = errors.New("a bad Huffman code")

// bitReader reads highest bit first, and zeros past the end.
type bitReader struct {
	data     []byte
	position int
}

// peek returns the next count bits, at most 16.
func (r *bitReader) peek(count int) int {
	window := 0
	for i := r.position / 8; i < r.position/8+3; i++ {
		window <<= 8
		if i < len(r.data) {
			window |= int(r.data[i])
		}
	}
	return window >> (24 - r.position%8 - count) & (1<<count - 1)
}

func (r *bitReader) read(count int) int {
	value := r.peek(count)
	r.position += count
	return value
}

// huffman is PIZ's canonical code, in which the longest codes have the lowest numbers.
type huffman struct {
	// first is the lowest code of each length, and symbols are what it and those after it stand for.
	first   [longestCode + 1]uint64
	symbols [longestCode + 1][]int32
	// quick holds symbol<<8 | length for each start of the input, or zero.
	quick []int32
}

// decode fills words from a header, the lengths of the codes, and the data.
func (h *huffman) decode(words []uint16, src []byte) error {
	const headerBytes = 20
	if len(src) < headerBytes {
		return pixels.ErrTooLittle
	}
	// The last symbol stands for a repeat of the word before.
	first, repeat, dataBits := int32At(src, 0), int32At(src, 4), int32At(src, 12)
	if first < 0 || repeat > 1<<16 || first > repeat {
		return errBadCode
	}
	r := &bitReader{data: src[headerBytes:]}
	if err := h.readCodes(r, first, repeat); err != nil {
		return err
	}
	r.position = (r.position + 7) &^ 7
	end := r.position + dataBits
	if end > 8*len(r.data) {
		return pixels.ErrTooLittle
	}
	for written := 0; written < len(words); {
		switch symbol := h.next(r); {
		case r.position > end:
			return pixels.ErrTooLittle
		case symbol < 0 || symbol == repeat && written == 0:
			return errBadCode
		case symbol == repeat:
			count := r.read(8)
			if count > len(words)-written {
				return pixels.ErrTooMuch
			}
			for range count {
				words[written] = words[written-1]
				written++
			}
		default:
			words[written] = uint16(symbol)
			written++
		}
	}
	if r.position != end {
		return pixels.ErrTooMuch
	}
	return nil
}

func (h *huffman) readCodes(r *bitReader, first, last int) error {
	for length := range h.symbols {
		h.symbols[length] = h.symbols[length][:0]
	}
	for symbol := first; symbol <= last; {
		if r.position >= 8*len(r.data) {
			return pixels.ErrTooLittle
		}
		// Lengths past the longest stand for runs of unused symbols.
		switch length := r.read(6); {
		case length == 63:
			symbol += r.read(8) + 6
		case length > longestCode:
			symbol += length - longestCode + 1
		default:
			h.symbols[length] = append(h.symbols[length], int32(symbol))
			symbol++
		}
	}
	clear(parallel.Resize(&h.quick, 1<<quickBits))
	var code uint64
	for length := longestCode; length > 0; length-- {
		h.first[length] = code
		for _, symbol := range h.symbols[length] {
			if code>>length != 0 {
				return errBadCode
			}
			if free := quickBits - length; free >= 0 {
				for i := code << free; i < (code+1)<<free; i++ {
					h.quick[i] = symbol<<8 | int32(length)
				}
			}
			code++
		}
		code /= 2
	}
	return nil
}

// next returns the next symbol, or -1 if no code fits.
func (h *huffman) next(r *bitReader) int {
	if entry := int(h.quick[r.peek(quickBits)]); entry != 0 {
		r.position += entry & 0xff
		return entry >> 8
	}
	code := uint64(r.read(quickBits))
	for length := quickBits + 1; length <= longestCode; length++ {
		code = code<<1 | uint64(r.read(1))
		if i := code - h.first[length]; i < uint64(len(h.symbols[length])) {
			return int(h.symbols[length][i])
		}
	}
	return -1
}
