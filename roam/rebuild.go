package roam

import (
	"math"
	"time"
)

// jumped reports whether so little of the mesh suits the new view that building from the root is
// quicker than adapting. It polls a few triangles, so that a jump does not pay for culling and
// scoring a mesh that is then thrown away.
func (m *Mesh) jumped(old *scorer) bool {
	const fewTriangles, polled = 512, 64
	if len(m.owners) < fewTriangles {
		return false
	}
	seen, lost := 0, 0
	for i := range polled {
		d := &m.diamonds[m.owners[i*(len(m.owners)/polled)].diamond]
		if !d.visible() {
			continue
		}
		seen++
		was, _ := old.scale(d)
		if now, _ := m.scorer.scale(d); now < was/2 || m.scorer.cull(d, 0) == outside {
			lost++
		}
	}
	return seen > polled/4 && lost > seen*2/3
}

// grow fills a mesh that is far below its budget. Strict order of priority would hop all over the
// terrain and miss the cache at every split, so each pass sweeps the ground in order, down to a
// floor that should fit the budget. A wrong guess costs only time: balance trades what does not fit.
func (m *Mesh) grow(deadline time.Time) {
	const (
		// Halving the error doubles the triangles on smooth ground, and takes about this many doublings on rough.
		growth = 1.5
		// A pass guesses no further ahead than this many doublings.
		foresight = 3
	)
	for len(m.indices) < m.limits.Triangles*3/4 {
		_, need := m.splits.highest()
		room := math.Log2(float64(m.limits.Triangles) / float64(len(m.indices)))
		if room > foresight+1 {
			room = min(room-foresight, foresight)
		}
		floor := max(need-bucket(room/growth*bucketsPerOctave), overTolerance)
		// A sweep visits the whole mesh, which a few splits do not repay.
		if m.splits.countAbove(floor-1) <= len(m.indices)/64 {
			return
		}
		if !m.sweep(root, 0, floor, deadline) || !m.sweep(root, 1, floor, deadline) {
			return
		}
	}
}

// sweep splits the leaves under one triangle whose priority is floor or more. It reports whether
// it finished within the budget and the deadline.
func (m *Mesh) sweep(i id, side uint8, floor bucket, deadline time.Time) bool {
	if d := &m.diamonds[i]; d.state == leaf {
		if d.bucket < floor {
			return true
		}
		// A split forces at most one other on each level above it.
		if len(m.indices)+2*m.MaxDepth() > m.limits.Triangles || m.late(deadline) {
			return false
		}
		m.split(i)
	}
	for k := range uint8(2) {
		// Alternating the order by level follows Sierpinski's curve, which never leaps.
		child := m.diamonds[i].children[2*side+(k^m.diamonds[i].level&1)]
		if child != none && !m.sweep(child, m.diamonds[child].sideUnder(i), floor, deadline) {
			return false
		}
	}
	return true
}
