package verify

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh/meshtest"
)

func encodePNG(t *testing.T, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	meshtest.Must(t, png.Encode(&file, picture))
	return file.Bytes()
}

// newSplatSpecimen exports a picture whose colours lie under an alpha of zero.
func newSplatSpecimen(t *testing.T, width, height int) *specimen {
	t.Helper()
	splat, path := image.NewNRGBA64(image.Rect(0, 0, width, height)), filepath.Join(t.TempDir(), "splat.png")
	for i := range width * height {
		splat.SetNRGBA64(i%width, i/width, color.NRGBA64{R: uint16(i * 7919), B: uint16(i)})
	}
	meshtest.Must(t, os.WriteFile(path, encodePNG(t, splat), 0o666))
	return newSpecimen(t, export.Settings{Format: export.R16, LODs: 1, Images: []string{path}})
}

func TestAChangedEdgeOfAnImageIsFound(t *testing.T) {
	for _, perCell := range []int{1, 3} {
		s := newSplatSpecimen(t, 43*perCell+1, 38*perCell+1)
		s.expectNone(&s.source)
		name := s.entry(middle).Images[0]
		picture, err := png.Decode(bytes.NewReader(s.read(name)))
		meshtest.Must(t, err)
		splat := picture.(*image.NRGBA64)
		splat.Pix[splat.PixOffset(0, 5*perCell)+1] ^= 1 // the least bit of red
		s.replace(name, encodePNG(t, splat))
		s.expect(nil, middle, name, "west seam", "sample (16, 21)")
	}
}

func TestSlicesOfATextureMustBeEquallyLong(t *testing.T) {
	s := newSplatSpecimen(t, 86, 76)
	s.expectNone(&s.source)
	name := s.entry(middle).Images[0]
	s.replace(name, encodePNG(t, image.NewGray(image.Rect(0, 0, 31, 32))))
	s.expect(nil, middle, name, "north seam", "31 and 32 pixels")
}

func TestMapsAreComparedWithTheSource(t *testing.T) {
	s := newSpecimen(t, export.Settings{Format: export.R16, LODs: 1, Normals: export.GreenDown, Slopes: true})
	entry := s.entry(middle)
	s.Green = "up"
	s.saveManifest()
	s.expect(&s.source, middle, entry.Normals, "the source gives")

	s.Green = "down"
	s.changePixel(entry.Normals, 3, 7)
	s.changePixel(entry.Slope, 9, 2)
	s.expectNone(nil)
	s.expect(&s.source, middle, entry.Normals, "sample (19, 23)")
	s.expect(&s.source, middle, entry.Slope, "sample (25, 18)")
}
