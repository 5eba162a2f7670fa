package crowd

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/io/model"
	"terrain-editor/mesh/meshtest"
)

func tree(t testing.TB) *model.Model {
	m, err := model.Load("builtin:tree")
	meshtest.Must(t, err)
	return m
}

func wood(count int) []mgl32.Mat4 {
	random, transforms := rand.New(rand.NewPCG(1, 2)), make([]mgl32.Mat4, count)
	for i := range transforms {
		transforms[i] = mgl32.Translate3D(2000*random.Float32()-1000, 0, -2000*random.Float32())
	}
	return transforms
}

func TestEachLevelIsSmallerAndKeepsMostOfTheHeight(t *testing.T) {
	m := tree(t)
	shape := NewShape(m, 0)
	for level, parts := range shape.Parts {
		top := float32(0)
		for _, part := range parts {
			for _, index := range shape.Indices[part.First:][:part.Count] {
				top = max(top, shape.Vertices[index].Position[1])
			}
		}
		if float64(top) < 0.8*m.Meshes[0].Box.Max[1] || level > 0 && shape.triangles[level] > shape.triangles[level-1] {
			t.Errorf("level %d is %g m high, and the levels have %v triangles", level, top, shape.triangles)
		}
	}
	if shape.triangles[Levels-1] > 30 {
		t.Errorf("the levels have %v triangles", shape.triangles)
	}
}

func TestACoarseLevelTakesItsTexturesColourWithoutTheHoles(t *testing.T) {
	p := tree(t).Meshes[0].Primitives[0]
	p.Vertices = slices.Clone(p.Vertices)
	for i := range p.Vertices {
		p.Vertices[i].UV, p.Vertices[i].Colour = mgl32.Vec2{float32(i%3) / 2.1, 0}, mgl32.Vec4{1, 1, 1, 1}
	}
	picture := &image.NRGBA{Pix: []uint8{0, 255, 0, 255, 255, 0, 0, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	simple, material := simplify(p, model.Material{Texture: &model.Texture{Image: picture}, Cutoff: 0.5}, 2)
	for _, v := range simple.Vertices {
		if material.Texture != nil || v.Colour.Sub(mgl32.Vec4{0, 1, 0, 1}).Len() > 1e-4 {
			t.Fatalf("a vertex is %v, and the material %+v", v.Colour, material)
		}
	}
}

func TestAPlanKeepsToItsBudgetAndDrawsTheNearest(t *testing.T) {
	shape, landmark, transforms := NewShape(tree(t), 0), NewShape(tree(t), 0), wood(5000)
	var c Crowd
	c.Reset(1000, false)
	c.Add(shape, false, transforms)
	c.Add(landmark, false, []mgl32.Mat4{mgl32.Translate3D(0, 0, -1900)})
	for _, budget := range []int{20_000, 200_000, 5001 * shape.triangles[0]} {
		plan, triangles, drawn := c.Fit(budget), 0, map[mgl32.Mat4]int{}
		c.Runs(plan, math.MaxFloat32, func(r Run) {
			triangles += r.Count * r.Shape.triangles[r.Level]
			for _, m := range c.Transforms[r.First:][:r.Count] {
				drawn[m] = r.Level
			}
		})
		if level, ok := drawn[c.Transforms[5000]]; triangles > budget || triangles < budget/4 || !ok || level > 0 {
			t.Errorf("budget %d: %d triangles; the landmark is drawn %t, at level %d", budget, triangles, ok, level)
		}
		distance := func(m mgl32.Mat4) float32 { return m.Col(3).Vec3().Len() }
		slices.SortFunc(transforms, func(a, b mgl32.Mat4) int { return int(1000 * (distance(a) - distance(b))) })
		last, within := 0, map[mgl32.Mat4]bool{}
		c.Runs(plan, 300, func(r Run) {
			for _, m := range c.Transforms[r.First:][:r.Count] {
				within[m] = true
			}
		})
		for _, m := range transforms {
			level, ok := drawn[m]
			if !ok {
				level = Levels
			}
			if level < last-1 || ok && distance(m) < 300 && !within[m] || distance(m) > 450 && within[m] {
				t.Fatalf("budget %d: at %g m the level is %d after %d, and within reach is %t", budget, distance(m), level, last, within[m])
			}
			last = max(last, level)
		}
	}
}

// BenchmarkCrowd sorts and plans 50,000 props that are all in view.
func BenchmarkCrowd(b *testing.B) {
	shape, transforms := NewShape(tree(b), 0), wood(50_000)
	var c Crowd
	for b.Loop() {
		c.Reset(1000, false)
		c.Add(shape, false, transforms)
		c.Fit(8_000_000)
	}
}
