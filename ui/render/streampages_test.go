package render

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/meshtest"
)

// speckled is level land with holes and failures, whose maps are unrelated noise at every level.
type speckled struct {
	layout tileset.Layout
	texels int // along a colour tile of level 0
}

func (s speckled) Layout() tileset.Layout { return s.layout }

func (s speckled) Patch(index image.Point) (tileset.Patch, bool) {
	return tileset.Patch{Maps: true}, (index.X+3*index.Y)%11 != 5
}

func (s speckled) Textures(_ context.Context, material int) (colour, normal *image.NRGBA, err error) {
	return &image.NRGBA{Pix: []uint8{uint8(50 * material), 200, uint8(255 - 50*material), 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}, nil, nil
}

func (s speckled) Load(_ context.Context, r tileset.Request) (*tileset.Piece, error) {
	if r.Part == tileset.GroundPart {
		return &tileset.Piece{Request: r, Tile: geomip.NewTile(s.layout.Region(r.Index).Size(), r.Level)}, nil
	}
	random := rand.New(rand.NewPCG(uint64(r.Index.X<<16+r.Index.Y), uint64(r.Level)))
	if random.IntN(10) == 0 {
		return nil, errors.New("it is missing")
	}
	noise := func(side int, sharedEdges bool) tileset.Picture {
		side = max(side>>r.Level, 2)
		p := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range p.Pix {
			p.Pix[i] = uint8(100 + random.IntN(156))
		}
		return tileset.Picture{Image: p, SharedEdges: sharedEdges}
	}
	side := s.layout.Patch + 1
	maps := tileset.Maps{Normals: noise(side, true), Colour: noise(s.texels, false), Splat: [2]tileset.Picture{noise(side, true), noise(side, true)}}
	return &tileset.Piece{Request: r, Maps: &maps}, nil
}

func TestPagesThatFollowedAFlightEqualFreshOnes(t *testing.T) {
	for name, s := range map[string]speckled{
		"one cell":   {tileset.Layout{Cells: image.Rect(0, 0, 1, 1), Patch: 16}, 8},
		"thin":       {tileset.Layout{Cells: image.Rect(0, 0, 2, 700), Patch: 16}, 16},
		"whole":      {tileset.Layout{Cells: image.Rect(0, 0, 96, 64), Patch: 32}, 32},
		"odd":        {tileset.Layout{Cells: image.Rect(-74, -37, 300, 150), Patch: 37}, 101},
		"with splat": {tileset.Layout{Cells: image.Rect(0, 0, 300, 260), Patch: 50, Materials: make([]tileset.Material, 5)}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			s.layout.Spacing, s.layout.Origin = mesh.Spacing{X: 1, Z: 1.7}, mgl64.Vec3{-40.5, 0, 17}
			for i := range s.layout.Materials {
				s.layout.Materials[i].Metres = 1
			}
			c, random := newCinema(t, s, func(*stream.Settings) {}), rand.New(rand.NewPCG(7, 8))
			c.Size = image.Pt(80, 60)
			for move := range 12 {
				settings := stream.Settings{ViewDistance: 60 + 300*random.Float64(), LevelDistance: 8 * math.Exp2(2*random.Float64()), Memory: 8 << 20}
				meshtest.Must(t, c.manager.SetSettings(settings))
				cell := s.layout.Cells.Max // the far corner, from on high and then from near
				if move%4 > 1 {
					cell = cell.Sub(image.Pt(random.IntN(s.layout.Cells.Dx()), random.IntN(s.layout.Cells.Dy())))
				}
				eye := s.layout.Position(cell).Add(mgl64.Vec3{0, []float64{70, 3}[move%2], 0})
				c.Camera = camera.Camera{Mode: camera.Fly, Eye: eye, Yaw: 7 * random.Float64(), Pitch: -1.2, Distance: 1}
				followed := c.still()
				c.stream.pages.free()
				if wrong := differing(followed, c.still(), 0); wrong > 0 {
					t.Fatalf("after move %d, to %v, %d pixels are stale", move, eye, wrong)
				}
			}
		})
	}
}
