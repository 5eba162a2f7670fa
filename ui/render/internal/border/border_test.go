package border

import (
	"image"
	"math"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/roam"
)

func TestOutlineGoesOnceRoundTheBorderAtTheGroundsHeight(t *testing.T) {
	const tolerance = 5 // metres
	for _, size := range []image.Point{{2, 2}, {65, 65}, {100, 37}, {8, 400}} {
		s := mesh.NewSurface(meshtest.Rough(t, size.X, size.Y, 1), mesh.Spacing{X: 1, Z: 1})
		variance, err := roam.NewVariance(t.Context(), s, nil)
		meshtest.Must(t, err)
		m := roam.NewMesh(s, variance)
		m.Update(roam.View{Orthographic: true, PixelsPerMetre: 1}, roam.Limits{Pixels: tolerance, Triangles: 1e5}, 1)
		for name, outline := range map[string][]Stretch{"mesh": OfMesh(nil, m, size), "surface": OfSurface(nil, s)} {
			var length, area float64
			for _, stretch := range outline {
				a, b := stretch[0], stretch[1]
				length += math.Hypot(float64(b[0]-a[0]), float64(b[1]-a[1]))
				area += float64(a[1]*b[0]-a[0]*b[1]) / 2
				if ground, _ := s.Ground(float64(a[0]), float64(a[1])); math.Abs(ground-float64(a[2])) > tolerance {
					t.Errorf("%s of %v: %v is off the ground at %g", name, size, a, ground)
				}
			}
			if w, h := float64(size.X-1), float64(size.Y-1); math.Abs(length-2*(w+h)) > 0.01 || math.Abs(area-w*h) > 0.1 {
				t.Errorf("%s of %v: %g long round an area of %g", name, size, length, area)
			}
		}
	}
}
