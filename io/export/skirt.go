package export

import (
	"image"
	"math"

	"terrain-editor/mesh/parallel"
)

// skirtMaker hangs walls from the borders of a patch's levels.
//
// A neighbour's border at any level is this patch's own border at that level. So a skirt that
// reaches below all of the patch's own borders is deep enough for every pairing.
type skirtMaker struct {
	rims   [][]uint32 // for each level, the vertex at each place round the border, or noVertex
	lowest []float64  // of all levels, at each place
}

const noVertex = math.MaxUint32

func (s *skirtMaker) hang(levels []piece, w *window) {
	places := 2 * (w.samples.Dx() + w.samples.Dy() - 2)
	rims, lowest := parallel.Resize(&s.rims, len(levels)), parallel.Resize(&s.lowest, places)
	for i := range lowest {
		lowest[i] = math.Inf(1)
	}
	for i := range levels {
		findRim(parallel.Resize(&rims[i], places+1), &levels[i], w.samples)
		traceRim(rims[i], &levels[i], func(place int, height float64) { lowest[place] = min(lowest[place], height) })
	}
	// The margin covers rounding, and the pinholes where one side has a vertex and the other none.
	margin := min(w.spacing.X, w.spacing.Z) / 10
	for i := range levels {
		depth := 0.0
		traceRim(rims[i], &levels[i], func(place int, height float64) {
			depth = max(depth, height-lowest[place]+float64(1e-6*max(math.Abs(height), math.Abs(lowest[place]))))
		})
		addSkirt(&levels[i], rims[i], depth+margin)
	}
}

// findRim numbers the border's samples counter-clockwise from the north-west corner, which ends the rim too.
func findRim(rim []uint32, p *piece, samples image.Rectangle) {
	for i := range rim {
		rim[i] = noVertex
	}
	last := samples.Size().Sub(image.Pt(1, 1))
	for v, sample := range p.samples {
		switch at := sample.Sub(samples.Min); {
		case at.X == 0 || at.Y == last.Y:
			rim[at.Y+at.X] = uint32(v)
		case at.X == last.X || at.Y == 0:
			rim[2*(last.X+last.Y)-at.Y-at.X] = uint32(v)
		}
	}
	rim[len(rim)-1] = rim[0]
}

// traceRim visits the height of a level's border at every place.
func traceRim(rim []uint32, p *piece, visit func(place int, height float64)) {
	from := 0
	for to := 1; to < len(rim); to++ {
		if rim[to] == noVertex {
			continue
		}
		start, end := float64(p.Surface.Vertices[rim[from]].Position[1]), float64(p.Surface.Vertices[rim[to]].Position[1])
		for place := from; place < to; place++ {
			visit(place, start+(end-start)*float64(place-from)/float64(to-from))
		}
		from = to
	}
}

// addSkirt gives the wall the normals and UVs of the border, so that it looks like the ground above it.
func addSkirt(p *piece, rim []uint32, depth float64) {
	vertices, indices := p.Skirt.Vertices[:0], p.Skirt.Indices[:0]
	for _, v := range rim[:len(rim)-1] {
		if v != noVertex {
			top := p.Surface.Vertices[v]
			bottom := top
			bottom.Position[1] = float32(float64(top.Position[1]) - depth)
			vertices = append(vertices, top, bottom)
		}
	}
	count := uint32(len(vertices))
	for left := uint32(0); left < count; left += 2 {
		right := (left + 2) % count
		indices = append(indices, left, left+1, right, right, left+1, right+1)
	}
	p.Skirt.Vertices, p.Skirt.Indices = vertices, indices
}
