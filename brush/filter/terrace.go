package filter

import (
	"cmp"
	"context"
	"math"

	"terrain-editor/brush/internal/check"
	"terrain-editor/brush/internal/interp"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const leastStep = 1e-6

// Terrace turns slopes into steps, whose treads lie at multiples of Step.
type Terrace struct {
	Step      float64 `json:"step"`      // metres from one tread to the next
	Sharpness float64 `json:"sharpness"` // 0 changes nothing; 1 gives level treads and sheer risers
}

// DefaultTerrace returns about a dozen steps over the heights of s.
func DefaultTerrace(s mesh.Surface) Terrace {
	return Terrace{Step: round(max(s.Range().Span()/12, 0.1)), Sharpness: 0.6}
}

// Check returns an error that names the first unusable setting.
func (t Terrace) Check() error {
	return cmp.Or(check.Between("step", t.Step, leastStep, check.MaxMetres), check.Between("sharpness", t.Sharpness, 0, 1))
}

// Run returns the terraced heights. None moves by more than half a step, or passes another.
func (t Terrace) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	// Treads first level out, and then widen as the risers narrow.
	soft := 1 - t.Sharpness
	riser, share := 0.05+0.95*soft, 1-soft*soft*soft
	return eachHeight(ctx, s, progress, func(h float64) float64 {
		tread := math.Floor(h / t.Step)
		stepped := (tread + interp.Ease((h/t.Step-tread-0.5)/riser+0.5)) * t.Step
		return h + (stepped-h)*share
	})
}
