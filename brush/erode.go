package brush

import (
	"context"
	"image"
	"slices"

	"terrain-editor/brush/erosion"
	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// erode runs the erosion once for each mark, all from the same ground, and adds up the changes.
// Where marks overlap they share the greatest weight, and the sum keeps what each run conserves.
func (s *Stroke) erode(ctx context.Context, d dab) error {
	changes := make([][]float32, len(s.marks))
	err := parallel.Each(ctx, len(s.marks), func(_ *struct{}, i int) error {
		return s.canvas.inBlock(s.erosionWindow(i), func(b *block) (err error) {
			changes[i], err = s.erodeMark(b, i, s.settings.Strength*d.seconds)
			return err
		})
	})
	if err != nil {
		return err
	}
	return s.canvas.eachBlock(ctx, s.marks, func(b *block) error {
		layers := b.layers(s.marks, func(i int, layer []float32) {
			window := s.erosionWindow(i)
			part := s.marks[i].region.Intersect(b.region)
			for z := part.Min.Y; z < part.Max.Y; z++ {
				copy(layer[b.index(part.Min.X, z):][:part.Dx()], changes[i][(z-window.Min.Y)*window.Dx()+part.Min.X-window.Min.X:])
			}
		})
		for i := range b.weights {
			b.weights[i], _ = layers.at(i)
		}
		return b.lift(1)
	})
}

// erosionWindow returns a mark's region, with a rim that the erosion reads but does not change.
func (s *Stroke) erosionWindow(mark int) image.Rectangle {
	return s.marks[mark].region.Inset(-1).Intersect(s.found.Bounds())
}

// erodeMark returns the change to each sample of a block that is one mark's window.
func (s *Stroke) erodeMark(b *block, index int, seconds float64) ([]float32, error) {
	m := &s.marks[index]
	m.weigh(b, b.weights)
	if len(s.marks) > 1 {
		layers := b.layers(s.marks, func(i int, layer []float32) { s.marks[i].weigh(b, layer) })
		for i, w := range b.weights {
			if w > 0 {
				sum, most := layers.at(i)
				b.weights[i] = w * (most / sum)
			}
		}
	}
	if err := s.limits.apply(b); err != nil {
		return nil, err
	}
	heights, err := b.read(s.canvas.Ground, b.region)
	if err != nil {
		return nil, err
	}
	// Each copy is eroded facing as the original does, so erosion may favour any direction it likes.
	view, n := facing(m.copy, b.region.Size(), m.grid.spacing), len(heights)
	window := erosion.Window{Size: view.size, Spacing: view.spacing, Heights: parallel.Resize(&b.samples, n), Weights: parallel.Resize(&b.own, n)}
	view.each(func(turned, at int) { window.Heights[turned], window.Weights[turned] = heights[at], b.weights[at] })
	if s.settings.Kind == Thermal {
		window.Slump(s.settings.Talus, seconds)
	} else {
		window.Wash(seconds)
	}
	changes := make([]float32, n)
	view.each(func(turned, at int) { changes[at] = window.Heights[turned] - heights[at] })
	return changes, nil
}

// layers holds a value from each of several marks for every sample of a block.
type layers [][]float32

// layers has fill write a layer, which starts as zeros, for each mark that reaches the block.
func (b *block) layers(marks []mark, fill func(mark int, layer []float32)) (all layers) {
	n := len(b.weights)
	room := parallel.Resize(&b.drags, n*len(marks))
	for i := range marks {
		if marks[i].region.Overlaps(b.region) {
			layer := room[i*n:][:n]
			clear(layer)
			fill(i, layer)
			all = append(all, layer)
		}
	}
	return all
}

// at returns the sum of the values at a sample, and the greatest. The layers' order changes neither.
func (l layers) at(i int) (sum, most float32) {
	if len(l) == 1 {
		return l[0][i], l[0][i]
	}
	values := make([]float32, 0, 8)
	for _, layer := range l {
		values = append(values, layer[i])
	}
	slices.Sort(values)
	for _, v := range values {
		sum += v
	}
	return sum, values[len(values)-1]
}

// view is a region as seen mirrored, or turned by quarters.
type view struct {
	size    image.Point
	spacing mesh.Spacing
	// The view's sample (x, z) is the region's at index first + x*right + z*down.
	first, right, down int
}

// facing returns the view that undoes a copy's map, or the whole quarters of its turn.
func facing(copy symmetry.Map, size image.Point, spacing mesh.Spacing) view {
	v := view{size: size, spacing: spacing}
	step := func(x, z float64) int {
		switch {
		case x > 0 && z >= 0:
			return 1
		case x <= 0 && z > 0:
			return size.X
		case x < 0:
			v.first += size.X - 1
			return -1
		}
		v.first += (size.Y - 1) * size.X
		return -size.X
	}
	v.right, v.down = step(copy.XX, copy.ZX), step(copy.XZ, copy.ZZ)
	if sideways := copy.XX*copy.ZX < 0 || copy.XX == 0; sideways {
		v.size, v.spacing = image.Pt(size.Y, size.X), mesh.Spacing{X: spacing.Z, Z: spacing.X}
	}
	return v
}

// each calls visit with every sample's index in the view and in the region.
func (v view) each(visit func(turned, at int)) {
	for z := range v.size.Y {
		for x := range v.size.X {
			visit(z*v.size.X+x, v.first+x*v.right+z*v.down)
		}
	}
}
