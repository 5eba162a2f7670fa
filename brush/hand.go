package brush

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

// hand turns the pointer's dabs into the brush's: it steadies them, gives them a heading and
// spaces them, in that order. Lengths are metres.
type hand struct {
	lag     float64 // of the brush behind the pointer
	tail    float64 // of the point behind the brush that gives the heading; 0 for no headings
	spacing float64 // 0 for a continuous stroke

	brush, behind mgl64.Vec2
	heading       mgl64.Vec2
	waiting       []dab   // for the first heading
	waited        float64 // seconds
	spot          dab     // where a spaced stroke is working
	toNextSpot    float64
}

func newHand(s Settings, first mgl64.Vec2, leastStep float64) hand {
	h := hand{lag: s.Smoothing * s.Radius, brush: first, behind: first}
	if s.FollowStroke && (s.Footprint != nil || s.Kind == Stamp) {
		h.tail = s.Radius / 5
	}
	if s.Spacing > 0 {
		h.spacing = max(s.Spacing*s.Radius, s.Radius/20, leastStep)
	}
	return h
}

// towed returns where a weight comes to on a string of some length, and whether it was pulled.
func towed(weight, by mgl64.Vec2, length float64) (mgl64.Vec2, bool) {
	apart := by.Sub(weight).Len()
	if apart <= length {
		return weight, false
	}
	return mix(by, weight, length/apart), true
}

// move passes on to place the dabs, if any, that one of the pointer's leads to.
func (h *hand) move(d dab, place func(dab) error) error {
	from := h.brush
	h.brush, _ = towed(h.brush, d.at, h.lag)
	d.at, d.motion = h.brush, h.brush.Sub(from)
	if h.tail == 0 {
		return h.space(d, h.heading, place)
	}
	before := h.heading
	behind, pulled := towed(h.behind, h.brush, h.tail)
	if pulled {
		h.behind, h.heading = behind, h.brush.Sub(behind)
	}
	if before != (mgl64.Vec2{}) {
		return h.space(d, before, place)
	}
	// The first dabs wait to learn which way the stroke goes, unless the brush is held still.
	const patience = 0.26 // seconds, and no whole number of steps
	h.waiting, h.waited = append(h.waiting, d), h.waited+d.seconds
	if !pulled && h.waited < patience {
		return nil
	}
	return h.release(place)
}

// release places the dabs that wait for a heading.
func (h *hand) release(place func(dab) error) error {
	for _, d := range h.waiting {
		if err := h.space(d, h.heading, place); err != nil {
			return err
		}
	}
	h.waiting = h.waiting[:0]
	return nil
}

// space numbers a dab, over which the heading turned from before to the present one. In a spaced
// stroke the brush stays on one spot until it is due at the next, so the dab is shared among spots.
func (h *hand) space(d dab, before mgl64.Vec2, place func(dab) error) error {
	if h.spacing == 0 {
		h.spot.number++
		d.number, d.heading = h.spot.number, h.heading
		return place(d)
	}
	start, length := d.at.Sub(d.motion), d.motion.Len()
	if h.spot.number == 0 {
		h.spot, h.toNextSpot = dab{at: start, heading: before, number: 1}, h.spacing
	}
	for done := 0.0; ; {
		share := 1 - done
		arrives := length > 0 && h.toNextSpot <= share*length+h.spacing*slack
		if arrives {
			share = min(share, h.toNextSpot/length)
		}
		part := h.spot
		part.seconds, part.effort, part.motion = d.seconds*share, d.effort*share, d.motion.Mul(share)
		if err := place(part); err != nil || !arrives {
			h.toNextSpot -= share * length
			return err
		}
		done += share
		h.spot = dab{at: mix(start, d.at, done), heading: mix(before, h.heading, done), number: h.spot.number + 1}
		h.toNextSpot = h.spacing
	}
}

// pose returns where the dab's footprint lies, jitter included.
func (d dab) pose(s *Settings) pose {
	p := pose{at: d.at, turn: s.Rotation * radiansPerDegree}
	if d.heading != (mgl64.Vec2{}) {
		p.turn += bearing(d.heading)
	}
	if s.Jitter > 0 {
		random := rand.New(rand.NewPCG(s.Seed, d.number*0x9e3779b97f4a7c15))
		p.at = p.at.Add(towards(2 * math.Pi * random.Float64()).Mul(s.Jitter * s.Radius * math.Sqrt(random.Float64())))
		p.turn += s.Jitter * math.Pi * (2*random.Float64() - 1)
	}
	return p
}

// towards returns the unit vector (x, z) at some radians clockwise from north.
func towards(radians float64) mgl64.Vec2 {
	sin, cos := math.Sincos(radians)
	return mgl64.Vec2{sin, -cos}
}

// bearing is the inverse of [towards].
func bearing(v mgl64.Vec2) float64 { return math.Atan2(v[0], -v[1]) }
