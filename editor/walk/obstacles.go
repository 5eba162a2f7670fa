package walk

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

const (
	// crown is the height of the head above the eyes.
	crown = 0.1
	// thinnest is the least radius with which a body meets obstacles, so that it cannot rest in a wall's plane.
	thinnest = 0.01
	// touch is a distance that is only the rounding of a model's vertices.
	touch = 1e-5
)

// scratch is memory that one walk leaves to the next.
type scratch struct {
	faces    []Face
	contacts []contact
	walls    []wall
}

// contact is a face at the height of the body, and near it.
type contact struct {
	slice    slice
	into     mgl64.Vec2
	distance float64
}

// trunk returns the heights between which obstacles stop a body whose feet are at height.
func (g ground) trunk(height float64) (low, high float64) {
	low = height + g.body.StepHeight + touch
	return low, max(height+g.body.Height+crown, low)
}

func (g ground) facesNear(place mgl64.Vec2, reach, low, high float64) []Face {
	g.scratch.faces = g.obstacles.AppendFaces(g.scratch.faces[:0], mesh.Box{
		Min: mgl64.Vec3{place[0] - reach, low, place[1] - reach},
		Max: mgl64.Vec3{place[0] + reach, high, place[1] + reach},
	})
	return g.scratch.faces
}

// appendObstacles adds a wall for whatever a move of so many metres could touch. Each is a line
// with the whole of a face behind it, so no move that respects them passes through anything.
func (g ground) appendObstacles(walls []wall, from spot, move float64) []wall {
	if g.obstacles == nil || from.pierced {
		return walls
	}
	radius := max(g.body.Radius, thinnest)
	low, high := g.trunk(from.height)
	faces, contacts := g.facesNear(from.place, radius+move, low, high), g.scratch.contacts[:0]
	for i := range faces {
		c := contact{slice: faces[i].between(low, high, from.place)}
		if c.slice.count == 0 {
			continue
		}
		way := c.slice.nearest()
		if c.distance = way.Len(); c.distance == 0 || c.distance > radius+move {
			continue
		}
		if c.into = way.Mul(1 / c.distance); !faces[i].Closed || flat(faces[i].normal()).Dot(c.into) < 0 {
			contacts = append(contacts, c)
		}
	}
	// What lies behind a nearer wall needs none of its own, which would catch the body on the
	// seams between a flat side's triangles.
	for g.scratch.contacts = contacts; len(contacts) > 0; {
		nearest := slices.MinFunc(contacts, func(a, b contact) int { return cmp.Compare(a.distance, b.distance) })
		walls = append(walls, wall{nearest.into, max(nearest.distance-radius, 0)})
		contacts = slices.DeleteFunc(contacts, func(c contact) bool {
			return c.into == nearest.into || c.slice.behind(nearest.into, nearest.distance-touch)
		})
	}
	return walls
}

// stand returns where feet that were at a height come to rest over a spot of the terrain: on the
// highest walkable face within a step, or else on the terrain. Other faces lift nobody, but break a fall.
func (g ground) stand(s spot, feet float64) spot {
	if g.obstacles == nil {
		return s
	}
	// The soles are a little narrower than the trunk, so as not to rest on a wall that it touches.
	radius := 0.99 * max(g.body.Radius, thinnest)
	feet = max(feet, s.height)
	reach, _ := g.trunk(feet)
	_, head := g.trunk(reach)
	floor, sunk := s.height, false
	faces := g.facesNear(s.place, radius, s.height, head)
	for i := range faces {
		const upright = 20 // a gradient that holds nothing up
		normal := faces[i].normal()
		rise := flat(normal).Mul(-1 / normal[1])
		steepness := rise.Len()
		if !(steepness < upright) || faces[i].Closed && normal[1] < 0 {
			continue
		}
		under := faces[i].between(s.height, reach, s.place)
		if height := under.highest(radius, rise); height <= feet+touch || faces[i].Walkable && steepness <= g.gradient+touch {
			floor = max(floor, height)
		} else {
			sunk = true
		}
	}
	// Feet that have sunk into an uneven top stay level, rather than drop through it.
	if sunk && feet > floor+g.body.StepHeight {
		floor = feet
	}
	if floor > s.height {
		s = spot{place: s.place, height: floor, aloft: true}
	}
	low, high := g.trunk(floor)
	for i := range faces {
		if across := faces[i].between(low, high, s.place); across.covers(mgl64.Vec2{}) {
			s.pierced = true
		}
	}
	return s
}
