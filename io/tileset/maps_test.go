package tileset_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func differ(a, b []byte) (most int) {
	if len(a) != len(b) {
		return math.MaxInt
	}
	for i := range a {
		most = max(most, int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return most
}

// checkNormalsMeet compares the texels along every seam between some patches.
func checkNormalsMeet(t *testing.T, source tileset.Source, patches image.Rectangle, level int) {
	t.Helper()
	normals := map[image.Point]*image.NRGBA{}
	for _, index := range points(patches) {
		picture := load(t, source, index, tileset.MapsPart, level).Maps.Normals.Image
		normals[index] = picture
		for _, at := range points(picture.Rect) {
			west, north, got := normals[index.Sub(image.Pt(1, 0))], normals[index.Sub(image.Pt(0, 1))], picture.NRGBAAt(at.X, at.Y)
			if at.X == 0 && west != nil && west.NRGBAAt(west.Rect.Max.X-1, at.Y) != got || at.Y == 0 && north != nil && north.NRGBAAt(at.X, north.Rect.Max.Y-1) != got {
				t.Fatalf("at level %d, texel %v of patch %v is not its neighbour's", level, at, index)
			}
		}
	}
}

func TestNormalsAreAlikeWhetherStoredOrDerived(t *testing.T) {
	for _, patch := range []int{16, 13, 300} {
		surface := rough(t, patch*2+4, min(patch*2+9, 140), mesh.Spacing{X: 2, Z: 3})
		var sources []tileset.Source
		for _, green := range []export.Normals{"", export.GreenUp, export.GreenDown} {
			settings := export.Settings{Format: export.R32, Patch: patch, Normals: green}
			sources = append(sources, open(t, write(t, surface, export.Options{Settings: settings}), tileset.Options{}))
		}
		l := sources[0].Layout()
		for _, source := range sources {
			for _, index := range points(l.Patches()) {
				got, want := load(t, source, index, tileset.MapsPart, 2).Maps, load(t, sources[2], index, tileset.MapsPart, 0).Maps
				if off := differ(got.Normals.Image.Pix, want.Normals.Image.Pix); off > 1 || !got.Whole || !got.Normals.SharedEdges {
					t.Fatalf("with patches of %d, the normals of %v differ by %d", patch, index, off)
				}
			}
			for _, level := range []int{0, 3, 4} {
				checkNormalsMeet(t, source, l.Patches(), level)
			}
			if coarse := load(t, source, image.Point{}, tileset.MapsPart, 4).Maps; coarse.Whole || coarse.Normals.Image.Rect.Dx() != (l.Patch+3)/4+1 {
				t.Errorf("with patches of %d, level 4 has normals of %v", patch, coarse.Normals.Image.Rect)
			}
		}
	}
}

func TestAPictureLiesInPlaceAtEveryLevel(t *testing.T) {
	for _, c := range []struct{ cells, patch, pixels int }{{32, 16, 256}, {32, 16, 65}, {400, 300, 400}} {
		// Red counts east and green south.
		picture := image.NewNRGBA(image.Rect(0, 0, c.pixels, c.pixels))
		for _, at := range points(picture.Rect) {
			picture.SetNRGBA(at.X, at.Y, color.NRGBA{R: uint8(255 * at.X / (c.pixels - 1)), G: uint8(255 * at.Y / (c.pixels - 1)), A: 255})
		}
		var file bytes.Buffer
		path := filepath.Join(t.TempDir(), "map.png")
		meshtest.Must(t, png.Encode(&file, picture))
		meshtest.Must(t, os.WriteFile(path, file.Bytes(), 0o666))
		settings := export.Settings{Format: export.R16, Patch: c.patch, Images: []string{path}}
		e := open(t, write(t, rough(t, c.cells+1, c.cells+1, square), export.Options{Settings: settings}), tileset.Options{})
		l := e.Layout()
		for _, index := range points(l.Patches()) {
			for level := range 4 {
				colour, region := load(t, e, index, tileset.MapsPart, level).Maps.Colour, l.Region(index)
				size := colour.Image.Rect.Size()
				if colour.SharedEdges != (c.pixels == 65) || level > 0 && size.X > 4*region.Dx()>>level+1 {
					t.Fatalf("%+v: level %d has %v texels, and shared edges is %v", c, level, size, colour.SharedEdges)
				}
				want := func(texel, texels, first, cells int) float64 {
					share := (float64(texel) + 0.5) / float64(texels)
					if colour.SharedEdges {
						share = float64(texel) / float64(texels-1)
					}
					return 255 * (float64(first) + share*float64(cells)) / float64(c.cells)
				}
				for _, at := range points(colour.Image.Rect) {
					got := colour.Image.NRGBAAt(at.X, at.Y)
					red, green := want(at.X, size.X, region.Min.X, region.Dx()), want(at.Y, size.Y, region.Min.Y, region.Dy())
					if math.Abs(float64(got.R)-red) > 2.5 || math.Abs(float64(got.G)-green) > 2.5 || got.A != 255 {
						t.Fatalf("%+v: texel %v of patch %v at level %d is %v, want %.1f, %.1f", c, at, index, level, got, red, green)
					}
				}
			}
		}
	}
}

// static is so many metres of land that the last bit of a position changes altogether.
type static float32

func (s static) Fill(x, z float64, spacing mesh.Spacing, size image.Point, dst []float32) error {
	for i, at := range points(image.Rectangle{Max: size}) {
		bits := math.Float64bits(x+float64(at.X)*spacing.X) ^ 3*math.Float64bits(z+float64(at.Y)*spacing.Z)
		dst[i] = float32(s) * float32(bits%1009) / 1009
	}
	return nil
}

func TestEndlessTerrainIsTheSameFromEveryPatchAndLevel(t *testing.T) {
	land := static(1)
	source, err := tileset.NewEndless(land, tileset.EndlessOptions{Heights: mesh.Range{High: 80}, Spacing: 0.3, Patch: 16})
	meshtest.Must(t, err)
	l := source.Layout()
	for _, corner := range []image.Point{{-1, -1}, {500_000, -400_000}} {
		patches, seen := image.Rect(0, 0, 2, 2).Add(corner), map[image.Point]float32{}
		for _, index := range points(patches) {
			for level := range 5 {
				tile := load(t, source, index, tileset.GroundPart, level).Tile
				for i, at := range points(image.Rectangle{Max: tile.Size()}) {
					sample := tile.Sample(at.X, at.Y).Add(l.Region(index).Min)
					if _, ok := seen[sample]; !ok {
						want, place := make([]float32, 1), l.Position(sample)
						meshtest.Must(t, land.Fill(place[0], place[2], l.Spacing, image.Pt(1, 1), want))
						seen[sample] = want[0]
					}
					if tile.Heights[i] != seen[sample] {
						t.Fatalf("sample %v is %g at level %d of patch %v, want %g", sample, tile.Heights[i], level, index, seen[sample])
					}
				}
			}
		}
		checkNormalsMeet(t, source, patches, 0)
		checkNormalsMeet(t, source, patches, 4)
	}
	heights := mesh.Range{High: 1}
	for _, bad := range []tileset.EndlessOptions{{}, {Heights: heights, Patch: 24}, {Heights: heights, Patch: -1}, {Heights: heights, Spacing: math.NaN()}} {
		if _, err := tileset.NewEndless(land, bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
	source, err = tileset.NewEndless(static(math.NaN()), tileset.EndlessOptions{Heights: heights})
	meshtest.Must(t, err)
	_, err = source.Load(t.Context(), tileset.Request{})
	wantError(t, err, "not a usable length")
}
