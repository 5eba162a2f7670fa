package brush

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/picture"
	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
)

// footprint is the shape of a brush: a frame, a fade towards the frame, and perhaps a pattern.
type footprint struct {
	grid       grid
	copies     []symmetry.Map
	half       mgl64.Vec2 // metres from the middle to the frame, rightwards and downwards
	round      bool       // the frame is an ellipse, and not a rectangle
	perFalloff float32
	curve      func(float64) float64
	pattern    *picture.Level // may be nil
}

func newFootprint(ground mesh.Surface, s Settings) *footprint {
	const leastRadius, leastFalloff = 1e-9, 1e-12 // whose inverses are far from overflowing
	radius := max(s.Radius, leastRadius)
	f := &footprint{
		grid: grid{ground.Size(), ground.Spacing()}, copies: s.Symmetry.Maps(), half: mgl64.Vec2{radius, radius},
		round: true, perFalloff: float32(1 / max(s.Falloff, leastFalloff)), curve: s.Curve.shape(),
	}
	framed := s.Footprint
	if framed != nil {
		f.pattern = f.level(framed.picture())
	}
	if s.Kind == Stamp {
		framed = s.Stamp
	}
	if framed != nil {
		p := framed.picture()
		f.half, f.round = mgl64.Vec2{radius * min(1, p.Aspect()), radius * min(1, 1/p.Aspect())}, p.Round
	}
	return f
}

// cells returns how many of the terrain's cells the footprint spans.
func (f *footprint) cells() float64 {
	return 2 * max(f.half[0], f.half[1]) / min(f.grid.spacing.X, f.grid.spacing.Z)
}

// level returns the picture at about the terrain's resolution.
func (f *footprint) level(p *picture.Picture) *picture.Level { return p.Level(0.75 * f.cells()) }

// pose is where a footprint lies in the world.
type pose struct {
	at   mgl64.Vec2
	turn float64 // radians clockwise
	// sweep stretches a disc by this many metres along its downward axis.
	sweep float64
}

// swept returns the pose of a disc that covers the way between two places.
func swept(from, to mgl64.Vec2) pose {
	back := from.Sub(to)
	return pose{at: from, turn: bearing(back), sweep: back.Len()}
}

// mark is one symmetric copy of a footprint on the terrain.
type mark struct {
	*footprint
	copy        symmetry.Map
	number      int     // of the copy
	right, down axis    // each -1 to 1 over the frame
	sweep       float32 // along down
	region      image.Rectangle
}

// marks appends the copies of the footprint that reach the terrain, and always the first.
func (f *footprint) marks(marks []mark, p pose) []mark {
	down := towards(p.turn).Mul(-1)
	right, at := mgl64.Vec2{down[1], -down[0]}, f.grid.centred(p.at)
	for i, copy := range f.copies {
		m := mark{footprint: f, copy: copy, number: i, sweep: float32(p.sweep / f.half[1])}
		at, end, right, down := m.image(at), m.image(at.Add(down.Mul(p.sweep))), m.image(right), m.image(down)
		m.right, m.down = axis{at, right.Mul(1 / f.half[0])}, axis{at, down.Mul(1 / f.half[1])}
		var low, high mgl64.Vec2
		for k := range low {
			reach := max(f.half[0], f.half[1])
			if !f.round {
				reach = float64(math.Abs(right[k])*f.half[0]) + float64(math.Abs(down[k])*f.half[1])
			}
			low[k], high[k] = min(at[k], end[k])-reach, max(at[k], end[k])+reach
		}
		if m.region = f.grid.within(low, high); i == 0 || !m.region.Empty() {
			marks = append(marks, m)
		}
	}
	return marks
}

// image returns what a centred place or a direction in the original stroke is in this copy.
func (m *mark) image(v mgl64.Vec2) mgl64.Vec2 {
	x, z := m.copy.Apply(v[0], v[1])
	return mgl64.Vec2{x, z}
}

// weigh raises weights, which are those of the block's region, to the mark's.
func (m *mark) weigh(b *block, weights []float32) {
	part := m.region.Intersect(b.region)
	if part.Empty() {
		return
	}
	b.right.lay(m.grid, m.right, part)
	b.down.lay(m.grid, m.down, part)
	for z := range part.Dy() {
		row := weights[b.index(part.Min.X, part.Min.Y+z):][:part.Dx()]
		rights, downs, right, down := b.right.columns[:len(row)], b.down.columns[:len(row)], b.right.rows[z], b.down.rows[z]
		for x, old := range row {
			u, v := rights[x]+right, downs[x]+down
			var w float32
			if m.round {
				beyond := v - clamp(v, 0, m.sweep)
				squared := u*u + beyond*beyond
				if squared >= 1 {
					continue
				}
				w = m.fade(float32(math.Sqrt(float64(squared))))
			} else {
				if u*u >= 1 || v*v >= 1 {
					continue
				}
				w = m.fade(abs(u)) * m.fade(abs(v))
			}
			if m.pattern != nil {
				w *= m.pattern.At(u/2+0.5, v/2+0.5)
			}
			if w > old {
				row[x] = w
			}
		}
	}
}

// fade returns the weight at a distance from the middle, which is at most 1.
func (f *footprint) fade(distance float32) float32 {
	if distance = (1 - distance) * f.perFalloff; distance >= 1 {
		return 1
	}
	return float32(f.curve(float64(distance)))
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
