package brush

import (
	"math"

	"terrain-editor/mesh"
)

// direction says which way an absolute brush may move the ground.
type direction int

const (
	bothWays direction = 0
	onlyUp   direction = 1
	onlyDown direction = -1
)

// keep clears the weights of the samples that their goal would move the wrong way.
func (way direction) keep(b *block, ground mesh.Surface, height float64) error {
	if way == bothWays {
		return nil
	}
	heights, err := b.read(ground, b.region)
	for i, w := range b.weights {
		if w > 0 && (float32(b.goal(i, height))-heights[i])*float32(way) <= 0 {
			b.weights[i] = 0
		}
	}
	return err
}

// flatten goes towards Height, plus what pull adds if there is one.
func (s *Stroke) flatten(pull puller, way direction) operation {
	return s.settle(pull, func(b *block) error {
		// Flattening takes no sample across its goal, so the ground as it was found says which side each is on.
		if err := way.keep(b, s.found, s.settings.Height); err != nil {
			return err
		}
		return b.cover(s.settings.Height, 1, s.tolerance())
	})
}

// incline pulls towards the plane of the Slope brush.
func (s *Stroke) incline(b *block, m *mark, weights []float32) error {
	gradient := towards(s.settings.Bearing * radiansPerDegree).Mul(math.Tan(s.settings.Angle * radiansPerDegree))
	b.along.lay(m.grid, axis{m.image(m.grid.centred(s.path.first.place())), m.image(gradient)}, b.region)
	for z, rise := range b.along.rows {
		row := weights[z*b.region.Dx():][:b.region.Dx()]
		for x, more := range b.along.columns[:len(row)] {
			row[x] *= float32(rise + more)
		}
	}
	return nil
}

// setHeight lands on Height at once, or within a few dabs at a low strength.
func (s *Stroke) setHeight() operation {
	return operation{
		drive: byEffort, sweeps: true,
		lays: func(d dab) advance { return lay(float32(4*s.settings.Strength*s.settings.Strength*d.effort), 0) },
		prepare: func(dab) (puller, editor) {
			return nil, func(b *block) error { return b.cover(s.settings.Height, 1, 0) }
		},
	}
}

// ramp works on a disc swept from the first point to the last. Beyond each end it is level.
func (s *Stroke) ramp() operation {
	climb := float32(s.settings.EndHeight - s.settings.Height)
	pull := func(b *block, m *mark, weights []float32) error {
		b.down.lay(m.grid, m.down, b.region)
		length := max(m.sweep, math.SmallestNonzeroFloat32)
		for z, along := range b.down.rows {
			row := weights[z*b.region.Dx():][:b.region.Dx()]
			for x, more := range b.down.columns[:len(row)] {
				row[x] *= climb * (clamp(along+more, 0, m.sweep) / length)
			}
		}
		return nil
	}
	return operation{drive: once, prepare: func(dab) (puller, editor) {
		return pull, func(b *block) error { return b.cover(s.settings.Height, s.settings.Strength, 0) }
	}}
}

// erase fades the layer. What is left within the tolerance goes, so that it ends as exactly nothing.
func (s *Stroke) erase(b *block) error {
	if isZero(b.canvas.Offset, b.region) && isZero(b.canvas.Coverage, b.region) {
		return nil
	}
	tolerance := float32(s.settings.Radius * nearly)
	return b.editLayer(func(offset, coverage []float32) {
		for i, w := range b.weights {
			if w == 0 {
				continue
			}
			offset[i], coverage[i] = offset[i]*(1-w), coverage[i]*(1-w)
			if coverage[i] < nearly && abs(offset[i]) <= tolerance {
				offset[i], coverage[i] = 0, 0
			}
		}
	})
}
