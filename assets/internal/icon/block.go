package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The icon is a block cut from a faceted terrain: a snowy peak, foothills and a bay.
// Lengths are in cells. The viewer looks at the south-east corner, and the sea is at height 0.
const (
	cells = 6
	floor = -1.15
)

// heights has its north row first.
var heights = [cells + 1][cells + 1]float64{
	{0.8, 1.4, 1.6, 1.6, 1.7, 0.9, 0.5},
	{1.2, 2.4, 2.7, 2.0, 3.9, 1.3, 0.45},
	{1.3, 3.1, 3.2, 2.3, 1.8, 0.6, 0.3},
	{1.2, 2.9, 5.3, 2.3, 0.7, 0.25, -0.2},
	{1.0, 1.7, 2.3, 0.7, 0.15, -0.3, -0.5},
	{0.7, 0.7, 1.0, 0.35, -0.2, -0.5, -0.6},
	{0.4, 0.55, 0.45, 0.25, -0.25, -0.5, -0.65},
}

var (
	snow  = mgl64.Vec3{1, 1, 1}
	rock  = mgl64.Vec3{0.62, 0.60, 0.62}
	grass = mgl64.Vec3{0.50, 0.80, 0.30}
	sand  = mgl64.Vec3{0.98, 0.87, 0.58}
	soil  = mgl64.Vec3{0.66, 0.44, 0.27}
	sea   = mgl64.Vec3{0.13, 0.62, 0.92}

	sun   = mgl64.Vec3{-0.3, 0.66, 0.7}.Normalize()
	shade = mgl64.Vec3{0.52, 0.58, 0.74} // what the sky alone leaves of a colour
)

// facet is a triangle, anticlockwise from outside, whose colour may change with height.
type facet struct {
	corners [3]mgl64.Vec3
	colour  func(at mgl64.Vec3) mgl64.Vec3
}

func plain(colour mgl64.Vec3) func(mgl64.Vec3) mgl64.Vec3 {
	return func(mgl64.Vec3) mgl64.Vec3 { return colour }
}

func ground(at mgl64.Vec3) mgl64.Vec3 {
	zigzag := math.Abs(math.Remainder(at.X()-at.Z()+1, 0.9))
	switch height := at.Y(); {
	case height > 2.85+0.9*zigzag:
		return snow
	case height > 1.45:
		return rock
	case height > 0.17:
		return grass
	}
	return sand
}

// light returns the share of each primary that the facet reflects.
func (f facet) light() mgl64.Vec3 {
	a, b, c := f.corners[0], f.corners[1], f.corners[2]
	sunlit := max(0, b.Sub(a).Cross(c.Sub(a)).Normalize().Dot(sun))
	return shade.Mul(1 - sunlit).Add(mgl64.Vec3{1.06, 1.04, 1}.Mul(sunlit))
}

func block() (facets []facet) {
	quad := func(a, b, c, d mgl64.Vec3, colour func(mgl64.Vec3) mgl64.Vec3) {
		facets = append(facets, facet{[3]mgl64.Vec3{a, b, c}, colour}, facet{[3]mgl64.Vec3{a, c, d}, colour})
	}
	wall := func(left, right mgl64.Vec3, colour mgl64.Vec3) {
		quad(left, mgl64.Vec3{left[0], floor, left[2]}, mgl64.Vec3{right[0], floor, right[2]}, right, plain(colour))
	}
	sample := func(x, z int) mgl64.Vec3 { return mgl64.Vec3{float64(x), heights[z][x], float64(z)} }
	for z := range cells {
		for x := range cells {
			// The diagonals alternate, as ROAM's do.
			if a, b, c, d := sample(x, z), sample(x, z+1), sample(x+1, z+1), sample(x+1, z); (x+z)%2 == 0 {
				quad(a, b, c, d, ground)
			} else {
				quad(b, c, d, a, ground)
			}
		}
		wall(sample(z, cells), sample(z+1, cells), soil)
		wall(sample(cells, z+1), sample(cells, z), soil)
	}
	const edge = cells - 0.001 // just behind the soil
	southWest, southEast, northEast := mgl64.Vec3{1, 0, edge}, mgl64.Vec3{edge, 0, edge}, mgl64.Vec3{edge, 0, 1}
	quad(mgl64.Vec3{1, 0, 1}, southWest, southEast, northEast, plain(sea))
	wall(southWest, southEast, sea.Mul(0.9))
	wall(southEast, northEast, sea.Mul(0.9))
	return facets
}
