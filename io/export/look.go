package export

import (
	"errors"
	"fmt"
	"math"
)

// Look is how the editor shows a terrain. It is recorded for viewers, and changes no other file.
type Look struct {
	SunAzimuth   float64    `json:"sun_azimuth"`    // degrees clockwise from north
	SunElevation float64    `json:"sun_elevation"`  // degrees above the horizon
	Haze         float64    `json:"haze"`           // 0 to 1
	Ramp         []RampStop `json:"ramp,omitempty"` // from low to high
}

// RampStop is the colour of bare ground at one height.
type RampStop struct {
	Position float64    `json:"position"` // 0 to 1 over [Options.Range]
	Colour   [3]float32 `json:"colour"`   // sRGB, 0 to 1
}

// check accepts nil.
func (l *Look) check() error {
	if l == nil {
		return nil
	}
	if !(finite(l.SunAzimuth) && math.Abs(l.SunElevation) <= 90 && l.Haze >= 0 && l.Haze <= 1) {
		return errors.New("the sun or the haze is out of range")
	}
	before := 0.0
	for i, stop := range l.Ramp {
		if c := stop.Colour; !(stop.Position >= before && stop.Position <= 1 && min(c[0], c[1], c[2]) >= 0 && max(c[0], c[1], c[2]) <= 1) {
			return fmt.Errorf("ramp stop %d is out of order, or not between 0 and 1", i)
		}
		before = stop.Position
	}
	return nil
}
