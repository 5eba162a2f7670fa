// Package noise makes land from seeded noise.
package noise

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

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
	// Heights stay from Low to High, in metres. The sea is at Low. The land looks best
	// when they are about an eighth of Extent apart.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Check returns an error that names the first unusable setting.
func (g Generator) Check() error {
	if !slices.Contains(Presets(), g.Preset) {
		return fmt.Errorf("the preset %q is not one of %v", g.Preset, Presets())
	}
	if !(g.Extent > 0) || math.IsInf(g.Extent, 0) {
		return fmt.Errorf("an extent of %g m is not a positive length", g.Extent)
	}
	return mesh.Range{Low: g.Low, High: g.High}.Check()
}

// Fill writes the heights of size samples into dst, row by row. The first lies at (x, z).
func (g Generator) Fill(x, z float64, spacing mesh.Spacing, size image.Point, dst []float32) error {
	if err := g.Check(); err != nil {
		return err
	}
	if size.X < 0 || size.Y < 0 || len(dst) < size.X*size.Y {
		return fmt.Errorf("%d heights do not hold %v samples", len(dst), size)
	}
	for i := range size.X * size.Y {
		u, v := (x+float64(i%size.X)*spacing.X)/g.Extent, (z+float64(i/size.X)*spacing.Z)/g.Extent
		h := 0.5 + 0.5*Fractal(g.Seed, 4*u, 4*v, 6)
		if g.Preset == Island {
			h = max(h-1.5*math.Hypot(u-math.Floor(u)-0.5, v-math.Floor(v)-0.5), 0)
		}
		dst[i] = float32(g.Low + h*(g.High-g.Low))
	}
	return nil
}

// Field returns the heights of size samples from the origin, made on all cores.
func (g Generator) Field(ctx context.Context, size image.Point, spacing mesh.Spacing, progress parallel.Progress) (*mesh.Field, error) {
	field, err := mesh.NewField(size.X, size.Y, 0)
	if err != nil {
		return nil, err
	}
	blocks := field.Blocks(field.Bounds())
	step := progress.Steps(len(blocks))
	return field, parallel.Each(ctx, len(blocks), func(buffer *[]float32, i int) error {
		defer step()
		b := blocks[i]
		heights := parallel.Resize(buffer, b.Dx()*b.Dy())
		if err := g.Fill(float64(b.Min.X)*spacing.X, float64(b.Min.Y)*spacing.Z, spacing, b.Size(), heights); err != nil {
			return err
		}
		return field.Write(b, heights)
	})
}
