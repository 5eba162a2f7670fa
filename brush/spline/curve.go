package spline

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/interp"
)

const (
	// maxTurn is the most radians between the headings of two stations, unless they all but coincide.
	maxTurn = 0.1
	// manyStations is about as many as the length of a path alone may call for.
	manyStations = 1 << 14
)

// station is a place on the middle of a path. Places are measured from the middle of the terrain,
// so that a mirror only changes signs and rounds nothing.
type station struct {
	at, heading mgl64.Vec2
	run         float64 // metres from the station before
	lift        float64
	level       float64 // the height of the middle; for a ridge, above the ground
	shoulder    float64
}

// across returns the place so many metres to one side.
func (s *station) across(metres float64) mgl64.Vec2 {
	return mgl64.Vec2{s.at[0] - s.heading[1]*metres, s.at[1] + s.heading[0]*metres}
}

// bezier is a cubic curve, as its control points.
type bezier [4]mgl64.Vec2

func (b bezier) halves() (first, second bezier) {
	mid := func(p, q mgl64.Vec2) mgl64.Vec2 { return p.Add(q).Mul(0.5) }
	p, q, r := mid(b[0], b[1]), mid(b[1], b[2]), mid(b[2], b[3])
	pq, qr := mid(p, q), mid(q, r)
	middle := mid(pq, qr)
	return bezier{b[0], p, pq, middle}, bezier{middle, qr, r, b[3]}
}

// spans returns the centripetal Catmull-Rom spline through knots, which has no loop or cusp between
// two of them (Yuksel, Schaefer and Keyser, 2011). An open one straightens towards its ends.
func spans(knots []mgl64.Vec2, closed bool) []bezier {
	n := len(knots) - 1
	curve, times := make([]bezier, n), make([]float64, n)
	for i := range curve {
		chord := knots[i+1].Sub(knots[i])
		curve[i] = bezier{knots[i], knots[i].Add(chord.Mul(1.0 / 3)), knots[i+1].Sub(chord.Mul(1.0 / 3)), knots[i+1]}
		times[i] = math.Sqrt(chord.Len())
	}
	for i := range curve {
		if i == 0 && !closed {
			continue
		}
		before, after := &curve[(i+n-1)%n], &curve[i]
		s, t := times[(i+n-1)%n], times[i]
		velocity := before[3].Sub(before[0]).Mul(t / s).Add(after[3].Sub(after[0]).Mul(s / t)).Mul(1 / (s + t))
		before[2], after[1] = before[3].Sub(velocity.Mul(s/3)), after[0].Add(velocity.Mul(t/3))
	}
	if first, last := &curve[0], &curve[n-1]; !closed && n > 1 {
		first[1], last[2] = first[0].Add(first[2]).Mul(0.5), last[3].Add(last[1]).Mul(0.5)
	}
	return curve
}

// tracer cuts a spline into stations. Each span is cut alone, so that moving a point leaves the
// stations of distant spans exactly as they were.
type tracer struct {
	step, least float64 // metres between stations: at most, and in the tightest bend
	horizon     float64 // beyond this distance from the middle the path cannot reach the terrain
	lifts       [2]float64
	stations    []station
}

// trace returns the stations of the spline through points, or none if they are all in one place.
// It is closed if it ends where it began.
func trace(points []Point, g ground, s *section) (stations []station, closed bool) {
	var knots []mgl64.Vec2
	var lifts []float64
	t := tracer{step: s.step, least: s.cell / 16, horizon: g.middle.Len() + s.half + maxWidening*s.shoulder}
	length := 0.0
	for _, p := range points {
		at := mgl64.Vec2{p.X, p.Z}.Sub(g.middle)
		if len(knots) > 0 {
			chord := at.Sub(knots[len(knots)-1]).Len()
			if chord < t.least {
				continue
			}
			length += min(chord, 2*t.horizon)
		}
		knots, lifts = append(knots, at), append(lifts, p.Lift)
	}
	if len(knots) < 2 {
		return nil, false
	}
	t.step = max(t.step, length/manyStations)
	closed = len(knots) > 3 && knots[0] == knots[len(knots)-1]
	curve := spans(knots, closed)
	t.stations = make([]station, 1, int(2*length/t.step)+len(knots))
	t.stations[0] = station{at: knots[0], heading: direction(curve[0][1].Sub(knots[0]), mgl64.Vec2{1, 0}), lift: lifts[0]}
	for i, span := range curve {
		t.lifts = [2]float64{lifts[i], lifts[i+1]}
		t.cut(span, 0, 1)
	}
	if closed {
		t.stations[0].heading = t.stations[len(t.stations)-1].heading
	}
	return t.stations, closed
}

// cut adds stations up to the end of b, which is the part of its span between two fractions.
func (t *tracer) cut(b bezier, from, to float64) {
	last := t.stations[len(t.stations)-1]
	length := b[1].Sub(b[0]).Len() + b[2].Sub(b[1]).Len() + b[3].Sub(b[2]).Len()
	heading, chord := direction(b[3].Sub(b[2]), last.heading), direction(b[3].Sub(b[0]), last.heading)
	bends := min(chord.Dot(last.heading), chord.Dot(heading)) < 1-maxTurn*maxTurn/8
	long := length > max(t.step, (b[0].Len()-t.horizon)/2)
	const finest = 1.0 / (1 << 48)
	if (long || bends && length > t.least) && to-from > finest {
		first, second := b.halves()
		t.cut(first, from, (from+to)/2)
		t.cut(second, (from+to)/2, to)
	} else if run := b[3].Sub(last.at).Len(); run > 0 {
		t.stations = append(t.stations, station{at: b[3], heading: heading, run: run, lift: interp.Mix(t.lifts[0], t.lifts[1], interp.Ease(to))})
	}
}

// direction returns v at unit length, or otherwise if it has none.
func direction(v, otherwise mgl64.Vec2) mgl64.Vec2 {
	if length := math.Sqrt(v.Dot(v)); length > 0 {
		return v.Mul(1 / length)
	}
	return otherwise
}

// distances returns how many metres each station is from the first.
func distances(stations []station) []float64 {
	along, sum := make([]float64, len(stations)), 0.0
	for i := range stations {
		sum += stations[i].run
		along[i] = sum
	}
	return along
}
