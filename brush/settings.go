// Package brush turns strokes and vertex edits into changes to a sculpt layer.
//
// A sculpt layer holds an offset and a coverage for each sample, like premultiplied alpha:
// result = below*(1-coverage) + offset. Relative edits change only the offset, and so ride on
// whatever lies below. Absolute edits add coverage, and so hide it.
package brush

import (
	"fmt"
	"math"
)

// Kind names what a brush does to the ground.
type Kind string

// The kinds of brush.
const (
	Raise   Kind = "raise"   // by one radius a second at strength 1
	Lower   Kind = "lower"   // the opposite of Raise
	Smooth  Kind = "smooth"  // towards the mean of the ground nearby
	Flatten Kind = "flatten" // towards Settings.Height
)

// DefaultFalloff gives a rounded hill with Raise, and still a level middle with Flatten.
const DefaultFalloff = 0.7

// maxMetres bounds positions and lengths far inside what float32 arithmetic on them can hold.
const maxMetres = 1e9

// Settings describes a brush.
type Settings struct {
	Kind     Kind
	Radius   float64 // metres
	Strength float64 // 0 to 1
	Falloff  float64 // the outer share of the radius over which the brush fades, 0 to 1
	Height   float64 // metres; for Flatten only
}

// Check returns an error that names the first unusable setting.
func (s Settings) Check() error {
	switch {
	case s.operation() == nil:
		return fmt.Errorf("brush %q is not one of %s, %s, %s and %s", s.Kind, Raise, Lower, Smooth, Flatten)
	case !(s.Radius > 0 && s.Radius <= maxMetres):
		return fmt.Errorf("radius %g must be above 0 and at most %g m", s.Radius, maxMetres)
	case !(s.Strength >= 0 && s.Strength <= 1):
		return fmt.Errorf("strength %g is not between 0 and 1", s.Strength)
	case !(s.Falloff >= 0 && s.Falloff <= 1):
		return fmt.Errorf("falloff %g is not between 0 and 1", s.Falloff)
	}
	return checkMetres("height", s.Height)
}

func checkMetres(name string, metres float64) error {
	if !(math.Abs(metres) <= maxMetres) {
		return fmt.Errorf("%s %g is not within %g m of zero", name, metres, maxMetres)
	}
	return nil
}

// Weight returns the share of a brush's effect at a distance from its centre: 1 out to
// 1-falloff of the radius, then easing to 0 at the rim.
func Weight(distanceOverRadius, falloff float64) float64 {
	inside := 1 - distanceOverRadius
	if inside <= 0 {
		return 0
	}
	if inside >= falloff {
		return 1
	}
	t := inside / falloff
	return t * t * (3 - 2*t)
}
