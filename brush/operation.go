package brush

import (
	"image"
	"math"
)

// operation changes one block as a brush at strength 1 does in some seconds.
type operation func(s Settings, b *block, seconds float64) error

// operation returns what the brush does, or nil for an unknown kind.
func (s Settings) operation() operation {
	switch s.Kind {
	case Raise:
		return func(s Settings, b *block, seconds float64) error { return b.lift(s.Radius * seconds) }
	case Lower:
		return func(s Settings, b *block, seconds float64) error { return b.lift(-s.Radius * seconds) }
	case Smooth:
		return smooth
	case Flatten:
		return flatten
	}
	return nil
}

func (s Settings) readsGround() bool { return s.Kind == Smooth }

// approach returns the share of the way to its goal that a converging brush goes in some seconds.
func approach(seconds float64) float64 {
	const perSecond = 12
	return -math.Expm1(-perSecond * seconds)
}

func flatten(s Settings, b *block, seconds float64) error {
	// The second term is where float32 steps grow too coarse to get any nearer.
	tolerance := max(s.Radius*1e-4, math.Abs(s.Height)*1e-5)
	return b.cover(s.Height, approach(seconds), tolerance)
}

func smooth(s Settings, b *block, seconds float64) error {
	const mostReach = 16 // samples to either side
	reachFor := func(spacing float64) int { return int(min(max(math.Round(s.Radius/spacing/8), 1), mostReach)) }
	spacing := b.canvas.Ground.Spacing()
	rises, err := b.blur.rises(b.canvas.Ground, b.region, image.Pt(reachFor(spacing.X), reachFor(spacing.Z)))
	if err != nil {
		return err
	}
	share := float32(approach(seconds))
	for i, w := range b.weights {
		b.offset[i] += float32(w * share * rises[i])
	}
	return nil
}
