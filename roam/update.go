package roam

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// View is what the mesh adapts to.
type View struct {
	Eye     mgl64.Vec3
	Frustum mesh.Frustum // ground outside it is left coarse
	// PixelsPerMetre is the size of one metre at the middle of the picture: at a distance of one
	// metre, which is half the picture's height over tan(half its angle), or at any distance when Orthographic.
	PixelsPerMetre float64
	Orthographic   bool
	// Focus is ground to refine ahead of the rest, such as that under the brush.
	Focus Circle
}

// Circle is an area of ground, in metres. The zero Circle is none.
type Circle struct{ X, Z, Radius float64 }

// Limits says how fine the mesh should be. Pixels counts as at least 0.01, and Triangles as at least 2.
type Limits struct {
	Pixels    float64       // the error to stay under, as it would look at the middle of the picture
	Triangles int           // never exceeded, even where Pixels then is
	Time      time.Duration // for one update's splits and merges; zero is unlimited
	Morph     bool          // slide vertices in and out
}

// Stats describes one update.
type Stats struct {
	Triangles, Splits, Merges int
	Pixels                    float64 // a bound on the error left in view; ground in the Focus counts fourfold
	Rebuilt                   bool    // the view shared too little with the last, so the mesh began anew
	Settled                   bool    // further updates with this view would change nothing
}

const (
	leastPixels    = 0.01
	leastTriangles = 2
)

// Update adapts the mesh to a view, elapsed seconds after the last update. A view whose eye is
// not finite is ignored in favour of the last. Once the mesh has reached its size, Update does not allocate.
func (m *Mesh) Update(view View, limits Limits, elapsed float64) Stats {
	var deadline time.Time
	if limits.Time > 0 {
		deadline = time.Now().Add(limits.Time)
	}
	limits.Pixels, limits.Triangles = max(limits.Pixels, leastPixels), max(limits.Triangles, leastTriangles)
	m.stats, m.steps = Stats{}, 0
	// The odometer and the clock would never recover from a bad step.
	if !(view.Eye.Len() <= math.MaxFloat32) {
		view = m.view
	}
	if m.clock < m.stillAt && elapsed > 0 {
		m.tick(float32(min(elapsed, MorphSeconds)))
	}
	if m.edited || view != m.view || limits != m.limits {
		m.follow(view, limits)
	}
	m.finishFades(len(m.indices) > limits.Triangles)
	for len(m.indices) > limits.Triangles {
		i, _ := m.merges.lowest()
		m.merge(i)
	}
	m.grow(deadline)
	m.stats.Settled = m.balance(deadline) && m.clock >= m.stillAt
	m.stats.Triangles = len(m.indices)
	if _, worst := m.splits.highest(); worst > 0 {
		m.stats.Pixels = float64(worst.ceiling()) * limits.Pixels
	}
	m.frame++
	return m.stats
}

// follow brings culling and priorities up to date.
func (m *Mesh) follow(view View, limits Limits) {
	old, oldPixels, oldScorer := m.view, m.limits.Pixels, m.scorer
	m.view, m.limits, m.scorer = view, limits, newScorer(view, limits, m.spacing)
	m.edited = false
	m.epoch++
	if m.jumped(&oldScorer) {
		m.plantRoot()
		m.stats.Rebuilt = true
		return
	}

	m.recull(root, 0, 0)
	m.recull(root, 1, 0)
	if view.PixelsPerMetre != old.PixelsPerMetre || view.Orthographic != old.Orthographic || limits.Pixels != oldPixels {
		for i := range m.diamonds {
			m.rescore(id(i))
		}
	}
	m.rescoreDue(float32(view.Eye.Sub(old.Eye).Len()))
	if view.Focus != old.Focus {
		for _, c := range [2]Circle{old.Focus, view.Focus} {
			if c.Radius > 0 {
				m.visit(m.surface.Around(c.X, c.Z, c.Radius+float64(max(m.spacing.x, m.spacing.z))), m.rescore)
			}
		}
	}
}

// late is asked before each step whether the deadline has passed. It reads the clock only now and then.
func (m *Mesh) late(deadline time.Time) bool {
	const stepsPerReading = 128
	if m.steps >= stepsPerReading && !deadline.IsZero() {
		if time.Now().After(deadline) {
			return true
		}
		m.steps = 0
	}
	m.steps++
	return false
}

// balance works the two queues, and reports whether it finished before the deadline.
func (m *Mesh) balance(deadline time.Time) bool {
	for !m.late(deadline) {
		if !m.step() {
			return true
		}
	}
	return false
}

// step makes the most useful split or merge, and reports whether there was one.
func (m *Mesh) step() bool {
	worst, need := m.splits.highest()
	spare, worth := m.merges.lowest()
	if worth < overTolerance-hysteresis {
		m.retire(spare)
		return true
	}
	if need < overTolerance {
		return false
	}
	cost := m.splitCost(worst)
	if len(m.indices)+cost <= m.limits.Triangles {
		m.split(worst)
		return true
	}
	// The budget is spent: trade, unless fading diamonds will free enough anyway. A child can
	// score above its parent, so trades could go round for ever; each diamond is traded once a view.
	floor := max(worth+hysteresis, overTolerance-1)
	if need <= floor || m.diamonds[spare].traded == m.epoch || 2*m.fadingCount >= max(cost, 2*m.splits.countAbove(floor)) {
		return false
	}
	m.diamonds[spare].traded = m.epoch
	m.retire(spare)
	return true
}
