package props

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/internal/check"
	"terrain-editor/editor/internal/plane"
	"terrain-editor/mesh"
)

// Scatter is a brush that strews props. It fills the ground up to its density, so going over a
// place again, with any seed, does not crowd it.
type Scatter struct {
	Models    []string    `json:"models"` // picked evenly
	Radius    float64     `json:"radius"`
	Density   float64     `json:"density"`           // props a hectare, where the spacing leaves room
	Spacing   float64     `json:"spacing"`           // the least distance to any other prop
	Scale     [2]float64  `json:"scale"`             // least and greatest
	Heights   *[2]float64 `json:"heights,omitempty"` // nil: any
	Slopes    *[2]float64 `json:"slopes,omitempty"`  // degrees; nil: any
	Collision Collision   `json:"collision"`
	Seed      uint64      `json:"seed"`
}

// DefaultScatter returns a brush that plants open woodland.
func DefaultScatter() Scatter {
	return Scatter{
		Models: []string{"builtin:tree"}, Radius: 40, Density: 120, Spacing: 4,
		Scale: [2]float64{0.75, 1.3}, Slopes: &[2]float64{0, 35}, Collision: Solid,
	}
}

const (
	hectare = 1e4 // square metres
	// mostInDab and mostPlots bound the work of one position of the brush, and of a whole stroke.
	mostInDab = 250_000
	mostPlots = 4_000_000
)

// Check returns an error that names the first unusable setting.
func (s Scatter) Check() error {
	if len(s.Models) == 0 || slices.Contains(s.Models, "") {
		return errors.New("scattering needs a model")
	}
	err := cmp.Or(
		check.Between("the radius", s.Radius, 1e-3, maxMetres),
		check.Between("the density", s.Density, 1e-3, 1e6),
		check.Between("the spacing", s.Spacing, 0, maxMetres),
		ordered("scale", &s.Scale, minScale, maxScale),
		ordered("height", s.Heights, -maxMetres, maxMetres),
		ordered("slope", s.Slopes, 0, 90),
		s.Collision.Check())
	if count := math.Pi * s.Radius * s.Radius * s.Density / hectare; err == nil && count > mostInDab {
		return fmt.Errorf("a radius of %g m at %g a hectare covers %.0f props, and the most is %d: lower either",
			s.Radius, s.Density, count, mostInDab)
	}
	return err
}

func ordered(what string, span *[2]float64, low, high float64) error {
	if span == nil {
		return nil
	}
	return cmp.Or(check.Between("the least "+what, span[0], low, high), check.Between("the greatest "+what, span[1], span[0], high))
}

// Along returns the props that a stroke through points adds to the existing ones. A longer stroke
// gives the same props and then more. Settings that fail [Scatter.Check] give none.
func (s Scatter) Along(ground mesh.Surface, points [][2]float64, existing []Placement) []Placement {
	if s.Check() != nil {
		return nil
	}
	var line []mgl64.Vec2
	for _, p := range points {
		if math.Abs(p[0]) <= maxMetres && math.Abs(p[1]) <= maxMetres {
			line = append(line, p)
		}
	}
	if len(line) == 0 {
		return nil
	}
	field := newSowing(s, ground)
	field.note(existing, line)
	for i, to := range line {
		field.sweep(line[max(i-1, 0)], to)
	}
	return field.sown
}

// square is a cell of a grid, east and south.
type square [2]int64

func squareAt(p mgl64.Vec2, side float64) square {
	return square{int64(math.Floor(p[0] / side)), int64(math.Floor(p[1] / side))}
}

// sowing is a stroke under way. The ground is cut into plots, each with room for one prop at a
// spot that depends only on the plot and the seed.
type sowing struct {
	Scatter
	ground  mesh.Surface
	extent  mgl64.Vec2
	side    float64 // of a plot
	settled map[square]bool
	// neighbours holds every prop near the stroke, in squares no smaller than the spacing.
	neighbours map[square][]mgl64.Vec2
	sown       []Placement
}

func newSowing(s Scatter, ground mesh.Surface) *sowing {
	width, depth := ground.Extent()
	return &sowing{
		Scatter: s, ground: ground, extent: mgl64.Vec2{width, depth}, side: math.Sqrt(hectare / s.Density),
		settled: map[square]bool{}, neighbours: map[square][]mgl64.Vec2{},
	}
}

// note takes account of the props that are near line already.
func (s *sowing) note(existing []Placement, line []mgl64.Vec2) {
	low, high := line[0], line[0]
	for _, p := range line {
		low, high = mgl64.Vec2{min(low[0], p[0]), min(low[1], p[1])}, mgl64.Vec2{max(high[0], p[0]), max(high[1], p[1])}
	}
	reach := s.Radius + s.Spacing + 2*s.side
	for i := range existing {
		p := &existing[i]
		if p.X >= low[0]-reach && p.X <= high[0]+reach && p.Z >= low[1]-reach && p.Z <= high[1]+reach {
			at := mgl64.Vec2{p.X, p.Z}
			s.occupy(at)
			if slices.Contains(s.Models, p.Model) {
				s.settled[squareAt(at, s.side)] = true
			}
		}
	}
}

func (s *sowing) occupy(at mgl64.Vec2) {
	if s.Spacing > 0 {
		home := squareAt(at, max(s.Spacing, s.side))
		s.neighbours[home] = append(s.neighbours[home], at)
	}
}

func (s *sowing) crowded(at mgl64.Vec2) bool {
	home := squareAt(at, max(s.Spacing, s.side))
	for i := range int64(9) {
		for _, other := range s.neighbours[square{home[0] + i%3 - 1, home[1] + i/3 - 1}] {
			if other.Sub(at).LenSqr() < s.Spacing*s.Spacing {
				return true
			}
		}
	}
	return false
}

// sweep visits the plots that the brush passes over between two points, row by row.
func (s *sowing) sweep(from, to mgl64.Vec2) {
	plots := func(a, b float64, axis int) (first, last int64) {
		return int64(max(min(a, b)-s.Radius, 0) / s.side), int64(math.Floor(min(max(a, b)+s.Radius, s.extent[axis]) / s.side))
	}
	for row, lastRow := plots(from[1], to[1], 1); row <= lastRow && len(s.settled) < mostPlots; row++ {
		a, b := from[0], to[0]
		if run := to.Sub(from); run[1] != 0 {
			xAt := func(z float64) float64 { return from[0] + run[0]*mgl64.Clamp((z-from[1])/run[1], 0, 1) }
			a, b = xAt(float64(row)*s.side-s.Radius), xAt(float64(row+1)*s.side+s.Radius)
		}
		for column, last := plots(a, b, 0); column <= last && len(s.settled) < mostPlots; column++ {
			s.sow(square{column, row}, from, to)
		}
	}
}

// sow settles a plot if the brush covers its spot. Only crowding earns the plot another try:
// trying again for any other reason would line the brush's rim and the limits with props.
func (s *sowing) sow(plot square, from, to mgl64.Vec2) {
	const tries = 8
	if s.settled[plot] {
		return
	}
	source := rand.NewPCG(stir(s.Seed+stir(uint64(plot[0]))), stir(uint64(plot[1])))
	random := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }
	for range tries {
		at := mgl64.Vec2{(float64(plot[0]) + random()) * s.side, (float64(plot[1]) + random()) * s.side}
		if math.Sqrt(plane.Nearest(from, to, at).Sub(at).LenSqr()) > s.Radius {
			return
		}
		if s.settled[plot] = true; !s.suits(at) {
			return
		}
		if !s.crowded(at) {
			p := Place(s.Models[int(random()*float64(len(s.Models)))], at[0], at[1])
			p.Yaw, p.Scale, p.Collision = 360*random(), s.Scale[0]+(s.Scale[1]-s.Scale[0])*random(), s.Collision
			s.sown = append(s.sown, p)
			s.occupy(at)
			return
		}
	}
}

func (s *sowing) suits(at mgl64.Vec2) bool {
	within := func(limits *[2]float64, v float64) bool { return limits == nil || v >= limits[0] && v <= limits[1] }
	height, normal := s.ground.Ground(at[0], at[1])
	return at[0] <= s.extent[0] && at[1] <= s.extent[1] &&
		within(s.Heights, height) && within(s.Slopes, mgl64.RadToDeg(math.Acos(min(normal[1], 1))))
}

// stir makes neighbouring numbers into unrelated seeds.
func stir(v uint64) uint64 { return rand.NewPCG(v, ^v).Uint64() }
