package brush

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/picture"
	"terrain-editor/brush/noise"
	"terrain-editor/mesh/parallel"
)

// bumps is the pattern of the Noise brush. It is fixed to the world, so that dabs and strokes
// build on each other. Places in it are counted in nodes, four to its finest feature.
type bumps struct {
	seed        uint64
	octaves     int
	nodeMetres  float64
	perNode     float64 // of its largest feature
	interpolate bool    // between nodes, which are fewer than the samples
}

func (s *Stroke) noise() operation {
	const mostOctaves = 4
	scale := max(cmp.Or(s.settings.Scale, s.settings.Radius/2), 2*s.cell())
	finest := max(3*s.cell(), s.settings.Radius/24)
	n := bumps{seed: s.settings.Seed, octaves: int(clamp(1+math.Log2(scale/finest), 1, mostOctaves))}
	n.perNode = math.Ldexp(0.5, -n.octaves)
	n.nodeMetres = scale * n.perNode
	n.interpolate = n.nodeMetres > 1.25*max(s.found.Spacing().X, s.found.Spacing().Z)
	return operation{prepare: func(d dab) (puller, editor) {
		return n.pull, func(b *block) error { return b.add(b.pulls, scale*s.settings.Strength*d.seconds) }
	}}
}

func (n *bumps) at(u, v float64) float32 {
	return float32(noise.Fractal(n.seed, u*n.perNode, v*n.perNode, n.octaves))
}

func (n *bumps) pull(b *block, m *mark, weights []float32) error {
	part := m.region.Intersect(b.region)
	b.across.lay(m.grid, axis{gradient: m.image(mgl64.Vec2{1 / n.nodeMetres, 0})}, part)
	b.along.lay(m.grid, axis{gradient: m.image(mgl64.Vec2{0, 1 / n.nodeMetres})}, part)
	span := func(r ruler[float64]) (first float64, count int) {
		first = math.Floor(slices.Min(r.columns)+slices.Min(r.rows)) - 1
		return first, int(math.Floor(slices.Max(r.columns)+slices.Max(r.rows))-first) + 3
	}
	left, columns := span(b.across)
	top, rows := span(b.along)
	if n.interpolate {
		for i := range parallel.Resize(&b.window, columns*rows) {
			b.window[i] = n.at(left+float64(i%columns), top+float64(i/columns))
		}
		if m.copy.XX*m.copy.XZ == 0 {
			b.spreadSquarely(m, part, mgl64.Vec2{left, top}, columns, weights)
			return nil
		}
	}
	for z := range part.Dy() {
		row := weights[b.index(part.Min.X, part.Min.Y+z):][:part.Dx()]
		for x, w := range row {
			if w == 0 {
				continue
			}
			u, v := b.across.columns[x]+b.across.rows[z], b.along.columns[x]+b.along.rows[z]
			if !n.interpolate {
				row[x] *= n.at(u, v)
				continue
			}
			column, line := math.Floor(u), math.Floor(v)
			row[x] *= picture.Bicubic(b.window[(int(line-top)-1)*columns+int(column-left)-1:], columns, float32(u-column), float32(v-line))
		}
	}
	return nil
}

// tap is a place among nodes: the first of the four around it, and their weights.
type tap struct {
	first      int
	a, b, c, d float32
}

func newTap(place, firstNode float64) (t tap) {
	node := math.Floor(place)
	t.first = int(node-firstNode) - 1
	t.a, t.b, t.c, t.d = picture.Spline(float32(place - node))
	return t
}

// spreadSquarely scales weights by the bicubic of the nodes in b.window, which begin at corner, for a
// copy whose axes are the terrain's. It takes one axis at a time, and in every copy the same one
// first, so that they round alike.
func (b *block) spreadSquarely(m *mark, part image.Rectangle, corner mgl64.Vec2, columns int, weights []float32) {
	us, vs, strideU, strideV := b.across.columns, b.along.rows, 1, b.region.Dx()
	if m.copy.XX == 0 {
		us, vs, strideU, strideV = b.across.rows, b.along.columns, strideV, strideU
	}
	n, rows := len(us), len(b.window)/columns
	lines := parallel.Resize(&b.spare, rows*n)
	for i, u := range us {
		t := newTap(u, corner[0])
		for row := range rows {
			nodes := b.window[row*columns+t.first:][:4]
			lines[row*n+i] = t.a*nodes[0] + t.b*nodes[1] + t.c*nodes[2] + t.d*nodes[3]
		}
	}
	for j, v := range vs {
		t, out := newTap(v, corner[1]), weights[b.index(part.Min.X, part.Min.Y)+j*strideV:]
		near := lines[t.first*n:]
		first, second, third, fourth := near[:n], near[n:][:n], near[2*n:][:n], near[3*n:][:n]
		for i := range first {
			out[i*strideU] *= t.a*first[i] + t.b*second[i] + t.c*third[i] + t.d*fourth[i]
		}
	}
}
