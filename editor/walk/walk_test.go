package walk_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/walk"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// moves are the lengths of one frame's walk, from a crawl at a high frame rate to a single leap.
var moves = []float64{0.003, 0.05, 0.7, 1000}

// terrain returns 20 x 20 m of ground.
func terrain(t *testing.T, spacing float64, height func(x, z float64) float64) mesh.Surface {
	t.Helper()
	side := int(math.Round(20/spacing)) + 1
	return mesh.NewSurface(meshtest.Field(t, side, side, func(x, z int) float32 {
		return float32(height(float64(x)*spacing, float64(z)*spacing))
	}), mesh.Spacing{X: spacing, Z: spacing})
}

// ramp is level up to x = 10, and then rises by so much at so many degrees.
func ramp(degrees, rise float64) func(x, z float64) float64 {
	return func(x, _ float64) float64 { return mgl64.Clamp((x-10)*math.Tan(mgl64.DegToRad(degrees)), 0, rise) }
}

// travel walks east and south in frames of move metres.
func travel(s mesh.Surface, a walk.Avatar, east, south, move float64) walk.Avatar {
	frames := math.Ceil(math.Hypot(east, south) / move)
	for range int(frames) {
		a.Walk(s, east/frames, south/frames)
	}
	return a
}

func person(s mesh.Surface, x, z float64) walk.Avatar { return walk.Place(s, walk.DefaultBody(), x, z) }

func TestFeetFollowTheGroundAndStayOnTheTerrain(t *testing.T) {
	s := mesh.NewSurface(meshtest.Rough(t, 40, 30, 1), mesh.Spacing{X: 3, Z: 5})
	width, depth := s.Extent()
	a, random, walked := person(s, -50, 1e6), rand.New(rand.NewPCG(1, 2)), 0.0
	for range 300 {
		before, east, south := a.Feet, random.NormFloat64()*10, random.NormFloat64()*10
		a.Walk(s, east, south)
		height, _ := s.Ground(a.Feet[0], a.Feet[2])
		moved := math.Hypot(a.Feet[0]-before[0], a.Feet[2]-before[2])
		if a.Feet[1] != height || min(a.Feet[0], a.Feet[2], width-a.Feet[0], depth-a.Feet[2]) < 0 || moved > math.Hypot(east, south)+1e-9 {
			t.Fatalf("walking %v, %v from %v ended at %v, over ground at %v", east, south, before, a.Feet, height)
		}
		walked += moved
	}
	if walked < 1500 || a.Eye() != a.Feet.Add(mgl64.Vec3{0, 1.7, 0}) {
		t.Errorf("walked %v m, to %v with eyes at %v", walked, a.Feet, a.Eye())
	}
}

func TestSlidesAlongTheBorderAndIgnoresNonsense(t *testing.T) {
	s := terrain(t, 1, ramp(0, 0))
	a := travel(s, person(s, 18, 5), 6, 6, 0.5)
	a.Walk(s, math.NaN(), 1)
	a.Walk(s, math.Inf(-1), 0)
	if !a.Feet.ApproxEqualThreshold(mgl64.Vec3{20, 0, 11}, 1e-9) {
		t.Errorf("ended at %v", a.Feet)
	}
	raised := terrain(t, 1, func(_, _ float64) float64 { return 9 })
	if a.Walk(raised, 0, 0); a.Feet[1] != 9 {
		t.Errorf("on raised ground the feet are at %v", a.Feet)
	}
}

func TestWhatCanBeClimbedDoesNotDependOnFrameRate(t *testing.T) {
	for _, c := range []struct {
		name    string
		spacing float64
		ground  func(x, z float64) float64
		passes  bool
	}{
		{"44 degrees", 2, ramp(44, 99), true},
		{"46 degrees", 2, ramp(46, 99), false},
		{"46 degrees, fine", 0.125, ramp(46, 99), false},
		{"kerb", 0.125, ramp(89, 0.33), true},
		{"ledge", 0.125, ramp(89, 0.4), false},
		{"drop", 0.125, func(x, z float64) float64 { return -ramp(89, 30)(x, z) }, true},
		{"stairs", 0.125, func(x, _ float64) float64 { return 0.25 * math.Floor(2*x) }, true},
		{"kerb on a hill", 0.125, func(x, z float64) float64 { return ramp(89, 0.2)(x, z) + 0.4*x + 0.3*z }, true},
		{"low fence", 0.125, fence(0.3), true},
		{"thin wall", 0.125, fence(3), false},
		{"thin wall, coarse", 2, fence(3), false},
	} {
		s := terrain(t, c.spacing, c.ground)
		for _, move := range moves {
			a := travel(s, person(s, 7, 10.03), 6, 0, move)
			if passed := math.Abs(a.Feet[0]-13) < 1e-6; passed != c.passes || !passed && a.Feet[1] != 0 {
				t.Errorf("%s in moves of %v m: ended at %v", c.name, move, a.Feet)
			}
		}
	}
}

// fence is one sample thick.
func fence(height float64) func(x, z float64) float64 {
	return func(x, _ float64) float64 {
		if x == 10 {
			return height
		}
		return 0
	}
}

func TestBodySetsTheLimits(t *testing.T) {
	slope, ledge := terrain(t, 0.5, ramp(60, 99)), terrain(t, 0.125, ramp(89, 0.8))
	if a := travel(slope, walk.Place(slope, walk.Body{SteepestSlope: 65}, 7, 10), 6, 0, 0.1); a.Feet[0] < 12.9 {
		t.Errorf("a climber stopped at %v", a.Feet)
	}
	if a := travel(ledge, walk.Place(ledge, walk.Body{Radius: 0.4, StepHeight: 1, SteepestSlope: 45}, 7, 10), 6, 0, 0.1); a.Feet[0] < 12.9 {
		t.Errorf("long legs stopped at %v", a.Feet)
	}
	for _, radius := range []float64{0, 0.4, 2} {
		for _, move := range append(moves, 1e12) {
			a := walk.Place(slope, walk.Body{Radius: radius, StepHeight: 0.3, SteepestSlope: 45}, 7, 10)
			a = travel(slope, a, max(move, 4), 0, move)
			if gap := 10 - a.Feet[0]; gap < radius-1e-9 || gap > radius+0.11 {
				t.Errorf("a radius of %v m in moves of %v m stopped %v m from the wall", radius, move, gap)
			}
		}
	}
}

func TestSlidesAlongWalls(t *testing.T) {
	straight := terrain(t, 0.5, ramp(80, 99))
	slanted := terrain(t, 0.5, func(x, z float64) float64 { return ramp(70, 99)(x-0.4*(z-5), z) })
	tower := terrain(t, 0.5, func(x, z float64) float64 { return max(0, 3*(3-math.Hypot(x-10, z-10))) })
	for _, move := range moves {
		if a := travel(straight, person(straight, 9, 5), 6, 6, move); math.Abs(a.Feet[2]-11) > 1e-6 || a.Feet[0] > 9.61 {
			t.Errorf("along a straight wall in moves of %v m: ended at %v", move, a.Feet)
		}
		if a := travel(slanted, person(slanted, 8, 5), 8, 8, move); a.Feet[2] < 12 || a.Feet[1] > 0.35 {
			t.Errorf("along a slanted wall in moves of %v m: ended at %v", move, a.Feet)
		}
		if a := travel(tower, person(tower, 4, 12), 15, 0, move); a.Feet[0] < 14 || a.Feet[1] > 0.35 {
			t.Errorf("round a tower in moves of %v m: ended at %v", move, a.Feet)
		}
	}
}

func TestNoZigzagClimbsASteepSlope(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, ground := range map[string]func(x, z float64) float64{
		"plane": func(x, _ float64) float64 { return 1.05 * x },
		"ridge": func(x, z float64) float64 { return 1.05*x - 8*math.Abs(z-10) },
		"gully": func(x, z float64) float64 { return 1.05*x + 3*math.Abs(z-10) },
		"cone":  func(x, z float64) float64 { return -1.3 * math.Hypot(x-18, z-10) },
	} {
		s := terrain(t, 0.5, ground)
		for _, move := range []float64{1e-4, 0.01, 0.3} {
			a := person(s, 10, 10)
			start := a.Feet[1]
			for range 2000 {
				south, east := math.Sincos((random.Float64() - 0.5) * math.Pi)
				if a.Walk(s, east*move, south*move); a.Feet[1] > start+1e-4 {
					t.Fatalf("%s in moves of %v m: climbed from %v m to %v", name, move, start, a.Feet)
				}
			}
		}
	}
}

func TestNeverStuckOnASteepFace(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	plane := terrain(t, 0.5, ramp(75, 99))
	for _, move := range moves {
		if a := travel(plane, person(plane, 15, 10), 0, 3, move); math.Abs(a.Feet[2]-13) > 1e-6 {
			t.Errorf("across the face in moves of %v m: ended at %v", move, a.Feet)
		}
		if a := travel(plane, person(plane, 15, 10), -8, 0, move); math.Abs(a.Feet[0]-7) > 1e-6 {
			t.Errorf("down the face in moves of %v m: ended at %v", move, a.Feet)
		}
	}
	crags := terrain(t, 0.25, func(x, _ float64) float64 { return 6*x + random.Float64() })
	for range 500 {
		a := person(crags, 2+16*random.Float64(), 2+16*random.Float64())
		start := a.Feet
		if a.Walk(crags, -1, 0); a.Feet[0] > start[0]-0.999 {
			t.Fatalf("walking down from %v ended at %v", start, a.Feet)
		}
	}
}

// centred is a terrain whose middle is the origin.
type centred struct{ mesh.Surface }

func (centred) Corner() (x, z float64) { return -10, -10 }

func (c centred) Ground(x, z float64) (float64, mgl64.Vec3) { return c.Surface.Ground(x+10, z+10) }

func TestATerrainMayStartAnywhere(t *testing.T) {
	s := centred{terrain(t, 1, func(x, _ float64) float64 { return x / 4 })}
	a := walk.Place(s, walk.DefaultBody(), -3, -50)
	if a.Walk(s, 40, 5); !a.Feet.ApproxEqualThreshold(mgl64.Vec3{10, 5, -5}, 1e-9) {
		t.Errorf("ended at %v", a.Feet)
	}
}
