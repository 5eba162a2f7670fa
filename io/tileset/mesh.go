package tileset

import (
	"errors"
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// furthest bounds every length that a file gives, in metres, far inside what float32 can hold.
const furthest = 1e12

var errNotFinite = errors.New("it holds a number that is not a usable length")

func usable[T float32 | float64](values ...T) bool {
	for _, v := range values {
		if !(v >= -furthest && v <= furthest) {
			return false
		}
	}
	return true
}

// Vertex is six floats with no padding.
type Vertex struct{ Position, Normal mgl32.Vec3 }

// Mesh is one level of a patch, with its skirt if it has one.
type Mesh struct {
	Origin   mgl64.Vec3 // is added to every position
	Vertices []Vertex
	Indices  []uint32 // three a triangle, counter-clockwise from the front

	low, high mgl32.Vec3
	// The triangles that face up and reach into bin i, of bins x bins over the mesh, start at the
	// indices members[starts[i]:starts[i+1]].
	bins            int
	starts, members []uint32
}

// NewMesh checks triangles, and keeps them.
func NewMesh(origin mgl64.Vec3, vertices []Vertex, indices []uint32) (*Mesh, error) {
	if len(indices) == 0 || len(indices)%3 != 0 {
		return nil, errors.New("it has no whole number of triangles")
	}
	for _, index := range indices {
		if int(index) >= len(vertices) {
			return nil, errors.New("a triangle names a vertex that is not there")
		}
	}
	m := &Mesh{Origin: origin, Vertices: vertices, Indices: indices, low: vertices[0].Position, high: vertices[0].Position}
	for i := range vertices {
		v := &vertices[i]
		if !usable(v.Position[:]...) || !usable(v.Normal[:]...) || !usable(origin[:]...) {
			return nil, errNotFinite
		}
		for axis, p := range v.Position {
			m.low[axis], m.high[axis] = min(m.low[axis], p), max(m.high[axis], p)
		}
	}
	const trianglesPerBin = 8
	for m.bins = 1 + int(math.Sqrt(float64(len(indices)/3/trianglesPerBin))); !m.fillBins(); {
		m.bins /= 2
	}
	if len(m.members) == 0 {
		return nil, errors.New("none of its triangles faces up")
	}
	return m, nil
}

// Heights returns the lowest and highest heights.
func (m *Mesh) Heights() mesh.Range {
	return mesh.Range{Low: m.Origin[1] + float64(m.low[1]), High: m.Origin[1] + float64(m.high[1])}
}

func (m *Mesh) bytes() int {
	return len(m.Vertices)*int(unsafe.Sizeof(Vertex{})) + 4*(len(m.Indices)+len(m.starts)+len(m.members))
}

func (m *Mesh) corners(first uint32) (a, b, c mgl64.Vec3) {
	at := func(i uint32) mgl64.Vec3 { return widen(m.Vertices[m.Indices[i]].Position) }
	return at(first), at(first + 1), at(first + 2)
}

// turn is twice the area of a triangle seen from above, and positive if it faces up.
func turn(a, b, c mgl64.Vec3) float64 {
	return float64((b[2]-a[2])*(c[0]-a[0])) - float64((b[0]-a[0])*(c[2]-a[2]))
}

func (m *Mesh) bin(x, z float64) image.Point {
	along := func(v float64, axis int) int {
		low := float64(m.low[axis])
		return min(int((v-low)/(float64(m.high[axis])-low)*float64(m.bins)), m.bins-1)
	}
	return image.Pt(along(x, 0), along(z, 2))
}

// fillBins gives up if long triangles would make the lists much larger than the mesh.
func (m *Mesh) fillBins() bool {
	most, total := 4*len(m.Indices), 0
	each := func(visit func(bin int, first uint32)) {
		for first := uint32(0); int(first) < len(m.Indices) && total <= most; first += 3 {
			a, b, c := m.corners(first)
			if turn(a, b, c) <= 0 {
				continue
			}
			from, to := m.bin(min(a[0], b[0], c[0]), min(a[2], b[2], c[2])), m.bin(max(a[0], b[0], c[0]), max(a[2], b[2], c[2]))
			for z := from.Y; z <= to.Y; z++ {
				for x := from.X; x <= to.X; x++ {
					visit(z*m.bins+x, first)
				}
			}
		}
	}
	m.starts = make([]uint32, m.bins*m.bins+1)
	each(func(bin int, _ uint32) { m.starts[bin]++; total++ })
	if total > most {
		return false
	}
	for i := 1; i < len(m.starts); i++ {
		m.starts[i] += m.starts[i-1]
	}
	m.members = make([]uint32, total)
	each(func(bin int, first uint32) { m.starts[bin]--; m.members[m.starts[bin]] = first })
	return true
}

// Ground returns the height and the upward unit normal of the triangle under (x, z). Outside the
// mesh it answers for the nearest point of the border.
func (m *Mesh) Ground(x, z float64) (height float64, normal mgl64.Vec3) {
	p := mgl64.Vec3{x, 0, z}.Sub(m.Origin)
	for _, axis := range [...]int{0, 2} {
		if !(p[axis] > float64(m.low[axis])) { // or not a number
			p[axis] = float64(m.low[axis])
		}
		p[axis] = min(p[axis], float64(m.high[axis]))
	}
	at := m.bin(p[0], p[2])
	bin, best := at.Y*m.bins+at.X, math.Inf(-1)
	height, normal = m.Heights().Low, mgl64.Vec3{0, 1, 0}
	// The triangle that p is furthest inside, so that rounding on an edge cannot lose it.
	for _, first := range m.members[m.starts[bin]:m.starts[bin+1]] {
		a, b, c := m.corners(first)
		shares := mgl64.Vec3{turn(p, b, c), turn(a, p, c), turn(a, b, p)}.Mul(1 / turn(a, b, c))
		if inside := min(shares[0], shares[1], shares[2]); inside > best {
			best, height, normal = inside, m.Origin[1]+shares.Dot(mgl64.Vec3{a[1], b[1], c[1]}), b.Sub(a).Cross(c.Sub(a))
		}
	}
	return height, normal.Normalize()
}
