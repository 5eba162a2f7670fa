package brush

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/check"
)

const (
	stepSeconds = 1.0 / 60
	// maxSteps bounds the work that one point can ask for: over four hours of holding still.
	maxSteps = 1 << 20
	// slack lets a dab fall on a point that misses a whole step by rounding, not a frame later.
	slack = 1e-6
)

// Point is where the brush is, in metres, and when. Only differences between times matter.
type Point struct{ X, Z, Seconds float64 }

func (p Point) place() mgl64.Vec2 { return mgl64.Vec2{p.X, p.Z} }

// dab is one application of a brush. Each of its numbers varies continuously with the stroke's
// points, so that a small change to those, such as another event rate, makes a small change here.
type dab struct {
	at      mgl64.Vec2
	seconds float64 // of the stroke, that it stands for
	effort  float64 // how much of a whole step of time or distance it stands for, 0 to 1

	// The rest is filled in by [hand].
	motion  mgl64.Vec2 // since the last dab
	heading mgl64.Vec2 // of any length; zero if there is none
	number  uint64     // from 1; dabs on one spot of a spaced stroke share it
}

// path places dabs along the line through a stroke's points: one whenever a step of time or a
// step of distance has passed since the last. Where the points lie on that line does not matter.
type path struct {
	stepMetres      float64
	started         bool
	first, last     Point
	seconds, metres float64 // since the last dab
}

func (p *path) check(to Point) error {
	if !(math.Abs(to.X) <= check.MaxMetres && math.Abs(to.Z) <= check.MaxMetres) {
		return fmt.Errorf("position %g, %g is not within %g m of the origin", to.X, to.Z, check.MaxMetres)
	}
	if err := check.Finite("time", to.Seconds); err != nil {
		return err
	}
	seconds := to.Seconds - p.last.Seconds
	switch {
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

// jump moves the brush to a checked point with no dabs, and returns where it was.
func (p *path) jump(to Point) (from Point) {
	if !p.started {
		p.started, p.first, p.last = true, to, to
	}
	from, p.last = p.last, to
	return from
}

// extend moves the brush to a checked point and passes each dab on the way to place.
func (p *path) extend(to Point, place func(dab) error) error {
	from := p.jump(to)
	seconds, metres := to.Seconds-from.Seconds, math.Hypot(to.X-from.X, to.Z-from.Z)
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
		if err := place(p.spend(mix(from.place(), to.place(), done))); err != nil {
			return err
		}
	}
}

// spend returns a dab for the time and the distance since the last.
func (p *path) spend(at mgl64.Vec2) dab {
	d := dab{at: at, seconds: p.seconds, effort: min(1, max(p.seconds/stepSeconds, p.metres/p.stepMetres))}
	p.seconds, p.metres = 0, 0
	return d
}

// rest returns a dab for what none has used yet. A stroke lasts at least one step.
func (p *path) rest() dab {
	p.seconds += max(0, stepSeconds-(p.last.Seconds-p.first.Seconds))
	if p.seconds < stepSeconds*slack {
		p.seconds = 0
	}
	if p.metres < p.stepMetres*slack {
		p.metres = 0
	}
	return p.spend(p.last.place())
}

func mix(from, to mgl64.Vec2, share float64) mgl64.Vec2 { return from.Add(to.Sub(from).Mul(share)) }
