package brush

import "cmp"

// stamp places a heightmap, which fills the footprint's frame.
func (s *Stroke) stamp() operation {
	set, picture := &s.settings, s.settings.Stamp.picture()
	level, amplitude := s.footprint.level(picture), float32(cmp.Or(set.Amplitude, set.Radius*picture.Tall))
	sample := level.At
	if level.Cells() < 0.7*s.footprint.cells() {
		sample = level.Cubic
	}
	pull := func(b *block, m *mark, weights []float32) error {
		b.right.lay(m.grid, m.right, b.region)
		b.down.lay(m.grid, m.down, b.region)
		for z := range b.region.Dy() {
			row := weights[z*b.region.Dx():][:b.region.Dx()]
			for x, w := range row {
				if w > 0 {
					u, v := b.right.columns[x]+b.right.rows[z], b.down.columns[x]+b.down.rows[z]
					row[x] *= amplitude * (sample(u/2+0.5, v/2+0.5) - picture.Foot)
				}
			}
		}
		return nil
	}
	way := bothWays
	switch set.Blend {
	case Max:
		way = onlyUp
	case Min:
		way = onlyDown
	}
	edit := func(b *block) error {
		if set.Blend == Add || set.Blend == "" {
			return b.add(b.pulls, set.Strength)
		}
		if err := way.keep(b, s.canvas.Ground, set.Height); err != nil {
			return err
		}
		return b.cover(set.Height, set.Strength, 0)
	}
	return operation{drive: once, readsGround: way != bothWays, prepare: func(dab) (puller, editor) { return pull, edit }}
}
