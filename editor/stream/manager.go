// Package stream keeps the patches of a terrain around a moving eye, and tells a renderer what to
// upload, draw and free. It needs neither OpenGL nor the editor. docs/streaming.md describes it.
package stream

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/bits"

	"terrain-editor/editor/stream/internal/morph"
	"terrain-editor/editor/stream/internal/queue"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/geomip"
)

const (
	mostLevels = 16
	// levelsPerSecond is the fastest that ground blends.
	levelsPerSecond = 3
)

// Manager holds the patches within reach of an eye. It belongs to one goroutine, and loads on others.
type Manager struct {
	source   tileset.Source
	layout   tileset.Layout
	grid     geomip.Grid
	levels   int
	settings Settings
	view     View
	clock    float64 // seconds of all updates
	frame    Frame

	window         image.Rectangle // of columns and rows
	patches, spare []patch         // row by row
	order          []placed
	morph          *morph.Field

	detail
	loader
	reporter
	scenery
}

// New returns a manager that holds nothing yet. It must be closed before its source is.
func New(source tileset.Source, settings Settings) (*Manager, error) {
	m := &Manager{source: source, layout: source.Layout()}
	err := m.layout.Spacing.Check()
	if err == nil && (!m.layout.Meshes || m.layout.Patch < 1) {
		m.grid, err = geomip.NewGrid(m.layout.Patch)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot stream the source: %w", err)
	}
	if err := m.SetSettings(settings); err != nil {
		return nil, err
	}
	m.levels = min(bits.Len(uint(m.layout.Patch-1))+1, mostLevels)
	m.morph, m.queue = morph.New(m.levels), queue.New(source)
	m.guessSizes()
	return m, nil
}

// Close stops loading. The renderer must free what it still holds.
func (m *Manager) Close() { m.queue.Close() }

// Layout returns the source's.
func (m *Manager) Layout() tileset.Layout { return m.layout }

// Grid returns the vertices and indices that draw height tiles. It means nothing for meshes.
func (m *Manager) Grid() geomip.Grid { return m.grid }

// Settings returns those in force.
func (m *Manager) Settings() Settings { return m.settings }

// SetSettings takes effect from the next update. The ground blends to what they ask for.
func (m *Manager) SetSettings(settings Settings) error {
	if err := settings.Check(); err != nil {
		return err
	}
	if settings != m.settings {
		m.settings, m.eased, m.least = settings, false, 0
	}
	return nil
}

// Update takes in what has arrived, asks for what is missing, and returns the frame for a view so many
// seconds after the last. It never waits for a load. An eye that is not finite stays where it was.
func (m *Manager) Update(view View, seconds float64) *Frame {
	if !(seconds > 0) || math.IsInf(seconds, 0) {
		seconds = 0
	}
	m.clock += seconds
	m.beginFrame()
	m.step(view, float32(min(seconds*levelsPerSecond, 1)))
	return &m.frame
}

// Settle is an Update that waits until all that the view needs has arrived, and skips the blending: for a
// loading screen, a jump or a screenshot. If ctx ends first, the frame is as far as it got, and must still be used.
func (m *Manager) Settle(ctx context.Context, view View) (*Frame, error) {
	m.beginFrame()
	for m.step(view, 1); !m.frame.Settled; m.step(view, 1) {
		if m.awaited > 0 && len(m.arrived) == 0 {
			select {
			case <-m.queue.Progress():
			case <-ctx.Done():
			}
		}
		if err := ctx.Err(); err != nil {
			return &m.frame, err
		}
	}
	return &m.frame, nil
}

func (m *Manager) beginFrame() {
	f := &m.frame
	clear(f.Free)
	clear(f.Upload)
	f.Free, f.Upload, f.Messages = f.Free[:0], f.Upload[:0], f.Messages[:0]
}

// step adds to the frame's uploads, frees and messages, and replaces the rest.
func (m *Manager) step(view View, blend float32) {
	if length := view.Eye.Len(); math.IsNaN(length) || math.IsInf(length, 0) {
		view.Eye = m.view.Eye
	}
	m.view = view
	squeeze, bytes, crowded := m.squeeze, m.bytes, m.crowded
	m.collect()
	m.moveWindow()
	m.measure()
	m.chooseDetail()
	m.dropStale()
	took := m.takeArrivals()
	blended := m.blend(blend)
	m.describe()
	m.request()
	// Whatever has changed may give the next step something to do.
	m.frame.Settled = blended && !took && m.frame.Pending == 0 && m.squeeze == squeeze && m.bytes == bytes && m.crowded == crowded
}

// blend moves the levels that are drawn towards those wanted, and reports whether they are there.
func (m *Manager) blend(by float32) (arrived bool) {
	arrived = true
	if !m.layout.Meshes {
		for i := range m.patches {
			p := &m.patches[i]
			want := morph.Want{Level: m.wishes[i], Shown: p.shown}
			if ground := p.ground(); ground != nil {
				want.Finest = ground.Level
			} else if p.kept && p.slots[tileset.GroundPart].failed == 0 {
				// Until it has ground it is as coarse as its neighbours allow, which is the level to load.
				want.Level = min(float32(m.levels-1), m.walkersLevel(p))
			}
			m.morph.Ask(i, want)
		}
		arrived = m.morph.Step(by)
	}
	for i := range m.patches {
		p := &m.patches[i]
		p.shown = p.ground() != nil && (m.layout.Meshes || m.morph.Level(i) >= p.ground().Level)
		p.inView = p.present && p.gap <= m.reach && !m.view.Frustum.Excludes(p.box)
	}
	return arrived
}
