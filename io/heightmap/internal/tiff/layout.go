package tiff

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

// Values of the photometric tag.
const (
	minIsWhite = 0
	minIsBlack = 1
	rgb        = 2
	paletted   = 3
	cmyk       = 5
	yCbCr      = 6
)

const (
	noPredictor    = 1
	wholePredictor = 2
	floatPredictor = 3
)

const (
	mostChannels = 1024
	// mostLERCChannels bounds the memory for a block, which its length does not.
	mostLERCChannels = 4
	// spareTileSamples is by how much a tile may be larger than four times its picture.
	spareTileSamples = 4096 * 4096
)

var otherColours = map[int]string{4: "a transparency mask", 8: "Lab", 9: "Lab", 10: "Lab", 32803: "camera raw"}

// layout says where a picture's samples are and how they are stored. A block is a strip or a tile.
type layout struct {
	file                   file
	size, block            image.Point
	bits, channels         int
	sample                 pixels.Type // once unpacked
	photometric, predictor int
	compression            compression
	planar, tiled          bool
	lowBitFirst            bool
	premultiplied          bool
	faxPadded              bool
	jpegTables             []byte
	offsets, lengths       values
	// kept are the channels that are decoded: the colours, then any alpha.
	kept    []int
	colours int
}

func newLayout(d directory, options raster.Options) (*layout, error) {
	l := &layout{
		file: d.file, size: image.Pt(d.whole(tagWidth, 0), d.whole(tagHeight, 0)),
		bits: d.whole(tagBits, 1), channels: d.whole(tagChannels, 1),
		photometric: d.whole(tagPhotometric, minIsBlack), predictor: d.whole(tagPredictor, noPredictor),
		planar: d.whole(tagPlanar, 1) == 2, tiled: d.has(tagTileWidth), lowBitFirst: d.whole(tagFillOrder, 1) == 2,
	}
	if !d.has(tagWidth) || !d.has(tagHeight) {
		return nil, format.Damaged("it gives no size")
	}
	if err := options.CheckSize(l.size.X, l.size.Y); err != nil {
		return nil, err
	}
	var err error
	if l.compression, err = findCompression(d.whole(tagCompression, 1)); err != nil {
		return nil, err
	}
	for _, read := range []func(directory) error{l.readChannels, l.readSample, l.readCoding, l.readBlocks} {
		if err := read(d); err != nil {
			return nil, err
		}
	}
	return l, options.CheckBlock(l.block, l.channelsInBlock())
}

func (l *layout) readChannels(d directory) error {
	if l.colours = map[int]int{minIsWhite: 1, minIsBlack: 1, rgb: 3, paletted: 1, cmyk: 4, yCbCr: 3}[l.photometric]; l.colours == 0 {
		name, ok := otherColours[l.photometric]
		if !ok {
			name = fmt.Sprintf("colour model %d", l.photometric)
		}
		return format.Unsupported(name, "save it as grey or RGB")
	}
	l.kept = []int{0, 1, 2, 3}[:l.colours]
	if l.channels < l.colours || l.channels > mostChannels {
		return format.Damaged("%d channels", l.channels)
	}
	if extra := d.whole(tagExtraSamples, 0); l.channels > l.colours && (extra == 1 || extra == 2) {
		l.kept, l.premultiplied = append(l.kept, l.colours), extra == 1
	}
	return nil
}

func (l *layout) readSample(d directory) error {
	const advice = "save it with 8, 16 or 32 bits in every channel"
	for _, v := range []values{d.tags[tagBits], d.tags[tagSampleFormat]} {
		for i := range min(v.count(), l.channels) {
			if v.at(i) != v.at(0) {
				return format.Unsupported("channels of different types", advice)
			}
		}
	}
	kind, ok := map[int]pixels.Kind{1: pixels.Unsigned, 2: pixels.Signed, 3: pixels.Float, 4: pixels.Unsigned}[d.whole(tagSampleFormat, 1)]
	if !ok {
		return format.Unsupported("complex numbers", "save it with real ones")
	}
	l.sample = pixels.Type{Kind: kind, Bytes: pixels.WideBytes(l.bits)}
	whole := l.bits == 8 && kind != pixels.Float || l.bits == 16 || l.bits == 32 || l.bits == 64
	if !whole && (kind != pixels.Unsigned || l.bits < 1 || l.bits > 32) {
		return format.Unsupported(fmt.Sprintf("%d-bit %s samples", l.bits, kind), advice)
	}
	if !l.compression.predicts {
		l.predictor = noPredictor
	}
	if l.predictor != noPredictor && (!whole || l.predictor != wholePredictor && (l.predictor != floatPredictor || kind != pixels.Float)) {
		return format.Unsupported(fmt.Sprintf("predictor %d on %d-bit %s samples", l.predictor, l.bits, kind), "save it without a predictor")
	}
	if l.photometric == paletted && (l.bits > 16 || kind != pixels.Unsigned || d.tags[tagPalette].count() != 3<<l.bits) {
		return format.Damaged("its palette does not suit its samples")
	}
	return nil
}

// readCoding reads what only some compressions and colour models need, and checks that the samples suit them.
func (l *layout) readCoding(d directory) error {
	const twoDimensional, padded = 1, 4
	fax, isJPEG := strings.HasPrefix(l.compression.name, "CCITT"), l.compression.name == jpegName
	l.faxPadded, l.jpegTables = d.whole(tagFaxOptions, 0)&padded != 0, d.tags[tagJPEGTables].data
	var variant string
	switch {
	case fax && (l.bits != 1 || l.channels != 1):
		return format.Damaged("CCITT compression on more than black and white")
	case fax && d.whole(tagFaxOptions, 0)&twoDimensional != 0:
		variant = "two-dimensional CCITT Group 3 compression"
	case isJPEG && (l.bits != 8 || !slices.Contains([]int{1, 3, 4}, l.channelsInBlock())):
		variant = "JPEG compression on other than 1, 3 or 4 channels of 8 bits"
	case l.compression.name == lercName && (l.bits != 8*l.sample.Bytes || l.channels > mostLERCChannels):
		variant = fmt.Sprintf("LERC compression on %d channels of %d bits", l.channels, l.bits)
	case l.photometric == yCbCr && (!isJPEG || l.planar) && d.whole(tagSubsampling, 2) != 1:
		variant = "subsampled YCbCr"
	case l.photometric >= cmyk && (l.sample.Kind != pixels.Unsigned || l.bits > 16):
		variant = fmt.Sprintf("%d-bit %s %s", l.bits, l.sample.Kind, modelNames[l.photometric])
	default:
		return nil
	}
	return format.Unsupported(variant, "save it as grey or RGB, with Deflate or LZW")
}

// readBlocks also checks that the file has room for every block.
func (l *layout) readBlocks(d directory) error {
	l.block = image.Pt(l.size.X, min(d.whole(tagStripRows, l.size.Y), l.size.Y))
	l.offsets, l.lengths = d.tags[tagStripOffsets], d.tags[tagStripBytes]
	if l.tiled {
		l.block = image.Pt(d.whole(tagTileWidth, 0), d.whole(tagTileHeight, 0))
	}
	if d.has(tagTileOffsets) {
		l.offsets, l.lengths = d.tags[tagTileOffsets], d.tags[tagTileBytes]
	}
	if samples := l.block.X * l.block.Y; samples == 0 || samples > 4*l.size.X*l.size.Y+spareTileSamples {
		return format.Damaged("blocks of %d x %d samples", l.block.X, l.block.Y)
	}
	count := l.blocksInPlane()
	if l.planar {
		count *= l.channels
	}
	if l.offsets.count() < count || l.lengths.count() < count {
		return format.CannotHold(l.size)
	}
	for i := range count {
		data, err := l.stored(i)
		if err != nil {
			return err
		}
		// Only a block without a place is one that was left out on purpose.
		sparse := len(data) == 0 && l.offsets.at(i) == 0
		if !sparse && len(data)*l.compression.mostRatio < l.rowBytes()*l.region(i).Dy() {
			return format.CannotHold(l.size)
		}
	}
	return nil
}

func (l *layout) blocksAcross() int { return (l.size.X + l.block.X - 1) / l.block.X }

func (l *layout) blocksInPlane() int {
	return l.blocksAcross() * ((l.size.Y + l.block.Y - 1) / l.block.Y)
}

// region returns the samples of the picture that a block holds.
func (l *layout) region(index int) image.Rectangle {
	index %= l.blocksInPlane()
	corner := image.Pt(index%l.blocksAcross()*l.block.X, index/l.blocksAcross()*l.block.Y)
	return image.Rectangle{Min: corner, Max: corner.Add(l.block)}.Intersect(image.Rectangle{Max: l.size})
}

func (l *layout) stored(index int) ([]byte, error) {
	return l.file.part(l.offsets.at(index), l.lengths.at(index), 1)
}

func (l *layout) channelsInBlock() int {
	if l.planar {
		return 1
	}
	return l.channels
}

func (l *layout) rowBytes() int { return (l.block.X*l.channelsInBlock()*l.bits + 7) / 8 }
