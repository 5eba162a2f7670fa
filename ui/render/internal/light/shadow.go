package light

import (
	"image"
	"math"
)

// penumbra is how far below an edge, as a slope, the sun is wholly hidden.
const penumbra = 0.07

// shadow is the dark air over one sample.
type shadow struct {
	top   float32 // its height; the ground's where the sun reaches that
	reach float32 // metres back to what casts it
}

// sweep crosses the overview away from the sun, a line of samples at a time. A sample's shadow
// comes from between two samples of the line before.
type sweep struct {
	lines, length  int     // how many lines, of how many samples
	across, along  int     // the change of index between lines, and within one
	first, onwards int     // the line nearest the sun, and 1 or -1
	side           int     // 1 or -1: where in the line before the second sample is
	share          float32 // of the second sample
	run, drop      float32 // metres that a ray travels and falls between lines
	columns        bool    // lines run north to south
}

func (m *Map) newSweep() sweep {
	sun := m.sun
	major, minor := sun[2]/m.spacing.Z, sun[0]/m.spacing.X
	s := sweep{lines: m.Size.Y, length: m.Size.X, across: m.Size.X, along: 1, onwards: 1, side: 1}
	if s.columns = math.Abs(minor) > math.Abs(major); s.columns {
		major, minor = minor, major
		s.lines, s.length, s.across, s.along = s.length, s.lines, s.along, s.across
	}
	if major > 0 {
		s.first, s.onwards = s.lines-1, -1
	}
	if minor < 0 {
		s.side = -1
	}
	s.share = float32(math.Abs(minor / major))
	s.run, s.drop = float32(math.Hypot(sun[0], sun[2])/math.Abs(major)), float32(sun[1]/math.Abs(major))
	return s
}

// turn converts between rectangles of the overview and those whose Y counts lines.
func (s sweep) turn(r image.Rectangle) image.Rectangle {
	if s.columns {
		return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	return r
}

// cast redoes the shadows in changed, and onwards for as long as they differ. It returns the area redone.
func (m *Map) cast(changed image.Rectangle) image.Rectangle {
	if sun := m.sun; math.Hypot(sun[0], sun[2]) < 1e-6 {
		for z := changed.Min.Y; z < changed.Max.Y; z++ {
			for x := changed.Min.X; x < changed.Max.X; x++ {
				m.Texels[z*m.Size.X+x].Sun = math.MaxUint8
			}
		}
		return changed
	}
	s := m.newSweep()
	changed = s.turn(changed)
	var redone image.Rectangle
	from, to := s.length, 0 // the samples that the line before has made stale
	for line := s.first; line >= 0 && line < s.lines; line += s.onwards {
		if line >= changed.Min.Y && line < changed.Max.Y {
			from, to = min(from, changed.Min.X), max(to, changed.Max.X)
		}
		if from < to {
			redone = redone.Union(image.Rect(from, line, to, line+1))
			from, to = m.castLine(&s, line, from, to)
		}
	}
	return s.turn(redone)
}

// castLine redoes part of a line, and returns the part of the next that it has made stale.
func (m *Map) castLine(s *sweep, line, from, to int) (staleFrom, staleTo int) {
	staleFrom = s.length
	for i := from; i < to; i++ {
		at := line*s.across + i*s.along
		ground := m.heights[at]
		if ground < m.sea {
			ground = m.sea
		}
		over, lit := shadow{top: ground}, float32(1)
		if beside := i + s.side; line != s.first && beside >= 0 && beside < s.length {
			before := at - s.onwards*s.across
			a, b := m.shadows[before], m.shadows[before+s.side*s.along]
			if top := a.top + (b.top-a.top)*s.share - s.drop; top > ground {
				over = shadow{top, a.reach + (b.reach-a.reach)*s.share + s.run}
				// The shadow of what is next door is left soft: the ground's own slope darkens it already.
				lit = max(1-(top-ground)/(penumbra*(over.reach+6*s.run)), 0)
			}
		}
		m.Texels[at].Sun = uint8(lit*lit*(3-2*lit)*math.MaxUint8 + 0.5)
		if over != m.shadows[at] {
			m.shadows[at] = over
			staleFrom, staleTo = min(staleFrom, max(i-1, 0)), min(i+2, s.length)
		}
	}
	return staleFrom, staleTo
}
