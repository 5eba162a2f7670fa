package render

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	textures "terrain-editor/io/texture"
	"terrain-editor/mesh/meshtest"
)

func TestADrapesCornersAreWhereTheyBelong(t *testing.T) {
	s := newStudio(t, level(t, 201, 101, 0), 1)
	s.Size = image.Pt(400, 200)
	s.lookDown()
	// Red in the north-west, blue in the south-east and clear in the north-east, each a tenth of the way.
	s.Drape = textures.Drape{Opacity: 1, Path: writePicture(t, filepath.Join(t.TempDir(), "map.png"), image.Pt(710, 330), func(x, y int) color.NRGBA {
		switch {
		case x < 71 && y < 33:
			return color.NRGBA{230, 10, 10, 255}
		case x >= 639 && y >= 297:
			return color.NRGBA{10, 10, 230, 255}
		case x >= 639 && y < 33:
			return color.NRGBA{255, 0, 0, 0}
		}
		return color.NRGBA{128, 128, 128, 255}
	})}
	grey := func(c color.NRGBA) bool { return !red(c) && !green(c) && !blue(c) }
	type point struct {
		x, z float64
		is   func(color.NRGBA) bool
	}
	for frame, points := range map[[2][3]float64][]point{
		{}: {{1, 1, red}, {19, 9, red}, {21.5, 5, grey}, {10, 11.5, grey}, {199, 99, blue}, {181, 91, blue}, {178.5, 95, grey}, {190, 5, green}, {10, 95, grey}},
		// Turned a quarter clockwise, on the western half.
		{{0, 1, 0}, {-2, 0, 1}}: {{95, 5, red}, {5, 95, blue}, {5, 5, grey}, {105, 5, green}, {150, 50, green}},
	} {
		s.Drape.Frame = frame
		s.settle()
		for _, p := range points {
			if c := s.at(p.x, 0, p.z); !p.is(c) {
				t.Errorf("frame %v: the ground at %g, %g is %v", frame, p.x, p.z, c)
			}
		}
	}
	s.Drape.Frame, s.Drape.Opacity = [2][3]float64{}, 0.5
	s.settle()
	if half, none := s.at(10, 0, 5), s.at(190, 0, 5); math.Abs(float64(half.G)-float64(none.G)/2) > 20 || half.R < 120 {
		t.Errorf("half of red over %v is %v", none, half)
	}
}

// The picture is as wide as any may be, and eight times the cap.
func TestAHugeDrapeKeepsToTheCapAndIsSharpNearby(t *testing.T) {
	s := newStudio(t, level(t, 1025, 65, 0), 16)
	picture := image.NewPaletted(image.Rect(0, 0, 16384, 1024), color.Palette{color.NRGBA{10, 10, 230, 255}, color.NRGBA{230, 10, 10, 255}})
	for y := 1000; y < 1002; y++ {
		picture.SetColorIndex(16255, y, 1) // two pixels each way, across the edge of a tile
		picture.SetColorIndex(16256, y, 1)
	}
	s.Drape = textures.Drape{Path: writePNG(t, filepath.Join(t.TempDir(), "wide.png"), picture), Opacity: 1}
	s.Options.TextureBytes = 8 << 20
	if result := s.draw(); !result.Loading || result.Settled {
		t.Errorf("the first frame waited for the picture: loading is %t, and settled %t", result.Loading, result.Settled)
	}
	for _, s.Camera = range []camera.Camera{
		s.Camera,
		{Mode: camera.Fly, Eye: mgl64.Vec3{10, 5, 500}, Yaw: 1.5, Distance: 1},
		{Mode: camera.Top, Eye: mgl64.Vec3{16256, 100, 1001}, Distance: 20},
	} {
		if got := s.settle().TextureBytes; got > s.Options.TextureBytes || s.drape.tiles.bytes == 0 || count(s.Pixels(), green) > 0 {
			t.Errorf("from %v: %d bytes, %d of them the drape's, and %d bare pixels", s.Camera.Eye, got, s.drape.tiles.bytes, count(s.Pixels(), green))
		}
	}
	if !red(s.at(16255.6, 0, 1001)) || !red(s.at(16256.4, 0, 1001)) || !blue(s.at(16254.4, 0, 1001)) || !blue(s.at(16256, 0, 1002.6)) {
		t.Error("the spot is not sharp")
	}
}

func TestACorruptDrapeLeavesTheGroundAndAMessage(t *testing.T) {
	s := newStudio(t, level(t, 33, 33, 0), 1)
	s.Drape = textures.Drape{Path: filepath.Join(t.TempDir(), "aerial.png"), Opacity: 1}
	meshtest.Must(t, os.WriteFile(s.Drape.Path, []byte("not a picture"), 0o666))
	if problems := s.settle().Problems; len(problems) != 1 || !strings.Contains(problems[0], "aerial.png") || !green(s.at(16, 0, 16)) {
		t.Errorf("the ground is %v, and the problems are %q", s.at(16, 0, 16), problems)
	}
	s.Drape.Path = ""
	if problems := s.settle().Problems; len(problems) > 0 {
		t.Errorf("without a drape the problems are %q", problems)
	}
}
