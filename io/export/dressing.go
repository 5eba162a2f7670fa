package export

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/texture"
	"terrain-editor/mesh/splat"
)

// Dressing is what lies and stands on a terrain. The zero Dressing is bare ground.
type Dressing struct {
	Cover  splat.Cover
	Drape  texture.Drape
	Props  []Prop
	Routes []Route
	Wind   Wind
	Look   *Look // may be nil
	// SeaLevel is in metres. Props float on it, and a preset's instructions give it.
	SeaLevel float64
	Water    bool // the manifest is to record a sea
}

// Wind is what props respond to.
type Wind struct {
	Speed float64 // km/h
	From  float64 // degrees clockwise from north
}

// Prop is one placed model.
type Prop struct {
	Model     string  // a file, or a name such as "builtin:tree"
	X, Z      float64 // metres
	Lift      float64 // metres above the ground
	Yaw       float64 // degrees clockwise, seen from above
	Scale     float64
	Collision string // "solid", which is the default, "walkable" or "none"
	Floats    bool   // stands the prop on [Dressing.SeaLevel] wherever the ground is lower
	Journey   Journey
}

func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !(math.Abs(v) <= math.MaxFloat32) })
}

func (d Dressing) check(size image.Point) error {
	if !finite(d.Wind.Speed, d.Wind.From, d.SeaLevel) {
		return errors.New("the wind or the sea level is not a usable number")
	}
	for i, p := range d.Props {
		if !finite(p.X, p.Z, p.Lift, p.Yaw, p.Scale) || p.Scale <= 0 {
			return fmt.Errorf("prop %d, %q, has an unusable place, yaw or scale", i, p.Model)
		}
		if err := checkName("collision of a prop", p.Collision, "solid", "walkable", "none"); err != nil {
			return err
		}
	}
	return cmp.Or(d.Cover.Check(size), d.Drape.Check(), d.checkRoutes(), d.Look.entry().Check())
}

// Look is how the editor shows a terrain. It is recorded for viewers, and changes no other file.
type Look struct {
	SunAzimuth   float64    // degrees clockwise from north
	SunElevation float64    // degrees above the horizon
	Haze         float64    // 0 to 1
	Ramp         []RampStop // from low to high
}

// RampStop is the colour of bare ground at one height.
type RampStop struct {
	Position float64    // 0 to 1 over [Options.Range]
	Colour   [3]float32 // sRGB, 0 to 1
}

// entry returns nil for nil.
func (l *Look) entry() *manifest.Look {
	if l == nil {
		return nil
	}
	entry := &manifest.Look{SunAzimuth: l.SunAzimuth, SunElevation: l.SunElevation, Haze: l.Haze}
	for _, stop := range l.Ramp {
		entry.Ramp = append(entry.Ramp, manifest.RampStop(stop))
	}
	return entry
}
