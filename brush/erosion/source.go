package erosion

import (
	"context"

	"terrain-editor/mesh"
)

// source is the terrain before erosion. The work is done on heights scaled to run from 0, at the
// sea or the lowest point, to 1 at the highest; a slope is the rise over a side of the terrain.
type source struct {
	surface   mesh.Surface
	low, span float64     // metres
	sea       float32     // 0, or less where there is none
	slopes    *mesh.Field // on the survey's grid
	typical   float32     // the slope of the ground that is not level
}

func newSource(ctx context.Context, s mesh.Surface, seaLevel float64) (*source, error) {
	heights := s.Range()
	src := &source{surface: s, low: max(heights.Low, seaLevel)}
	if src.span = heights.High - src.low; src.span <= 0 {
		src.span = 1 // all is level, or under water
	} else if seaLevel < heights.Low {
		src.sea = -1
	}
	g := gridOf(s, surveyCells)
	samples, err := src.scaled(ctx, g)
	if err != nil {
		return nil, err
	}
	slopes := make([]float32, g.count())
	if err := src.measure(ctx, g, slopes, samples); err != nil {
		return nil, err
	}
	sum, squares := 1e-9, 1e-9
	for _, slope := range slopes {
		sum, squares = sum+float64(slope), squares+float64(slope*slope)
	}
	src.typical = float32(squares / sum)
	src.slopes, err = g.field(ctx, slopes, g)
	return src, err
}

// scaled returns the heights on a grid, with the sea as a plain.
func (s *source) scaled(ctx context.Context, g grid) ([]float32, error) {
	heights, err := g.read(ctx, s.surface.Field())
	for i, metres := range heights {
		heights[i] = positive(float32((float64(metres) - s.low) / s.span))
	}
	return heights, err
}

// aspect returns the width of a grid's cells over their depth.
func (s *source) aspect(g grid) float32 {
	width, depth := s.surface.Extent()
	return float32(width / depth * float64(g.Y-1) / float64(g.X-1))
}

// measure writes the slopes of heights.
func (s *source) measure(ctx context.Context, g grid, slopes, heights []float32) error {
	aspect, scale := s.aspect(g), float32(g.fineness()/2)
	return g.rows(ctx, func(z int) {
		north, row, south := g.around(heights, z)
		for x := range row {
			east, down := row[min(x+1, g.X-1)]-row[max(x-1, 0)], south[x]-north[x]
			slopes[z*g.X+x] = scale * sqrt(east*east/aspect+down*down*aspect)
		}
	})
}
