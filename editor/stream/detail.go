package stream

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/stream/internal/morph"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/parallel"
)

// detail is what the manager wants to hold, and what that would cost.
type detail struct {
	// squeeze counts the steps taken to fit the memory cap. Each is half a level: the first two of
	// the maps alone, and the later ones shorten the reach too.
	squeeze                           int
	reach, levelDistance, mapDistance float64
	wishes                            []float32 // for each patch, a level whose fraction is its blend
	bytes                             int       // held
	sizes                             [parts][mostLevels]average

	// Easing off rests on estimates. If it has to be undone, it is not tried again near the same place.
	eased   bool
	easedAt mgl64.Vec3
	least   int // squeeze
}

// average is the size of the recent pieces of one part and level. It is geometric, so that one
// huge piece is not expected of every patch.
type average struct {
	count, bytes int
	log          float64
}

func (a *average) add(bytes int) {
	const recent = 256
	a.count = min(a.count+1, recent)
	a.log += (math.Log(float64(bytes)) - a.log) / float64(a.count)
	a.bytes = int(math.Round(math.Exp(a.log)))
}

// estimate returns the bytes of a piece that a slot does not hold.
func (m *Manager) estimate(s *slot, part tileset.Part, level int) int {
	if s.refused(level) {
		return s.refusedBytes
	}
	return m.sizes[part][level].bytes
}

const (
	squeezesOfDetail = 8
	mostSqueeze      = 34
)

func (m *Manager) guessSizes() {
	for level := range m.levels {
		if tile := (geomip.Tile{Cells: m.layout.Region(m.layout.Patches().Min).Size(), Level: level}); !m.layout.Meshes {
			m.sizes[tileset.GroundPart][level].add(4 * tile.Size().X * tile.Size().Y)
		}
	}
}

// chooseDetail sets the reach and each patch's wanted levels, with the least squeeze that fits the
// memory cap. It changes by a few steps a frame at most.
func (m *Manager) chooseDetail() {
	if m.view.Eye.Sub(m.easedAt).Len() > m.reach/2 {
		m.eased, m.least = false, 0
	}
	if m.squeeze > m.least && m.want(m.squeeze-1) <= m.settings.Memory/10*9 {
		m.squeeze, m.eased, m.easedAt = m.squeeze-1, true, m.view.Eye
		return
	}
	for most := min(m.squeeze+2, mostSqueeze); m.want(m.squeeze) > m.settings.Memory && m.squeeze < most; {
		if m.squeeze++; m.eased {
			m.least = m.squeeze
		}
	}
}

// want sets the reach and the wanted levels for a squeeze, and returns the bytes that they need.
func (m *Manager) want(squeeze int) (bytes int) {
	m.reach = m.fullReach() * math.Pow(0.85, float64(max(squeeze-squeezesOfDetail, 0)))
	load, _ := m.margins(m.reach)
	// Maps are a level ahead, so that a renderer can fade them in and still be sharp.
	m.mapDistance = m.settings.LevelDistance * math.Exp2(1-float64(squeeze)/2)
	m.levelDistance = min(m.settings.LevelDistance, m.mapDistance)
	parallel.Resize(&m.wishes, len(m.patches))
	for i := range m.patches {
		p := &m.patches[i]
		wish := max(levelAt(p.distance/m.levelDistance), float32(m.settings.Finest))
		m.wishes[i] = min(wish, float32(m.levels-1), m.walkersLevel(p))
	}
	morph.Spread(m.wishes, m.window.Dx())
	for i := range m.patches {
		p := &m.patches[i]
		if p.kept = p.present && p.gap <= load; !p.kept {
			continue
		}
		ground, maps := &p.slots[tileset.GroundPart], &p.slots[tileset.MapsPart]
		if ground.wanted, maps.wanted = int(m.wishes[i]), m.mapLevel(p); m.layout.Meshes {
			ground.wanted = m.meshLevel(p)
		}
		for part := range parts {
			if s := &p.slots[part]; s.suits() {
				bytes += s.bytes
			} else if p.has(part) {
				bytes += m.estimate(s, part, s.wanted)
			}
		}
	}
	return bytes
}

// suits reports whether the slot holds what loading the wanted level would give.
func (s *slot) suits() bool {
	return s.piece != nil && (s.piece.Level == s.wanted || s.piece.Level > s.wanted && s.piece.Maps != nil && s.piece.Maps.Whole)
}

// levelAt returns the level for a distance, which is in units of that to level 1. Ground blends over
// the last quarter of each level's distance, since until then blending would lose detail and save nothing.
func levelAt(distance float64) float32 {
	if distance <= 0.5 {
		return 0
	} else if distance >= 1<<mostLevels {
		return mostLevels
	}
	share, level := math.Frexp(distance) // from a half to 1
	return float32(level) + max(4*float32(share)-3, 0)
}

// walkersLevel returns the coarsest that a patch may be for a walker: level 0, unblended, within half a patch.
func (m *Manager) walkersLevel(p *patch) float32 {
	if !m.view.Walking {
		return mostLevels
	}
	return float32(min(max(p.gap/max(m.patchMetres())-0.5, 0), mostLevels))
}

// mapLevel goes by distance, and not by the ground's level: what a walker or a neighbour adds to that
// no squeeze can take away, and maps may be a hundred times as large.
func (m *Manager) mapLevel(p *patch) int {
	finest := min(m.settings.Finest, int(m.walkersLevel(p))) - 1
	return min(max(int(levelAt(p.distance/m.mapDistance)), finest), m.levels-1)
}

// meshLevel returns the coarsest level whose error is small enough from where it is seen. By default
// that is two pixels of a picture 1080 high.
func (m *Manager) meshLevel(p *patch) int {
	const cellsAtLevelDistance, slack = 0.2, 1.25
	if m.walkersLevel(p) == 0 {
		return 0
	}
	last := m.levelsOf(p, tileset.GroundPart) - 1
	within := func(metres float64) int {
		level := last
		for level > m.settings.Finest && p.Errors[level] > metres {
			level--
		}
		return level
	}
	tolerance := cellsAtLevelDistance * cellMetres(&m.layout) * p.distance / m.levelDistance
	// An error too small to see can lift a whole shallow bay out of the sea. A memory squeeze comes first.
	if l := &m.layout; l.Water && m.levelDistance == m.settings.LevelDistance && p.box.Max[1] >= l.SeaLevel {
		if depth := l.SeaLevel - max(p.box.Min[1], l.Heights.Low); depth > 0 {
			tolerance = min(tolerance, depth/2)
		}
	}
	level := within(tolerance)
	if held := p.ground(); held != nil { // so that an eye on a boundary does not swap two levels to and fro
		return min(max(held.Level, within(tolerance/slack)), level)
	}
	return level
}
