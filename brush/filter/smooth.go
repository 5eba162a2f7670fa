package filter

import (
	"context"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Smooth blurs away bumps smaller than its radius.
type Smooth struct {
	Radius float64 `json:"radius"` // metres
}

// DefaultSmooth returns a radius of a few samples of s.
func DefaultSmooth(s mesh.Surface) Smooth {
	return Smooth{Radius: round(5 * max(s.Spacing().X, s.Spacing().Z))}
}

// Check returns an error that names the first unusable setting.
func (m Smooth) Check() error { return checkPositive("radius", m.Radius, maxMetres) }

// Run returns the smoothed heights. A plane stays as it is, at the border too.
func (m Smooth) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	return bothWays(ctx, s, progress, func(n int, spacing float64) func(*line) {
		return func(l *line) {
			sums := parallel.Resize(&l.spare, n+1)
			for i, h := range l.heights {
				sums[i+1] = sums[i] + h
			}
			for i := range n {
				r := min(int(m.Radius/spacing), i, n-1-i)
				l.heights[i] = (sums[i+r+1] - sums[i-r]) / float64(2*r+1)
			}
		}
	})
}
