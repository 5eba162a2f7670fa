package verify

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func (s *specimen) changePixel(name string, x, y int) {
	picture, err := png.Decode(bytes.NewReader(s.read(name)))
	meshtest.Must(s, err)
	red, _, _, _ := picture.At(x, y).RGBA()
	picture.(draw.Image).Set(x, y, color.Gray16{uint16(red) ^ 0x100})
	s.replace(name, encodePNG(s.T, picture))
}

func TestAChangedEdgeIsFoundInEveryFormat(t *testing.T) {
	for _, format := range []export.Format{export.PNG, export.R16, export.R32, export.EXR} {
		s := newSpecimen(t, export.Settings{Format: format, LODs: 1, TileRange: mesh.Range{Low: -500, High: 500}})
		// The tile comes from an export of ground that differs at one sample of its west edge.
		field := s.source.Field()
		meshtest.Must(t, field.Write(image.Rect(16, 21, 17, 22), []float32{field.At(16, 21) + 0.1}))
		other := &specimen{T: t, dir: t.TempDir()}
		settings := export.Settings{Format: format, Patch: 16, LODs: 1, TileRange: mesh.Range{Low: -500, High: 500}}
		_, err := export.Write(t.Context(), other.dir, mesh.NewSurface(field, s.source.Spacing()), export.Options{Settings: settings})
		meshtest.Must(t, err)
		name := s.entry(middle).Heights[0].File
		s.replace(name, other.read(name))
		s.expect(nil, middle, name, "west seam", "patch (0, 1)", "sample (16, 21)")
		s.expect(&s.source, middle, name, "sample (16, 21) is at")
	}
}

func TestTilesMayBeOnlyHalfAStepFromTheSource(t *testing.T) {
	s := newSpecimen(t, export.Settings{Format: export.R16, LODs: 1})
	step := (s.Tiles.Range[1] - s.Tiles.Range[0]) / s.Tiles.Scale
	if got := s.verify(&s.source).MaxError; got < 0.45*step || got > 0.501*step {
		t.Errorf("the error is %g of a step", got/step)
	}
	name := s.entry(middle).Heights[0].File
	data := s.read(name)
	data[2*(3*17+5)] ^= 1
	s.replace(name, data)
	s.expectNone(nil)
	s.expect(&s.source, middle, name, "sample (21, 19)")
}

func TestTheTopOfAnEnginesRangePassesButClippingDoesNot(t *testing.T) {
	ground := func(summit float32) mesh.Surface {
		heights := meshtest.Field(t, 33, 33, func(x, z int) float32 { return summit * float32(x/32*(z/32)) })
		return mesh.NewSurface(heights, mesh.Spacing{X: 1, Z: 1})
	}
	s := &specimen{T: t, dir: t.TempDir(), source: ground(320)}
	settings := export.Settings{Preset: export.Unity, TileRange: mesh.Range{High: 320}}
	_, err := export.Write(t.Context(), s.dir, s.source, export.Options{Settings: settings})
	meshtest.Must(t, err)
	s.expectNone(&s.source)
	s.expect(new(ground(320.001)), image.Pt(0, 0), "sample (32, 32)")
}

func TestChangedMipsAndMapsAreFound(t *testing.T) {
	s := newSpecimen(t, export.Settings{Format: export.PNG, Normals: export.GreenUp, Slopes: true})
	entry := s.entry(middle)
	s.changePixel(entry.Heights[2].File, 1, 0)
	s.changePixel(entry.Normals, 0, 7)
	s.changePixel(entry.Slope, 9, 0)
	s.expect(nil, middle, entry.Heights[2].File, "sample (20, 16)", "the level before")
	s.expect(nil, middle, entry.Heights[2].File, "sample (20, 16)", "north seam")
	s.expect(nil, middle, entry.Normals, "sample (16, 23)", "west seam")
	s.expect(nil, middle, entry.Slope, "sample (25, 16)", "north seam")

	s.replace(entry.Heights[0].File, s.read(entry.Heights[1].File))
	s.expect(nil, middle, entry.Heights[0].File, "9 x 9 pixels, and should have 17 x 17")
}

func TestTheWrongRowOrderIsFound(t *testing.T) {
	s := newSpecimen(t, export.Settings{Format: export.R32, LODs: 1})
	s.Tiles.SouthFirst = true
	s.saveManifest()
	s.expect(nil, middle, "north seam")
}
