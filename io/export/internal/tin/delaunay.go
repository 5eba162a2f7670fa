package tin

// outside is the twin of a half-edge on the patch's border.
const outside = -1

func next(e int32) int32 {
	if uint32(e)%3 == 2 {
		return e - 2
	}
	return e + 1
}

func previous(e int32) int32 {
	if uint32(e)%3 == 0 {
		return e + 2
	}
	return e - 1
}

func (m *Mesher) startWithCorners() {
	m.starts, m.twins, m.fits = m.starts[:0], m.twins[:0], m.fits[:0]
	nw, ne, sw, se := point{}, point{m.last.x, 0}, point{0, m.last.z}, m.last
	first, second := m.add(), m.add()
	m.set(first, se, nw, sw, second, outside, outside)
	m.set(second, nw, se, ne, first, outside, outside)
}

// add makes room for a triangle, and returns its first half-edge.
func (m *Mesher) add() int32 {
	m.starts = append(m.starts, point{}, point{}, point{})
	m.twins = append(m.twins, outside, outside, outside)
	m.fits = append(m.fits, fit{})
	return int32(len(m.starts) - 3)
}

// set makes the triangle whose first half-edge is e run through a, b and c, beside these twins.
func (m *Mesher) set(e int32, a, b, c point, ab, bc, ca int32) {
	starts, twins := m.starts[e:][:3], m.twins[e:][:3]
	starts[0], starts[1], starts[2] = a, b, c
	twins[0], twins[1], twins[2] = ab, bc, ca
	for i, twin := range twins {
		if twin != outside {
			m.twins[twin] = e + int32(i)
		}
	}
	if t := int32(uint32(e) / 3); m.fits[t].error != unmeasured {
		m.fits[t].error = unmeasured
		m.stale = append(m.stale, t)
	}
}

// insert adds the vertex p, which lies in triangle t or on one of its edges.
// Each new triangle's first half-edge is the one that faces p.
func (m *Mesher) insert(t int32, p point) {
	e := 3 * t
	a, b, c := m.starts[e], m.starts[e+1], m.starts[e+2]
	switch {
	case area(a, b, p) == 0:
		m.splitEdge(e, p)
	case area(b, c, p) == 0:
		m.splitEdge(e+1, p)
	case area(c, a, p) == 0:
		m.splitEdge(e+2, p)
	default:
		ab, bc, ca := m.twins[e], m.twins[e+1], m.twins[e+2]
		second, third := m.add(), m.add()
		m.set(e, a, b, p, ab, outside, outside)
		m.set(second, b, c, p, bc, outside, e+1)
		m.set(third, c, a, p, ca, e+2, second+1)
		m.unchecked = append(m.unchecked, e, second, third)
	}
	m.restoreDelaunay()
}

func (m *Mesher) splitEdge(e int32, p point) {
	twin := m.twins[e]
	toStart, toEnd := m.splitSide(e, p)
	if twin != outside {
		twinToStart, twinToEnd := m.splitSide(twin, p)
		m.twins[toStart], m.twins[twinToEnd] = twinToEnd, toStart
		m.twins[toEnd], m.twins[twinToStart] = twinToStart, toEnd
	}
}

// splitSide halves e's own triangle at p, and returns the parts of e, which have no twins yet.
func (m *Mesher) splitSide(e int32, p point) (atStart, atEnd int32) {
	a, b, c := m.starts[e], m.starts[next(e)], m.starts[previous(e)]
	bc, ca := m.twins[next(e)], m.twins[previous(e)]
	first, second := e-e%3, m.add()
	m.set(first, c, a, p, ca, outside, outside)
	m.set(second, b, c, p, bc, first+2, outside)
	m.unchecked = append(m.unchecked, first, second)
	return first + 1, second + 2
}

// turn replaces edge e with the other diagonal of its two triangles. It returns their first
// half-edges, which face the corner that e faced.
func (m *Mesher) turn(e int32) (first, second int32) {
	twin := m.twins[e]
	a, b, near, far := m.starts[e], m.starts[next(e)], m.starts[previous(e)], m.starts[previous(twin)]
	bNear, nearA, aFar, farB := m.twins[next(e)], m.twins[previous(e)], m.twins[next(twin)], m.twins[previous(twin)]
	first, second = e-e%3, twin-twin%3
	m.set(first, a, far, near, aFar, outside, nearA)
	m.set(second, far, b, near, farB, bNear, first+1)
	return first, second
}

func (m *Mesher) restoreDelaunay() {
	for len(m.unchecked) > 0 {
		e := m.unchecked[len(m.unchecked)-1]
		m.unchecked = m.unchecked[:len(m.unchecked)-1]
		if twin := m.twins[e]; twin != outside && inCircle(m.starts[e], m.starts[e+1], m.starts[e+2], m.starts[previous(twin)]) {
			first, second := m.turn(e)
			m.unchecked = append(m.unchecked, first, second)
		}
	}
}

// inCircle reports whether p is strictly inside the circle through an upward triangle's corners.
// It is exact: squared distances take 33 bits and areas 26.
func inCircle(a, b, c, p point) bool {
	return squaredDistance(a, p)*area(p, b, c)+squaredDistance(b, p)*area(p, c, a)+squaredDistance(c, p)*area(p, a, b) > 0
}

// locate walks from triangle t to one that holds p. The mesh must be a Delaunay one, or the walk
// might circle.
func (m *Mesher) locate(t int32, p point) int32 {
	for e := 3 * t; e < 3*t+3; e++ {
		if area(m.starts[e], m.starts[next(e)], p) < 0 {
			t = m.twins[e] / 3
			e = 3*t - 1
		}
	}
	return t
}
