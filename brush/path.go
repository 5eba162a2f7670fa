package brush

import (
	"fmt"
	"math"
)

const (
	stepSeconds = 1.0 / 60
	// maxSteps bounds the work that one point can ask for: over four hours of holding still.
	maxSteps = 1 << 20
)

// Point is where the brush is, in metres, and when. Only differences between times matter.
type Point struct{ X, Z, Seconds float64 }

// dab is one application of a brush, which stands for some seconds of the stroke.
type dab struct{ x, z, seconds float64 }

// path places dabs along the line through a stroke's points: one whenever a step of time or a
// step of distance has passed since the last. Where the points lie on that line does not matter.
type path struct {
	stepMetres      float64
	started         bool
	first, last     Point
	seconds, metres float64 // since the last dab
}

func (p *path) check(to Point) error {
	if !(math.Abs(to.X) <= maxMetres && math.Abs(to.Z) <= maxMetres) {
		return fmt.Errorf("position %g, %g is not within %g m of the origin", to.X, to.Z, maxMetres)
	}
	seconds := to.Seconds - p.last.Seconds
	switch {
	case math.IsNaN(to.Seconds) || math.IsInf(to.Seconds, 0):
		return fmt.Errorf("time %g is not a finite number", to.Seconds)
	case !p.started:
		return nil
	case seconds < 0:
		return fmt.Errorf("time runs backwards, from %g to %g s", p.last.Seconds, to.Seconds)
	case seconds > maxSteps*stepSeconds:
		return fmt.Errorf("it comes %g s after the point before: the limit is %.0f s", seconds, math.Floor(maxSteps*stepSeconds))
	case math.Hypot(to.X-p.last.X, to.Z-p.last.Z) > maxSteps*p.stepMetres:
		return fmt.Errorf("it is too far from the point before: the limit for this radius is %g m", maxSteps*p.stepMetres)
	}
	return nil
}

// extend moves the brush to a point and passes each dab on the way to place.
func (p *path) extend(to Point, place func(dab) error) error {
	if err := p.check(to); err != nil {
		return err
	}
	if !p.started {
		p.started, p.first, p.last = true, to, to
	}
	from := p.last
	p.last = to
	seconds, metres := to.Seconds-from.Seconds, math.Hypot(to.X-from.X, to.Z-from.Z)
	// slack lets a dab fall on a point that misses a whole step by rounding, not a frame later.
	const slack = 1e-6
	for done := 0.0; ; {
		share := math.Inf(1) // of the segment, up to the next dab
		if seconds > 0 {
			share = (stepSeconds - p.seconds) / seconds
		}
		if metres > 0 {
			share = min(share, (p.stepMetres-p.metres)/metres)
		}
		share = min(share, 1-done)
		done += share
		p.seconds += share * seconds
		p.metres += share * metres
		if p.seconds < stepSeconds*(1-slack) && p.metres < p.stepMetres*(1-slack) {
			return nil
		}
		next := dab{from.X + done*(to.X-from.X), from.Z + done*(to.Z-from.Z), p.seconds}
		p.seconds, p.metres = 0, 0
		if err := place(next); err != nil {
			return err
		}
	}
}

// rest returns a dab for the time that none has used yet. A stroke lasts at least one step.
func (p *path) rest() dab {
	if !p.started {
		return dab{}
	}
	seconds := p.seconds + max(0, stepSeconds-(p.last.Seconds-p.first.Seconds))
	if seconds < stepSeconds*1e-6 {
		seconds = 0 // only rounding
	}
	return dab{p.last.X, p.last.Z, seconds}
}
