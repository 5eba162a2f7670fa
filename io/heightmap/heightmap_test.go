package heightmap_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// levels makes each height equal to its 16-bit level.
var levels = heightmap.Options{Range: &mesh.Range{High: 65535}}

func encodePNG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	meshtest.Must(t, png.Encode(&data, picture))
	return data.Bytes()
}

func encodeJPEG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	meshtest.Must(t, jpeg.Encode(&data, picture, nil))
	return data.Bytes()
}

// pattern is a 16-bit picture in which neighbouring pixels all differ.
func pattern(width, height int) *image.Gray16 {
	picture := image.NewGray16(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetGray16(i%width, i/width, color.Gray16{Y: uint16(i * 7919)})
	}
	return picture
}

func decode(t testing.TB, data []byte, options heightmap.Options) *heightmap.Heightmap {
	t.Helper()
	result, err := heightmap.Decode(t.Context(), data, options)
	meshtest.Must(t, err)
	return result
}

func samples(t meshtest.Failer, h *heightmap.Heightmap) []float32 {
	t.Helper()
	return meshtest.Samples(t, mesh.NewSurface(h.Heights, h.Spacing))
}

func TestEveryPixelKeepsItsPlaceAndAllSixteenBits(t *testing.T) {
	for _, size := range []image.Point{{2, 2}, {80, 4000}, {2500, 3}, {300, 270}} {
		picture := pattern(size.X, size.Y)
		result := decode(t, encodePNG(t, picture), levels)
		if result.Heights.Size() != size || result.Description != "PNG, 16-bit grey" || len(result.Warnings) > 0 {
			t.Fatalf("%v: got %v, %q, %q", size, result.Heights.Size(), result.Description, result.Warnings)
		}
		for i, got := range samples(t, result) {
			if want := picture.Gray16At(i%size.X, i/size.X).Y; got != float32(want) {
				t.Fatalf("%v: sample %d is %g, want %d", size, i, got, want)
			}
		}
	}
}

func TestColourBecomesHeight(t *testing.T) {
	square := image.Rect(0, 0, 2, 2)
	deep := image.NewNRGBA64(square)
	deep.SetNRGBA64(0, 0, color.NRGBA64{R: 1000, G: 1000, B: 1000, A: 0x8000})
	deep.SetNRGBA64(1, 0, color.NRGBA64{R: 1000, G: 1000, B: 1000})
	deep.SetNRGBA64(0, 1, color.NRGBA64{B: 1, A: 0xffff})
	palette := image.NewPaletted(square, color.Palette{color.NRGBA{R: 200, G: 200, B: 200}, color.NRGBA{R: 3, A: 255}})
	palette.Pix[1] = 1
	tests := []struct {
		name     string
		data     []byte
		heights  []float32
		warnings []string
	}{
		{"16-bit RGBA", encodePNG(t, deep), []float32{1000, 1000, 1.0 / 3, 0}, []string{"channels differ", "transparency"}},
		{"palette", encodePNG(t, palette), []float32{200 * 257, 257, 200 * 257, 200 * 257},
			[]string{"channels differ", "transparency", "8-bit heights make steps of 257 m"}},
		{"8 bits stored in 16", encodePNG(t, &image.Gray16{Pix: []byte{0, 0, 1, 1, 2, 2, 9, 9}, Stride: 4, Rect: square}),
			[]float32{0, 257, 514, 9 * 257}, []string{"8-bit heights"}},
		{"flat", encodePNG(t, image.NewGray(square)), []float32{0, 0, 0, 0}, []string{"flat"}},
		{"JPEG", encodeJPEG(t, image.NewGray(square)), []float32{0, 0, 0, 0}, []string{"ripples", "flat"}},
		{"upright JPEG", withOrientation(encodeJPEG(t, image.NewGray(square)), 1), []float32{0, 0, 0, 0}, []string{"ripples", "flat"}},
		{"turned JPEG", withOrientation(encodeJPEG(t, image.NewGray(square)), 6), []float32{0, 0, 0, 0}, []string{"ripples", "flat"}},
	}
	for _, test := range tests {
		result := decode(t, test.data, levels)
		if diff := cmp.Diff(test.heights, samples(t, result), cmpopts.EquateApprox(1e-7, 0)); diff != "" {
			t.Errorf("%s: %s", test.name, diff)
		}
		if !slices.EqualFunc(result.Warnings, test.warnings, strings.Contains) {
			t.Errorf("%s: warnings are %q, want %q", test.name, result.Warnings, test.warnings)
		}
	}
}

func withOrientation(data []byte, orientation byte) []byte {
	segment := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	return slices.Concat(data[:2], []byte(segment), []byte{orientation, 0, 0, 0, 0, 0, 0}, data[2:])
}

func TestScale(t *testing.T) {
	tests := []struct {
		size    image.Point
		options heightmap.Options
		spacing mesh.Spacing
		heights mesh.Range
	}{
		{image.Pt(128, 128), heightmap.Options{}, mesh.Spacing{X: 8, Z: 8}, mesh.Range{High: 127}},
		{image.Pt(2, 1001), heightmap.Options{}, mesh.Spacing{X: 1, Z: 1}, mesh.Range{High: 125}},
		{image.Pt(1000, 2), heightmap.Options{}, mesh.Spacing{X: 2, Z: 2}, mesh.Range{High: 249.75}},
		{image.Pt(5, 9), heightmap.Options{WorldSize: 80}, mesh.Spacing{X: 10, Z: 10}, mesh.Range{High: 10}},
		{image.Pt(5, 9), heightmap.Options{Spacing: mesh.Spacing{X: 6, Z: 1}}, mesh.Spacing{X: 6, Z: 1}, mesh.Range{High: 3}},
		{image.Pt(2, 2), heightmap.Options{Range: &mesh.Range{Low: -5, High: -1}}, mesh.Spacing{X: 1024, Z: 1024}, mesh.Range{Low: -5, High: -1}},
	}
	for _, test := range tests {
		picture := image.NewGray(image.Rectangle{Max: test.size})
		picture.Pix[0] = 255
		result := decode(t, encodePNG(t, picture), test.options)
		found := mesh.NewSurface(result.Heights, result.Spacing).Range()
		if result.Spacing != test.spacing || result.Range != test.heights || found != test.heights {
			t.Errorf("%v: got spacing %v, range %v, heights %v; want %v, %v", test.size, result.Spacing, result.Range, found, test.spacing, test.heights)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	data := encodePNG(t, pattern(4, 4))
	for _, options := range []heightmap.Options{
		{Range: &mesh.Range{}}, {Range: &mesh.Range{High: math.Inf(1)}},
		{Spacing: mesh.Spacing{X: 1}}, {Spacing: mesh.Spacing{X: 1, Z: 1}, WorldSize: 10},
		{WorldSize: -1}, {WorldSize: math.NaN()}, {WorldSize: 1e300},
	} {
		if _, err := heightmap.Decode(t.Context(), data, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestProgressAndCancel(t *testing.T) {
	data := encodePNG(t, pattern(600, 600))
	var seen []float64
	decode(t, data, heightmap.Options{Progress: func(fraction float64) { seen = append(seen, fraction) }})
	if !slices.IsSorted(seen) || len(seen) == 0 || seen[len(seen)-1] != 1 {
		t.Errorf("progress was %v", seen)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := heightmap.Decode(ctx, data, heightmap.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}
