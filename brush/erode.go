package brush

import (
	"context"
	"image"
	"slices"
	"sync"

	"terrain-editor/brush/erosion"
	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// patch is ground that erodes as one: that under a mark, or under several that overlap.
type patch struct {
	marks   []mark
	region  image.Rectangle // theirs, and a rim that is read but not changed
	changes []float32
}

// patches groups the marks. Those of different patches share no sample.
func patches(marks []mark, bounds image.Rectangle) (all []patch) {
	for _, m := range marks {
		joined := patch{marks: []mark{m}, region: m.region.Inset(-1).Intersect(bounds)}
		all = slices.DeleteFunc(all, func(p patch) bool {
			overlaps := slices.ContainsFunc(p.marks, func(other mark) bool { return other.region.Overlaps(m.region) })
			if overlaps {
				joined.marks, joined.region = append(joined.marks, p.marks...), joined.region.Union(p.region)
			}
			return overlaps
		})
		all = append(all, joined)
	}
	return all
}

func (s *Stroke) erode(ctx context.Context, d dab) error {
	all := patches(s.marks, s.found.Bounds())
	var tallying sync.Mutex // patches may share tiles
	err := parallel.Each(ctx, len(all), func(_ *struct{}, i int) error {
		return s.canvas.inBlock(all[i].region, func(b *block) error {
			b.weigh(all[i].marks)
			tallying.Lock()
			err := s.holdBack(b, all[i].marks, d)
			tallying.Unlock()
			if err != nil {
				return err
			}
			return s.erodePatch(b, &all[i], s.settings.Strength*d.seconds)
		})
	})
	if err != nil {
		return err
	}
	return s.canvas.eachBlock(ctx, s.marks, func(b *block) error {
		return b.edit(s.canvas.Offset, &b.samples, func(offset []float32) {
			for _, p := range all {
				part := p.region.Intersect(b.region)
				for z := part.Min.Y; z < part.Max.Y; z++ {
					row := offset[b.index(part.Min.X, z):]
					for x, change := range p.changes[(z-p.region.Min.Y)*p.region.Dx()+part.Min.X-p.region.Min.X:][:part.Dx()] {
						row[x] += change
					}
				}
			}
		})
	})
}

// erodePatch works out the changes of a patch, whose region and weights are the block's. Erosion may favour any
// direction, so it runs once facing as each mark does, and the mean counts. That is symmetric, no
// stronger than one run, and conserves what each run does.
func (s *Stroke) erodePatch(b *block, p *patch, seconds float64) error {
	heights, err := b.read(s.canvas.Ground, b.region)
	if err != nil {
		return err
	}
	var views []view
	var runs [][]float32
	for _, m := range p.marks {
		v, n := facing(m.copy, b.region.Size(), m.grid.spacing), len(heights)
		if slices.Contains(views, v) {
			continue
		}
		window := erosion.Window{Size: v.size, Spacing: v.spacing, Heights: parallel.Resize(&b.samples, n), Weights: parallel.Resize(&b.own, n)}
		v.each(func(turned, at int) { window.Heights[turned], window.Weights[turned] = heights[at], b.weights[at] })
		if s.settings.Kind == Thermal {
			window.Slump(s.settings.Talus, seconds)
		} else {
			window.Wash(seconds)
		}
		changes := make([]float32, n)
		v.each(func(turned, at int) { changes[at] = window.Heights[turned] - heights[at] })
		views, runs = append(views, v), append(runs, changes)
	}
	p.changes = mean(runs)
	return nil
}

// mean overwrites the first run with the mean of all, and returns it. Their order changes no bit.
func mean(runs [][]float32) []float32 {
	if len(runs) == 1 {
		return runs[0]
	}
	values := make([]float32, len(runs))
	for i := range runs[0] {
		for k, run := range runs {
			values[k] = run[i]
		}
		slices.Sort(values)
		var sum float32
		for _, v := range values {
			sum += v
		}
		runs[0][i] = sum / float32(len(runs))
	}
	return runs[0]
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
