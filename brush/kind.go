package brush

import "slices"

// Kind names what a brush does. Rates are those at its centre, at strength 1.
type Kind string

// The kinds of brush.
const (
	Raise     Kind = "raise"      // by one radius a second
	Lower     Kind = "lower"      // the opposite of Raise
	Smooth    Kind = "smooth"     // towards the mean of the ground nearby
	Flatten   Kind = "flatten"    // towards Settings.Height, gradually
	SetHeight Kind = "set-height" // to Settings.Height, at once
	Slope     Kind = "slope"      // towards an inclined plane
	Fill      Kind = "fill"       // as Flatten, but only upwards
	Cut       Kind = "cut"        // as Flatten, but only downwards
	Ramp      Kind = "ramp"       // an even grade from the first point to the last, laid by Stroke.Finish
	Noise     Kind = "noise"      // adds bumps and hollows
	Terrace   Kind = "terrace"    // turns slopes into steps
	Sharpen   Kind = "sharpen"    // brings out edges and detail
	Smudge    Kind = "smudge"     // drags the ground along
	Clone     Kind = "clone"      // copies the ground as the stroke found it
	Stamp     Kind = "stamp"      // places a heightmap at each point
	Erase     Kind = "erase"      // fades the layer away
	Thermal   Kind = "thermal"    // lets steep ground slump
	Hydraulic Kind = "hydraulic"  // lets rain cut gullies
	Protect   Kind = "protect"    // adds to Canvas.Mask
	Unprotect Kind = "unprotect"  // takes from Canvas.Mask
	Paint     Kind = "paint"      // lays a material over the others
	Unpaint   Kind = "unpaint"    // gives the ground back to the materials' rules
)

// Kinds returns every kind of brush.
func Kinds() []Kind {
	return []Kind{
		Raise, Lower, Smooth, Flatten, SetHeight, Slope, Fill, Cut, Ramp, Noise, Terrace, Sharpen,
		Smudge, Clone, Stamp, Erase, Thermal, Hydraulic, Protect, Unprotect, Paint, Unpaint,
	}
}

// Sculpts reports whether the brush changes heights, and not the mask or the paint.
func (k Kind) Sculpts() bool { return !slices.Contains([]Kind{Protect, Unprotect, Paint, Unpaint}, k) }

// UsesHeight reports whether [Settings.Height] matters to the brush.
func (k Kind) UsesHeight() bool {
	return slices.Contains([]Kind{Flatten, SetHeight, Slope, Fill, Cut, Ramp, Stamp}, k)
}

// Blend names how a stamp meets the ground. The zero value is [Add].
type Blend string

// The blends. For all but Add, the stamp stands on [Settings.Height].
const (
	Add Blend = "add"   // on top of the ground
	Max Blend = "max"   // where it is higher than the ground
	Min Blend = "min"   // where it is lower than the ground
	Mix Blend = "blend" // in place of the ground
)

// Blends returns every blend.
func Blends() []Blend { return []Blend{Add, Max, Min, Mix} }
