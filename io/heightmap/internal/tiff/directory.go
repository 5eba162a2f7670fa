package tiff

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

type tag uint16

const (
	tagSubfile      tag = 254
	tagWidth        tag = 256
	tagHeight       tag = 257
	tagBits         tag = 258
	tagCompression  tag = 259
	tagPhotometric  tag = 262
	tagFillOrder    tag = 266
	tagStripOffsets tag = 273
	tagOrientation  tag = 274
	tagChannels     tag = 277
	tagStripRows    tag = 278
	tagStripBytes   tag = 279
	tagPlanar       tag = 284
	tagFaxOptions   tag = 292
	tagPredictor    tag = 317
	tagPalette      tag = 320
	tagTileWidth    tag = 322
	tagTileHeight   tag = 323
	tagTileOffsets  tag = 324
	tagTileBytes    tag = 325
	tagExtraSamples tag = 338
	tagSampleFormat tag = 339
	tagJPEGTables   tag = 347
	tagSubsampling  tag = 530
	tagPixelScale   tag = 33550
	tagTiepoint     tag = 33922
	tagMatrix       tag = 34264
	tagGeoKeys      tag = 34735
	tagGeoDoubles   tag = 34736
	tagGeoText      tag = 34737
	tagMetadata     tag = 42112
	tagNoData       tag = 42113
)

// Tags by the kind of value that they must have. Others are not looked at, so they may be broken.
var (
	wholeTags = []tag{
		tagSubfile, tagWidth, tagHeight, tagBits, tagCompression, tagPhotometric, tagFillOrder, tagStripOffsets,
		tagOrientation, tagChannels, tagStripRows, tagStripBytes, tagPlanar, tagPredictor, tagPalette, tagTileWidth,
		tagTileHeight, tagTileOffsets, tagTileBytes, tagExtraSamples, tagSampleFormat, tagGeoKeys,
		tagFaxOptions, tagJPEGTables, tagSubsampling,
	}
	doubleTags = []tag{tagPixelScale, tagTiepoint, tagMatrix, tagGeoDoubles}
	textTags   = []tag{tagGeoText, tagMetadata, tagNoData}
)

const typeText, typeDouble = 2, 12

// wholeBytes is the size of each type of whole number.
var wholeBytes = map[uint64]int{1: 1, 3: 2, 4: 4, 6: 1, 7: 1, 8: 2, 9: 4, 16: 8, 17: 8}

// file is a TIFF whose first four bytes have been checked.
type file struct {
	data      []byte
	bigEndian bool
	// wide is the size of an offset: 4, or 8 in a BigTIFF.
	wide int
}

func newFile(data []byte) file {
	f := file{data: data, bigEndian: data[0] == 'M', wide: 4}
	if f.number(data[2:4]) == 43 {
		f.wide = 8
	}
	return f
}

// number returns the unsigned number that fills src.
func (f file) number(src []byte) uint64 {
	var padded [8]byte
	if f.bigEndian {
		copy(padded[8-len(src):], src)
		return binary.BigEndian.Uint64(padded[:])
	}
	copy(padded[:], src)
	return binary.LittleEndian.Uint64(padded[:])
}

// part returns count items of size bytes from offset on.
func (f file) part(offset, count uint64, size int) ([]byte, error) {
	if length := uint64(len(f.data)); offset > length || count > (length-offset)/uint64(size) {
		return nil, format.CutShort()
	}
	return f.data[offset:][:count*uint64(size)], nil
}

// values are those of one tag.
type values struct {
	file file
	data []byte
	size int
}

func (v values) count() int { return len(v.data) / max(v.size, 1) }

func (v values) at(i int) uint64 { return v.file.number(v.data[i*v.size:][:v.size]) }

// directory describes one picture of a file.
type directory struct {
	file file
	tags map[tag]values
	// next is the offset of the next directory, or zero.
	next uint64
}

func (f file) firstDirectory() (directory, error) {
	offset, err := f.part(uint64(f.wide), 1, f.wide)
	if err != nil {
		return directory{}, err
	}
	return f.directory(f.number(offset))
}

func (f file) directory(offset uint64) (directory, error) {
	d := directory{file: f, tags: map[tag]values{}}
	countBytes, entryBytes := 2, 12
	if f.wide == 8 {
		countBytes, entryBytes = 8, 20
	}
	if offset < uint64(2*f.wide) {
		return d, format.Damaged("it has no directory")
	}
	count, err := f.part(offset, 1, countBytes)
	if err != nil {
		return d, err
	}
	offset += uint64(countBytes)
	entries, err := f.part(offset, f.number(count), entryBytes)
	if err != nil {
		return d, err
	}
	next, err := f.part(offset+uint64(len(entries)), 1, f.wide)
	if err != nil {
		return d, err
	}
	d.next = f.number(next)
	for entry := range slices.Chunk(entries, entryBytes) {
		if err := d.add(entry); err != nil {
			return d, err
		}
	}
	return d, nil
}

func (d directory) add(entry []byte) error {
	f := d.file
	id, kind, count, value := tag(f.number(entry[:2])), f.number(entry[2:4]), f.number(entry[4:4+f.wide]), entry[4+f.wide:]
	var size int
	switch whole, double, text := slices.Contains(wholeTags, id), slices.Contains(doubleTags, id), slices.Contains(textTags, id); {
	case !whole && !double && !text:
		return nil
	case whole && wholeBytes[kind] != 0:
		size = wholeBytes[kind]
	case double && kind == typeDouble:
		size = 8
	case text && kind == typeText:
		size = 1
	default:
		return format.Damaged("tag %d has values of type %d", id, kind)
	}
	if count <= uint64(f.wide/size) {
		d.tags[id] = values{f, value[:int(count)*size], size}
		return nil
	}
	data, err := f.part(f.number(value), count, size)
	d.tags[id] = values{f, data, size}
	return err
}

func (d directory) has(id tag) bool { return d.tags[id].count() > 0 }

// whole returns a tag's first value, up to the largest int32.
func (d directory) whole(id tag, otherwise int) int {
	if !d.has(id) {
		return otherwise
	}
	return int(min(d.tags[id].at(0), math.MaxInt32))
}

// doubles returns at most the first 64 of a tag's values.
func (d directory) doubles(id tag) []float64 {
	all := make([]float64, min(d.tags[id].count(), 64))
	for i := range all {
		all[i] = math.Float64frombits(d.tags[id].at(i))
	}
	return all
}

func (d directory) text(id tag) string { return strings.Trim(string(d.tags[id].data), "\x00 \t\r\n") }
