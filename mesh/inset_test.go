package mesh_test

import (
	"image"
	"math"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestAnInsetIsPartOfTheWhole(t *testing.T) {
	f := meshtest.Rough(t, 61, 41, 3)
	for _, size := range []image.Point{{241, 201}, {25, 17}, {25, 201}, {121, 81}, {121, 84}, {181, 121}} {
		whole, err := mesh.Resample(t.Context(), f, mesh.ResampleOptions{Size: size})
		meshtest.Must(t, err)
		x, z := 60/float64(size.X-1), 40/float64(size.Y-1)
		part, err := mesh.Resample(t.Context(), f, mesh.ResampleOptions{Size: size.Sub(image.Pt(3, 8)), Inset: [4]float64{3 * x, z, 0, 7 * z}})
		meshtest.Must(t, err)
		for j := range part.Size().Y {
			for i := range part.Size().X {
				if got, want := part.At(i, j), whole.At(i+3, j+1); math.Abs(float64(got-want)) > 1e-3 {
					t.Fatalf("%v: sample %d, %d is %g, not %g", size, i, j, got, want)
				}
			}
		}
	}
	for _, inset := range [][4]float64{{-1}, {30, 0, 30}, {0, math.NaN()}} {
		if _, err := mesh.Resample(t.Context(), f, mesh.ResampleOptions{Size: f.Size(), Inset: inset}); err == nil {
			t.Errorf("an inset of %v was taken", inset)
		}
	}
}
