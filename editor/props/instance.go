package props

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/mesh"
)

// instance is a placement as culling needs it, within a cache line.
type instance struct {
	at              mgl64.Vec3
	sin, cos, scale float32 // the first two of the yaw, times the scale
	index           int32   // of the placement
	rig             *rig
	life            *life // nil for a prop that has no features and no route
}

// life is the part of a prop that changes with time.
type life struct {
	rig      *rig
	joints   []Joint
	features []Feature // one for each of the rig's links
	yaw      float64
	velocity mgl64.Vec2
	journey  journey // with no track if the prop stays put
}

func newLife(r *rig) *life {
	l := &life{rig: r, joints: make([]Joint, r.joints), features: make([]Feature, len(r.links))}
	for i := range l.joints {
		l.joints[i].Child = -1
	}
	for i, link := range r.links {
		l.features[i] = link.start()
	}
	return l
}

func (l *life) tick(now *Moment) (changed bool) {
	now.Yaw, now.Velocity = l.yaw, l.velocity
	for i, f := range l.features {
		changed = f.Tick(now, &l.joints[l.rig.links[i].joint]) || changed
	}
	return changed
}

func (n *instance) face(yaw, scale float64) {
	sin, cos := math.Sincos(mgl64.DegToRad(yaw))
	if n.sin, n.cos, n.scale = float32(sin*scale), float32(cos*scale), float32(scale); n.life != nil {
		n.life.yaw = yaw
	}
}

// yaw returns the bearing that the prop of a placement faces now.
func (n *instance) yaw(p *Placement) float64 {
	if n.life != nil {
		return n.life.yaw
	}
	return p.Yaw
}

// bound returns a box that holds the prop in any pose.
func (n *instance) bound() mesh.Box {
	scale := float64(n.scale)
	radius := scale * n.rig.radius
	return mesh.Box{
		Min: mgl64.Vec3{n.at[0] - radius, n.at[1] + scale*n.rig.low, n.at[2] - radius},
		Max: mgl64.Vec3{n.at[0] + radius, n.at[1] + scale*n.rig.high, n.at[2] + radius},
	}
}

// pose puts the rig's bones as this prop has them.
func (n *instance) pose() {
	if n.life != nil {
		n.rig.pose(n.life.joints)
	}
}

// place sets dst to a bone's transform, for a prop whose origin is at (x, y, z).
func (n *instance) place(dst, bone *mgl32.Mat4, x, y, z float32) {
	sin, cos, scale := n.sin, n.cos, n.scale
	dst[0], dst[1], dst[2], dst[3] = cos*bone[0]-sin*bone[2], scale*bone[1], sin*bone[0]+cos*bone[2], 0
	dst[4], dst[5], dst[6], dst[7] = cos*bone[4]-sin*bone[6], scale*bone[5], sin*bone[4]+cos*bone[6], 0
	dst[8], dst[9], dst[10], dst[11] = cos*bone[8]-sin*bone[10], scale*bone[9], sin*bone[8]+cos*bone[10], 0
	dst[12], dst[13], dst[14], dst[15] = cos*bone[12]-sin*bone[14]+x, scale*bone[13]+y, sin*bone[12]+cos*bone[14]+z, 1
}

// eachPart visits the nodes that show a mesh, with their transforms to the world.
func (n *instance) eachPart(visit func(node int, place mgl64.Mat4)) {
	n.pose()
	for i := range n.rig.parts {
		node := n.rig.parts[i].node
		if b := &n.rig.bones[node]; !b.hidden {
			var local mgl32.Mat4
			n.place(&local, &b.place, 0, 0, 0)
			place := widen(&local)
			place[12], place[13], place[14] = place[12]+n.at[0], place[13]+n.at[1], place[14]+n.at[2]
			visit(node, place)
		}
	}
}

// group is instances under one spatial index, in its order, so that neighbours are so in memory too.
type group struct {
	instances []instance
	tree      boxtree.Tree

	spare  []instance
	points []boxtree.Point
}

// sort groups the instances anew by where they are. The tree's boxes must be fitted afterwards.
func (g *group) sort() {
	g.points = g.points[:0]
	for i := range g.instances {
		// Height is left out, so that sculpting cannot spoil the grouping.
		at := &g.instances[i].at
		g.points = append(g.points, boxtree.Point{At: [3]float32{float32(at[0]), 0, float32(at[2])}, Item: int32(i)})
	}
	g.tree.Build(g.points)
	g.instances, g.spare = g.spare[:0], g.instances
	for _, p := range g.points {
		g.instances = append(g.instances, g.spare[p.Item])
	}
}

func (g *group) fit() { g.tree.Fit(nil, g.bound) }

func (g *group) bound(i int) mesh.Box { return g.instances[i].bound() }
