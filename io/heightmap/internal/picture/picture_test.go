package picture_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap/internal/picture"
	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/mesh/meshtest"
)

var (
	gifs  = pixeltest.Decoder(picture.DecodeGIF)
	webps = pixeltest.Decoder(picture.DecodeWebP)
	jpegs = pixeltest.Decoder(picture.DecodeJPEG)

	gifRecipes      = []string{"gif", "gif87", "-interlace Line gif", "-colors 5 gif", "( +clone -flip ) gif"}
	losslessRecipes = []string{"-define webp:lossless=true webp", "-colors 9 -define webp:lossless=true webp"}
	lossyRecipes    = []string{"webp", "-colorspace Gray webp", "-alpha set -channel A -evaluate set 50% +channel webp"}
)

func TestGIFMatchesImageMagick(t *testing.T) {
	gifs.MatchRecipes(t, 0, gifRecipes...)
	gifs.MatchMagick(t, pixeltest.Load(t, meshtest.SharedHeightmap(t, "nttcity_river_pal_128.gif")), "gif", 0)
}

func TestTransparentGIFKeepsItsColour(t *testing.T) {
	frame := &image.Paletted{Pix: []byte{0, 1, 1, 0}, Stride: 2, Rect: image.Rect(0, 0, 2, 2), Palette: color.Palette{color.Transparent, color.White}}
	var file bytes.Buffer
	meshtest.Must(t, gif.Encode(&file, frame, nil))
	data := file.Bytes()
	copy(data[13:], "\x33\x33\x33") // the first colour
	got := gifs.Must(t, data)
	pixeltest.Compare(t, got, []float64{0.2, 1, 1, 0.2}, 0)
	if len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "transparency") {
		t.Errorf("warnings are %q", got.Warnings)
	}
}

func TestWebPMatchesImageMagick(t *testing.T) {
	webps.MatchRecipes(t, 0, losslessRecipes...)
	webps.MatchRecipes(t, 257, lossyRecipes...) // decoders may round differently
	webps.Refuses(t, pixeltest.Samples(t, "( +clone -flip ) webp")[0], "animation")
}

func TestJPEGIsTurnedAsItsOrientationSays(t *testing.T) {
	data := pixeltest.Convert(t, pixeltest.Source(t, 37, 21), "-colorspace Gray jpg")
	const segment = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	for orientation := range byte(8) {
		jpegs.MatchMagick(t, slices.Concat(data[:2], []byte(segment), []byte{orientation + 1, 0, 0, 0, 0, 0, 0}, data[2:]), "jpg", 257)
	}
}

func TestCutShort(t *testing.T) {
	gifs.CutShort(t, pixeltest.Samples(t, gifRecipes...)...)
	webps.CutShort(t, pixeltest.Samples(t, append(losslessRecipes, lossyRecipes...)...)...)
}

func FuzzGIF(f *testing.F) { gifs.Fuzz(f, pixeltest.Samples(f, gifRecipes...)...) }

func FuzzWebP(f *testing.F) {
	webps.Fuzz(f, pixeltest.Samples(f, append(losslessRecipes, lossyRecipes...)...)...)
}
