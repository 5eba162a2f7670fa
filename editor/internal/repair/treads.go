package repair

import (
	"context"
	"math"
)

const (
	// gentleRiser, in steps, tells a change of one level from steeper ground.
	gentleRiser = 1.5
	// Distances across a tread are chamfered, in tenths of a cell. A riser lies between two samples.
	toRiser, straight, diagonal = 5, 10, 14
	unreached                   = math.MaxUint16
	// summitRun is how far beyond a sample its tread's other edge is taken to be, if it has none.
	summitRun = 96 * straight
)

// treads holds a whole terrain, row by row, and for each sample the distance over level ground to
// the nearest rise of one level and the nearest drop of one.
type treads struct {
	width, height int
	heights       []float32
	step          float32
	up, down      []uint16
}

// measure returns the distances to risers that go up (sign 1) or down (-1).
func (t *treads) measure(ctx context.Context, sign float32) ([]uint16, error) {
	distances := make([]uint16, len(t.heights))
	limit := gentleRiser * t.step
	for z := range t.height {
		row, north, south, out := t.row(z), t.row(max(z-1, 0)), t.row(min(z+1, t.height-1)), distances[z*t.width:][:t.width]
		for x, h := range row {
			riser := func(other float32) bool { d := (other - h) * sign; return d > 0 && d < limit }
			out[x] = unreached
			if riser(row[max(x-1, 0)]) || riser(row[min(x+1, len(row)-1)]) || riser(north[x]) || riser(south[x]) {
				out[x] = toRiser
			}
		}
	}
	// Two sweeps each way get round the bends of a winding tread.
	for sweep := range 4 {
		for i := range t.height {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			z, before := i, max(i-1, 0)
			if sweep%2 == 1 {
				z, before = t.height-1-z, t.height-1-before
			}
			spread(t.row(z), t.row(before), distances[z*t.width:][:t.width], distances[before*t.width:][:t.width], sweep == 0 || sweep == 3)
		}
	}
	return distances, nil
}

func (t *treads) row(z int) []float32 { return t.heights[z*t.width:][:t.width] }

// spread shortens a row's distances by way of the row before it, and along itself in one direction.
func spread(row, rowBefore []float32, distances, before []uint16, eastwards bool) {
	last := len(row) - 1
	x, move := last, -1
	if eastwards {
		x, move = 0, 1
	}
	for previous := x; x >= 0 && x <= last; previous, x = x, x+move {
		d := int(distances[x])
		if d <= toRiser {
			continue
		}
		h := row[x]
		if row[previous] == h {
			d = min(d, int(distances[previous])+straight)
		}
		if rowBefore[x] == h {
			d = min(d, int(before[x])+straight)
		}
		if x > 0 && rowBefore[x-1] == h {
			d = min(d, int(before[x-1])+diagonal)
		}
		if x < last && rowBefore[x+1] == h {
			d = min(d, int(before[x+1])+diagonal)
		}
		distances[x] = uint16(d)
	}
}

// lift returns how many steps, from -0.5 to 0.5, a sample must rise to lie on a ramp between its
// tread's edges, and whether it is on level ground that no slope leads to.
func (t *treads) lift(x, z int) (steps float32, plateau bool) {
	i := z*t.width + x
	h, limit, level := t.heights[i], gentleRiser*t.step, true
	for _, other := range [4]int{i - min(x, 1), i + min(t.width-1-x, 1), i - min(z, 1)*t.width, i + min(t.height-1-z, 1)*t.width} {
		d := t.heights[other] - h
		if d > limit || d < -limit {
			return 0, false // steep ground has no treads
		}
		level = level && d == 0
	}
	up, down := float32(t.up[i]), float32(t.down[i])
	switch {
	case up == unreached && down == unreached:
		return 0, level
	case up == unreached:
		up = down + summitRun
	case down == unreached:
		down = up + summitRun
	}
	return (down - up) / (down + up) / 2, false
}
