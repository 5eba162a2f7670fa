// Package walk moves a person over the full-resolution ground.
//
// Ground no steeper than the body's limit can be walked in any direction. Steeper ground can be
// descended or crossed on the level, but climbed only if it is a step: one whose top is within
// the step height. The rules look at the ground and not at the size of a move, so neither
// speed nor frame rate changes where an avatar can go.
package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// Body is the size and ability of an avatar, in metres.
type Body struct {
	Height        float64 // from the feet to the eyes
	Radius        float64 // the distance kept from what cannot be climbed
	StepHeight    float64
	SteepestSlope float64 // degrees
}

// DefaultBody returns an adult, as game engines commonly model one.
func DefaultBody() Body { return Body{Height: 1.7, Radius: 0.4, StepHeight: 0.35, SteepestSlope: 45} }

// Terrain is ground that spans from the origin to its extent. A [mesh.Surface] is one.
type Terrain interface {
	Ground(x, z float64) (height float64, normal mgl64.Vec3)
	Extent() (x, z float64)
	Spacing() mesh.Spacing
}

// Obstacles are the things that stand on a terrain.
type Obstacles interface {
	// AppendFaces adds every triangle that reaches into box, and perhaps some others.
	AppendFaces(dst []Face, box mesh.Box) []Face
}

// Face is a triangle of an obstacle.
type Face struct {
	Corners  [3]mgl64.Vec3 // anticlockwise from the front
	Walkable bool
	// Closed marks part of a watertight skin. It stops nobody from behind, so whoever starts inside can leave.
	Closed bool
}

// Avatar is a body standing on the ground or on an obstacle.
type Avatar struct {
	Body      Body
	Feet      mgl64.Vec3
	Obstacles Obstacles // may be nil
}

// Place stands a body on the point of the terrain nearest to (x, z), however steep that is.
func Place(s Terrain, body Body, x, z float64) Avatar {
	return Avatar{Body: body, Feet: newGround(s, body).at(mgl64.Vec2{x, z}).position()}
}

// Eye returns where the avatar looks from.
func (a Avatar) Eye() mgl64.Vec3 { return a.Feet.Add(mgl64.Vec3{0, a.Body.Height, 0}) }

// Walk moves the avatar by up to so many metres, sliding along what it cannot climb and along the
// terrain's border. Walking nowhere puts its feet back on ground that has been edited.
func (a *Avatar) Walk(s Terrain, east, south float64) {
	g := newGround(s, a.Body)
	here := g.at(mgl64.Vec2{a.Feet[0], a.Feet[2]})
	if distance := math.Hypot(east, south); distance > 0 && !math.IsInf(distance, 0) {
		heading := mgl64.Vec2{east / distance, south / distance}
		// The limit bounds the time that an absurd speed takes.
		for left := min(distance, 2*(g.extent[0]+g.extent[1])); left > 0; left -= g.stride {
			next := g.advance(here, heading.Mul(min(left, g.stride)))
			if next.place == here.place {
				break
			}
			here = next
		}
	}
	a.Feet = here.position()
}

// advance makes one move, of a stride at most.
func (g ground) advance(from spot, wanted mgl64.Vec2) spot {
	var buffer [feelers + retries]mgl64.Vec2
	walls := buffer[:0]
	// On steep ground the body already overlaps the ground, and keeping its distance could trap it.
	if !from.steep {
		walls = g.appendWalls(walls, from, g.body.Radius+wanted.Len())
	}
	for range retries {
		move := slide(wanted, walls)
		to := g.at(from.place.Add(move))
		if to.height-from.height <= level*move.Len() {
			return to
		}
		switch blocked := g.unclimbable(to, from.footing(to)); {
		case blocked && to.uphill().Dot(move) > level*move.Len():
			walls = append(walls, to.uphill())
		case g.unclimbable(from, from.height):
			walls = append(walls, from.uphill())
		case blocked:
			return from
		default:
			return to
		}
	}
	return from
}

const (
	// retries is how often a move is turned aside by ground under it before it is given up.
	retries = 4
	// level is a gradient that is only rounding.
	level = 1e-7
)

// slide returns the move nearest to wanted that goes into none of the walls, each given by the
// unit direction into it.
func slide(wanted mgl64.Vec2, walls []mgl64.Vec2) (best mgl64.Vec2) {
	free := func(move mgl64.Vec2) bool {
		for _, into := range walls {
			if move.Dot(into) > level*wanted.Len() {
				return false
			}
		}
		return true
	}
	if free(wanted) {
		return wanted
	}
	for _, into := range walls {
		along := wanted.Sub(into.Mul(wanted.Dot(into)))
		if along.Len() > max(best.Len(), level*wanted.Len()) && free(along) {
			best = along
		}
	}
	return best
}
