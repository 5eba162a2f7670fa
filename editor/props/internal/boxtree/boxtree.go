// Package boxtree is a bounding volume hierarchy over items that the caller keeps, in its order.
package boxtree

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// Tree groups items so that every node holds a run of them. The zero Tree is empty.
type Tree struct{ nodes []node }

// node is followed by its first child and all below that, and then by its second.
type node struct {
	box        mesh.Box
	first, end int32 // items
	after      int32 // the next node that is not below this one
}

// Point stands for an item while a tree is built.
type Point struct {
	At   [3]float32
	Item int32
}

const leafItems = 8

// Build sorts points into the order in which their items must then be kept. [Tree.Fit] comes next.
func (t *Tree) Build(points []Point) {
	if t.nodes = t.nodes[:0]; len(points) > 0 {
		t.split(points, 0)
	}
}

func (t *Tree) split(points []Point, first int) {
	self := len(t.nodes)
	t.nodes = append(t.nodes, node{first: int32(first), end: int32(first + len(points))})
	if len(points) > leafItems {
		cut := partition(points)
		t.split(points[:cut], first)
		t.split(points[cut:], first+cut)
	}
	t.nodes[self].after = int32(len(t.nodes))
}

// partition cuts points across the middle of their longest side, and returns how many come first.
func partition(points []Point) int {
	const looks = 16 // a sample finds the side well enough
	low, high := points[0].At, points[0].At
	for i := 0; i < len(points); i += max(len(points)/looks, 1) {
		for axis, v := range points[i].At {
			low[axis], high[axis] = min(low[axis], v), max(high[axis], v)
		}
	}
	longest := 0
	for axis := range low {
		if high[axis]-low[axis] > high[longest]-low[longest] {
			longest = axis
		}
	}
	middle, cut := low[longest]/2+high[longest]/2, 0
	for i, p := range points {
		// Swapping every time leaves no branch to mispredict.
		points[i], points[cut] = points[cut], p
		below := 0
		if p.At[longest] < middle {
			below = 1
		}
		cut += below
	}
	if cut == 0 || cut == len(points) {
		return len(points) / 2
	}
	return cut
}

// Fit sets the boxes from those of the items. With a test it visits only the nodes whose old boxes pass.
func (t *Tree) Fit(stale func(mesh.Box) bool, item func(int) mesh.Box) {
	if len(t.nodes) > 0 {
		t.fit(0, stale, item)
	}
}

func (t *Tree) fit(index int32, stale func(mesh.Box) bool, item func(int) mesh.Box) *mesh.Box {
	switch n := &t.nodes[index]; {
	case stale != nil && !stale(n.box):
	case n.after > index+1:
		n.box = *t.fit(index+1, stale, item)
		Grow(&n.box, t.fit(t.nodes[index+1].after, stale, item))
	default:
		n.box = item(int(n.first))
		for i := n.first + 1; i < n.end; i++ {
			box := item(int(i))
			Grow(&n.box, &box)
		}
	}
	return &t.nodes[index].box
}

// Box returns the box of all items.
func (t *Tree) Box() mesh.Box {
	if len(t.nodes) == 0 {
		return Nothing()
	}
	return t.nodes[0].box
}

// Verdict is how much of a box a search wants.
type Verdict int

// The verdicts.
const (
	None Verdict = iota
	Some
	All
)

// Search visits the runs of items in boxes that judge wants, and says whether it wanted them all.
func (t *Tree) Search(judge func(mesh.Box) Verdict, visit func(first, end int, all bool)) {
	for i := int32(0); int(i) < len(t.nodes); {
		n := &t.nodes[i]
		verdict := judge(n.box)
		if i++; verdict == Some && n.after > i {
			continue
		}
		if i = n.after; verdict != None {
			visit(int(n.first), int(n.end), verdict == All)
		}
	}
}

// Each visits the items of every leaf whose box passes a test.
func (t *Tree) Each(wanted func(mesh.Box) bool, visit func(item int)) {
	t.Search(func(box mesh.Box) Verdict {
		if wanted(box) {
			return Some
		}
		return None
	}, func(first, end int, _ bool) {
		for i := first; i < end; i++ {
			visit(i)
		}
	})
}

// Nothing returns the box that holds no point.
func Nothing() mesh.Box {
	far := math.Inf(1)
	return mesh.Box{Min: mgl64.Vec3{far, far, far}, Max: mgl64.Vec3{-far, -far, -far}}
}

// Grow makes box hold other too.
func Grow(box, other *mesh.Box) {
	for axis := range 3 {
		box.Min[axis], box.Max[axis] = min(box.Min[axis], other.Min[axis]), max(box.Max[axis], other.Max[axis])
	}
}

// Overlap reports whether two boxes share a point.
func Overlap(a, b *mesh.Box) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] && a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2] &&
		a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1]
}

// Transformed returns the box of a box after an affine transform.
func Transformed(box *mesh.Box, by *mgl64.Mat4) (result mesh.Box) {
	for row := range 3 {
		low, high := by[12+row], by[12+row]
		for column := range 3 {
			a, b := by[4*column+row]*box.Min[column], by[4*column+row]*box.Max[column]
			low, high = low+min(a, b), high+max(a, b)
		}
		result.Min[row], result.Max[row] = low, high
	}
	return result
}
