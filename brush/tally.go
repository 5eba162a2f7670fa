package brush

import (
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// tally remembers how much each symmetric copy of a stroke has done to each sample. The stroke does
// as much as the copy that is furthest on, so one that follows in another's track adds nothing.
type tally struct {
	done    []*mesh.Field     // by copy
	reached []image.Rectangle // outside which each is zero
}

// advance takes one copy a dab further. It adds to what the copy has done, and changes its weights
// into those that take the stroke from the most that any copy had done. most may be done itself.
type advance func(done, most, weights []float32)

func newTally(size image.Point, copies int) (t *tally, err error) {
	t = &tally{make([]*mesh.Field, copies), make([]image.Rectangle, copies)}
	for i := range t.done {
		if t.done[i], err = mesh.NewField(size.X, size.Y, 0); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// expect notes where the marks are about to work.
func (t *tally) expect(marks []mark) {
	for _, m := range marks {
		t.reached[m.number] = t.reached[m.number].Union(m.region)
	}
}

// apply counts a dab whose weights have been limited, and scales them and the pulls to what it adds.
func (t *tally) apply(b *block, marks []mark, step advance) error {
	most, err := t.most(b)
	if err != nil {
		return err
	}
	n, reaching := len(b.weights), 0
	for i := range marks {
		if marks[i].region.Overlaps(b.region) {
			reaching++
		}
	}
	gains := parallel.Resize(&b.drags, n)
	clear(gains)
	for i := range marks {
		m, own := &marks[i], gains
		if !m.region.Overlaps(b.region) {
			continue
		}
		if reaching == 1 {
			copy(own, b.weights)
		} else {
			own = b.weighAlone(m)
			b.limit(own)
		}
		err := b.edit(t.done[m.number], &b.samples, func(done []float32) {
			if most == nil {
				step(done, done, own)
			} else {
				step(done, most, own)
			}
		})
		if err != nil {
			return err
		}
		if reaching > 1 {
			raiseTo(gains, own)
		}
	}
	for i := range b.pulls {
		if gains[i] != b.weights[i] {
			b.pulls[i] *= gains[i] / b.weights[i]
		}
	}
	copy(b.weights, gains)
	return nil
}

// most returns the most that any copy has done to each sample, or nil if only one comes near.
func (t *tally) most(b *block) ([]float32, error) {
	near := 0
	for _, region := range t.reached {
		if region.Overlaps(b.region) {
			near++
		}
	}
	if near < 2 {
		return nil, nil
	}
	most, done := parallel.Resize(&b.most, len(b.weights)), parallel.Resize(&b.samples, len(b.weights))
	clear(most)
	for i, f := range t.done {
		if !t.reached[i].Overlaps(b.region) {
			continue
		}
		if err := f.Read(b.region, done); err != nil {
			return nil, err
		}
		raiseTo(most, done)
	}
	return most, nil
}

func raiseTo(values, least []float32) {
	for i, v := range least {
		if v > values[i] {
			values[i] = v
		}
	}
}

// spend counts the weighted seconds of a brush whose work has no end.
func spend(d dab) advance {
	seconds := float32(d.seconds)
	return func(done, most, weights []float32) {
		for i, w := range weights {
			if behind := most[i] - done[i]; behind > 0 {
				weights[i] = clamp(w-behind/seconds, 0, w)
			}
			done[i] += float32(w * seconds)
		}
	}
}

// lay counts the share of the way to a goal, which never passes the weight: the falloff stays a
// shoulder however long the brush is held. The weights become shares of the way that was left.
// A dab adds a share of the weight, and a share of what is left of it.
func lay(ofWeight, ofRest float32) advance {
	return func(done, most, weights []float32) {
		for i, w := range weights {
			before, ahead := done[i], most[i]
			if weights[i] = 0; w <= before {
				continue
			}
			after := before + float32(w*ofWeight) + float32((w-before)*ofRest)
			if after >= w*(1-nearly) {
				after = w
			}
			if done[i] = after; after > ahead {
				weights[i] = (after - ahead) / (1 - ahead)
			}
		}
	}
}
