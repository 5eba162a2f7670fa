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

func (s *Stroke) newOperation() (operation, error) {
	switch s.settings.Kind {
	case Raise:
		return s.raise(1), nil
	case Lower:
		return s.raise(-1), nil
	case Noise:
		return s.noise(), nil
	case Smooth:
		return s.smooth(), nil
	case Sharpen:
		return s.sharpen(), nil
	case Terrace:
		return s.terrace(), nil
	case Smudge:
		return s.smudge(), nil
	case Clone:
		return s.clone(), nil
	case Flatten:
		return s.flatten(nil, bothWays), nil
	case Fill:
		return s.flatten(nil, onlyUp), nil
	case Cut:
		return s.flatten(nil, onlyDown), nil
	case Slope:
		return s.flatten(s.incline, bothWays), nil
	case SetHeight:
		return s.setHeight()
	case Ramp:
		return s.ramp(), nil
	case Stamp:
		return s.stamp(), nil
	case Erase:
		return s.converge(nil, s.erase), nil
	case Thermal, Hydraulic:
		return operation{whole: s.erode, readsGround: true}, nil
	case Protect:
		return s.converge(nil, protect(1)), nil
	case Unprotect:
		return s.converge(nil, protect(0)), nil
	case Paint:
		return s.converge(nil, paint(s.settings.Material)), nil
	case Unpaint:
		return s.converge(nil, paint(noMaterial)), nil
	}
	panic("brush: no operation for " + s.settings.Kind)
}

// converge returns an operation in which each dab goes a share of the way that is left to a goal.
func (s *Stroke) converge(pull puller, edit func(b *block, share float64) error) operation {
	const perSecond = 12
	return operation{prepare: func(d dab) (puller, editor) {
		share := -math.Expm1(-perSecond * s.settings.Strength * d.seconds)
		return pull, func(b *block) error { return edit(b, share) }
	}}
}

// tolerance returns how many metres from its goal a converging brush may take it exactly.
func (s *Stroke) tolerance() float64 {
	// The second term is where float32 steps grow too coarse to get any nearer.
	return max(s.settings.Radius*1e-4, math.Abs(s.settings.Height)*1e-5)
}
