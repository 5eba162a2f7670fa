package filter

import (
	"context"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Tileable makes a terrain join itself on every side.
type Tileable struct {
	Border float64 `json:"border"` // the share of the width and depth that may change at each edge, up to 0.5
}

// DefaultTileable returns a border that leaves the middle of the terrain as it is.
func DefaultTileable(mesh.Surface) Tileable { return Tileable{Border: 0.25} }

// Check returns an error that names the first unusable setting.
func (t Tileable) Check() error { return checkPositive("border", t.Border, 0.5) }

// Run returns heights whose opposite edges are equal.
func (t Tileable) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	return bothWays(ctx, s, progress, func(n int, _ float64) func(*line) {
		return func(l *line) {
			half := (l.heights[n-1] - l.heights[0]) / 2
			for i := range n / 2 {
				shift := half * ease(1-float64(i)/(t.Border*float64(n-1)))
				l.heights[i] += shift
				l.heights[n-1-i] -= shift
			}
			l.heights[n-1] = l.heights[0]
		}
	})
}
