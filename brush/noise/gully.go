package noise

import "math"

// Gullies are stripes that run down the slope. Each octave follows the slope that the ones before
// it left, so that small gullies run into large ones and the land looks drained. The stripes are
// phasor noise (Tricard et al., 2019), steered by the slope as Clay John (2018) proposed.

// gullies describes a stack of octaves.
type gullies struct {
	frequency float64 // of the first octave, in gullies an extent
	octaves   int
	depth     float32 // the steepness of a gully's sides, over that of the slope it is cut in
	gain      float32 // scales depth from each octave to the next
	level     float32 // the rise over an extent below which gullies fade, since the way down turns too fast to follow
	round     float32 // 0 leaves sharp crests between the gullies, and 1 round ones
}

// steepest is the rise over an extent beyond which gullies hardly deepen.
const steepest = 9

// carve cuts a row of samples that lie at xs and z.
func (g gullies) carve(seed uint64, xs []float64, z float64, row []sample) {
	for len(row) > 0 && row[0].rough <= 0 {
		xs, row = xs[1:], row[1:]
	}
	for len(row) > 0 && row[len(row)-1].rough <= 0 {
		row = row[:len(row)-1]
	}
	var buffer [128]stripe
	o := octave{frequency: g.frequency, cos: 1, depth: g.depth, round: 0.02 + g.round, level: g.level}
	for n := range g.octaves {
		o.seed, o.cos, o.sin = derive(seed, 100+n), 0.8*o.cos-0.6*o.sin, 0.6*o.cos+0.8*o.sin
		// Three short loops take half the time of one long one, since the processor overlaps their turns.
		for first := 0; first < len(row); first += len(buffer) {
			stripes := buffer[:min(len(row)-first, len(buffer))]
			o.steer(row[first:], stripes)
			o.wave(xs[first:], z, stripes)
			o.cut(stripes, row[first:])
		}
		o.frequency, o.depth, o.level = 2.07*o.frequency, g.gain*o.depth, 0.75*o.level
	}
}

// octave is gullies of one size, on a turned lattice with one gully to a cell.
type octave struct {
	seed                uint64
	frequency, cos, sin float64
	depth, round, level float32
}

// stripe is an octave at one sample.
type stripe struct {
	acrossX, acrossZ float32 // along the contour; of unit length but on level ground
	side             float32 // the rise of a gully's side over an extent
	phase            vector
}

func (o *octave) steer(row []sample, stripes []stripe) {
	row = row[:len(stripes)]
	for i := range stripes {
		s, t := &row[i], &stripes[i]
		squared := s.east*s.east + s.south*s.south
		inverse := 1 / sqrt(squared+o.level*o.level)
		t.acrossX, t.acrossZ = -s.south*inverse, s.east*inverse
		t.side = o.depth * s.rough * squared * inverse * steepest / (steepest + squared*inverse)
	}
}

// wave blends four waves that spread from the corners of each sample's cell.
func (o *octave) wave(xs []float64, z float64, stripes []stripe) {
	const whole = 1 << 32 // one turn of phase
	var (
		stepX, stepZ   = o.frequency * o.cos, o.frequency * o.sin
		fromX, fromZ   = -z * stepZ, z * stepX
		cos, sin       = float32(o.cos * whole), float32(o.sin * whole)
		left, top      = math.Inf(1), 0.0
		nw, ne, sw, se uint32
	)
	xs = xs[:len(stripes)]
	for i := range stripes {
		t := &stripes[i]
		px, pz := fromX+xs[i]*stepX, fromZ+xs[i]*stepZ
		if px < left || px >= left+1 || pz < top || pz >= top+1 {
			left, top = math.Floor(px), math.Floor(pz)
			phase := func(x, z int64) uint32 { return uint32(hash(o.seed, int64(left)+x, int64(top)+z) >> 32) }
			nw, ne, sw, se = phase(0, 0), phase(1, 0), phase(0, 1), phase(1, 1)
		}
		u, v := float32(px-left), float32(pz-top)
		alongU, alongV := t.acrossX*cos-t.acrossZ*sin, t.acrossX*sin+t.acrossZ*cos
		here, backU, backV := uint32(int64(alongU*u+alongV*v)), uint32(int64(alongU)), uint32(int64(alongV))
		u, v = u*u*(3-2*u), v*v*(3-2*v)
		north := phasor(nw+here).mix(phasor(ne+here-backU), u)
		t.phase = north.mix(phasor(sw+here-backV).mix(phasor(se+here-backU-backV), u), v)
	}
}

func (o *octave) cut(stripes []stripe, row []sample) {
	row = row[:len(stripes)]
	radian := float32(1 / (2 * math.Pi * o.frequency))
	for i := range stripes {
		s, t := &row[i], &stripes[i]
		inverse := 1 / sqrt(t.phase.cos*t.phase.cos+t.phase.sin*t.phase.sin+0.03)
		cos, sin := t.phase.cos*inverse, t.phase.sin*inverse
		// The two roots fold the cosine into a V-shaped bed and a crest.
		s.height += t.side * radian * (sqrt(1.03+cos) - sqrt(1+o.round-cos))
		// The next octave sees the slope of the unfolded wave, which never turns abruptly.
		s.east, s.south = s.east-t.side*sin*t.acrossX, s.south-t.side*sin*t.acrossZ
	}
}

type vector struct{ cos, sin float32 }

// phasor returns the unit vector at a phase, of which 1<<32 is a whole turn.
func phasor(phase uint32) vector { return turns[phase>>(32-turnBits)] }

func (a vector) mix(b vector, t float32) vector {
	return vector{a.cos + (b.cos-a.cos)*t, a.sin + (b.sin-a.sin)*t}
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
