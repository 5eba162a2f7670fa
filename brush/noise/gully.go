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
	round     float32 // 0 leaves sharp crests between the gullies, and 1 round ones
}

// steepest is the rise over an extent beyond which gullies hardly deepen.
const steepest = 7

// carve cuts a row of samples that lie at xs and z.
func (g gullies) carve(seed uint64, xs []float64, z float64, row []sample) {
	o := octave{frequency: g.frequency, cos: 1, depth: g.depth, round: 0.02 + g.round}
	for n := range g.octaves {
		o.seed, o.cos, o.sin = derive(seed, 100+n), 0.8*o.cos-0.6*o.sin, 0.6*o.cos+0.8*o.sin
		o.carve(xs, z, row)
		o.frequency, o.depth = 2.07*o.frequency, g.gain*o.depth
	}
}

// octave is gullies of one size, on a turned lattice with one gully to a cell.
type octave struct {
	seed                uint64
	frequency, cos, sin float64
	depth, round        float32
}

func (o octave) carve(xs []float64, z float64, row []sample) {
	var (
		stepX, stepZ   = o.frequency * o.cos, o.frequency * o.sin
		fromX, fromZ   = -z * stepZ, z * stepX
		cos, sin       = float32(o.cos), float32(o.sin)
		wavelength     = float32(1 / o.frequency)
		left, top      = math.Inf(1), 0.0
		nw, ne, sw, se uint32 // the phases at the cell's corners; a whole turn is 1<<32
	)
	for i, x := range xs {
		s := &row[i]
		if s.rough <= 0 {
			continue
		}
		px, pz := fromX+x*stepX, fromZ+x*stepZ
		if px < left || px >= left+1 || pz < top || pz >= top+1 {
			left, top = math.Floor(px), math.Floor(pz)
			phase := func(x, z int64) uint32 { return uint32(hash(o.seed, int64(left)+x, int64(top)+z) >> 32) }
			nw, ne, sw, se = phase(0, 0), phase(1, 0), phase(0, 1), phase(1, 1)
		}
		u, v := float32(px-left), float32(pz-top)

		// The stripes' phase advances across the slope, and hardly at all on level ground.
		squared := s.east*s.east + s.south*s.south
		inverse := 1 / sqrt(squared+0.05)
		acrossX, acrossZ := -s.south*inverse, s.east*inverse
		alongU, alongV := (acrossX*cos-acrossZ*sin)*(1<<32), (acrossX*sin+acrossZ*cos)*(1<<32)
		here, backU, backV := uint32(int64(alongU*u+alongV*v)), uint32(int64(alongU)), uint32(int64(alongV))
		u, v = u*u*(3-2*u), v*v*(3-2*v)
		wave := phasor(nw+here).mix(phasor(ne+here-backU), u).mix(phasor(sw+here-backV).mix(phasor(se+here-backU-backV), u), v)
		length := 1 / sqrt(wave.cos*wave.cos+wave.sin*wave.sin+0.03)
		wave.cos, wave.sin = wave.cos*length, wave.sin*length

		// The two roots fold the cosine into a V-shaped bed and a crest.
		bed, crest := sqrt(1.03+wave.cos), sqrt(1+o.round-wave.cos)
		side := o.depth * s.rough * squared * inverse * steepest / (steepest + squared*inverse)
		s.height += side * wavelength * (bed - crest) * (1 / (2 * math.Pi))
		rise := side * wave.sin * (bed + crest) / (-2 * bed * crest)
		s.east, s.south = s.east+rise*acrossX, s.south+rise*acrossZ
	}
}

type vector struct{ cos, sin float32 }

// phasor returns the unit vector at a phase, from the table and a step along its tangent.
func phasor(phase uint32) vector {
	t := &turns[phase>>(32-turnBits)]
	rest := float32(int32(phase&(1<<(32-turnBits)-1))) * (2 * math.Pi / (1 << 32))
	return vector{t.cos - rest*t.sin, t.sin + rest*t.cos}
}

func (a vector) mix(b vector, t float32) vector {
	return vector{a.cos + (b.cos-a.cos)*t, a.sin + (b.sin-a.sin)*t}
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
