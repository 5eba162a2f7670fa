package export_test

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// awkwardText has what formats, scenes and source code would take for their own.
const awkwardText = "x2 %s ##\"'\\ */\n\u2028{{.}} é 岩"

var red, blue = [3]float32{0.8, 0, 0}, [3]float32{0, 0, 0.8}

// paintedCorner is red ground, with the last of count materials, blue, painted on its north-east quarter.
func paintedCorner(t *testing.T, s mesh.Surface, count int) export.Dressing {
	size := s.Size()
	cover := splat.Cover{Paint: make([]*mesh.Field, count)}
	for range count - 1 {
		cover.Materials = append(cover.Materials, splat.Material{Name: "Red", Metres: 3, Tint: red, PaintOnly: true})
	}
	cover.Materials = append(cover.Materials, splat.Material{Name: awkwardText, Metres: 5, Tint: blue, PaintOnly: true})
	cover.Paint[count-1] = meshtest.Field(t, size.X, size.Y, func(x, z int) float32 {
		if x > size.X/2 && z < size.Y/2 {
			return 1
		}
		return 0
	})
	return export.Dressing{Cover: cover}
}

// inCorner reports whether a place from 0 to 1 over the terrain is painted, unless it is too near the border to say.
func inCorner(east, south float64) (painted, sure bool) {
	return east > 0.5 && south < 0.5, min(math.Abs(east-0.5), math.Abs(south-0.5)) > 0.05
}

func nrgba(picture image.Image, x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
}

func TestSplatMapsHoldEachSamplesWeights(t *testing.T) {
	surface := rough(t, 40, 30, 1)
	dressing := paintedCorner(t, surface, 5)
	dressing.Cover.Materials[1].PaintOnly, dressing.Cover.Materials[1].Slope = false, &splat.Band{Low: 60, High: 90, Fade: 50}
	s := sliceDressed(t, t.TempDir(), surface, export.Settings{Patch: 16, LODs: 1, NoColour: true}, dressing)
	want := make([]splat.Weights, 40*30)
	meshtest.Must(t, dressing.Cover.Weigh(surface, image.Point{}, 1, surface.Size(), want))
	for i, p := range s.Patches {
		for n, name := range p.Splat {
			picture := s.picture(t, name).(*image.NRGBA)
			for k, got := range picture.Pix {
				x, z := i%3*16+k/4%picture.Rect.Dx(), i/3*16+k/4/picture.Rect.Dx()
				if got != want[z*40+x][4*n+k%4] {
					t.Fatalf("%s gives sample (%d, %d) a weight of %d, want one of %v", name, x, z, got, want[z*40+x])
				}
			}
		}
	}
	if last := s.Materials[4]; last.Name != awkwardText || nrgba(s.picture(t, last.Colour), 9, 9) != (color.NRGBA{0, 0, 204, 255}) || len(s.Patches[0].Splat) != 2 {
		t.Errorf("the materials are %+v", s.Materials)
	}
}

func TestColoursAndWeightsLieWhereTheyWerePaintedAfterAnyFit(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 70, 44, 1), mesh.Spacing{X: 2, Z: 3})
	dressing := paintedCorner(t, surface, 2)
	for _, preset := range []export.Preset{export.Unreal, export.Terrain3D} {
		s := sliceDressed(t, t.TempDir(), surface, export.Settings{Preset: preset, Fit: export.Resample}, dressing)
		p, spacing := s.Patches[0], readManifest(t, s.dir).Spacing
		colours, weights := s.picture(t, p.Colour), s.picture(t, p.Splat[len(p.Splat)-1])
		if colours.Bounds() != weights.Bounds() || !strings.Contains(s.text(t, "IMPORT.txt"), `*/\n\u2028{{.}} é 岩"`) {
			t.Errorf("%s: the colour is %v and the weights %v, with\n%s", preset, colours.Bounds(), weights.Bounds(), s.text(t, "IMPORT.txt"))
		}
		if preset == export.Unreal && strings.ContainsAny(strings.Join(p.Splat, ""), "0123456789") {
			t.Errorf("Unreal would take %q for tiles", p.Splat)
		}
		for y := range colours.Bounds().Dy() {
			for x := range colours.Bounds().Dx() {
				painted, sure := inCorner(float64(x)*spacing[0]/138, float64(y)*spacing[1]/129)
				c, weight := nrgba(colours, x, y), weights.At(x, y)
				second := weight == color.Gray{255} || weight == color.NRGBA{0, 255, 0, 0}
				if sure && (second != painted || (c.B > 150) != painted || (c.R > 150) == painted) {
					t.Fatalf("%s: pixel (%d, %d) has the colour %v and the weights %v", preset, x, y, c, weight)
				}
			}
		}
	}
}

// savePattern writes a picture in which every pixel differs.
func savePattern(t *testing.T, path string, side int, green uint8) string {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetNRGBA(i%side, i/side, color.NRGBA{uint8(i % side * 3), green, uint8(i / side * 3), 255})
	}
	return savePicture(t, path, func(w io.Writer) error { return png.Encode(w, picture) })
}

func TestADrapeIsCopiedExactlyAndFollowsItsFrame(t *testing.T) {
	surface, drape := rough(t, 9, 9, 1), texture.Drape{Path: savePattern(t, filepath.Join(t.TempDir(), "photo.png"), 64, 7), Opacity: 1}
	for frame, want := range map[[2][3]float64]func(x, y int) color.NRGBA{
		{}:                      func(x, y int) color.NRGBA { return color.NRGBA{uint8(3 * x), 7, uint8(3 * y), 255} },
		{{0, 1, 0}, {-1, 0, 1}}: func(x, y int) color.NRGBA { return color.NRGBA{uint8(3 * y), 7, uint8(3 * (63 - x)), 255} },
		{{1, 0, 2}, {0, 1, 0}}:  func(int, int) color.NRGBA { return color.NRGBA{128, 128, 128, 255} },
	} {
		drape.Frame = frame
		s := sliceDressed(t, t.TempDir(), surface, export.Settings{Patch: 4, LODs: 1, Format: export.OBJ}, export.Dressing{Drape: drape})
		for i, p := range s.Patches {
			picture := s.picture(t, p.Colour)
			for k := range 30 * 30 { // the outer pixels lie on the border
				x, y := 1+k%30, 1+k/30
				if got := nrgba(picture, x, y); got != want(i%2*32+x, i/2*32+y) {
					t.Fatalf("in frame %v, pixel (%d, %d) of %s is %v", frame, x, y, p.Colour, got)
				}
			}
		}
	}
}

func TestPatchesArePiecesOfOneWholeColourTexture(t *testing.T) {
	surface := rough(t, 33, 33, 3)
	dressing := export.Dressing{Cover: splat.Cover{Materials: splat.Defaults(surface.Range(), 0)[:2]}}
	bake := func(patch, cores int) sliced {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return sliceDressed(t, t.TempDir(), surface, export.Settings{Patch: patch, ColourSize: 10 * patch, LODs: 1, NoSplat: true}, dressing)
	}
	pieces, one := bake(16, 1), bake(32, 4)
	whole := one.picture(t, one.Patches[0].Colour)
	for i, p := range pieces.Patches {
		picture := pieces.picture(t, p.Colour)
		for k := range 158 * 158 {
			x, y := 1+k%158, 1+k/158
			a, b := nrgba(picture, x, y), nrgba(whole, i%2*160+x, i/2*160+y)
			if math.Abs(float64(a.R)-float64(b.R))+math.Abs(float64(a.G)-float64(b.G)) > 2 {
				t.Fatalf("pixel (%d, %d) of %s is %v, and %v in the whole", x, y, p.Colour, a, b)
			}
		}
	}
}

func TestPartsCanBeLeftOutAndMissingFilesGiveNotes(t *testing.T) {
	surface, gone := rough(t, 9, 9, 1), filepath.Join(t.TempDir(), "gone")
	dressing := paintedCorner(t, surface, 2)
	dressing.Cover.Materials[0].Colour, dressing.Drape = gone+".png", texture.Drape{Path: gone + ".jpg", Opacity: 1}
	dressing.Cover.Materials[0].Normal = gone + "_normal.png"
	dressing.Props = []export.Prop{{Model: gone + ".glb", Scale: 1}, {Model: "builtin:rock", Scale: 1}, {Model: "builtin:rock", X: 17, Scale: 1}}
	dir, bare := t.TempDir(), t.TempDir()
	s := sliceDressed(t, dir, surface, export.Settings{ColourSize: 32, NoSplat: true}, dressing)
	for _, phrase := range []string{"gone.png", "gone_normal.png", "gone.jpg", "gone.glb", "1 of 3"} {
		if !strings.Contains(strings.Join(s.summary.Notes, " "), phrase) || len(s.Models) != 1 {
			t.Errorf("the notes lack %s: %q", phrase, s.summary.Notes)
		}
	}
	s = sliceDressed(t, dir, surface, export.Settings{NoSplat: true, NoColour: true, NoProps: true}, dressing)
	if slice(t, bare, surface, export.Settings{}); !maps.Equal(contents(t, dir), contents(t, bare)) || len(s.summary.Notes) > 0 {
		t.Errorf("with everything left out there are %v and %q", slices.Sorted(maps.Keys(contents(t, dir))), s.summary.Notes)
	}
}

func TestBadDressingNamesItsCause(t *testing.T) {
	surface := rough(t, 9, 9, 1)
	for phrase, dressing := range map[string]export.Dressing{
		"9 x 9":     paintedCorner(t, rough(t, 8, 8, 1), 2),
		"opacity":   {Drape: texture.Drape{Opacity: math.NaN()}},
		"wind":      {Wind: export.Wind{Speed: math.Inf(1)}},
		"prop 0":    {Props: []export.Prop{{X: math.NaN(), Scale: 1}}},
		"collision": {Props: []export.Prop{{Scale: 1, Collision: `"]`}}},
	} {
		if _, err := export.Write(t.Context(), t.TempDir(), surface, export.Options{Dressing: dressing}); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want an error about %s", err, phrase)
		}
	}
}

func TestExportAgainFollowsEachChangeOfDressing(t *testing.T) {
	surface, photo := rough(t, 33, 33, 1), filepath.Join(t.TempDir(), "photo.png")
	dir, options := t.TempDir(), export.Options{Settings: export.Settings{Patch: 16, LODs: 1, MaxError: new(1.0), ColourSize: 24}, Cache: new(export.Cache)}
	d := &options.Dressing
	d.Cover.Materials = paintedCorner(t, surface, 2).Cover.Materials
	d.Drape, d.Props = texture.Drape{Path: savePattern(t, photo, 16, 0), Opacity: 0.5}, []export.Prop{{Model: "builtin:rock", X: 3, Z: 3, Scale: 1}}
	mustWrite(t, dir, surface, options)
	dab := raised(t, levelGround(t, surface.Size(), surface.Spacing()), image.Pt(5, 5), 1).Field()
	for _, step := range []struct {
		name      string
		edit      func()
		rewritten int // with the manifest
	}{
		{"nothing", func() {}, 0},
		{"paint", func() { d.Cover.Paint = []*mesh.Field{nil, dab} }, 3},
		{"a prop", func() { d.Props[0].X = 11.5 }, 2},
		{"the photo", func() { meshtest.Must(t, os.Rename(savePattern(t, photo+".new", 20, 90), photo)) }, 5},
		{"a tint", func() { d.Cover.Materials[0].Tint[1] = 0.5 }, 6},
		{"a rule", func() {
			d.Cover.Materials[1].PaintOnly, d.Cover.Materials[1].Curvature = false, &splat.Band{High: 90, Fade: 90}
		}, 9},
		{"a height that a neighbour's rules reach", func() { surface = raised(t, surface, image.Pt(16+splat.Reach, 8), 400) }, 6},
	} {
		step.edit()
		if got := mustWrite(t, dir, surface, options).Rewritten; got != step.rewritten {
			t.Errorf("changing %s rewrote %d files, want %d", step.name, got, step.rewritten)
		}
	}
	if options.Cache = nil; mustWrite(t, dir, surface, options).Rewritten != 0 {
		t.Error("the cache changed what was written")
	}
}
