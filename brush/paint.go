package brush

import "terrain-editor/mesh/parallel"

// faint is how near none or all a share of the mask or of a material must come to become so.
const faint = 1.0 / 1024

// protect returns an edit that takes the mask towards goal.
func protect(goal float32) func(b *block, share float64) error {
	return func(b *block, share float64) error {
		return b.edit(b.canvas.Mask, &b.samples, func(mask []float32) {
			for i, w := range b.weights {
				if w > 0 {
					mask[i] = approach(mask[i], goal, w*float32(share))
				}
			}
		})
	}
}

func approach(value, goal, share float32) float32 {
	if value += float32(share * (goal - value)); abs(goal-value) < faint {
		return goal
	}
	return value
}

const noMaterial = -1

// paint returns an edit that fades every material but one, and takes that one towards 1.
func paint(material int) func(b *block, share float64) error {
	return func(b *block, share float64) error {
		others := parallel.Resize(&b.own, len(b.weights))
		clear(others)
		for index, f := range b.canvas.Paint {
			if index == material || f == nil || isZero(f, b.region) {
				continue
			}
			err := b.edit(f, &b.samples, func(shares []float32) {
				for i, w := range b.weights {
					if w > 0 {
						shares[i] = approach(shares[i], 0, w*float32(share))
						others[i] += shares[i]
					}
				}
			})
			if err != nil {
				return err
			}
		}
		if material == noMaterial {
			return nil
		}
		return b.edit(b.canvas.Paint[material], &b.samples, func(shares []float32) {
			for i, w := range b.weights {
				if w > 0 {
					shares[i] = clamp(approach(shares[i], 1, w*float32(share)), 0, clamp(1-others[i], 0, 1))
				}
			}
		})
	}
}
