package tga_test

import (
	"testing"

	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/io/heightmap/internal/tga"
	"terrain-editor/mesh/meshtest"
)

var decoder = pixeltest.Decoder(tga.Decode)

var recipes = []string{
	"tga", "-orient TopLeft tga", "-orient BottomLeft tga", "-orient BottomRight tga",
	"-orient TopLeft -compress RLE tga", "-orient TopLeft -alpha set -compress RLE tga",
	"-orient TopLeft -colorspace Gray tga", "-orient TopLeft -colorspace Gray -compress RLE tga",
	"-orient TopLeft -colors 40 -type Palette tga", "-orient TopLeft -colors 40 -type Palette -compress RLE tga",
}

func TestMatchesImageMagick(t *testing.T) {
	decoder.MatchRecipes(t, 0, recipes...)
	decoder.MatchRecipes(t, 257, "-orient TopLeft -depth 5 tga")
}

func TestPublicFile(t *testing.T) {
	got := decoder.Must(t, pixeltest.Load(t, meshtest.SharedHeightmap(t, "urho3d_flat_rgba8_129.tga")))
	pixeltest.Compare(t, got, make([]float64, 129*129), 0)
}

// grey returns a 2 x 2 picture.
func grey(kind, bits, descriptor byte, body string) []byte {
	return append([]byte{0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor}, body...)
}

func TestOriginsAndDepths(t *testing.T) {
	for _, data := range [][]byte{
		grey(3, 8, 0x00, "\x33\xff\x00\x66"), grey(3, 8, 0x10, "\xff\x33\x66\x00"),
		grey(3, 8, 0x20, "\x00\x66\x33\xff"), grey(3, 8, 0x30, "\x66\x00\xff\x33"),
		grey(3, 16, 0x20, "\x00\x00\x66\x66\x33\x33\xff\xff"), grey(3, 16, 0x28, "\x00\x01\x66\x02\x33\x03\xff\x04"),
		grey(11, 8, 0x20, "\x80\x00\x02\x66\x33\xff"),
	} {
		pixeltest.Compare(t, decoder.Must(t, data), []float64{0, 0.4, 0.2, 1}, 0)
	}
	decoder.Refuses(t, grey(11, 8, 0, "\x84\x00"), "leaves the picture")
}

func TestHeaderlessHeightsAreNotTakenForTGA(t *testing.T) {
	for _, head := range [][]byte{
		make([]byte, 18),
		{0, 0, 2, 0, 3, 0, 5, 0, 7, 0, 9, 0, 12, 0, 14, 0, 16, 0},
		{1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8},
	} {
		if tga.Is(head) {
			t.Errorf("%v passes", head)
		}
	}
}

func TestCutShort(t *testing.T) { decoder.CutShort(t, pixeltest.Samples(t, recipes...)...) }

func FuzzDecode(f *testing.F) { decoder.Fuzz(f, pixeltest.Samples(f, recipes...)...) }
