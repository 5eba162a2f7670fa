package camera

import (
	"image"
	"iter"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

const aspect = 1.6

// cameras yields cameras of every mode, each with a source of further numbers.
func cameras() iter.Seq2[Camera, *rand.Rand] {
	return func(yield func(Camera, *rand.Rand) bool) {
		r := rand.New(rand.NewPCG(1, 2))
		for i := range 150 {
			eye := mgl64.Vec3{400 * r.Float64(), 400*r.Float64() - 100, 400 * r.Float64()}
			if !yield(Camera{[]Mode{Orbit, Fly, Top}[i%3], eye, 6*r.Float64() - 3, 2.8*r.Float64() - 1.4, 10 + 500*r.Float64()}, r) {
				return
			}
		}
	}
}

func expectAt(t *testing.T, c Camera, p mgl64.Vec3, wantU, wantV float64) {
	t.Helper()
	if u, v, inFront := c.Project(p, aspect); !inFront || math.Hypot(u-wantU, v-wantV) > 1e-6 {
		t.Fatalf("%+v shows %v at %g, %g (in front: %t); want %g, %g", c, p, u, v, inFront, wantU, wantV)
	}
}

func TestCompassAndPicture(t *testing.T) {
	east := Camera{Mode: Fly, Yaw: math.Pi / 2}
	expectAt(t, east, mgl64.Vec3{10, 0, 0}, 0.5, 0.5)
	expectAt(t, east, mgl64.Vec3{1, halfHeight, halfHeight * aspect}, 1, 0) // up and to the south
	if _, _, inFront := east.Project(mgl64.Vec3{-1, 0, 0}, aspect); inFront {
		t.Error("the west is in front of a camera that looks east")
	}
	expectAt(t, Camera{Mode: Top, Yaw: 1, Distance: 100}, mgl64.Vec3{80, -7, -50}, 1, 0)
}

func TestRayProjectAndViewAgree(t *testing.T) {
	for c, r := range cameras() {
		u, v := 2*r.Float64()-0.5, 2*r.Float64()-0.5
		p := c.Ray(u, v, aspect).At(1e5 * r.Float64())
		expectAt(t, c, p, u, v)
		view := c.View(image.Pt(800, 500))
		if outside := min(u, v) < 0 || max(u, v) > 1; view.Frustum.Excludes(mesh.Box{Min: p, Max: p}) != outside {
			t.Fatalf("%+v: the frustum is wrong about %g, %g", c, u, v)
		}
		_, up, forward := c.Axes()
		expectAt(t, c, c.Eye.Add(forward).Add(up.Mul(100/view.PixelsPerMetre)), 0.5, 0.3)
	}
}

func TestMovesKeepWhatTheyPromise(t *testing.T) {
	for c, r := range cameras() {
		pivot := c.Pivot()
		c.Orbit(r.Float64(), 4*r.Float64()-2)
		expectAt(t, c, pivot, 0.5, 0.5)
		if math.Abs(c.Pitch) >= math.Pi/2 {
			t.Fatalf("%+v has tipped over", c)
		}
		c.Pan(0.16, -0.2)
		expectAt(t, c, pivot, 0.6, 0.3)

		depth := c.Distance
		c.Zoom(pivot, 0.5)
		expectAt(t, c, pivot, 0.6, 0.3)
		if math.Abs(c.Distance-depth/2) > 1e-6 {
			t.Fatalf("zooming by half took the distance from %g to %g", depth, c.Distance)
		}
		c.CentreOn(pivot)
		expectAt(t, c, pivot, 0.5, 0.5)
	}
}

func TestMoveFliesWhereTheCameraLooks(t *testing.T) {
	fly, top := Camera{Mode: Fly, Yaw: math.Pi / 2}, Camera{Mode: Top, Distance: 50}
	fly.Move(1, 2, 3)
	top.Move(1, 2, 3)
	if fly.Eye.Sub(mgl64.Vec3{3, 2, 1}).Len() > 1e-9 || top.Eye != (mgl64.Vec3{1, 0, -3}) || top.Distance != 52 {
		t.Errorf("got %+v and %+v", fly, top)
	}
}

func TestFrameFitsTheBoxClosely(t *testing.T) {
	for c, r := range cameras() {
		box := mesh.Box{Max: mgl64.Vec3{4000 * r.Float64(), 300 * r.Float64(), 4000 * r.Float64()}}
		c.Frame(box, aspect)
		var furthest float64
		for i := range 8 {
			u, v, inFront := c.Project(mgl64.Vec3{box.Max[0] * float64(i&1), box.Max[1] * float64(i>>1&1), box.Max[2] * float64(i>>2)}, aspect)
			if furthest = max(furthest, math.Abs(u-0.5), math.Abs(v-0.5)); !inFront {
				t.Fatalf("%+v has a corner of %v behind it", c, box)
			}
		}
		if furthest > 0.5 || furthest < 0.45 {
			t.Fatalf("%+v: the corners of %v reach %g from the middle", c, box, furthest)
		}
	}
}

func TestFrameLandLeavesOutTheSea(t *testing.T) {
	s := mesh.NewSurface(meshtest.Field(t, 257, 257, func(x, z int) float32 { return float32(30 - math.Hypot(float64(x-64), float64(z-128))) }), mesh.Spacing{X: 1, Z: 1})
	c := Camera{Mode: Top}
	if c.FrameLand(s, 0, aspect); c.Eye[0] != 64 || c.Eye[2] != 128 || c.Distance < 58 || c.Distance > 70 {
		t.Errorf("an island 60 m across is framed by %+v", c)
	}
	if c.FrameLand(s, 100, aspect); c.Distance < 256 {
		t.Errorf("a drowned terrain is framed by %+v", c)
	}
}

func TestNoCameraStaysUnderTheGround(t *testing.T) {
	s := mesh.NewSurface(meshtest.Rough(t, 101, 101, 1), mesh.Spacing{X: 3, Z: 4})
	for c := range cameras() {
		before := c
		c.KeepAbove(s)
		ground, _ := s.Ground(c.Eye[0], c.Eye[2])
		if c.Eye[1] <= ground || c.Mode != Top && before.Eye[1] > ground+1 && c != before {
			t.Fatalf("over ground at %g, %+v became %+v", ground, before, c)
		}
	}
}

func TestTopAndBackKeepsTheGroundInTheMiddle(t *testing.T) {
	s := mesh.NewSurface(meshtest.Rough(t, 101, 101, 1), mesh.Spacing{X: 8, Z: 8})
	c := Framing(s.Box(s.Bounds()), aspect)
	eye := c.Eye
	middle, ok := s.Raycast(c.Ray(0.5, 0.5, aspect))
	if !ok {
		t.Fatal("the middle of a framed terrain is not ground")
	}
	for _, mode := range []Mode{Top, Fly, Orbit} {
		c.SetMode(mode, s)
		expectAt(t, c, middle, 0.5, 0.5)
	}
	if c.Eye.Sub(eye).Len() > 1e-3 {
		t.Errorf("the eye left from %v and came back to %v", eye, c.Eye)
	}
}
