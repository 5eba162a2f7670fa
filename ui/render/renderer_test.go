package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh/meshtest"
)

// gaps counts the pixels that show the sea, and so no triangle, though they look well into the ground.
// The slope overlay, which has no blue, must be on.
func (s *studio) gaps() (gaps, ground int) {
	picture := s.Pixels()
	hits := func(x, y int) bool {
		_, ok := s.ground.Raycast(s.Camera.Ray((float64(x)+0.5)/float64(s.Size.X), (float64(y)+0.5)/float64(s.Size.Y), s.aspect()))
		return ok
	}
	for y := range s.Size.Y {
		for x := range s.Size.X {
			if !hits(x, y) {
				continue
			}
			ground++
			if blue(picture.NRGBAAt(x, y)) && hits(x, y-4) && hits(x, y+4) && hits(x-4, y) && hits(x+4, y) {
				gaps++
			}
		}
	}
	return gaps, ground
}

func TestNoBackgroundShowsThroughTheGround(t *testing.T) {
	s := newStudio(t, level(t, 2, 2, 0), 1)
	s.Scene.Water, s.Scene.SeaLevel, s.Elapsed = true, -1000, 0.05
	s.Options.Overlay, s.Options.Quality, s.Options.Limits.Morph = Slope, Low, true
	for _, size := range []image.Point{{257, 257}, {300, 170}, {80, 4000}} {
		s.open(meshtest.Rough(t, size.X, size.Y, 1), 4)
		s.Camera = camera.Camera{Mode: camera.Fly, Eye: mgl64.Vec3{160, 400, 600}, Pitch: -0.9, Distance: 100}
		s.settle()
		for frame := range 5 { // vertices are sliding all the while
			s.Camera.Move(5, -25, 10)
			s.Camera.Look(0.05, 0.03)
			s.draw()
			if gaps, ground := s.gaps(); gaps > 0 || ground < 3000 {
				t.Errorf("size %v, frame %d: %d gaps among %d pixels of ground", size, frame, gaps, ground)
			}
		}
	}
}

func TestGroundEndsAtTheTrueBorder(t *testing.T) {
	s := newStudio(t, level(t, 150, 90, 50), 1)
	s.lookDown()
	s.Camera.Distance *= 1.5
	for _, s.Options.FullMesh = range []bool{false, true} {
		s.settle()
		if !green(s.at(146, 50, 86)) || green(s.at(153, 50, 40)) || green(s.at(70, 50, 93)) {
			t.Errorf("full mesh %t: the ground does not end at 149, 89", s.Options.FullMesh)
		}
	}
}

func TestWallsCloseEverySide(t *testing.T) {
	field := level(t, 100, 70, 40)
	meshtest.Must(t, field.Write(image.Rect(50, 35, 51, 36), []float32{0}))
	s := newStudio(t, field, 1)
	s.Scene.Water, s.Scene.SeaLevel = true, -10
	for _, s.Options.FullMesh = range []bool{false, true} {
		for _, middle := range []mgl64.Vec3{{50, 20, 69}, {0, 20, 35}, {50, 20, 0}, {99, 20, 35}} {
			s.settle()
			if c := s.at(middle.Elem()); c.R < c.G || c.R < c.B {
				t.Errorf("full mesh %t: the wall at %v is %v, not earth", s.Options.FullMesh, middle, c)
			}
			s.Camera.Orbit(math.Pi/2, 0)
			s.Camera.Frame(s.ground.Box(s.ground.Bounds()), s.aspect())
		}
	}
}

func TestEditShowsInTheSameFrame(t *testing.T) {
	s := newStudio(t, level(t, 257, 257, 0), 1)
	s.Options.Limits.Morph = true
	for _, o := range []struct{ full, freeze bool }{{false, false}, {true, false}, {false, true}} {
		s.Options.FullMesh, s.Options.Freeze = o.full, o.freeze
		s.Scene.Ramp = []editor.RampStop{{Position: 0.3, Colour: [3]float32{0, 0.8, 0}}, {Position: 0.5, Colour: [3]float32{0.9, 0, 0}}}
		region := image.Rect(100, 150, 160, 210)
		s.fill(region, 0)
		if s.settle(); red(s.at(130, 60, 180)) {
			t.Fatalf("%+v: the mesa shows before it is raised", o)
		}
		s.fill(region, 60)
		if s.draw(); !red(s.at(130, 60, 180)) {
			t.Errorf("%+v: the mesa's top is %v", o, s.at(130, 60, 180))
		}
	}
}

func TestUploadsOfChangesGiveTheSamePictureAsUploadingAll(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 600, 500, 2), 2)
	s.Options.Shadows, s.Options.Wireframe, s.Options.Limits.Morph = true, true, true
	s.Scene.Water, s.Scene.SeaLevel, s.Elapsed = true, 10, 0.1
	s.Options.TextureBytes = 12 * shapeBytes
	random := rand.New(rand.NewPCG(3, 4))
	for _, s.Options.Overlay = range []Overlay{NoOverlay, VarianceMetres} {
		for range 8 {
			s.Camera.Orbit(0.3, 0)
			s.Camera.Zoom(s.Camera.Pivot(), 0.93)
			s.fill(image.Rect(0, 0, 90, 70).Add(image.Pt(random.IntN(560), random.IntN(470))).Intersect(s.field.Bounds()), 120*random.Float32())
			s.draw()
		}
		patched := s.picture()
		s.shading.free()
		s.roam.source = nil
		if !s.settle().Redrawn {
			t.Fatal("nothing was drawn from the fresh textures")
		}
		if n := differing(patched, s.Pixels(), 0); n > 0 {
			t.Errorf("overlay %d: %d pixels differ", s.Options.Overlay, n)
		}
	}
}

func TestOnlyChangesAreDrawn(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 129, 129, 1), 2)
	s.Options.Quality, s.Elapsed = Low, 0.15
	for i, want := range []struct{ redrawn, settled bool }{{true, false}, {false, false}, {false, false}, {true, true}, {false, true}} {
		if got := s.draw(); got.Redrawn != want.redrawn || got.Settled != want.settled {
			t.Fatalf("frame %d: redrawn %t, settled %t; want %+v", i, got.Redrawn, got.Settled, want)
		}
	}
	for name, change := range map[string]func(){
		"sun":    func() { s.Scene.SunAzimuth += 40 },
		"ramp":   func() { s.Scene.Ramp[0].Colour[0] = 1 },
		"ring":   func() { s.Ring = Ring{X: 128, Z: 128, Radius: 60} },
		"camera": func() { s.Camera.Orbit(0.1, 0) },
		"edit":   func() { s.fill(image.Rect(20, 20, 60, 60), 90) },
	} {
		before := s.picture()
		change()
		if result := s.draw(); !result.Redrawn || result.Settled || differing(before, s.picture(), 8) < 20 {
			t.Errorf("a change of %s did not show", name)
		}
	}
	if driverLimit(gl.FRAMEBUFFER_BINDING) != 0 {
		t.Error("the default framebuffer is not bound")
	}
}

func TestADraftFillsThePictureLikeTheFineOne(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 65, 65, 1), 20)
	s.Size, s.Options.Quality = image.Pt(801, 601), Low
	s.draw()
	finish, first := s.main.finish, s.Pixels()
	if n := differing(first, s.picture(), 40); finish != draft || n == 0 || n > 801*601/50 {
		t.Errorf("the first frame has finish %d, and %d pixels unlike the last", finish, n)
	}
}

func TestFrozenMeshStaysAsTheCameraLeaves(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 257, 257, 1), 2)
	before := s.settle().Triangles
	s.Options.Freeze = true
	s.Camera.Zoom(s.Camera.Pivot(), 5)
	if got := s.settle(); got.Triangles != before || !got.Redrawn {
		t.Errorf("frozen: %d triangles, redrawn %t; want %d, true", got.Triangles, got.Redrawn, before)
	}
	s.Options.Freeze = false
	if got := s.settle().Triangles; got > before/2 {
		t.Errorf("thawed far away: %d triangles of %d", got, before)
	}
}

func TestLargestTerrainKeepsToTheTextureCap(t *testing.T) {
	s := newStudio(t, level(t, 16385, 16385, 10), 1)
	s.Scene.Ramp = []editor.RampStop{{Position: 0.1, Colour: [3]float32{0, 0.8, 0}}, {Position: 0.2, Colour: [3]float32{0.9, 0, 0}}}
	s.fill(image.Rect(16301, 16301, 16307, 16307), 40) // finer than any but the finest pages
	s.Camera = camera.Camera{Mode: camera.Top, Eye: mgl64.Vec3{16304, 100, 16304}, Distance: 60}
	for _, s.Options.TextureBytes = range []int64{16 * shapeBytes, 8 << 20} {
		if got := s.settle().TextureBytes; got > s.Options.TextureBytes || got < s.Options.TextureBytes/2 {
			t.Errorf("%d bytes of pages under a cap of %d", got, s.Options.TextureBytes)
		}
		if !red(s.at(16303.5, 40, 16303.5)) || !green(s.at(16296, 10, 16303.5)) {
			t.Errorf("cap %d: the small mesa is not sharp", s.Options.TextureBytes)
		}
	}
}

// Two slopes two metres apart are drawn far one first and far one last.
func TestDepthHoldsFromOneMetreToAHundredKilometres(t *testing.T) {
	// Seen from either end, a walkable slope stands before a steep one, which the overlay makes red.
	profile := []float32{0, 0.5, 1, 1.5, 0, 9, 18, 9, 0, 1.5, 1, 0.5, 0}
	s := newStudio(t, meshtest.Field(t, 9, len(profile), func(_, z int) float32 { return profile[z] }), 0.5)
	s.Options.FullMesh, s.Options.Overlay, s.Options.SlopeLimit, s.Size = true, Slope, 50, image.Pt(8, 8)
	for _, distance := range []float64{1, 1000, 100_000} {
		for _, c := range []camera.Camera{
			{Mode: camera.Fly, Eye: mgl64.Vec3{2, 0.6, 5.5 + distance}, Distance: 1},
			{Mode: camera.Fly, Eye: mgl64.Vec3{2, 0.6, 0.5 - distance}, Distance: 1, Yaw: math.Pi},
		} {
			s.Camera = c
			s.settle()
			// A telescope keeps the slopes large in the picture.
			p := s.mainPass(s.last)
			p.uniforms.halfWidth, p.uniforms.halfHeight, p.uniforms.paging.scale = float32(0.1/distance), float32(0.1/distance), 1e-9
			meshtest.Must(t, s.paint(&s.main, p, plain))
			meshtest.Must(t, leave())
			if n := count(s.Pixels(), func(c color.NRGBA) bool { return c.G > c.B && !red(c) }); n != 64 {
				t.Errorf("from %v the near slope covers %d pixels of 64", c.Eye, n)
			}
		}
	}
}

func TestFullMeshOfALargeTerrainIsAWindowWithoutGaps(t *testing.T) {
	s := newStudio(t, meshtest.Rough(t, 140, 130, 1), 4)
	s.Options.FullMesh = true
	if got := s.settle(); got.Triangles != 2*139*129 || got.Note != "" {
		t.Errorf("%d triangles and the note %q; want two a cell and none", got.Triangles, got.Note)
	}
	s.software = true // for its smaller window
	s.open(meshtest.Rough(t, 1400, 1100, 1), 4)
	s.Scene.Water, s.Scene.SeaLevel = true, -1000
	s.Options.Overlay, s.Options.Limits.Pixels = Slope, 20
	s.Camera = camera.Camera{Mode: camera.Fly, Eye: mgl64.Vec3{3500, 500, 2000}, Yaw: math.Pi / 2, Pitch: -0.7}
	s.Camera.Distance = -3000 // the pivot is far behind, so the window's edge is in view
	result := s.settle()
	if gaps, ground := s.gaps(); result.Note == "" || gaps > 0 || ground < 10_000 || s.full.window.Max.X != 1025 {
		t.Errorf("note %q, window %v, %d gaps in %d pixels", result.Note, s.full.window, gaps, ground)
	}
}

func TestMapFillsItsPictureNorthUp(t *testing.T) {
	s := newStudio(t, level(t, 200, 60, 0), 3)
	s.Scene.Ramp = []editor.RampStop{{Position: 0.1, Colour: [3]float32{0, 0.8, 0}}, {Position: 0.2, Colour: [3]float32{0.9, 0, 0}}}
	s.fill(image.Rect(100, 0, 200, 30), 30)
	main := s.picture()
	texture, err := s.DrawMap(image.Pt(64, 64))
	meshtest.Must(t, err)
	picture := s.overhead.target.pixels()
	northEast := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for y := range 32 {
		copy(northEast.Pix[y*northEast.Stride:][:northEast.Stride], picture.Pix[picture.PixOffset(32, y):])
	}
	if r, g := count(northEast, red), count(picture, green); texture == 0 || r < 800 || count(picture, red) > r+64 || g < 2600 {
		t.Errorf("%d of 1024 north-east pixels are red, and %d of 3072 others green", r, g)
	}
	if s.draw().Redrawn || differing(main, s.Pixels(), 0) > 0 {
		t.Error("the map disturbed the main picture")
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	s := newStudio(t, level(t, 2, 2, 0), 1)
	if _, err := s.DrawMap(image.Pt(8, 8)); err == nil {
		t.Error("a map was drawn before any frame")
	}
	for _, size := range []image.Point{{0, 10}, {10, -1}, {1 << 20, 10}} {
		f := s.Frame
		f.Size = size
		if _, err := s.Draw(f); err == nil {
			t.Errorf("a picture of %v was drawn", size)
		}
	}
	if s.settle(); !green(s.at(0.5, 0, 0.5)) {
		t.Error("the smallest terrain does not show after the refusals")
	}
}
