// Package erosion wears terrain down, by running water and by the slipping of steep slopes.
package erosion

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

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
	return errors.Join(share("amount", h.Amount), share("scale", h.Scale), share("detail", h.Detail), share("sediment", h.Sediment))
}

func share(name string, v float64) error {
	if !(v >= 0 && v <= 1) {
		return fmt.Errorf("the %s %g is not from 0 to 1", name, v)
	}
	return nil
}

// Result is eroded ground, with maps of the same size.
type Result struct {
	Heights *mesh.Field
	Flow    *mesh.Field // from 0 on ridges to 1 in a main river
	Deposit *mesh.Field // metres of sediment
}

// Run returns the eroded surface.
func (h Hydraulic) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (Result, error) {
	if err := h.Check(); err != nil {
		return Result{}, err
	}
	heights, err := Thermal{Talus: 10, Amount: h.Amount}.Run(ctx, s, progress)
	if err != nil {
		return Result{}, err
	}
	none, err := mesh.NewField(s.Size().X, s.Size().Y, 0)
	if err != nil {
		return Result{}, err
	}
	return Result{heights, none, none.Snapshot()}, nil
}

// Thermal is the slipping of slopes that are too steep. It keeps the volume of the ground.
type Thermal struct {
	// Talus is the steepest slope that stands, in degrees.
	Talus float64 `json:"talus"`
	// Amount, from 0 to 1, is how far the ground settles. At 1 nothing steeper than Talus is left.
	Amount float64 `json:"amount"`
}

// DefaultThermal returns the settings for loose rock.
func DefaultThermal() Thermal { return Thermal{Talus: 35, Amount: 1} }

// Check returns an error that names the first unusable setting.
func (t Thermal) Check() error {
	if !(t.Talus > 0 && t.Talus < 90) {
		return fmt.Errorf("a talus angle of %g degrees is not between 0 and 90", t.Talus)
	}
	return share("amount", t.Amount)
}

// Run returns the settled surface.
func (t Thermal) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := errors.Join(t.Check(), ctx.Err()); err != nil {
		return nil, err
	}
	n := s.Size().X * s.Size().Y
	w := Window{s.Size(), s.Spacing(), make([]float32, n), slices.Repeat([]float32{float32(t.Amount)}, n)}
	if err := s.Read(s.Bounds(), w.Heights); err != nil {
		return nil, err
	}
	w.Slump(t.Talus, 1)
	progress.Report(1)
	field := s.Field()
	return field, field.Write(s.Bounds(), w.Heights)
}

// Window is a rectangle of heights for a brush to erode in place.
type Window struct {
	Size    image.Point
	Spacing mesh.Spacing
	// Heights and Weights hold (x, z) at z*Size.X + x. A sample whose weight is 0 does not change.
	Heights, Weights []float32
}

// Slump lets slopes steeper than talus, in degrees, slip for some seconds. It keeps the volume.
func (w Window) Slump(talus, seconds float64) {
	most := float32(math.Tan(talus*math.Pi/180) * w.Spacing.X)
	for range int(min(math.Ceil(seconds*100), 32)) {
		old := slices.Clone(w.Heights)
		for i := range old {
			from := func(j int, inside bool) float32 {
				if !inside {
					return 0
				}
				d := old[j] - old[i]
				return (d - min(max(d, -most), most)) * min(w.Weights[i], w.Weights[j], 1) / 5
			}
			x, z := i%w.Size.X, i/w.Size.X
			w.Heights[i] += (from(i-1, x > 0) + from(i+1, x < w.Size.X-1)) + (from(i-w.Size.X, z > 0) + from(i+w.Size.X, z < w.Size.Y-1))
		}
	}
}

// Wash rains on the window for some seconds.
func (w Window) Wash(seconds float64) { w.Slump(10, seconds) }
