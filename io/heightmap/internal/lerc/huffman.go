package lerc

import (
	"image"

	"terrain-editor/io/heightmap/internal/pixels"
)

// bitReader takes the highest bit first from little-endian words of four bytes.
type bitReader struct {
	words      *reader
	word, held int
}

func (b *bitReader) next() int {
	if b.held == 0 {
		b.word, b.held = b.words.whole(4), 32
	}
	b.held--
	return b.word >> b.held & 1
}

// node is a fork of a tree of codes. A branch is the index of a node, the complement of a symbol, or zero for no code.
type node [2]int

func (d *decoder) readCodes() (tree []node, ok bool) {
	const symbols, longest = 256, 32
	_, size, first, end := d.whole(4), d.whole(4), d.whole(4), d.whole(4)
	if size != symbols || end > first+symbols {
		return nil, false
	}
	tree, codes := []node{{}}, bitReader{words: &d.reader}
	for i, length := range d.list(nil, end-first) {
		for at := 0; length > 0; length-- {
			switch bit := codes.next(); {
			case length > longest || tree[at][bit] < 0:
				return nil, false
			case length == 1:
				tree[at][bit] = ^((first + i) % symbols)
			case tree[at][bit] == 0:
				tree[at][bit] = len(tree)
				at, tree = len(tree), append(tree, node{})
			default:
				at = tree[at][bit]
			}
		}
	}
	return tree, true
}

// readHuffman reads bytes, or their differences from the pixel to the left or else above.
func (d *decoder) readHuffman(differences bool) bool {
	tree, ok := d.readCodes()
	if !ok {
		return false
	}
	stream, offset := bitReader{words: &d.reader}, 0
	if d.Sample.Kind == pixels.Signed {
		offset = 128
	}
	next := func() byte {
		at := tree[0][stream.next()]
		for at > 0 {
			at = tree[at][stream.next()]
		}
		d.broken = d.broken || at == 0
		return byte(^at - offset)
	}
	if !differences {
		return d.fill(func(int) float64 { return float64(next()) })
	}
	for channel := range d.depth {
		var value byte
		for pixel := range d.validIn(image.Rectangle{Max: d.Size}) {
			if above := pixel - d.Size.X; (pixel%d.Size.X == 0 || !d.valid(pixel-1)) && above >= 0 && d.valid(above) {
				value = d.dst[above*d.Channels+channel]
			}
			value += next()
			d.dst[pixel*d.Channels+channel] = value
		}
	}
	return true
}
