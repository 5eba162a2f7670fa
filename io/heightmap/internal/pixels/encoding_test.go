package pixels_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap/internal/picture"
	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/meshtest"
)

const side = 64

// ground runs from 0 to 1.
func ground(i int) float64 {
	return 0.5 + 0.5*math.Sin(float64(i%side)/19)*math.Cos(float64(i/side)/13)
}

// read returns the heights of a picture whose pixels are 65536R + 256G + B.
func read(t *testing.T, encoding raster.Encoding, at func(i int) int) *raster.Raster {
	var rgb []byte
	for i := range side * side {
		rgb = append(rgb, byte(at(i)>>16), byte(at(i)>>8), byte(at(i)))
	}
	p := pixels.Picture{Size: image.Pt(side, side), White: 255, Planes: pixels.Interleaved(rgb, pixels.Byte, 3, 3*side, 0, 1, 2)}
	result, err := p.Raster(t.Context(), raster.Options{Encoding: encoding})
	meshtest.Must(t, err)
	return result
}

func TestEncodingsAreSuggestedAndRead(t *testing.T) {
	for _, test := range []struct {
		encoding        raster.Encoding
		zero, unit      float64
		lowest, highest float64
	}{
		{raster.TerrainRGB, 100000, 10, 2, 9}, {raster.TerrainRGB, 100000, 10, 1000, 4800}, {raster.TerrainRGB, 100000, 10, -6000, -5000},
		{raster.Terrarium, 1 << 23, 256, 2, 9}, {raster.Terrarium, 1 << 23, 256, 600, 700}, {raster.Terrarium, 1 << 23, 256, -2000, 4800},
		{raster.RGB24, 0, 1<<24 - 1, 0.01, 0.1}, {raster.RGB24, 0, 1<<24 - 1, 0.2, 0.7},
	} {
		want := make([]float64, side*side)
		for i := range want {
			want[i] = test.lowest + (test.highest-test.lowest)*ground(i)
		}
		at := func(i int) int { return int(math.Round(want[i]*test.unit + test.zero)) }
		unasked := read(t, "", at)
		if unasked.Suggested != test.encoding || !unasked.Colour || !strings.Contains(unasked.Warnings[0], "--encoding "+string(test.encoding)) {
			t.Errorf("%+v: got %+v", test, unasked)
		}
		asked := read(t, test.encoding, at)
		pixeltest.Compare(t, asked, want, 0.51/test.unit)
		if asked.Metres != (test.encoding != raster.RGB24) || len(asked.Warnings)+len(read(t, raster.Gray, at).Warnings) > 0 {
			t.Errorf("%+v: got %+v", test, asked)
		}
	}
}

func TestOrdinaryColoursGetNoSuggestion(t *testing.T) {
	for name, at := range map[string]func(v int) int{
		"tinted":     func(v int) int { return v<<16 | v*9/10<<8 | v/2 },
		"red to sky": func(v int) int { return v<<16 | (255-v)<<8 | (255 - v) },
		"green":      func(v int) int { return v << 8 },
		"normals":    func(v int) int { return (110+v/8)<<16 | (140-v/8)<<8 | 255 },
	} {
		got := read(t, "", func(i int) int { return at(int(255 * ground(i))) })
		if got.Suggested != "" || !strings.Contains(got.Warnings[0], "--encoding") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestGreyIgnoresAnEncodingAndSaysSo(t *testing.T) {
	got := read(t, raster.Terrarium, func(i int) int { return i % 256 * 0x10101 })
	if got.Metres || got.Colour || !strings.Contains(got.Warnings[0], "ignored") {
		t.Errorf("got %+v", got)
	}
}

func TestPublicFiles(t *testing.T) {
	for name, want := range map[string]struct {
		encoding  raster.Encoding
		low, high float64
	}{
		"fuji_terrain_rgb_512.png":                    {raster.TerrainRGB, 13.7, 3751},
		"gameplay3d_racer_packed_rgb24_1034x1017.png": {raster.RGB24, 0, 1},
	} {
		got, err := picture.DecodePNG(t.Context(), pixeltest.Load(t, meshtest.SharedHeightmap(t, name)), raster.Options{Encoding: want.encoding})
		meshtest.Must(t, err)
		values := pixeltest.Values(got)
		if got.Suggested != want.encoding || slices.Min(values) != want.low || slices.Max(values) != want.high {
			t.Errorf("%s: %g..%g, suggesting %q", name, slices.Min(values), slices.Max(values), got.Suggested)
		}
	}
}

func TestHalves(t *testing.T) {
	plane := pixels.Plane{Data: []byte{0x3c, 0, 0xc1, 0, 0, 1, 0x7b, 0xff, 0xfc, 0, 0x7e, 0}, Type: pixels.Type{Kind: pixels.Float, Bytes: 2, BigEndian: true}, Step: 2}
	got := make([]float64, 6)
	plane.Read(got, 0, 0)
	if !slices.Equal(got[:5], []float64{1, -2.5, 0x1p-24, 65504, math.Inf(-1)}) || !math.IsNaN(got[5]) {
		t.Errorf("got %v", got)
	}
}
