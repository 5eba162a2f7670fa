package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"terrain-editor/editor/internal/damage"
	"terrain-editor/mesh/parallel"
)

// MergeDown joins a layer to the one below it. The heights stay as they are, but for rounding, or
// else it refuses. Paths merged into a sculpt layer become sculpting, and their materials paint.
type MergeDown struct{ Index int }

func (MergeDown) label() string { return "Merge down" }

func (c MergeDown) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	s := e.state
	top, err := s.layer(c.Index)
	if err != nil {
		return err
	}
	if c.Index == 0 {
		return fmt.Errorf("there is no layer below %q to merge it into", top.Name)
	}
	upper, lower := *top, &s.layers[c.Index-1]
	if err := cmp.Or(upper.editable(), lower.editable()); err != nil {
		return err
	}
	if lower.Kind == PathLayer {
		return e.mergeIntoPaths(ctx, c.Index)
	}
	stale := upper.reach(s.base.Result)
	if lower.Opacity < 1 {
		stale.Add(lower.reach(s.base.Result)...)
	}
	if err := lower.absorb(ctx, &upper, stale); err != nil {
		return err
	}
	if upper.flow != nil {
		lower.flow, lower.deposit = upper.flow, upper.deposit
	}
	if err := e.paintPaths(ctx, &upper, stale); err != nil {
		return err
	}
	e.drop(c.Index)
	return e.reveal(ctx, upper.Kind, c.Index, stale)
}

// absorb makes a sculpt layer do, at full opacity, what it and the one above it did within region.
func (l *layer) absorb(ctx context.Context, upper *layer, region damage.Set) error {
	old := *l
	l.offset, l.coverage, l.Opacity = old.offset.Snapshot(), old.coverage.Snapshot(), 1
	return eachBlock(ctx, region.Blocks(l.offset), nil, func(b *buffers, block image.Rectangle) error {
		if err := errors.Join(old.coverage.Read(block, b.coverage), read(upper.coverage, block, b.spare)); err != nil {
			return err
		}
		for i, above := range b.spare {
			covered := float32(float32(old.Opacity) * b.coverage[i])
			b.coverage[i] = min(covered+float32(float32(upper.Opacity)*above*(1-covered)), 1)
		}
		if err := l.coverage.Write(block, b.coverage); err != nil {
			return err
		}
		// The offset is what the layers make of ground at 0.
		clear(b.spare)
		if upper.Kind == PathLayer {
			if err := upper.difference(b, block); err != nil {
				return err
			}
		}
		clear(b.heights)
		if err := old.lay(b, block); err != nil {
			return err
		}
		if upper.Kind == SculptLayer {
			if err := upper.lay(b, block); err != nil {
				return err
			}
		}
		for i, lift := range b.spare {
			b.heights[i] += lift
		}
		return l.offset.Write(block, b.heights)
	})
}

// difference leaves in b.spare what a path layer adds to the ground below it.
func (l *layer) difference(b *buffers, block image.Rectangle) error {
	if err := l.below.Read(block, b.spare); err != nil {
		return err
	}
	copy(b.heights, b.spare)
	l.layPaths(b, block)
	for i, height := range b.heights {
		b.spare[i] = height - b.spare[i]
	}
	return nil
}

// paintPaths turns the materials that a layer's paths lay into paint, under the paint already there.
func (e *edit) paintPaths(ctx context.Context, l *layer, region damage.Set) error {
	s := e.state
	for m, material := range slices.Backward(s.materials) {
		if !l.lays(material.Name) {
			continue
		}
		paint := e.own(&s.paint[m])
		err := eachBlock(ctx, region.Blocks(paint), nil, func(b *buffers, block image.Rectangle) error {
			painted, laid := b.offset, b.heights
			clear(painted)
			for _, f := range s.paint {
				if err := read(f, block, b.spare); err != nil {
					return err
				}
				for i, share := range b.spare {
					painted[i] += share
				}
			}
			clear(laid)
			l.cover(material.Name, block, laid, b.spare)
			if err := paint.Read(block, b.spare); err != nil {
				return err
			}
			for i := range b.spare {
				b.spare[i] += float32(laid[i] * max(1-painted[i], 0))
			}
			return paint.Write(block, b.spare)
		})
		if err != nil {
			return err
		}
		e.painted.Add(region...)
	}
	return nil
}

// mergeIntoPaths moves the paths of a layer to the end of the one below it.
func (e *edit) mergeIntoPaths(ctx context.Context, index int) error {
	s := e.state
	upper, lower := s.layers[index], &s.layers[index-1]
	if upper.Kind != PathLayer {
		return fmt.Errorf("the layer %q holds only paths: merge it into a sculpt layer first", lower.Name)
	}
	if upper.Opacity != lower.Opacity {
		return fmt.Errorf("the layers %q and %q hold paths at different opacities: make them the same first", upper.Name, lower.Name)
	}
	before, stale, name := s.composite, upper.reach(s.base.Result), lower.Name
	lower.Paths, lower.courses = slices.Concat(lower.Paths, upper.Paths), slices.Concat(lower.courses, upper.courses)
	lower.below = nil // so that the paths are laid again
	e.drop(index)
	if err := e.reveal(ctx, PathLayer, index-1, stale); err != nil {
		return err
	}
	if !sameGrid(before, s.composite) {
		return fmt.Errorf("the paths of %q lie on those of %q, so merging them would change the ground", upper.Name, name)
	}
	return nil
}
