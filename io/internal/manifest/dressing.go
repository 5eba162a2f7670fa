package manifest

import (
	"errors"
	"fmt"
	"math"
)

// Material is a user's name for a material, and its textures.
type Material struct {
	Name   string  `json:"name"`
	Colour string  `json:"colour"`
	Normal string  `json:"normal"`
	Metres float64 `json:"metres"` // of one repeat
}

// Model is a user's name for a model, and its copy.
type Model struct {
	Name string `json:"name"`
	File string `json:"file"`
	Meta string `json:"meta,omitzero"`
}

// Prop is an element of a patch's file of props, or of a route's list.
type Prop struct {
	Model     int        `json:"model"` // index in [Header.Models]
	Position  [3]float64 `json:"position"`
	Yaw       float64    `json:"yaw"`
	Scale     float64    `json:"scale"`
	Collision string     `json:"collision"`
	Lift      float64    `json:"lift,omitzero"`
	Floats    bool       `json:"floats,omitzero"`
	Travels   bool       `json:"travels,omitzero"` // a route lists it too
	Speed     float64    `json:"speed,omitzero"`   // only in a route's list
}

// Route is a line on the map. It repeats the props that travel along it, so that a game that streams
// need not hold the patches that they set off from.
type Route struct {
	Name  string       `json:"name"`
	Line  [][2]float64 `json:"line"`
	Props []Prop       `json:"props"`
}

// Wind is a speed in km/h, and the bearing that it comes from.
type Wind struct {
	Speed float64 `json:"speed"`
	From  float64 `json:"from"`
}

// Look is how the editor showed the terrain.
type Look struct {
	SunAzimuth   float64    `json:"sun_azimuth"`
	SunElevation float64    `json:"sun_elevation"`
	Haze         float64    `json:"haze"`
	Ramp         []RampStop `json:"ramp,omitempty"`
}

// RampStop is the colour of bare ground at one height.
type RampStop struct {
	Position float64    `json:"position"`
	Colour   [3]float32 `json:"colour"`
}

// Check accepts nil.
func (l *Look) Check() error {
	if l == nil {
		return nil
	}
	if !(math.Abs(l.SunAzimuth) <= math.MaxFloat32 && math.Abs(l.SunElevation) <= 90 && l.Haze >= 0 && l.Haze <= 1) {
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
