package verify

import (
	"cmp"
	"image"
	"slices"
)

// side is one of a patch's four borders. Each runs east or south.
type side int

const (
	north side = iota
	south
	west
	east
)

func (s side) opposite() side { return s ^ 1 }

func (s side) String() string { return [...]string{"north", "south", "west", "east"}[s] }

// along returns how far along the side a sample lies.
func (s side) along(p image.Point) int {
	if s == north || s == south {
		return p.X
	}
	return p.Y
}

// sample is the inverse of along, for the north or west side of a region.
func (s side) sample(region image.Rectangle, along int) image.Point {
	if s == north {
		return region.Min.Add(image.Pt(along, 0))
	}
	return region.Min.Add(image.Pt(0, along))
}

// sideOf returns the side on which two different samples of the patch both lie.
func (s *surface) sideOf(a, b image.Point) (side, bool) {
	switch end := last(s.region).Sub(s.region.Min); {
	case a.Y == 0 && b.Y == 0:
		return north, true
	case a.Y == end.Y && b.Y == end.Y:
		return south, true
	case a.X == 0 && b.X == 0:
		return west, true
	case a.X == end.X && b.X == end.X:
		return east, true
	}
	return 0, false
}

// outline is the borders of a mesh, each with its vertices in order from corner to corner.
type outline struct {
	name  string
	sides [4][]borderVertex
}

type borderVertex struct {
	along    int32
	position [3]float32 // in the world, as an engine adds it up
	normal   [3]float32
	floor    [2]float32 // the skirt's lower edge here and at the next vertex; the surface if there is no skirt
}

// outline needs the border that checkCover leaves.
func (s *surface) outline() *outline {
	o := &outline{name: s.name}
	p := &s.model.surface
	for side := north; side <= east; side++ {
		vertices := s.border[side]
		slices.SortFunc(vertices, func(a, b uint32) int { return side.along(s.points[a]) - side.along(s.points[b]) })
		vertices = slices.Compact(vertices)
		o.sides[side] = make([]borderVertex, len(vertices))
		for i, v := range vertices {
			b := &o.sides[side][i]
			b.along = int32(side.along(s.points[v]))
			for axis := range b.position {
				b.position[axis] = p.positions[3*int(v)+axis] + float32(s.model.translation[axis])
			}
			if len(p.normals) > 0 {
				b.normal = [3]float32(p.normals[3*v:])
			}
			b.floor = [2]float32{s.height(v), s.height(vertices[min(i+1, len(vertices)-1)])}
		}
	}
	return o
}

// flap is a triangle of a skirt. It hangs below one edge of the border, and has a vertical edge.
type flap struct {
	side         side
	edge         int        // the index of that edge's first vertex
	upper, lower [2]float32 // heights at the two ends
	first        image.Point
}

// hangSkirt lowers the outline's floor by each triangle of the skirt that joins on to it.
func (s *surface) hangSkirt(o *outline) {
	var flaps []flap
	for t := range slices.Chunk(s.model.skirt.indices, 3) {
		if f, ok := s.flap(t, o); ok {
			flaps = append(flaps, f)
		}
	}
	slices.SortFunc(flaps, func(a, b flap) int {
		return cmp.Or(cmp.Compare(b.upper[0], a.upper[0]), cmp.Compare(b.upper[1], a.upper[1]))
	})
	for _, f := range flaps {
		if floor := &o.sides[f.side][f.edge].floor; *floor == f.upper {
			*floor = f.lower
		} else {
			s.fail("the %s skirt has a gap or an overlap at sample %s", f.side, place(f.first))
		}
	}
}

func (s *surface) flap(t []uint32, o *outline) (flap, bool) {
	var (
		points  [3]image.Point
		heights [3]float32
		ok      bool
	)
	for i, v := range t {
		position := s.model.skirt.positions[3*v:][:3]
		if points[i], ok = s.locate(position); !ok {
			return flap{}, false
		}
		heights[i] = position[1]
	}
	f := flap{first: points[0].Add(s.region.Min)}
	a := 0 // the vertical edge runs from a to b
	for a < 2 && points[a] != points[a+1] {
		a++
	}
	b, c := (a+1)%3, (a+2)%3
	if points[a] == points[b] && (heights[a] == heights[b] || points[a] == points[c]) {
		s.fail("a triangle of the skirt at sample %s is degenerate", place(f.first))
		return f, false
	}
	f.side, ok = s.sideOf(points[a], points[c])
	upright, tip := f.side.along(points[a]), f.side.along(points[c])
	border := o.sides[f.side]
	f.edge, _ = slices.BinarySearchFunc(border, min(upright, tip), func(v borderVertex, along int) int { return int(v.along) - along })
	if !ok || points[a] != points[b] || f.edge+1 >= len(border) ||
		int(border[f.edge].along) != min(upright, tip) || int(border[f.edge+1].along) != max(upright, tip) {
		s.fail("a triangle of the skirt at sample %s does not hang below an edge of the border", place(f.first))
		return f, false
	}
	// Seen from outside, the south and west sides run to the right.
	if tipRight, downward := (tip > upright) == (f.side == south || f.side == west), heights[b] < heights[a]; tipRight != downward {
		s.fail("a triangle of the %s skirt at sample %s faces inward", f.side, place(f.first))
	}
	f.upper = [2]float32{max(heights[a], heights[b]), heights[c]}
	f.lower = [2]float32{min(heights[a], heights[b]), heights[c]}
	if tip < upright {
		slices.Reverse(f.upper[:])
		slices.Reverse(f.lower[:])
	}
	return f, true
}
