package stream_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/meshtest"
)

// withPlain plays 40 x 40 patches of 64 m, with a view of 600 m in which level 1 begins at 100 m.
func withPlain(t *testing.T, test func(t *testing.T, source *gated, p *player)) {
	synctest.Test(t, func(t *testing.T) {
		source := newGated(image.Pt(1280, 1280), 32)
		source.maps = true
		test(t, source, play(t, source, func(s *stream.Settings) { s.ViewDistance, s.LevelDistance = 600, 100 }))
	})
}

var middle, middlePatch = at(1310, 10, 1310), image.Pt(20, 20)

func (p *player) change(change func(*stream.Settings)) {
	settings := p.Settings()
	change(&settings)
	meshtest.Must(p.t, p.SetSettings(settings))
}

func TestLevelsFollowDistanceAndSettings(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		for _, settings := range []stream.Settings{settingsOf(600, 100, 0, 64<<20), settingsOf(900, 300, 0, 64<<20), settingsOf(300, 200, 2, 64<<20)} {
			meshtest.Must(t, p.SetSettings(settings))
			f, triangles, last := p.settle(middle), 0, 0.0
			for _, d := range f.Draws {
				distance := d.Box.Distance(middle.Eye)
				want := max(int(math.Floor(math.Log2(max(distance, 1)/settings.LevelDistance)))+1, settings.Finest)
				if d.Level != want || d.Maps == nil || distance > settings.ViewDistance || distance < last {
					t.Fatalf("with %+v patch %v, %g m away after one %g m away, has level %d and maps %v", settings, d.Index, distance, last, d.Level, d.Maps != nil)
				}
				triangles, last = triangles+2048>>(2*d.Level), distance
			}
			if disc := math.Pi * settings.ViewDistance * settings.ViewDistance / (64 * 64); float64(f.Batches) < disc || f.Triangles != triangles || !f.Complete || f.Pending != 0 || f.Limited {
				t.Errorf("with %+v the counters are %+v, for %d triangles in a disc of %.0f patches", settings, f.Counters, triangles, disc)
			}
		}
	})
}

func TestOnlyTheFrustumIsDrawnButTurningLoadsNothing(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		north := p.settle(looking(middle.Eye, 0, 0)).Batches
		around := slices.Clone(p.update(middle, 0.1).Draws)
		east := looking(middle.Eye, math.Pi/2, 0)
		f := p.update(east, 0.1)
		want := slices.DeleteFunc(slices.Clone(around), func(d stream.Draw) bool { return east.Frustum.Excludes(d.Box) })
		if !slices.Equal(f.Draws, want) || !f.Settled || north == 0 || north > len(around)/3 {
			t.Errorf("%d, %d and %d patches are drawn north, east and all round; settled is %v", north, f.Batches, len(around), f.Settled)
		}
		// The count is of the whole process, and other goroutines can only add to it.
		synctest.Wait()
		allocations := math.Inf(1)
		for range 20 {
			allocations = min(allocations, testing.AllocsPerRun(5, func() { p.Update(east, 0.1) }))
		}
		if allocations > 0 {
			t.Errorf("a steady frame allocates %g times", allocations)
		}
	})
}

func TestCoarseAndNearComeFirstAndNoFrameWaits(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		view := looking(middle.Eye, 0, 0)
		// In the bubble, an update that waited for a load would be a deadlock.
		if f := p.update(view, 0.01); f.Complete || f.Pending < 100 || f.Batches != 0 {
			t.Fatalf("before any load the counters are %+v", f.Counters)
		}
		for synctest.Wait(); !p.update(view, 0.01).Complete; {
			source.release(all)
		}
		f, furthest := p.update(view, 0.01), 0.0
		for i, r := range source.asked[:f.Batches-8] {
			d, ok := drawAt(f, r.Index)
			if !ok || r.Part != tileset.GroundPart || r.Level < 3 {
				t.Fatalf("request %d is %+v, and not the coarse ground of a patch in view", i, r)
			}
			// The eight that begin together do so in any order.
			if furthest = max(furthest, d.Box.Distance(view.Eye)); i >= 8 && d.Box.Distance(view.Eye) < furthest-150 {
				t.Fatalf("request %d, %+v, follows one %g m away", i, r, furthest)
			}
		}
	})
}

func TestAJumpCancelsLoadsAndFreesEverything(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		for range 20 {
			p.update(middle, 0.01)
			source.release(all)
		}
		waiting := len(source.waiting)
		f := p.update(at(-5000, 0, 0), 0.01)
		synctest.Wait()
		if waiting == 0 || len(source.cancelled) != waiting || len(p.held) != 0 || len(f.Free) == 0 || len(p.messages) != 0 {
			t.Errorf("%d of %d loads were cancelled, %d pieces are held, and the messages are %q", len(source.cancelled), waiting, len(p.held), p.messages)
		}
	})
}

func TestAWalkerAlwaysHasLevelZeroUnderfoot(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.absent = func(index image.Point) bool { return index == image.Pt(21, 19) }
		p.change(func(s *stream.Settings) { s.Finest, s.LevelDistance, s.ViewDistance = 4, 1, 150 })
		source.setOpen(true)
		view := middle
		view.Walking = true
		p.settle(view)
		source.setOpen(false)
		for range 400 { // at a sprint, with files that take a frame
			view.Eye = view.Eye.Add(mgl64.Vec3{0.5, 0, 0.3})
			source.release(all)
			d, ok := drawAt(p.update(view, 0.05), image.Pt(int(view.Eye[0]/64), int(view.Eye[2]/64)))
			if level, held := p.LevelAt(view.Eye[0], view.Eye[2]); !ok || d.Level != 0 || d.Blend != (geomip.Blend{}) || !held || level != 0 {
				t.Fatalf("at %v the ground has level %d and is drawn at %d %+v", view.Eye, level, d.Level, d.Blend)
			}
		}
	})
}

func TestTheMemoryCapHoldsAndCostsDetailFirst(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		p.change(func(s *stream.Settings) { s.LevelDistance = 1000 })
		full := p.settle(middle).Counters
		p.change(func(s *stream.Settings) { s.Memory = full.Bytes * 2 / 3 })
		if f := p.settle(middle); f.Bytes > full.Bytes*2/3 || !f.Limited || f.Reach != 600 || f.Batches != full.Batches || f.Triangles >= full.Triangles {
			t.Errorf("from %+v, less memory gives %+v and a reach of %g", full, f.Counters, f.Reach)
		}
		p.change(func(s *stream.Settings) { s.Memory, s.ViewDistance = 1<<20, 2000 })
		view := middle
		if f := p.settle(view); f.Reach >= 2000 || f.Reach < 300 || !f.Complete {
			t.Errorf("the least memory gives %+v and a reach of %g", f.Counters, f.Reach)
		}
		var reaches []float64
		for range 100 {
			view.Eye[0] += 6
			synctest.Wait()
			f := p.update(view, 0.03)
			if reaches = slices.Compact(append(reaches, f.Reach)); f.Bytes > 1<<20 || len(reaches) > 2 {
				t.Fatalf("in flight the counters are %+v, and the reach has been %v", f.Counters, reaches)
			}
		}
		p.change(func(s *stream.Settings) { s.Memory, s.ViewDistance = 64<<20, 600 })
		if f := p.settle(middle); f.Limited || f.Triangles != full.Triangles {
			t.Errorf("with room again the counters are %+v, want %+v", f.Counters, full)
		}
	})
}

func TestLargeColourTilesCostAWalkerNoDistanceAndLittleGround(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		source.colour = image.NewNRGBA(image.Rect(0, 0, 512, 512)) // 1 MiB
		view := middle
		view.Walking = true
		full := p.settle(view).Counters
		for _, c := range []struct{ mebibytes, triangles int }{{24, full.Triangles}, {7, full.Triangles / 3}} {
			p.change(func(s *stream.Settings) { s.Memory = c.mebibytes << 20 })
			f := p.settle(view)
			if d, _ := drawAt(f, middlePatch); !f.Limited || f.Reach != 600 || f.Triangles < c.triangles || d.Maps.Level != 0 {
				t.Errorf("from %+v, %d MiB give %+v, a reach of %g and maps of level %d", full, c.mebibytes, f.Counters, f.Reach, d.Maps.Level)
			}
		}
	})
}

func TestAPictureWithTheWrongNumberOfBytesIsAFault(t *testing.T) {
	whole := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for _, colour := range []*image.NRGBA{whole.SubImage(image.Rect(0, 0, 4, 4)).(*image.NRGBA), {Rect: whole.Rect, Stride: whole.Stride}} {
		withPlain(t, func(t *testing.T, source *gated, p *player) {
			source.setOpen(true)
			source.colour = colour
			if d, _ := drawAt(p.settle(middle), middlePatch); d.Maps.Level != 1 || len(p.messages) != 1 {
				t.Errorf("the maps have level %d, and the messages are %q", d.Maps.Level, p.messages)
			}
		})
	}
}

// Half of the cap in one patch costs no distance, and settling ends whatever the sizes.
func TestPiecesOfVeryUnequalSizes(t *testing.T) {
	const memory = 4 << 20
	perProp := (&tileset.Piece{Props: make([]tileset.Prop, 1)}).Bytes() - (&tileset.Piece{}).Bytes()
	for name, c := range map[string]struct {
		bytes     func(image.Point) int
		fullReach bool
	}{
		"one large":      {func(p image.Point) int { return map[image.Point]int{middlePatch: memory / 2}[p] }, true},
		"one too large":  {func(p image.Point) int { return map[image.Point]int{{22, 20}: 2 * memory}[p] }, true},
		"large far away": {func(p image.Point) int { return max(p.X-25, 0) * memory / 20 }, false},
	} {
		t.Run(name, func(t *testing.T) {
			withPlain(t, func(t *testing.T, source *gated, p *player) {
				source.setOpen(true)
				source.props = func(index image.Point) int { return c.bytes(index) / perProp }
				p.change(func(s *stream.Settings) { s.Memory = memory })
				f := p.settle(middle)
				if _, ok := drawAt(f, middlePatch); f.Bytes > memory || c.fullReach && f.Reach != 600 || !ok || !f.Complete {
					t.Errorf("the counters are %+v, the reach is %g and complete is %v", f.Counters, f.Reach, f.Complete)
				}
				synctest.Wait()
				if asked := len(source.asked); !p.update(middle, 0.1).Settled || len(source.asked) != asked {
					t.Error("it does not stay settled")
				}
			})
		})
	}
}

func TestAFaultyPatchKeepsCoarserGroundAndRecovers(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		source.fails = func(r tileset.Request) bool { return r.Index == middlePatch && r.Level < 2 }
		f := p.settle(middle)
		p.picture(f, nil).checkSeams(t)
		if d, _ := drawAt(f, middlePatch); d.Level != 2 || d.Maps == nil || f.Faulty != 1 || !slices.Equal(p.messages, []string{"Patch 20, 20: fault in (20,20)."}) {
			t.Fatalf("it has level %d, %d patches are faulty, and the messages are %q", d.Level, f.Faulty, p.messages)
		}
		source.fails = func(tileset.Request) bool { return false }
		p.update(middle, 6)
		f = p.settle(middle)
		if d, _ := drawAt(f, middlePatch); d.Level != 0 || f.Faulty != 0 || len(p.messages) != 1 {
			t.Errorf("once mended it has level %d, %d patches are faulty, and the messages are %q", d.Level, f.Faulty, p.messages)
		}
	})
}

func TestAWalkerBesideAFaultyPatchStandsOnTheFinestData(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		source.fails = func(r tileset.Request) bool { return r.Index == middlePatch.Add(image.Pt(1, 0)) && r.Level < 4 }
		view := middle
		view.Walking = true
		p.picture(p.settle(view), nil).checkSeams(t)
		for _, sample := range []image.Point{{641, 643}, {655, 657}, {671, 661}} {
			if height, _ := p.Ground(2*float64(sample.X), 2*float64(sample.Y)); math.Abs(height-float64(jagged(sample))) > 1e-4 {
				t.Errorf("sample %v is at %g m, want %g", sample, height, jagged(sample))
			}
		}
	})
}

func TestRetriesAndMessagesAreBounded(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		source.fails = all
		p.change(func(s *stream.Settings) { s.ViewDistance = 200 })
		var asked []int
		for range 6 {
			p.update(middle, 100)
			p.settle(middle)
			asked = append(asked, len(source.asked))
		}
		if f := p.settle(middle); asked[5] != 4*asked[0] || len(p.messages) != 21 || !f.Complete || f.Batches != 0 {
			t.Errorf("requests grew as %v, with %d messages and the counters %+v", asked, len(p.messages), f.Counters)
		}
	})
}

func TestSlowPatchesGiveOneMessageAndHoldUpNoOthers(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		p.change(func(s *stream.Settings) { s.ViewDistance, s.LevelDistance = 200, 400 })
		slow := func(r tileset.Request) bool {
			return r.Part == tileset.GroundPart && r.Level == 0 && r.Index.In(image.Rect(19, 19, 22, 22))
		}
		var f *stream.Frame
		for range 200 {
			source.release(func(r tileset.Request) bool { return !slow(r) })
			f = p.update(middle, 0.1)
		}
		d, _ := drawAt(f, middlePatch)
		if f.Pending != 9 || d.Level != 1 || len(p.messages) != 1 || !strings.Contains(p.messages[0], "slow") {
			t.Errorf("%d loads are pending, the patch has level %d, and the messages are %q", f.Pending, d.Level, p.messages)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if f, err := p.Settle(ctx, middle); !errors.Is(err, context.DeadlineExceeded) || !f.Complete {
			t.Errorf("settling gave %v", err)
		}
	})
}

func TestBadInput(t *testing.T) {
	withPlain(t, func(t *testing.T, source *gated, p *player) {
		source.setOpen(true)
		nan, good := math.NaN(), p.Settings()
		for _, bad := range []stream.Settings{settingsOf(nan, 1, 0, 1<<20), settingsOf(1, math.Inf(1), 0, 1<<20), settingsOf(1, 0, 0, 1<<20), settingsOf(1, 1, -1, 1<<20), settingsOf(1, 1, 16, 1<<20), settingsOf(1, 1, 0, 5)} {
			if _, err := stream.New(source, bad); err == nil || p.SetSettings(bad) == nil || p.Settings() != good {
				t.Errorf("%+v was accepted", bad)
			}
		}
		batches := p.settle(middle).Batches
		for _, v := range []float64{nan, math.Inf(1), math.Inf(-1), -1e300} {
			if f := p.update(at(v, v, v), v); f.Batches != batches || !f.Settled {
				t.Errorf("an eye at %g gives %+v", v, f.Counters)
			}
			if height, normal := p.Ground(v, v); height != 0 || normal != (mgl64.Vec3{0, 1, 0}) {
				t.Errorf("the ground at %g is %g, %v", v, height, normal)
			}
		}
		p.change(func(s *stream.Settings) { s.ViewDistance, s.LevelDistance = 1e300, 1e-300 })
		if f := p.settle(at(1e100, 0, 0)); f.Batches != 0 || f.Reach != 64*64 {
			t.Errorf("far away the counters are %+v, and the reach is %g", f.Counters, f.Reach)
		}
	})
}

func settingsOf(viewDistance, levelDistance float64, finest, memory int) stream.Settings {
	return stream.Settings{ViewDistance: viewDistance, LevelDistance: levelDistance, Finest: finest, Memory: memory}
}
