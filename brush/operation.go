package brush

import (
	"context"
	"math"
)

// operation is what a kind of brush does with a dab.
type operation struct {
	// prepare returns how to edit each block, and for some kinds what each mark pulls towards.
	prepare func(d dab) (puller, editor)
	// whole stands in for prepare where a dab cannot be cut into blocks.
	whole func(ctx context.Context, d dab) error
	// lays is set where a stroke goes no further towards a goal than its weights. See [lay].
	lays func(d dab) advance

	drive       drive
	readsGround bool // as the last dab left it
	sweeps      bool // a plain disc covers all the way from the last dab
}

// editor changes a block by its weights and pulls.
type editor func(b *block) error

// drive says what a dab must have for an operation to do anything.
type drive int

const (
	byTime drive = iota
	byEffort
	byMotion
	once // for each spot
)

func (s *Stroke) newOperation() operation {
	switch s.settings.Kind {
	case Raise:
		return s.raise(1)
	case Lower:
		return s.raise(-1)
	case Noise:
		return s.noise()
	case Smooth:
		return s.smooth()
	case Sharpen:
		return s.sharpen()
	case Terrace:
		return s.terrace()
	case Smudge:
		return s.smudge()
	case Clone:
		return s.clone()
	case Flatten:
		return s.flatten(nil, bothWays)
	case Fill:
		return s.flatten(nil, onlyUp)
	case Cut:
		return s.flatten(nil, onlyDown)
	case Slope:
		return s.flatten(s.incline, bothWays)
	case SetHeight:
		return s.setHeight()
	case Ramp:
		return s.ramp()
	case Stamp:
		return s.stamp()
	case Erase:
		return s.settle(nil, s.erase)
	case Thermal, Hydraulic:
		return operation{whole: s.erode, readsGround: true}
	case Protect:
		return s.converge(protect(1))
	case Unprotect:
		return s.converge(protect(0))
	case Paint:
		return s.converge(paint(s.settings.Material))
	case Unpaint:
		return s.converge(paint(noMaterial))
	}
	panic("brush: no operation for " + s.settings.Kind)
}

// share returns how much of the way that is left to a goal a dab goes.
func (s *Stroke) share(d dab) float64 {
	const perSecond = 12
	return -math.Expm1(-perSecond * s.settings.Strength * d.seconds)
}

// converge returns an operation that in time takes all that it touches to a goal.
func (s *Stroke) converge(edit func(b *block, share float64) error) operation {
	return operation{prepare: func(d dab) (puller, editor) {
		share := s.share(d)
		return nil, func(b *block) error { return edit(b, share) }
	}}
}

// settle returns an operation that in time takes its core to a goal, and keeps a shoulder around it.
// edit goes by the weights alone.
func (s *Stroke) settle(pull puller, edit editor) operation {
	return operation{
		lays:    func(d dab) advance { return lay(0, float32(s.share(d))) },
		prepare: func(dab) (puller, editor) { return pull, edit },
	}
}

// tolerance returns how many metres from its goal a settling brush may take it exactly.
func (s *Stroke) tolerance() float64 {
	// The second term is where float32 steps grow too coarse to get any nearer.
	return max(s.settings.Radius*1e-4, math.Abs(s.settings.Height)*1e-5)
}
