package props

import (
	"cmp"
	"math"

	"terrain-editor/editor/internal/check"
	"terrain-editor/io/model"
)

// show picks a joint's child, and reports whether that changed it.
func (j *Joint) show(child int) (changed bool) {
	changed, j.Child = j.Child != child, child
	return changed
}

// windSwitch shows the state of the highest listed speed that the wind has reached.
type windSwitch struct {
	states *model.Switch
	speed  float64 // last seen
}

func newWindSwitch(s Setup) (func() Feature, error) {
	var settings model.SwitchSettings
	if err := s.Decode(&settings); err != nil {
		return nil, err
	}
	table, err := model.NewSwitch(&s.Model.Nodes[s.Node], settings, s.Warn)
	return func() Feature { return &windSwitch{table, math.NaN()} }, err
}

func (f *windSwitch) Tick(now *Moment, joint *Joint) bool {
	if now.Wind.Speed == f.speed {
		return false
	}
	f.speed = now.Wind.Speed
	return joint.show(f.states.Child(f.speed))
}

// shipFlagSwitch is a windSwitch for the wind that a moving prop feels.
type shipFlagSwitch struct {
	states *model.Switch
	easing easing
	speed  float64
}

func newShipFlagSwitch(s Setup) (func() Feature, error) {
	settings := struct {
		model.SwitchSettings
		smoothing
	}{smoothing: defaultSmoothing}
	if err := s.Decode(&settings); err != nil {
		return nil, err
	}
	table, err := model.NewSwitch(&s.Model.Nodes[s.Node], settings.SwitchSettings, s.Warn)
	return func() Feature { return &shipFlagSwitch{states: table, easing: settings.easing()} }, cmp.Or(err, settings.check())
}

func (f *shipFlagSwitch) Tick(now *Moment, joint *Joint) bool {
	target := math.Sqrt(now.Air.Sub(now.Velocity).LenSqr())
	if f.easing.begun && target == f.speed {
		return false
	}
	f.speed = target + f.easing.shrink(f.speed-target, now.Seconds)
	return joint.show(f.states.Child(f.speed))
}

// smoothing is the setting that the features for ships add.
type smoothing struct{ SmoothingSeconds float64 }

var defaultSmoothing = smoothing{1}

func (s smoothing) check() error {
	return check.Between("SmoothingSeconds", s.SmoothingSeconds, 0, 3600)
}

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
