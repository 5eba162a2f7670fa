package picture

import (
	"math"
	"math/rand/v2"
	"slices"
)

// skeleton is a tree of crests. Ground that falls away evenly from each makes a mountain whose
// valleys branch and all drain outwards.
type skeleton struct {
	random *rand.Rand
	crests []crest
}

type joint struct{ x, y, height float64 }

// crest is a straight piece of a skeleton.
type crest struct {
	from, span       joint
	perSquaredLength float64
}

func newSkeleton(seed uint64) *skeleton { return &skeleton{random: rand.New(rand.NewPCG(seed, 0))} }

func (s *skeleton) join(from, to joint) {
	span := joint{to.x - from.x, to.y - from.y, to.height - from.height}
	s.crests = append(s.crests, crest{from, span, 1 / (span.x*span.x + span.y*span.y)})
}

// grow adds a winding crest that falls to a height over some reach, with this many orders of spurs.
func (s *skeleton) grow(from joint, radians, reach, end float64, spurs int) {
	pieces, top, side := 1+2*spurs, from.height, float64(2*s.random.IntN(2)-1)
	for i := 1; i <= pieces; i++ {
		done := float64(i) / float64(pieces)
		sin, cos := math.Sincos(radians + 0.8*(s.random.Float64()-0.5))
		to := joint{from.x + cos*reach/float64(pieces), from.y + sin*reach/float64(pieces), top + (end-top)*(done+0.4*(s.random.Float64()-0.5)/float64(pieces))}
		s.join(from, to)
		from = to
		if i == pieces {
			break
		}
		for range 2 {
			side = -side
			spur := reach * (0.25 + 0.15*s.random.Float64())
			s.grow(to, radians+side*(0.7+0.4*s.random.Float64()), spur, to.height-min(1.25*(top-end)/reach, 1.3)*spur, spurs-1)
		}
	}
}

// ground returns the height at a place of ground that falls from the crest by steepness.
func (c *crest) ground(x, y, steepness float64) float64 {
	x, y = x-c.from.x, y-c.from.y
	along := float64(unit(float32((x*c.span.x + y*c.span.y) * c.perSquaredLength)))
	return c.from.height + along*c.span.height - steepness*length(x-along*c.span.x, y-along*c.span.y)
}

// relief returns the ground around the skeleton, which falls by steepness for each unit of distance.
func (s *skeleton) relief(steepness float64) relief {
	// Each cell of a coarse grid lists the few crests whose ground may be the highest in it.
	const cells = 40
	near, heights := make([][]*crest, cells*cells), make([]float64, len(s.crests))
	for cell := range near {
		for i := range s.crests {
			heights[i] = s.crests[i].ground(float64(2*(cell%cells)+1)/cells-1, float64(2*(cell/cells)+1)/cells-1, steepness)
		}
		lowest := max(0, slices.Max(heights)) - 4*steepness/cells
		for i, height := range heights {
			if height > lowest {
				near[cell] = append(near[cell], &s.crests[i])
			}
		}
	}
	index := func(v float64) int { return min(max(int((v+1)*cells/2), 0), cells-1) }
	return func(x, y float64) float64 {
		edge := rise(1, 0.7, length(x, y))
		x, y = warp(10, x, y, 5, 0.022, 3)
		height := 0.0
		for _, c := range near[index(y)*cells+index(x)] {
			height = max(height, c.ground(x, y, steepness))
		}
		rock := 0.022 * (0.3 - math.Abs(grain(11, x, y, 11, 3)))
		return edge * max(0, height*height*(1.3-0.3*height)+rock*height)
	}
}
