package heightmap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const (
	// leastDefaultSide is how long, in metres, the default spacing makes the longer side at least.
	leastDefaultSide = 1000
	// defaultRelief is the default height of white, as a fraction of the longer side.
	defaultRelief = 1.0 / 8
)

// Options gives a heightmap its size in metres. The zero value picks sensible proportions.
type Options struct {
	// Range is the heights of black and white, or of 0 and 1 in a file of floats. Real heights in whole
	// steps are stretched over it. Nil keeps real heights, and is otherwise 0 to an eighth of the longer side.
	Range *mesh.Range
	// Spacing is the distance between samples. If it and WorldSize are zero, it is the file's,
	// or else the least of 1, 2, 4, ... that makes the longer side at least 1,000 m.
	Spacing mesh.Spacing
	// WorldSize is the length of the longer side, as an alternative to Spacing. Cells keep their shape.
	WorldSize float64
	Reading
	Progress parallel.Progress
}

func (o Options) check() error {
	if err := o.Reading.check(); err != nil {
		return err
	}
	if o.Range != nil {
		if err := o.Range.Check(); err != nil {
			return err
		}
	}
	if o.Spacing != (mesh.Spacing{}) {
		if o.WorldSize != 0 {
			return errors.New("give a spacing or a world size, not both")
		}
		return o.Spacing.Check()
	}
	if o.WorldSize < 0 || math.IsNaN(o.WorldSize) || math.IsInf(o.WorldSize, 0) {
		return fmt.Errorf("the world size must be a positive length, not %g", o.WorldSize)
	}
	return nil
}

// spacing returns the spacing of a heightmap with size samples, whose file gives own or zero.
func (o Options) spacing(size image.Point, own mesh.Spacing) (mesh.Spacing, error) {
	longerSide := func(s mesh.Spacing) float64 { return max(float64(size.X-1)*s.X, float64(size.Y-1)*s.Z) }
	spacing := cmp.Or(o.Spacing, own, mesh.Spacing{X: 1, Z: 1})
	switch {
	case o.WorldSize != 0:
		side := longerSide(spacing)
		spacing = mesh.Spacing{X: o.WorldSize * spacing.X / side, Z: o.WorldSize * spacing.Z / side}
		if err := spacing.Check(); err != nil {
			return mesh.Spacing{}, fmt.Errorf("a world size of %g m does not suit %d x %d samples: %w", o.WorldSize, size.X, size.Y, err)
		}
	case cmp.Or(o.Spacing, own) == mesh.Spacing{}:
		for longerSide(spacing) < leastDefaultSide {
			spacing.X, spacing.Z = 2*spacing.X, 2*spacing.Z
		}
	}
	return spacing, nil
}

// heights returns the heights of black and white.
func (o Options) heights(size image.Point, spacing mesh.Spacing) (mesh.Range, error) {
	if o.Range != nil {
		return *o.Range, nil
	}
	heights := mesh.Range{High: defaultRelief * max(float64(size.X-1)*spacing.X, float64(size.Y-1)*spacing.Z)}
	if err := heights.Check(); err != nil {
		return mesh.Range{}, fmt.Errorf("a terrain this size needs a height range to be given: %w", err)
	}
	return heights, nil
}
