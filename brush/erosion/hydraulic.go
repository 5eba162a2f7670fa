// Package erosion wears terrain down, by running water and by the slipping of steep slopes.
package erosion

import (
	"cmp"
	"context"

	"terrain-editor/brush/internal/check"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Hydraulic is erosion by rain and rivers. Its settings are shares, not lengths, so they
// give the same look on any size of world.
type Hydraulic struct {
	// Amount, from 0 to 1, is how deep the valleys are cut.
	Amount float64 `json:"amount"`
	// Scale, from 0 to 1, is how large the new valleys are: 0 only scores the slopes, and 1 reshapes whole ranges.
	Scale float64 `json:"scale"`
	// Detail, from 0 to 1, is how strong the finest gullies are.
	Detail float64 `json:"detail"`
	// Sediment, from 0 to 1, is how much settles on valley floors and in fans.
	Sediment float64 `json:"sediment"`
	Seed     uint64  `json:"seed"`
	// SeaLevel is the height in metres at which rivers end. Ground at or below it is left as it is.
	SeaLevel float64 `json:"sea_level"`
}

// DefaultHydraulic returns settings that suit most land, with the sea at 0 m.
func DefaultHydraulic() Hydraulic {
	return Hydraulic{Amount: 0.5, Scale: 0.5, Detail: 0.5, Sediment: 0.5, Seed: 1}
}

// Check returns an error that names the first unusable setting.
func (h Hydraulic) Check() error {
	return cmp.Or(check.Finite("sea level", h.SeaLevel), check.Between("amount", h.Amount, 0, 1), check.Between("scale", h.Scale, 0, 1),
		check.Between("detail", h.Detail, 0, 1), check.Between("sediment", h.Sediment, 0, 1))
}

// Result is eroded ground, with maps of the same size.
type Result struct {
	Heights *mesh.Field
	Flow    *mesh.Field // from 0 on ridges to 1 in a main river
	Deposit *mesh.Field // metres of sediment
}

// Run returns the eroded surface. Rivers are cut on a coarse grid first, and each finer grid adds
// their tributaries. The grids are fixed to the world, so more samples give the same valleys with more gullies.
func (h Hydraulic) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (Result, error) {
	if err := cmp.Or(h.Check(), s.Spacing().Check()); err != nil {
		return Result{}, err
	}
	src, err := newSource(ctx, s, h.SeaLevel)
	if err != nil {
		return Result{}, err
	}
	stages := h.stages(s)
	total, done := 0.0, 0.0
	for _, st := range stages {
		total += 1.2 * st.work() // the rest is for the result
	}
	var l *land
	for _, st := range stages {
		step := progress.Part(done/total, (done+st.work())/total).Steps(st.cuts + st.settles)
		done += st.work()
		if l, err = newLand(ctx, src, st, l); err != nil {
			return Result{}, err
		}
		if err := cmp.Or(l.incise(ctx, step), l.settle(ctx, step)); err != nil {
			return Result{}, err
		}
	}
	result, err := l.result(ctx, h.Amount > 0)
	if err != nil {
		return Result{}, err
	}
	progress.Report(1)
	return result, nil
}
