package spline

import (
	"encoding/json"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"terrain-editor/brush/internal/interp"
	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/parallel"
)

var kinds = []Kind{Road, River, Ridge}

// land returns a square of ground so many metres wide, with heights given by place.
func land(t testing.TB, metres, spacing float64, at func(x, z float64) float64) mesh.Surface {
	side := int(metres/spacing) + 1
	field := meshtest.Field(t, side, side, func(x, z int) float32 { return float32(at(float64(x)*spacing, float64(z)*spacing)) })
	return mesh.NewSurface(field, mesh.Spacing{X: spacing, Z: spacing})
}

func plain(_, _ float64) float64    { return 50 }
func hillside(x, z float64) float64 { return 0.1*x + 0.3*z }
func hills(x, z float64) float64    { return 14*math.Sin(x/37)*math.Cos(z/29) + 2*math.Sin((x+2*z)/9) }

// through returns a default path through pairs of x and z.
func through(kind Kind, places ...float64) Path {
	p := Default(kind, 2048)
	for pair := range slices.Chunk(places, 2) {
		p.Points = append(p.Points, Point{X: pair[0], Z: pair[1]})
	}
	return p
}

// scribble returns a path through random points of a square, which usually has hairpins and crossings.
func scribble(kind Kind, seed int, low, high float64) Path {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	p := Default(kind, 512)
	p.Width *= 0.1 + 2*random.Float64()
	p.Profile = Profiles()[seed%3]
	for range 2 + random.IntN(5) {
		p.Points = append(p.Points, Point{X: interp.Mix(low, high, random.Float64()), Z: interp.Mix(low, high, random.Float64())})
	}
	return p
}

// lay returns a path's course and the ground that it makes.
func lay(t testing.TB, p Path, below mesh.Surface) (*Course, mesh.Surface) {
	t.Helper()
	c, err := Lay(p, below)
	meshtest.Must(t, err)
	heights, field := meshtest.Samples(t, below), below.Field()
	c.Reshape(below.Bounds(), heights)
	meshtest.Must(t, field.Write(below.Bounds(), heights))
	return c, mesh.NewSurface(field, below.Spacing())
}

// heightAt returns the ground so many metres along a course and to its right.
func heightAt(s mesh.Surface, c *Course, along, aside float64) float64 {
	at, heading := c.At(along)
	right := mgl64.Vec2{-heading[2], heading[0]}.Normalize()
	height, _ := s.Ground(at[0]+aside*right[0], at[2]+aside*right[1])
	return height
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %g, want %g within %g", what, got, want, tolerance)
	}
}

func TestCheckNamesTheSetting(t *testing.T) {
	for _, c := range []struct {
		word  string
		spoil func(*Path)
	}{
		{"kind", func(p *Path) { p.Kind = "canal" }},
		{"profile", func(p *Path) { p.Profile = "square" }},
		{"width", func(p *Path) { p.Width = 0 }},
		{"shoulder", func(p *Path) { p.Shoulder = math.NaN() }},
		{"depth", func(p *Path) { p.Depth = -1 }},
		{"grade", func(p *Path) { p.Grade = math.Inf(1) }},
		{"point 2", func(p *Path) { p.Points[1].Lift = math.NaN() }},
		{"limit", func(p *Path) { p.Points = make([]Point, maxPoints+1) }},
		{"symmetry", func(p *Path) { p.Symmetry = "rotate-9" }},
	} {
		p := through(Road, 0, 0, 9, 9)
		c.spoil(&p)
		if _, err := Lay(p, land(t, 10, 1, plain)); err == nil || !strings.Contains(err.Error(), c.word) {
			t.Errorf("the error for a bad %s is %v", c.word, err)
		}
	}
	for _, kind := range kinds {
		for _, width := range []float64{0, 1e-3, 2048, math.Inf(1), math.NaN()} {
			meshtest.Must(t, Default(kind, width).Check())
		}
	}
}

func TestAPathIsReadFromJSON(t *testing.T) {
	var got Path
	meshtest.Must(t, json.Unmarshal([]byte(`{"name": "Beck", "kind": "river", "points": [{"x": 1, "z": 2, "lift": 3}], "width": 4,
		"shoulder": 5, "profile": "sharp", "depth": 6, "grade": 7, "symmetry": "mirror-x", "material": "gravel"}`), &got))
	if diff := cmp.Diff(Path{"Beck", River, []Point{{1, 2, 3}}, 4, 5, Sharp, 6, 7, symmetry.MirrorX, "gravel"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAPathInOnePlaceChangesNothing(t *testing.T) {
	below := land(t, 40, 1, hills)
	for _, places := range [][]float64{nil, {9, 9}, {9, 9, 9, 9, 9, 9}} {
		c, after := lay(t, through(River, places...), below)
		_, heading := c.At(3)
		if !after.Field().Equal(below.Field()) || !c.Bounds().Empty() || c.Length() != 0 || c.SteepestGrade() != 0 || heading.Len() != 1 {
			t.Errorf("%v has bounds %v, length %g and heading %v", places, c.Bounds(), c.Length(), heading)
		}
	}
}

func TestRepeatedPointsCountOnce(t *testing.T) {
	below := land(t, 100, 1, hills)
	_, want := lay(t, through(Road, 10, 10, 60, 30, 80, 90), below)
	_, got := lay(t, through(Road, 10, 10, 10, 10, 60, 30, 60, 30, 60+1e-9, 30, 80, 90, 80, 90), below)
	if !got.Field().Equal(want.Field()) {
		t.Error("repeating points changed the road")
	}
}

// Barry and Goldman's pyramid is the definition of the centripetal spline.
func TestTheLineIsTheCentripetalSpline(t *testing.T) {
	p := through(Road, 10, 200, 100, 20, 104, 21, 190, 200)
	c, _ := lay(t, p, land(t, 200, 2, plain))
	var knots [4]mgl64.Vec3
	var times [4]float64
	for i, point := range p.Points {
		if knots[i] = (mgl64.Vec3{point.X, 50, point.Z}); i > 0 {
			times[i] = times[i-1] + math.Sqrt(knots[i].Sub(knots[i-1]).Len())
		}
	}
	for n := range 17 {
		time := interp.Mix(times[1], times[2], float64(n)/16)
		blend := func(a, b mgl64.Vec3, i, j int) mgl64.Vec3 {
			return a.Add(b.Sub(a).Mul((time - times[i]) / (times[j] - times[i])))
		}
		middle := blend(knots[1], knots[2], 1, 2)
		want := blend(blend(blend(knots[0], knots[1], 0, 1), middle, 0, 2), blend(middle, blend(knots[2], knots[3], 2, 3), 1, 3), 1, 2)
		distance, _ := nearestOn(c.Line(), want[0], want[2])
		near(t, "the distance from the spline", distance, 0, 0.02)
	}
	first, _ := c.At(-5)
	last, heading := c.At(math.Inf(1))
	near(t, "the ends' distance from their points", first.Sub(knots[0]).Len()+last.Sub(knots[3]).Len(), 0, 1e-9)
	near(t, "the last heading's southing", heading[2], 0.9, 0.1)
}

func TestARingHasNoJoin(t *testing.T) {
	below := land(t, 200, 2, hillside)
	for _, kind := range kinds {
		c, after := lay(t, through(kind, 100, 30, 170, 100, 100, 170, 30, 100, 100, 30), below)
		start, out := c.At(0)
		end, in := c.At(c.Length())
		near(t, "the gap", start.Sub(end).Len(), 0, 1e-3)
		near(t, "the turn", math.Atan2(out[2], out[0])-math.Atan2(in[2], in[0]), 0, 0.1)
		near(t, "the ground at the join", heightAt(after, c, 0, 0), start[1], 0.05)
	}
}

func TestPiecesMakeTheWhole(t *testing.T) {
	below := mesh.NewSurface(meshtest.Rough(t, 150, 90, 1), mesh.Spacing{X: 1, Z: 1.5})
	for seed := range 24 {
		p := scribble(kinds[seed/3%3], seed, -30, 170)
		p.Symmetry = symmetry.All()[seed%7]
		c, after := lay(t, p, below)
		for z := -5; z < 90; z += 23 {
			for x := -7; x < 150; x += 17 {
				piece := image.Rect(x, z, x+17, z+23)
				got, want := make([]float32, 17*23), make([]float32, 17*23)
				meshtest.Must(t, below.Read(piece, got))
				meshtest.Must(t, after.Read(piece, want))
				if c.Touches(piece) && c.Bounds().Overlaps(piece) {
					c.Reshape(piece, got)
				}
				for i := range got {
					if at := piece.Min.Add(image.Pt(i%17, i/17)); at.In(below.Bounds()) && got[i] != want[i] {
						t.Fatalf("seed %d: sample %v is %g in a piece and %g in the whole", seed, at, got[i], want[i])
					}
				}
			}
		}
	}
}

func TestMirroredHalvesMatchExactly(t *testing.T) {
	for seed := range 54 {
		size := image.Pt(90+seed%2, 71+seed/2%2)
		rough := meshtest.Rough(t, size.X, size.Y, uint64(seed))
		below := mesh.NewSurface(meshtest.Field(t, size.X, size.Y, func(x, z int) float32 {
			return rough.At(min(x, size.X-1-x), min(z, size.Y-1-z))
		}), mesh.Spacing{X: 1.3, Z: 1.7})
		p := scribble(kinds[seed/3%3], seed, -10, 130)
		p.Symmetry = []symmetry.Symmetry{symmetry.MirrorX, symmetry.MirrorZ, symmetry.MirrorXZ, "rotate-2"}[seed/4%4]
		_, after := lay(t, p, below)
		for _, m := range p.Symmetry.Maps() {
			for i := range size.X * size.Y {
				x, z := i%size.X, i/size.X
				u, v := m.Apply(float64(2*x-size.X+1), float64(2*z-size.Y+1))
				if a, b := after.At(x, z), after.At((int(u)+size.X-1)/2, (int(v)+size.Y-1)/2); a != b {
					t.Fatalf("seed %d, %s: sample (%d, %d) is %g and its image %g", seed, p.Symmetry, x, z, a, b)
				}
			}
		}
	}
}

func TestCopiesThatCoincideDoNoMoreThanOne(t *testing.T) {
	below := land(t, 200, 2, func(x, z float64) float64 { return hills(math.Abs(x-100), z) })
	for _, kind := range kinds {
		p := through(kind, 100, 20, 100, 180)
		p.Profile = Flat
		_, once := lay(t, p, below)
		p.Symmetry = symmetry.MirrorX
		_, twice := lay(t, p, below)
		want := meshtest.Samples(t, once)
		for i, got := range meshtest.Samples(t, twice) {
			near(t, string(kind), float64(got), float64(want[i]), 1e-4)
		}
	}
}

func TestChangedHoldsEveryDifference(t *testing.T) {
	below := land(t, 200, 2, hills)
	for seed := range 45 {
		p := scribble(kinds[seed/3%3], seed, 0, 200)
		p.Symmetry = symmetry.All()[seed%2*seed%7]
		old, before := lay(t, p, below)
		if seed%5 == 0 {
			p.Width++
		} else {
			p.Points[seed%len(p.Points)].X += 3
		}
		c, after := lay(t, p, below)
		changed := c.Changed(old)
		for i := range 101 * 101 {
			if at := image.Pt(i%101, i/101); !at.In(changed) && before.At(at.X, at.Y) != after.At(at.X, at.Y) {
				t.Fatalf("seed %d: sample %v changed outside %v", seed, at, changed)
			}
		}
		if again, _ := lay(t, p, below); !again.Changed(c).Empty() || c.Changed(nil) != c.Bounds() || (*Course)(nil).Changed(c) != c.Bounds() {
			t.Fatalf("seed %d: Changed is wrong for the same course, or for none", seed)
		}
	}
}

// longRoad returns a winding road of about 2 km.
func longRoad() Path {
	p := Default(Road, 2048)
	for i := range 17 {
		p.Points = append(p.Points, Point{X: 100 + 85*float64(i), Z: 100 + 80*float64(i) + 40*math.Sin(1.9*float64(i))})
	}
	return p
}

func TestMovingAPointChangesOnlyItsNeighbourhood(t *testing.T) {
	below := land(t, 1600, 4, func(x, z float64) float64 { return hills(x/2, z/2) })
	p := longRoad()
	old, _ := lay(t, p, below)
	p.Points[8].X += 5
	c, _ := lay(t, p, below)
	if changed := c.Changed(old); changed.Empty() || changed.Dx() > c.Bounds().Dx()/2 {
		t.Errorf("%v of %v changed", changed, c.Bounds())
	}
	if c.Touches(image.Rect(250, 50, 300, 100)) || c.Reads(image.Rect(250, 50, 300, 100)) {
		t.Error("the road claims ground far from it")
	}
	if bytes := c.Bytes(); bytes < 24*int64(len(c.Line())) || bytes > 1<<20 {
		t.Errorf("the road takes %d bytes", bytes)
	}
}

func TestGroundThatIsNotReadDoesNotMatter(t *testing.T) {
	below := land(t, 160, 2, hills)
	for seed := range 27 {
		p := scribble(kinds[seed/3%3], seed, -100, 260)
		p.Symmetry = symmetry.All()[seed%2*seed%7]
		c, _ := lay(t, p, below)
		other, _ := lay(t, p, mesh.NewSurface(meshtest.Field(t, 81, 81, func(x, z int) float32 {
			if c.Reads(image.Rect(x, z, x+1, z+1)) {
				return below.At(x, z)
			}
			return -999
		}), below.Spacing()))
		if !other.Changed(c).Empty() || !slices.Equal(other.Line(), c.Line()) {
			t.Fatalf("seed %d: ground that is not read changed the course", seed)
		}
	}
}

func TestExtremeSettingsGiveFiniteGround(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	for n := range 90 {
		spacing := mesh.Spacing{X: pick(1e-6, 1, 1, 1e6), Z: pick(1e-6, 1, 1, 3)}
		below := mesh.NewSurface(meshtest.Rough(t, int(pick(2, 9)), int(pick(2, 12)), 1), spacing)
		p := Path{Kind: kinds[n%3], Profile: Profiles()[n/3%3], Width: pick(1e-300, 3, 1e9), Shoulder: pick(0, 5, 1e9), Depth: pick(0, 2, 1e9), Grade: pick(0, 10, 1000)}
		for range 2 + n%3 {
			p.Points = append(p.Points, Point{pick(0, 1, 5, -1e9, 1e9), pick(0, 1e-7, 7, 1e9), pick(0, 0, 1e9, -1e9)})
		}
		c, after := lay(t, p, below)
		_, heading := c.At(c.Length() / 2)
		if r := after.Range(); max(-r.Low, r.High) > 4e9 || !(c.SteepestGrade() >= 0) || !(heading.Len() > 0.99) {
			t.Fatalf("%+v on %v gives heights %v, grade %g and heading %v", p, spacing, r, c.SteepestGrade(), heading)
		}
	}
}

// BenchmarkDrag is one step of dragging a point of a 2 km road: laying it, and reshaping what changed.
// In the mountains it is all cut and fill, so all of it changes and its shoulders are at their widest.
func BenchmarkDrag(b *testing.B) {
	mountains := meshtest.Benchmark(b).Field()
	rolling := func(x, z float64) float64 { return hills(x/3, z/3) }
	for _, c := range []struct {
		name  string
		below mesh.Surface
	}{
		{"hills/1m", land(b, 1600, 1, rolling)},
		{"hills/2m", land(b, 1600, 2, rolling)},
		{"mountains/1m", mesh.NewSurface(mountains, mesh.Spacing{X: 1, Z: 1})},
		{"mountains/2m", mesh.NewSurface(mountains, mesh.Spacing{X: 2, Z: 2})},
	} {
		b.Run(c.name, func(b *testing.B) {
			below, field, p := c.below, c.below.Field(), longRoad()
			var old *Course
			var heights []float32
			for step := 0; b.Loop(); step++ {
				p.Points[8].X += 4 * math.Cos(float64(step)/5)
				course, err := Lay(p, below)
				meshtest.Must(b, err)
				for _, block := range field.Blocks(course.Changed(old)) {
					if course.Touches(block) {
						meshtest.Must(b, below.Read(block, parallel.Resize(&heights, block.Dx()*block.Dy())))
						course.Reshape(block, heights)
					}
				}
				old = course
			}
		})
	}
}
