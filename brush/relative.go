package brush

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/interp"
	"terrain-editor/mesh/parallel"
)

func (s *Stroke) raise(sign float64) operation {
	return operation{prepare: func(d dab) (puller, editor) {
		return nil, func(b *block) error { return b.lift(sign * s.settings.Radius * (s.settings.Strength * d.seconds)) }
	}}
}

// reach returns a share of the radius in samples each way, from 1 to most.
func (s *Stroke) reach(share, most float64) image.Point {
	samples := func(spacing float64) int { return int(clamp(math.Round(s.settings.Radius*share/spacing), 1, most)) }
	return image.Pt(samples(s.found.Spacing().X), samples(s.found.Spacing().Z))
}

func (s *Stroke) smooth() operation {
	reach, ground := s.reach(1.0/8, 16), s.canvas.Ground
	return operation{readsGround: true, prepare: func(d dab) (puller, editor) {
		unit := blurUnit(ground)
		return s.converge(func(b *block, share float64) error {
			rises, err := b.blur.rises(ground, b.region, reach, unit)
			if err != nil {
				return err
			}
			for i, w := range b.weights {
				rises[i] *= w
			}
			return b.add(rises, share)
		}).prepare(d)
	}}
}

// reshape returns an edit that takes the ground towards a new form of what the stroke found.
// So however long the brush is held, the result is bounded. form changes the heights in place.
func (s *Stroke) reshape(form func(b *block, heights []float32) error) func(b *block, share float64) error {
	return func(b *block, share float64) error {
		goals := parallel.Resize(&b.own, len(b.weights))
		if err := s.found.Read(b.region, goals); err != nil {
			return err
		}
		if err := form(b, goals); err != nil {
			return err
		}
		heights, err := b.read(s.canvas.Ground, b.region)
		if err != nil {
			return err
		}
		for i, w := range b.weights {
			goals[i] = w * (goals[i] - heights[i])
		}
		return b.add(goals, share)
	}
}

// sharpen is an unsharp mask, which adds less to detail that is already strong and nothing to the
// strongest: stroke upon stroke then comes to rest.
func (s *Stroke) sharpen() operation {
	const gain, steepest = 1.5, 0.4
	reach, spacing, unit := s.reach(1.0/12, 12), s.found.Spacing(), blurUnit(s.found)
	perStrongest := float32(1 / (steepest * min(float64(reach.X)*spacing.X, float64(reach.Y)*spacing.Z)))
	op := s.converge(s.reshape(func(b *block, heights []float32) error {
		rises, err := b.blur.rises(s.found, b.region, reach, unit)
		for i, rise := range rises {
			room := clamp(1-abs(rise)*perStrongest, 0, 1)
			heights[i] -= gain * room * room * rise
		}
		return err
	}))
	op.readsGround = true
	return op
}

// terrace makes level treads at whole multiples of the step, with risers between them.
func (s *Stroke) terrace() operation {
	const riser, leastStep = 0.4, 1e-9 // the first is a share of the step
	step := max(cmp.Or(s.settings.Scale, s.settings.Radius/8), leastStep)
	edit := s.reshape(func(b *block, heights []float32) error {
		for i, w := range b.weights {
			if w > 0 {
				steps := float64(heights[i]) / step
				below := math.Floor(steps)
				heights[i] = float32((below + interp.Ease((steps-below-0.5)*(1/riser)+0.5)) * step)
			}
		}
		return nil
	})
	op := s.settle(nil, func(b *block) error { return edit(b, 1) })
	op.readsGround = true
	return op
}

// clone copies over a whole number of samples, which blurs nothing.
func (s *Stroke) clone() operation {
	op := s.settle(func(b *block, m *mark, weights []float32) error {
		shift, spacing := m.image(mgl64.Vec2(s.settings.Source).Sub(s.path.first.place())), m.grid.spacing
		samples := func(v float64, most int) int { return int(clamp(math.Round(v), -float64(most), float64(most))) }
		from := b.region.Add(image.Pt(samples(shift[0]/spacing.X, m.grid.size.X), samples(shift[1]/spacing.Z, m.grid.size.Y)))
		goals := parallel.Resize(&b.spare, len(weights))
		if err := s.found.Read(from, goals); err != nil {
			return err
		}
		heights, err := b.read(s.canvas.Ground, b.region)
		for i := range weights {
			weights[i] *= goals[i] - heights[i]
		}
		return err
	}, func(b *block) error { return b.add(b.pulls, 1) })
	op.readsGround = true
	return op
}

// longestSmudge is the most cells that one dab drags the ground, which bounds what a block must read.
const longestSmudge = 64

// smudge gives each sample the height that lay behind it, by its share of the brush's motion.
func (s *Stroke) smudge() operation {
	return operation{drive: byMotion, readsGround: true, prepare: func(d dab) (puller, editor) {
		pull := func(b *block, m *mark, weights []float32) error {
			return b.drag(m.image(d.motion.Mul(s.settings.Strength)), weights)
		}
		return pull, func(b *block) error { return b.add(b.pulls, 1) }
	}}
}

// drag turns weights into the changes of height that moving the ground by those shares of motion makes.
func (b *block) drag(motion mgl64.Vec2, weights []float32) error {
	spacing := b.canvas.Ground.Spacing()
	cellsX, cellsZ := float32(math.Abs(motion[0])/spacing.X), float32(math.Abs(motion[1])/spacing.Z)
	// Counting cells backwards from the sample, whichever way that is, makes mirror images agree.
	back := image.Pt(-int(math.Copysign(1, motion[0])), -int(math.Copysign(1, motion[1])))
	window := b.region.Union(b.region.Add(image.Pt(back.X*(int(cellsX)+1), back.Y*(int(cellsZ)+1))))
	heights, err := b.read(b.canvas.Ground, window)
	if err != nil {
		return err
	}
	backX, backZ := back.X, back.Y*window.Dx()
	for z := range b.region.Dy() {
		row := weights[z*b.region.Dx():][:b.region.Dx()]
		start := (b.region.Min.Y+z-window.Min.Y)*window.Dx() + b.region.Min.X - window.Min.X
		for x, w := range row {
			if w == 0 {
				continue
			}
			u, v := float32(w*cellsX), float32(w*cellsZ)
			at := start + x + int(u)*backX + int(v)*backZ
			u, v = u-float32(int(u)), v-float32(int(v))
			near := heights[at]
			riseX, riseZ, riseBoth := heights[at+backX]-near, heights[at+backZ]-near, heights[at+backX+backZ]-near
			row[x] = near - heights[start+x] + (float32(u*(1-v)*riseX) + float32(v*(1-u)*riseZ) + float32(u*v*riseBoth))
		}
	}
	return nil
}
