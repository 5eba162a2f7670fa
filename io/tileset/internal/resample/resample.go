// Package resample cuts and shrinks pictures that lie on the terrain.
package resample

import (
	"image"
	"math"
)

// Picture lies over some of the terrain's cells.
type Picture struct {
	Image       *image.NRGBA // with its corner at (0, 0)
	Cells       image.Rectangle
	SharedEdges bool // the outer texels' centres are on the border, and not their edges
}

// axis is one direction of a picture: texel i is centred first + i*step samples along.
type axis struct {
	texels      int
	from, to    float64
	first, step float64
}

func newAxis(texels, from, to int, sharedEdges bool) axis {
	a := axis{texels: texels, from: float64(from), to: float64(to)}
	if sharedEdges {
		a.first, a.step = a.from, (a.to-a.from)/float64(texels-1)
	} else {
		a.step = (a.to - a.from) / float64(texels)
		a.first = a.from + a.step/2
	}
	return a
}

// tap is the run of texels that make one of the result, and their shares.
type tap struct {
	result, first int
	shares        []float32
}

// taps filters with a tent. A texel on a shared border takes nothing from either side, so that neighbours agree.
func taps(to, from axis) (all []tap) {
	const rounding = 1e-6
	for i := range to.texels {
		place := to.first + float64(i)*to.step
		if place < from.from-rounding || place > from.to+rounding {
			continue
		}
		centre, reach := min(max((place-from.first)/from.step, 0), float64(from.texels-1)), max(to.step/from.step, 1)
		if place < to.from+rounding || place > to.to-rounding {
			reach = 1
		}
		first, last := max(int(math.Ceil(centre-reach+rounding)), 0), min(int(math.Floor(centre+reach-rounding)), from.texels-1)
		t, total := tap{result: i, first: first, shares: make([]float32, last-first+1)}, float32(0)
		for k := range t.shares {
			t.shares[k] = float32(1 - math.Abs(float64(first+k)-centre)/reach)
			total += t.shares[k]
		}
		for k := range t.shares {
			t.shares[k] /= total
		}
		all = append(all, t)
	}
	return all
}

// Copy fills the texels of to that lie on from. The four channels are filtered alike.
func Copy(to, from Picture) {
	axes := func(p Picture) (x, z axis) {
		return newAxis(p.Image.Rect.Dx(), p.Cells.Min.X, p.Cells.Max.X, p.SharedEdges), newAxis(p.Image.Rect.Dy(), p.Cells.Min.Y, p.Cells.Max.Y, p.SharedEdges)
	}
	toX, toZ := axes(to)
	fromX, fromZ := axes(from)
	columns := taps(toX, fromX)
	if len(columns) == 0 {
		return
	}
	west, east := fromX.texels, 0
	for _, column := range columns {
		west, east = min(west, column.first), max(east, column.first+len(column.shares))
	}
	line := make([]float32, 4*(east-west))
	for _, row := range taps(toZ, fromZ) {
		clear(line)
		for k, share := range row.shares {
			for i, v := range from.Image.Pix[from.Image.PixOffset(west, row.first+k):][:len(line)] {
				line[i] += share * float32(v)
			}
		}
		for _, column := range columns {
			var r, g, b, a float32
			for k, share := range column.shares {
				texel := line[4*(column.first-west+k):][:4]
				r, g, b, a = r+share*texel[0], g+share*texel[1], b+share*texel[2], a+share*texel[3]
			}
			*(*[4]byte)(to.Image.Pix[to.Image.PixOffset(column.result, row.result):]) = [4]byte{byte(r + 0.5), byte(g + 0.5), byte(b + 0.5), byte(a + 0.5)}
		}
	}
}
