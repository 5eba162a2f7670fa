package stream

import (
	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
)

// scenery is the props of the patches held.
type scenery struct {
	world        *props.World
	models       map[string]*model.Model
	propsChanged bool
}

// Props returns the props within reach, standing on the ground as it is now held. It is always the same
// world: call this after each update to bring it up to date, and then tick it with [Manager.Wind].
// Models are read with the patches, so it never waits for a file.
func (m *Manager) Props() *props.World {
	if m.world == nil {
		m.models = map[string]*model.Model{}
		m.world = props.NewWorld(func(name string) (*model.Model, error) { return m.models[name], nil })
		m.world.SetSea(m.layout.SeaLevel, m.layout.Water)
		m.world.SetGround(m, mesh.Box{})
	}
	if m.propsChanged {
		m.world.SetPlacements(m.placements())
		m.propsChanged = false
	}
	for i := range m.patches {
		p := &m.patches[i]
		if p.moved && p.slots[tileset.PropsPart].piece != nil {
			m.world.SetGround(m, p.box)
		}
		p.moved = false
	}
	return m.world
}

// Wind returns the source's.
func (m *Manager) Wind() props.Wind { return props.Wind(m.layout.Wind) }

func (m *Manager) placements() (all []props.Placement) {
	replaced := false
	for i := range m.patches {
		piece := m.patches[i].slots[tileset.PropsPart].piece
		if piece == nil {
			continue
		}
		for _, p := range piece.Props {
			if known := m.models[p.Name]; known == nil || known.Placeholder && !p.Model.Placeholder {
				m.models[p.Name], replaced = p.Model, replaced || known != nil
			}
			all = append(all, props.Placement{
				Model: p.Name, X: p.Position[0], Z: p.Position[2], Lift: p.Lift, Yaw: p.Yaw, Scale: p.Scale,
				Collision: props.Collision(p.Collision), Floats: p.Floats,
			})
		}
	}
	if replaced {
		m.world.Reload()
	}
	return all
}
