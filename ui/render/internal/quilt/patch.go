package quilt

import (
	"encoding/binary"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/tileset"
)

// Patch is a picture, and its halvings down to one texel. They take a third of its memory again.
type Patch []mipmap

// mipmap has texel (i, j) centred i and j steps from first, in cells.
type mipmap struct {
	pix         []byte
	size        image.Point
	first, step mgl64.Vec2
}

// NewPatch lays a picture, which it keeps, over some cells. It returns nil if there is no picture.
func NewPatch(picture tileset.Picture, cells image.Rectangle) Patch {
	if picture.Image == nil || picture.Image.Rect.Empty() {
		return nil
	}
	along := func(texels, from, to int) (first, step float64) {
		if picture.SharedEdges && texels > 1 {
			return float64(from), float64(to-from) / float64(texels-1)
		}
		step = float64(to-from) / float64(texels)
		return float64(from) + step/2, step
	}
	m := mipmap{pix: picture.Image.Pix, size: picture.Image.Rect.Size()}
	m.first[0], m.step[0] = along(m.size.X, cells.Min.X, cells.Max.X)
	m.first[1], m.step[1] = along(m.size.Y, cells.Min.Y, cells.Max.Y)
	p := Patch{m}
	for m.size != image.Pt(1, 1) {
		m = m.halve()
		p = append(p, m)
	}
	return p
}

// level returns the coarsest mipmap that loses nothing at texels so many cells apart.
func (p Patch) level(step float64) *mipmap {
	i := 0
	for i+1 < len(p) && max(p[i+1].step[0], p[i+1].step[1]) <= step*(1+rounding) {
		i++
	}
	return &p[i]
}

// lanes is a texel with sixteen bits for each channel, so that one multiplication weighs all four.
type lanes uint64

const (
	eachLane lanes = 0x0001_0001_0001_0001
	lowBytes       = 0xff * eachLane
)

func spread(texel []byte) lanes {
	v := lanes(binary.LittleEndian.Uint32(texel))
	return (v | v<<24) & lowBytes
}

func (v lanes) store(texel []byte) { binary.LittleEndian.PutUint32(texel, uint32(v|v>>24)) }

// towards goes share 256ths of the way to another texel.
func (v lanes) towards(other, share lanes) lanes {
	return (v*(256-share) + other*share + 128*eachLane) >> 8 & lowBytes
}

func (m *mipmap) row(z int) []byte { return m.pix[4*m.size.X*z:][:4*m.size.X] }

// halve averages squares of four texels. An odd last row or column counts twice.
func (m *mipmap) halve() mipmap {
	half := mipmap{size: m.size.Add(image.Pt(1, 1)).Div(2), first: m.first.Add(m.step.Mul(0.5)), step: m.step.Mul(2)}
	half.pix = make([]byte, 4*half.size.X*half.size.Y)
	for z := range half.size.Y {
		north, south, out := m.row(2*z), m.row(min(2*z+1, m.size.Y-1)), half.row(z)
		for x := range half.size.X {
			west, east := 8*x, 4*min(2*x+1, m.size.X-1)
			sum := spread(north[west:]) + spread(north[east:]) + spread(south[west:]) + spread(south[east:])
			((sum + 2*eachLane) >> 2 & lowBytes).store(out[4*x:])
		}
	}
	return half
}

// tap is two neighbouring texels, and the second's share in 256ths.
type tap struct {
	before, after int
	share         lanes
}

func (m *mipmap) tap(axis int, cells float64) tap {
	last := [...]int{m.size.X, m.size.Y}[axis] - 1
	at := int(256*mgl64.Clamp((cells-m.first[axis])/m.step[axis], 0, float64(last)) + 0.5)
	return tap{at >> 8, min(at>>8+1, last), lanes(at & 255)}
}

// sample fills some of a lattice's texels, bilinearly.
func (m *mipmap) sample(l Lattice, texels image.Rectangle, opaque bool, dst []byte, stride int) {
	var alpha lanes
	if opaque {
		alpha = spread([]byte{3: 255})
	}
	const usual = 160 // keeps a page's columns off the heap
	columns := make([]tap, 0, usual)
	for x := texels.Min.X; x < texels.Max.X; x++ {
		columns = append(columns, m.tap(0, l.First[0]+float64(x)*l.Step))
	}
	for z := texels.Min.Y; z < texels.Max.Y; z++ {
		rows := m.tap(1, l.First[1]+float64(z)*l.Step)
		north, south, out := m.row(rows.before), m.row(rows.after), dst[stride*(z*l.Size.X+texels.Min.X):]
		for i, c := range columns {
			v := spread(north[4*c.before:]).towards(spread(north[4*c.after:]), c.share)
			if rows.share > 0 {
				v = v.towards(spread(south[4*c.before:]).towards(spread(south[4*c.after:]), c.share), rows.share)
			}
			(v | alpha).store(out[stride*i:])
		}
	}
}
