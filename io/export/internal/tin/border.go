package tin

import "math"

// side is a line of samples, which always runs east or south so that both its patches see it alike.
type side struct {
	first, step point
	cells       int32
}

func (s side) at(i int32) point { return point{s.first.x + i*s.step.x, s.first.z + i*s.step.z} }

func (m *Mesher) insertBorder(tolerance float64) {
	east, south := point{1, 0}, point{0, 1}
	var t int32
	for _, s := range [...]side{
		{point{}, east, m.last.x}, {point{0, m.last.z}, east, m.last.x},
		{point{}, south, m.last.z}, {point{m.last.x, 0}, south, m.last.z},
	} {
		m.kept = m.kept[:0]
		m.simplify(s, 0, s.cells, tolerance)
		for _, i := range m.kept {
			t = m.locate(t, s.at(i))
			m.insert(t, s.at(i))
		}
	}
}

// simplify keeps the samples between from and to that the Douglas-Peucker algorithm needs.
func (m *Mesher) simplify(s side, from, to int32, tolerance float64) {
	length, base := float64(to-from), m.height(s.at(from))
	rise := m.height(s.at(to)) - base
	worst, where := 0.0, from
	for i := from + 1; i < to; i++ {
		// Times length, which keeps it exact.
		if off := math.Abs(float64((m.height(s.at(i))-base)*length) - float64(rise*float64(i-from))); off > worst {
			worst, where = off, i
		}
	}
	if worst/length > tolerance {
		m.kept = append(m.kept, where)
		m.simplify(s, from, where, tolerance)
		m.simplify(s, where, to, tolerance)
	}
}
