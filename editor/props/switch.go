package props

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// states picks a node's child by the speed of the wind.
type states struct {
	calm  int    // below every speed
	rungs []rung // slowest first
}

type rung struct {
	speed float64
	child int
}

type switchSettings struct {
	WindSpeed []*float64
	WindState []*float64 // scripts often write a whole number as 2.0
}

func newStates(s Setup, settings switchSettings) (*states, error) {
	speeds, children := settings.WindSpeed, settings.WindState
	count := min(len(speeds), len(children))
	if count == 0 {
		return nil, errors.New(`it needs the lists "WindSpeed" and "WindState"`)
	}
	if slices.Contains(speeds, nil) || slices.Contains(children, nil) {
		return nil, errors.New("WindSpeed and WindState must hold numbers, not null")
	}
	if len(speeds) != len(children) {
		s.Warn("WindSpeed has %d items and WindState has %d, so the first %d are used", len(speeds), len(children), count)
	}
	result, node := &states{}, &s.Model.Nodes[s.Node]
	if len(node.Children) == 0 {
		return nil, fmt.Errorf("node %.60q has no children to switch between", node.Name)
	}
	for i, state := range children[:count] {
		child := int(min(max(*state, 0), float64(len(node.Children)-1)))
		if float64(child) != *state {
			s.Warn("node %.60q has states 0 to %d, so %d stands in for %g", node.Name, len(node.Children)-1, child, *state)
		}
		result.rungs = append(result.rungs, rung{*speeds[i], child})
	}
	result.calm = result.rungs[0].child
	slices.SortStableFunc(result.rungs, func(a, b rung) int { return cmp.Compare(a.speed, b.speed) })
	return result, nil
}

func (s *states) show(speed float64, joint *Joint) (changed bool) {
	const rounding = 1e-9
	child := s.calm
	for _, r := range s.rungs {
		if speed+rounding < r.speed {
			break
		}
		child = r.child
	}
	changed, joint.Child = joint.Child != child, child
	return changed
}

// windSwitch shows the state of the highest listed speed that the wind has reached.
type windSwitch struct {
	states *states
	speed  float64 // last seen
}

func newWindSwitch(s Setup) (func() Feature, error) {
	var settings switchSettings
	if err := s.Decode(&settings); err != nil {
		return nil, err
	}
	table, err := newStates(s, settings)
	return func() Feature { return &windSwitch{table, math.NaN()} }, err
}

func (f *windSwitch) Tick(now *Moment, joint *Joint) bool {
	if now.Wind.Speed == f.speed {
		return false
	}
	f.speed = now.Wind.Speed
	return f.states.show(f.speed, joint)
}

// shipFlagSwitch is a windSwitch for the wind that a moving prop feels.
type shipFlagSwitch struct {
	states *states
	easing easing
	speed  float64
}

func newShipFlagSwitch(s Setup) (func() Feature, error) {
	settings := struct {
		switchSettings
		smoothing
	}{smoothing: defaultSmoothing}
	if err := s.Decode(&settings); err != nil {
		return nil, err
	}
	table, err := newStates(s, settings.switchSettings)
	return func() Feature { return &shipFlagSwitch{states: table, easing: settings.easing()} }, first(err, settings.check())
}

func (f *shipFlagSwitch) Tick(now *Moment, joint *Joint) bool {
	target := math.Sqrt(now.Air.Sub(now.Velocity).LenSqr())
	if f.easing.begun && target == f.speed {
		return false
	}
	f.speed = target + f.easing.shrink(f.speed-target, now.Seconds)
	return f.states.show(f.speed, joint)
}

// smoothing is the setting that the features for ships add.
type smoothing struct{ SmoothingSeconds float64 }

var defaultSmoothing = smoothing{1}

func (s smoothing) check() error { return between("SmoothingSeconds", s.SmoothingSeconds, 0, 3600) }

func (s smoothing) easing() easing { return easing{seconds: s.SmoothingSeconds} }

// easing closes a gap exponentially, and so at the same pace whatever the frame rate.
type easing struct {
	seconds float64 // to close all but 1/e of it
	begun   bool    // until time has passed there is nothing to ease from
}

// shrink returns what is left of a gap after so long. It reaches zero, so that a prop comes to rest.
func (e *easing) shrink(gap, seconds float64) float64 {
	const unnoticed = 0.01 // km/h or degrees
	if !e.begun || e.seconds == 0 {
		e.begun = seconds > 0
		return 0
	}
	if gap *= math.Exp(-seconds / e.seconds); math.Abs(gap) < unnoticed {
		return 0
	}
	return gap
}
