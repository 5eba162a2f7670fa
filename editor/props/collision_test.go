package props_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/editor/walk"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
)

// moves are the lengths of one frame's walk, from a crawl at a high frame rate to a single leap.
var moves = []float64{0.013, 0.09, 0.7, 1000}

// block is the transform of the placeholder's cube to a box.
func block(west, low, north, east, high, south float32) mgl32.Mat4 {
	return mgl32.Translate3D((west+east)/2, low, (north+south)/2).Mul4(mgl32.Scale3D((east-west)/2, (high-low)/2, (south-north)/2))
}

// built returns a model of blocks.
func built(blocks ...mgl32.Mat4) *model.Model {
	m := model.Placeholder()
	m.Nodes = nil
	for _, b := range blocks {
		m.Nodes = append(m.Nodes, model.Node{Parent: -1, Local: b})
	}
	return m
}

// sheet returns a model that is only the west side of a block.
func sheet(b mgl32.Mat4) *model.Model {
	m := built(b)
	m.Meshes[0].Primitives[0].Indices = m.Meshes[0].Primitives[0].Indices[6:12]
	return m
}

// site is a terrain with one prop, whose own space is the world's.
type site struct {
	ground mesh.Surface
	world  *props.World
}

func newSite(ground mesh.Surface, m *model.Model, collision props.Collision) site {
	return site{ground, worldOf(m, props.Placement{Model: "m", Scale: 1, Collision: collision})}
}

func (s site) person(x, z float64) *walk.Avatar {
	a := walk.Place(s.ground, walk.DefaultBody(), x, z)
	a.Obstacles = s.world
	return &a
}

// travel walks east and south in frames of move metres, and returns where the feet are then.
func (s site) travel(a *walk.Avatar, east, south, move float64) mgl64.Vec3 {
	frames := math.Ceil(math.Hypot(east, south) / move)
	for range int(frames) {
		a.Walk(s.ground, east/frames, south/frames)
	}
	return a.Feet
}

func stairs(rise, run float32) (blocks []mgl32.Mat4) {
	for i := range 10 {
		blocks = append(blocks, block(10+run*float32(i), 0, 8, 16, rise*float32(i+1), 12))
	}
	return blocks
}

func TestWalkingAmongProps(t *testing.T) {
	type xz = [2]float64
	flat := land(t, 20, level)
	wall := built(block(10, 0, 2, 10.5, 3, 18))
	arch := func(clear float32) *model.Model {
		return built(block(10, 0, 8, 11, 3, 9.4), block(10, 0, 10.6, 11, 3, 12), block(10, clear, 8, 11, 4, 12))
	}
	ramp := func(degrees float32) *model.Model {
		return built(mgl32.Translate3D(10, 0, 0).Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(degrees))).Mul4(block(-2, -0.2, 8, 9, 0, 12)))
	}
	for _, c := range []struct {
		name      string
		model     *model.Model
		collision props.Collision
		from, by  xz
		want      mgl64.Vec3
	}{
		{"into a wall", wall, props.Solid, xz{8, 10}, xz{5, 0}, mgl64.Vec3{9.6, 0, 10}},
		{"along a wall", wall, props.Solid, xz{9, 5}, xz{6, 6}, mgl64.Vec3{9.6, 0, 11}},
		{"away from a wall", wall, props.Solid, xz{9.9, 10}, xz{-2, 0}, mgl64.Vec3{7.9, 0, 10}},
		{"into a walkable wall", wall, props.Walkable, xz{8, 10}, xz{5, 0}, mgl64.Vec3{9.6, 0, 10}},
		{"through a ghost", wall, props.None, xz{8, 10}, xz{5, 0}, mgl64.Vec3{13, 0, 10}},
		{"into a mirrored wall", built(block(10.5, 0, 2, 10, 3, 18)), props.Solid, xz{8, 10}, xz{5, 0}, mgl64.Vec3{9.6, 0, 10}},
		{"into the back of a sheet", sheet(block(10, 0, 2, 11, 3, 18)), props.Solid, xz{12, 10}, xz{-5, 0}, mgl64.Vec3{10.4, 0, 10}},
		{"into a corner", built(block(10, 0, 2, 11, 3, 18), block(2, 0, 12, 18, 3, 13)), props.Solid, xz{8, 8}, xz{5, 5}, mgl64.Vec3{9.6, 0, 11.6}},
		{"along a wall in pieces", built(block(10, 0, 2, 11, 3, 7), block(10, 0, 7, 11, 3, 9), block(10, 0, 9, 11, 3, 18)), props.Solid, xz{9, 5}, xz{6, 6}, mgl64.Vec3{9.6, 0, 11}},
		{"out of a boulder", built(block(8, -1, 8, 12, 1, 12)), props.Solid, xz{10.5, 10}, xz{4, 0}, mgl64.Vec3{14.5, 0, 10}},
		{"out of a tower", built(block(8, -1, 8, 12, 9, 12)), props.Solid, xz{10.5, 10}, xz{4, 0}, mgl64.Vec3{14.5, 0, 10}},
		{"onto a low step", built(block(10, 0, 8, 14, 0.34, 12)), props.Walkable, xz{8, 10}, xz{4, 0}, mgl64.Vec3{12, 0.34, 10}},
		{"over a low step", built(block(10, 0, 8, 12, 0.34, 12)), props.Walkable, xz{8, 10}, xz{5, 0}, mgl64.Vec3{13, 0, 10}},
		{"into a high step", built(block(10, 0, 8, 14, 0.36, 12)), props.Walkable, xz{8, 10}, xz{4, 0}, mgl64.Vec3{9.6, 0, 10}},
		{"across a low solid", built(block(10, 0, 8, 14, 0.3, 12)), props.Solid, xz{8, 10}, xz{4, 0}, mgl64.Vec3{12, 0, 10}},
		{"up stairs", built(stairs(0.2, 0.25)...), props.Walkable, xz{8, 10}, xz{6, 0}, mgl64.Vec3{14, 2, 10}},
		{"into solid stairs", built(stairs(0.2, 0.25)...), props.Solid, xz{8, 10}, xz{6, 0}, mgl64.Vec3{9.85, 0, 10}},
		{"up a ramp", ramp(30), props.Walkable, xz{8, 10}, xz{5, 0}, mgl64.Vec3{13, 3.396 / math.Sqrt(3), 10}},
		{"into a steep ramp", ramp(60), props.Walkable, xz{8, 10}, xz{5, 0}, mgl64.Vec3{9.6 + 0.35/math.Sqrt(3), 0, 10}},
		{"through an arch", arch(1.9), props.Solid, xz{8, 10}, xz{5, 0}, mgl64.Vec3{13, 0, 10}},
		{"into an arch's pier", arch(1.9), props.Solid, xz{8, 11.3}, xz{5, 0}, mgl64.Vec3{9.6, 0, 11.3}},
		{"into a low arch", arch(1.7), props.Solid, xz{8, 10}, xz{5, 0}, mgl64.Vec3{9.6, 0, 10}},
		{"up a step under a beam", built(block(10, 0, 8, 14, 0.3, 12), block(6, 2, 8, 14, 2.5, 12)), props.Walkable, xz{8, 10}, xz{4, 0}, mgl64.Vec3{9.6, 0, 10}},
	} {
		s := newSite(flat, c.model, c.collision)
		for _, move := range moves {
			slack := 0.002
			if c.name == "up a step under a beam" { // the last stride is refused whole
				slack = 0.11
			}
			if got := s.travel(s.person(c.from[0], c.from[1]), c.by[0], c.by[1], move); got.Sub(c.want).Len() > slack {
				t.Errorf("%s in moves of %v m: ended at %v, not %v", c.name, move, got, c.want)
			}
		}
	}
}

func TestOverAndUnderABridge(t *testing.T) {
	gorge := land(t, 20, func(x, _ float64) float64 { return mgl64.Clamp(3*(math.Abs(x-10)-4), -6, 0) })
	s := newSite(gorge, built(block(5, -0.2, 9, 15, 0.1, 11), block(5, 0, 10.9, 15, 1.1, 11), block(9, -6, 8.5, 9.5, -3, 9.5)), props.Walkable)
	for _, move := range moves {
		over, under := s.person(3, 10), s.person(11, 5)
		for _, leg := range []struct {
			name        string
			who         *walk.Avatar
			east, south float64
			want        mgl64.Vec3
		}{
			{"to the middle", over, 7, 0, mgl64.Vec3{10, 0.1, 10}},
			{"along the rail", over, 2, 2, mgl64.Vec3{12, 0.1, 10.5}},
			{"to the far bank", over, 5, -0.2, mgl64.Vec3{17, 0, 10.3}},
			{"back", over, -6, 0, mgl64.Vec3{11, 0.1, 10.3}},
			{"off the open side", over, 0, -3, mgl64.Vec3{11, -6, 7.3}},
			{"to beneath it", under, 0, 5, mgl64.Vec3{11, -6, 10}},
			{"out beyond", under, 0, 5, mgl64.Vec3{11, -6, 15}},
		} {
			if got := s.travel(leg.who, leg.east, leg.south, move); !near(got, leg.want) {
				t.Fatalf("%s in moves of %v m: ended at %v", leg.name, move, got)
			}
		}
	}
}

func TestABankUnderADeckStopsTheHead(t *testing.T) {
	bank := land(t, 20, func(x, _ float64) float64 { return mgl64.Clamp((x-15)/2, -4, 0) })
	s := newSite(bank, built(block(2, -0.2, 2, 16, 0, 18)), props.Walkable)
	for _, move := range moves {
		if got := s.travel(s.person(8, 5), 8, 8, move); got[1] > -2+1e-6 || got[1] < -2.06 || got[2] < 12.99 {
			t.Errorf("in moves of %v m: ended at %v", move, got)
		}
	}
}

func TestAFallEndsOnASolid(t *testing.T) {
	cliff := land(t, 20, func(x, _ float64) float64 { return mgl64.Clamp(9*(9-x), 0, 9) })
	s := newSite(cliff, built(block(8, 0, 8, 13, 4, 12)), props.Solid)
	for _, move := range moves {
		a := s.person(6, 10)
		if on, off := s.travel(a, 5, 0, move), s.travel(a, 4, 0, move); !near(on, mgl64.Vec3{11, 4, 10}) || !near(off, mgl64.Vec3{15, 0, 10}) {
			t.Errorf("in moves of %v m: came to %v and then %v", move, on, off)
		}
	}
}

func TestNoSpeedEscapesAPenOfSheets(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	pen := sheet(mgl32.Ident4())
	pen.Nodes = nil
	for side := range 3 {
		turn := mgl32.Translate3D(15, 0, 15).Mul4(mgl32.HomogRotate3DY(0.3 + float32(side)*2*math.Pi/3))
		pen.Nodes = append(pen.Nodes, model.Node{Parent: -1, Local: turn.Mul4(block(2, -9, -4, 3, 9, 4))})
	}
	s := newSite(land(t, 30, func(x, z float64) float64 { return math.Sin(x/2) * math.Cos(z/3) }), pen, props.Solid)
	for _, radius := range []float64{0, 0.4} {
		a, walked := s.person(15, 15), 0.0
		a.Body.Radius = radius
		for range 150 {
			before, speed := a.Feet, math.Pow(10, 14*random.Float64()-2)
			a.Walk(s.ground, speed*random.NormFloat64(), speed*random.NormFloat64())
			walked += a.Feet.Sub(before).Len()
			for _, node := range pen.Nodes {
				if out := wide(node.Local.Col(0).Vec3()).Normalize().Dot(a.Feet.Sub(mgl64.Vec3{15, 0, 15})); out > 2-radius+1e-4 {
					t.Fatalf("a radius of %v got from %v to %v", radius, before, a.Feet)
				}
			}
		}
		if walked < 200 {
			t.Errorf("a radius of %v walked only %v m", radius, walked)
		}
	}
}

func TestWalkingSlipsRoundTheShippedModels(t *testing.T) {
	ground := land(t, 40, level)
	for name, clear := range map[string]float64{tree: 0.6, rock: 1.2, flag: 0.5, turbine: 2} {
		for yaw := 0.0; yaw < 360; yaw += 45 {
			p := props.Place(name, 20, 20)
			p.Yaw = yaw
			s := site{ground, world(p)}
			a, nearest := s.person(14, 20+0.8*clear), math.Inf(1)
			for range 150 {
				a.Walk(ground, 0.1, 0)
				nearest = min(nearest, a.Feet.Sub(mgl64.Vec3{20, 0, 20}).Len())
			}
			// A rock's stones make nooks that may hold a walker who will not turn.
			if nearest < clear || a.Feet[1] != 0 || a.Feet[0] < 24 && name != rock {
				t.Errorf("%s at %v degrees: came within %v m, and ended at %v", name, yaw, nearest, a.Feet)
			}
		}
	}
}
