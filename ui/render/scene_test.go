package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/ui/render/internal/paint"
)

func TestShadowsFallAwayFromTheSun(t *testing.T) {
	s := newStudio(t, level(t, 201, 201, 0), 1)
	s.fill(image.Rect(85, 85, 116, 116), 60)
	s.lookDown()
	for _, azimuth := range []float64{0, 45, 100, 200, 270} {
		s.Scene.SunAzimuth = azimuth
		east, north := math.Sincos(mgl64.DegToRad(azimuth))
		for _, s.Options.Shadows = range []bool{true, false} {
			s.settle()
			sunward, behind := s.at(100+45*east, 0, 100-45*north), s.at(100-45*east, 0, 100+45*north)
			if shaded := float64(behind.G) < 0.7*float64(sunward.G); shaded != s.Options.Shadows {
				t.Errorf("azimuth %g, shadows %t: %v towards the sun, %v behind", azimuth, s.Options.Shadows, sunward, behind)
			}
		}
	}
}

func TestWaterCoversWhatIsBelowTheSeaAndJoinsTheOcean(t *testing.T) {
	s := newStudio(t, meshtest.Field(t, 201, 201, func(x, _ int) float32 { return max(float32(x-50), 0) / 2 }), 1)
	s.lookDown()
	s.Scene.Water, s.Scene.SeaLevel = true, 25
	if s.settle(); !blue(s.at(70, 0, 100)) || !green(s.at(110, 0, 100)) {
		t.Errorf("sea level 25: ground at 10 m is %v, and at 30 m %v", s.at(70, 0, 100), s.at(110, 0, 100))
	}
	s.Scene.SeaLevel = 0.2
	if s.settle(); !green(s.at(70, 0, 100)) {
		t.Errorf("sea level 0.2: ground at 10 m is %v", s.at(70, 0, 100))
	}
	inside, outside := s.at(2, 0, 100), s.at(-2, 0, 100)
	if !blue(inside) || math.Abs(float64(inside.B)-float64(outside.B)) > 6 {
		t.Errorf("the sea is %v over black ground and %v beyond the border", inside, outside)
	}
	s.Scene.Water = false
	if s.settle(); !green(s.at(20, 0, 100)) {
		t.Errorf("without water, black ground is %v", s.at(20, 0, 100))
	}
}

func TestSkyHasTheSunAndHazePalesTheDistance(t *testing.T) {
	s := newStudio(t, level(t, 65, 65, 0), 100)
	s.Camera = camera.Camera{Mode: camera.Fly, Eye: mgl64.Vec3{6000, 300, 3200}, Yaw: -math.Pi / 2, Distance: 1}
	s.Scene.SunElevation = 15
	s.settle()
	sun := s.Camera.Eye.Add(sunDirection(s.Scene))
	if c := s.at(sun.Elem()); min(c.R, c.G, c.B) < 245 {
		t.Errorf("the sun is %v", c)
	}
	clear := s.at(500, 0, 3200)
	s.Scene.Haze = 1
	if s.settle(); s.at(500, 0, 3200).B < clear.B+50 {
		t.Errorf("far ground is %v in haze and %v without", s.at(500, 0, 3200), clear)
	}
}

func TestRingLiesAtItsRadius(t *testing.T) {
	s := newStudio(t, level(t, 101, 101, 20), 1)
	s.lookDown()
	s.Ring = Ring{X: 60, Z: 40, Radius: 25, Colour: [3]float32{1, 0, 0}}
	s.settle()
	for _, p := range [][2]float64{{85, 40}, {35, 40}, {60, 15}, {60, 65}} {
		if !red(s.at(p[0], 20, p[1])) {
			t.Errorf("no ring at %v", p)
		}
	}
	if !green(s.at(72, 20, 40)) || !green(s.at(90, 20, 40)) {
		t.Error("the ring hides the ground beside it")
	}
}

func TestEveryOverlayAndStyleShowsAndHasItsLegend(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 200, 200, 1), 3)
	s.Options.Limits.Pixels, s.Options.PatchCells, s.Options.GridMetres = 3, 64, 100
	plain, pictures := s.Options, map[string]*image.NRGBA{"plain": s.picture()}
	for name, choose := range map[string]func(*Options){
		"wireframe": func(o *Options) { o.Wireframe = true },
		"contours":  func(o *Options) { o.Contours, o.ContourMetres = true, 25 },
		"grid":      func(o *Options) { o.Grid = true },
		"patches":   func(o *Options) { o.Patches = true },
		"metres":    func(o *Options) { o.Overlay = VarianceMetres },
		"pixels":    func(o *Options) { o.Overlay = VariancePixels },
		"depth":     func(o *Options) { o.Overlay = Depth },
		"slope":     func(o *Options) { o.Overlay = Slope },
		"lines":     func(o *Options) { o.Style, o.Overlay = Lines, Depth },
		"points":    func(o *Options) { o.Style, o.Overlay = Points, Depth },
	} {
		s.Options = plain
		choose(&s.Options)
		legends := s.settle().Legends
		if len(legends) != 1 || legends[0].Title == "" || (len(legends[0].Colours) > 0) != (s.Options.Overlay != NoOverlay) {
			t.Errorf("%s has the legends %v", name, legends)
		}
		for other, picture := range pictures {
			if n := differing(picture, s.Pixels(), 10); n < 200 {
				t.Errorf("%s differs from %s in only %d pixels", name, other, n)
			}
		}
		pictures[name] = s.Pixels()
	}
}

// With the sun overhead, gentle ground shows an overlay's colours unshaded.
func TestEachTriangleHasTheLegendsColourForItsVariance(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 129, 129, 5), 200)
	s.Size, s.Scene.SunElevation, s.Range.High = image.Pt(400, 400), 90, 400
	s.Options.Overlay, s.Options.Limits.Triangles, s.Options.Limits.Pixels = VarianceMetres, 200, 0.01
	s.lookDown()
	for _, s.Options.Wireframe = range []bool{false, true} {
		legend := s.settle().Legends[0]
		if !slices.Equal(legend.Labels, []string{"0.05", "0.5", "5", "50"}) {
			t.Fatalf("the labels are %v", legend.Labels)
		}
		scale, checked := paint.Gradient(paint.Even(legend.Colours), 1001), map[color.NRGBA]bool{}
		for i, triangle := range s.mesh.Indices() {
			var x, z float64
			for _, corner := range triangle {
				x, z = x+float64(s.mesh.Vertices()[corner].X)*200/3, z+float64(s.mesh.Vertices()[corner].Z)*200/3
			}
			if detail := s.mesh.Details()[i]; detail.Depth <= 9 { // large enough to have a clean middle
				want := scale[int(mgl64.Clamp(math.Log10(float64(detail.Variance)/0.05)/3, 0, 1)*1000)]
				checked[want] = true
				if got := s.at(x, 0, z); math.Hypot(float64(got.R)-float64(want.R), float64(got.G)-float64(want.G)) > 6 {
					t.Errorf("wireframe %t: a triangle of variance %g is %v, not %v", s.Options.Wireframe, detail.Variance, got, want)
				}
			}
		}
		if len(checked) < 5 {
			t.Errorf("only %d colours were checked", len(checked))
		}
	}
}

func TestSlopeOverlayTurnsRedAtTheLimit(t *testing.T) {
	rise := float32(math.Tan(mgl64.DegToRad(30)))
	s := newStudio(t, meshtest.Field(t, 33, 33, func(_, z int) float32 { return 2 * rise * float32(z) }), 2)
	s.lookDown()
	s.Options.Overlay = Slope
	for _, s.Options.SlopeLimit = range []float64{29.5, 30.5} {
		if s.settle(); red(s.at(32, 0, 32)) != (s.Options.SlopeLimit < 30) {
			t.Errorf("30 degrees under a limit of %g is %v", s.Options.SlopeLimit, s.at(32, 0, 32))
		}
	}
}

func TestContoursAndGridLieAtTheirIntervals(t *testing.T) {
	s := newStudio(t, meshtest.Field(t, 101, 101, func(x, _ int) float32 { return float32(x) / 4 }), 1)
	s.Size = image.Pt(400, 400)
	s.lookDown()
	s.Options.ContourMetres, s.Options.GridMetres = 2, 30
	s.settle()
	contour, grid, neither := s.at(40, 0, 45), s.at(44, 0, 60), s.at(44, 0, 45)
	s.Options.Contours, s.Options.Grid = true, true
	if s.settle(); s.at(40, 0, 45).G > contour.G-30 || s.at(44, 0, 60).B < grid.B+20 || s.at(44, 0, 45) != neither {
		t.Errorf("the 10 m contour is %v, the 60 m grid line %v, and ground between %v", s.at(40, 0, 45), s.at(44, 0, 60), s.at(44, 0, 45))
	}
}
