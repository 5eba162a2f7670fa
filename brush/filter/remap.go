package filter

import (
	"context"
	"fmt"
	"math"

	"terrain-editor/brush/internal/check"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Remap stretches one range of heights over another. Heights beyond From stop at the ends of To.
type Remap struct {
	From  [2]float64 `json:"from"`  // metres, low and high
	To    [2]float64 `json:"to"`    // metres; high to low turns the land upside down
	Gamma float64    `json:"gamma"` // above 1 widens the lowlands, below 1 the highlands
}

// DefaultRemap returns the settings that leave s as it is.
func DefaultRemap(s mesh.Surface) Remap {
	r := s.Range()
	if r.Span() == 0 {
		r.High++
	}
	return Remap{From: [2]float64{r.Low, r.High}, To: [2]float64{r.Low, r.High}, Gamma: 1}
}

// Check returns an error that names the first unusable setting.
func (r Remap) Check() error {
	if err := (mesh.Range{Low: r.From[0], High: r.From[1]}).Check(); err != nil {
		return fmt.Errorf("from: %w", err)
	}
	for _, metres := range r.To {
		if err := check.Between("to", metres, -check.MaxMetres, check.MaxMetres); err != nil {
			return err
		}
	}
	return check.Between("gamma", r.Gamma, 0.01, 100)
}

// Run returns the remapped heights.
func (r Remap) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	return eachHeight(ctx, s, progress, func(h float64) float64 {
		h = min(max(h, r.From[0]), r.From[1])
		if r.Gamma == 1 && r.From == r.To {
			return h
		}
		share := (h - r.From[0]) / (r.From[1] - r.From[0])
		return r.To[0] + math.Pow(share, r.Gamma)*(r.To[1]-r.To[0])
	})
}
