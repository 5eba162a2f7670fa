package render

import (
	"context"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/stream"
	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// cinema is a studio that shows a streamed terrain.
type cinema struct {
	*studio
	manager *stream.Manager
	layout  tileset.Layout
}

func newCinema(t testing.TB, source tileset.Source, adjust func(*stream.Settings)) *cinema {
	c := &cinema{studio: newStudio(t, level(t, 2, 2, 0), 1), layout: source.Layout()}
	settings := stream.DefaultSettings(c.layout)
	adjust(&settings)
	var err error
	c.manager, err = stream.New(source, settings)
	meshtest.Must(t, err)
	t.Cleanup(c.manager.Close)
	c.SetStream(source, c.manager.Grid())
	return c
}

func exported(t *testing.T, surface mesh.Surface, options export.Options, reading tileset.Options) *tileset.Export {
	folder := t.TempDir()
	_, err := export.Write(t.Context(), folder, surface, options)
	meshtest.Must(t, err)
	source, err := tileset.Open(t.Context(), folder, reading)
	meshtest.Must(t, err)
	t.Cleanup(func() { meshtest.Must(t, source.Close()) })
	return source
}

func (c *cinema) streamView() stream.View {
	return stream.View{Eye: c.Camera.Eye, Frustum: c.Camera.View(c.Size).Frustum}
}

func (c *cinema) play(ground *stream.Frame) Result {
	c.t.Helper()
	result, err := c.DrawStream(c.Frame, ground)
	meshtest.Must(c.t, err)
	return result
}

// still returns the picture once everything has arrived.
func (c *cinema) still() *image.NRGBA {
	c.t.Helper()
	for c.Elapsed = 1; ; {
		ground, err := c.manager.Settle(c.t.Context(), c.streamView())
		meshtest.Must(c.t, err)
		if result := c.play(ground); result.Settled {
			return c.Pixels()
		} else if result.Loading {
			meshtest.Must(c.t, c.loader.wait(c.t.Context()))
		}
	}
}

// gaps counts the pixels of a plain picture that must show ground, and those of them that do not.
// The eye is over the terrain, so a ray that is still inside its border below all the ground has met it.
func (c *cinema) gaps() (gaps, pixels int) {
	depths := make([]float32, c.Size.X*c.Size.Y)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, c.main.target.direct.name)
	gl.ReadPixels(0, 0, int32(c.Size.X), int32(c.Size.Y), gl.DEPTH_COMPONENT, gl.FLOAT, address(depths))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	first, last := c.layout.Position(c.layout.Cells.Min), c.layout.Position(c.layout.Cells.Max)
	for i, depth := range depths {
		ray := c.Camera.Ray((float64(i%c.Size.X)+0.5)/float64(c.Size.X), 1-(float64(i/c.Size.X)+0.5)/float64(c.Size.Y), c.aspect())
		at := ray.At((-5 - ray.Origin[1]) / ray.Direction[1])
		if ray.Direction[1] < 0 && at[0] > first[0] && at[0] < last[0] && at[2] > first[2] && at[2] < last[2] {
			if pixels++; depth > 0.99 {
				gaps++
			}
		}
	}
	return gaps, pixels
}

// tardy holds back fine ground for a while that differs from patch to patch.
type tardy struct{ tileset.Source }

func (s tardy) Load(ctx context.Context, r tileset.Request) (*tileset.Piece, error) {
	if r.Level < 3 {
		time.Sleep(time.Duration((r.Index.X*7+r.Index.Y*13+r.Level)%5*8) * time.Millisecond)
	}
	return s.Source.Load(ctx, r)
}

// crags is 0 to 20 m high, and differs at every level. Its last patches are narrow.
func crags(t *testing.T) mesh.Surface {
	random := rand.New(rand.NewPCG(1, 2))
	return mesh.NewSurface(meshtest.Field(t, 102, 88, func(x, z int) float32 {
		return float32(8+8*math.Sin(float64(x)/5)*math.Cos(float64(z)/3)) + 4*random.Float32()
	}), mesh.Spacing{X: 2.1, Z: 2.9})
}

func TestNoBackgroundShowsThroughStreamedGround(t *testing.T) {
	for name, settings := range map[string]export.Settings{
		"tiles":         {Format: export.R32, Patch: 16},
		"uneven tiles":  {Format: export.PNG, Patch: 13, Centre: true},
		"locked meshes": {Patch: 16, MaxError: new(1.0), Centre: true},
		"skirts":        {Mesher: export.Grid, Patch: 16, Seams: export.Skirt},
	} {
		t.Run(name, func(t *testing.T) {
			source := tardy{exported(t, crags(t), export.Options{Settings: settings}, tileset.Options{})}
			c, random := newCinema(t, source, func(*stream.Settings) {}), rand.New(rand.NewPCG(3, 4))
			c.Options.Quality = Low // with no time passing, that is never multisampled
			west, north := c.manager.Corner()
			width, depth := c.manager.Extent()
			levels, looked, blended, mixed, unblended := map[int]bool{}, 0, 0, 0, 0
			for frames := 0; frames < 90; {
				if frames%6 == 0 {
					s := c.manager.Settings()
					if s.LevelDistance = 8 * math.Exp2(3*random.Float64()); c.layout.Meshes {
						s.LevelDistance = 4 * math.Exp2(3*random.Float64())
					}
					meshtest.Must(t, c.manager.SetSettings(s))
					eye := mgl64.Vec3{west + width*random.Float64(), 21 + 30*random.Float64(), north + depth*random.Float64()}
					inwards := math.Atan2(west+width/2-eye[0], eye[2]-north-depth/2)
					c.Camera = camera.Camera{Mode: camera.Fly, Eye: eye, Yaw: inwards + random.Float64() - 0.5, Pitch: -0.3 - 0.6*random.Float64(), Distance: 1}
				}
				ground := c.manager.Update(c.streamView(), 0.1*random.Float64())
				if c.play(ground); !ground.Complete {
					time.Sleep(time.Millisecond)
					continue
				}
				frames++
				gaps, pixels := c.gaps()
				if looked += pixels; gaps > 0 {
					t.Fatalf("%d of %d pixels show the background from %+v", gaps, pixels, c.Camera)
				}
				wrong := stream.Frame{Draws: slices.Clone(ground.Draws), Reach: ground.Reach, MapDistance: ground.MapDistance}
				for i, d := range ground.Draws {
					levels[d.Level], wrong.Draws[i].Blend = true, stream.Draw{}.Blend
					if d.Blend.Centre > 0 && d.Blend.Centre < 1 {
						blended++
					}
					if d.Level != ground.Draws[0].Level {
						mixed++
					}
				}
				if !c.layout.Meshes && unblended == 0 {
					c.play(&wrong)
					unblended, _ = c.gaps()
				}
			}
			if len(levels) < 3 || mixed == 0 || looked < 200_000 || !c.layout.Meshes && (blended == 0 || unblended == 0) {
				t.Errorf("the test proves little: levels %v, %d beside others, %d blending, %d pixels, %d gaps without blends", levels, mixed, blended, looked, unblended)
			}
		})
	}
}

func TestStreamedGroundLooksLikeTheEditors(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Field(t, 65, 49, func(x, z int) float32 {
		return float32(40 * math.Exp(-float64((x-20)*(x-20)+(z-30)*(z-30))/120))
	}), mesh.Spacing{X: 2, Z: 2})
	cover := splat.Cover{Materials: []splat.Material{
		{Name: "Low", Tint: [3]float32{0.2, 0.7, 0.2}, Metres: 4},
		{Name: "High", Tint: [3]float32{0.8, 0.2, 0.2}, Metres: 4, Height: &splat.Band{Low: 20, High: 99, Fade: 2}},
	}}
	for name, test := range map[string]struct {
		settings export.Settings
		cover    splat.Cover
		baked    bool
	}{
		"ramp on tiles":           {settings: export.Settings{Format: export.R32, Patch: 32, Centre: true}},
		"ramp on meshes":          {settings: export.Settings{Patch: 32, MaxError: new(0.02)}},
		"splat on tiles":          {settings: export.Settings{Format: export.R32, Patch: 32}, cover: cover},
		"colour tiles on a scene": {settings: export.Settings{Patch: 32, MaxError: new(0.02), ColourSize: 64, Scene: true, Centre: true}, cover: cover, baked: true},
	} {
		t.Run(name, func(t *testing.T) {
			options := export.Options{Settings: test.settings, Dressing: export.Dressing{Cover: test.cover}}
			reading := tileset.Options{Skin: tileset.SplatSkin}
			if test.baked {
				reading.Skin = tileset.ColourSkin
			}
			c := newCinema(t, exported(t, surface, options, reading), func(*stream.Settings) {})
			overhead := camera.Camera{Mode: camera.Fly, Eye: mgl64.Vec3{62, 100, 62}, Pitch: -1.4, Distance: 1}
			c.Camera, c.Options.Materials, c.Options.Shadows = overhead, !test.baked, true
			c.Camera.Eye = c.Camera.Eye.Add(c.layout.Origin)
			streamed := c.still()

			c.open(surface.Field(), 2)
			c.Camera, c.Cover, c.Options.Materials = overhead, test.cover, true
			edited := c.picture()
			if wrong := differing(streamed, edited, 20); wrong > c.Size.X*c.Size.Y/30 || count(streamed, green) < 5000 || (count(streamed, red) > 500) != (test.cover.Materials != nil) {
				t.Errorf("%d pixels differ; %d are green and %d red", wrong, count(streamed, green), count(streamed, red))
			}
		})
	}
}

// chequered is level land of 2 m cells with colour tiles, whose red and green are a chequerboard of single
// texels at level 0, and whose blue tells patches apart. Patches east of bare have no maps.
type chequered struct {
	tileset.Source
	bare int
}

func (s chequered) Patch(index image.Point) (tileset.Patch, bool) {
	return tileset.Patch{Maps: index.X < s.bare}, true
}

func (s chequered) Load(ctx context.Context, r tileset.Request) (*tileset.Piece, error) {
	piece, err := s.Source.Load(ctx, r)
	if err == nil && r.Part == tileset.MapsPart {
		side := max(mapTexels*s.Layout().Patch>>r.Level, 1)
		tile := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			c := color.NRGBA{R: 128, G: 128, B: uint8(r.Index.X&1) * 255}
			if r.Level == 0 {
				c.R = uint8((i%side+i/side)%2) * 255
				c.G = 255 - c.R
			}
			tile.SetNRGBA(i%side, i/side, c)
		}
		piece.Maps.Colour, piece.Maps.Whole = tileset.Picture{Image: tile}, false
	}
	return piece, err
}

type levelLand struct{}

func (levelLand) Fill(_, _ float64, _ mesh.Spacing, _ image.Point, dst []float32) error {
	clear(dst)
	return nil
}

func newChequered(t *testing.T, bare int) *cinema {
	source, err := tileset.NewEndless(levelLand{}, tileset.EndlessOptions{Heights: mesh.Range{High: 40}, Patch: 32})
	meshtest.Must(t, err)
	c := newCinema(t, chequered{source, bare}, func(s *stream.Settings) { s.ViewDistance, s.LevelDistance = 500, 32 })
	c.Scene.SunElevation, c.Camera = 80, camera.Camera{Mode: camera.Fly, Pitch: -math.Pi/2 + 1e-3, Distance: 1}
	return c
}

func TestEveryTexelOfAColourTileIsWhereItBelongs(t *testing.T) {
	const far = 1 << 22 // metres, where float32 cannot count texels
	c := newChequered(t, far/64+1)
	c.Options.TextureBytes = 4 << 20
	for _, corner := range []mgl64.Vec3{{0, 0, 0}, {-far, 0, far}, {far, 0, -far}} { // where four patches meet
		c.Camera.Eye = corner.Add(mgl64.Vec3{0.3, 3, 0.1})
		picture, looked := c.still(), 0
		for i := range c.Size.X * c.Size.Y {
			ray := c.Camera.Ray((float64(i%c.Size.X)+0.5)/float64(c.Size.X), (float64(i/c.Size.X)+0.5)/float64(c.Size.Y), c.aspect())
			at := ray.At(-ray.Origin[1] / ray.Direction[1]).Sub(corner).Mul(2) // texels
			if x, z := math.Floor(at[0]), math.Floor(at[2]); math.Hypot(at[0]-x-0.5, at[2]-z-0.5) < 0.15 {
				p := picture.NRGBAAt(i%c.Size.X, i/c.Size.X)
				if looked++; (p.R > p.G) != (int(x+z)&1 == 1) || (p.B > 128) != (x < 0) {
					t.Fatalf("texel %g, %g from %v is %v", x, z, corner, p)
				}
			}
		}
		if got := c.play(c.manager.Update(c.streamView(), 1)).TextureBytes; got > c.Options.TextureBytes || got == 0 || looked < 500 {
			t.Errorf("%d bytes of pages under a cap of %d, and %d pixels were looked at", got, c.Options.TextureBytes, looked)
		}
	}
	c.Camera.Eye = mgl64.Vec3{far + 64 + 5, 3, 0}
	if got := count(c.still(), green); got < c.Size.X*c.Size.Y {
		t.Errorf("only %d pixels of a patch without maps have the ramp's colour", got)
	}
}

func TestFinerMapsFadeInAfterTheyArrive(t *testing.T) {
	c := newChequered(t, math.MaxInt)
	c.Size = image.Pt(400, 300) // where a texel of level 0 is larger than a pixel
	// look returns the level of the maps under the eye, and how much red varies there.
	look := func(height float64) (level, contrast int) {
		c.Camera.Eye = mgl64.Vec3{32, height, 32}
		picture, reds := c.still(), []uint8{}
		for i := range 64 {
			reds = append(reds, picture.NRGBAAt(c.Size.X/2+i%8, c.Size.Y/2+i/8).R)
		}
		return c.manager.Update(c.streamView(), 1).Draws[0].Maps.Level, int(slices.Max(reds) - slices.Min(reds))
	}
	for _, want := range []struct {
		height             float64
		level, least, most int
	}{{65, 1, 0, 2}, {61, 0, 0, 2}, {55, 0, 10, 100}, {25, 0, 120, 255}} {
		if level, contrast := look(want.height); level != want.level || contrast < want.least || contrast > want.most {
			t.Errorf("maps of level %d have a contrast of %d, want %+v", level, contrast, want)
		}
	}
}

// swell is land with hills of 40 m everywhere.
type swell struct{}

func (swell) Fill(x, z float64, spacing mesh.Spacing, size image.Point, dst []float32) error {
	for i := range size.X * size.Y {
		dst[i] = float32(20 + 20*math.Sin((x+float64(i%size.X)*spacing.X)/30)*math.Sin((z+float64(i/size.X)*spacing.Z)/30))
	}
	return nil
}

func TestEndlessGroundFadesOutAndIsFreedBehind(t *testing.T) {
	source, err := tileset.NewEndless(swell{}, tileset.EndlessOptions{Heights: mesh.Range{High: 40}, Patch: 32})
	meshtest.Must(t, err)
	c := newCinema(t, source, func(s *stream.Settings) { s.ViewDistance, s.LevelDistance = 400, 40 })
	c.Camera, c.Range = camera.Camera{Mode: camera.Fly, Eye: mgl64.Vec3{0, 70, 0}, Pitch: -0.2, Distance: 1}, c.layout.Heights
	c.still()
	held := len(c.stream.patches.held)
	c.Camera.Eye = mgl64.Vec3{-1 << 23, 70, 1 << 22} // metres, where float32 counts in ones
	picture := c.still()
	if now := len(c.stream.patches.held); now != held || count(picture, green) < 5000 {
		t.Errorf("%d pieces are held after %d, and %d pixels are green", now, held, count(picture, green))
	}

	ground := *c.manager.Update(c.streamView(), 1)
	if c.play(&ground).Redrawn {
		t.Error("a still picture was drawn again")
	}
	all := len(ground.Draws)
	ground.Draws = slices.DeleteFunc(slices.Clone(ground.Draws), func(d stream.Draw) bool {
		d.Box.Min[1], d.Box.Max[1] = 0, 100
		return d.Box.Distance(c.Camera.Eye) > 0.95*ground.Reach
	})
	if c.play(&ground); len(ground.Draws) == all || differing(picture, c.Pixels(), 4) > 0 {
		t.Errorf("%d pixels change when the furthest %d patches go", differing(picture, c.Pixels(), 4), all-len(ground.Draws))
	}

	c.Options.Overlay, c.Options.Wireframe = Level, true
	finest := func(p color.NRGBA) bool { return red(p) && p.G < p.R/2 }
	c.Camera.Pitch = -1
	near := count(c.still(), finest)
	if c.Camera.Eye[1] = 300; near < 500 || count(c.still(), finest) > 0 {
		t.Errorf("level 0 colours %d pixels from near, and %d from afar", near, count(c.Pixels(), finest))
	}
}
