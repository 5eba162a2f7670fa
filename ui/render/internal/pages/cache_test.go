package pages

import (
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/roam"
)

// array stands in for the texture.
type array map[int][]Shape

func (a array) upload(layer int, r image.Rectangle, texels []Shape) {
	if a[layer] == nil {
		a[layer] = make([]Shape, Side*Side)
	}
	for z := range r.Dy() {
		copy(a[layer][(r.Min.Y+z)*Side+r.Min.X:], texels[z*r.Dx():][:r.Dx()])
	}
}

// lookUp returns the finest texel held at or before a sample, as the shader finds it, and its step.
func (a array) lookUp(c *Cache, x, z int) (Shape, int) {
	entry := c.Table()[z/Cells*c.TableSize().X+x/Cells]
	step := int(1/entry.PagesPerSample) / Cells
	return a[int(entry.Layer)][z/step%Cells*Side+x/step%Cells], step
}

func from(x, z float64) roam.View { return roam.View{Eye: mgl64.Vec3{x, 100, z}, PixelsPerMetre: 60} }

func TestPagesComeCoarseFirstAndEndFineNearTheEye(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{2, 2}, {129, 130}, {80, 4000}, {1500, 1100}} {
		s, texture := mesh.NewSurface(meshtest.Rough(t, size.X, size.Y, 1), mesh.Spacing{X: 4, Z: 4}), array{}
		c := New(size, 30)
		sheet := NewSheet(c, Side, texture.upload)
		for range 6 {
			x, z := random.IntN(size.X-1), random.IntN(size.Y-1)
			for state, updates := (State{}), 0; !state.Complete; updates++ {
				before := maps.Clone(c.held)
				state = c.Update(s, from(4*float64(x), 4*float64(z)), 1, 3)
				_, err := sheet.Follow(0, Shapes(s))
				meshtest.Must(t, err)
				admitted := slices.DeleteFunc(slices.Collect(maps.Keys(c.held)), func(p Page) bool { _, held := before[p]; return held })
				if len(admitted) > 3 || len(texture) > 30 || updates > 10 {
					t.Fatalf("size %v: update %d admitted %d pages, and %d are held", size, updates, len(admitted), len(texture))
				}
				for range 50 {
					x, z := random.IntN(size.X-1), random.IntN(size.Y-1)
					if texel, step := texture.lookUp(c, x, z); texel.Height != s.At(x/step*step, z/step*step) {
						t.Fatalf("size %v: sample %d, %d at step %d is %g", size, x, z, step, texel.Height)
					}
				}
			}
			if _, step := texture.lookUp(c, x, z); step != 1 {
				t.Errorf("size %v: the ground under the eye has step %d", size, step)
			}
		}
	}
}

func TestEditedPagesEqualFreshOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	field := meshtest.Rough(t, 523, 300, 1)
	s, texture := mesh.NewSurface(field, mesh.Spacing{X: 1, Z: 2}), array{}
	c := New(s.Size(), 100)
	c.Update(s, roam.View{Orthographic: true, PixelsPerMetre: 10}, 1, 100)
	sheet := NewSheet(c, Side, texture.upload)
	follow := func() Progress {
		progress, err := sheet.Follow(1, Shapes(s)) // a page at a time, so that edits pile up
		meshtest.Must(t, err)
		return progress
	}
	follow()
	for edit := range 60 {
		corner := image.Pt(random.IntN(9)*64, random.IntN(5)*64).Add(image.Pt(random.IntN(11), random.IntN(11)))
		region := image.Rect(-random.IntN(12), -random.IntN(12), 1, 1+edit%2*random.IntN(60)).Add(corner).Intersect(s.Bounds())
		meshtest.Must(t, field.Write(region, slices.Repeat([]float32{float32(edit)}, region.Dx()*region.Dy())))
		sheet.Spoil(region)
		follow()
	}
	for follow().Stale {
	}
	for p, layer := range c.held {
		want := make([]Shape, Side*Side)
		meshtest.Must(t, Shapes(s)(p, image.Rect(0, 0, Side, Side), want, new([]float32)))
		if !slices.Equal(texture[layer], want) {
			t.Errorf("page %v is stale", p)
		}
	}
}

func TestAPlaneHasOneGradientUpToItsBorder(t *testing.T) {
	s := mesh.NewSurface(meshtest.Field(t, 150, 43, func(x, z int) float32 { return float32(3*x - z) }), mesh.Spacing{X: 2, Z: 4})
	texels := make([]Shape, 76*22)
	meshtest.Must(t, Shapes(s)(Page{Level: 1}, image.Rect(0, 0, 76, 22), texels, new([]float32)))
	for i, texel := range texels {
		if math.Abs(float64(texel.East-1.5))+math.Abs(float64(texel.South+0.25))+math.Abs(float64(texel.Hollow)) > 1e-5 {
			t.Fatalf("texel %d, %d is %+v", i%76, i/76, texel)
		}
	}
}
