package light

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func sunAt(azimuth, slope float64) mgl64.Vec3 {
	return mgl64.Vec3{math.Sin(azimuth), slope, -math.Cos(azimuth)}.Normalize()
}

func TestEditsEqualAFreshMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{2, 2}, {170, 120}, {12, 9000}} {
		field := meshtest.Rough(t, size.X, size.Y, 1)
		s := mesh.NewSurface(field, mesh.Spacing{X: 3, Z: 2})
		m, err := New(s, Scene{})
		meshtest.Must(t, err)
		uploaded := slices.Clone(m.Texels)
		upload := func(r image.Rectangle) {
			for z := r.Min.Y; z < r.Max.Y; z++ {
				copy(uploaded[z*m.Size.X+r.Min.X:][:r.Dx()], m.Texels[z*m.Size.X+r.Min.X:])
			}
		}
		for round := range 16 {
			scene := Scene{sunAt(float64(round)*math.Pi/7, 0.4), float32(round / 2 * 5)}
			upload(m.SetScene(scene))
			for range 3 {
				region := image.Rect(-random.IntN(20), -random.IntN(20), 9, 9).Add(image.Pt(random.IntN(size.X), random.IntN(size.Y))).Intersect(s.Bounds())
				meshtest.Must(t, field.Write(region, slices.Repeat([]float32{200*random.Float32() - 50}, region.Dx()*region.Dy())))
				stale, err := m.Edit(s, region)
				meshtest.Must(t, err)
				upload(stale)
			}
			fresh, err := New(s, scene)
			meshtest.Must(t, err)
			if !slices.Equal(uploaded, fresh.Texels) {
				t.Fatalf("size %v, round %d: the edited map differs", size, round)
			}
		}
	}
}

func TestShadowsAgreeWithMarchingTowardsTheSun(t *testing.T) {
	hills := func(x, z int) float32 { return float32(40 * math.Sin(float64(x)/15) * math.Sin(float64(z)/11)) }
	s := mesh.NewSurface(meshtest.Field(t, 120, 100, hills), mesh.Spacing{X: 2, Z: 3})
	for azimuth := 0.0; azimuth < 2*math.Pi; azimuth += 0.7 {
		sun := sunAt(azimuth, 0.35)
		m, err := New(s, Scene{sun, -100})
		meshtest.Must(t, err)
		var dark, wrong int
		for i, texel := range m.Texels {
			start, hidden := s.Vertex(image.Pt(i%120, i/120)), false
			for p := start.Add(sun); !hidden && p[1] < 40 && min(p[0], p[2], 238-p[0], 297-p[2]) > 0; p = p.Add(sun.Mul(2)) {
				ground, _ := s.Ground(p[0], p[2])
				hidden = ground > p[1]
			}
			if texel.Sun == 0 {
				dark++
			}
			if hidden && texel.Sun == 255 || !hidden && texel.Sun == 0 {
				wrong++
			}
		}
		if dark < len(m.Texels)/5 || wrong > len(m.Texels)/40 {
			t.Errorf("azimuth %.1f: of %d samples, %d are dark and %d wrong", azimuth, len(m.Texels), dark, wrong)
		}
	}
}

func TestValleysAreHollowAndSlopesAreNot(t *testing.T) {
	s := mesh.NewSurface(meshtest.Field(t, 201, 60, func(x, z int) float32 { return float32(max(x-100, 100-x) + z/59) }), mesh.Spacing{X: 1, Z: 1})
	m, err := New(s, Scene{Sea: 50})
	meshtest.Must(t, err)
	row := m.Texels[20*201:]
	if row[100].Hollow < 200 || row[3].Hollow != 128 || row[60].Hollow != 128 {
		t.Errorf("hollowness is %d in the valley, and %d and %d on its side", row[100].Hollow, row[3].Hollow, row[60].Hollow)
	}
	if row[20].Land != 255 || row[100].Land != 0 || row[50].Land < 90 || row[50].Land > 150 {
		t.Errorf("land is %d inland, %d at the coast and %d at sea", row[20].Land, row[50].Land, row[100].Land)
	}
}
