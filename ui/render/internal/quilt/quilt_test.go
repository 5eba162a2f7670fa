package quilt

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/tileset"
)

// layout has a narrow last column and row.
var layout = tileset.Layout{Cells: image.Rect(-32, 0, 37, 41), Patch: 16}

func picture(size image.Point, sharedEdges bool, texel func(x, z, channel int) uint8) tileset.Picture {
	p := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range p.Pix {
		p.Pix[i] = texel(i/4%size.X, i/4/size.X, i%4)
	}
	return tileset.Picture{Image: p, SharedEdges: sharedEdges}
}

func cut(q Quilt, l Lattice) []byte {
	dst := slices.Repeat([]byte{99}, 4*l.Size.X*l.Size.Y)
	q.Cut(l, dst, 4)
	return dst
}

func eachPatch(visit func(index image.Point, cells image.Rectangle)) {
	for z := layout.Patches().Min.Y; z < layout.Patches().Max.Y; z++ {
		for x := layout.Patches().Min.X; x < layout.Patches().Max.X; x++ {
			visit(image.Pt(x, z), layout.Region(image.Pt(x, z)))
		}
	}
}

// slowTexel interpolates a picture at a place within its cells.
func slowTexel(p tileset.Picture, cells image.Rectangle, x, z float64, channel int) (value float64) {
	place := func(at float64, from, to, texels int) float64 {
		share := (at - float64(from)) / float64(to-from)
		if p.SharedEdges {
			return share * float64(texels-1)
		}
		return mgl64.Clamp(share*float64(texels)-0.5, 0, float64(texels-1))
	}
	size := p.Image.Rect.Size()
	u, v := place(x, cells.Min.X, cells.Max.X, size.X), place(z, cells.Min.Y, cells.Max.Y, size.Y)
	for i := range size.X * size.Y {
		value += max(1-math.Abs(float64(i%size.X)-u), 0) * max(1-math.Abs(float64(i/size.X)-v), 0) * float64(p.Image.Pix[4*i+channel])
	}
	return value
}

func TestFinePagesInterpolateThePatchUnderEachTexel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	q, pictures := New(&layout, false), map[image.Point]tileset.Picture{}
	eachPatch(func(index image.Point, cells image.Rectangle) {
		if random.IntN(5) > 0 {
			pictures[index] = picture(image.Pt(1+random.IntN(6), 1+random.IntN(6)), random.IntN(2) == 0, func(_, _, _ int) uint8 { return uint8(random.Uint32()) })
		}
		q.Set(index, NewPatch(pictures[index], cells))
	})
	l := Lattice{First: mgl64.Vec2{-35.05, -2.05}, Step: 0.7, Size: image.Pt(110, 66)} // never on a border
	for i, got := range cut(q, l) {
		x, z := l.First[0]+float64(i/4%l.Size.X)*l.Step, l.First[1]+float64(i/4/l.Size.X)*l.Step
		x, z = mgl64.Clamp(x, -32, 37), mgl64.Clamp(z, 0, 41)
		index, want := image.Pt(int(math.Floor(x/16)), int(z/16)), 0.0
		if p, ok := pictures[index]; ok {
			want = slowTexel(p, layout.Region(index), x, z, i%4)
		}
		if math.Abs(float64(got)-want) > 2 {
			t.Fatalf("channel %d at %g, %g is %d, want %.1f", i%4, x, z, got, want)
		}
	}
}

func TestAPageAtThePicturesOwnResolutionIsAnExactCopy(t *testing.T) {
	value := func(x, z, channel int) uint8 { return uint8((x*37 + z*101) * (2*channel + 1)) }
	for _, c := range []struct {
		perCell, edge int
		first         float64
	}{{1, 1, 0}, {3, 0, 0.5 / 3}} {
		q := New(&layout, false)
		eachPatch(func(index image.Point, cells image.Rectangle) {
			corner := cells.Min.Sub(layout.Cells.Min).Mul(c.perCell)
			q.Set(index, NewPatch(picture(cells.Size().Mul(c.perCell).Add(image.Pt(c.edge, c.edge)), c.edge == 1, func(x, z, channel int) uint8 {
				return value(corner.X+x, corner.Y+z, channel)
			}), cells))
		})
		size := layout.Cells.Size().Mul(c.perCell).Add(image.Pt(c.edge, c.edge))
		if got := cut(q, Lattice{mgl64.Vec2{c.first - 32, c.first}, 1 / float64(c.perCell), size}); !slices.Equal(got, picture(size, false, value).Image.Pix) {
			t.Errorf("%d texels a cell are not copied", c.perCell)
		}
	}
}

func TestCoarsePagesAverageAndKeepToTheirBytes(t *testing.T) {
	q := New(&layout, true)
	q.Set(image.Pt(0, 0), NewPatch(picture(image.Pt(64, 64), false, func(x, z, channel int) uint8 {
		return [...]uint8{uint8((x + z) % 2 * 200), uint8(x / 2 % 2 * 100), uint8(z / 4 % 2 * 50), 0}[channel]
	}), image.Rect(0, 0, 16, 16)))
	got := slices.Repeat([]byte{9}, 3*8)
	q.Cut(Lattice{First: mgl64.Vec2{3.1, 7.3}, Step: 8, Size: image.Pt(3, 1)}, got[4:], 8)
	if want := []byte{9, 9, 9, 9, 100, 50, 25, 255, 9, 9, 9, 9, 100, 50, 25, 255, 9, 9, 9, 9, 0, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if q.Set(image.Pt(0, 0), nil); slices.Max(cut(q, Lattice{Step: 1, Size: image.Pt(9, 9)})) != 0 {
		t.Error("a picture that was taken away still shows")
	}
}
