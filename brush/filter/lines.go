package filter

import (
	"context"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// axis picks the rows or the columns of a terrain.
type axis int

const (
	rows axis = iota
	columns
)

// line is one row or column, with scratch space that its worker keeps.
type line struct {
	heights []float64
	spare   []float64
}

// eachLine lets change rewrite every row or every column of f.
func eachLine(ctx context.Context, f *mesh.Field, along axis, progress parallel.Progress, change func(*line)) error {
	// A band is one row or column of blocks, so that no two workers write to the same block.
	size := f.Size()
	edge, length := image.Rect(0, 0, 1, size.Y), size.X
	if along == columns {
		edge, length = image.Rect(0, 0, size.X, 1), size.Y
	}
	type scratch struct {
		band []float32
		line line
	}
	bands := f.Blocks(edge)
	step := progress.Steps(len(bands))
	return parallel.Each(ctx, len(bands), func(s *scratch, i int) error {
		defer step()
		band := bands[i]
		count, next, stride := band.Dy(), length, 1
		if along == rows {
			band.Max.X = length
		} else {
			band.Max.Y, count, next, stride = length, band.Dx(), 1, band.Dx()
		}
		samples, heights := parallel.Resize(&s.band, count*length), parallel.Resize(&s.line.heights, length)
		if err := f.Read(band, samples); err != nil {
			return err
		}
		for n := range count {
			for j := range heights {
				heights[j] = float64(samples[n*next+j*stride])
			}
			change(&s.line)
			for j, h := range heights {
				samples[n*next+j*stride] = float32(h)
			}
		}
		return f.Write(band, samples)
	})
}

// bothWays returns a copy of s changed along its rows and then along its columns. The function
// that changes a line is made for the number of its samples and the metres between them.
func bothWays(ctx context.Context, s mesh.Surface, progress parallel.Progress, changer func(samples int, spacing float64) func(*line)) (*mesh.Field, error) {
	f := s.Field()
	if err := eachLine(ctx, f, rows, progress.Part(0, 0.5), changer(s.Size().X, s.Spacing().X)); err != nil {
		return nil, err
	}
	if err := eachLine(ctx, f, columns, progress.Part(0.5, 1), changer(s.Size().Y, s.Spacing().Z)); err != nil {
		return nil, err
	}
	return f, nil
}
