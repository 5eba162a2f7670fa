package props_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/editor/walk"
	"terrain-editor/mesh"
)

const crowdSide = 2000

// crowd is props on hills, with the boats among them under way, and a walker who circles a rock.
type crowd struct {
	placements []props.Placement
	world      *props.World
	ground     walk.Terrain
	avatar     walk.Avatar
	frames     int
}

func newCrowd(t testing.TB, count int) *crowd {
	ground := land(t, crowdSide, func(x, z float64) float64 { return 20 * math.Sin(x/90) * math.Cos(z/130) })
	c := &crowd{placements: append(strewn(count-1, crowdSide, rand.New(rand.NewPCG(1, 1))), props.Place(rock, 1000, 1000)), ground: ground}
	for i := range c.placements {
		if c.placements[i].Model == boat {
			c.placements[i].Route = "ring"
		}
	}
	var ring []mgl64.Vec3
	for i := range 501 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 500)
		ring = append(ring, mgl64.Vec3{1000 + 700*sin, 0, 1000 + 700*cos})
	}
	c.world = world(c.placements...)
	c.world.SetRoutes([]props.Route{{Name: "ring", Line: ring}})
	c.world.SetGround(ground, everywhere)
	c.avatar = walk.Place(ground, walk.DefaultBody(), 997, 1000)
	c.avatar.Obstacles = c.world
	return c
}

// frame returns how many parts are drawn, from the walker's eyes or from where all can be seen.
func (c *crowd) frame(overhead bool) (parts int) {
	c.frames++
	seconds := float64(c.frames) / 60
	c.world.Tick(1.0/60, props.Wind{Speed: 20 + 19*math.Sin(seconds), From: 20 * seconds})
	inward := mgl64.Vec2{1000 - c.avatar.Feet[0], 1000 - c.avatar.Feet[2]}.Normalize().Mul(0.05)
	c.avatar.Walk(c.ground, inward[0]+inward[1], inward[1]-inward[0])
	eye := c.avatar.Eye()
	target := eye.Add(mgl64.Vec3{math.Sin(seconds), 0, math.Cos(seconds)})
	if overhead {
		eye, target = mgl64.Vec3{1000, 2300, 1500}, mgl64.Vec3{1000, 0, 1000}
	}
	for _, b := range c.world.Visible(frustum(eye, target), eye, 1e4) {
		parts += len(b.Transforms)
	}
	return parts
}

// warm lets the batches grow to their full size, with every state of the flags.
func (c *crowd) warm() {
	for range 400 {
		c.frame(true)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	c := newCrowd(t, 500)
	c.warm()
	if count := testing.AllocsPerRun(100, func() { c.frame(false) }); count > 0 {
		t.Errorf("%v allocations a frame", count)
	}
}

// BenchmarkFrame ticks, walks among and culls 50,000 props, of which 5,000 answer a changing wind
// and 1,000 travel.
func BenchmarkFrame(b *testing.B) {
	c := newCrowd(b, 50_000)
	c.warm()
	for _, view := range []string{"walking", "all-in-view"} {
		b.Run(view, func(b *testing.B) {
			b.ReportAllocs()
			parts := 0
			for b.Loop() {
				parts += c.frame(view != "walking")
			}
			b.ReportMetric(float64(parts)/float64(b.N), "parts/op")
		})
	}
}

// BenchmarkEdit is what one frame of each kind of edit costs 50,000 props.
func BenchmarkEdit(b *testing.B) {
	c := newCrowd(b, 50_000)
	b.Run("sculpt", func(b *testing.B) {
		for b.Loop() {
			c.world.SetGround(c.ground, mesh.Box{Min: mgl64.Vec3{500, 0, 500}, Max: mgl64.Vec3{700, 0, 700}})
		}
	})
	b.Run("drag", func(b *testing.B) {
		for b.Loop() {
			c.placements[777].X += 0.01
			c.world.SetPlacements(c.placements)
		}
	})
	b.Run("delete", func(b *testing.B) {
		for b.Loop() {
			c.placements = c.placements[1:]
			c.world.SetPlacements(c.placements)
		}
	})
}
