package filter

import (
	"cmp"
	"context"
	"image"
	"math"

	"terrain-editor/brush/internal/check"
	"terrain-editor/brush/internal/interp"
	"terrain-editor/brush/noise"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Island lets the land fall to a sea floor all round.
type Island struct {
	Coast     float64 `json:"coast"`     // the share of the way from the border to the middle that falls
	Floor     float64 `json:"floor"`     // metres: the height of the border
	Roughness float64 `json:"roughness"` // 0 is an even coast, 1 one of deep bays and headlands
	Seed      uint64  `json:"seed"`
}

// DefaultIsland returns a coast that falls to the lowest height of s.
func DefaultIsland(s mesh.Surface) Island {
	return Island{Coast: 0.6, Floor: s.Range().Low, Roughness: 0.7, Seed: 1}
}

// Check returns an error that names the first unusable setting.
func (n Island) Check() error {
	return cmp.Or(check.Positive("coast", n.Coast, 1), check.Between("floor", n.Floor, -check.MaxMetres, check.MaxMetres),
		check.Between("roughness", n.Roughness, 0, 1))
}

// Run returns the island's heights. Every sample of the border is at Floor.
func (n Island) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := n.Check(); err != nil {
		return nil, err
	}
	// Lengths are in halves of the shorter side, so that the coast is as wide on every side.
	width, depth := s.Extent()
	last, unit := s.Size().Sub(image.Pt(1, 1)), min(width, depth)/2
	perX, perZ := s.Spacing().X/unit, s.Spacing().Z/unit
	return eachBlock(ctx, s, progress, func(block image.Rectangle, heights []float32) {
		for z := block.Min.Y; z < block.Max.Y; z++ {
			row := heights[(z-block.Min.Y)*block.Dx():][:block.Dx()]
			for i, h := range row {
				x := block.Min.X + i
				if kept := n.kept(float64(x)*perX, float64(z)*perZ, float64(min(x, last.X-x))*perX, float64(min(z, last.Y-z))*perZ); kept < 1 {
					row[i] = float32(n.Floor + (float64(h)-n.Floor)*kept)
				}
			}
		}
	})
}

// kept returns the share of its height above the floor that is left to the ground at (x, z), which
// is inX and inZ from the nearest edges.
func (n Island) kept(x, z, inX, inZ float64) float64 {
	// inland runs from 0 on a rectangle with round corners to 1 where the coast ends.
	corner := min(2*n.Coast, 1)
	u, v := max(corner-inX, 0), max(corner-inZ, 0)
	inland := (corner - math.Sqrt(u*u+v*v)) / n.Coast
	if inland >= 1 {
		return 1
	}
	// Bays push the foot of the slope inland; headlands may reach out into the corners.
	frequency := 0.7 + 0.5/max(n.Coast, 0.01)
	foot := n.Roughness * (0.15 + 0.6*noise.Fractal(n.Seed, x*frequency, z*frequency, 2))
	inland = (inland - foot) / (1 - foot)
	// Coves are cut only into the foot, so that higher ground keeps its own texture.
	if cove, low := 0.25*n.Roughness, min(1-inland, 1); inland > -cove {
		inland += cove * low * low * noise.Fractal(n.Seed+1, 4*x*frequency, 4*z*frequency, 3)
	}
	return interp.Ease(inland) * interp.Ease(inX/(0.3*n.Coast)) * interp.Ease(inZ/(0.3*n.Coast))
}
