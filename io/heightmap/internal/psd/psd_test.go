package psd_test

import (
	"encoding/binary"
	"testing"

	"terrain-editor/io/heightmap/internal/netpbm"
	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/io/heightmap/internal/psd"
)

var decoder = pixeltest.Decoder(psd.Decode)

var recipes = []string{
	"-compress None psd", "-compress RLE psd", "-depth 8 -compress RLE psd", "-depth 8 -compress None psb", "-compress RLE psb",
	"-colorspace Gray -compress RLE psd", "-colorspace Gray -depth 8 -alpha set psd",
	"( +clone -flip ) ( +clone -flop ) -compress RLE psd",
}

func TestMatchesImageMagick(t *testing.T) { decoder.MatchRecipes(t, 0, recipes...) }

// ImageMagick cannot read its own, so its PPM of the same colours stands in.
func TestPalette(t *testing.T) {
	files := pixeltest.Samples(t, "-colors 40 -depth 8 -type Palette psd", "-colors 40 -depth 8 -type Palette ppm")
	want := pixeltest.Values(pixeltest.Decoder(netpbm.Decode).Must(t, files[1]))
	pixeltest.Compare(t, decoder.Must(t, files[0]), want, 0)
}

// floats returns a grey document of 2 x 2 pixels and 32 bits, which ImageMagick does not write.
func floats(resources string) []byte {
	data := []byte("8BPS\x00\x01\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x02\x00\x00\x00\x02\x00\x20\x00\x01\x00\x00\x00\x00")
	data = append(binary.BigEndian.AppendUint32(data, uint32(len(resources))), resources+"\x00\x00\x00\x00\x00\x00"...)
	data, _ = binary.Append(data, binary.BigEndian, []float32{0, 0.25, -3, 1200.5})
	return data
}

const versionInfo = "8BIM\x03\xe8\x02ab\x00\x00\x00\x00\x01x\x00" + "8BIM\x04\x21\x00\x00\x00\x00\x00\x05\x00\x00\x00\x01"

func TestFloats(t *testing.T) {
	pixeltest.Compare(t, decoder.Must(t, floats(versionInfo+"\x01\x00")), []float64{0, 0.25, -3, 1200.5}, 0)
}

func TestRefusalsNameTheCause(t *testing.T) {
	decoder.Refuses(t, floats(versionInfo+"\x00\x00"), "Maximize Compatibility")
	lab := pixeltest.Samples(t, "psd")[0]
	lab[25] = 9 // the colour mode
	decoder.Refuses(t, lab, "Lab")
}

func TestCutShort(t *testing.T) {
	decoder.CutShort(t, append(pixeltest.Samples(t, recipes...), floats(""))...)
}

func FuzzDecode(f *testing.F) {
	decoder.Fuzz(f, append(pixeltest.Samples(f, recipes...), floats(versionInfo+"\x01\x00"))...)
}

func TestCMYKGivesItsColours(t *testing.T) {
	source := pixeltest.Source(t, 37, 21)
	want := pixeltest.Values(decoder.Must(t, pixeltest.Convert(t, source, "psd")))
	for recipe, tolerance := range map[string]float64{"-colorspace CMYK psd": 2.0 / 65535, "-colorspace CMYK -depth 8 -compress RLE psd": 2.0 / 255} {
		pixeltest.Compare(t, decoder.Must(t, pixeltest.Convert(t, source, recipe)), want, tolerance)
	}
}
