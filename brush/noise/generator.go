// Package noise makes endless land from seeded fractal, ridged and warped noise.
package noise

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/brush/internal/check"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Preset names a kind of land.
type Preset string

// The kinds of land.
const (
	Island    Preset = "island"
	Mountains Preset = "mountains"
	Hills     Preset = "hills"
	Canyons   Preset = "canyons"
	Dunes     Preset = "dunes"
)

// Presets lists every kind of land, in the order for a menu.
func Presets() []Preset { return []Preset{Island, Mountains, Hills, Canyons, Dunes} }

// Generator is endless land, whose height depends on nothing but these settings and the place.
type Generator struct {
	Preset Preset `json:"preset"`
	Seed   uint64 `json:"seed"`
	// Extent is the scale of the land, in metres. An island fits the square from 0 to Extent.
	Extent float64 `json:"extent"`
	// Heights stay from Low to High, in metres; hills and dunes keep to about the lower half. The sea is at Low.
	// Slopes are natural when the two are an eighth of Extent apart.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Check returns an error that names the first unusable setting.
func (g Generator) Check() error {
	if err := check.OneOf("preset", g.Preset, Presets()); err != nil {
		return err
	}
	if !(g.Extent > 0) || math.IsInf(g.Extent, 0) {
		return fmt.Errorf("an extent of %g m is not a positive length", g.Extent)
	}
	return mesh.Range{Low: g.Low, High: g.High}.Check()
}

// Fill writes the heights of size samples into dst, row by row. The first lies at (x, z).
// Where those are multiples of the spacing, the heights are exactly those of [Generator.Field].
func (g Generator) Fill(x, z float64, spacing mesh.Spacing, size image.Point, dst []float32) error {
	if err := cmp.Or(g.Check(), spacing.Check()); err != nil {
		return err
	}
	if min(size.X, size.Y) < 1 || len(dst)/size.X < size.Y {
		return fmt.Errorf("cannot fill %d heights with %d x %d samples", len(dst), size.X, size.Y)
	}
	xs, xErr := g.positions(x, spacing.X, size.X)
	zs, zErr := g.positions(z, spacing.Z, size.Y)
	if err := cmp.Or(xErr, zErr); err != nil {
		return err
	}
	form := landforms[g.Preset]
	outlineRows(form.outline, g.Seed, xs, zs, func(index int, row []sample) {
		form.gullies.carve(g.Seed, xs, zs[index], row)
		heights := dst[index*size.X:][:size.X]
		for i := range heights {
			share := form.finish(place{g.Seed, xs[i], zs[index]}, row[i].knot)
			heights[i] = float32(min(g.Low+max(share, 0)*(g.High-g.Low), g.High))
		}
	})
	return nil
}

// positions returns where count samples lie along one axis, in extents.
func (g Generator) positions(first, spacing float64, count int) ([]float64, error) {
	const farthest = 1e9 // extents; float64 still has thousands of steps to the finest gully
	if last := first + float64(count-1)*spacing; !(max(-first, last)/g.Extent <= farthest) {
		return nil, fmt.Errorf("the positions %g to %g m are not within %g m of the origin", first, last, farthest*g.Extent)
	}
	// Counting samples from the origin gives a sample the same rounding in every patch,
	// also in one that takes every second, fourth or eighth.
	index := first / spacing
	if exact := math.Round(index*1024) / 1024; math.Abs(index-exact) < 1e-5 {
		index = exact
	}
	positions := make([]float64, count)
	for i := range positions {
		positions[i] = (index + float64(i)) * spacing / g.Extent
	}
	return positions, nil
}

// Field returns the heights of size samples from the origin, made on all cores.
func (g Generator) Field(ctx context.Context, size image.Point, spacing mesh.Spacing, progress parallel.Progress) (*mesh.Field, error) {
	field, err := mesh.NewField(size.X, size.Y, 0)
	if err != nil {
		return nil, err
	}
	blocks := field.Blocks(field.Bounds())
	step := progress.Steps(len(blocks))
	err = parallel.Each(ctx, len(blocks), func(buffer *[]float32, i int) error {
		defer step()
		b := blocks[i]
		heights := parallel.Resize(buffer, b.Dx()*b.Dy())
		if err := g.Fill(float64(b.Min.X)*spacing.X, float64(b.Min.Y)*spacing.Z, spacing, b.Size(), heights); err != nil {
			return err
		}
		return field.Write(b, heights)
	})
	if err != nil {
		return nil, err
	}
	return field, nil
}
