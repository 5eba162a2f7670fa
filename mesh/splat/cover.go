package splat

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"terrain-editor/mesh"
)

// Reach is how many samples away a changed height can change weights.
const Reach = 3

// Weights is each material's share of a sample. They total 255.
type Weights [MaxMaterials]uint8

// Cover is all that decides a terrain's weights besides its heights.
type Cover struct {
	// Materials is empty for a terrain that is coloured by height alone.
	Materials []Material
	// Laid and Paint are each material's share, from 0 to 1, from paths and from the brush. Missing and nil
	// entries are zero. A later material is laid over an earlier one, while painted shares add up.
	Laid, Paint []*mesh.Field
	// Flow is where erosion's water ran, from 0 to 1. Nil is zero.
	Flow *mesh.Field
}

// Check returns an error unless the cover suits a terrain of this many samples.
func (c Cover) Check(size image.Point) error {
	if len(c.Materials) > MaxMaterials {
		return fmt.Errorf("there are %d materials, and the most is %d", len(c.Materials), MaxMaterials)
	}
	for _, m := range c.Materials {
		if err := m.Check(); err != nil {
			return err
		}
	}
	for _, fields := range [...][]*mesh.Field{c.Laid, c.Paint, {c.Flow}} {
		if slices.ContainsFunc(fields, func(f *mesh.Field) bool { return f != nil && f.Size() != size }) {
			return fmt.Errorf("the materials' maps do not have the terrain's %d x %d samples", size.X, size.Y)
		}
	}
	return nil
}

var weighers = sync.Pool{New: func() any { return new(weigher) }}

// Weigh fills dst with the weights of count samples each way, starting at first and step samples apart.
// Positions outside the terrain give the nearest edge sample. A sample's weights do not depend on
// first, step or count. Any number of goroutines may call it.
func (c Cover) Weigh(s mesh.Surface, first image.Point, step int, count image.Point, dst []Weights) error {
	if err := c.Check(s.Size()); err != nil {
		return fmt.Errorf("splat: %w", err)
	}
	if step < 1 || count.X < 0 || count.Y < 0 {
		return errors.New("splat: the step must be positive, and the count not negative")
	}
	if count.X > 0 && len(dst)/count.X < count.Y {
		return fmt.Errorf("splat: %d weights cannot hold %d x %d samples", len(dst), count.X, count.Y)
	}
	w := weighers.Get().(*weigher)
	defer weighers.Put(w)
	for _, down := range runs(first.Y, step, count.Y, s.Size().Y) {
		for _, across := range runs(first.X, step, count.X, s.Size().X) {
			if across.length == 0 || down.length == 0 {
				continue
			}
			at := lattice{image.Pt(across.first, down.first), step, image.Pt(across.samples, down.samples)}
			weights, err := w.weigh(c, s, at)
			if err != nil {
				return err
			}
			for z := range down.length {
				from := weights[min(z, down.samples-1)*across.samples:][:across.samples]
				to := dst[(down.offset+z)*count.X+across.offset:][:across.length]
				for x := copy(to, from); x < len(to); x++ {
					to[x] = from[0]
				}
			}
		}
	}
	return nil
}

// run is length positions along an axis from offset on. They show samples different samples from first on.
type run struct{ offset, length, first, samples int }

// runs sorts the positions along an axis into those before, on and after the terrain.
func runs(first, step, count, size int) [3]run {
	below := func(limit int) int { return min(max(limit-first+step-1, 0)/step, count) }
	start, end := below(0), below(size)
	return [3]run{{0, start, 0, 1}, {start, end - start, first + start*step, end - start}, {end, count - end, size - 1, 1}}
}
