package manifest

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Prop is an element of a patch's list of props, or of a route's.
type Prop struct {
	Model     int        `json:"model"`
	Position  [3]float64 `json:"position"`
	Yaw       float64    `json:"yaw"`
	Scale     float64    `json:"scale"`
	Collision string     `json:"collision"`
	Lift      float64    `json:"lift"`
	Floats    bool       `json:"floats"`
	Travels   bool       `json:"travels"` // a route lists it too
	Speed     float64    `json:"speed"`
}

// Route is a line on the map, and the props that travel along it.
type Route struct {
	Name  string       `json:"name"`
	Line  [][2]float64 `json:"line"`
	Props []Prop       `json:"props"`
}

// Look is how the editor showed the terrain.
type Look struct {
	SunAzimuth   float64 `json:"sun_azimuth"`
	SunElevation float64 `json:"sun_elevation"`
	Haze         float64 `json:"haze"`
	Ramp         []struct {
		Position float64    `json:"position"`
		Colour   [3]float32 `json:"colour"`
	} `json:"ramp"`
}

func usable(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v) > furthest })
}

// CheckProps returns an error that names the first unusable prop.
func (h *Header) CheckProps(props []Prop) error {
	for i, p := range props {
		switch {
		case p.Model < 0 || p.Model >= len(h.Models):
			return fmt.Errorf("prop %d has model %d, which the manifest does not list", i, p.Model)
		case !usable(p.Position[0], p.Position[1], p.Position[2], p.Yaw, p.Scale, p.Lift, p.Speed) || p.Scale <= 0:
			return fmt.Errorf("prop %d has no usable position, yaw and scale", i)
		case !slices.Contains([]string{"", "solid", "walkable", "none"}, p.Collision):
			return fmt.Errorf("prop %d has the unknown collision %.40q", i, p.Collision)
		}
	}
	return nil
}

func (h *Header) checkRoutes() error {
	named := map[string]bool{"": true}
	for _, r := range h.Routes {
		if named[r.Name] {
			return fmt.Errorf("the route %.40q has no name of its own", r.Name)
		}
		named[r.Name] = true
		if len(r.Line) < 2 || slices.ContainsFunc(r.Line, func(at [2]float64) bool { return !usable(at[:]...) }) {
			return fmt.Errorf("the route %.40q has no usable line", r.Name)
		}
		if err := h.CheckProps(r.Props); err != nil {
			return fmt.Errorf("the route %.40q: %w", r.Name, err)
		}
	}
	return nil
}

// check accepts nil.
func (l *Look) check() error {
	if l == nil {
		return nil
	}
	if !usable(l.SunAzimuth) || math.Abs(l.SunElevation) > 90 || l.Haze < 0 || l.Haze > 1 {
		return errors.New("its sun or haze is out of range")
	}
	before := 0.0
	for i, stop := range l.Ramp {
		if stop.Position < before || stop.Position > 1 || slices.Min(stop.Colour[:]) < 0 || slices.Max(stop.Colour[:]) > 1 {
			return fmt.Errorf("ramp stop %d is out of order, or not between 0 and 1", i)
		}
		before = stop.Position
	}
	return nil
}
