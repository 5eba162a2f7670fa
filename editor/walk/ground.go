package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// ground is a surface as one body meets it. Vectors of two are east and south.
type ground struct {
	surface  Terrain
	body     Body
	corner   mgl64.Vec2
	extent   mgl64.Vec2
	gradient float64 // the steepest that can be walked, as rise over run
	stride   float64 // a fraction of a cell, so that no move or look passes over a feature

	obstacles Obstacles // may be nil
	scratch   *scratch
}

func newGround(s Terrain, body Body) ground {
	const stridesPerCell, longestStride = 4, 0.1
	x, z := s.Extent()
	cell := min(s.Spacing().X, s.Spacing().Z)
	var corner mgl64.Vec2
	if placed, ok := s.(interface{ Corner() (x, z float64) }); ok {
		corner[0], corner[1] = placed.Corner()
	}
	return ground{
		surface: s, body: body, corner: corner, extent: mgl64.Vec2{x, z},
		gradient: math.Tan(mgl64.DegToRad(mgl64.Clamp(body.SteepestSlope, 0, 90))),
		stride:   min(cell/stridesPerCell, longestStride),
	}
}

// spot is one point of the ground.
type spot struct {
	place  mgl64.Vec2
	height float64
	steep  bool
	rise   mgl64.Vec2 // per metre

	aloft   bool // on an obstacle, which counts as level
	pierced bool // a face crosses the axis of a body that stands here
}

// uphill returns the direction in which a steep spot rises most.
func (s spot) uphill() mgl64.Vec2 { return s.rise.Normalize() }

// footing returns the height from which a body at s steps up onto next: that which walkable
// ground would have reached there.
func (s spot) footing(next spot) float64 {
	if s.steep {
		return s.height
	}
	return s.height + s.rise.Dot(next.place.Sub(s.place))
}

func (s spot) position() mgl64.Vec3 { return mgl64.Vec3{s.place[0], s.height, s.place[1]} }

// at returns the spot on the terrain that is nearest to place.
func (g ground) at(place mgl64.Vec2) spot {
	for axis, v := range place {
		if !(v > g.corner[axis]) { // or not a number
			v = g.corner[axis]
		}
		place[axis] = min(v, g.corner[axis]+g.extent[axis])
	}
	height, normal := g.surface.Ground(place[0], place[1])
	rise := mgl64.Vec2{normal[0], normal[2]}.Mul(-1 / normal[1])
	return spot{place: place, height: height, steep: rise.Len() > g.gradient+level, rise: rise}
}

// unclimbable reports whether s lies on steep ground that goes on to more than a step above footing.
// Judging the whole rise, not the part that one move takes, stops a climb in many small moves.
func (g ground) unclimbable(s spot, footing float64) bool {
	if !s.steep {
		return false
	}
	// Steep ground rises by a step within this run; the looks go several times as far, as they weave.
	const looksPerRun, looks = 16, 96
	run := g.body.StepHeight / max(g.gradient, 0.01)
	look := max(min(run/looksPerRun, g.stride), run*2/looks, 1e-4*g.stride)
	heading := s.uphill()
	for range looks {
		if s.height > footing+g.body.StepHeight {
			return true
		}
		if s = g.at(s.place.Add(heading.Mul(look))); !s.steep {
			// The last look may have gone on past the top, up ground that can be walked.
			return s.height > footing+g.body.StepHeight+look*g.gradient
		}
		// Turning only half way follows a crest, where uphill itself would cross and recross it.
		if between := heading.Add(s.uphill()); between.Len() > level {
			heading = between.Normalize()
		} else {
			heading = s.uphill()
		}
	}
	return false // a bump lower than a step
}

// feelers is the number of directions in which a body looks for walls.
const feelers = 16

// appendWalls adds the unclimbable ground that faces from within reach.
func (g ground) appendWalls(walls []wall, from spot, reach float64) []wall {
	const mostLooks = 32
	looks := mgl64.Clamp(math.Ceil(reach/g.stride), 1, mostLooks)
	for i := range feelers {
		south, east := math.Sincos(2 * math.Pi * float64(i) / feelers)
		direction, base := mgl64.Vec2{east, south}, from
		for look := 1.0; look <= looks; look++ {
			s := g.at(from.place.Add(direction.Mul(reach * look / looks)))
			if !s.steep && s.height >= from.height {
				base = s
			} else if s.height > from.height && s.rise.Dot(direction) > 0 && g.unclimbable(s, base.footing(s)) {
				walls = append(walls, wall{into: g.into(s)})
				break
			}
		}
	}
	return walls
}

// into returns the direction into the wall at a steep spot. It is judged across two cells, because
// the single triangles at a slanting wall's foot form a saw edge that would catch the body.
func (g ground) into(s spot) mgl64.Vec2 {
	rise := func(by mgl64.Vec2) float64 {
		return (g.at(s.place.Add(by)).height - g.at(s.place.Sub(by)).height) / by.Len()
	}
	spacing := g.surface.Spacing()
	broad := mgl64.Vec2{rise(mgl64.Vec2{spacing.X, 0}), rise(mgl64.Vec2{0, spacing.Z})}
	if broad.Dot(s.uphill()) <= broad.Len()/2 { // it describes some other face
		return s.uphill()
	}
	return broad.Normalize()
}
