package render

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
)

// place stands props on the ground. Their models are built in, unless one is given for all.
func (s *studio) place(own *model.Model, placements ...props.Placement) {
	s.Props = props.NewWorld(func(name string) (*model.Model, error) {
		if own != nil {
			return own, nil
		}
		return model.Load(name)
	})
	s.Props.SetGround(s.ground, mesh.Box{})
	s.Props.SetPlacements(placements)
}

func (s *studio) tick(seconds float64, wind props.Wind) {
	if s.Props.Tick(seconds, wind) {
		s.Stirred++
	}
}

// board returns a square of 10 m that stands on the origin and faces south.
func board(material model.Material, local mgl32.Mat4) *model.Model {
	square := model.Primitive{Indices: []uint32{0, 2, 1, 1, 2, 3}}
	for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		square.Vertices = append(square.Vertices,
			model.Vertex{Position: mgl32.Vec3{10*uv[0] - 5, 10 - 10*uv[1], 0}, Normal: mgl32.Vec3{0, 0, 1}, UV: uv, Colour: mgl32.Vec4{1, 1, 1, 1}})
	}
	box := mesh.Box{Min: mgl64.Vec3{-5, 0, 0}, Max: mgl64.Vec3{5, 10, 0}}
	return &model.Model{
		Nodes: []model.Node{{Parent: -1, Local: local}}, Materials: []model.Material{material},
		Meshes: []model.Mesh{{Primitives: []model.Primitive{square}, Box: box}}, Box: box,
	}
}

var redPaint = model.Material{Colour: mgl32.Vec4{0.9, 0.02, 0.02, 1}}

// facingNorth returns a studio whose eye is 30 m south of the middle of level ground, with the sun behind it.
func facingNorth(t *testing.T) *studio {
	s := newStudio(t, level(t, 101, 101, 0), 1)
	s.Camera, s.Scene.SunAzimuth = camera.Camera{Mode: camera.Fly, Eye: mgl64.Vec3{50, 12, 80}, Pitch: -0.3, Distance: 1}, 180
	return s
}

// One ship lies in the wind and the other sails with it, so that only the first one's flag flies.
func TestTwoInstancesOfOneFlagShowDifferentStates(t *testing.T) {
	s := facingNorth(t)
	flag := board(redPaint, mgl32.Ident4())
	flying := flag.Meshes[0].Primitives[0]
	flying.Material = 1
	flag.Materials = append(flag.Materials, model.Material{Colour: mgl32.Vec4{0.02, 0.02, 0.9, 1}})
	flag.Meshes = append(flag.Meshes, model.Mesh{Primitives: []model.Primitive{flying}, Box: flag.Box})
	flag.Nodes = []model.Node{{Parent: -1, Children: []int{1, 2}, Local: mgl32.Ident4(), Mesh: -1}, {Local: mgl32.Ident4()}, {Local: mgl32.Ident4(), Mesh: 1}}
	flag.Features = []model.Feature{{Name: "ShipFlagSwitch", Nodes: []int{0}, Data: []byte(`{"WindSpeed": [0, 10], "WindState": [0, 1]}`)}}
	sailing := props.Place("flag", 58, 95)
	sailing.Route, sailing.Speed = "north", 18
	s.place(flag, props.Place("flag", 42, 50), sailing)
	s.Props.SetRoutes([]props.Route{{Name: "north", Line: []mgl64.Vec3{{58, 0, 100}, {58, 0, 0}}}})
	for range 90 {
		s.tick(0.1, props.Wind{Speed: 18, From: 180})
	}
	if batches := s.settle().Batches; !blue(s.at(42, 5, 50)) || !red(s.at(58, 5, 50)) || batches != 2 {
		t.Errorf("in %d batches, the moored ship's flag is %v and the sailing one's %v", batches, s.at(42, 5, 50), s.at(58, 5, 50))
	}
}

func TestPropsShareTheGroundsDepthAndTheSea(t *testing.T) {
	s := facingNorth(t)
	sunk := props.Place("board", 50, 50)
	sunk.Lift = -4
	s.place(board(redPaint, mgl32.Ident4()), sunk)
	if batches := s.settle().Batches; !red(s.at(50, 0.5, 50)) || !green(s.at(50, -0.5, 50)) || batches != 1 {
		t.Errorf("%d batches; above the ground the prop is %v, and below it %v", batches, s.at(50, 0.5, 50), s.at(50, -0.5, 50))
	}
	s.Scene.Water, s.Scene.SeaLevel = true, 3
	if s.settle(); !red(s.at(50, 3.5, 50)) || s.at(50, 1, 50).R > s.at(50, 1, 50).G {
		t.Errorf("above the sea the prop is %v, and below it %v", s.at(50, 3.5, 50), s.at(50, 1, 50))
	}
	for name, hide := range map[string]func(*Options){"off": func(o *Options) { o.Props = false }, "far": func(o *Options) { o.PropDistance = 20 }} {
		s.Options.Props, s.Options.PropDistance = true, 0
		if hide(&s.Options); count(s.picture(), red) > 0 {
			t.Errorf("a prop that is %s shows", name)
		}
	}
}

func TestPropsHaveTexturesHolesAndSides(t *testing.T) {
	s := facingNorth(t)
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(picture.Pix, []uint8{230, 0, 0, 255, 0, 0, 230, 255, 230, 0, 0, 0, 230, 0, 0, 255})
	material := model.Material{Colour: mgl32.Vec4{1, 1, 1, 1}, Cutoff: 0.5, Texture: &model.Texture{Image: picture, Wrap: [2]model.Wrap{model.Clamp, model.Clamp}}}
	s.place(board(material, mgl32.Ident4()), props.Place("board", 50, 50))
	if s.settle(); !red(s.at(46, 9, 50)) || !blue(s.at(54, 9, 50)) || !green(s.at(46, 1, 50)) {
		t.Errorf("the top left is %v, the top right %v and the hole %v", s.at(46, 9, 50), s.at(54, 9, 50), s.at(46, 1, 50))
	}
	for _, c := range []struct {
		yaw, scaleX        float32
		doubleSided, shows bool
	}{{0, -1, false, true}, {180, 1, false, false}, {180, 1, true, true}} {
		material, placed := redPaint, props.Place("board", 50, 50)
		material.DoubleSided, placed.Yaw = c.doubleSided, float64(c.yaw)
		s.place(board(material, mgl32.Scale3D(c.scaleX, 1, 1)), placed)
		if s.settle(); (s.at(50, 5, 50).R > 200) != c.shows {
			t.Errorf("%+v: the sunny side is %v", c, s.at(50, 5, 50))
		}
	}
}

func TestPropsCastShadowsAndStandInThoseOfHills(t *testing.T) {
	s := facingNorth(t)
	s.Options.Shadows, s.Scene.SunAzimuth, s.Scene.SunElevation = true, 0, 45
	s.place(board(redPaint, mgl32.Ident4()), props.Place("board", 50, 50))
	near := s.Camera
	darker := func(a, b color.NRGBA) bool { return float64(max(a.R, a.G)) < 0.75*float64(max(b.R, b.G)) }
	for _, s.Camera = range []camera.Camera{
		near,
		{Mode: camera.Fly, Eye: mgl64.Vec3{50, 90, 100}, Pitch: -1, Distance: 1},
		{Mode: camera.Fly, Eye: mgl64.Vec3{50, 14, 55}, Pitch: -1.5, Distance: 1}, // the prop is out of the picture
		{Mode: camera.Top, Eye: mgl64.Vec3{50, 0, 55}, Distance: 40},
	} {
		if s.settle(); !darker(s.at(52, 0, 57), s.at(57, 0, 57)) {
			t.Errorf("from %v the shadow is %v, and the ground beside it %v", s.Camera.Eye, s.at(52, 0, 57), s.at(57, 0, 57))
		}
	}
	s.Camera, s.Scene.SunAzimuth = near, 180
	s.settle()
	sunny := s.at(50, 5, 50)
	s.fill(image.Rect(0, 90, 101, 101), 90)
	if s.settle(); !darker(s.at(50, 5, 50), sunny) {
		t.Errorf("behind a hill the prop is %v, and in the sun %v", s.at(50, 5, 50), sunny)
	}
}

func TestOnlyPropsThatStirInViewAreDrawnAgain(t *testing.T) {
	s := facingNorth(t)
	s.Camera.Eye[2], s.Camera.Pitch = 200, 0.1
	s.place(nil, props.Place("builtin:turbine", 50, 50))
	wind := props.Wind{Speed: 30, From: 180}
	for _, yaw := range []float64{0, 3} {
		s.Camera.Yaw = yaw
		s.settle()
		if s.draw().Redrawn {
			t.Errorf("yaw %g: a still picture was drawn again", yaw)
		}
		if s.tick(0.2, wind); s.draw().Redrawn != (yaw == 0) {
			t.Errorf("yaw %g: the turning turbine is wrongly drawn, or wrongly not", yaw)
		}
	}
}
