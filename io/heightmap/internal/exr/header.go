package exr

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"strings"

	"terrain-editor/io/heightmap/internal/pixels"
)

// Flags beside the version.
const (
	tiledFlag     = 0x200
	deepFlag      = 0x800
	multipartFlag = 0x1000
)

const mostChannels = 1024

var sampleTypes = []pixels.Type{{Kind: pixels.Unsigned, Bytes: 4}, {Kind: pixels.Float, Bytes: 2}, {Kind: pixels.Float, Bytes: 4}}

type channel struct {
	name   string
	sample pixels.Type
}

type header struct {
	channels []channel
	// pixelBytes is the size of one sample of every channel.
	pixelBytes      int
	compression     compression
	window, display image.Rectangle
	tiled           bool
	// block is the size of a tile, or of the rows that are compressed together.
	block image.Point
	// rest is the file from the table of blocks on.
	rest []byte
}

func int32At(data []byte, offset int) int {
	return int(int32(binary.LittleEndian.Uint32(data[offset:])))
}

// leastBytes is the size of each attribute that is read.
var leastBytes = map[string]int{"channels": 1, "compression": 1, "dataWindow": 16, "displayWindow": 16, "tiles": 9}

func readHeader(data []byte) (*header, error) {
	if len(data) < 8 {
		return nil, format.CutShort()
	}
	version := int32At(data, 4)
	switch {
	case version&0xff != 2:
		return nil, format.Unsupported(fmt.Sprintf("version %d", version&0xff), "save it as version 2")
	case version&deepFlag != 0:
		return nil, format.Unsupported("deep pixels", "save it flattened")
	case version&multipartFlag != 0:
		return nil, format.Unsupported("several parts", "save the heights as a file of one part")
	}
	h := &header{tiled: version&tiledFlag != 0, rest: data[8:]}
	for len(h.rest) == 0 || h.rest[0] != 0 {
		name, rest, _ := bytes.Cut(h.rest, []byte{0})
		_, rest, _ = bytes.Cut(rest, []byte{0}) // the type
		if len(rest) < 4 || int32At(rest, 0) > len(rest)-4 {
			return nil, format.CutShort()
		}
		size := int32At(rest, 0)
		if size < leastBytes[string(name)] {
			return nil, format.Damaged("attribute %.40q has %d bytes", name, size)
		}
		if err := h.set(string(name), rest[4:4+size]); err != nil {
			return nil, err
		}
		h.rest = rest[4+size:]
	}
	h.rest = h.rest[1:]
	if !h.tiled {
		h.block = image.Pt(h.window.Dx(), h.compression.rows)
	}
	if len(h.channels) == 0 || h.compression.rows == 0 || h.window.Empty() || h.block.X <= 0 || h.block.Y <= 0 {
		return nil, format.Damaged("its header lacks the channels, compression or size")
	}
	return h, nil
}

func (h *header) set(name string, value []byte) error {
	box := func() image.Rectangle {
		return image.Rectangle{Min: image.Pt(int32At(value, 0), int32At(value, 4)), Max: image.Pt(int32At(value, 8)+1, int32At(value, 12)+1)}
	}
	var err error
	switch name {
	case "channels":
		err = h.readChannels(value)
	case "compression":
		h.compression, err = findCompression(int(value[0]))
	case "dataWindow":
		h.window = box()
	case "displayWindow":
		h.display = box()
	case "tiles":
		h.block = image.Pt(int32At(value, 0), int32At(value, 4))
	}
	return err
}

func (h *header) readChannels(list []byte) error {
	h.channels, h.pixelBytes = nil, 0
	for len(list) == 0 || list[0] != 0 {
		name, rest, _ := bytes.Cut(list, []byte{0})
		if len(rest) < 16 || uint(int32At(rest, 0)) >= uint(len(sampleTypes)) || len(h.channels) == mostChannels {
			return format.Damaged("a bad list of channels")
		}
		if int32At(rest, 8) != 1 || int32At(rest, 12) != 1 {
			return format.Unsupported("subsampled channels", "save it as RGB or as luminance alone")
		}
		sample := sampleTypes[int32At(rest, 0)]
		h.channels, h.pixelBytes, list = append(h.channels, channel{string(name), sample}), h.pixelBytes+sample.Bytes, rest[16:]
	}
	return nil
}

// choose returns the indices of the channels that hold heights, and that of their alpha or -1.
// They come from the unnamed layer if it has any, or else from the first that does.
func (h *header) choose() (heights []int, alpha int, err error) {
	find := func(name string) int {
		return slices.IndexFunc(h.channels, func(c channel) bool { return strings.EqualFold(c.name, name) })
	}
	layers, names := []string{""}, []string{}
	for _, c := range h.channels {
		layers, names = append(layers, c.name[:strings.LastIndex(c.name, ".")+1]), append(names, c.name)
	}
	for _, layer := range slices.Compact(layers) {
		if rgb := []int{find(layer + "R"), find(layer + "G"), find(layer + "B")}; !slices.Contains(rgb, -1) {
			return rgb, find(layer + "A"), nil
		}
		for _, name := range []string{"Y", "R", "height", "Z", "V"} {
			if i := find(layer + name); i >= 0 {
				return []int{i}, find(layer + "A"), nil
			}
		}
	}
	if len(h.channels) == 1 {
		return []int{0}, -1, nil
	}
	return nil, -1, format.Unsupported(fmt.Sprintf("channels %.80q", strings.Join(names, ", ")), "save the heights as Y, as RGB or as the only channel")
}
