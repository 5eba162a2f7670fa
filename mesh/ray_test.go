package mesh_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// castSlowly tests the ray against the front of every triangle.
func castSlowly(s mesh.Surface, ray mesh.Ray) (nearest float64, normal mgl64.Vec3) {
	nearest = math.Inf(1)
	for z := range s.Size().Y - 1 {
		for x := range s.Size().X - 1 {
			for _, corners := range mesh.CellTriangles(x, z) {
				cell := image.Pt(x, z)
				a, b, c := s.Vertex(cell.Add(corners[0])), s.Vertex(cell.Add(corners[1])), s.Vertex(cell.Add(corners[2]))
				n := b.Sub(a).Cross(c.Sub(a))
				t := a.Sub(ray.Origin).Dot(n) / ray.Direction.Dot(n)
				p := ray.At(t)
				within := func(from, to mgl64.Vec3) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(n) >= 0 }
				if ray.Direction.Dot(n) < 0 && t >= 0 && t < nearest && within(a, b) && within(b, c) && within(c, a) {
					nearest, normal = t, n.Normalize()
				}
			}
		}
	}
	return nearest, normal
}

func TestRaycastAndGroundMatchTheTrimesh(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := mesh.NewSurface(meshtest.Rough(t, 270, 40, 5), mesh.Spacing{X: 1.5, Z: 4})
	point := func(high float64) mgl64.Vec3 {
		return mgl64.Vec3{random.Float64()*500 - 50, random.Float64()*high - 30, random.Float64()*200 - 20}
	}
	hits := 0
	for i := range 300 {
		ray := mesh.Ray{Origin: point(200)}
		ray.Direction = point(50).Sub(ray.Origin)
		if i%10 == 0 {
			ray.Direction = mgl64.Vec3{0, -1, 0}
		}
		distance, wantNormal := castSlowly(s, ray)
		got, ok := s.Raycast(ray)
		if ok == math.IsInf(distance, 1) || ok && got.Sub(ray.At(distance)).Len() > 1e-6 {
			t.Fatalf("ray %v hit %v (%v), want %v", ray, got, ok, ray.At(distance))
		}
		if ok {
			hits++
			if height, normal := s.Ground(got[0], got[2]); math.Abs(height-got[1]) > 1e-6 || normal.Sub(wantNormal).Len() > 1e-6 {
				t.Fatalf("ground at %v is %v facing %v, want %v", got, height, normal, wantNormal)
			}
		}
	}
	if hits < 100 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestRaycastHitsLevelGroundThroughAVertex(t *testing.T) {
	s := mesh.NewSurface(meshtest.Field(t, 300, 300, func(int, int) float32 { return 7 }), mesh.Spacing{X: 1, Z: 1})
	got, ok := s.Raycast(mesh.Ray{Origin: mgl64.Vec3{28, 107, 28}, Direction: mgl64.Vec3{1, -1, 1}})
	if !ok || got.Sub(mgl64.Vec3{128, 7, 128}).Len() > 1e-6 {
		t.Errorf("hit %v, %v", got, ok)
	}
}

func TestFrustumExcludesOnlyWhatIsOutside(t *testing.T) {
	f := mesh.NewFrustum(mgl64.Perspective(math.Pi/2, 1, 1, 100))
	for centre, outside := range map[mgl64.Vec3]bool{
		{0, 0, -50}: false, {51, 0, -50}: false, {53, 0, -50}: true, {0, -53, -50}: true, {0, 0, 5}: true, {0, 0, -102}: true,
	} {
		if f.Excludes(mesh.Box{Min: centre.Sub(mgl64.Vec3{1, 1, 1}), Max: centre.Add(mgl64.Vec3{1, 1, 1})}) != outside {
			t.Errorf("box at %v: excluded should be %v", centre, outside)
		}
	}
}
