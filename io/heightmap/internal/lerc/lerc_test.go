package lerc

import (
	"encoding/binary"
	"image"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
)

// The tests of package tiff compare values with GDAL's. These get past the checksum, which stops every change there.

func blobs(t testing.TB) (all [][]byte) {
	for _, file := range pixeltest.LoadAll(t, "../tiff/testdata/lerc-*.tif") {
		for !Is(file) {
			file = file[1:]
		}
		all = append(all, file)
	}
	return all
}

// decodeAsItSays gives a blob the length and checksum that it should have, and takes its word for its shape.
func decodeAsItSays(blob []byte) error {
	var h header
	_, err := binary.Decode(blob, binary.LittleEndian, &h)
	if err != nil || min(h.Rows, h.Columns, h.Depth) < 1 || max(h.Rows, h.Columns) > 64 || h.Depth > 4 || uint32(h.Type) > 7 {
		return errBroken
	}
	blob = slices.Clone(blob)
	binary.LittleEndian.PutUint32(blob[34:], uint32(len(blob)))
	binary.LittleEndian.PutUint32(blob[10:], fletcher(blob[14:]))
	shape := Shape{image.Pt(int(h.Columns), int(h.Rows)), int(h.Depth), types[h.Type]}
	return Decode(make([]byte, int(h.Rows*h.Columns*h.Depth)*shape.Sample.Bytes), blob, shape)
}

func TestCutShort(t *testing.T) {
	const padding = 4 // after Huffman codes
	for _, blob := range blobs(t) {
		if err := decodeAsItSays(blob); err != nil {
			t.Error(err)
		}
		for length := range len(blob) - padding {
			if decodeAsItSays(blob[:length]) == nil {
				t.Fatalf("%d of %d bytes were accepted", length, len(blob))
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, blob := range blobs(f) {
		f.Add(blob)
	}
	f.Fuzz(func(t *testing.T, blob []byte) {
		if err := decodeAsItSays(blob); err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("several lines: %v", err)
		}
	})
}
