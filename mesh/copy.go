package mesh

import (
	"fmt"
	"image"
	"slices"
)

func checkBuffer(size image.Point, buffer []float32) error {
	if size.X < 0 || size.Y < 0 || len(buffer) != size.X*size.Y {
		return fmt.Errorf("mesh: a buffer of %d samples does not fit a region of %d x %d", len(buffer), size.X, size.Y)
	}
	return nil
}

// Read copies region into dst. The region may reach outside the field, whose edge samples then repeat.
func (f *Field) Read(region image.Rectangle, dst []float32) error {
	if err := checkBuffer(region.Size(), dst); err != nil || region.Empty() {
		return err
	}
	inside := region.Intersect(f.Bounds())
	if inside.Empty() {
		return f.ReadEvery(region.Min, 1, region.Size(), dst)
	}
	row := func(z int) []float32 { return dst[(z-region.Min.Y)*region.Dx():][:region.Dx()] }
	for index, bounds := range f.tilesIn(inside) {
		t, part := f.tiles[index], bounds.Intersect(inside)
		for z := part.Min.Y; z < part.Max.Y; z++ {
			run := row(z)[part.Min.X-region.Min.X:][:part.Dx()]
			if t.samples == nil {
				fill(run, t.low)
			} else {
				copy(run, t.samples[(z&tileMask)*t.stride+part.Min.X&tileMask:])
			}
		}
	}
	if inside == region {
		return nil
	}
	west, east := inside.Min.X-region.Min.X, inside.Max.X-region.Min.X
	for z := inside.Min.Y; z < inside.Max.Y; z++ {
		samples := row(z)
		fill(samples[:west], samples[west])
		fill(samples[east:], samples[east-1])
	}
	for z := region.Min.Y; z < region.Max.Y; z++ {
		if nearest := min(max(z, inside.Min.Y), inside.Max.Y-1); nearest != z {
			copy(row(z), row(nearest))
		}
	}
	return nil
}

// ReadEvery copies count samples each way into dst, starting at first and step samples apart.
// Positions outside the field give the nearest edge sample.
func (f *Field) ReadEvery(first image.Point, step int, count image.Point, dst []float32) error {
	if err := checkBuffer(count, dst); err != nil {
		return err
	}
	for j := range count.Y {
		z := min(max(first.Y+j*step, 0), f.height-1)
		tiles := f.tiles[(z>>tileShift)*f.columns:]
		row := dst[j*count.X:][:count.X]
		for i := range row {
			x := min(max(first.X+i*step, 0), f.width-1)
			if t := tiles[x>>tileShift]; t.samples == nil {
				row[i] = t.low
			} else {
				row[i] = t.samples[(z&tileMask)*t.stride+x&tileMask]
			}
		}
	}
	return nil
}

// Write copies src over region, which must lie inside the field. On an error, such as a sample
// that is not finite, nothing has changed. Tiles whose samples stay the same stay shared.
func (f *Field) Write(region image.Rectangle, src []float32) error {
	if err := checkBuffer(region.Size(), src); err != nil {
		return err
	}
	if !region.In(f.Bounds()) {
		return fmt.Errorf("mesh: region %v is not inside the field %v", region, f.Bounds())
	}
	if !allFinite(src) {
		return errNotFinite
	}
	for index, bounds := range f.tilesIn(region) {
		part := bounds.Intersect(region)
		var changed *tile
		for z := part.Min.Y; z < part.Max.Y; z++ {
			run := src[(z-region.Min.Y)*region.Dx()+part.Min.X-region.Min.X:][:part.Dx()]
			start := (z&tileMask)*bounds.Dx() + part.Min.X&tileMask
			if changed == nil {
				if f.tiles[index].holds(start, run) {
					continue
				}
				changed = f.writable(index, bounds.Size())
			}
			copy(changed.samples[start:], run)
		}
		if changed != nil {
			changed.measure()
		}
	}
	return nil
}

// holds reports whether the samples from start on equal run.
func (t *tile) holds(start int, run []float32) bool {
	if t.samples == nil {
		return !slices.ContainsFunc(run, func(v float32) bool { return v != t.low })
	}
	return slices.Equal(t.samples[start:][:len(run)], run)
}

// EqualIn reports whether two fields have the same size, and the same samples in region.
// Tiles that they share cost nothing to compare.
func (f *Field) EqualIn(other *Field, region image.Rectangle) bool {
	if f.Size() != other.Size() {
		return false
	}
	for index, bounds := range f.tilesIn(region) {
		a, b, part := f.tiles[index], other.tiles[index], bounds.Intersect(region)
		if a.samples == nil {
			a, b = b, a
		}
		if a.samples == nil && a.low != b.low {
			return false
		}
		for z := part.Min.Y; z < part.Max.Y && a != b && a.samples != nil; z++ {
			start := (z&tileMask)*bounds.Dx() + part.Min.X&tileMask
			if !b.holds(start, a.samples[start:][:part.Dx()]) {
				return false
			}
		}
	}
	return true
}

// Equal reports whether two fields have the same size and samples. Tiles that they share cost nothing to compare.
func (f *Field) Equal(other *Field) bool {
	return f.Size() == other.Size() && slices.EqualFunc(f.tiles, other.tiles, func(a, b *tile) bool {
		return a == b || a.low == b.low && a.high == b.high && slices.Equal(a.samples, b.samples)
	})
}
