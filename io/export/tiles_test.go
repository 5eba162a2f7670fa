package export_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/export/verify"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// sliced is an export's folder, and what its manifest says of tiles.
type sliced struct {
	dir     string
	summary export.Summary
	Patch   int
	Tiles   struct {
		Range [2]float64
		Scale float64
	}
	Patches []struct {
		X, Z    int
		Heights []struct {
			File          string
			Width, Height int
		}
		Normals, Slope         string
		Images, Splat          []string
		Colour, Control, Props string
	}
	Materials []struct{ Name, Colour, Normal string }
	Models    []struct{ Name, File, Meta string }
}

func letterF(t *testing.T, width, height int) mesh.Surface {
	return mesh.NewSurface(meshtest.LetterF(t, width, height), mesh.Spacing{X: 2, Z: 2})
}

// slice exports and verifies. The sea is at 7.5 m.
func slice(t *testing.T, dir string, surface mesh.Surface, settings export.Settings) sliced {
	t.Helper()
	return sliceDressed(t, dir, surface, settings, export.Dressing{SeaLevel: 7.5})
}

func sliceDressed(t *testing.T, dir string, surface mesh.Surface, settings export.Settings, dressing export.Dressing) sliced {
	t.Helper()
	summary, err := export.Write(t.Context(), dir, surface, export.Options{Settings: settings, Dressing: dressing})
	meshtest.Must(t, err)
	report, err := verify.Folder(t.Context(), dir, verify.Options{Against: &surface})
	if err != nil || report.FailureCount > 0 {
		t.Fatalf("%+v does not verify: %v %v", settings, err, report.Failures)
	}
	s := sliced{dir: dir, summary: summary}
	meshtest.Must(t, json.Unmarshal([]byte(s.text(t, "manifest.json")), &s))
	return s
}

func (s sliced) text(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	meshtest.Must(t, err)
	return string(data)
}

func (s sliced) picture(t *testing.T, name string) image.Image {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(s.text(t, name)))
	meshtest.Must(t, err)
	return picture
}

// values returns the numbers in a height tile, in the file's order.
func (s sliced) values(t *testing.T, name string) (values []float64) {
	t.Helper()
	data := []byte(s.text(t, name))
	switch filepath.Ext(name) {
	case ".png":
		for level := range slices.Chunk(s.picture(t, name).(*image.Gray16).Pix, 2) {
			values = append(values, float64(binary.BigEndian.Uint16(level)))
		}
	case ".r32":
		for bits := range slices.Chunk(data, 4) {
			values = append(values, float64(math.Float32frombits(binary.LittleEndian.Uint32(bits))))
		}
	default:
		for level := range slices.Chunk(data, 2) {
			values = append(values, float64(binary.LittleEndian.Uint16(level)))
		}
	}
	return values
}

func TestTilesAndMipsHoldTheirSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 12 {
		size := image.Pt(2+random.IntN(60), 2+random.IntN(60))
		surface := mesh.NewSurface(meshtest.Rough(t, size.X, size.Y, uint64(i)), mesh.Spacing{X: 0.7, Z: 3})
		settings := export.Settings{Format: []export.Format{export.PNG, export.R16, export.R32, export.EXR}[i%4], Patch: 13 + random.IntN(30), LODs: 1 + i/2}
		s := slice(t, t.TempDir(), surface, settings)
		if settings.Format == export.EXR {
			continue // verify has read it with a decoder of its own
		}
		step := (s.Tiles.Range[1] - s.Tiles.Range[0]) / s.Tiles.Scale
		for _, p := range s.Patches {
			if len(p.Heights) != settings.LODs {
				t.Fatalf("%d mips, want %d", len(p.Heights), settings.LODs)
			}
			for level, mip := range p.Heights {
				for k, value := range s.values(t, mip.File) {
					want := surface.At(p.X*s.Patch+min(k%mip.Width<<level, s.Patch), p.Z*s.Patch+min(k/mip.Width<<level, s.Patch))
					if off := math.Abs(s.Tiles.Range[0] + value*step - float64(want)); off > 0.501*step || step == 1 && off > 0 {
						t.Fatalf("%v, %+v: sample %d of %s is %g m off", size, settings, k, mip.File, off)
					}
				}
			}
		}
	}
}

func TestGDALReadsTiles(t *testing.T) {
	surface := letterF(t, 33, 17)
	s := slice(t, t.TempDir(), surface, export.Settings{Format: export.PNG, Tiles: image.Pt(2, 1)})
	for _, p := range s.Patches {
		count := 0
		for line := range strings.Lines(meshtest.Program(t, "gdal_translate", "-q", "-of", "XYZ", filepath.Join(s.dir, p.Heights[0].File), "/vsistdout/")) {
			var x, z, level float64
			_, err := fmt.Sscan(line, &x, &z, &level)
			meshtest.Must(t, err)
			got := s.summary.TileRange.Low + level/65535*s.summary.TileRange.Span()
			if want := surface.At(16*p.X+int(x), int(z)); math.Abs(got-float64(want)) > 0.002 {
				t.Fatalf("tile %d has %g m at (%g, %g), want %g", p.X, got, x, z, want)
			}
			count++
		}
		if count != 17*17 {
			t.Fatalf("GDAL has %d samples", count)
		}
	}
}

func TestRangeHasHeadroomAndNeverClips(t *testing.T) {
	dir, field := t.TempDir(), meshtest.LetterF(t, 65, 65)
	surface := mesh.NewSurface(field, mesh.Spacing{X: 2, Z: 2})
	settings := export.Settings{Format: export.R16, Patch: 16, LODs: 1}
	if settings.TileRange = slice(t, dir, surface, settings).summary.TileRange; settings.TileRange != (mesh.Range{Low: -60, High: 180}) {
		t.Fatalf("heights of -20:150 got the range %v", settings.TileRange)
	}
	meshtest.Must(t, field.Write(image.Rect(5, 5, 6, 6), []float32{180}))
	before := slice(t, dir, surface, settings)
	if before.summary.Rewritten > 2 {
		t.Errorf("one summit rewrote %d files, not its tile and the manifest", before.summary.Rewritten)
	}
	manifest := before.text(t, "manifest.json")
	for _, height := range []float32{180.01, -61} {
		meshtest.Must(t, field.Write(image.Rect(5, 5, 6, 6), []float32{height}))
		_, err := export.Write(t.Context(), dir, surface, export.Options{Settings: settings})
		clip, ok := errors.AsType[*export.RangeError](err)
		if !ok || clip.Have != settings.TileRange || clip.Need.Low >= surface.Range().Low || clip.Need.High <= surface.Range().High {
			t.Errorf("a height of %g gave %v", height, err)
		}
	}
	if before.text(t, "manifest.json") != manifest {
		t.Error("a refused export changed the folder")
	}
	flat := mesh.NewSurface(meshtest.Field(t, 3, 3, func(int, int) float32 { return -1 }), mesh.Spacing{X: 1, Z: 1})
	if got := slice(t, t.TempDir(), flat, export.Settings{Format: export.PNG}).summary.TileRange; got != (mesh.Range{Low: -2}) {
		t.Errorf("flat ground got the range %v", got)
	}
}

func TestMapsOfAPlane(t *testing.T) {
	// It falls 2 m a metre eastwards and 2 northwards, so its normal is (2, 2, 1) / 3 in east, north and up.
	plane := mesh.NewSurface(meshtest.Field(t, 9, 7, func(x, z int) float32 { return float32(6*z - x) }), mesh.Spacing{X: 0.5, Z: 3})
	for normals, want := range map[export.Normals]color.RGBA{export.GreenUp: {212, 212, 170, 255}, export.GreenDown: {212, 42, 170, 255}} {
		s := slice(t, t.TempDir(), plane, export.Settings{Patch: 8, Normals: normals, Slopes: true})
		for _, at := range []image.Point{{0, 0}, {4, 3}, {8, 6}} {
			got := s.picture(t, s.Patches[0].Normals).At(at.X, at.Y).(color.RGBA)
			if got.R-want.R > 1 || got.G-want.G > 1 || got.B != want.B { // red and green lie halfway between two levels
				t.Errorf("green %s: the normal at %v is %v, want %v", normals, at, got, want)
			}
			if got := s.picture(t, s.Patches[0].Slope).At(at.X, at.Y); got != (color.Gray{Y: 200}) {
				t.Errorf("a slope of 70.5 degrees is %v at %v", got, at)
			}
		}
	}
}

func TestMapsArePiecesOfOneWholeMap(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 40, 30, 1), mesh.Spacing{X: 9, Z: 14})
	settings := export.Settings{Format: export.R32, LODs: 1, Normals: export.GreenUp, Slopes: true}
	whole := slice(t, t.TempDir(), surface, settings)
	settings.Patch = 16
	s := slice(t, t.TempDir(), surface, settings)
	for _, p := range s.Patches {
		requirePiece(t, s.picture(t, p.Normals), whole.picture(t, whole.Patches[0].Normals), image.Pt(p.X, p.Z).Mul(16))
		requirePiece(t, s.picture(t, p.Slope), whole.picture(t, whole.Patches[0].Slope), image.Pt(p.X, p.Z).Mul(16))
	}
}

// requirePiece compares piece with whole from corner on. Past its east and south, whole repeats its edge.
func requirePiece(t *testing.T, piece, whole image.Image, corner image.Point) {
	t.Helper()
	for y := range piece.Bounds().Dy() {
		for x := range piece.Bounds().Dx() {
			want := whole.At(min(corner.X+x, whole.Bounds().Dx()-1), min(corner.Y+y, whole.Bounds().Dy()-1))
			if got := piece.At(x, y); got != piece.ColorModel().Convert(want) {
				t.Fatalf("the piece at %v has %v at (%d, %d), want %v", corner, got, x, y, want)
			}
		}
	}
}

func savePicture(t *testing.T, path string, encode func(io.Writer) error) string {
	var data strings.Builder
	meshtest.Must(t, encode(&data))
	meshtest.Must(t, os.WriteFile(path, []byte(data.String()), 0o666))
	return path
}

func TestImagesAreCutExactly(t *testing.T) {
	noise := func(pixels []byte) { _, _ = rand.NewChaCha8([32]byte{}).Read(pixels) }
	splat, texture, fine, short := image.NewNRGBA(image.Rect(0, 0, 33, 33)), image.NewNRGBA64(image.Rect(0, 0, 128, 128)),
		image.NewGray16(image.Rect(0, 0, 65, 65)), image.NewGray(image.Rect(0, 0, 32, 32))
	for _, pixels := range [][]byte{splat.Pix, texture.Pix, fine.Pix, short.Pix} {
		noise(pixels)
	}
	palette := image.NewPaletted(splat.Rect, color.Palette{color.NRGBA{200, 100, 50, 0}, color.NRGBA{1, 2, 3, 255}})
	palette.SetColorIndex(20, 3, 1)
	for _, c := range []struct {
		picture               image.Image
		samples, step, pixels int
	}{{splat, 33, 16, 17}, {palette, 33, 16, 17}, {texture, 33, 64, 64}, {fine, 33, 32, 33}, {short, 32, 16, 17}} {
		path := savePicture(t, filepath.Join(t.TempDir(), "a.png"), func(w io.Writer) error { return png.Encode(w, c.picture) })
		s := slice(t, t.TempDir(), letterF(t, c.samples, c.samples), export.Settings{Format: export.R16, LODs: 1, Tiles: image.Pt(2, 2), Images: []string{path}})
		for _, p := range s.Patches {
			piece := s.picture(t, p.Images[0])
			if piece.Bounds() != image.Rect(0, 0, c.pixels, c.pixels) {
				t.Fatalf("a slice of %v is %v", c.picture.Bounds(), piece.Bounds())
			}
			requirePiece(t, piece, c.picture, image.Pt(p.X, p.Z).Mul(c.step))
		}
	}
}

func TestOddImagesAndNames(t *testing.T) {
	ramp := image.NewRGBA(image.Rect(0, 0, 250, 90))
	for i := range 250 * 90 {
		ramp.Set(i%250, i/250, color.RGBA{uint8(i % 250), uint8(i / 250), 9, 255})
	}
	var paths []string
	for _, name := range []string{"Rock & ice.jpg", "rock_ICE.jpeg", "...jpg"} {
		paths = append(paths, savePicture(t, filepath.Join(t.TempDir(), name), func(w io.Writer) error { return jpeg.Encode(w, ramp, &jpeg.Options{Quality: 100}) }))
	}
	s := slice(t, t.TempDir(), letterF(t, 70, 70), export.Settings{Preset: export.Terrain3D, Images: paths})
	if want := []string{"image_rock_ice.png", "image_rock_ice_2.png", "image.png"}; !slices.Equal(s.Patches[0].Images, want) {
		t.Fatalf("the images are %q", s.Patches[0].Images)
	}
	got := s.picture(t, "image.png")
	if c := got.At(42, 21).(color.RGBA); got.Bounds().Size() != image.Pt(64, 64) || math.Hypot(float64(c.R)-166, float64(c.G)-29.5) > 3 {
		t.Errorf("the colour map is %v, with %v two thirds east and a third south", got.Bounds(), c)
	}

	whole := s.text(t, "image.png")
	for want, data := range map[string]string{"neither a PNG nor a JPEG": "words", "cut short": whole[:len(whole)/2]} {
		meshtest.Must(t, os.WriteFile(paths[0], []byte(data), 0o666))
		_, err := export.Write(t.Context(), t.TempDir(), letterF(t, 9, 9), export.Options{Settings: export.Settings{Images: paths}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), paths[0]) {
			t.Errorf("got %v, want the file and %q", err, want)
		}
	}
}

func TestPreviewEstimatesTheSizeOfTiles(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 257, 257, 1), mesh.Spacing{X: 2, Z: 2})
	for _, settings := range []export.Settings{{Format: export.R16}, {Format: export.EXR, Normals: export.GreenUp}, {Preset: export.Unreal, Slopes: true}} {
		preview, err := export.NewPreview(t.Context(), surface, export.Options{Settings: settings}, 0)
		meshtest.Must(t, err)
		if got, want := preview.Summary.Bytes, slice(t, t.TempDir(), surface, settings).summary.Bytes; math.Abs(float64(got)/float64(want)-1) > 0.15 {
			t.Errorf("%+v: %d bytes were expected, and %d written", settings, got, want)
		}
	}
}
