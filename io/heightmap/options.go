package heightmap

import (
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
	// Range is the heights of black and white. Nil is from 0 to an eighth of the longer side.
	Range *mesh.Range
	// Spacing is the distance between samples. If it and WorldSize are zero,
	// it is the least of 1, 2, 4, ... that makes the longer side at least 1,000 m.
	Spacing mesh.Spacing
	// WorldSize is the length of the longer side, as an alternative to Spacing.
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

// scale returns the spacing and range of a heightmap with size samples.
func (o Options) scale(size image.Point) (mesh.Spacing, mesh.Range, error) {
	cells := float64(max(size.X, size.Y) - 1)
	spacing := o.Spacing
	switch {
	case o.WorldSize != 0:
		spacing = mesh.Spacing{X: o.WorldSize / cells, Z: o.WorldSize / cells}
		if err := spacing.Check(); err != nil {
			return mesh.Spacing{}, mesh.Range{}, fmt.Errorf("a world size of %g m does not suit %d x %d samples: %w", o.WorldSize, size.X, size.Y, err)
		}
	case spacing == mesh.Spacing{}:
		step := 1.0
		for step*cells < leastDefaultSide {
			step *= 2
		}
		spacing = mesh.Spacing{X: step, Z: step}
	}
	if o.Range != nil {
		return spacing, *o.Range, nil
	}
	heights := mesh.Range{High: defaultRelief * max(float64(size.X-1)*spacing.X, float64(size.Y-1)*spacing.Z)}
	if err := heights.Check(); err != nil {
		return mesh.Spacing{}, mesh.Range{}, fmt.Errorf("a terrain this size needs a height range to be given: %w", err)
	}
	return spacing, heights, nil
}
