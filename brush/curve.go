package brush

import (
	"math"

	"terrain-editor/brush/internal/interp"
)

// Curve names how a brush fades towards its rim. The zero value is [SmoothCurve].
type Curve string

// The curves.
const (
	SmoothCurve Curve = "smooth" // eases in and out
	LinearCurve Curve = "linear" // a cone
	RoundCurve  Curve = "round"  // a dome, steepest at the rim
	SharpCurve  Curve = "sharp"  // a peak, steepest at the top
	SoftCurve   Curve = "soft"   // a bell with a long skirt
)

// Curves returns every curve.
func Curves() []Curve { return []Curve{SmoothCurve, LinearCurve, RoundCurve, SharpCurve, SoftCurve} }

// Weight returns the share of a brush's effect at a distance from its centre: 1 out to
// 1-falloff of the radius, then falling along the curve to 0 at the rim.
func (c Curve) Weight(distanceOverRadius, falloff float64) float64 {
	inside := 1 - distanceOverRadius
	if inside <= 0 {
		return 0
	}
	if inside >= falloff {
		return 1
	}
	return c.shape()(inside / falloff)
}

// shape returns the curve, which goes from 0 at the rim to 1 at the core as t does.
func (c Curve) shape() func(t float64) float64 {
	switch c {
	case LinearCurve:
		return func(t float64) float64 { return t }
	case RoundCurve:
		return func(t float64) float64 { return math.Sqrt(t * (2 - t)) }
	case SharpCurve:
		return func(t float64) float64 { return t * t }
	case SoftCurve:
		return func(t float64) float64 { return interp.Ease(t) * interp.Ease(t) }
	}
	return interp.Ease
}

// clamp is far quicker than min and max, which must look for NaN and the sign of zero.
func clamp[T float32 | float64](v, low, high T) T {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}
