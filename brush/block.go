package brush

import (
	"image"
	"math"
	"slices"
	"sync"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// block is one worker's piece of an edit.
type block struct {
	canvas Canvas
	region image.Rectangle
	// weights is the share of the brush's effect at each sample of region. pulls is empty, or holds
	// the metres that the brush asks for there, already scaled by the weights.
	weights, pulls []float32
	// allowed is empty, or holds the share of the weights that the limits let through.
	allowed []float32

	// The rest is scratch space.
	spare, own, drags, window []float32
	samples, coverage, most   []float32
	right, down               ruler[float32]
	across, along             ruler[float64]
	blur                      blur
}

// blocks keeps the buffers from one dab to the next.
var blocks = sync.Pool{New: func() any { return new(block) }}

func (b *block) index(x, z int) int { return (z-b.region.Min.Y)*b.region.Dx() + x - b.region.Min.X }

// read returns the heights of a region, which are good until the next call.
func (b *block) read(ground mesh.Surface, region image.Rectangle) ([]float32, error) {
	return b.window, ground.Read(region, parallel.Resize(&b.window, area(region)))
}

// edit lets change rewrite the block's samples of a field.
func (b *block) edit(f *mesh.Field, buffer *[]float32, change func(samples []float32)) error {
	samples := parallel.Resize(buffer, len(b.weights))
	if err := f.Read(b.region, samples); err != nil {
		return err
	}
	change(samples)
	return f.Write(b.region, samples)
}

// reached reports whether any weight is above zero.
func (b *block) reached() bool {
	return slices.ContainsFunc(b.weights, func(w float32) bool { return w > 0 })
}

// weigh gives each sample the greatest of the marks' weights, so that overlapping does not add up.
func (b *block) weigh(marks []mark) {
	for i := range marks {
		marks[i].weigh(b, b.weights)
	}
}

// weighAlone returns one mark's weights, in b.own.
func (b *block) weighAlone(m *mark) []float32 {
	clear(parallel.Resize(&b.own, len(b.weights)))
	m.weigh(b, b.own)
	return b.own
}

// puller turns one mark's weights into its pulls, in place.
type puller func(b *block, m *mark, weights []float32) error

// pull is [block.weigh] for a brush whose marks each ask for metres of their own. The strongest
// upward pull on a sample and the strongest downward one count, whatever the marks' order.
func (b *block) pull(marks []mark, pull puller) error {
	n, reaching := len(b.weights), 0
	for i := range marks {
		m := &marks[i]
		if !m.region.Overlaps(b.region) {
			continue
		}
		if reaching++; reaching == 1 {
			m.weigh(b, b.weights)
			b.pulls = append(b.pulls, b.weights...)
			if err := pull(b, m, b.pulls); err != nil {
				return err
			}
			continue
		}
		if reaching == 2 {
			parallel.Resize(&b.drags, n)
			for i, p := range b.pulls {
				b.pulls[i], b.drags[i] = max(p, 0), min(p, 0)
			}
		}
		raiseTo(b.weights, b.weighAlone(m))
		if err := pull(b, m, b.own); err != nil {
			return err
		}
		for i, p := range b.own {
			b.pulls[i], b.drags[i] = max(b.pulls[i], p), min(b.drags[i], p)
		}
	}
	if reaching > 1 {
		for i, drag := range b.drags {
			b.pulls[i] += drag
		}
	}
	return nil
}

// add adds amounts, scaled, to the offsets.
func (b *block) add(amounts []float32, scale float64) error {
	return b.edit(b.canvas.Offset, &b.samples, func(offset []float32) {
		offset, by := offset[:len(amounts)], float32(scale)
		for i, amount := range amounts {
			offset[i] += float32(amount * by) // the conversion forbids fusing, which would differ by processor
		}
	})
}

// lift adds metres to the offsets, by weight.
func (b *block) lift(metres float64) error { return b.add(b.weights, metres) }

// goal returns the height that an absolute brush asks for at a sample of some weight.
func (b *block) goal(i int, height float64) float64 {
	if len(b.pulls) == 0 {
		return height
	}
	return height + float64(b.pulls[i]/b.weights[i])
}

// editLayer lets change rewrite the block's part of the sculpt layer.
func (b *block) editLayer(change func(offset, coverage []float32)) error {
	var inner error
	err := b.edit(b.canvas.Offset, &b.samples, func(offset []float32) {
		inner = b.edit(b.canvas.Coverage, &b.coverage, func(coverage []float32) { change(offset, coverage) })
	})
	if err != nil {
		return err
	}
	return inner
}

// nearly is how close a brush must come to its goal, as a share of the way, to take it exactly.
const nearly = 1e-4

// cover lays a share of ground at height, plus any pulls, over the layer, by weight. Samples that
// come within tolerance metres of it, and all but hide what is below, take it exactly.
func (b *block) cover(height, share, tolerance float64) error {
	return b.editLayer(func(offsets, coverages []float32) {
		for i, weight := range b.weights {
			if weight == 0 {
				continue
			}
			w, goal := float64(weight)*share, b.goal(i, height)
			offset, coverage := float64(offsets[i])*(1-w)+goal*w, float64(coverages[i])*(1-w)+w
			if coverage > 1-nearly && math.Abs(offset-goal*coverage) <= tolerance {
				offset, coverage = goal, 1
			}
			offsets[i], coverages[i] = float32(offset), float32(coverage)
		}
	})
}
