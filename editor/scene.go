package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/internal/check"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Scene says how a terrain is shown. It is saved with the project and never changes a height.
type Scene struct {
	SunAzimuth   float64    `json:"sun_azimuth"`   // degrees clockwise from north
	SunElevation float64    `json:"sun_elevation"` // degrees above the horizon
	Haze         float64    `json:"haze"`          // 0 to 1
	Water        bool       `json:"water"`
	SeaLevel     float64    `json:"sea_level"` // metres
	Ramp         []RampStop `json:"ramp"`      // from low to high; at least one
	Bookmarks    []Bookmark `json:"bookmarks,omitempty"`
}

// RampStop is the ground's colour at one height.
type RampStop struct {
	Position float64    `json:"position"` // 0 to 1 over the document's Range
	Colour   [3]float32 `json:"colour"`   // sRGB, 0 to 1
}

// Bookmark is a view to come back to.
type Bookmark struct {
	Name   string        `json:"name"`
	Camera camera.Camera `json:"camera"`
}

// DefaultScene returns an afternoon in which black is sea and the darkest 8-bit grey is land.
func DefaultScene(heights mesh.Range) Scene {
	return Scene{
		SunAzimuth: 245, SunElevation: 32, Haze: 0.3,
		Water: true, SeaLevel: heights.Low + heights.Span()/512,
		Ramp: []RampStop{
			{0, [3]float32{0.72, 0.66, 0.50}},     // wet sand
			{0.015, [3]float32{0.82, 0.76, 0.58}}, // sand
			{0.045, [3]float32{0.47, 0.57, 0.29}}, // grass
			{0.2, [3]float32{0.34, 0.48, 0.23}},   // meadow
			{0.4, [3]float32{0.22, 0.36, 0.20}},   // forest
			{0.58, [3]float32{0.44, 0.41, 0.32}},  // scree
			{0.76, [3]float32{0.53, 0.51, 0.49}},  // rock
			{0.88, [3]float32{0.93, 0.94, 0.96}},  // snow
		},
	}
}

// clone returns a copy that shares nothing, and in which an empty list is nil.
func (s Scene) clone() Scene {
	s.Ramp, s.Bookmarks = append([]RampStop(nil), s.Ramp...), append([]Bookmark(nil), s.Bookmarks...)
	return s
}

func isFraction[T float32 | float64](v T) bool { return v >= 0 && v <= 1 }

func (s Scene) check() error {
	switch err := cmp.Or(check.Between("sun elevation", s.SunElevation, -90, 90), check.Between("haze", s.Haze, 0, 1)); {
	case err != nil:
		return err
	case !check.AllFinite(s.SunAzimuth):
		return fmt.Errorf("sun azimuth %g is not a finite number", s.SunAzimuth)
	case !(math.Abs(s.SeaLevel) <= math.MaxFloat32):
		return fmt.Errorf("sea level %g is not a usable height", s.SeaLevel)
	case len(s.Ramp) == 0:
		return errors.New("the ramp needs at least one stop")
	}
	for i, stop := range s.Ramp {
		if c := stop.Colour; !isFraction(stop.Position) || !isFraction(c[0]) || !isFraction(c[1]) || !isFraction(c[2]) {
			return fmt.Errorf("ramp stop %d: position and colour must lie between 0 and 1", i+1)
		}
	}
	for _, mark := range s.Bookmarks {
		c := mark.Camera
		if !slices.Contains([]camera.Mode{camera.Orbit, camera.Fly, camera.Top}, c.Mode) {
			return fmt.Errorf("bookmark %q: mode %q is not %s, %s or %s", mark.Name, c.Mode, camera.Orbit, camera.Fly, camera.Top)
		}
		if !check.AllFinite(c.Eye[0], c.Eye[1], c.Eye[2], c.Yaw, c.Pitch, c.Distance) || c.Distance <= 0 {
			return fmt.Errorf("bookmark %q: the camera needs finite numbers and a distance above 0", mark.Name)
		}
	}
	return nil
}

// SetScene replaces the scene. The ramp's stops are put in order.
type SetScene struct{ Scene Scene }

func (SetScene) label() string { return "Change scene" }

func (c SetScene) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	return e.state.setScene(c.Scene)
}

func (s *state) setScene(scene Scene) error {
	if err := scene.check(); err != nil {
		return err
	}
	s.scene = scene.clone()
	slices.SortStableFunc(s.scene.Ramp, func(a, b RampStop) int { return cmp.Compare(a.Position, b.Position) })
	return nil
}
