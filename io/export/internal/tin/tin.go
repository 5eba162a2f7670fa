// Package tin makes a triangulated irregular network of one patch of heights.
//
// It is the greedy insertion of Garland and Heckbert, "Fast Polygonal Approximation of Terrains
// and Height Fields" (1995), with two changes. The border is simplified first, from its own
// samples alone, so that neighbouring patches agree on it. And a triangle that is not far off
// may be mended by turning an edge, which costs no vertex.
package tin

import (
	"image"
	"math"

	"terrain-editor/mesh/parallel"
)

// Patch is a rectangle of at least 2 x 2 heights, and at most 2^25.
type Patch struct {
	Heights []float32 // sample (x, z) is Heights[z*Stride+x]
	Stride  int
	Size    image.Point
}

// point is a sample's column and row.
type point struct{ x, z int32 }

// area returns twice the area of a triangle: positive if it faces up.
func area(a, b, c point) int64 {
	return int64(b.z-a.z)*int64(c.x-a.x) - int64(b.x-a.x)*int64(c.z-a.z)
}

// fit is how well a triangle matches the samples that it covers.
type fit struct {
	error float64 // metres; never less than any of their errors, the patch's border aside
	worst int32   // the index of the sample with that error
}

// Mesher holds buffers between patches. The zero Mesher is ready.
type Mesher struct {
	heights   []float64 // row by row
	last      point     // the south-east sample
	tolerance float64

	// Triangle t has the half-edges 3t, 3t+1 and 3t+2.
	starts []point // of each half-edge
	twins  []int32 // the same edge in the neighbouring triangle, or outside
	fits   []fit
	stale  []int32 // triangles whose fit is unmeasured
	queue  queue

	unchecked []int32 // half-edges that may break the Delaunay rule
	kept      []int32 // places along one side
}

// unmeasured marks the fit of a triangle that has just been made.
const unmeasured = -1

// Mesh calls emit for each upward triangle of a mesh that no sample on the patch's border is
// further from than borderTolerance, and no other further than tolerance. The vertices on each
// side depend only on that side's samples and on borderTolerance.
func (m *Mesher) Mesh(p Patch, tolerance, borderTolerance float64, emit func(a, b, c image.Point)) {
	m.load(p)
	m.tolerance = tolerance
	m.startWithCorners()
	m.insertBorder(borderTolerance)
	for m.measureStale(); ; m.measureStale() {
		t, ok := m.queue.pop(m.fits)
		if !ok {
			break
		}
		worst := point{m.fits[t].worst % (m.last.x + 1), m.fits[t].worst / (m.last.x + 1)}
		if !m.mend(t, worst) {
			m.insert(t, worst)
		}
	}
	widen := func(p point) image.Point { return image.Pt(int(p.x), int(p.z)) }
	for e := 0; e < len(m.starts); e += 3 {
		emit(widen(m.starts[e]), widen(m.starts[e+1]), widen(m.starts[e+2]))
	}
}

func (m *Mesher) load(p Patch) {
	m.last = point{int32(p.Size.X - 1), int32(p.Size.Y - 1)}
	parallel.Resize(&m.heights, p.Size.X*p.Size.Y)
	for z := range p.Size.Y {
		row := m.heights[z*p.Size.X:][:p.Size.X]
		for x, height := range p.Heights[z*p.Stride:][:len(row)] {
			row[x] = float64(height)
		}
	}
}

func (m *Mesher) index(p point) int32 { return p.z*(m.last.x+1) + p.x }

func (m *Mesher) height(p point) float64 { return m.heights[m.index(p)] }

func (m *Mesher) measureStale() {
	for _, t := range m.stale {
		corners := m.starts[3*t:][:3]
		m.fits[t] = m.measure(corners[0], corners[1], corners[2])
		if m.fits[t].error > m.tolerance {
			m.queue.push(t, m.fits[t].error)
		}
	}
	m.stale = m.stale[:0]
}

// mend looks for an edge of triangle t that, once turned, has both its triangles within the
// tolerance. If there is one, it turns it.
func (m *Mesher) mend(t int32, worst point) bool {
	const hopeless = 2 // times the tolerance
	if m.fits[t].error > hopeless*m.tolerance {
		return false
	}
	for e := 3 * t; e < 3*t+3; e++ {
		twin := m.twins[e]
		if twin == outside {
			continue
		}
		a, b, near, far := m.starts[e], m.starts[next(e)], m.starts[previous(e)], m.starts[previous(twin)]
		if !shapely(near, a, far) || !shapely(near, far, b) {
			continue
		}
		// Most turns fail at the sample that failed before, which is quick to try.
		corner := b
		if area(near, worst, far) > 0 {
			corner = a
		}
		if m.errorAt(worst, near, far, corner) > m.tolerance {
			continue
		}
		first := m.measure(near, a, far)
		if first.error > m.tolerance {
			continue
		}
		second := m.measure(near, far, b)
		if second.error > m.tolerance {
			continue
		}
		m.turn(e)
		m.fits[t], m.fits[twin/3], m.stale = first, second, m.stale[:0]
		return true
	}
	return false
}

// shapely reports whether a triangle faces up and is no sliver, which would shade badly.
func shapely(a, b, c point) bool {
	const mostAspect = 8 // of the longest side to the height above it
	return mostAspect*area(a, b, c) >= max(squaredDistance(a, b), squaredDistance(b, c), squaredDistance(c, a))
}

func squaredDistance(a, b point) int64 {
	x, z := int64(a.x-b.x), int64(a.z-b.z)
	return x*x + z*z
}

// errorAt returns how far the sample at p is from the plane through three others.
func (m *Mesher) errorAt(p, a, b, c point) float64 {
	base, whole := m.height(a), float64(area(a, b, c))
	rise := float64(float64(area(a, p, c))*(m.height(b)-base)) + float64(float64(area(a, b, p))*(m.height(c)-base))
	return math.Abs(rise/whole - (m.height(p) - base))
}
