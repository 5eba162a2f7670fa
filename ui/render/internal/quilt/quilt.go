// Package quilt joins the pictures of a streamed terrain's patches, each at whatever resolution it
// has arrived in, into one from which pages of any resolution are cut.
package quilt

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/tileset"
)

// Quilt is the pictures of one kind. Any goroutines may cut from it while none changes it.
type Quilt struct {
	layout  *tileset.Layout
	opaque  bool
	patches map[image.Point]Patch
}

// New returns an empty quilt. In an opaque one, alpha says only where there is a picture.
func New(layout *tileset.Layout, opaque bool) Quilt {
	return Quilt{layout: layout, opaque: opaque, patches: map[image.Point]Patch{}}
}

// Set gives a patch its picture, or takes that away if p is nil.
func (q Quilt) Set(index image.Point, p Patch) {
	if p == nil {
		delete(q.patches, index)
	} else {
		q.patches[index] = p
	}
}

// Lattice is the centres of some texels, in cells from sample (0, 0).
type Lattice struct {
	First mgl64.Vec2
	Step  float64
	Size  image.Point
}

// Cut writes the four bytes of each texel to dst, row by row and stride bytes apart. A texel that lies on
// no picture is zero, and the terrain's border continues outwards. Where two patches meet, the later has it.
func (q Quilt) Cut(l Lattice, dst []byte, stride int) {
	for at := 0; at < stride*l.Size.X*l.Size.Y; at += stride {
		*(*[4]byte)(dst[at:]) = [4]byte{}
	}
	all := q.layout.Patches()
	columns := span{l.First[0], l.Step, l.Size.X, q.layout.Patch, all.Min.X, all.Max.X}
	rows := span{l.First[1], l.Step, l.Size.Y, q.layout.Patch, all.Min.Y, all.Max.Y}
	for z, last := rows.patches(); z <= last; z++ {
		var texels image.Rectangle
		if texels.Min.Y, texels.Max.Y = rows.texelsOn(z); texels.Dy() <= 0 {
			continue
		}
		for x, last := columns.patches(); x <= last; x++ {
			if texels.Min.X, texels.Max.X = columns.texelsOn(x); texels.Dx() <= 0 {
				continue
			}
			if p, ok := q.patches[image.Pt(x, z)]; ok {
				p.level(l.Step).sample(l, texels, q.opaque, dst, stride)
			}
		}
	}
}

// span is one direction of a lattice, and of the patches under it.
type span struct {
	first, step          float64
	texels               int
	patch                int // cells
	firstPatch, endPatch int
}

// rounding keeps a texel that lies on a patch's border on both sides of it.
const rounding = 1e-6

func (s span) patches() (first, last int) {
	at := func(cells float64) int {
		return min(max(int(math.Floor(cells/float64(s.patch))), s.firstPatch), s.endPatch-1)
	}
	return at(s.first - rounding), at(s.first + float64(s.texels-1)*s.step + rounding)
}

func (s span) texelsOn(patch int) (first, end int) {
	first, end = 0, s.texels
	if patch > s.firstPatch {
		first = max(int(math.Ceil((float64(patch*s.patch)-rounding-s.first)/s.step)), first)
	}
	if patch < s.endPatch-1 {
		end = min(int(math.Floor((float64((patch+1)*s.patch)+rounding-s.first)/s.step))+1, end)
	}
	return first, end
}
