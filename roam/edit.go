package roam

import (
	"image"

	"terrain-editor/mesh"
)

// Edit shows changed samples at once. The mesh's [Variance] must have been updated first.
// The surface has the same size and spacing as before.
func (m *Mesh) Edit(surface mesh.Surface, changed image.Rectangle) {
	m.surface = surface
	if changed.Empty() {
		return
	}
	m.edited = true
	for _, corner := range m.diamonds[root].corners {
		m.placeVertex(corner)
	}
	m.visit(withRepeats(changed, surface.Size()), m.reread)
}

func (m *Mesh) reread(i id) {
	d := &m.diamonds[i]
	d.shown = m.frame
	if d.level > 0 {
		centre := m.sample(i)
		d.variance = m.variance.Bound(centre.X, centre.Y)
	}
	if d.isSplit() {
		m.stopFading(i)
		m.placeVertex(i)
	} else {
		for side := range uint8(2) {
			if slot := d.slots[side]; d.parent(side) != none && m.details[slot].Variance != d.variance {
				m.details[slot].Variance = d.variance
				m.changedTriangles.add(int(slot))
			}
		}
	}
	m.enclose(i)
	m.rescore(i)
}

// visit calls act once on each diamond that region affects, after its parents.
func (m *Mesh) visit(region image.Rectangle, act func(id)) {
	m.pending = append(m.pending[:0], root)
	for next := 0; next < len(m.pending); next++ {
		i := m.pending[next]
		act(i)
		for _, child := range m.diamonds[i].children {
			if child == none {
				continue
			}
			// An affected diamond's parents are both affected, so the first can speak for it.
			c := &m.diamonds[child]
			if c.parent(0) != i && c.parent(0) != none {
				continue
			}
			centres := image.Rectangle{region.Min.Sub(image.Pt(1, 1)), region.Max}
			if c.level > 0 {
				centres = c.tier().affectedBy(region)
			}
			if m.sample(child).In(centres) {
				m.pending = append(m.pending, child)
			}
		}
	}
}
