package roam

import (
	"image"
	"math"
	"slices"
)

// id names a diamond and the vertex at its centre.
type id int32

const (
	none id = 0
	root id = 5 // after the root square's four corners
)

type state uint8

const (
	inner     state = iota // split, and so is a child; also unused entries and the root's corners
	leaf                   // not split; in the split queue
	finest                 // one cell, which cannot split
	mergeable              // split, but no child is; in the merge queue
	fading                 // mergeable, and sliding its vertex back before it merges
)

// point is a position in metres. Unlike mgl32's arrays, a struct stays in registers.
type point struct{ x, y, z float32 }

// diamond is a node of the two triangle bintrees that meet along its hypotenuse.
//
// Corners 0 and 2 end the hypotenuse. Corners 1 and 3 are the right angles of sides 0 and 1, and
// are also the diamond's parents: a side exists only while that parent is split, and until
// then its corner is none. Child k lies along the edge from corner k to corner k+1.
type diamond struct {
	centre   point // with radius, a sphere around its triangles and all ground under them
	radius   float32
	variance float32
	corners  [4]id
	children [4]id
	culling  [2]culling
	place    [2]uint8 // which child it is of each parent
	level    uint8    // 0 for one cell, and one more for each merge
	state    state
	bucket   bucket
	next     id
	previous id
	slots    [2]int32 // where a leaf's triangles are in the index array
	shown    uint32   // the frame in which it came into view or was edited
	traded   uint32   // the epoch in which it last merged to make room
}

// half is one triangle of a diamond.
type half struct {
	diamond id
	side    uint8
}

func (d *diamond) parent(side uint8) id { return d.corners[(2*side+1)&3] }

func (d *diamond) triangle(side uint8) (a, apex, b id) {
	return d.corners[2*side&3], d.parent(side), d.corners[(2*side+2)&3]
}

// sideUnder returns the side that parent's split made.
func (d *diamond) sideUnder(parent id) uint8 {
	if d.corners[1] == parent {
		return 0
	}
	return 1
}

func (d *diamond) isSplit() bool { return d.state != leaf && d.state != finest }

func (d *diamond) visible() bool { return d.culling[0] != outside || d.culling[1] != outside }

func (d *diamond) tier() tier { return tier{1 << ((d.level - 1) / 2), d.level%2 == 0} }

// allocate may move the pool, so pointers into it do not survive the call.
func (m *Mesh) allocate(at image.Point) id {
	var i id
	if n := len(m.free); n > 0 {
		i, m.free = m.free[n-1], m.free[:n-1]
	} else {
		i = id(len(m.diamonds))
		m.diamonds, m.vertices = slices.Grow(m.diamonds, 1)[:i+1], slices.Grow(m.vertices, 1)[:i+1]
		m.due = append(m.due, never)
	}
	d, v := &m.diamonds[i], &m.vertices[i]
	*d, *v = diamond{}, Vertex{}
	d.culling[0], d.culling[1], v.X, v.Z = outside, outside, float32(at.X), float32(at.Y)
	return i
}

func (m *Mesh) sample(i id) image.Point { return image.Pt(int(m.vertices[i].X), int(m.vertices[i].Z)) }

// placeVertex puts a vertex on the ground, at rest.
func (m *Mesh) placeVertex(i id) {
	v := &m.vertices[i]
	v.Height, v.From, v.To, v.Start = m.surface.At(int(v.X), int(v.Z)), 0, 0, 0
	m.changedVertices.add(int(i))
}

func (m *Mesh) position(i id) point {
	v := &m.vertices[i]
	return point{v.X * m.spacing.x, v.Height, v.Z * m.spacing.z}
}

// enclose fits the diamond's sphere around the sides that it has.
func (m *Mesh) enclose(i id) {
	d := &m.diamonds[i]
	a, b := m.position(d.corners[0]), m.position(d.corners[2])
	centre := point{(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2}
	// The bits of floats that are not negative are in order, and compare without a branch.
	furthest := math.Float32bits(squaredDistance(a, centre))
	for side := range uint8(2) {
		if apex := d.parent(side); apex != none {
			furthest = max(furthest, math.Float32bits(squaredDistance(m.position(apex), centre)))
		}
	}
	d.centre, d.radius = centre, float32(math.Sqrt(float64(math.Float32frombits(furthest))))+d.variance
}

func squaredDistance(a, b point) float32 {
	x, y, z := a.x-b.x, a.y-b.y, a.z-b.z
	return x*x + y*y + z*z
}

// onTerrain is [Triangle.overlaps], with a short cut for the usual case.
func (m *Mesh) onTerrain(a, apex, b image.Point) bool {
	return apex.X < m.last.X && apex.Y < m.last.Y || Triangle{a, apex, b}.overlaps(m.last)
}

// across returns the diamond of i's own level beyond its edge k, and which of that one's edges it is.
// Both are children of the corner where the edge starts or ends.
func (m *Mesh) across(i id, k uint8) (neighbour id, edge uint8) {
	d, side := &m.diamonds[i], k/2
	parent := d.parent(side)
	neighbour = m.diamonds[parent].children[(d.place[side]+1+2*(k&1))&3]
	return neighbour, 2*m.diamonds[neighbour].sideUnder(parent) + 1 - k&1
}

// blocker returns the parent that must split before leaf i has both its sides, if there is one.
func (m *Mesh) blocker(i id) id {
	d := &m.diamonds[i]
	var side uint8
	if d.parent(0) == none {
		side = 1
	} else if d.parent(1) != none {
		return none
	}
	a, apex, b := d.triangle(side)
	if from, to := m.sample(a), m.sample(b); !m.onTerrain(from, from.Add(to).Sub(m.sample(apex)), to) {
		return none
	}
	neighbour, _ := m.across(apex, d.place[side])
	return neighbour
}

// splitCost returns the most triangles that splitting i adds, with the splits that it forces.
func (m *Mesh) splitCost(i id) int {
	cost := 0
	for ; i != none; i = m.blocker(i) {
		cost += 2
	}
	return cost
}

func (m *Mesh) split(i id) {
	if blocker := m.blocker(i); blocker != none {
		m.split(blocker)
	}
	m.dequeue(i)
	// The children's bounds and the new height are far apart in memory. Asking for them
	// together lets the processor wait for them all at once.
	var centres [4]image.Point
	var bounds [4]float32
	d, at := &m.diamonds[i], m.sample(i)
	if d.level > 1 {
		end := m.sample(d.corners[0]).Sub(at)
		apex := image.Pt(-end.Y, end.X)
		if d.parent(0) != none {
			apex = m.sample(d.parent(0)).Sub(at)
		} else if d.parent(1) != none {
			apex = at.Sub(m.sample(d.parent(1)))
		}
		first, second := end.Add(apex).Div(2), apex.Sub(end).Div(2)
		centres[0], centres[1], centres[2], centres[3] = at.Add(first), at.Add(second), at.Sub(first), at.Sub(second)
		for k := range centres {
			bounds[k] = m.variance.Bound(centres[k].X, centres[k].Y)
		}
	}
	m.placeVertex(i)
	m.slideIn(i)
	for side := range uint8(2) {
		if parent := m.diamonds[i].parent(side); parent != none {
			m.stopFading(parent)
			m.dequeue(parent)
			m.removeTriangle(half{i, side})
			m.attachChild(i, 2*side, bounds[2*side])
			m.attachChild(i, 2*side+1, bounds[2*side+1])
		}
	}
	m.enqueue(i, mergeable)
	m.stats.Splits++
}

// attachChild makes the triangle along edge k of the newly split diamond i.
func (m *Mesh) attachChild(i id, k uint8, variance float32) {
	a, b := m.diamonds[i].corners[(k+1)&3], m.diamonds[i].corners[k]
	from, to := m.sample(a), m.sample(b)
	if !m.onTerrain(from, m.sample(i), to) {
		return
	}
	neighbour, edge := m.across(i, k)
	child := m.diamonds[neighbour].children[edge]
	var side uint8
	if child == none {
		child = m.allocate(from.Add(to).Div(2))
		c := &m.diamonds[child]
		c.corners[0], c.corners[1], c.corners[2] = a, i, b
		c.level, c.variance = m.diamonds[i].level-1, variance
	} else {
		m.dequeue(child)
		side = m.diamonds[child].sideUnder(none)
		m.diamonds[child].corners[2*side+1] = i
	}
	d, c := &m.diamonds[i], &m.diamonds[child]
	d.children[k], c.place[side], c.shown = child, k, max(c.shown, d.shown)
	m.enclose(child)
	c.culling[side] = m.scorer.cull(c, d.culling[k/2])
	m.addTriangle(half{child, side})
	m.enqueue(child, leaf)
}

// merge undoes the split of a mergeable or fading diamond.
func (m *Mesh) merge(i id) {
	m.dequeue(i)
	d := &m.diamonds[i]
	for _, child := range d.children {
		if child != none {
			m.detachChild(i, child)
		}
	}
	d.children = [4]id{}
	m.enqueue(i, leaf)
	for side := range uint8(2) {
		if parent := d.parent(side); parent != none {
			m.addTriangle(half{i, side})
			if parent >= root && !m.hasSplitChild(parent) {
				m.enqueue(parent, mergeable)
			}
		}
	}
	m.stats.Merges++
}

func (m *Mesh) detachChild(i, child id) {
	c := &m.diamonds[child]
	side := c.sideUnder(i)
	m.removeTriangle(half{child, side})
	m.dequeue(child)
	c.corners[2*side+1], c.culling[side] = none, outside
	if c.parent(1-side) == none {
		m.free = append(m.free, child)
	} else {
		m.enqueue(child, leaf)
	}
}

func (m *Mesh) hasSplitChild(i id) bool {
	for _, child := range m.diamonds[i].children {
		if child != none && m.diamonds[child].isSplit() {
			return true
		}
	}
	return false
}
