package lerc

import (
	"math/bits"

	"terrain-editor/io/heightmap/internal/pixels"
)

// reader gives nothing and zeros past the end, which makes it broken.
type reader struct {
	rest   []byte
	broken bool
}

func (r *reader) take(count int) []byte {
	if count > len(r.rest) {
		r.rest, r.broken = nil, true
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// whole reads an unsigned number of up to four bytes.
func (r *reader) whole(size int) (number int) {
	for i, b := range r.take(size) {
		number |= int(b) << (8 * i)
	}
	return number
}

func (r *reader) value(t pixels.Type) float64 {
	var value [1]float64
	if data := r.take(t.Bytes); data != nil {
		(&pixels.Plane{Data: data, Type: t}).Read(value[:], 0, 0)
	}
	return value[0]
}

// list fills the empty dst with at most so many numbers, which are packed as they are or as indices of a table.
func (r *reader) list(dst []uint32, most int) []uint32 {
	const hasTable = 1 << 5
	flags := r.whole(1)
	count, width := r.whole([]int{4, 2, 1, 0}[flags>>6]), flags&(hasTable-1)
	if r.broken = r.broken || count > most; r.broken {
		return dst
	}
	if flags&hasTable == 0 {
		return r.unpack(dst, count, width)
	}
	entries := max(r.whole(1)-1, 0) // after a zero, which is not stored
	table := r.unpack([]uint32{0}, entries, width)
	dst = r.unpack(dst, count, bits.Len(uint(entries)))
	for i, index := range dst {
		if r.broken = r.broken || int(index) >= len(table); r.broken {
			break
		}
		dst[i] = table[index]
	}
	return dst
}

// unpack appends count numbers of width bits, lowest bit first.
func (r *reader) unpack(dst []uint32, count, width int) []uint32 {
	src := r.take((count*width + 7) / 8)
	var pending uint64
	for held := 0; count > 0 && !r.broken; count-- {
		for ; held < width; held += 8 {
			pending, src = pending|uint64(src[0])<<held, src[1:]
		}
		dst = append(dst, uint32(pending&(1<<width-1)))
		pending, held = pending>>width, held-width
	}
	return dst
}
