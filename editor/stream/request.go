package stream

import (
	"cmp"
	"slices"

	"terrain-editor/editor/stream/internal/queue"
	"terrain-editor/io/tileset"
)

const (
	// loadsAtOnce hides a server's delay. Slow loads do not count, up to mostLoads in all.
	loadsAtOnce, mostLoads = 8, 32
	// mostOffered is more than the workers finish in a frame.
	mostOffered = 256
	// firstLevel is the finest that a patch starts at, unless its neighbours need more.
	firstLevel = 3
	// A level that failed is tried again so often, after so many seconds and then twice as many.
	mostRetries, retrySeconds = 3, 5
)

// loader is the state of the loads.
type loader struct {
	queue            *queue.Queue
	started, arrived []*queue.Job
	needs            []need
	offered          []tileset.Request
	awaited          int  // loads under way or offered
	crowded          bool // something that is needed did not fit
}

// urgency orders needs, the most urgent first. Each of the last three counts as three more out of view.
type urgency int

const (
	underfoot urgency = iota
	makesRoom
	firstGround
	finerGround
	dressing
	outOfView = dressing - makesRoom
	tidying   = dressing + outOfView + 1
)

// need is a piece that is missing.
type need struct {
	tileset.Request
	urgency  urgency
	distance float64
	growth   int
	refused  bool // it has come before, so its growth is no estimate
}

// compare puts coarse ground before fine, and near patches before far.
func (a need) compare(b need) int {
	if a.urgency != b.urgency {
		return int(a.urgency - b.urgency)
	}
	if refines := a.urgency == finerGround || a.urgency == finerGround+outOfView; refines && a.Level != b.Level {
		return b.Level - a.Level
	}
	return cmp.Or(cmp.Compare(a.distance, b.distance), int(a.Part)-int(b.Part))
}

// collect notes the loads that have begun, and gathers those that have ended.
func (m *Manager) collect() {
	m.started, m.arrived = m.queue.Collect(m.started[:0], m.arrived)
	for _, job := range m.started { // the window has not moved since they were offered
		s := &m.patches[m.place(job.Index)].slots[job.Part]
		s.job, s.since = job, m.clock
	}
	clear(m.started)
}

// dropStale gives up the patches that are out of reach, and the loads that have ceased to matter.
func (m *Manager) dropStale() {
	_, hold := m.margins(m.reach)
	for i := range m.patches {
		p := &m.patches[i]
		if p.gap > hold || !p.kept && m.crowded {
			m.drop(p)
			continue
		}
		for part := range parts {
			s := &p.slots[part]
			// A level finer than is wanted may stand in for one that failed.
			if s.job != nil && (!p.kept || s.job.Level < s.wanted-1 && s.failed == 0) {
				s.cancel()
			}
			if s.failed != 0 && s.retries < mostRetries && s.job == nil && m.clock-s.failedAt > float64(int(retrySeconds)<<s.retries) {
				s.failed, s.retries = 0, s.retries+1
			}
		}
	}
}

// request offers the queue the most urgent needs that fit the memory cap.
func (m *Manager) request() {
	room, slow := m.settings.Memory-m.bytes, 0
	m.needs, m.awaited = m.needs[:0], 0
	for i := range m.patches {
		p := &m.patches[i]
		for part := range parts {
			switch s := &p.slots[part]; {
			case !p.kept || !p.has(part):
			case s.job != nil:
				m.awaited, room = m.awaited+1, room-m.growth(s, part, s.job.Level)
				if m.clock-s.since > slowSeconds {
					m.reportSlow(p.index)
					slow++
				}
			case !s.suits():
				m.addNeed(i, part)
			}
		}
	}
	m.waitingLong = slow > 0
	slices.SortFunc(m.needs, need.compare)

	m.offered, m.crowded, m.frame.Pending = m.offered[:0], m.bytes > m.settings.Memory, m.awaited
	for _, n := range m.needs {
		if n.growth > max(room, 0) {
			// Only a load can correct an estimate, so an idle queue tries one.
			if m.crowded = true; n.refused || m.frame.Pending > 0 {
				continue
			}
		}
		room, m.frame.Pending = room-n.growth, m.frame.Pending+1
		if len(m.offered) < mostOffered {
			m.offered = append(m.offered, n.Request)
		}
	}
	m.awaited += len(m.offered)
	m.queue.Offer(m.offered, min(loadsAtOnce+slow, mostLoads))
}

// addNeed adds the next piece, if any, for a slot that does not hold what is wanted.
func (m *Manager) addNeed(i int, part tileset.Part) {
	p := &m.patches[i]
	s := &p.slots[part]
	level, urgency := m.nextLevel(i, part)
	if level < 0 {
		return
	}
	switch {
	case urgency == makesRoom || urgency == tidying:
	case part == tileset.GroundPart && m.walkersLevel(p) == 0:
		urgency = underfoot
	case !p.inView:
		urgency += outOfView
	}
	request := tileset.Request{Index: p.index, Part: part, Level: level}
	m.needs = append(m.needs, need{request, urgency, p.distance, m.growth(s, part, level), s.refused(level)})
}

// growth estimates how many more bytes a slot would hold with a piece of this level.
func (m *Manager) growth(s *slot, part tileset.Part, level int) int {
	if s.piece != nil && level > s.piece.Level && !s.refused(level) {
		return 0
	}
	return max(m.estimate(s, part, level)-s.bytes, 0)
}

// nextLevel returns -1 if there is nothing to load.
func (m *Manager) nextLevel(i int, part tileset.Part) (int, urgency) {
	p := &m.patches[i]
	s, last := &p.slots[part], m.levelsOf(p, part)-1
	switch {
	case s.piece != nil && s.piece.Level < s.wanted:
		return m.coarserLevel(i, part)
	case part != tileset.GroundPart && s.piece != nil:
		return s.untried(s.wanted, s.wanted, s.piece.Level-1), dressing
	case part != tileset.GroundPart && p.ground() == nil:
		return -1, dressing
	case part != tileset.GroundPart:
		return s.untried(s.wanted, s.wanted, last), dressing
	case s.piece != nil:
		return s.untried((s.wanted+s.piece.Level)/2, s.wanted, s.piece.Level-1), finerGround
	case m.layout.Meshes:
		return s.untried(last, 0, last), firstGround
	}
	return s.untried(max(s.wanted, min(m.morph.Level(i), firstLevel)), 0, last), firstGround
}

// coarserLevel evicts: it replaces a piece that is finer than wanted, if that saves much or room is short.
func (m *Manager) coarserLevel(i int, part tileset.Part) (int, urgency) {
	s := &m.patches[i].slots[part]
	level, size := s.untried(s.wanted, s.wanted, s.wanted), m.estimate(s, part, s.wanted)
	switch {
	case s.piece.Tile != nil && m.morph.Level(i) < s.wanted: // it is still being drawn finer
	case m.crowded && size < s.bytes:
		return level, makesRoom
	case s.piece.Mesh != nil: // which would otherwise go on being drawn
		return level, finerGround
	case size < s.bytes/8:
		return level, tidying
	}
	return -1, tidying
}

// untried returns the best level unless it has failed; else the nearest finer one, else the nearest coarser one, else -1.
func (s *slot) untried(best, finest, coarsest int) int {
	for level := best; level >= finest; level-- {
		if s.failed>>level&1 == 0 {
			return level
		}
	}
	for level := best + 1; level <= coarsest; level++ {
		if s.failed>>level&1 == 0 {
			return level
		}
	}
	return -1
}
