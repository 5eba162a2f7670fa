package stream

import (
	"image"
	"math"
	"slices"

	"terrain-editor/editor/stream/internal/queue"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
)

// mostReach bounds the work of a frame, in patches from the eye.
const mostReach = 64

// patch is the state of one place in the window.
type patch struct {
	tileset.Patch
	index image.Point
	box   mesh.Box // a guess at its heights until it has ground
	slots [parts]slot

	gap, distance float64 // from the eye: over the ground, and in all
	present       bool    // the source has it
	kept          bool    // it is present, and near enough to load
	shown         bool    // it has ground that fits its neighbours
	inView        bool
	moved         bool // its ground has changed since its props were last stood on it
}

const parts = tileset.PropsPart + 1

// slot is one part of a patch. It holds one piece, which others of other levels replace.
type slot struct {
	piece   *tileset.Piece
	bytes   int
	lacking bool // the piece came with an error
	wanted  int  // level

	job   *queue.Job // under way, or arrived and not yet taken
	since float64    // when it began, by the manager's clock

	refusedLevel, refusedBytes int // of the last piece that there was no room for

	failed   uint32 // a bit for each level
	retries  int
	failedAt float64
}

func (p *patch) ground() *tileset.Piece { return p.slots[tileset.GroundPart].piece }

func (p *patch) has(part tileset.Part) bool {
	return part == tileset.GroundPart || part == tileset.MapsPart && p.Maps || part == tileset.PropsPart && p.Props
}

func (p *patch) faulty() bool {
	for part := range parts {
		if s := &p.slots[part]; s.lacking || s.failed != 0 && (s.piece == nil || s.piece.Level > s.wanted) {
			return true
		}
	}
	return false
}

func (m *Manager) levelsOf(p *patch, part tileset.Part) int {
	switch {
	case part == tileset.PropsPart:
		return 1
	case part == tileset.GroundPart && m.layout.Meshes:
		return min(len(p.Errors), mostLevels)
	}
	return m.levels
}

// place returns where in the window a patch is, or -1.
func (m *Manager) place(index image.Point) int {
	if !index.In(m.window) {
		return -1
	}
	return (index.Y-m.window.Min.Y)*m.window.Dx() + index.X - m.window.Min.X
}

// patchMetres returns the sides of a whole patch.
func (m *Manager) patchMetres() (x, z float64) {
	return float64(m.layout.Patch) * m.layout.Spacing.X, float64(m.layout.Patch) * m.layout.Spacing.Z
}

// margins returns how far out patches are loaded, to be there when they come within reach, and how
// far out they are still held, so that a step back and forth loads nothing.
func (m *Manager) margins(reach float64) (load, hold float64) {
	margin := max(min(m.patchMetres()), reach/16)
	return reach + margin, reach + 1.5*margin
}

func (m *Manager) fullReach() float64 {
	return min(m.settings.ViewDistance, mostReach*min(m.patchMetres()))
}

// indexAt returns the patch at a place, or one just outside the terrain.
func (m *Manager) indexAt(x, z float64) image.Point {
	all := m.layout.Patches()
	along := func(patches float64, first, end int) int {
		if !(patches >= float64(first)) { // or not a number
			return first - 1
		}
		return int(math.Floor(min(patches, float64(end))))
	}
	width, depth := m.patchMetres()
	return image.Pt(along((x-m.layout.Origin[0])/width, all.Min.X, all.Max.X), along((z-m.layout.Origin[2])/depth, all.Min.Y, all.Max.Y))
}

// moveWindow makes the window the rectangle of all patches that might be held.
func (m *Manager) moveWindow() {
	_, hold := m.margins(m.fullReach())
	x, z := m.view.Eye[0], m.view.Eye[2]
	window := image.Rectangle{Min: m.indexAt(x-hold, z-hold), Max: m.indexAt(x+hold, z+hold).Add(image.Pt(1, 1))}.Intersect(m.layout.Patches())
	if window == m.window {
		return
	}
	for i := range m.patches {
		if !m.patches[i].index.In(window) {
			m.drop(&m.patches[i])
		}
	}
	next := slices.Grow(m.spare[:0], window.Dx()*window.Dy())
	for z := window.Min.Y; z < window.Max.Y; z++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			if i := m.place(image.Pt(x, z)); i >= 0 {
				next = append(next, m.patches[i])
			} else {
				next = append(next, m.newPatch(image.Pt(x, z)))
			}
		}
	}
	clear(m.patches)
	m.window, m.patches, m.spare = window, next, m.patches
	m.morph.Move(window)
}

func (m *Manager) newPatch(index image.Point) patch {
	cells := m.layout.Region(index)
	p := patch{index: index, box: mesh.Box{Min: m.layout.Position(cells.Min), Max: m.layout.Position(cells.Max)}}
	p.box.Min[1], p.box.Max[1] = m.layout.Heights.Low, m.layout.Heights.High
	p.Patch, p.present = m.source.Patch(index)
	p.present = p.present && m.levelsOf(&p, tileset.GroundPart) > 0
	return p
}

// measure finds each patch's distances from the eye.
func (m *Manager) measure() {
	outside := func(v, low, high float64) float64 {
		if v < low {
			return low - v
		} else if v > high {
			return v - high
		}
		return 0
	}
	eye := m.view.Eye
	for i := range m.patches {
		p := &m.patches[i]
		x, y, z := outside(eye[0], p.box.Min[0], p.box.Max[0]), outside(eye[1], p.box.Min[1], p.box.Max[1]), outside(eye[2], p.box.Min[2], p.box.Max[2])
		p.gap, p.distance = math.Sqrt(x*x+z*z), math.Sqrt(x*x+y*y+z*z)
	}
}

// drop forgets all that a patch holds or awaits.
func (m *Manager) drop(p *patch) {
	for part := range parts {
		s := &p.slots[part]
		s.cancel()
		m.release(s)
		*s = slot{}
	}
	p.shown = false
}

func (s *slot) refused(level int) bool { return s.refusedBytes > 0 && s.refusedLevel == level }

func (s *slot) cancel() {
	if s.job != nil {
		s.job.Cancel()
		s.job = nil
	}
}

func (m *Manager) release(s *slot) {
	if s.piece == nil {
		return
	}
	f := &m.frame
	if i := slices.Index(f.Upload, s.piece); i >= 0 {
		f.Upload = slices.Delete(f.Upload, i, i+1)
	} else {
		f.Free = append(f.Free, s.piece)
	}
	m.propsChanged = m.propsChanged || len(s.piece.Props) > 0
	m.bytes, s.piece, s.bytes = m.bytes-s.bytes, nil, 0
}
