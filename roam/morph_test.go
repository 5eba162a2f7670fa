package roam

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// drawnHeights returns the height at which each sample is drawn, given every vertex's lift.
func drawnHeights(m *Mesh, clock float32) map[image.Point]float64 {
	heights := map[image.Point]float64{}
	for i, tri := range trianglesOf(m) {
		errorsUnder(m.surface, tri, func(p image.Point, _ float64) {
			weights := [3]int{doubleArea(p, tri[1], tri[2]), doubleArea(tri[0], p, tri[2]), doubleArea(tri[0], tri[1], p)}
			sum := 0.0
			for k, corner := range m.Indices()[i] {
				v := &m.Vertices()[corner]
				sum += float64(weights[k]) * float64(v.Height+v.lift(clock))
			}
			heights[p] = sum / float64(doubleArea(tri[0], tri[1], tri[2]))
		})
	}
	return heights
}

// worstJump returns the most pixels by which any update moved the ground.
func worstJump(t *testing.T, limits Limits, viewAt func(frame float64) View) (pixels float64, changes Stats) {
	t.Helper()
	s := mesh.NewSurface(meshtest.Rough(t, 65, 65, 3), mesh.Spacing{X: 4, Z: 4})
	m := NewMesh(s, measure(t, s))
	settle(t, m, viewAt(0), limits)
	for frame := range 90 {
		view, before := viewAt(float64(frame)), drawnHeights(m, m.Clock()+0.05)
		stats := m.Update(view, limits, 0.05)
		changes.Splits, changes.Merges = changes.Splits+stats.Splits, changes.Merges+stats.Merges
		for p, height := range drawnHeights(m, m.Clock()) {
			pixels = max(pixels, math.Abs(height-before[p])*view.PixelsPerMetre/s.Vertex(p).Sub(view.Eye).Len())
		}
	}
	return pixels, changes
}

// An update may change the triangles, but not the shape that they draw at that moment.
func TestMorphingHidesSplitsAndMerges(t *testing.T) {
	flying := func(frame float64) View {
		return looking(mgl64.Vec3{128, 250, 800 + 350*math.Cos(frame/12)}, 0, -0.35)
	}
	brushing := func(frame float64) View {
		view := looking(mgl64.Vec3{128, 250, 600}, 0, -0.35)
		view.Focus = Circle{128 + 100*math.Cos(frame/5), 128 + 90*math.Sin(frame/3), 30}
		return view
	}
	for _, c := range []struct {
		name   string
		budget int
		viewAt func(float64) View
	}{{"flying", 1200, flying}, {"moving the focus", 9000, brushing}, {"moving the focus on a budget", 500, brushing}} {
		limits := Limits{Pixels: 6, Triangles: c.budget}
		if pixels, _ := worstJump(t, limits, c.viewAt); pixels < 3 {
			t.Errorf("%s without morphing, the ground jumped only %.2f pixels", c.name, pixels)
		}
		limits.Morph = true
		if pixels, changes := worstJump(t, limits, c.viewAt); pixels > 2*unnoticed || changes.Splits < 100 || changes.Merges < 100 {
			t.Errorf("%s, the ground jumped %.2f pixels over %+v", c.name, pixels, changes)
		}
	}
}

func TestTheClockKeepsTimeForDays(t *testing.T) {
	s := mesh.NewSurface(meshtest.Rough(t, 9, 9, 3), mesh.Spacing{X: 4, Z: 4})
	m, limits := NewMesh(s, measure(t, s)), Limits{Pixels: 6, Triangles: 1000, Morph: true}
	view := looking(mgl64.Vec3{16, 250, 600}, 0, -0.35)
	settle(t, m, view, limits)
	for range int(80 * 3600 / MorphSeconds) {
		m.slide(root, 1, 0)
		m.Update(view, limits, MorphSeconds)
	}
	m.slide(root, 1, 0)
	m.Update(view, limits, 0.01)
	if lift := m.vertices[root].lift(m.Clock()); math.Abs(float64(lift)-0.96) > 0.001 {
		t.Errorf("a 25th of the way through a slide, %g of it is left", lift)
	}
}

func TestWindingTheClockBackMovesNothing(t *testing.T) {
	s := mesh.NewSurface(meshtest.Rough(t, 65, 65, 3), mesh.Spacing{X: 4, Z: 4})
	limits, variance := Limits{Pixels: 6, Triangles: 1200, Morph: true}, measure(t, s)
	young, old := NewMesh(s, variance), NewMesh(s, variance)
	old.clock = 1023
	var uploaded []Vertex
	for frame := range 90 {
		view := looking(mgl64.Vec3{128, 250, 800 + 350*math.Cos(float64(frame)/12)}, 0, -0.35)
		if got, want := old.Update(view, limits, 1.0/16), young.Update(view, limits, 1.0/16); got != want {
			t.Fatalf("frame %d: %+v, want %+v", frame, got, want)
		}
		uploaded = append(uploaded, old.vertices[min(len(uploaded), len(old.vertices)):]...)
		for from, to := range old.TakeVertexChanges() {
			copy(uploaded[from:to], old.vertices[from:to])
		}
		for _, triangle := range young.Indices() {
			for _, i := range triangle {
				if got, want := uploaded[i].lift(old.Clock()), young.vertices[i].lift(young.Clock()); got != want {
					t.Fatalf("frame %d lifts vertex %d by %g, want %g", frame, i, got, want)
				}
			}
		}
	}
	if old.Clock() > 10 {
		t.Errorf("the clock reads %g", old.Clock())
	}
}
