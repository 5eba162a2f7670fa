package stream

import (
	"image"

	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
)

// scenery is the props of the patches held.
type scenery struct {
	world        *props.World
	placements   []props.Placement              // as the world has them
	placed       map[image.Point]*tileset.Piece // where they come from
	travelled    map[string]*tileset.Piece      // by route, the piece whose copy of its props is placed
	models       map[string]*model.Model
	propsChanged bool
}

// Props returns the props within reach, standing on the ground as it is now held. It is always the same
// world: call this after each update to bring it up to date, and then tick it with [Manager.Wind].
// Models are read with the patches, so it never waits for a file. Some props may linger beyond [Frame.Reach].
func (m *Manager) Props() *props.World {
	if m.world == nil {
		m.models, m.placed = map[string]*model.Model{}, map[image.Point]*tileset.Piece{}
		m.travelled = map[string]*tileset.Piece{}
		m.world = props.NewWorld(func(name string) (*model.Model, error) { return m.models[name], nil })
		m.world.SetSea(m.layout.SeaLevel, m.layout.Water)
		m.world.SetGround(m, mesh.Box{})
		routes := make([]props.Route, len(m.layout.Routes))
		for i, route := range m.layout.Routes {
			routes[i] = props.Route(route)
		}
		m.world.SetRoutes(routes)
	}
	if m.propsChanged {
		m.placeProps()
		m.propsChanged = false
	}
	for i := range m.patches {
		if p := &m.patches[i]; p.moved {
			m.world.SetGround(m, p.box)
			p.moved = false
		}
	}
	return m.world
}

// Wind returns the source's.
func (m *Manager) Wind() props.Wind { return props.Wind(m.layout.Wind) }

// placeProps adds the props that have arrived. Removing any has the world index them all anew, so
// those that have gone out of reach stay until they are a fifth of the whole.
func (m *Manager) placeProps() {
	staying, again := 0, false
	for piece := range m.propPieces {
		if placed := m.placed[piece.Index]; placed == piece {
			staying += len(piece.Props)
		} else if placed != nil {
			again = true
		}
	}
	if again || len(m.placements)-staying > staying/4 {
		m.placements = m.placements[:0]
		clear(m.placed)
		clear(m.travelled)
	}
	mended := false
	for piece := range m.propPieces {
		if m.placed[piece.Index] == piece {
			continue
		}
		m.placed[piece.Index] = piece
		for _, p := range piece.Props {
			if p.Route != "" {
				if first := m.travelled[p.Route]; first != nil && first != piece {
					continue
				}
				m.travelled[p.Route] = piece
			}
			if known := m.models[p.Name]; known == nil || known.Placeholder && !p.Model.Placeholder {
				m.models[p.Name], mended = p.Model, mended || known != nil
			}
			m.placements = append(m.placements, props.Placement{
				Model: p.Name, X: p.Position[0], Z: p.Position[2], Lift: p.Lift, Yaw: p.Yaw, Scale: p.Scale,
				Collision: props.Collision(p.Collision), Floats: p.Floats, Route: p.Route, Speed: p.Speed,
			})
		}
	}
	if m.world.SetPlacements(m.placements); mended {
		m.world.Reload()
	}
}

func (m *Manager) propPieces(yield func(*tileset.Piece) bool) {
	for i := range m.patches {
		if piece := m.patches[i].slots[tileset.PropsPart].piece; piece != nil && len(piece.Props) > 0 && !yield(piece) {
			return
		}
	}
}
