package stream_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/meshtest"
)

// Each frame is played twice: in no time, when nothing may move whatever has arrived, and then for a while.
func TestNoGapsOrPopsWithRandomCamerasAndArrivals(t *testing.T) {
	var seams, steps, blending int
	for seed := range uint64(14) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				random, probes := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
				side := []int{8, 16, 11, 5, 12, 9, 1}[seed%7]
				source := newGated(image.Pt(9*side+random.IntN(side), 6*side+random.IntN(side)), side)
				unlucky := func(index image.Point, level, oneIn int) bool {
					return seed%2 == 1 && int(1000*jagged(index.Mul(17).Add(image.Pt(level, int(seed)))))%oneIn == 0
				}
				source.absent = func(index image.Point) bool { return unlucky(index, -1, 15) }
				source.fails = func(r tileset.Request) bool { return unlucky(r.Index, r.Level, 8) }
				p, metres := play(t, source, nil), 2*float64(side)
				var (
					eye, velocity mgl64.Vec3
					view          stream.View
					pic           picture
					walking       bool
				)
				for frame := range 120 {
					if frame%30 == 0 {
						meshtest.Must(t, p.SetSettings(stream.Settings{
							ViewDistance: metres * (1 + 4*random.Float64()), LevelDistance: metres * math.Exp2(5*random.Float64()-3),
							Finest: random.IntN(5) / 3, Memory: 1 << 20,
						}))
						walking = random.IntN(3) == 0
					}
					if frame == 0 || random.IntN(25) == 0 {
						eye = mgl64.Vec3{random.Float64() * 9, random.Float64() * 2, random.Float64() * 6}.Mul(metres)
						velocity = mgl64.Vec3{random.NormFloat64(), 0, random.NormFloat64()}.Mul(metres / 15)
					}
					if eye, view = eye.Add(velocity), (stream.View{Eye: eye}); frame%40 > 30 {
						view = looking(eye, 7*random.Float64(), -random.Float64())
					}
					view.Walking = walking

					source.release(func(tileset.Request) bool { return random.IntN(3) > 0 })
					still := p.picture(p.update(view, 0), pic)
					if moved := still.movement(pic, probes); !(moved < 1e-3) {
						t.Fatalf("in frame %d the ground popped by %g m", frame, moved)
					}
					source.release(func(tileset.Request) bool { return random.IntN(3) > 0 })
					seconds := 0.15 * random.Float64()
					pic = p.picture(p.update(view, seconds), still)
					checkRate(t, still, pic, seconds)
					for _, checked := range []picture{still, pic} {
						found, stepped := checked.checkSeams(t)
						seams, steps = seams+found, steps+stepped
					}
					for _, d := range pic {
						if d.Blend.East > 0 && d.Blend.East < 1 {
							blending++
						}
					}
				}
				source.setOpen(true)
				p.picture(p.settle(view), pic).checkSeams(t)
			})
		})
	}
	if seams < 10000 || steps < 2000 || blending < 1000 {
		t.Errorf("only %d seams were checked, %d between levels and %d while blending", seams, steps, blending)
	}
}

func checkRate(t *testing.T, before, after picture, seconds float64) {
	t.Helper()
	levels := func(d drawn) (all [5]float64) {
		for i, blend := range [...]float32{d.Blend.West, d.Blend.North, d.Blend.East, d.Blend.South, d.Blend.Centre} {
			if all[i] = float64(d.Level) + float64(blend); blend < 0 || blend > 1 {
				t.Fatalf("patch %v has the blend %+v", d.Index, d.Blend)
			}
		}
		return all
	}
	for index, now := range after {
		if old, ok := before[index]; ok {
			for i, level := range levels(now) {
				if change := math.Abs(level - levels(old)[i]); change > 3*seconds+1e-5 {
					t.Fatalf("patch %v moved by %g levels in %g s", index, change, seconds)
				}
			}
		}
	}
}
