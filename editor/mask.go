package editor

import (
	"context"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Mask returns how far each sample is protected from brushes, vertex edits and operations on the
// whole terrain, from 0 to 1. It is nil if none is, and must not be written to.
func (d *Document) Mask() *mesh.Field { return d.state.mask }

// ClearMask leaves nothing protected.
type ClearMask struct{}

func (ClearMask) label() string { return "Clear mask" }

func (ClearMask) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	if e.state.mask != nil {
		e.state.mask = nil
		e.painted.Add(e.everywhere())
	}
	return nil
}

// InvertMask protects what was not protected, and frees what was.
type InvertMask struct{}

func (InvertMask) label() string { return "Invert mask" }

func (InvertMask) apply(ctx context.Context, e *edit, _ parallel.Progress) (err error) {
	e.painted.Add(e.everywhere())
	e.state.mask, err = stretch(ctx, e.own(&e.state.mask), nil, -1, 1, nil)
	return err
}

func (s *state) protectsBorder() bool {
	if s.mask == nil {
		return false
	}
	size := s.mask.Size()
	for i := range max(size.X, size.Y) { // positions beyond the shorter side give its last sample
		if max(s.mask.At(i, 0), s.mask.At(i, size.Y-1), s.mask.At(0, i), s.mask.At(size.X-1, i)) > 0 {
			return true
		}
	}
	return false
}
