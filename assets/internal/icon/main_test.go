package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"testing"

	"terrain-editor/assets"
)

func TestTheBuiltInIconIsUpToDate(t *testing.T) {
	stored, err := png.Decode(bytes.NewReader(assets.Icon))
	if err != nil {
		t.Fatal(err)
	}
	fresh, differing := paint(stored.Bounds().Dx()), 0
	for y := range fresh.Rect.Dy() {
		for x := range fresh.Rect.Dx() {
			if stored.At(x, y) != fresh.At(x, y) {
				differing++
			}
		}
	}
	if differing > 100 { // a few may round another way on another processor
		t.Errorf("%d pixels differ; run go generate ./assets", differing)
	}
}

func TestEachEntryOfAnICOLeadsToItsPicture(t *testing.T) {
	sides := []int{16, 256, 48}
	data, err := encodeICO(sides...)
	if err != nil {
		t.Fatal(err)
	}
	for i, side := range sides {
		entry := data[6+16*i:]
		length, offset := binary.LittleEndian.Uint32(entry[8:]), binary.LittleEndian.Uint32(entry[12:])
		picture, err := png.Decode(bytes.NewReader(data[offset : offset+length]))
		if err != nil || picture.Bounds().Dx() != side || entry[0] != byte(side) {
			t.Errorf("entry %d: %v, %v", i, entry[:16], err)
		}
	}
}
