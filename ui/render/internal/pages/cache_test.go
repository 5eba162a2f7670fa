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

// entryAt reads a table as its documentation says.
func entryAt(t *Table, cell image.Point, level int) Entry {
	page := cell.Div(Cells << level)
	return t.Entries[page.Y%t.Side.Y*t.Size.X+level*t.Side.X+page.X%t.Side.X]
}

// lookUp returns the finest texel held at or before a sample, as the shader finds it, and its step.
func (a array) lookUp(c *Cache, x, z int) (Shape, int) {
	entry := entryAt(c.Table(), image.Pt(x, z), 0)
	step := int(entry.Step)
	return a[int(entry.Layer)][z/step%Cells*Side+x/step%Cells], step
}

func from(x, z float64) Sight {
	return Sight{View: roam.View{Eye: mgl64.Vec3{x, 100, z}, PixelsPerMetre: 60}, TexelPixels: 1}
}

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
				state = c.Update(s, from(4*float64(x), 4*float64(z)), 3)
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

// plain is level ground whose samples are a metre apart.
type plain struct{}

func (plain) Spacing() mesh.Spacing { return mesh.Spacing{X: 1, Z: 1} }

func (plain) Box(r image.Rectangle) mesh.Box {
	return mesh.Box{Min: mgl64.Vec3{float64(r.Min.X), 0, float64(r.Min.Y)}, Max: mgl64.Vec3{float64(r.Max.X), 0, float64(r.Max.Y)}}
}

func TestARovingCacheFindsTheRightPageWhereverItGoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, size := range []image.Point{{2, 2}, {300, 70_000}, {20_000, 9000}, {1 << 28, 1 << 28}} {
		for _, capacity := range []int{0, 40, 2000} {
			c, eye, exact := NewRoving(size, capacity), image.Point{}, 0
			for move := range 40 {
				reach := 1 << random.IntN(16)
				if eye = eye.Add(image.Pt(random.IntN(400)-200, random.IntN(400)-200)); move%8 == 0 {
					eye = image.Pt(random.IntN(size.X+400)-200, random.IntN(size.Y+400)-200)
				}
				sight := from(float64(eye.X), float64(eye.Y))
				sight.PixelsPerMetre, sight.Near = math.Exp2(4+10*random.Float64()), image.Rectangle{Min: eye, Max: eye}.Inset(-reach)
				state := c.Update(plain{}, sight, []int{0, 10, math.MaxInt}[move%3])
				seen := sight.Near.Intersect(c.cells())
				for i := 0; i < 200 && !seen.Empty(); i++ {
					cell := seen.Min.Add(image.Pt(random.IntN(seen.Dx()), random.IntN(seen.Dy())))
					distance := plain{}.Box(image.Rectangle{Min: cell, Max: cell}).Distance(sight.Eye)
					level := int(mgl64.Clamp(math.Log2(state.Scale*distance), 0, float64(c.Table().Top)))
					entry := entryAt(c.Table(), cell, level)
					got := c.layers[int(entry.Layer)].page
					if got.At != cell.Div(Cells<<got.Level) || entry.Step != float32(int(1)<<got.Level) || got.Level < level || state.Complete && got.Level > level {
						t.Fatalf("%v samples in %d pages, near %v: level %d of cell %v is page %v, step %g", size, capacity, sight.Near, level, cell, got, entry.Step)
					}
					if got.Level == level {
						exact++
					}
				}
			}
			if c.Layers() > max(capacity, mostRoots) || c.Table().Side.X > rovingSide || exact == 0 {
				t.Errorf("%v samples in %d pages: %d layers, a table of %v, and %d cells found at their level", size, capacity, c.Layers(), c.Table().Size, exact)
			}
		}
	}
}

func TestEditedPagesEqualFreshOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	field := meshtest.Rough(t, 523, 300, 1)
	s, texture := mesh.NewSurface(field, mesh.Spacing{X: 1, Z: 2}), array{}
	c := New(s.Size(), 100)
	c.Update(s, Sight{View: roam.View{Orthographic: true, PixelsPerMetre: 10}, TexelPixels: 1}, 100)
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
