package bmp_test

import (
	"encoding/binary"
	"testing"

	"terrain-editor/io/heightmap/internal/bmp"
	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/mesh/meshtest"
)

var decoder = pixeltest.Decoder(bmp.Decode)

var recipes = []string{
	"bmp", "bmp2", "bmp3", "-alpha set bmp", "-colors 40 -type Palette -compress RLE bmp3", "-colors 40 -type Palette -compress None bmp",
	"-colors 12 -type Palette bmp", "-colors 40 -type Palette bmp2", "-monochrome bmp", "-colorspace Gray -depth 8 bmp",
}

// file returns a 5 x 2 picture whose palette is 255 - index, in 16 colours.
func file(height, bits, compression int32, body string) []byte {
	data, _ := binary.Append([]byte("BM"), binary.LittleEndian, []int32{0, 0, 54 + 64, 40, 5, height, 1 | bits<<16, compression, 0, 0, 0, 16, 0})
	for i := range byte(16) {
		data = append(data, 255-i, 255-i, 255-i, 0)
	}
	return append(data, body...)
}

// handMade are kinds that ImageMagick does not write, with their indices from the top left.
var handMade = []struct {
	data    []byte
	indices []float64
}{
	{file(2, 4, 2, "\x05\x12\x00\x00"+"\x00\x05\x34\x56\x70\x00\x00\x01"), []float64{3, 4, 5, 6, 7, 1, 2, 1, 2, 1}},
	{file(2, 8, 1, "\x02\x09\x00\x02\x00\x01"+"\x00\x03\x04\x05\x06\x00\x00\x01"), []float64{0, 0, 4, 5, 6, 9, 9, 0, 0, 0}},
	{file(-2, 4, 0, "\x12\x34\x50\x00\x67\x89\xa0\x00"), []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}},
}

func samples(t testing.TB) [][]byte {
	files := pixeltest.Samples(t, append(recipes, "-define bmp:subtype=RGB565 bmp")...)
	for _, test := range handMade {
		files = append(files, test.data)
	}
	return files
}

func TestMatchesImageMagick(t *testing.T) {
	decoder.MatchRecipes(t, 0, recipes...)
	// ImageMagick widens five bits by repeating them, which rounds differently.
	decoder.MatchRecipes(t, 257, "-define bmp:subtype=RGB565 bmp", "-define bmp:subtype=RGB555 bmp", "-alpha set -define bmp:subtype=ARGB1555 bmp")
}

func TestPublicFile(t *testing.T) {
	decoder.MatchMagick(t, pixeltest.Load(t, meshtest.SharedHeightmap(t, "irrlicht_terrain_rle8_256.bmp")), "bmp", 0)
}

func TestHandMadeFiles(t *testing.T) {
	for _, test := range handMade {
		var want []float64
		for _, index := range test.indices {
			want = append(want, (255-index)/255)
		}
		pixeltest.Compare(t, decoder.Must(t, test.data), want, 0)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	decoder.Refuses(t, file(2, 8, 1, "\x05\x20\x00\x01"), "outside its palette")
	decoder.Refuses(t, file(2, 8, 1, "\x20\x01\x00\x01"), "leaves the picture")
	decoder.Refuses(t, file(60000, 8, 1, "\x00\x01"), "cannot hold")
	decoder.Refuses(t, file(2, 0, 4, ""), "compression 4")
}

func TestCutShort(t *testing.T) { decoder.CutShort(t, samples(t)...) }

func FuzzDecode(f *testing.F) { decoder.Fuzz(f, samples(f)...) }
