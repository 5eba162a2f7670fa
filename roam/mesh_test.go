package roam

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

const frameSeconds = 1.0 / 60

// upload is what a GPU would hold if it were sent only the reported changes.
type upload struct {
	vertices []Vertex
	indices  [][3]uint32
	details  []Detail
}

func (u *upload) check(t *rapid.T, m *Mesh) {
	if u.vertices == nil {
		*u = upload{make([]Vertex, 1<<15), make([][3]uint32, 1<<15), make([]Detail, 1<<15)}
	}
	for from, to := range m.TakeVertexChanges() {
		copy(u.vertices[from:], m.Vertices()[from:to])
	}
	for from, to := range m.TakeTriangleChanges() {
		copy(u.indices[from:], m.Indices()[from:to])
		copy(u.details[from:], m.Details()[from:to])
	}
	for i, corners := range m.Indices() {
		if u.indices[i] != corners || u.details[i] != m.Details()[i] {
			t.Fatalf("the change to triangle %d was not reported", i)
		}
		for _, corner := range corners {
			if v := u.vertices[corner]; v != m.Vertices()[corner] || v.Height != m.surface.At(int(v.X), int(v.Z)) {
				t.Fatalf("vertex %+v is out of date", v)
			}
		}
	}
}

func settle(t meshtest.Failer, m *Mesh, view View, limits Limits) Stats {
	t.Helper()
	for range 500 {
		if stats := m.Update(view, limits, 0.1); stats.Settled {
			return stats
		}
	}
	t.Fatal("the mesh never settled")
	return Stats{}
}

// checkErrors fails if a sample is further from its triangle than the triangle's variance says,
// or if one in view looks further than pixels.
func checkErrors(t *rapid.T, m *Mesh, view View, pixels float64) {
	for i, tri := range trianglesOf(m) {
		errorsUnder(m.surface, tri, func(p image.Point, metres float64) {
			if bound := m.Details()[i].Variance; metres > float64(bound) {
				t.Fatalf("sample %v is %v m off, above its triangle's variance %v", p, metres, bound)
			}
			at := m.surface.Vertex(p)
			seen := metres * view.PixelsPerMetre / at.Sub(view.Eye).Len()
			if seen > pixels*1.001 && !view.Frustum.Excludes(mesh.Box{Min: at, Max: at}) {
				t.Fatalf("sample %v looks %v pixels off, above %v", p, seen, pixels)
			}
		})
	}
}

func TestMeshStaysWholeWithinBudgetAndTolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawField(t)
		s := mesh.NewSurface(f, mesh.Spacing{X: 3, Z: rapid.SampledFrom([]float64{1, 3}).Draw(t, "spacing")})
		v := measure(t, s)
		m := NewMesh(s, v)
		var gpu upload
		var view View
		var limits Limits
		var eye mgl64.Vec3
		var yaw float64
		for frame := range 12 {
			if frame == 0 || rapid.IntRange(0, 5).Draw(t, "jump") == 0 {
				eye = mgl64.Vec3{float64(rapid.IntRange(-50, 500).Draw(t, "x")), float64(rapid.IntRange(0, 300).Draw(t, "y")), float64(rapid.IntRange(-50, 300).Draw(t, "z"))}
				yaw = float64(rapid.IntRange(0, 62).Draw(t, "yaw")) / 10
				limits = Limits{
					Pixels:    rapid.SampledFrom([]float64{0.5, 8, 60}).Draw(t, "pixels"),
					Triangles: rapid.SampledFrom([]int{9000, 2000, 300, 2}).Draw(t, "budget"),
					Morph:     rapid.Bool().Draw(t, "morph"),
				}
			}
			eye, yaw = eye.Add(mgl64.Vec3{3, -1, 2}), yaw+0.1
			view = looking(eye, yaw, -0.5)
			if rapid.IntRange(0, 2).Draw(t, "edit") == 0 {
				changed := drawEdit(t, f)
				meshtest.Must(t, v.Update(s, changed))
				m.Edit(s, changed)
				view.Focus = Circle{s.Vertex(changed.Min)[0], s.Vertex(changed.Min)[2], 20}
			}
			if stats := m.Update(view, limits, 0.1); stats.Triangles > limits.Triangles || stats.Triangles != len(m.Indices()) {
				t.Fatalf("%d triangles on a budget of %d", stats.Triangles, limits.Triangles)
			}
			gpu.check(t, m)
			if frame%4 == 0 {
				checkWatertight(t, trianglesOf(m), s.Size())
			}
		}
		view.Focus = Circle{}
		stats := settle(t, m, view, limits)
		checkWatertight(t, trianglesOf(m), s.Size())
		checkErrors(t, m, view, stats.Pixels+limits.Pixels/128)
		if stats.Pixels > limits.Pixels && stats.Triangles < limits.Triangles-2*m.MaxDepth() {
			t.Fatalf("%v pixels off with %d of %d triangles used", stats.Pixels, stats.Triangles, limits.Triangles)
		}
		if again := m.Update(view, limits, 0.1); again.Splits+again.Merges > 0 {
			t.Fatalf("a settled mesh changed: %+v", again)
		}
	})
}

func hills(t *testing.T) *Mesh {
	t.Helper()
	s := mesh.NewSurface(meshtest.Rough(t, 513, 513, 3), mesh.Spacing{X: 4, Z: 4})
	return NewMesh(s, measure(t, s))
}

func TestSmallMovesChangeLittleAndJumpsRebuild(t *testing.T) {
	m, limits := hills(t), Limits{Pixels: 1, Triangles: 20000}
	first := settle(t, m, looking(mgl64.Vec3{1000, 120, 1000}, 0, -0.3), limits)
	if m.inView() < first.Triangles*8/10 {
		t.Errorf("only %d of %d triangles are in view", m.inView(), first.Triangles)
	}
	step := m.Update(looking(mgl64.Vec3{1000, 120, 995}, 0.02, -0.3), limits, frameSeconds)
	if step.Rebuilt || step.Splits == 0 || step.Merges == 0 || step.Splits+step.Merges > first.Triangles/20 {
		t.Errorf("after a small move: %+v", step)
	}
	if jump := m.Update(looking(mgl64.Vec3{1000, 120, 995}, math.Pi, -0.3), limits, frameSeconds); !jump.Rebuilt || jump.Triangles < 19900 {
		t.Errorf("after turning round: %+v", jump)
	}
	if sky := settle(t, m, looking(mgl64.Vec3{1000, 5000, 995}, 0, 1), limits); sky.Triangles > 16 {
		t.Errorf("looking at the sky takes %d triangles", sky.Triangles)
	}
}

func TestTimeLimitSpreadsTheWorkOverFrames(t *testing.T) {
	m, view := hills(t), looking(mgl64.Vec3{1000, 120, 1000}, 0, -0.3)
	limits := Limits{Pixels: 1, Triangles: 5000, Time: time.Nanosecond}
	if first := m.Update(view, limits, 0); first.Settled || first.Triangles > 2500 {
		t.Errorf("with no time: %+v", first)
	}
	if last := settle(t, m, view, limits); last.Triangles < 4950 {
		t.Errorf("in the end: %+v", last)
	}
}

func TestFocusRefinesFirst(t *testing.T) {
	view, spot := looking(mgl64.Vec3{1000, 300, 1900}, 0, -0.3), image.Rect(235, 235, 265, 265)
	m := hills(t)
	under := func() int {
		settle(t, m, view, Limits{Pixels: 1, Triangles: 8000})
		return len(slices.DeleteFunc(trianglesOf(m), func(tri Triangle) bool { return !tri[1].In(spot) }))
	}
	without := under()
	view.Focus = Circle{1000, 1000, 70}
	if with := under(); with < 2*without {
		t.Errorf("%d triangles under the focus, %d without it", with, without)
	}
}

func TestGroundCoarsensAgainWhenTheFocusLeaves(t *testing.T) {
	m, view, limits := hills(t), looking(mgl64.Vec3{1000, 300, 1900}, 0, -0.3), Limits{Pixels: 12, Triangles: 1e5}
	before := settle(t, m, view, limits).Triangles
	for x := 700.5; x < 1300; x += 37 {
		view.Focus = Circle{x, 1300, 1 + math.Mod(x, 50)}
		settle(t, m, view, limits)
	}
	view.Focus = Circle{}
	if after := settle(t, m, view, limits).Triangles; after > before*102/100 {
		t.Errorf("%d triangles before the focus passed, and %d after", before, after)
	}
}

// Deferred priorities and fading diamonds must not leave a moving view much worse than a still one.
func TestFlightKeepsUpWithASettledMesh(t *testing.T) {
	m, limits := hills(t), Limits{Pixels: 0.05, Triangles: 6000, Morph: true}
	for frame, view := range flight(m.surface)[:400] {
		flying := m.Update(view, limits, frameSeconds)
		if flying.Rebuilt {
			t.Fatalf("frame %d was taken for a jump", frame)
		}
		if frame%50 != 49 {
			continue
		}
		still := settle(t, NewMesh(m.surface, m.variance), view, limits)
		if ratio := flying.Pixels / still.Pixels; ratio > 1.15 || ratio < 1/1.15 {
			t.Errorf("frame %d is %.1f pixels off, and %.1f when settled", frame, flying.Pixels, still.Pixels)
		}
	}
}

func TestOneBadFrameLeavesNoMark(t *testing.T) {
	limits, far := Limits{Pixels: 4, Triangles: 1e5, Morph: true}, looking(mgl64.Vec3{1000, 300, 1900}, 0, -0.3)
	fly := func(bad func(*Mesh)) Stats {
		m, view := hills(t), far
		settle(t, m, view, limits)
		for step := range 20 {
			view = looking(far.Eye.Sub(mgl64.Vec3{0, 10, 20}.Mul(float64(step))), 0, -0.3)
			if m.Update(view, limits, frameSeconds); step == 3 {
				bad(m)
			}
		}
		return settle(t, m, view, limits)
	}
	want := fly(func(*Mesh) {}).Triangles
	for name, bad := range map[string]func(*Mesh){
		"no eye":        func(m *Mesh) { m.Update(looking(mgl64.Vec3{math.NaN()}, 0, 0), limits, 0) },
		"no time":       func(m *Mesh) { m.Update(m.view, limits, math.NaN()) },
		"time run back": func(m *Mesh) { m.Update(m.view, limits, -3600) },
	} {
		if got := fly(bad).Triangles; got != want {
			t.Errorf("after a frame with %s there are %d triangles, not %d", name, got, want)
		}
	}
}
