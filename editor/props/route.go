package props

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/internal/plane"
)

// Route is a line that props can travel along. Its heights are not used: travellers follow the
// ground or the sea. They go round and round one whose ends meet, and to and fro on any other.
type Route struct {
	Name string
	Line []mgl64.Vec3
}

// track is a route's line on the map, measured.
type track struct {
	points []mgl64.Vec2
	marks  []float64 // metres from the start
	length float64
	loop   bool
}

// newTrack returns nil for a line with no length.
func newTrack(line []mgl64.Vec3) *track {
	t := &track{}
	add := func(p mgl64.Vec2) {
		if n := len(t.points); n > 0 {
			step := p.Sub(t.points[n-1]).Len()
			if step < 1e-6 {
				return
			}
			t.length += step
		}
		t.points, t.marks = append(t.points, p), append(t.marks, t.length)
	}
	for _, p := range line {
		if math.Abs(p[0]) <= maxMetres && math.Abs(p[2]) <= maxMetres {
			add(mgl64.Vec2{p[0], p[2]})
		}
	}
	if t.length == 0 {
		return nil
	}
	const meeting = 0.02 // of the length; nobody draws the ends exactly together
	if t.loop = t.points[0].Sub(t.points[len(t.points)-1]).Len() <= meeting*t.length; t.loop {
		add(t.points[0])
	}
	return t
}

// nearest returns the metres along the track of its point nearest to p.
func (t *track) nearest(p mgl64.Vec2) (mark float64) {
	point, i := plane.NearestOnLine(t.points, p)
	return t.marks[i] + point.Sub(t.points[i]).Len()
}

func (t *track) at(mark float64) mgl64.Vec2 {
	if t.loop {
		mark = modulo(mark, t.length)
	}
	mark = mgl64.Clamp(mark, 0, t.length)
	i := max(sort.SearchFloat64s(t.marks, mark), 1)
	share := (mark - t.marks[i-1]) / max(t.marks[i]-t.marks[i-1], 1e-9)
	return t.points[i-1].Add(t.points[i].Sub(t.points[i-1]).Mul(share))
}

// heading is taken along a chord, so that it turns smoothly through the line's corners.
func (t *track) heading(mark float64) mgl64.Vec2 {
	half := min(3, t.length/8)
	chord := t.at(mark + half).Sub(t.at(mark - half))
	if length := math.Sqrt(chord.LenSqr()); length > 0 {
		return chord.Mul(1 / length)
	}
	return mgl64.Vec2{0, -1}
}

func modulo(v, period float64) float64 { return v - period*math.Floor(v/period) }

// journey is a prop's progress. Where it is depends only on the time, so not on the frame rate.
type journey struct {
	track   *track
	start   float64 // metres along the track
	seconds float64
}

const (
	kmhPerMetreSecond = 3.6
	// turnSeconds is how long a traveller stops at the end of its track to turn round.
	turnSeconds = 4
)

// fix returns where a traveller at so many km/h is, the bearing that it faces, and its velocity.
func (j *journey) fix(speed float64) (at mgl64.Vec2, yaw float64, velocity mgl64.Vec2) {
	t, pace := j.track, math.Abs(speed)/kmhPerMetreSecond
	sense, mark, turned := math.Copysign(1, speed), j.start, 0.0
	if t.loop {
		mark += sense * pace * j.seconds
	} else if pace > 0 {
		// A leg is the way from one end to the other, and the turn there, in metres at full pace.
		leg := t.length + turnSeconds*pace
		if sense < 0 {
			mark = leg + t.length - mark
		}
		if sense, mark = 1, modulo(mark+pace*j.seconds, 2*leg); mark >= leg {
			sense, mark = -1, mark-leg
		}
		if mark > t.length {
			share := min((mark-t.length)/(turnSeconds*pace), 1)
			turned, mark, speed = 180*share*share*(3-2*share), t.length, 0
		}
		if sense < 0 {
			mark = t.length - mark
		}
	}
	heading := t.heading(mark).Mul(sense)
	return t.at(mark), bearing(heading) + turned, heading.Mul(math.Abs(speed))
}
