package stream

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
)

// View is where the terrain is seen from.
type View struct {
	Eye     mgl64.Vec3
	Frustum mesh.Frustum // the zero value holds everything
	Walking bool         // asks for level 0 around the eye, whatever the settings
}

// Frame is what a renderer must do, in this order: Free, Upload, Draws. It is valid until the
// manager's next update, and none may be skipped.
type Frame struct {
	// Every piece is uploaded once before it is drawn, and freed once. Those that hold props are here too.
	Free, Upload []*tileset.Piece
	Draws        []Draw // nearest first
	// Reach is how far ground is drawn, in metres over it: the view distance, unless that is too much.
	// Fog should be whole there, since patches appear without a fade.
	Reach float64
	// MapDistance is the metres to where level 1 of the maps begins: twice [Settings.LevelDistance], or less
	// under the memory cap. Each further level begins twice as far away.
	MapDistance float64
	Messages    []string // new problems, a sentence each
	Complete    bool     // every patch in view is drawn, if only coarsely, or has failed
	Settled     bool     // nothing is loading or blending
	Counters
}

// Counters describes a frame.
type Counters struct {
	Batches, Triangles int
	Patches            int  // that hold ground, in view or not
	Bytes              int  // of the pieces held; within [Settings.Memory], unless that has just been lowered
	SourceBytes        int  // that the source keeps besides, if it has a method Bytes to say so
	Pending            int  // loads that are under way or waiting
	Faulty             int  // patches within reach that lack something, after a failed load
	Limited            bool // the memory cap is costing detail or distance
}

// Draw is one patch, and one batch.
type Draw struct {
	Index image.Point
	Cells image.Rectangle // see [tileset.Layout.Region]
	Box   mesh.Box        // holds it
	// Ground has a mesh to draw as it is, or a tile. For a tile, draw the indices of Level of the manager's
	// grid, with vertices at [geomip.Tile.Vertex] of Level and Blend, counted from Cells.Min.
	Ground *tileset.Piece
	Level  int
	Blend  geomip.Blend
	// Maps is nil until they arrive, and for meshes without any.
	Maps *tileset.Piece
}

// placed is a patch's place in the window, and its distance.
type placed struct {
	i        int
	distance float64
}

// describe fills in the frame's draws, and the counters that go with them.
func (m *Manager) describe() {
	f := &m.frame
	clear(f.Draws)
	f.Draws, f.Reach, f.Complete, m.order = f.Draws[:0], m.reach, true, m.order[:0]
	f.MapDistance = m.mapDistance
	f.Counters = Counters{Bytes: m.bytes, Limited: m.squeeze > 0}
	if counted, ok := m.source.(interface{ Bytes() int }); ok {
		f.SourceBytes = counted.Bytes()
	}
	for i := range m.patches {
		p := &m.patches[i]
		if p.ground() != nil {
			f.Patches++
		}
		if p.faulty() {
			f.Faulty++
		}
		switch {
		case !p.inView:
		case p.shown:
			m.order = append(m.order, placed{i, p.distance})
		case p.ground() != nil || p.slots[tileset.GroundPart].failed != 1<<m.levelsOf(p, tileset.GroundPart)-1:
			f.Complete = false
		}
	}
	slices.SortFunc(m.order, func(a, b placed) int { return cmp.Or(cmp.Compare(a.distance, b.distance), a.i-b.i) })
	for _, next := range m.order {
		p := &m.patches[next.i]
		d := Draw{Index: p.index, Cells: m.layout.Region(p.index), Box: p.box, Ground: p.ground(), Maps: p.slots[tileset.MapsPart].piece}
		if m.layout.Meshes {
			d.Level, f.Triangles = d.Ground.Level, f.Triangles+len(d.Ground.Mesh.Indices)/3
		} else {
			d.Level, d.Blend = m.morph.Level(next.i), m.morph.Blend(next.i)
			f.Triangles += m.grid.Triangles(d.Level)
		}
		f.Draws = append(f.Draws, d)
	}
	f.Batches = len(f.Draws)
}
