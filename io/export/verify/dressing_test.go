package verify

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"slices"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// twoTints has one prop in the middle patch.
var twoTints = export.Dressing{
	Cover: splat.Cover{Materials: []splat.Material{
		{Name: "red", Metres: 1, Tint: [3]float32{1, 0, 0}},
		{Name: "blue", Metres: 1, Tint: [3]float32{0, 0, 1}, Slope: &splat.Band{Low: 60, High: 90, Fade: 50}},
	}},
	Props: []export.Prop{{Model: "builtin:rock", X: 41.3, Z: 70.9, Lift: 2, Scale: 1}},
}

// spoil has a file damaged while check runs.
func (s *specimen) spoil(name string, data []byte, check func()) {
	sound := s.read(name)
	s.replace(name, data)
	check()
	s.replace(name, sound)
}

// nudged returns a PNG with amounts added to the channels of one pixel.
func (s *specimen) nudged(name string, x, y int, amounts ...byte) []byte {
	picture, err := png.Decode(bytes.NewReader(s.read(name)))
	meshtest.Must(s, err)
	var pixel []byte
	switch p := picture.(type) {
	case *image.NRGBA:
		pixel = p.Pix[p.PixOffset(x, y):]
	case *image.RGBA:
		pixel = p.Pix[p.PixOffset(x, y):]
	}
	for i, amount := range amounts {
		pixel[i] += amount
	}
	return encodePNG(s.T, picture)
}

func TestFaultsInSplatMapsAndColoursAreFound(t *testing.T) {
	s := newDressedSpecimen(t, export.Settings{LODs: 1}, twoTints)
	s.expectNone(&s.source)
	entry := s.entry(middle)
	for _, c := range []struct {
		name    string
		data    []byte
		phrases []string
	}{
		{entry.Splat[0], s.nudged(entry.Splat[0], 3, 5, 1), []string{"pixel (3, 5)", "not 255"}},
		{entry.Splat[0], s.nudged(entry.Splat[0], 3, 5, 255, 0, 0, 1), []string{"does not exist"}},
		{entry.Splat[0], s.nudged(entry.Splat[0], 0, 5, 128, 128), []string{"west seam", "sample (16, 21)"}},
		{entry.Splat[0], s.read(entry.Colour), []string{"17 x 17"}},
		{entry.Colour, s.nudged(entry.Colour, 9, 0, 0, 1), []string{"colour/", "north seam"}},
	} {
		s.spoil(c.name, c.data, func() { s.expect(nil, middle, c.phrases...) })
	}
	s.Files = slices.DeleteFunc(s.Files, func(f fileEntry) bool { return f.File == s.Materials[1].Normal })
	entry.Splat, entry.Colour = nil, ""
	s.saveManifest()
	s.expect(nil, nowhere, "1_blue_normal.png", "no hash")
	s.expect(nil, middle, "0 splat maps")
	s.expect(nil, middle, "no colour texture")
}

func TestMisplacedPropsAreFound(t *testing.T) {
	for _, format := range []export.Format{export.GLB, export.OBJ, export.R32} {
		s := newDressedSpecimen(t, export.Settings{Format: format, LODs: 1, Centre: true}, export.Dressing{Props: twoTints.Props})
		s.expectNone(&s.source)
		name, source := s.entry(middle).Props, &s.source
		if format.IsMesh() {
			source = nil
		}
		for phrase, edit := range map[string]func(p *prop){
			"0.01 m off the ground": func(p *prop) { p.Position[1] += 0.01 },
			"0.02 m off the ground": func(p *prop) { p.Position[1], p.Floats = p.Position[1]-0.02, true },
			"outside the patch":     func(p *prop) { p.Position[0] -= 10 },
			"of model 1":            func(p *prop) { p.Model = 1 },
			"scale of 0":            func(p *prop) { p.Scale = 0 },
			"unknown collision":     func(p *prop) { p.Collision = "soft" },
		} {
			var props []prop
			meshtest.Must(t, json.Unmarshal(s.read(name), &props))
			edit(&props[0])
			data, err := json.Marshal(props)
			meshtest.Must(t, err)
			s.spoil(name, data, func() { s.expect(source, middle, phrase) })
		}
		s.spoil(name, []byte("[{"), func() { s.expect(source, middle, "not a list") })
	}
}
