package spline

import (
	"math"

	"terrain-editor/brush/noise"
	"terrain-editor/mesh"
)

const (
	// maxWidening is how many times its setting a shoulder may grow beside a deep cut or fill.
	maxWidening = 4
	// ridgeTip is the share of its shoulder that a ridge keeps at its ends.
	ridgeTip = 0.4
	// drawnOut is how nearly spurs run straight down from the path, from 0 to 1.
	drawnOut = 0.65
	// firm are the odds at the edge of a path's surface, beside which a shoulder's count for nothing.
	firm = 1e8
)

// section is the shape of a path from side to side, widened to what the samples can show.
type section struct {
	kind                  Kind
	profile               Profile
	half, shoulder, depth float64
	cell                  float64 // metres between samples
	step                  float64 // metres between stations
	bed                   float64 // half the width that is level whatever the profile
	covered               float64 // half the width of the material
	fanWidth              float64 // how far a fan spreads each way from its gate, as a share of the reach
	roughness, grain      float64 // how much gullies mark the sides, 0-1, and their size in metres
}

func newSection(p Path, spacing mesh.Spacing) section {
	// Within a diagonal of the middle lie all the corners of every cell that the middle crosses.
	cell, diagonal := max(spacing.X, spacing.Z), math.Hypot(spacing.X, spacing.Z)
	s := section{
		kind: p.Kind, profile: p.Profile, depth: p.Depth, cell: cell, fanWidth: 0.25,
		half: max(p.Width/2, diagonal), shoulder: max(p.Shoulder, 2*cell), covered: max(p.Width/2, cell),
	}
	if p.Kind == River {
		s.bed = diagonal
	}
	if p.Profile == "" || s.half-s.bed < cell {
		s.profile = Flat
	}
	s.step, s.grain = max(1.5*cell, s.half/2), max(0.8*(s.half+s.shoulder), 20*cell)
	switch {
	case p.Kind == River && p.Profile != Flat && p.Profile != "":
		s.roughness, s.grain = 0.5, 3*s.grain
	case p.Kind == Ridge && s.profile == Round:
		s.roughness = 0.4
	case p.Kind == Ridge && s.profile == Sharp:
		s.roughness = 1
	}
	if p.Kind == Ridge {
		s.step, s.fanWidth = max(1.5*cell, (s.half+s.shoulder)/32), 0.5
	}
	return s
}

// share returns how far the ground goes over to the path's level, at a distance from its middle.
func (s *section) share(distance, shoulder float64) float64 {
	out := distance - s.half
	switch {
	case out >= shoulder:
		return 0
	case s.kind == Ridge && s.profile != Flat:
		return s.flank(distance, shoulder)
	case out <= 0:
		return 1
	}
	// A bank leaves the edge at an angle, rounded over a sample, and eases into the land.
	t := out * out * (shoulder + s.cell) / (shoulder * shoulder * (out + s.cell))
	return (1 - t) * (1 - t) * (1 + t)
}

// odds returns how much one leg counts against another. On a path's surface they are overwhelming,
// and keep growing inwards, so that where two surfaces overlap each fades in from its edge.
func (s *section) odds(share, distance float64) float64 {
	if share >= 1 {
		return firm * (1 + 1000*(1-distance/s.half))
	}
	return max(share, 1/firm/firm) / (1 - share + 1/firm)
}

// flank returns the share of a ridge's height: a top as wide as the path, on a hollow foot.
func (s *section) flank(distance, shoulder float64) float64 {
	reach := s.half + shoulder
	foot := (reach - distance) * (reach - distance) / shoulder
	if s.profile == Round {
		if distance > s.half {
			return foot / reach
		}
		return 1 - distance*distance/(s.half*reach)
	}
	// A crest keener than the samples would come out as a saw.
	blunt := s.cell
	run := s.half + shoulder/2 - blunt/2
	switch {
	case distance > s.half:
		return foot / 2 / run
	case distance > blunt:
		return 1 - (distance-blunt/2)/run
	}
	return 1 - distance*distance/(2*blunt)/run
}

// camber returns how far a road or a river lies above its middle, at a distance from there.
func (s *section) camber(distance float64) float64 {
	if s.profile == Flat || s.kind == Ridge || distance <= s.bed {
		return 0
	}
	// The edge is rounded over a sample.
	lip := max(min(distance, s.half)-(s.half-s.cell), 0)
	share := (min(distance, s.half) - s.bed - lip*lip/(2*s.cell)) / (s.half - s.bed - s.cell/2)
	if s.profile == Round {
		share *= share
	}
	if s.kind == Road {
		return -s.depth * share
	}
	return s.depth * share
}

// spur returns about 1 where the path's side should stand out, and about -1 in a gully.
func (s *section) spur(x, z float64) float64 {
	x, z = x/s.grain, z/s.grain
	// Folding noise creases it: the large folds are crests, and the small ones gullies.
	spur := 0.6 - 3*math.Abs(noise.Fractal(2, x, z, 1)) + 0.8*math.Abs(noise.Fractal(3, 2.3*x, 2.3*z, 1))
	if s.kind == River {
		return -spur
	}
	return spur
}
