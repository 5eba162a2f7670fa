package render

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

func tinted(r, g, b float32) splat.Material {
	return splat.Material{Name: "plain", Metres: 4, Tint: [3]float32{r, g, b}, PaintOnly: true}
}

// mark sets a region of a field that lies on the ground.
func (s *studio) mark(field *mesh.Field, region image.Rectangle, value float32) {
	s.t.Helper()
	meshtest.Must(s.t, field.Write(region, slices.Repeat([]float32{value}, region.Dx()*region.Dy())))
	s.Repaint(region)
}

func writePicture(t testing.TB, path string, size image.Point, at func(x, y int) color.NRGBA) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		picture.SetNRGBA(i%size.X, i/size.X, at(i%size.X, i/size.X))
	}
	return writePNG(t, path, picture)
}

func writePNG(t testing.TB, path string, picture image.Image) string {
	t.Helper()
	file, err := os.Create(path)
	meshtest.Must(t, err)
	meshtest.Must(t, errors.Join((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, picture), file.Close()))
	return path
}

func TestAPaintedMaterialIsWhereItWasPainted(t *testing.T) {
	s := newStudio(t, level(t, 301, 201, 0), 1)
	s.lookDown()
	s.Cover.Materials = slices.Repeat([]splat.Material{tinted(0.1, 0.8, 0.1)}, splat.MaxMaterials)
	s.Cover.Materials[2], s.Cover.Materials[7] = tinted(0.9, 0.1, 0.1), tinted(0.1, 0.1, 0.9)
	s.Cover.Paint = make([]*mesh.Field, splat.MaxMaterials)
	s.Cover.Paint[2], s.Cover.Paint[7] = level(t, 301, 201, 0), level(t, 301, 201, 0)
	s.Options.Quality = Low
	s.settle()
	s.mark(s.Cover.Paint[2], image.Rect(100, 20, 160, 60), 1) // across two pages
	s.mark(s.Cover.Paint[7], image.Rect(240, 110, 280, 190), 1)
	for _, draw := range []func() Result{s.draw, s.settle} { // plainly in the very next frame, and then finely
		draw()
		for _, p := range []struct {
			x, z float64
			is   func(color.NRGBA) bool
		}{
			{104, 24, red}, {128, 40, red}, {155, 55, red}, {244, 114, blue}, {275, 185, blue},
			{95, 40, green}, {164, 40, green}, {130, 15, green}, {130, 64, green}, {235, 150, green}, {260, 105, green},
		} {
			if c := s.at(p.x, 0, p.z); !p.is(c) {
				t.Errorf("finish %d: the ground at %g, %g is %v", s.main.finish, p.x, p.z, c)
			}
		}
	}
	s.Cover.Paint[2] = nil // as by undo, which is not reported here
	if s.settle(); !green(s.at(128, 0, 40)) {
		t.Errorf("paint that is gone is %v", s.at(128, 0, 40))
	}
	s.Options.Materials = false
	if s.settle(); !green(s.at(260, 0, 150)) {
		t.Errorf("with materials off, painted ground is %v", s.at(260, 0, 150))
	}
}

func TestRulesFollowSculptingAndTheirOwnSettings(t *testing.T) {
	s := newStudio(t, level(t, 201, 201, 0), 1)
	s.lookDown()
	high := tinted(0.9, 0.1, 0.1)
	high.PaintOnly, high.Height = false, &splat.Band{Low: 20, High: 1000}
	s.Cover.Materials = []splat.Material{tinted(0.1, 0.1, 0.9), high}
	s.settle()
	s.fill(image.Rect(50, 50, 100, 100), 30)
	if s.draw(); !red(s.at(75, 0, 75)) || !blue(s.at(150, 0, 75)) {
		t.Errorf("raised ground is %v, and the rest %v", s.at(75, 0, 75), s.at(150, 0, 75))
	}
	high.Height.Low = 40 // in place
	if s.draw(); !blue(s.at(75, 0, 75)) {
		t.Errorf("ground below the changed rule is %v", s.at(75, 0, 75))
	}
	s.Cover.Materials[0].Tint = [3]float32{0.9, 0.1, 0.1}
	if s.draw(); !red(s.at(150, 0, 75)) {
		t.Errorf("ground with a changed tint is %v", s.at(150, 0, 75))
	}
	if result := s.draw(); result.Redrawn || !result.Settled {
		t.Errorf("with nothing changed, redrawn is %t and settled %t", result.Redrawn, result.Settled)
	}
}

func TestPatchedWeightsGiveTheSamePictureAsFreshOnes(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 400, 300, 2), 2)
	ridges := tinted(0.9, 0.1, 0.1)
	ridges.PaintOnly, ridges.Curvature = false, &splat.Band{Low: 2, High: 90, Fade: 4}
	s.Cover.Materials, s.Mask = []splat.Material{tinted(0.1, 0.8, 0.1), ridges}, level(t, 400, 300, 0)
	s.Size, s.Options.TextureBytes = image.Pt(400, 300), 14*(shapeBytes+weightBytes+markBytes)
	s.lookDown()
	s.settle()
	for i := range 6 {
		s.Options.Materials = i%3 != 0 // edits made while they are hidden count too
		s.fill(image.Rect(0, 0, 30, 25).Add(image.Pt(60*i, 45*i)), 90)
		s.mark(s.Mask, image.Rect(0, 0, 30, 25).Add(image.Pt(60*i, 250-45*i)), 1)
		s.draw()
	}
	patched := s.picture()
	s.shading.free()
	if n := differing(patched, s.picture(), 0); n > 0 || count(patched, red) < 1000 {
		t.Errorf("%d pixels differ, and %d are red", n, count(patched, red))
	}
}

// A texture of level stripes keeps their height on a wall, whichever way that faces.
func TestCliffsDoNotStretchTextures(t *testing.T) {
	s := newStudio(t, level(t, 101, 101, 0), 1)
	s.fill(image.Rect(30, 30, 71, 71), 80)
	stripes := writePicture(t, filepath.Join(t.TempDir(), "stripes.png"), image.Pt(64, 64), func(_, y int) color.NRGBA {
		return color.NRGBA{uint8(y/8%2*200 + 20), uint8(220 - y/8%2*200), 20, 255}
	})
	s.Cover.Materials, s.Scene.SunElevation = []splat.Material{{Name: "stripes", Colour: stripes, Metres: 16}}, 90
	s.Size = image.Pt(40, 200)
	s.settle()
	// The textures are made by now, so this only picks the shader: anisotropic filtering in software can take minutes.
	for _, s.materials.anisotropy = range []float32{1, 8} {
		for _, c := range []camera.Camera{{Eye: mgl64.Vec3{50, 40, 119}}, {Eye: mgl64.Vec3{-19, 40, 50}, Yaw: math.Pi / 2}} {
			s.Camera, s.Camera.Mode, s.Camera.Distance = c, camera.Fly, 1
			picture, edges := s.picture(), 0
			for y := 1; y < s.Size.Y; y++ {
				if above, here := picture.NRGBAAt(20, y-1), picture.NRGBAAt(20, y); (above.R > above.G) != (here.R > here.G) {
					edges++
				}
			}
			if edges < 16 || edges > 26 { // 40 m of wall are in view, and a stripe is 2 m
				t.Errorf("anisotropy %g, from %v: %d edges of stripes", s.materials.anisotropy, c.Eye, edges)
			}
		}
	}
}

func TestAMissingTextureGivesAPlaceholderAndAMessageUntilItIsThere(t *testing.T) {
	s := newStudio(t, level(t, 33, 33, 0), 1)
	s.lookDown()
	path := filepath.Join(t.TempDir(), "moss.png")
	s.Cover.Materials = []splat.Material{{Name: "Moss", Colour: path, Metres: 32}}
	woken := make(chan struct{}, 8)
	s.OnLoad(func() { woken <- struct{}{} })
	s.draw()
	<-woken
	problems := s.settle().Problems
	if len(problems) != 1 || !strings.Contains(problems[0], "moss.png") || !strings.Contains(problems[0], "Moss") {
		t.Errorf("the problems are %q", problems)
	}
	if n := count(s.Pixels(), func(c color.NRGBA) bool { return int(c.R) > int(c.G)+40 && int(c.B) > int(c.G)+40 }); n < 2000 {
		t.Errorf("only %d pixels have the placeholder's magenta", n)
	}
	writePicture(t, path, image.Pt(4, 4), func(int, int) color.NRGBA { return color.NRGBA{20, 20, 220, 255} })
	if problems := s.settle().Problems; len(problems) > 0 || !blue(s.at(16, 0, 16)) {
		t.Errorf("with the file there, the ground is %v and the problems are %q", s.at(16, 0, 16), problems)
	}
}

func TestTheMaskIsHatchedWhereItProtects(t *testing.T) {
	s := newStudio(t, level(t, 201, 201, 0), 1)
	s.lookDown()
	bare := s.picture()
	s.Mask = level(t, 201, 201, 0)
	if n := differing(bare, s.picture(), 0); n > 0 {
		t.Errorf("an empty mask changes %d pixels", n)
	}
	s.mark(s.Mask, image.Rect(0, 0, 100, 201), 1)
	s.draw()
	var hatched [2]int
	for x := 10.0; x < 90; x++ {
		for side := range hatched {
			if c := s.at(x+100*float64(side), 0, 100); c.R > c.G {
				hatched[side]++
			}
		}
	}
	if hatched[0] < 8 || hatched[0] > 40 || hatched[1] > 0 {
		t.Errorf("of 80 points, %d are on a hatch within the mask and %d outside", hatched[0], hatched[1])
	}
}

func TestErosionsMapsShowInTheirLegendsColours(t *testing.T) {
	s := newStudio(t, level(t, 101, 101, 0), 1)
	s.lookDown()
	s.Scene.SunElevation, s.Options.Overlay = 90, Flow
	if s.settle().Note == "" {
		t.Error("nothing says why the overlay is blank")
	}
	s.Cover.Flow, s.Deposit = level(t, 101, 101, 0), level(t, 101, 101, 0)
	s.mark(s.Cover.Flow, image.Rect(10, 10, 40, 40), 1)
	s.mark(s.Deposit, image.Rect(60, 60, 90, 90), 0.5)
	s.mark(s.Deposit, image.Rect(0, 0, 1, 1), 4)
	for _, c := range []struct {
		overlay Overlay
		middle  string
		stops   [2]int // at 25, 25 and at 75, 75
	}{{Flow, "Stream", [2]int{4, 0}}, {Deposit, "0.5", [2]int{0, 2}}} {
		s.Options.Overlay = c.overlay
		legend := s.settle().Legends[0]
		for i, stop := range c.stops {
			got, want := s.at(25+50*float64(i), 0, 25+50*float64(i)), legend.Colours[stop]
			if math.Hypot(float64(got.R)-255*float64(want[0]), float64(got.B)-255*float64(want[2])) > 5 || legend.Labels[1] != c.middle {
				t.Errorf("%s: %v in place of %v, with the labels %q", legend.Title, got, want, legend.Labels)
			}
		}
	}
}

func TestRingShowsItsCopiesAndItsTurnedPattern(t *testing.T) {
	s := newStudio(t, level(t, 101, 101, 0), 1)
	s.Size = image.Pt(300, 300)
	s.lookDown()
	east, err := brush.NewPattern("east", meshtest.Field(t, 16, 16, func(x, _ int) float32 { return float32(x / 8) }))
	meshtest.Must(t, err)
	s.Ring = Ring{X: 30, Z: 30, Radius: 20, Colour: [3]float32{1, 0, 0}, Copies: [][2]float64{{70, 75}}, Pattern: east, Rotation: 90}
	s.settle()
	if north, south := s.at(30, 0, 20), s.at(30, 0, 40); int(south.R) < int(north.R)+50 {
		t.Errorf("the pattern's east, turned south, is %v, and its west %v", south, north)
	}
	if copied, outside := s.at(90, 0, 75), s.at(95, 0, 75); int(copied.R) < int(outside.R)+40 {
		t.Errorf("the copy is %v on ground of %v", copied, outside)
	}
}
