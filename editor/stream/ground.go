package stream

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
)

// groundAt returns the piece held at the point of the terrain nearest to (x, z), or nil.
func (m *Manager) groundAt(x, z float64) *tileset.Piece {
	index, all := m.indexAt(x, z), m.layout.Patches()
	index = image.Pt(min(max(index.X, all.Min.X), all.Max.X-1), min(max(index.Y, all.Min.Y), all.Max.Y-1))
	if i := m.place(index); i >= 0 {
		return m.patches[i].ground()
	}
	return nil
}

// LevelAt returns the level that [Manager.Ground] answers from at (x, z), or false if no ground is held there.
func (m *Manager) LevelAt(x, z float64) (level int, ok bool) {
	if piece := m.groundAt(x, z); piece != nil {
		return piece.Level, true
	}
	return 0, false
}

// Ground returns the height and the upward unit normal of the triangle under (x, z), at the finest level
// held. Outside the terrain it answers for the nearest point of the border. Where no ground is held it
// is level, at the bottom of the layout's heights.
func (m *Manager) Ground(x, z float64) (height float64, normal mgl64.Vec3) {
	piece := m.groundAt(x, z)
	switch {
	case piece == nil:
		return m.layout.Heights.Low, mgl64.Vec3{0, 1, 0}
	case piece.Mesh != nil:
		return piece.Mesh.Ground(x, z)
	}
	l := &m.layout
	first := piece.Index.Mul(l.Patch)
	height, east, south := piece.Tile.Ground((x-l.Origin[0])/l.Spacing.X-float64(first.X), (z-l.Origin[2])/l.Spacing.Z-float64(first.Y))
	return height, mgl64.Vec3{-east / l.Spacing.X, 1, -south / l.Spacing.Z}.Normalize()
}

// Corner returns the terrain's north-west corner.
func (m *Manager) Corner() (x, z float64) {
	corner := m.layout.Position(m.layout.Cells.Min)
	return corner[0], corner[2]
}

// Extent returns the terrain's size in metres.
func (m *Manager) Extent() (x, z float64) {
	return float64(m.layout.Cells.Dx()) * m.layout.Spacing.X, float64(m.layout.Cells.Dy()) * m.layout.Spacing.Z
}

// Spacing returns the distance between samples.
func (m *Manager) Spacing() mesh.Spacing { return m.layout.Spacing }
