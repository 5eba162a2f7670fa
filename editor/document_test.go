package editor

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor/props"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
	"terrain-editor/roam"
)

var must = meshtest.Must

func documentOf(t testing.TB, ground *mesh.Field) *Document {
	t.Helper()
	return newDocument(newState(ground, mesh.Spacing{X: 2, Z: 2}, mesh.Range{Low: -20, High: 80}), "Test", "")
}

func rough(t testing.TB, width, height int) *Document {
	return documentOf(t, meshtest.Rough(t, width, height, 1))
}

func variance(t testing.TB, d *Document) *roam.Variance {
	v, err := d.Variance(t.Context(), nil)
	must(t, err)
	return v
}

func do(t *testing.T, d *Document, commands ...Command) {
	t.Helper()
	for _, command := range commands {
		must(t, d.Do(t.Context(), command))
	}
}

// held is a stroke that stays in one place.
func held(kind brush.Kind, x, z, radius, seconds float64) Stroke {
	return Stroke{
		brush.Settings{Kind: kind, Radius: radius, Strength: 1, Falloff: 0.4, Height: 33.3},
		[]brush.Point{{X: x, Z: z}, {X: x, Z: z, Seconds: seconds}},
	}
}

func begin(t *testing.T, d *Document, stroke Stroke) {
	t.Helper()
	must(t, d.BeginStroke(stroke.Brush))
	for _, point := range stroke.Points {
		must(t, d.ExtendStroke(point))
	}
}

// likeness is a deep copy of all that a user can see of a document.
type likeness struct {
	size    image.Point
	bits    []uint32
	spacing mesh.Spacing
	heights mesh.Range
	scene   Scene
	rest    belongings
}

// belongings is all but the ground and its scene.
type belongings struct {
	layers    []Layer
	materials []splat.Material
	drape     texture.Drape
	wind      props.Wind
	props     []props.Placement
	grids     [][]float32 // those of overlaysOf
}

// overlaysOf lists the grids whose changes are reported as painted. Any may be nil.
func overlaysOf(d *Document) []*mesh.Field {
	var paint, laid byMaterial
	copy(paint[:], d.Cover().Paint)
	copy(laid[:], d.Cover().Laid)
	return slices.Concat([]*mesh.Field{d.Mask(), d.Flow(), d.Deposit()}, paint[:], laid[:])
}

// samplesOf returns nil for a grid of zeros.
func samplesOf(t testing.TB, f *mesh.Field) []float32 {
	if orNil(f) == nil {
		return nil
	}
	return meshtest.Samples(t, mesh.NewSurface(f, mesh.Spacing{}))
}

func (b belongings) is(other belongings) bool {
	grids, others := b.grids, other.grids
	b.grids, other.grids = nil, nil
	return slices.EqualFunc(grids, others, slices.Equal) && reflect.DeepEqual(b, other)
}

func look(t testing.TB, d *Document) likeness {
	s := d.Surface()
	l := likeness{size: s.Size(), spacing: s.Spacing(), heights: d.Range(), scene: d.Scene()}
	l.rest = belongings{d.Layers(), d.Cover().Materials, d.Drape(), d.Wind(), slices.Clone(d.Props()), nil}
	for _, f := range overlaysOf(d) {
		l.rest.grids = append(l.rest.grids, samplesOf(t, f))
	}
	for _, h := range meshtest.Samples(t, s) {
		l.bits = append(l.bits, math.Float32bits(h))
	}
	return l
}

func (l likeness) is(other likeness) bool {
	return slices.Equal(l.bits, other.bits) && l.size == other.size && l.spacing == other.spacing &&
		l.heights == other.heights && reflect.DeepEqual(l.scene, other.scene) && l.rest.is(other.rest)
}

func wantLikeness(t *testing.T, d *Document, want likeness, when string) {
	t.Helper()
	if !look(t, d).is(want) {
		t.Fatalf("%s: the document differs", when)
	}
}

func randomStroke(random *rand.Rand, s mesh.Surface) Stroke {
	kinds := []brush.Kind{brush.Raise, brush.Lower, brush.Smooth, brush.Flatten}
	stroke := Stroke{Brush: brush.Settings{
		Kind: kinds[random.IntN(len(kinds))], Radius: 5 + 100*random.Float64(),
		Strength: random.Float64(), Falloff: random.Float64(), Height: 50 * random.NormFloat64(),
	}}
	width, depth := s.Extent()
	for i := range 1 + random.IntN(3) {
		stroke.Points = append(stroke.Points, brush.Point{
			X: width * (1.2*random.Float64() - 0.1), Z: depth * (1.2*random.Float64() - 0.1), Seconds: 0.07 * float64(i),
		})
	}
	return stroke
}

func randomCommand(random *rand.Rand, d *Document) Command {
	size := d.Surface().Size()
	vertices := []image.Point{{random.IntN(size.X), random.IntN(size.Y)}, {size.X - 1, random.IntN(size.Y)}}
	switch random.IntN(12) {
	case 0:
		return Resample{image.Pt(2+random.IntN(280), 2+random.IntN(200))}
	case 1:
		return SetWorld{mesh.Spacing{X: 1 + random.Float64(), Z: 2}, mesh.Range{Low: -10 * random.Float64(), High: 90}}
	case 2:
		return MoveVertices{vertices, 20 * float64(random.IntN(2)), random.NormFloat64()}
	case 3:
		return SetVertexHeight{vertices, 20 * float64(random.IntN(2)), random.NormFloat64()}
	case 4:
		scene := d.Scene()
		scene.Haze = random.Float64()
		return SetScene{scene}
	}
	return randomStroke(random, d.Surface())
}

func TestUndoAndRedoRestoreExactBytes(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 1))
		d := rough(t, 2+random.IntN(280), 2+random.IntN(200))
		timeline, at := []likeness{look(t, d)}, 0
		for range 70 {
			switch random.IntN(5) {
			case 0, 1:
				if undone := d.Undo(); undone != (at > 0) {
					t.Fatalf("seed %d: Undo gave %v at step %d", seed, undone, at)
				}
				at = max(at-1, 0)
			case 2:
				if redone := d.Redo(); redone != (at < len(timeline)-1) {
					t.Fatalf("seed %d: Redo gave %v at step %d of %d", seed, redone, at, len(timeline)-1)
				}
				at = min(at+1, len(timeline)-1)
			default:
				for range 2 {
					if do(t, d, randomCommand(random, d)); d.history.done > at {
						timeline, at = append(timeline[:at+1], look(t, d)), at+1
					}
				}
			}
			wantLikeness(t, d, timeline[at], "moving through history")
			if d.Modified() != (at > 0) {
				t.Fatalf("seed %d: Modified is %v at step %d", seed, d.Modified(), at)
			}
		}
	}
}

// randomAction does anything that a window could, in any order.
func randomAction(t *testing.T, random *rand.Rand, d *Document) {
	switch random.IntN(10) {
	case 0, 1:
		d.Undo()
	case 2:
		d.Redo()
	case 3:
		d.Rollback()
	case 4:
		begin(t, d, randomStroke(random, d.Surface()))
	case 5, 6:
		// The last preview may have had another size than the state that this one applies to.
		if err := d.Preview(randomCommand(random, d)); err != nil && !strings.Contains(err.Error(), "outside the terrain") {
			t.Fatal(err)
		}
	case 7:
		must(t, d.Commit())
		plan := d.Plan(randomCommand(random, d))
		must(t, plan.Run(t.Context(), nil))
		must(t, d.Apply(plan))
	default:
		do(t, d, randomCommand(random, d))
	}
}

func TestChangesVarianceAndCompositeKeepUp(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 2))
		d := rough(t, 2+random.IntN(280), 2+random.IntN(200))
		before, table := look(t, d), variance(t, d)
		for range 30 {
			for range 1 + random.IntN(3) {
				randomAction(t, random, d)
			}
			now, change, caughtUp := look(t, d), d.TakeChange(), variance(t, d)
			if !change.Reshaped && (now.size != before.size || now.spacing != before.spacing || caughtUp != table) {
				t.Fatalf("seed %d: a new shape went unreported", seed)
			}
			s := d.state
			for i, bits := range now.bits {
				x, z := i%now.size.X, i/now.size.X
				if !image.Pt(x, z).In(change.Region) && bits != before.bits[i] {
					t.Fatalf("seed %d: sample %d, %d changed outside %v", seed, x, z, change.Region)
				}
				want := float32(s.base.Result.At(x, z)*(1-s.layers[0].coverage.At(x, z))) + s.layers[0].offset.At(x, z)
				if got := math.Float32frombits(bits); got != want {
					t.Fatalf("seed %d: sample %d, %d is %v, but its layers give %v", seed, x, z, got, want)
				}
			}
			rebuilt, err := roam.NewVariance(t.Context(), d.Surface(), nil)
			must(t, err)
			for i := range now.bits {
				if x, z := i%now.size.X, i/now.size.X; caughtUp.Bound(x, z) != rebuilt.Bound(x, z) {
					t.Fatalf("seed %d: the variance at %d, %d differs from a rebuild", seed, x, z)
				}
			}
			before, table = now, caughtUp
		}
	}
}

func TestResultsDoNotDependOnCores(t *testing.T) {
	withCores := func(cores int) likeness {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		d, random := rough(t, 300, 270), rand.New(rand.NewPCG(3, 3))
		for range 25 {
			do(t, d, randomCommand(random, d))
		}
		return look(t, d)
	}
	if !withCores(1).is(withCores(7)) {
		t.Fatal("one core and seven give different terrains")
	}
}

// wantCounted fails if the history holds more samples than it counts.
func wantCounted(t *testing.T, d *Document) {
	t.Helper()
	var states []*mesh.Field
	for _, step := range d.history.steps {
		states = append(states, step.before.fields()...)
	}
	if held := mesh.ExtraBytes(states, d.state.fields()); held > d.UndoBytes() {
		t.Errorf("history holds %d bytes but counts %d", held, d.UndoBytes())
	}
}

func TestUndoMemoryIsCapped(t *testing.T) {
	d := rough(t, 300, 300)
	d.history.limit = 2 << 20
	var timeline []likeness
	for i := range 20 {
		timeline = append(timeline, look(t, d))
		do(t, d, held(brush.Raise, 250+float64(i), 250, 100, 0))
		if d.UndoBytes() > d.history.limit {
			t.Fatalf("history takes %d bytes", d.UndoBytes())
		}
	}
	wantCounted(t, d)
	undone := 0
	for d.Undo() {
		undone++
		wantLikeness(t, d, timeline[len(timeline)-undone], "undoing")
	}
	if undone < 2 || undone == len(timeline) || !d.Modified() {
		t.Errorf("%d of %d steps were undone, and Modified is %v", undone, len(timeline), d.Modified())
	}

	d.history.limit = 1
	do(t, d, held(brush.Raise, 0, 0, 50, 0), held(brush.Lower, 90, 0, 50, 0))
	if d.UndoLabel() != "Lower" || !d.Undo() || d.Undo() {
		t.Error("the newest step, and no other, should outlast any cap")
	}
}

func TestCommandsThatFailOrDoNothingLeaveNoTrace(t *testing.T) {
	d := rough(t, 150, 140)
	do(t, d, held(brush.Raise, 50, 50, 20, 0.1), held(brush.Lower, 50, 50, 20, 0))
	d.Undo()
	d.TakeChange()
	before, nan := look(t, d), math.NaN()
	backwards := held(brush.Raise, 50, 50, 20, 0.5)
	backwards.Points = append(backwards.Points, brush.Point{Seconds: 0.2})
	for complaint, command := range map[string]Command{
		"point 3: time runs backwards": backwards,
		`brush ""`:                     Stroke{},
		"too small":                    Resample{image.Pt(1, 50)},
		"too large":                    Resample{image.Pt(60000, 60000)},
		"spacing of 0":                 SetWorld{Range: d.Range()},
		"low to high":                  SetWorld{Spacing: mesh.Spacing{X: 1, Z: 1}},
		"vertex 150, 0 is outside":     MoveVertices{Vertices: []image.Point{{1, 1}, {150, 0}}, By: 1},
		"height NaN":                   SetVertexHeight{Vertices: []image.Point{{1, 1}}, Height: nan},
		"soft radius -1":               MoveVertices{SoftRadius: -1},
		"at least one stop":            SetScene{},
	} {
		if err := d.Do(t.Context(), command); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got error %v, want %q", err, complaint)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := d.do(ctx, Resample{image.Pt(600, 600)}, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled resample gave %v", err)
	}
	do(t, d, held(brush.Raise, -500, 0, 20, 1), Resample{before.size}, SetWorld{before.spacing, before.heights},
		SetScene{d.Scene()}, MoveVertices{}, Stroke{Brush: backwards.Brush})
	wantLikeness(t, d, before, "afterwards")
	if d.UndoLabel() != "Raise" || d.RedoLabel() != "Lower" || !reflect.DeepEqual(d.TakeChange(), Change{}) {
		t.Errorf("the history moved: undo %q, redo %q", d.UndoLabel(), d.RedoLabel())
	}
}

func TestUntouchedGroundIsStoredOnce(t *testing.T) {
	d := rough(t, 1025, 1025)
	do(t, d, held(brush.Raise, 100, 100, 30, 0))
	if extra := mesh.ExtraBytes(d.state.fields(), []*mesh.Field{d.state.base.Source}); extra > 200_000 {
		t.Errorf("one small dab costs %d bytes", extra)
	}
	size := image.Pt(1500, 1400)
	estimate := d.MemoryAt(size)
	do(t, d, Resample{size})
	actual := mesh.ExtraBytes(d.state.fields(), nil) + variance(t, d).Bytes()
	if ratio := float64(estimate) / float64(actual); ratio < 0.9 || ratio > 1.2 {
		t.Errorf("MemoryAt said %d bytes, and it took %d", estimate, actual)
	}
}
