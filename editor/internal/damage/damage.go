// Package damage keeps track of where a grid has changed.
package damage

import (
	"image"
	"slices"

	"terrain-editor/mesh"
)

const maxParts = 64

// Set is a few rectangles that hold every changed sample. Unlike one bounding box, it stays small
// for a diagonal road or the copies of a symmetric stroke. The rectangles may overlap.
type Set []image.Rectangle

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Add takes in regions, and may write to the set's array. Two rectangles become one if that covers
// no more than they did apart, or if there would be too many.
func (s *Set) Add(regions ...image.Rectangle) {
	for _, r := range regions {
		if r.Empty() {
			continue
		}
		for len(*s) > 0 {
			nearest, waste := s.nearest(r)
			if waste > 0 && len(*s) < maxParts {
				break
			}
			r, *s = r.Union((*s)[nearest]), slices.Delete(*s, nearest, nearest+1)
		}
		*s = append(*s, r)
	}
	if bounds := s.Bounds(); len(*s) > 1 && s.Area() >= area(bounds) {
		*s = append((*s)[:0], bounds)
	}
}

// nearest returns the part whose union with r adds the fewest samples, and how many.
func (s Set) nearest(r image.Rectangle) (index, waste int) {
	for i, part := range s {
		if w := area(part.Union(r)) - area(part) - area(r); i == 0 || w < waste {
			index, waste = i, w
		}
	}
	return index, waste
}

// Bounds returns one rectangle that holds them all.
func (s Set) Bounds() (bounds image.Rectangle) {
	for _, part := range s {
		bounds = bounds.Union(part)
	}
	return bounds
}

// Area returns the number of samples, counting overlaps twice.
func (s Set) Area() (samples int) {
	for _, part := range s {
		samples += area(part)
	}
	return samples
}

// Blocks returns rectangles that hold the set, and can be written to f independently.
func (s Set) Blocks(f *mesh.Field) (blocks []image.Rectangle) {
	for _, block := range f.Blocks(s.Bounds()) {
		var changed image.Rectangle
		for _, part := range s {
			changed = changed.Union(part.Intersect(block))
		}
		if !changed.Empty() {
			blocks = append(blocks, changed)
		}
	}
	return blocks
}
