package props

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
)

// Batch is one instanced draw of each primitive of a node's mesh.
type Batch struct {
	Model    *model.Model
	Node     int
	Mirrored bool // the transforms make the fronts of triangles clockwise
	// Transforms go from the node's space to the world's, less the eye's position.
	Transforms []mgl32.Mat4
}

// Visible returns the props that may show in frustum within distance of the eye. The batches last
// until the next call, which uses their memory again.
func (w *World) Visible(frustum mesh.Frustum, eye mgl64.Vec3, distance float64) []Batch {
	for _, r := range w.loaded {
		for i := range r.parts {
			r.parts[i].transforms = r.parts[i].transforms[:0]
		}
	}
	v := view{frustum, eye, distance * distance, w.Smallest * w.Smallest}
	for i := range w.groups {
		g := &w.groups[i]
		g.tree.Search(v.judge, func(first, end int, all bool) {
			for i := first; i < end; i++ {
				if n := &g.instances[i]; all || v.judge(n.bound()) != boxtree.None {
					v.emit(n)
				}
			}
		})
	}
	w.batches = w.batches[:0]
	for _, r := range w.loaded {
		for _, p := range r.parts {
			if len(p.transforms) > 0 {
				w.batches = append(w.batches, Batch{r.model, p.node, p.mirrored, p.transforms})
			}
		}
	}
	return w.batches
}

type view struct {
	frustum            mesh.Frustum
	eye                mgl64.Vec3
	distance, smallest float64 // squared
}

func (v *view) judge(box mesh.Box) boxtree.Verdict {
	var centre, half mgl64.Vec3
	var nearest, furthest float64
	for axis := range 3 {
		centre[axis], half[axis] = (box.Min[axis]+box.Max[axis])/2, (box.Max[axis]-box.Min[axis])/2
		away := math.Abs(centre[axis] - v.eye[axis])
		if gap := away - half[axis]; gap > 0 {
			nearest += gap * gap
		}
		furthest += (away + half[axis]) * (away + half[axis])
	}
	if nearest > v.distance {
		return boxtree.None
	}
	verdict := boxtree.All
	if furthest > v.distance {
		verdict = boxtree.Some
	}
	for i := range v.frustum {
		p := &v.frustum[i]
		inside := p[0]*centre[0] + p[1]*centre[1] + p[2]*centre[2] + p[3]
		reach := math.Abs(p[0])*half[0] + math.Abs(p[1])*half[1] + math.Abs(p[2])*half[2]
		if inside < -reach {
			return boxtree.None
		}
		if inside < reach {
			verdict = boxtree.Some
		}
	}
	return verdict
}

// emit adds a prop's parts to their batches, unless it looks too small.
func (v *view) emit(n *instance) {
	r := n.rig
	x, y, z := n.at[0]-v.eye[0], n.at[1]-v.eye[1], n.at[2]-v.eye[2]
	if size := r.size * float64(n.scale); size*size < v.smallest*(x*x+y*y+z*z) {
		return
	}
	n.pose()
	for i := range r.parts {
		if p := &r.parts[i]; p.plain {
			m := p.next()
			m[0], m[1], m[2], m[3] = n.cos, 0, n.sin, 0
			m[4], m[5], m[6], m[7] = 0, n.scale, 0, 0
			m[8], m[9], m[10], m[11] = -n.sin, 0, n.cos, 0
			m[12], m[13], m[14], m[15] = float32(x), float32(y), float32(z), 1
		} else if b := &r.bones[p.node]; !b.hidden {
			n.place(p.next(), &b.place, float32(x), float32(y), float32(z))
		}
	}
}

// next lengthens the batch by a transform for the caller to fill.
func (p *part) next() *mgl32.Mat4 {
	count := len(p.transforms)
	if count == cap(p.transforms) {
		p.transforms = append(p.transforms, mgl32.Mat4{})
	}
	p.transforms = p.transforms[:count+1]
	return &p.transforms[count]
}
