package filter

import (
	"context"
	"image"

	"terrain-editor/brush/internal/check"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Smooth blurs away bumps smaller than its radius.
type Smooth struct {
	Radius float64 `json:"radius"` // metres
}

// DefaultSmooth returns a radius of about ten samples of s.
func DefaultSmooth(s mesh.Surface) Smooth {
	return Smooth{Radius: round(10 * max(s.Spacing().X, s.Spacing().Z))}
}

// Check returns an error that names the first unusable setting.
func (m Smooth) Check() error { return check.Positive("radius", m.Radius, check.MaxMetres) }

// Run returns the smoothed heights. A plane stays as it is, at the border too.
func (m Smooth) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	f := s.Field()
	if err := blurLines(ctx, f, rows, m.Radius/s.Spacing().X, progress.Part(0, 0.5)); err != nil {
		return nil, err
	}
	if err := blurLines(ctx, f, columns, m.Radius/s.Spacing().Z, progress.Part(0.5, 1)); err != nil {
		return nil, err
	}
	return f, nil
}

// blurLines blurs every row or every column of f by a radius in samples.
func blurLines(ctx context.Context, f *mesh.Field, along axis, radius float64, progress parallel.Progress) error {
	type scratch struct {
		band []float32
		line []float64
		blur blur
	}
	// A band is one row or column of blocks, so that no two workers write to the same block.
	size := along.swap(f.Size())
	bands := f.Blocks(image.Rectangle{Max: along.swap(image.Pt(1, size.Y))})
	step := progress.Steps(len(bands))
	return parallel.Each(ctx, len(bands), func(s *scratch, i int) error {
		defer step()
		band := bands[i]
		count, next, stride := band.Dy(), size.X, 1
		if along == rows {
			band.Max.X = size.X
		} else {
			band.Max.Y, count, next, stride = size.X, band.Dx(), 1, band.Dx()
		}
		samples, line := parallel.Resize(&s.band, count*size.X), parallel.Resize(&s.line, size.X)
		if err := f.Read(band, samples); err != nil {
			return err
		}
		for n := range count {
			for j := range line {
				line[j] = float64(samples[n*next+j*stride])
			}
			s.blur.apply(line, radius)
			for j, h := range line {
				samples[n*next+j*stride] = float32(h)
			}
		}
		return f.Write(band, samples)
	})
}
