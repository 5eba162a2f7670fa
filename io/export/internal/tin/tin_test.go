package tin

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func roughPatch(t *testing.T, size image.Point) Patch {
	t.Helper()
	return Patch{meshtest.Samples(t, mesh.NewSurface(meshtest.Rough(t, size.X, size.Y, 1), mesh.Spacing{X: 1, Z: 1})), size.X, size}
}

func TestMeasureAgreesWithTryingEverySample(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size, triangles := range map[image.Point]int{{9, 7}: 3000, {60, 50}: 500, {5, 65537}: 10, {65537, 5}: 10} {
		var m Mesher
		m.load(roughPatch(t, size))
		anywhere := func() point { return point{random.Int32N(m.last.x + 1), random.Int32N(m.last.z + 1)} }
		for range triangles {
			a, b, c := anywhere(), anywhere(), anywhere()
			if area(a, b, c) == 0 {
				continue
			} else if area(a, b, c) < 0 {
				a, b = b, a
			}
			want := 0.0
			for z := int32(1); z < m.last.z; z++ {
				for x := int32(1); x < m.last.x; x++ {
					if p := (point{x, z}); min(area(a, b, p), area(b, c, p), area(c, a, p)) >= 0 {
						want = max(want, m.errorAt(p, a, b, c))
					}
				}
			}
			if got := m.measure(a, b, c).error; got < want-1e-12 || got > want*(1+1e-7)+1e-12 {
				t.Fatalf("triangle %v %v %v is %v m off, not %v", a, b, c, want, got)
			}
		}
	}
}

func TestLosslessKeepsOnlyTheVerticesThatShapeTheGround(t *testing.T) {
	const side = 41
	for want, height := range map[int]func(x, z int) float64{
		2: func(x, z int) float64 { return float64(3*x-z)/4 - 20 },
		4: func(x, _ int) float64 { return math.Abs(float64(x - 13)) },
	} {
		p, triangles := Patch{make([]float32, side*side), side, image.Pt(side, side)}, 0
		for i := range p.Heights {
			p.Heights[i] = float32(height(i%side, i/side))
		}
		new(Mesher).Mesh(p, 0, 0, func(_, _, _ image.Point) { triangles++ })
		if triangles != want {
			t.Errorf("%d triangles, want %d", triangles, want)
		}
	}
}
