package editor

import (
	"image"
	"math"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestResamplingDownAndUpRestoresTheSource(t *testing.T) {
	d := rough(t, 257, 130)
	before := look(t, d)
	do(t, d, Resample{image.Pt(30, 77)})
	do(t, d, SetWorld{d.Surface().Spacing(), mesh.Range{Low: 100, High: 900}}, Resample{image.Pt(301, 11)})
	do(t, d, Resample{before.size})
	do(t, d, SetWorld{d.Surface().Spacing(), before.heights})
	before.scene.SeaLevel = d.Scene().SeaLevel // it has been stretched and shrunk, with rounding
	wantLikeness(t, d, before, "back at the first size and range")
	if d.state.base.Result != d.state.base.Source {
		t.Error("the base is held twice")
	}
}

func TestFlattenedSiteSurvivesResampling(t *testing.T) {
	for _, size := range []image.Point{{517, 400}, {90, 101}} {
		d := rough(t, 200, 200)
		do(t, d, held(brush.Flatten, 200, 200, 100, 2), Resample{size})
		s := d.Surface()
		if width, depth := s.Extent(); math.Abs(width-398) > 1e-9 || math.Abs(depth-398) > 1e-9 {
			t.Errorf("the world is %v x %v m", width, depth)
		}
		site := s.Around(200, 200, 35)
		for z := site.Min.Y; z < site.Max.Y; z++ {
			for x := site.Min.X; x < site.Max.X; x++ {
				if s.At(x, z) != 33.3 {
					t.Fatalf("at %v, sample %d, %d is %v", size, x, z, s.At(x, z))
				}
			}
		}
	}
}

func TestSetWorldStretchesEverything(t *testing.T) {
	d := rough(t, 200, 150)
	do(t, d, held(brush.Raise, 100, 100, 60, 0.3), held(brush.Flatten, 150, 120, 70, 0.1), Resample{image.Pt(260, 140)})
	before, sea := meshtest.Samples(t, d.Surface()), d.Scene().SeaLevel
	world := SetWorld{mesh.Spacing{X: 3, Z: 5}, mesh.Range{Low: 1000, High: 1300}}
	do(t, d, world)
	stretch := func(h float64) float64 { return 1000 + 3*(h+20) }
	for i, h := range meshtest.Samples(t, d.Surface()) {
		if want := stretch(float64(before[i])); math.Abs(float64(h)-want) > 2e-3 {
			t.Fatalf("sample %d is %v, want %v", i, h, want)
		}
	}
	if math.Abs(d.Scene().SeaLevel-stretch(sea)) > 1e-9 || d.Range() != world.Range || d.Surface().Spacing() != world.Spacing {
		t.Errorf("sea level %v, range %v, spacing %v", d.Scene().SeaLevel, d.Range(), d.Surface().Spacing())
	}
}

func TestSceneIsCopiedAndItsRampOrdered(t *testing.T) {
	d := rough(t, 4, 4)
	scene := d.Scene()
	scene.Ramp[0].Position = 1
	if d.Scene().Ramp[0].Position != 0 {
		t.Fatal("changing a copy changed the document")
	}
	do(t, d, SetScene{scene})
	if ramp := d.Scene().Ramp; ramp[len(ramp)-1] != scene.Ramp[0] || !d.TakeChange().Region.Empty() {
		t.Errorf("the ramp is %v, or heights were reported changed", ramp)
	}
}

func TestBookmarksFollowARescaledWorld(t *testing.T) {
	d := rough(t, 20, 20)
	scene, spacing, heights := d.Scene(), d.Surface().Spacing(), d.Range()
	view := camera.Framing(d.Surface().Box(d.Surface().Bounds()), 1)
	scene.Bookmarks = []Bookmark{{Name: "all", Camera: view}}
	do(t, d, SetScene{scene}, SetWorld{mesh.Spacing{X: 3 * spacing.X, Z: 3 * spacing.Z}, mesh.Range{Low: 3 * heights.Low, High: 3 * heights.High}})
	if got := d.Scene().Bookmarks[0].Camera; got.Eye.Sub(view.Eye.Mul(3)).Len() > 1e-6 {
		t.Errorf("in a world three times the size, the eye went from %v to %v", view.Eye, got.Eye)
	}
	if d.Undo(); d.Scene().Bookmarks[0].Camera != view {
		t.Error("undo did not bring the bookmark back")
	}
}
