// Package walk moves a person over the full-resolution ground, and among the things on it.
//
// Ground no steeper than the body's limit can be walked in any direction. Steeper ground can be
// descended or crossed on the level, but climbed only if it is a step: one whose top is within
// the step height. The rules look at the ground and not at the size of a move, so neither
// speed nor frame rate changes where an avatar can go.
//
// Among obstacles the body is an upright cylinder. From a step above its feet to the top of its
// head it slides along every face, and its feet rest on the highest walkable face below that.
package walk

import (
	"math"
	"slices"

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
// If it has a method Corner() (x, z float64), it starts there instead.
type Terrain interface {
	Ground(x, z float64) (height float64, normal mgl64.Vec3)
	Extent() (x, z float64)
	Spacing() mesh.Spacing
}

// Avatar is a body standing on the ground or on an obstacle.
type Avatar struct {
	Body      Body
	Feet      mgl64.Vec3
	Obstacles Obstacles // may be nil

	scratch *scratch // shared with copies
}

// Place stands a body on the point of the terrain nearest to (x, z), however steep that is.
func Place(s Terrain, body Body, x, z float64) Avatar {
	return Avatar{Body: body, Feet: newGround(s, body).at(mgl64.Vec2{x, z}).position()}
}

// Eye returns where the avatar looks from.
func (a Avatar) Eye() mgl64.Vec3 { return a.Feet.Add(mgl64.Vec3{0, a.Body.Height, 0}) }

// Walk moves the avatar by up to so many metres, sliding along obstacles, what it cannot climb and
// the terrain's border. Walking nowhere puts its feet back on ground that has been edited.
func (a *Avatar) Walk(s Terrain, east, south float64) {
	if a.scratch == nil {
		a.scratch = &scratch{}
	}
	g := newGround(s, a.Body)
	g.obstacles, g.scratch = a.Obstacles, a.scratch
	here := g.stand(g.at(mgl64.Vec2{a.Feet[0], a.Feet[2]}), a.Feet[1])
	if distance := math.Hypot(east, south); distance > 0 && !math.IsInf(distance, 0) {
		heading := mgl64.Vec2{east / distance, south / distance}
		// The limits bound the time that an absurd speed takes.
		const mostStrides = 1 << 20
		for left := min(distance, 2*(g.extent[0]+g.extent[1]), mostStrides*g.stride); left > 0; left -= g.stride {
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
	walls := g.appendObstacles(g.scratch.walls[:0], from, wanted.Len())
	// On steep ground the body already overlaps the ground, and keeping its distance could trap it.
	if !from.steep {
		walls = g.appendWalls(walls, from, g.body.Radius+wanted.Len())
	}
	g.scratch.walls = slices.Grow(walls, retries)
	walls = g.scratch.walls
	for range retries {
		move := slide(wanted, walls)
		to := g.stand(g.at(from.place.Add(move)), from.height)
		if to.pierced && !from.pierced { // the floor has risen to meet a ceiling
			if to.rise.Dot(move) <= level*move.Len() {
				return from
			}
			walls = append(walls, wall{into: to.uphill()})
			continue
		}
		if to.aloft || to.height-from.height <= level*move.Len() {
			return to
		}
		switch blocked := g.unclimbable(to, from.footing(to)); {
		case blocked && to.uphill().Dot(move) > level*move.Len():
			walls = append(walls, wall{into: to.uphill()})
		case g.unclimbable(from, from.height):
			walls = append(walls, wall{into: from.uphill()})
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
