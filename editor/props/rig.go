package props

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/editor/props/internal/skin"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
)

// rig is what all props of one model share.
type rig struct {
	model    *model.Model
	problems []string
	parts    []part
	foot     model.Foot
	skins    []*skin.Skin // by mesh, made when first touched

	links  []link
	joints int
	bones  []bone // by node
	moving []int  // the nodes at or below a joint, parents first

	// A prop at scale 1 stays in this upright cylinder, however it is turned and posed.
	radius, low, high float64
	size              float64 // its longest side at rest
}

// part is a node that has a mesh.
type part struct {
	node       int
	mirrored   bool
	plain      bool         // always lies in the model's own space
	transforms []mgl32.Mat4 // of the latest batch
}

// link is a feature on a joint.
type link struct {
	joint int
	start func() Feature
}

// bone is a node, as the last call of pose left it.
type bone struct {
	place  mgl32.Mat4 // to the model's space
	joint  int        // -1 for none
	birth  int        // its place among its parent's children
	aim    float64
	hidden bool
}

func newRig(m *model.Model, err error) *rig {
	if m == nil {
		m = model.Placeholder()
	}
	r := &rig{model: m, foot: m.Foot(), problems: slices.Clone(m.Warnings), skins: make([]*skin.Skin, len(m.Meshes))}
	if err != nil {
		r.problems = append(r.problems, err.Error())
	}
	for i, place := range m.Rest() {
		r.bones = append(r.bones, bone{place: place, joint: -1})
		if m.Nodes[i].Mesh >= 0 {
			r.parts = append(r.parts, part{node: i, mirrored: place.Mat3().Det() < 0})
		}
	}
	for _, node := range m.Nodes {
		for birth, child := range node.Children {
			r.bones[child].birth = birth
		}
	}
	for _, f := range m.Features {
		r.attach(f)
	}
	r.measure()
	for i, p := range r.parts {
		_, moves := slices.BinarySearch(r.moving, p.node)
		r.parts[i].plain = !moves && r.bones[p.node].place == mgl32.Ident4()
	}
	return r
}

func (r *rig) attach(f model.Feature) {
	report := func(text string) {
		const most = 60
		if text = r.model.Meta + ": " + text; len(r.problems) < most && !slices.Contains(r.problems, text) {
			r.problems = append(r.problems, text)
		}
	}
	build, err := constructor(f.Name)
	if err != nil {
		report(err.Error())
		return
	}
	warn := func(format string, args ...any) { report(f.Name + ": " + fmt.Sprintf(format, args...)) }
	for _, node := range f.Nodes {
		start, err := build(Setup{Model: r.model, Node: node, Warn: warn, source: f})
		if err != nil {
			report(f.Name + " is left out: " + err.Error())
			continue
		}
		if r.bones[node].joint < 0 {
			r.bones[node].joint = r.joints
			r.joints++
		}
		r.links = append(r.links, link{r.bones[node].joint, start})
	}
}

// measure finds the moving nodes and the cylinder. Joints only rotate, so whatever hangs from a
// chain of them stays within the chain's length of the first.
func (r *rig) measure() {
	type tether struct {
		anchor, last mgl64.Vec3 // the origins of the first and last joints
		length       float64
	}
	tethers, all := make([]*tether, len(r.bones)), boxtree.Nothing()
	for i, node := range r.model.Nodes {
		place := widen(&r.bones[i].place)
		if node.Parent >= 0 {
			tethers[i] = tethers[node.Parent]
		}
		if origin, above := place.Col(3).Vec3(), tethers[i]; r.bones[i].joint >= 0 {
			if tethers[i] = (&tether{origin, origin, 0}); above != nil {
				tethers[i] = &tether{above.anchor, origin, above.length + origin.Sub(above.last).Len()}
			}
		}
		t := tethers[i]
		if t != nil {
			r.moving = append(r.moving, i)
		}
		if node.Mesh < 0 {
			continue
		}
		box := boxtree.Transformed(&r.model.Meshes[node.Mesh].Box, &place)
		if t == nil {
			far := furthest(&box, mgl64.Vec3{})
			r.radius = max(r.radius, math.Hypot(far[0], far[2]))
		} else {
			reach := t.length + furthest(&box, t.last).Len()
			r.radius = max(r.radius, math.Hypot(t.anchor[0], t.anchor[2])+reach)
			box.Min[1], box.Max[1] = t.anchor[1]-reach, t.anchor[1]+reach
		}
		boxtree.Grow(&all, &box)
	}
	// The origin counts, so that a search for where props stand finds them.
	r.low, r.high = min(all.Min[1], 0), max(all.Max[1], 0)
	size := r.model.Box.Max.Sub(r.model.Box.Min)
	r.size = max(size[0], size[1], size[2])
}

// furthest returns how far box reaches from p along each axis.
func furthest(box *mesh.Box, p mgl64.Vec3) (far mgl64.Vec3) {
	for axis := range far {
		far[axis] = max(p[axis]-box.Min[axis], box.Max[axis]-p[axis])
	}
	return far
}

// pose sets the bones from one prop's joints.
func (r *rig) pose(joints []Joint) {
	for _, i := range r.moving {
		node, b := &r.model.Nodes[i], &r.bones[i]
		if node.Parent < 0 {
			b.place, b.aim = node.Local, 0
		} else {
			parent := &r.bones[node.Parent]
			switchedOff := parent.joint >= 0 && joints[parent.joint].Child >= 0 && joints[parent.joint].Child != b.birth
			if b.hidden = parent.hidden || switchedOff; b.hidden {
				continue
			}
			compose(&b.place, &parent.place, &node.Local)
			b.aim = parent.aim
		}
		if b.joint < 0 {
			continue
		}
		j := &joints[b.joint]
		if j.Aimed {
			swivel(&b.place, j.Aim-b.aim)
			b.aim = j.Aim
		}
		if j.Spin != 0 {
			spin(&b.place, &j.Axis, j.Spin)
		}
	}
}

func (r *rig) skin(node int) *skin.Skin {
	index := r.model.Nodes[node].Mesh
	if r.skins[index] == nil {
		r.skins[index] = skin.New(&r.model.Meshes[index])
	}
	return r.skins[index]
}
