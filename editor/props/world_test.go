package props_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestTransformsPlaceAPropRelativeToTheEye(t *testing.T) {
	const far = 3e7
	w := world(props.Placement{Model: rock, X: far + 0.25, Z: 7, Lift: 2, Yaw: 90, Scale: 3})
	batches := w.Visible(mesh.Frustum{}, mgl64.Vec3{far, 1, 0}, 100)
	want := mgl32.Translate3D(0.25, 1, 7).Mul4(mgl32.HomogRotate3DY(-math.Pi / 2)).Mul4(mgl32.Scale3D(3, 3, 3))
	if len(batches) != 1 || batches[0].Mirrored || !batches[0].Transforms[0].ApproxFuncEqual(want, func(a, b float32) bool { return mgl32.Abs(a-b) < 1e-5 }) {
		t.Errorf("got %v", batches)
	}
}

// triangles visits all that a world draws.
func triangles(w *props.World, visit func(transform mgl32.Mat4, corners [3]mgl64.Vec3)) {
	for _, b := range w.Visible(mesh.Frustum{}, mgl64.Vec3{}, math.Inf(1)) {
		for _, transform := range b.Transforms {
			for _, p := range b.Model.Meshes[b.Model.Nodes[b.Node].Mesh].Primitives {
				for indices := range slices.Chunk(p.Indices, 3) {
					var corners [3]mgl64.Vec3
					for i, index := range indices {
						corners[i] = wide(mgl32.TransformCoordinate(p.Vertices[index].Position, transform))
					}
					visit(transform, corners)
				}
			}
		}
	}
}

func TestCullingKeepsAllThatShowsAndLittleElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	w := world(strewn(400, 600, random)...)
	w.SetGround(land(t, 600, func(x, z float64) float64 { return 30 * math.Sin(x/50) * math.Cos(z/70) }), everywhere)
	w.Tick(1.3, props.Wind{Speed: 30, From: 40})
	points := map[mgl32.Mat4][]mgl64.Vec3{}
	triangles(w, func(transform mgl32.Mat4, corners [3]mgl64.Vec3) {
		points[transform] = append(points[transform], corners[0])
	})
	needed, kept := 0, 0
	for range 12 {
		eye := mgl64.Vec3{600 * random.Float64(), 80 * random.Float64(), 600 * random.Float64()}
		view, distance := frustum(eye, mgl64.Vec3{300, 0, 300}), 100+500*random.Float64()
		var origins []mgl64.Vec3
		for _, b := range w.Visible(view, eye, distance) {
			for _, transform := range b.Transforms {
				origins = append(origins, origin(transform).Add(eye))
			}
		}
		kept += len(origins)
		for transform, own := range points {
			if !slices.ContainsFunc(own, func(p mgl64.Vec3) bool {
				return p.Sub(eye).Len() < distance && !view.Excludes(mesh.Box{Min: p, Max: p})
			}) {
				continue
			}
			if needed++; !slices.ContainsFunc(origins, func(p mgl64.Vec3) bool { return near(p, origin(transform)) }) {
				t.Fatalf("from %v the part at %v is missing", eye, origin(transform))
			}
		}
	}
	if needed < 500 || kept > needed*5/4 {
		t.Errorf("%d parts were kept for the %d that show", kept, needed)
	}
}

func TestSmallestDropsSmallPropsFirst(t *testing.T) {
	w := world(props.Place(rock, 1000, 0), props.Place(turbine, 1000, 50), props.Place(rock, 100, 0))
	w.Smallest = 0.01
	if parts := drawn(w); len(parts["rock"]) != 1 || len(parts["rotor"]) != 1 {
		t.Errorf("drew %v", parts)
	}
}

func TestPickAgreesWithTestingEveryTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	w := world(append(strewn(30, 50, random), props.Place(turbine, 25, 25), props.Place(flag, 30, 30))...)
	w.Tick(1.3, props.Wind{Speed: 30, From: 40})
	var all [][3]mgl64.Vec3
	triangles(w, func(_ mgl32.Mat4, corners [3]mgl64.Vec3) { all = append(all, corners) })
	hits := 0
	for range 150 {
		from, aim := mgl64.Vec3{100*random.Float64() - 25, 30, -20}, all[random.IntN(len(all))][0]
		ray := mesh.Ray{Origin: from, Direction: aim.Sub(from).Add(mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), 0}.Mul(0.5))}
		want := math.Inf(1)
		for _, c := range all {
			solved := mgl64.Mat3FromCols(c[1].Sub(c[0]), c[2].Sub(c[0]), ray.Direction.Mul(-1)).Inv().Mul3x1(from.Sub(c[0]))
			if min(solved[0], solved[1], 1-solved[0]-solved[1]) >= 0 && solved[2] > 0 {
				want = min(want, solved[2])
			}
		}
		index, hit, ok := w.Raycast(ray)
		if ok == math.IsInf(want, 1) || ok && (hit.Sub(ray.At(want)).Len() > 0.01 || w.Box(index).Distance(hit) > 1e-6) {
			t.Fatalf("%v met prop %d at %v (%v), not %v", ray, index, hit, ok, ray.At(want))
		}
		if ok {
			hits++
		}
	}
	if hits < 50 || hits == 150 {
		t.Errorf("%d rays hit", hits)
	}
}

func TestAHillHidesAPropFromPicking(t *testing.T) {
	w := world(props.Place(rock, 30, 10))
	w.SetGround(land(t, 40, func(x, _ float64) float64 { return max(5-math.Abs(x-20), 0) }), everywhere)
	_, _, through := w.Raycast(mesh.Ray{Origin: mgl64.Vec3{1, 1, 10}, Direction: mgl64.Vec3{1, 0, 0}})
	_, _, direct := w.Raycast(mesh.Ray{Origin: mgl64.Vec3{39, 1, 10}, Direction: mgl64.Vec3{-1, 0, 0}})
	if through || !direct {
		t.Errorf("picked through the hill: %v; from the other side: %v", through, direct)
	}
}

// counted is ground that notes how often it is asked.
type counted struct {
	mesh.Surface
	asked *int
}

func (c counted) Ground(x, z float64) (float64, mgl64.Vec3) {
	*c.asked++
	return c.Surface.Ground(x, z)
}

func TestSculptingMovesOnlyThePropsOnIt(t *testing.T) {
	placements := strewn(5000, 200, rand.New(rand.NewPCG(5, 6)))
	w, asked := world(placements...), 0
	w.SetGround(land(t, 200, level), everywhere)
	mesa := land(t, 200, func(x, z float64) float64 {
		if min(x, z) >= 50 && max(x, z) <= 68 {
			return 500
		}
		return 0
	})
	w.SetGround(counted{mesa, &asked}, mesh.Box{Min: mgl64.Vec3{50, 0, 50}, Max: mgl64.Vec3{68, 0, 68}})
	raised := 0
	for _, p := range placements {
		if height, _ := mesa.Ground(p.X, p.Z); height > 0 {
			raised++
		}
	}
	// Each is asked about at its origin and round its foot, and so are the few that reach over the mesa.
	if raised < 30 || asked > 2*9*raised {
		t.Errorf("asked for %d heights to raise %d props", asked, raised)
	}
	expectSame(t, w, placements, mesa)
}

// expectSame compares a world with one that is made afresh.
func expectSame(t *testing.T, w *props.World, placements []props.Placement, ground mesh.Surface) {
	t.Helper()
	fresh := world(placements...)
	fresh.SetGround(ground, everywhere)
	fresh.SetRoutes(eastward)
	for i := -1; i <= len(placements); i++ {
		if got, want := w.Box(i), fresh.Box(i); !near(got.Min, want.Min) || !near(got.Max, want.Max) {
			t.Fatalf("prop %d is in %v, not %v", i, got, want)
		}
	}
	got, _ := w.Bounds()
	if want, _ := fresh.Bounds(); got != want {
		t.Fatalf("the bounds are %v, not %v", got, want)
	}
	count := func(w *props.World, eye mgl64.Vec3) (parts int) {
		for _, b := range w.Visible(mesh.Frustum{}, eye, 60) {
			parts += len(b.Transforms)
		}
		return parts
	}
	for _, eye := range []mgl64.Vec3{{0, 0, 0}, {60, 500, 60}, {120, 0, 80}, {190, 0, 190}} {
		if got, want := count(w, eye), count(fresh, eye); got != want {
			t.Fatalf("%d parts are near %v, not %d", got, eye, want)
		}
	}
}

func TestEditsLeaveTheWorldAsIfMadeAfresh(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	ground := land(t, 200, func(x, z float64) float64 { return x/9 + z/5 })
	placements := strewn(300, 200, random)
	w := world(placements...)
	w.SetGround(ground, everywhere)
	w.SetRoutes(eastward)
	for range 80 {
		switch i := random.IntN(len(placements)); random.IntN(7) {
		case 0:
			placements = slices.Delete(placements, i, i+1)
		case 1:
			placements = append(placements, append(strewn(20, 200, random), sailing(100*random.Float64(), 9))...)
		case 2:
			placements[i] = sailing(50, 10)
		case 3:
			placements[i].Scale = math.NaN()
		default:
			placements[i].X, placements[i].Lift, placements[i].Scale = 200*random.Float64(), random.Float64(), 4
		}
		w.SetPlacements(placements)
		expectSame(t, w, placements, ground)
	}
}

func TestFloatingPropsRideTheSea(t *testing.T) {
	w := world(props.Place(boat, 2, 5), props.Place(rock, 2, 9))
	w.SetGround(land(t, 10, func(_, _ float64) float64 { return -8 }), everywhere)
	for _, c := range []struct {
		sea   float64
		water bool
		want  float64
	}{{3, true, 3}, {3, false, -8}, {-20, true, -8}} {
		w.SetSea(c.sea, c.water)
		if parts := drawn(w); origin(parts["boat"][0])[1] != c.want || origin(parts["rock"][0])[1] != -8 {
			t.Errorf("with %+v: %v", c, parts)
		}
	}
}

func TestAMissingModelLeavesAPlaceholderUntilItIsFound(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hut.glb")
	w := world(props.Place(path, 0, 0), props.Place(tree, 9, 9), props.Place(path, 5, 0))
	if got := w.Problems(); len(got) != 1 || !strings.Contains(got[0], "hut.glb") || len(drawn(w)["placeholder"]) != 2 {
		t.Fatalf("got %q", got)
	}
	_, files, err := model.LoadWithFiles(rock)
	meshtest.Must(t, err)
	meshtest.Must(t, os.WriteFile(path, files[0].Data, 0o666))
	if w.Reload(); len(w.Problems()) > 0 || len(drawn(w)["rock"]) != 2 {
		t.Errorf("after reloading: %q", w.Problems())
	}
}

func TestSettingsAreChecked(t *testing.T) {
	placement := func(change func(*props.Placement)) error {
		p := props.Place(tree, 1, 2)
		change(&p)
		return p.Check()
	}
	scatter := func(change func(*props.Scatter)) error {
		s := props.DefaultScatter()
		change(&s)
		return s.Check()
	}
	for want, err := range map[string]error{
		"prop's x":       placement(func(p *props.Placement) { p.X = math.NaN() }),
		"prop's scale":   placement(func(p *props.Placement) { p.Scale = 0 }),
		"prop needs":     placement(func(p *props.Placement) { p.Model = "" }),
		`"soft"`:         placement(func(p *props.Placement) { p.Collision = "soft" }),
		"wind's speed":   props.Wind{Speed: -1}.Check(),
		"direction":      props.Wind{From: math.Inf(1)}.Check(),
		"greatest slope": scatter(func(s *props.Scatter) { s.Slopes = &[2]float64{30, 10} }),
		"lower either":   scatter(func(s *props.Scatter) { s.Radius = 1e5 }),
		"needs a model":  scatter(func(s *props.Scatter) { s.Models = nil }),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not an error about %s", err, want)
		}
	}
	for _, name := range model.Builtins() {
		p := props.Place(name, 0, 0)
		if problems := world(p).Problems(); p.Check() != nil || len(problems) > 0 {
			t.Errorf("%s: %v, %q", name, p.Check(), problems)
		}
	}
	meshtest.Must(t, props.DefaultWind().Check())
	meshtest.Must(t, props.DefaultScatter().Check())
}
