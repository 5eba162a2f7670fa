// Package brush turns strokes and vertex edits into changes to a sculpt layer.
//
// A sculpt layer holds an offset and a coverage for each sample, like premultiplied alpha:
// result = below*(1-coverage) + offset. Relative edits change only the offset, and so ride on
// whatever lies below. Absolute edits add coverage, and so hide it.
package brush

import (
	"cmp"
	"math"

	"terrain-editor/brush/internal/check"
	"terrain-editor/brush/symmetry"
)

// DefaultFalloff gives a rounded hill with Raise, and still a level middle with Flatten.
const DefaultFalloff = 0.7

const (
	maxSpacing = 10 // radii
	maxAngle   = 89 // degrees, of Angle and Talus
)

const radiansPerDegree = math.Pi / 180

// Symmetry repeats a stroke about the middle of the terrain.
type Symmetry = symmetry.Symmetry

// Settings describes a brush. Lengths are metres, and angles degrees clockwise from north.
// Members that a kind does not use are ignored.
type Settings struct {
	Kind     Kind    `json:"brush"`
	Radius   float64 `json:"radius"`
	Strength float64 `json:"strength"`        // 0 to 1
	Falloff  float64 `json:"falloff"`         // the outer share of the radius over which the brush fades, 0 to 1
	Height   float64 `json:"height,omitzero"` // see [Kind.UsesHeight]

	Curve        Curve    `json:"curve,omitzero"`
	Footprint    *Pattern `json:"footprint,omitzero"`     // scales the weights; nil is a plain disc
	Rotation     float64  `json:"rotation,omitzero"`      // of the footprint and the stamp
	FollowStroke bool     `json:"follow_stroke,omitzero"` // adds the stroke's heading to Rotation
	Spacing      float64  `json:"spacing,omitzero"`       // radii between dabs; 0 is a continuous stroke
	Jitter       float64  `json:"jitter,omitzero"`        // 0 to 1: how far dabs stray in place and rotation
	Smoothing    float64  `json:"smoothing,omitzero"`     // 0 to 1: radii by which the brush trails the pointer
	Seed         uint64   `json:"seed,omitzero"`          // of jitter and noise
	Heights      *Limit   `json:"heights,omitzero"`       // in metres
	Slopes       *Limit   `json:"slopes,omitzero"`        // in degrees
	Symmetry     Symmetry `json:"symmetry,omitzero"`

	// Slope's plane passes through Height at the first point, and rises by Angle towards Bearing.
	Angle   float64 `json:"angle,omitzero"`
	Bearing float64 `json:"bearing,omitzero"`
	// Ramp runs from Height at the first point to EndHeight at the last, Radius to each side.
	EndHeight float64 `json:"end_height,omitzero"`
	// Scale is the width of Noise's features or the height of Terrace's steps; 0 suits the radius.
	Scale float64 `json:"scale,omitzero"`
	// Talus is the steepest slope that Thermal leaves; 0 is 35 degrees.
	Talus float64 `json:"talus,omitzero"`
	// Source is the place (x, z) that Clone copies to the first point.
	Source [2]float64 `json:"source,omitzero"`
	// Stamp fills the square around the brush; nil is the first of [Stamps]. Its white is Amplitude
	// above its black; 0 suits the stamp and the radius.
	Stamp     *Pattern `json:"stamp,omitzero"`
	Blend     Blend    `json:"blend,omitzero"`
	Amplitude float64  `json:"amplitude,omitzero"`
	// Material is what Paint lays: an index into [Canvas.Paint].
	Material int `json:"material,omitzero"`
}

// DefaultSettings returns a good start for a kind of brush.
func DefaultSettings(kind Kind, radius float64) Settings {
	s := Settings{Kind: kind, Radius: radius, Strength: 0.5, Falloff: DefaultFalloff}
	switch kind {
	case SetHeight, Ramp:
		s.Strength, s.Falloff = 1, 0.5
	case Stamp:
		s.Strength, s.Falloff = 1, 0.25
	}
	return s
}

// Check returns an error that names the first unusable setting.
func (s Settings) Check() error {
	const turns = 1e6 // degrees
	return cmp.Or(
		check.OneOf("brush", s.Kind, Kinds()),
		check.Positive("radius", s.Radius, check.MaxMetres),
		check.Between("strength", s.Strength, 0, 1),
		check.Between("falloff", s.Falloff, 0, 1),
		check.Metres("height", s.Height),
		check.OneOf("curve", cmp.Or(s.Curve, SmoothCurve), Curves()),
		s.Footprint.check("footprint"),
		check.Between("rotation", s.Rotation, -turns, turns),
		check.Between("spacing", s.Spacing, 0, maxSpacing),
		check.Between("jitter", s.Jitter, 0, 1),
		check.Between("smoothing", s.Smoothing, 0, 1),
		s.Heights.check("heights"),
		s.Slopes.check("slopes"),
		s.Symmetry.Check(),
		check.Between("angle", s.Angle, -maxAngle, maxAngle),
		check.Between("bearing", s.Bearing, -turns, turns),
		check.Metres("end_height", s.EndHeight),
		check.Between("scale", s.Scale, 0, check.MaxMetres),
		check.Between("talus", s.Talus, 0, maxAngle),
		check.Metres("source x", s.Source[0]),
		check.Metres("source z", s.Source[1]),
		s.Stamp.check("stamp"),
		check.OneOf("blend", cmp.Or(s.Blend, Add), Blends()),
		check.Metres("amplitude", s.Amplitude),
		check.Between("material", float64(s.Material), 0, math.MaxUint8),
	)
}
