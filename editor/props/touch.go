package props

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/editor/walk"
	"terrain-editor/mesh"
)

// Box returns a box around a placement's prop as it is now. It is zero for an index out of range.
func (w *World) Box(index int) mesh.Box {
	n := w.instance(index)
	if n == nil {
		return mesh.Box{}
	}
	all, m := boxtree.Nothing(), n.rig.model
	n.eachPart(func(node int, place mgl64.Mat4) {
		box := boxtree.Transformed(&m.Meshes[m.Nodes[node].Mesh].Box, &place)
		boxtree.Grow(&all, &box)
	})
	if all == boxtree.Nothing() {
		return mesh.Box{Min: n.at, Max: n.at}
	}
	return all
}

// Bounds returns a box that holds every prop, if there are any.
func (w *World) Bounds() (box mesh.Box, ok bool) {
	box = boxtree.Nothing()
	for i := range w.groups {
		part := w.groups[i].tree.Box()
		boxtree.Grow(&box, &part)
	}
	if box == boxtree.Nothing() {
		return mesh.Box{}, false
	}
	return box, true
}

// Raycast returns the placement of the first prop that ray meets, and where, unless the ground hides that.
// Only a ground that has [mesh.Surface.Raycast] can hide a prop.
func (w *World) Raycast(ray mesh.Ray) (index int, hit mgl64.Vec3, ok bool) {
	nearest := math.Inf(1)
	if ground, can := w.ground.(interface {
		Raycast(mesh.Ray) (mgl64.Vec3, bool)
	}); can {
		if at, met := ground.Raycast(ray); met {
			nearest = at.Sub(ray.Origin).Len() / ray.Direction.Len()
		}
	}
	w.eachTriangle(false, func(box mesh.Box) bool { return crosses(&ray, &box, nearest) }, func(n *instance, corners [3]mgl64.Vec3, _ bool) {
		if t := meet(&ray, corners); t < nearest {
			nearest, index, hit, ok = t, int(n.index), ray.At(t), true
		}
	})
	return index, hit, ok
}

// AppendFaces makes a world the obstacles of a [walk.Avatar].
func (w *World) AppendFaces(dst []walk.Face, box mesh.Box) []walk.Face {
	if w == nil {
		return dst
	}
	w.eachTriangle(true, func(other mesh.Box) bool { return boxtree.Overlap(&other, &box) }, func(n *instance, corners [3]mgl64.Vec3, closed bool) {
		dst = append(dst, walk.Face{Corners: corners, Walkable: w.placements[n.index].Collision == Walkable, Closed: closed})
	})
	return dst
}

// eachTriangle visits the triangles whose boxes pass a test, of all props or only of those that collide.
func (w *World) eachTriangle(colliding bool, wanted func(mesh.Box) bool, visit func(n *instance, corners [3]mgl64.Vec3, closed bool)) {
	for i := range w.groups {
		g := &w.groups[i]
		g.tree.Each(wanted, func(slot int) {
			n := &g.instances[slot]
			if !wanted(n.bound()) || colliding && w.placements[n.index].Collision == None {
				return
			}
			n.eachPart(func(node int, place mgl64.Mat4) {
				// Testing the mesh's box first puts off indexing its triangles.
				if m := n.rig.model; wanted(boxtree.Transformed(&m.Meshes[m.Nodes[node].Mesh].Box, &place)) {
					n.rig.skin(node).Each(&place, wanted, func(corners [3]mgl64.Vec3, closed bool) { visit(n, corners, closed) })
				}
			})
		})
	}
}

// crosses reports whether ray enters box before limit.
func crosses(ray *mesh.Ray, box *mesh.Box, limit float64) bool {
	const margin = 1e-6 // gives a flat box some thickness
	from := 0.0
	for axis, direction := range ray.Direction {
		low, high := box.Min[axis]-margin-ray.Origin[axis], box.Max[axis]+margin-ray.Origin[axis]
		if direction != 0 {
			from, limit = max(from, min(low/direction, high/direction)), min(limit, max(low/direction, high/direction))
		} else if low > 0 || high < 0 {
			return false
		}
	}
	return from <= limit
}

// meet returns when ray passes through a triangle, from either side, or else infinity.
func meet(ray *mesh.Ray, corners [3]mgl64.Vec3) float64 {
	const overlap = 1e-9 // so that no ray slips between two triangles
	along, across, offset := corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), ray.Origin.Sub(corners[0])
	normal, twist := along.Cross(across), offset.Cross(ray.Direction)
	scale := -1 / normal.Dot(ray.Direction)
	u, v, t := across.Dot(twist)*scale, -along.Dot(twist)*scale, offset.Dot(normal)*scale
	if u >= -overlap && v >= -overlap && u+v <= 1+overlap && t >= 0 {
		return t
	}
	return math.Inf(1)
}
