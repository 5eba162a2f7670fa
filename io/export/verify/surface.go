package verify

import (
	"image"
	"math"
	"slices"

	"terrain-editor/mesh/parallel"
)

// surface checks one model. Once its vertices are known to be samples, all geometry is done in
// whole numbers, and is exact.
type surface struct {
	*manifest
	found  *findings
	name   string
	region image.Rectangle
	model  *model

	points []image.Point // each vertex's sample, from the patch's north-west corner
	first  []uint32      // each vertex's first twin: the earliest vertex on its sample
	owner  []uint32      // for each sample, one more than its first vertex; all zero between uses
	starts []uint32      // the edges that leave vertex v end at ends[starts[v]:starts[v+1]]
	ends   []uint32
	border [4][]uint32 // the vertices along each side, in no order
}

func (s *surface) fail(format string, args ...any) { s.found.add(s.name, format, args...) }

// at names a vertex by its sample in the whole terrain.
func (s *surface) at(vertex uint32) string { return place(s.points[vertex].Add(s.region.Min)) }

func (s *surface) height(vertex uint32) float32 { return s.model.surface.positions[3*vertex+1] }

// locate returns the sample of the patch on which a position lies, or reports that there is none.
func (s *surface) locate(position []float32) (local image.Point, ok bool) {
	x, z := float64(position[0])+s.model.translation[0], float64(position[2])+s.model.translation[2]
	column, row := (x-s.Offset[0])/s.Spacing[0], (z-s.Offset[2])/s.Spacing[1]
	nearX, nearZ := math.Floor(column+0.5), math.Floor(row+0.5)
	r := s.region
	switch {
	case !(math.Abs(float64(position[1]))+math.Abs(column)+math.Abs(row) < math.MaxFloat64):
		s.fail("a vertex is not finite: %v", position)
	case nearX < float64(r.Min.X) || nearX >= float64(r.Max.X) || nearZ < float64(r.Min.Y) || nearZ >= float64(r.Max.Y):
		s.fail("the vertex at x %.7g, z %.7g m, near sample (%.0f, %.0f), lies outside the patch", x, z, nearX, nearZ)
	case math.Abs(column-nearX)*s.Spacing[0] > rounding(x, s.Offset[0]) || math.Abs(row-nearZ)*s.Spacing[1] > rounding(z, s.Offset[2]):
		s.fail("the vertex at x %.7g, z %.7g m lies off its sample, (%.0f, %.0f)", x, z, nearX, nearZ)
	default:
		return image.Pt(int(nearX), int(nearZ)).Sub(r.Min), true
	}
	return image.Point{}, false
}

// placeVertices finds each vertex's sample, and joins vertices that share one.
func (s *surface) placeVertices(origin [3]float64) bool {
	before := s.found.count
	for axis, got := range s.model.translation {
		if s.model.placed && float32(got) != float32(origin[axis]) {
			s.fail("its node is at %v, and the patch's origin is %v", s.model.translation, origin)
			return false
		}
	}
	positions := s.model.surface.positions
	points, first := parallel.Resize(&s.points, len(positions)/3), parallel.Resize(&s.first, len(positions)/3)
	width := s.region.Dx()
	if len(s.owner) < width*s.region.Dy() {
		s.owner = make([]uint32, width*s.region.Dy())
	}
	for v := range uint32(len(points)) {
		var ok bool
		if points[v], ok = s.locate(positions[3*v:][:3]); !ok {
			continue
		}
		owner := &s.owner[points[v].Y*width+points[v].X]
		if *owner == 0 {
			*owner = v + 1
		}
		if first[v] = *owner - 1; s.height(v) != s.height(first[v]) {
			s.fail("sample %s has two vertices, at heights %v and %v m", s.at(v), s.height(first[v]), s.height(v))
		}
	}
	for _, p := range points {
		s.owner[p.Y*width+p.X] = 0
	}
	return s.found.count == before
}

// checkShading expects texture coordinates to stop at the centres of the outer pixels of a texture, if its size is given.
func (s *surface) checkShading(texture image.Point) {
	p := &s.model.surface
	if len(p.normals) == 0 || len(p.uvs) == 0 {
		s.fail("it lacks normals or texture coordinates")
		return
	}
	off := func(got float32, sample, samples, pixels int) float64 {
		want := float64(sample) / float64(samples-1)
		if pixels > 0 {
			want = min(max(want, 0.5/float64(pixels)), 1-0.5/float64(pixels))
		}
		return math.Abs(float64(got) - want)
	}
	for v, point := range s.points {
		n, uv := p.normals[3*v:][:3], p.uvs[2*v:][:2]
		if !(math.Abs(float64(n[0]*n[0]+n[1]*n[1]+n[2]*n[2])-1) < 1e-3 && n[1] >= 0) {
			s.fail("the normal %v at sample %s is not an upward unit vector", n, s.at(uint32(v)))
		}
		if !(off(uv[0], point.X, s.region.Dx(), texture.X)+off(uv[1], point.Y, s.region.Dy(), texture.Y) < 1e-5) {
			s.fail("the texture coordinates %v at sample %s are not its place in the patch", uv, s.at(uint32(v)))
		}
	}
}

// doubleArea is positive for a triangle that is counter-clockwise from above.
func doubleArea(a, b, c image.Point) int { return (b.Y-a.Y)*(c.X-a.X) - (b.X-a.X)*(c.Y-a.Y) }

// checkCover proves that the triangles cover the patch exactly once. If all face up, and every edge
// is either shared with one triangle going the other way or lies on the border, then every point
// is covered equally often; the total area says how often.
func (s *surface) checkCover() bool {
	before := s.found.count
	indices := s.model.surface.indices
	area := 0
	for t := range slices.Chunk(indices, 3) {
		t[0], t[1], t[2] = s.first[t[0]], s.first[t[1]], s.first[t[2]]
		a := doubleArea(s.points[t[0]], s.points[t[1]], s.points[t[2]])
		if a == 0 {
			s.fail("the triangle on samples %s, %s, %s is degenerate", s.at(t[0]), s.at(t[1]), s.at(t[2]))
		} else if a < 0 {
			s.fail("the triangle on samples %s, %s, %s faces down", s.at(t[0]), s.at(t[1]), s.at(t[2]))
		}
		area += a
	}
	if s.found.count == before {
		s.listEdges()
		s.matchEdges()
	}
	if want := 2 * (s.region.Dx() - 1) * (s.region.Dy() - 1); s.found.count == before && area != want {
		s.fail("its triangles cover samples %s to %s %d times", place(s.region.Min), place(last(s.region)), area/want)
	}
	return s.found.count == before
}

// listEdges sorts the directed edges by their first vertex, and then by their second.
func (s *surface) listEdges() {
	indices := s.model.surface.indices
	starts, ends := parallel.Resize(&s.starts, len(s.points)+2), parallel.Resize(&s.ends, len(indices))
	clear(starts)
	for _, v := range indices {
		starts[v+2]++
	}
	for v := 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	for t := range slices.Chunk(indices, 3) {
		for i, to := range [3]uint32{t[1], t[2], t[0]} {
			ends[starts[t[i]+1]] = to
			starts[t[i]+1]++
		}
	}
	for v := range s.points {
		slices.Sort(ends[starts[v]:starts[v+1]])
	}
}

func (s *surface) matchEdges() {
	for side := range s.border {
		s.border[side] = s.border[side][:0]
	}
	for from := range uint32(len(s.points)) {
		ends := s.ends[s.starts[from]:s.starts[from+1]]
		for i, to := range ends {
			if i > 0 && to == ends[i-1] {
				s.fail("triangles overlap along the edge from sample %s to %s", s.at(from), s.at(to))
			} else if _, shared := slices.BinarySearch(s.ends[s.starts[to]:s.starts[to+1]], from); shared {
				continue
			} else if side, ok := s.sideOf(s.points[from], s.points[to]); ok {
				s.border[side] = append(s.border[side], from, to)
			} else {
				s.fail("there is a gap or an overlap beside the edge from sample %s to %s", s.at(from), s.at(to))
			}
		}
	}
}
