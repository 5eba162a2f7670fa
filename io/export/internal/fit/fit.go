// Package fit chooses a size that an engine or a grid of tiles accepts, and the way to reach it.
package fit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"terrain-editor/mesh"
)

// Mode is a way to change size. Its values are those of export.Fit.
type Mode string

// The modes. With none given, a size one sample away is padded or cropped to, and others resampled to.
const (
	Pad      Mode = "pad"
	Crop     Mode = "crop"
	Resample Mode = "resample"
)

// Rule is a family of valid sizes: each side is a whole number of units, and Extra samples more.
type Rule struct {
	Unit, Extra int
	Most        int         // units along a side; 0 for no limit
	Count       image.Point // if not zero, the only numbers of units allowed
	Patch       int         // cells along a patch, if that is not a unit
	Penalty     float64     // how unwelcome it is: 0.1 weighs like a tenth more or less detail
}

// Accepts reports whether size belongs to the family.
func (r Rule) Accepts(size image.Point) bool {
	count := size.Sub(image.Pt(r.Extra, r.Extra)).Div(r.Unit)
	return r.size(count) == size && mesh.CheckSize(size.X, size.Y) == nil &&
		(r.Most == 0 || max(count.X, count.Y) <= r.Most) && (r.Count == image.Point{} || r.Count == count)
}

func (r Rule) size(count image.Point) image.Point {
	return count.Mul(r.Unit).Add(image.Pt(r.Extra, r.Extra))
}

// near returns the valid sizes next below and above size.
func (r Rule) near(size image.Point) (sizes []image.Point) {
	if r.Count != (image.Point{}) {
		sizes = append(sizes, r.size(r.Count))
	}
	below := size.Sub(image.Pt(r.Extra, r.Extra)).Div(r.Unit)
	if longest := max(below.X, below.Y); r.Most > 0 && longest >= r.Most {
		sizes = append(sizes, r.size(image.Pt(min(below.X, r.Most), min(below.Y, r.Most))))
		below = below.Mul(r.Most).Div(longest)
	}
	for _, step := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		sizes = append(sizes, r.size(below.Add(step)))
	}
	return slices.DeleteFunc(sizes, func(size image.Point) bool { return !r.Accepts(size) })
}

// Request is a terrain and what is wanted of it.
type Request struct {
	From    image.Point
	Spacing mesh.Spacing
	Rules   []Rule // the earlier wins a tie
	Square  bool   // cells must become square, as resampling makes them anyway
	Mode    Mode
	Size    image.Point // zero to choose
}

// Plan resamples the terrain to Resampled, which may be its own size, then pads or crops that to Size.
type Plan struct {
	Mode            Mode // empty if nothing changes
	Resampled, Size image.Point
	Spacing         mesh.Spacing
	Rule            Rule
}

// ErrInvalidSize says that no rule accepts the size that was asked for.
var ErrInvalidSize = errors.New("invalid size")

// Choose returns the plan that changes the terrain least.
func (r Request) Choose() (Plan, error) {
	plans := r.candidates()
	if len(plans) > 0 {
		return slices.MinFunc(plans, func(a, b Plan) int { return cmp.Compare(r.cost(a), r.cost(b)) }), nil
	}
	if r.Size == (image.Point{}) {
		return Plan{}, fmt.Errorf("cannot %s %d x %d samples to any valid size", cmp.Or(r.Mode, Resample), r.From.X, r.From.Y)
	}
	if !slices.ContainsFunc(r.Rules, func(rule Rule) bool { return rule.Accepts(r.Size) }) {
		return Plan{}, ErrInvalidSize
	}
	return Plan{}, fmt.Errorf("cannot %s %d x %d samples to %d x %d", r.Mode, r.From.X, r.From.Y, r.Size.X, r.Size.Y)
}

func (r Request) candidates() (plans []Plan) {
	base := r.base()
	for _, rule := range r.Rules {
		sizes := []image.Point{r.Size}
		if r.Size == (image.Point{}) {
			sizes = rule.near(base.Resampled)
		}
		for _, size := range sizes {
			if plan, ok := r.plan(base, size); ok && rule.Accepts(size) {
				plan.Rule = rule
				plans = append(plans, plan)
			}
		}
	}
	return plans
}

// base returns the terrain with square cells if it needs them, at the finer of its two spacings.
func (r Request) base() Plan {
	if !r.Square || r.Spacing.X == r.Spacing.Z {
		return Plan{Resampled: r.From, Spacing: r.Spacing}
	}
	return r.resampled(min(r.Spacing.X, r.Spacing.Z))
}

func (r Request) extent() (x, z float64) {
	return float64(r.From.X-1) * r.Spacing.X, float64(r.From.Y-1) * r.Spacing.Z
}

// resampled keeps each side's length to within half a cell.
func (r Request) resampled(spacing float64) Plan {
	samples := func(length float64) int { return 1 + int(min(max(math.Round(length/spacing), 1), 1<<24)) }
	x, z := r.extent()
	return Plan{Mode: Resample, Resampled: image.Pt(samples(x), samples(z)), Spacing: mesh.Spacing{X: spacing, Z: spacing}}
}

func (r Request) plan(base Plan, size image.Point) (Plan, bool) {
	gain := size.Sub(base.Resampled)
	least, most := min(gain.X, gain.Y), max(gain.X, gain.Y)
	plan := base
	switch {
	case least == 0 && most == 0:
	case least >= 0 && (r.Mode == Pad || r.Mode == "" && most == 1):
		plan.Mode = Pad
	case most <= 0 && (r.Mode == Crop || r.Mode == "" && least == -1):
		plan.Mode = Crop
	case r.Mode == Pad || r.Mode == Crop:
		return Plan{}, false
	default:
		x, z := r.extent()
		plan = r.resampled(max(x/float64(size.X-1), z/float64(size.Y-1)))
	}
	plan.Size = size
	return plan, mesh.CheckSize(plan.Resampled.X, plan.Resampled.Y) == nil
}

// cost adds the change in detail to the share of ground that is made up or dropped.
func (r Request) cost(p Plan) float64 {
	area := func(size image.Point) float64 { return math.Log(float64(size.X) * float64(size.Y)) }
	base := r.base().Resampled
	change := math.Abs(area(p.Resampled)-area(base))/2 + math.Abs(area(p.Size)-area(p.Resampled))
	if gain := p.Size.Sub(base); p.Resampled == base && gain.In(image.Rect(-1, -1, 2, 2)) {
		return change + p.Rule.Penalty/1000 - 1 // a sample away at most, which beats any resampling
	}
	return change + p.Rule.Penalty
}

// Sizes returns, smallest first, the best sizes for the terrain as it is and at other levels of detail.
func (r Request) Sizes() (sizes []image.Point) {
	const fewest = 32 // cells along the longer side
	x, z := r.extent()
	for _, detail := range []float64{0.125, 0.25, 0.5, 1, 2, 4} {
		other := r
		if detail != 1 {
			plan := r.resampled(r.base().Spacing.X / detail)
			other.From, other.Spacing = plan.Resampled, plan.Spacing
			if max(x, z)/plan.Spacing.X < fewest || mesh.CheckSize(other.From.X, other.From.Y) != nil {
				continue
			}
		}
		for _, other.Mode = range []Mode{"", Pad} {
			if plan, err := other.Choose(); err == nil && (other.Mode == "" || detail == 1) {
				sizes = append(sizes, plan.Size)
			}
		}
	}
	slices.SortFunc(sizes, func(a, b image.Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	return slices.Compact(sizes)
}

// Squared returns the terrain's size once its cells are as square as they must be.
func (r Request) Squared() image.Point { return r.base().Resampled }
