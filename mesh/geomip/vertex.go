package geomip

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Blend says how far a patch has turned into the next coarser level, from 0 to 1, along each side and
// at its centre. With all at 1 it is the very surface of that level with all at 0.
//
// Neighbours at one level meet if their common side has the same value. Neighbours one level apart
// meet if the finer has 1 there and the coarser 0. At a grid's last level all must be 0.
type Blend struct{ West, North, East, South, Centre float32 }

// Vertex returns where a vertex of the grid is drawn, at a level no finer than the tile's. X and Z
// are samples from the patch's north-west corner, and Y is metres.
//
// A vertex that the next level lacks moves to the middle of that level's edge through it. That is
// straight up or down, except in a last cell that is narrower than the rest.
func (t *Tile) Vertex(vertex [2]uint16, level int, blend Blend) mgl32.Vec3 {
	last := image.Pt(pairedCells(t.Cells.X, level), pairedCells(t.Cells.Y, level))
	at := image.Pt(min(int(vertex[0])>>level, last.X), min(int(vertex[1])>>level, last.Y))
	point := func(p image.Point) mgl32.Vec3 {
		sample := image.Pt(min(p.X<<level, t.Cells.X), min(p.Y<<level, t.Cells.Y))
		return mgl32.Vec3{float32(sample.X), t.At(sample), float32(sample.Y)}
	}
	// The ends of the coarser edge are one step either way.
	step := image.Pt(at.X&1, at.Y&1)
	if step == (image.Point{}) {
		return point(at)
	}
	if step == image.Pt(1, 1) && (at.X>>1+at.Y>>1)&1 == 1 {
		step.Y = -1
	}

	side, inwards := blend.nearestSide(at, last)
	if inwards == 0 && side == 1 {
		// The middle is on the neighbour's edge, but a rasteriser would round it off and leave
		// pinholes. Joining an end gives the same surface with no T-junction.
		return point(at.Sub(step))
	}
	weight := side + (blend.Centre-side)*inwards
	own, middle := point(at), point(at.Sub(step)).Add(point(at.Add(step))).Mul(0.5)
	return own.Add(middle.Sub(own).Mul(weight))
}

// nearestSide returns that side's value, and how far from it the vertex is: 0 on it, and 1 at the centre.
func (b Blend) nearestSide(at, last image.Point) (side, inwards float32) {
	inwards = 2
	for _, s := range [...]struct {
		value       float32
		gap, across int
	}{{b.West, at.X, last.X}, {b.North, at.Y, last.Y}, {b.East, last.X - at.X, last.X}, {b.South, last.Y - at.Y, last.Y}} {
		if share := float32(2*s.gap) / float32(s.across); share < inwards {
			side, inwards = s.value, share
		}
	}
	return side, inwards
}
