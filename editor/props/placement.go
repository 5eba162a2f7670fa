// Package props holds the things that stand on a terrain: where they are, how they answer the
// wind, and which of them a view, a ray or a walker meets. It needs no document and no OpenGL.
//
// Lengths are metres and speeds km/h. Bearings are degrees clockwise from north, which is -Z.
package props

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/internal/check"
)

// Collision says how a prop meets a walker.
type Collision string

// The kinds of collision.
const (
	Solid    Collision = "solid"    // is slid along
	Walkable Collision = "walkable" // is also stepped onto
	None     Collision = "none"
)

// Collisions returns every kind of collision.
func Collisions() []Collision { return []Collision{Solid, Walkable, None} }

// Check returns an error unless c is one of [Collisions].
func (c Collision) Check() error {
	if !slices.Contains(Collisions(), c) {
		return fmt.Errorf("the collision %q is not solid, walkable or none", string(c))
	}
	return nil
}

// Placement is one prop. Its height comes from the ground.
type Placement struct {
	Model     string    `json:"model"` // a file, or "builtin:NAME"
	X         float64   `json:"x"`
	Z         float64   `json:"z"`
	Lift      float64   `json:"lift,omitzero"` // above the ground
	Yaw       float64   `json:"yaw,omitzero"`  // the bearing of the model's -Z; on a route, from the heading
	Scale     float64   `json:"scale"`
	Collision Collision `json:"collision"`
	Floats    bool      `json:"floats,omitzero"` // never below sea level
	// Route names a path to travel along, from its point nearest to (X, Z).
	Route string  `json:"route,omitzero"`
	Speed float64 `json:"speed,omitzero"` // along the route; negative sets off backwards
}

// Place returns a placement at (x, z), with settings that suit the model if it is built in.
func Place(model string, x, z float64) Placement {
	p := Placement{Model: model, X: x, Z: z, Scale: 1, Collision: Solid}
	if model == "builtin:boat" {
		p.Collision, p.Floats, p.Speed = Walkable, true, 15
	}
	return p
}

// Limits on settings.
const (
	maxMetres  = 1e9
	maxDegrees = 1e6
	maxSpeed   = 1000
	minScale   = 1e-4
	maxScale   = 1e4
)

// Check returns an error that names the first unusable setting.
func (p Placement) Check() error {
	if p.Model == "" {
		return errors.New("a prop needs a model")
	}
	return cmp.Or(p.checkNumbers(), p.Collision.Check())
}

func (p *Placement) checkNumbers() error {
	return cmp.Or(
		check.Between("a prop's x", p.X, -maxMetres, maxMetres),
		check.Between("a prop's z", p.Z, -maxMetres, maxMetres),
		check.Between("a prop's lift", p.Lift, -maxMetres, maxMetres),
		check.Between("a prop's yaw", p.Yaw, -maxDegrees, maxDegrees),
		check.Between("a prop's scale", p.Scale, minScale, maxScale),
		check.Between("a prop's speed", p.Speed, -maxSpeed, maxSpeed))
}

// Wind is the same all over a terrain.
type Wind struct {
	Speed float64 `json:"speed"`
	From  float64 `json:"from"` // the bearing that it comes from
}

// DefaultWind returns a gentle breeze from the west.
func DefaultWind() Wind { return Wind{Speed: 18, From: 270} }

// Check returns an error that names the first unusable setting.
func (w Wind) Check() error {
	return cmp.Or(
		check.Between("the wind's speed", w.Speed, 0, maxSpeed),
		check.Between("the wind's direction", w.From, -maxDegrees, maxDegrees))
}

// Velocity returns how fast the air moves east and south.
func (w Wind) Velocity() mgl64.Vec2 {
	sin, cos := math.Sincos(mgl64.DegToRad(w.From))
	return mgl64.Vec2{-sin * w.Speed, cos * w.Speed}
}

// bearing returns that of a direction given as east and south.
func bearing(v mgl64.Vec2) float64 { return mgl64.RadToDeg(math.Atan2(v[0], -v[1])) }
