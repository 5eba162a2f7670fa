// Package netpbm decodes PBM, PGM and PPM, as text or binary, and PAM and PFM.
package netpbm

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

type variant struct {
	format   pixels.Format
	channels int
	text     bool
}

const pbm, pam, pfm pixels.Format = "PBM", "PAM", "PFM"

// variants are by the second letter of the file.
var variants = map[byte]variant{
	'1': {pbm, 1, true}, '2': {"PGM", 1, true}, '3': {"PPM", 3, true},
	'4': {pbm, 1, false}, '5': {"PGM", 1, false}, '6': {"PPM", 3, false},
	'7': {pam, 0, false}, 'f': {pfm, 1, false}, 'F': {pfm, 3, false},
}

func readVariant(s *scanner) (variant, bool) {
	word := s.word()
	if len(word) != 2 || word[0] != 'P' && word[0] != 'p' {
		return variant{}, false
	}
	v, ok := variants[word[1]]
	return v, ok
}

// Is reports whether a file that starts with head is a PBM, PGM, PPM, PAM or PFM.
func Is(head []byte) bool {
	s := newScanner(head)
	v, ok := readVariant(s)
	// Headerless heights can start with the same letters, but hardly with a number after them.
	width := s.word()
	if v.format == pam {
		return slices.Contains(pamKeys, strings.ToUpper(string(width)))
	}
	_, isNumber := whole(width, math.MaxInt32)
	return ok && (isNumber || len(width) == 0)
}

type header struct {
	variant
	size   image.Point
	sample pixels.Type
	// white is zero in a PFM, which has a scale instead.
	white int
	scale float64
}

func readHeader(s *scanner) (header, error) {
	v, ok := readVariant(s)
	if !ok {
		return header{}, pixels.Format("PGM").Damaged("no header")
	}
	h := header{variant: v, white: 1, sample: pixels.Byte}
	var err error
	field := func(name string, most int) int {
		word := s.word()
		value, ok := whole(word, most)
		if err == nil && (!ok || value == 0) {
			err = v.format.Damaged("its %s is %.20q, on line %d", name, word, s.line())
		}
		return value
	}
	if v.format != pam {
		h.size = image.Pt(field("width", math.MaxInt32), field("height", math.MaxInt32))
	}
	switch v.format {
	case pbm:
	case pam:
		if fault := h.readPAM(s, field); err == nil {
			err = fault
		}
	case pfm:
		word := s.word()
		if h.scale, _ = number(word); err == nil && (h.scale == 0 || math.IsNaN(h.scale)) {
			err = v.format.Damaged("its scale is %.20q", word)
		}
		h.white, h.sample = 0, pixels.Type{Kind: pixels.Float, Bytes: 4, BigEndian: h.scale > 0}
	default:
		h.white = field("value for white", math.MaxUint16)
	}
	if h.white > math.MaxUint8 {
		h.sample = pixels.Type{Kind: pixels.Unsigned, Bytes: 2, BigEndian: true}
	}
	if s.offset == len(s.data) {
		return h, v.format.CutShort()
	}
	return h, err
}

var pamKeys = []string{"WIDTH", "HEIGHT", "DEPTH", "MAXVAL", "TUPLTYPE"}

// readPAM reads keys in any order. Their numbers come from field, which keeps its own errors.
func (h *header) readPAM(s *scanner, field func(name string, most int) int) error {
	const mostChannels = 5
	h.white = 0
	for key := ""; key != "ENDHDR"; {
		switch key = strings.ToUpper(string(s.word())); key {
		case "WIDTH":
			h.size.X = field("width", math.MaxInt32)
		case "HEIGHT":
			h.size.Y = field("height", math.MaxInt32)
		case "DEPTH":
			h.channels = field("number of channels", mostChannels)
		case "MAXVAL":
			h.white = field("value for white", math.MaxUint16)
		case "CMYK", "CMYK_ALPHA":
			return pam.Unsupported("CMYK", "save it as grey or RGB")
		case "":
			return pam.CutShort()
		}
	}
	if h.channels == 0 || h.channels == mostChannels || h.white == 0 {
		return pam.Damaged("it needs a MAXVAL, and a DEPTH from 1 to 4")
	}
	return nil
}

// colours leaves out the last of two or four channels, which is alpha.
func (h *header) colours() int { return h.channels - 1 + h.channels%2 }

// Decode reads the first picture of a file.
func Decode(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	s := newScanner(data)
	h, err := readHeader(s)
	if err != nil {
		return nil, err
	}
	if err := options.CheckSize(h.size.X, h.size.Y); err != nil {
		return nil, err
	}
	var body, rest []byte
	if h.text {
		body, err = h.readText(ctx, s, options)
		rest = s.data[s.offset:]
	} else {
		body, rest, err = h.readBinary(s)
	}
	if err != nil {
		return nil, err
	}
	another := Is(rest)
	if !another && newScanner(bytes.Trim(rest, "\x00")).skip() {
		return nil, h.format.Damaged("it holds more than the %d x %d pixels of its header", h.size.X, h.size.Y)
	}
	step := h.channels * h.sample.Bytes
	planes := pixels.Interleaved(body, h.sample, step, step*h.size.X, []int{0, 1, 2, 3}[:h.channels]...)
	picture := pixels.Picture{Size: h.size, White: float64(h.white), Description: h.describe(), Planes: planes[:h.colours()]}
	if h.channels > h.colours() {
		picture.Alpha = &planes[h.colours()]
	}
	result, err := picture.Raster(ctx, options)
	if err != nil {
		return nil, err
	}
	if h.white&(h.white+1) != 0 {
		result.White = h.white
	}
	if another {
		result.Warnings = append(result.Warnings, "only the first of its pictures is read")
	}
	if h.text && len(rest) == 0 {
		result.Warnings = append(result.Warnings, "the last line has no end, so the last sample may be cut short")
	}
	if h.format == pfm && math.Abs(h.scale) != 1 {
		result.Assumed = append(result.Assumed, fmt.Sprintf("samples are taken as stored, without the header's scale of %g", math.Abs(h.scale)))
	}
	pixels.Turn{FlipZ: h.format == pfm}.Apply(result)
	return result, nil
}

func (h *header) describe() string {
	parts := []string{string(h.format), fmt.Sprintf("%d levels of", h.white+1)}
	switch h.white {
	case 0:
		parts[1] = h.sample.String()
	case math.MaxUint8, math.MaxUint16:
		parts[1] = fmt.Sprintf("%d-bit", 8*h.sample.Bytes)
	}
	parts[1] += map[int]string{1: " grey", 3: " RGB"}[h.colours()]
	if h.text {
		parts = append(parts, "text")
	}
	return strings.Join(parts, ", ")
}

// readBinary returns whole bytes for each sample, and what follows them in the file.
func (h *header) readBinary(s *scanner) (body, rest []byte, err error) {
	rowBytes := h.size.X * h.channels * h.sample.Bytes
	if h.format == pbm {
		rowBytes = (h.size.X + 7) / 8
	}
	length := rowBytes * h.size.Y
	if body = s.body(length); len(body) < length {
		return nil, nil, h.format.CannotHold(h.size)
	}
	body, rest = body[:length], body[length:]
	switch {
	case h.format == pbm:
		levels := make([]byte, h.size.X*h.size.Y)
		for z := range h.size.Y {
			pixels.Widen(levels[z*h.size.X:][:h.size.X], body[z*rowBytes:], 1)
		}
		for i := range levels {
			levels[i] ^= 1 // a set bit is black
		}
		body = levels
	case h.format != pfm && h.white != 1<<(8*h.sample.Bytes)-1:
		white := binary.BigEndian.AppendUint16(nil, uint16(h.white))[2-h.sample.Bytes:]
		for sample := range slices.Chunk(body, len(white)) {
			if bytes.Compare(sample, white) > 0 {
				return nil, nil, h.format.Damaged("a sample is above %d, its value for white", h.white)
			}
		}
	}
	return body, rest, nil
}

// readText returns the samples as a binary PGM or PPM would hold them.
func (h *header) readText(ctx context.Context, s *scanner, options raster.Options) ([]byte, error) {
	count := h.size.X * h.size.Y * h.channels
	if len(s.data)-s.offset < count {
		return nil, h.format.CannotHold(h.size)
	}
	body := make([]byte, 0, count*h.sample.Bytes)
	for i := range count {
		if i%(1<<20) == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			options.Progress.Report(float64(i) / float64(count))
		}
		if !s.skip() {
			return nil, h.format.CannotHold(h.size)
		}
		var word []byte
		if h.format == pbm { // its digits need no space between them
			word = s.data[s.offset:][:1]
			s.offset++
		} else {
			word = s.word()
		}
		value, ok := whole(word, h.white)
		switch {
		case !ok:
			return nil, h.format.Damaged("%.20q on line %d is not a whole number from 0 to %d", word, s.line(), h.white)
		case h.format == pbm:
			body = append(body, byte(1-value))
		case h.sample.Bytes == 1:
			body = append(body, byte(value))
		default:
			body = binary.BigEndian.AppendUint16(body, uint16(value))
		}
	}
	return body, nil
}
