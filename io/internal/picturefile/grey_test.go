package picturefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"slices"
	"testing"

	"terrain-editor/mesh/meshtest"
)

// checkGreyPNG reports whether GreyPNG takes a file, and fails if image/png then makes anything else of it.
func checkGreyPNG(t *testing.T, data []byte) bool {
	t.Helper()
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.Width*config.Height > 1<<16 {
		return false
	}
	got := GreyPNG(data, bytes.NewReader(data))
	if got == nil {
		return false
	}
	want, err := png.Decode(bytes.NewReader(data))
	meshtest.Must(t, err)
	for i := range config.Width * config.Height {
		if x, y := i%config.Width, i/config.Width; got.At(x, y) != want.At(x, y) {
			t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got.At(x, y), want.At(x, y))
		}
	}
	return true
}

func chunk(kind string, contents []byte) []byte {
	data := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(contents))), kind...), contents...)
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data[4:]))
}

func TestGreyPNGTakesOnlyWhatGoReadsAlike(t *testing.T) {
	const header, frame = 33, 12
	for i, data := range specimens(t) {
		grey := i == 0 || i == 2
		if checkGreyPNG(t, data) != grey {
			t.Fatalf("specimen %d: being taken should be %t", i, grey)
		} else if !grey {
			continue
		}
		head, pixels, end := data[:header], data[header+8:len(data)-frame-4], data[len(data)-frame:]
		first, second, note := chunk("IDAT", pixels[:9]), chunk("IDAT", pixels[9:]), chunk("tEXt", []byte("a\x00b"))
		for n, chunks := range [][][]byte{
			{note, first, second, note}, // the only one to be taken
			{first, note, second}, {first}, {chunk("tRNS", []byte{0, 0}), first, second}, {chunk("PLTE", []byte{0, 0, 0}), first, second},
		} {
			if checkGreyPNG(t, slices.Concat(head, slices.Concat(chunks...), end)) != (n == 0) {
				t.Errorf("specimen %d with chunks %d is judged wrongly", i, n)
			}
		}
		for at := range data {
			flipped := slices.Clone(data)
			if flipped[at] ^= 1 << (at % 8); checkGreyPNG(t, data[:at]) || checkGreyPNG(t, flipped) {
				t.Fatalf("specimen %d is taken when cut or damaged at byte %d", i, at)
			}
		}
		for at := range pixels { // behind a sound checksum of the chunk
			flipped := slices.Clone(pixels)
			flipped[at] ^= 1 << (at % 8)
			checkGreyPNG(t, slices.Concat(head, chunk("IDAT", flipped), end))
		}
	}
}
