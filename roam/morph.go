package roam

// MorphSeconds is how long a vertex takes to slide between its hypotenuse and the ground.
const MorphSeconds = 0.25

// unnoticed is a jump too small to be worth a slide, in pixels.
const unnoticed = 0.25

// lift returns how far above its Height the vertex is drawn at the given time.
func (v *Vertex) lift(clock float32) float32 {
	if clock >= v.Start+MorphSeconds {
		return v.To
	}
	return v.From + (v.To-v.From)*(clock-v.Start)/MorphSeconds
}

// tick advances the clock. Now and then it winds it back, before short frames are lost to rounding.
func (m *Mesh) tick(seconds float32) {
	const fullTurn = 1024
	if m.clock += seconds; m.clock < fullTurn {
		return
	}
	m.clock, m.stillAt = m.clock-fullTurn, 0
	for i := range m.vertices {
		v := &m.vertices[i]
		v.Start = max(v.Start-fullTurn, -MorphSeconds)
		m.stillAt = max(m.stillAt, v.Start+MorphSeconds)
		m.changedVertices.add(i)
	}
}

// noticeable reports whether moving d's centre by this many metres at once would be seen. Ground
// that has only just come into view or been edited has no earlier shape to keep.
func (m *Mesh) noticeable(d *diamond, metres float32) bool {
	if !m.limits.Morph || !d.visible() || d.shown == m.frame {
		return false
	}
	pixels, _ := m.scorer.scale(d)
	return max(metres, -metres)*pixels > unnoticed
}

func (m *Mesh) slide(i id, from, to float32) {
	v := &m.vertices[i]
	v.From, v.To, v.Start = from, to, m.clock
	m.stillAt = m.clock + MorphSeconds
	m.changedVertices.add(int(i))
}

// slideIn starts a new vertex on its hypotenuse as that is drawn now.
func (m *Mesh) slideIn(i id) {
	d := &m.diamonds[i]
	a, b := &m.vertices[d.corners[0]], &m.vertices[d.corners[2]]
	from := (a.Height+a.lift(m.clock)+b.Height+b.lift(m.clock))/2 - m.vertices[i].Height
	if m.noticeable(d, from) {
		m.slide(i, from, 0)
	}
}

// retire merges a mergeable diamond: at once if nobody would see it, else after a slide.
// The hypotenuse's ends began any slides of their own earlier, so they are at rest by then.
func (m *Mesh) retire(i id) {
	d, v := &m.diamonds[i], &m.vertices[i]
	a, b := &m.vertices[d.corners[0]], &m.vertices[d.corners[2]]
	from, to := v.lift(m.clock), (a.Height+b.Height)/2-v.Height
	if !m.noticeable(d, to+(a.lift(m.clock)+b.lift(m.clock))/2-from) {
		m.merge(i)
		return
	}
	m.dequeue(i)
	m.slide(i, from, to)
	d.state = fading
	m.fading = append(m.fading, i)
	m.fadingCount++
}

// stopFading sends a fading diamond's vertex back to the ground.
func (m *Mesh) stopFading(i id) {
	if m.diamonds[i].state == fading {
		m.dequeue(i)
		m.slide(i, m.vertices[i].lift(m.clock), 0)
		m.enqueue(i, mergeable)
	}
}

// finishFades merges the diamonds whose slides have ended, or all that are fading.
func (m *Mesh) finishFades(all bool) {
	waiting := m.fading[:0]
	for _, i := range m.fading {
		switch {
		case m.diamonds[i].state != fading:
		case all || m.clock >= m.vertices[i].Start+MorphSeconds:
			m.merge(i)
		default:
			waiting = append(waiting, i)
		}
	}
	m.fading = waiting
}
