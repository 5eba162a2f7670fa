package roam

import (
	"context"
	"fmt"
	"image"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var metreGrid = mesh.Spacing{X: 1, Z: 1}

func measure(t meshtest.Failer, s mesh.Surface) *Variance {
	t.Helper()
	v, err := NewVariance(context.Background(), s, nil)
	meshtest.Must(t, err)
	return v
}

func TestVarianceBoundsEverySampleAndEveryDescendant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := mesh.NewSurface(drawField(t), metreGrid)
		v := measure(t, s)
		var check func(tri Triangle, parentBound float32)
		check = func(tri Triangle, parentBound float32) {
			centre, ok := tri.centre()
			if !ok || !tri.overlaps(s.Size().Sub(image.Pt(1, 1))) {
				return
			}
			bound := v.Bound(centre.X, centre.Y)
			if bound > parentBound {
				t.Fatalf("diamond %v has %v, above its parent's %v", centre, bound, parentBound)
			}
			errorsUnder(s, tri, func(p image.Point, metres float64) {
				if metres > float64(bound) {
					t.Fatalf("sample %v is %v from %v, whose bound is %v", p, metres, tri, bound)
				}
			})
			for _, half := range tri.halves(centre) {
				check(half, bound)
			}
		}
		for _, tri := range squareTriangles(image.Point{}, v.side) {
			check(tri, math.MaxFloat32)
		}
	})
}

func TestVarianceIsTight(t *testing.T) {
	slope := meshtest.Field(t, 129, 129, func(x, z int) float32 { return 500 + float32(3*x-z)/8 })
	if got := measure(t, mesh.NewSurface(slope, metreGrid)).Bound(64, 64); got != 0 {
		t.Errorf("a slope has variance %v", got)
	}
	meshtest.Must(t, slope.Write(image.Rect(37, 22, 38, 23), []float32{slope.At(37, 22) + 5}))
	if got := measure(t, mesh.NewSurface(slope, metreGrid)).Bound(64, 64); got != 5 {
		t.Errorf("a slope with a spike of 5 m has variance %v", got)
	}
}

func TestUpdatedVarianceEqualsARebuild(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawField(t)
		s := mesh.NewSurface(f, metreGrid)
		v := measure(t, s)
		for range 3 {
			meshtest.Must(t, v.Update(s, drawEdit(t, f)))
			if !reflect.DeepEqual(v, measure(t, s)) {
				t.Fatal("the updated variance differs from a rebuilt one")
			}
		}
	})
}

func TestCutSquaresAreWatertightAndWithinTolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := mesh.NewSurface(drawField(t), metreGrid)
		cutter := NewCutter(measure(t, s))
		side, tolerance := 1<<rapid.IntRange(0, 9).Draw(t, "shift"), rapid.SampledFrom([]float64{0, 1, 4, 20, 1e6}).Draw(t, "tolerance")
		var triangles []Triangle
		for z := 0; z < s.Size().Y-1; z += side {
			for x := 0; x < s.Size().X-1; x += side {
				triangles = cutter.Square(triangles, image.Pt(x, z), side, tolerance)
			}
		}
		checkWatertight(t, triangles, s.Size())
		for _, tri := range triangles {
			if !tri[0].In(s.Bounds()) || !tri[1].In(s.Bounds()) || !tri[2].In(s.Bounds()) {
				t.Fatalf("%v leaves the terrain", tri)
			}
			errorsUnder(s, tri, func(p image.Point, metres float64) {
				if metres > tolerance {
					t.Fatalf("sample %v is %v m off", p, metres)
				}
			})
		}
	})
}

func TestMisuseIsNamed(t *testing.T) {
	s, other := mesh.NewSurface(meshtest.Rough(t, 33, 33, 1), metreGrid), mesh.NewSurface(meshtest.Rough(t, 65, 33, 1), metreGrid)
	v := measure(t, s)
	if err := v.Update(other, other.Bounds()); err == nil || !strings.Contains(err.Error(), "65 x 33") {
		t.Errorf("an update from another terrain gave %v", err)
	}
	for want, misuse := range map[string]func(){
		"65 x 33":   func() { NewMesh(other, v) },
		"side 3":    func() { NewCutter(v).Square(nil, image.Point{}, 3, 0) },
		"side 0":    func() { NewCutter(v).Square(nil, image.Point{}, 0, 0) },
		"at (4,8)":  func() { NewCutter(v).Square(nil, image.Pt(4, 8), 8, 0) },
		"at (-8,0)": func() { NewCutter(v).Square(nil, image.Pt(-8, 0), 8, 0) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %s, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}
