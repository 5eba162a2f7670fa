package render

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/roam"
	"terrain-editor/ui/internal/glwindow"
)

var window *glfw.Window

func TestMain(m *testing.M) {
	var err error
	if window, err = glwindow.Open("render tests", image.Pt(16, 16), false); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer glwindow.Close(window)
	glfw.DetachCurrentContext()
	m.Run()
}

// studio is a renderer with a terrain, and the frame to draw next.
type studio struct {
	*Renderer
	Frame
	t        testing.TB
	field    *mesh.Field
	ground   mesh.Surface
	variance *roam.Variance
}

// newStudio frames a terrain whose ramp is plain green, without sea or haze.
func newStudio(t testing.TB, field *mesh.Field, spacing float64) *studio {
	t.Helper()
	runtime.LockOSThread()
	window.MakeContextCurrent()
	renderer, err := New()
	meshtest.Must(t, err)
	t.Cleanup(func() {
		window.MakeContextCurrent()
		renderer.Close()
		meshtest.Must(t, takeError())
		glfw.DetachCurrentContext()
		runtime.UnlockOSThread()
	})
	s := &studio{Renderer: renderer, t: t}
	s.Size, s.Range = image.Pt(160, 120), mesh.Range{Low: 0, High: 100}
	s.Scene = editor.Scene{SunAzimuth: 270, SunElevation: 40, Ramp: []editor.RampStop{{Colour: [3]float32{0.2, 0.7, 0.2}}}}
	s.Options = Options{Materials: true, Props: true, Quality: Medium, Limits: roam.Limits{Pixels: 1, Triangles: 20_000}, TextureBytes: 32 << 20}
	s.open(field, spacing)
	return s
}

func (s *studio) open(field *mesh.Field, spacing float64) {
	var err error
	s.field, s.ground = field, mesh.NewSurface(field, mesh.Spacing{X: spacing, Z: spacing})
	s.variance, err = roam.NewVariance(s.t.Context(), s.ground, nil)
	meshtest.Must(s.t, err)
	s.SetTerrain(s.ground, s.variance)
	s.Camera = camera.Framing(s.ground.Box(s.ground.Bounds()), s.aspect())
}

func (s *studio) aspect() float64 { return float64(s.Size.X) / float64(s.Size.Y) }

func (s *studio) lookDown() {
	s.Camera.Mode = camera.Top
	s.Camera.Frame(s.ground.Box(s.ground.Bounds()), s.aspect())
}

func (s *studio) draw() Result {
	s.t.Helper()
	result, err := s.Draw(s.Frame)
	meshtest.Must(s.t, err)
	return result
}

func (s *studio) settle() Result {
	s.t.Helper()
	result, err := s.DrawSettled(s.t.Context(), s.Frame)
	meshtest.Must(s.t, err)
	return result
}

func (s *studio) picture() *image.NRGBA {
	s.t.Helper()
	s.settle()
	return s.Pixels()
}

// fill sets a region to one height, as an edit.
func (s *studio) fill(region image.Rectangle, height float32) {
	s.t.Helper()
	heights := make([]float32, region.Dx()*region.Dy())
	for i := range heights {
		heights[i] = height
	}
	meshtest.Must(s.t, s.field.Write(region, heights))
	meshtest.Must(s.t, s.variance.Update(s.ground, region))
	s.Edit(s.ground, region)
}

// at returns the colour where the last picture shows a point.
func (s *studio) at(x, y, z float64) color.NRGBA {
	s.t.Helper()
	u, v, _ := s.Camera.Project(mgl64.Vec3{x, y, z}, s.aspect())
	if min(u, v) <= 0 || max(u, v) >= 1 {
		s.t.Fatalf("(%g, %g, %g) is out of the picture", x, y, z)
	}
	return s.Pixels().NRGBAAt(int(u*float64(s.Size.X)), int(v*float64(s.Size.Y)))
}

func level(t testing.TB, width, height int, metres float32) *mesh.Field {
	field, err := mesh.NewField(width, height, metres)
	meshtest.Must(t, err)
	return field
}

func green(c color.NRGBA) bool { return int(c.G) > int(c.R)+25 && int(c.G) > int(c.B)+25 }
func blue(c color.NRGBA) bool  { return int(c.B) > int(c.R)+25 && c.B > c.G }
func red(c color.NRGBA) bool   { return int(c.R) > int(c.G)+40 && int(c.R) > int(c.B)+25 }

func count(p *image.NRGBA, matches func(color.NRGBA) bool) (pixels int) {
	for i := range len(p.Pix) / 4 {
		if matches(p.NRGBAAt(i%p.Rect.Dx(), i/p.Rect.Dx())) {
			pixels++
		}
	}
	return pixels
}

// differing counts the pixels in which some channel differs by more than tolerance.
func differing(a, b *image.NRGBA, tolerance uint8) (pixels int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+4; c++ {
			if max(a.Pix[c], b.Pix[c])-min(a.Pix[c], b.Pix[c]) > tolerance {
				pixels++
				break
			}
		}
	}
	return pixels
}
