// Package filter reshapes a whole terrain at once.
//
// Each filter's Run leaves its input as it is and returns new heights. It takes time in proportion
// to the samples, whatever the settings, and stops early when its context ends.
package filter

import (
	"context"
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// axis picks the rows or the columns of a terrain.
type axis int

const (
	rows axis = iota
	columns
)

// swap turns (x, z) into the place along a line and the number of that line, and back.
func (a axis) swap(p image.Point) image.Point {
	if a == columns {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// eachBlock returns a copy of s in which change has rewritten every block's heights.
func eachBlock(ctx context.Context, s mesh.Surface, progress parallel.Progress, change func(block image.Rectangle, heights []float32)) (*mesh.Field, error) {
	f := s.Field()
	blocks := f.Blocks(f.Bounds())
	step := progress.Steps(len(blocks))
	err := parallel.Each(ctx, len(blocks), func(buffer *[]float32, i int) error {
		defer step()
		heights := parallel.Resize(buffer, blocks[i].Dx()*blocks[i].Dy())
		if err := f.Read(blocks[i], heights); err != nil {
			return err
		}
		change(blocks[i], heights)
		return f.Write(blocks[i], heights)
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

// eachHeight returns a copy of s with every height passed through curve.
func eachHeight(ctx context.Context, s mesh.Surface, progress parallel.Progress, curve func(float64) float64) (*mesh.Field, error) {
	return eachBlock(ctx, s, progress, func(_ image.Rectangle, heights []float32) {
		for i, h := range heights {
			heights[i] = float32(curve(float64(h)))
		}
	})
}

// round returns the nearest of 1, 2 and 5 times a power of ten.
func round(value float64) float64 {
	thirds := math.Round(3 * math.Log10(value))
	decade := math.Floor(thirds / 3)
	return [...]float64{1, 2, 5}[int(thirds-3*decade)] * math.Pow10(int(decade))
}
