package roam

import (
	"image"
	"iter"
	"math/bits"

	"terrain-editor/mesh"
)

// Vertex is a corner of the mesh, laid out for upload. It is drawn at
// Height + mix(From, To, clamp((Clock-Start)/[MorphSeconds], 0, 1)).
// All triangles at a corner share its Vertex, so sliding it opens no crack.
type Vertex struct {
	X, Z     float32 // in samples; may lie beyond the terrain, where the viewer clips
	Height   float32
	From, To float32 // metres above Height
	Start    float32 // seconds on [Mesh.Clock]
}

// Detail describes one triangle, laid out for upload.
type Detail struct {
	Variance float32 // metres
	Depth    float32 // splits since the root
}

// Mesh is a crack-free triangulation that follows a view from frame to frame.
// It is not safe for concurrent use.
type Mesh struct {
	surface  mesh.Surface
	variance *Variance
	last     image.Point // the south-east sample
	spacing  point       // between samples

	// These three are indexed by id.
	diamonds []diamond
	vertices []Vertex
	due      []float32 // the odometer reading at which a queued diamond's priority goes stale
	free     []id

	// These three are indexed by triangle.
	indices [][3]uint32
	details []Detail
	owners  []half

	splits, merges queue
	fading         []id // may still list diamonds that have stopped fading
	fadingCount    int
	pending        []id // visit's work list

	changedVertices, changedTriangles changeSet

	view     View
	limits   Limits
	scorer   scorer
	odometer float32 // metres that the eye has travelled
	clock    float32
	stillAt  float32 // when the last slide ends
	frame    uint32
	epoch    uint32 // counts changes of view, limits and ground
	edited   bool
	steps    int // since the time was last read
	stats    Stats
}

// NewMesh returns the coarsest mesh of a terrain, and panics if variance is of one of another size.
// It goes on reading both, so nothing may change them while one of its methods runs.
func NewMesh(surface mesh.Surface, variance *Variance) *Mesh {
	if err := variance.checkSize(surface); err != nil {
		panic(err)
	}
	m := &Mesh{surface: surface, variance: variance, last: surface.Size().Sub(image.Pt(1, 1)), frame: 1, epoch: 1}
	m.spacing = point{x: float32(surface.Spacing().X), z: float32(surface.Spacing().Z)}
	m.plantRoot()
	return m
}

// plantRoot discards the mesh, keeping its memory, and starts again from the root square.
func (m *Mesh) plantRoot() {
	m.diamonds, m.vertices, m.due, m.free = m.diamonds[:0], m.vertices[:0], m.due[:0], m.free[:0]
	m.indices, m.details, m.owners = m.indices[:0], m.details[:0], m.owners[:0]
	m.splits, m.merges, m.fading, m.fadingCount = queue{}, queue{}, m.fading[:0], 0
	m.stillAt = m.clock

	side := m.variance.side
	m.allocate(image.Point{}) // none
	var corners [4]id
	for i, at := range [4]image.Point{{0, 0}, {0, side}, {side, side}, {side, 0}} {
		corners[i] = m.allocate(at)
		m.placeVertex(corners[i])
	}
	m.allocate(image.Pt(side/2, side/2)) // root
	d := &m.diamonds[root]
	d.corners, d.level, d.shown = corners, m.rootLevel(), m.frame
	d.variance = m.variance.Bound(side/2, side/2)
	m.enclose(root)
	for s := range uint8(2) {
		d.culling[s] = m.scorer.cull(d, 0)
		m.addTriangle(half{root, s})
	}
	m.enqueue(root, leaf)
}

func (m *Mesh) rootLevel() uint8 { return uint8(2 * bits.TrailingZeros(uint(m.variance.side))) }

// Vertices returns the vertex array, in which many entries are unused.
// Like Indices and Details, it belongs to the mesh and is valid until the mesh next changes.
func (m *Mesh) Vertices() []Vertex { return m.vertices }

// Indices returns the triangles, as indices into Vertices, wound to face up.
func (m *Mesh) Indices() [][3]uint32 { return m.indices }

// Details returns one entry for each triangle.
func (m *Mesh) Details() []Detail { return m.details }

// Clock returns the time against which vertices slide, in seconds. Now and then an update winds it
// back, along with every [Vertex.Start].
func (m *Mesh) Clock() float32 { return m.clock }

// MaxDepth returns the [Detail.Depth] of the finest triangles.
func (m *Mesh) MaxDepth() int { return int(m.rootLevel()) }

// TakeVertexChanges yields half-open ranges of Vertices that hold every one changed since it was last yielded.
func (m *Mesh) TakeVertexChanges() iter.Seq2[int, int] {
	return m.changedVertices.take(len(m.vertices))
}

// TakeTriangleChanges does the same for Indices and Details.
func (m *Mesh) TakeTriangleChanges() iter.Seq2[int, int] {
	return m.changedTriangles.take(len(m.indices))
}

func (m *Mesh) addTriangle(h half) {
	d := &m.diamonds[h.diamond]
	slot := len(m.indices)
	d.slots[h.side] = int32(slot)
	a, apex, b := d.triangle(h.side)
	m.indices = append(m.indices, [3]uint32{uint32(a), uint32(apex), uint32(b)})
	m.details = append(m.details, Detail{d.variance, float32(m.rootLevel() - d.level)})
	m.owners = append(m.owners, h)
	m.changedTriangles.add(slot)
}

// removeTriangle fills the gap with the last triangle, so that one call draws them all.
func (m *Mesh) removeTriangle(h half) {
	slot, last := m.diamonds[h.diamond].slots[h.side], len(m.indices)-1
	moved := m.owners[last]
	m.indices[slot], m.details[slot], m.owners[slot] = m.indices[last], m.details[last], moved
	m.diamonds[moved.diamond].slots[moved.side] = slot
	m.indices, m.details, m.owners = m.indices[:last], m.details[:last], m.owners[:last]
	m.changedTriangles.add(int(slot))
}

// changeSet remembers which runs of an array were written.
type changeSet []bool

const changeRun = 16

func (c *changeSet) add(index int) {
	for len(*c) <= index/changeRun {
		*c = append(*c, false)
	}
	(*c)[index/changeRun] = true
}

func (c changeSet) take(length int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for run := 0; run < len(c); run++ {
			from := run * changeRun
			for ; run < len(c) && c[run]; run++ {
				c[run] = false
			}
			if to := min(run*changeRun, length); from < to && !yield(from, to) {
				return
			}
		}
	}
}
