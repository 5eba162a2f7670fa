package editor

import (
	"context"
	"fmt"
	"image"
	"slices"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/damage"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Stage n is the ground that the lowest n layers make. A state keeps the first, the last and those
// that paths lie on, each sharing tiles with the one below. Any other is made from those on demand.

// stage returns stage n, or nil if it is not kept.
func (s *state) stage(n int) *mesh.Field {
	switch n {
	case 0:
		return s.base.Result
	case len(s.layers):
		return s.composite
	}
	return s.layers[n].below
}

// keptBelow returns the nearest kept stage below stage n.
func (s *state) keptBelow(n int) int {
	for n--; s.stage(n) == nil; n-- {
	}
	return n
}

// reach returns where two stages differ.
func (s *state) reach(from, to int) (reach damage.Set) {
	for i := from; i < to; i++ {
		reach.Add(s.layers[i].reach(s.base.Result)...)
	}
	return reach
}

// compose writes the stale parts of stage n to out.
func (s *state) compose(ctx context.Context, n int, out *mesh.Field, stale damage.Set) error {
	from := s.keptBelow(n)
	below := s.stage(from)
	return eachBlock(ctx, stale.Blocks(out), nil, func(b *buffers, block image.Rectangle) error {
		if err := below.Read(block, b.heights); err != nil {
			return err
		}
		for i := from; i < n; i++ {
			if err := s.layers[i].lay(b, block); err != nil {
				return err
			}
		}
		return out.Write(block, b.heights)
	})
}

// build makes stage n from those below it.
func (s *state) build(ctx context.Context, n int) (*mesh.Field, error) {
	from := s.keptBelow(n)
	out := s.stage(from).Snapshot()
	return out, s.compose(ctx, n, out, s.reach(from, n))
}

// ground returns stage n of a finished state, starting from whichever kept stage differs least.
func (s *state) ground(ctx context.Context, n int) (*mesh.Field, error) {
	above := n
	for s.stage(above) == nil {
		above++
	}
	if above == n {
		return s.stage(n), nil
	}
	stale := s.reach(n, above)
	if stale.Area() > s.reach(s.keptBelow(n), n).Area() {
		return s.build(ctx, n)
	}
	out := s.stage(above).Snapshot()
	return out, s.compose(ctx, n, out, stale)
}

// recompose brings the kept stages from n up, and the paths on them, up to date where they are
// stale. It makes those that are missing.
func (e *edit) recompose(ctx context.Context, n int, stale damage.Set) error {
	return e.propagate(ctx, n, n, stale)
}

// propagate is recompose for stages that have been brought up to date already below first.
func (e *edit) propagate(ctx context.Context, n, first int, stale damage.Set) error {
	s := e.state
	stale = slices.Clone(stale)
	update := func(n int, stage **mesh.Field) (err error) {
		switch {
		case n == 0:
			*stage = s.base.Result
		case *stage == nil:
			*stage, err = s.build(ctx, n)
		case n >= first && len(stale) > 0:
			err = s.compose(ctx, n, e.own(stage), stale)
		}
		return err
	}
	var moved damage.Set // where paths were, or now are
	for ; n < len(s.layers); n++ {
		l := &s.layers[n]
		if l.Kind != PathLayer {
			continue
		}
		fresh := l.below == nil
		if err := update(n, &l.below); err != nil {
			return err
		}
		changed, err := l.relay(ctx, s.spacing, func(c *spline.Course) bool { return fresh || slices.ContainsFunc(stale, c.Reads) })
		if err != nil {
			return err
		}
		stale.Add(changed...)
		moved.Add(changed...)
	}
	if err := update(n, &s.composite); err != nil {
		return err
	}
	e.heights.Add(stale...)
	return e.layMaterials(ctx, moved)
}

// relay lays again the paths that have no course, or a stale one. It returns where that shows.
func (l *layer) relay(ctx context.Context, spacing mesh.Spacing, isStale func(*spline.Course) bool) (changed damage.Set, err error) {
	old := l.courses
	l.courses = slices.Clone(old)
	err = parallel.Each(ctx, len(old), func(_ *struct{}, i int) (err error) {
		if old[i] == nil || isStale(old[i]) {
			if l.courses[i], err = spline.Lay(l.Paths[i], mesh.NewSurface(l.below, spacing)); err != nil {
				return fmt.Errorf("the path %q: %w", l.Paths[i].Name, err)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, course := range l.courses {
		if course != old[i] && l.visible() {
			changed.Add(touched(l.below, course, old[i])...)
		}
	}
	return changed, nil
}

// touched returns the blocks of ground in which a course differs from an old one, which may be nil.
func touched(ground *mesh.Field, course, old *spline.Course) []image.Rectangle {
	return slices.DeleteFunc(ground.Blocks(course.Changed(old)), func(block image.Rectangle) bool {
		return !course.Touches(block) && (old == nil || !old.Touches(block))
	})
}

// reshape finishes a draft whose base, grids or spacing were replaced.
func (s *state) reshape(ctx context.Context, progress parallel.Progress) error {
	s.composite, s.laid, s.shape = nil, byMaterial{}, new(shape)
	for i := range s.layers {
		l := &s.layers[i]
		l.below, l.courses = nil, make([]*spline.Course, len(l.Paths))
	}
	defer progress.Report(1)
	return (&edit{state: s}).recompose(ctx, 0, nil)
}

// workingGround remembers the stage that brushes read when the history's present does not keep it,
// so that only the first stroke on a buried layer pays for making it.
type workingGround struct {
	n      int
	ground *mesh.Field // may be nil
	stale  damage.Set
}

// get returns stage n of the present, which must not be written to.
func (w *workingGround) get(ctx context.Context, present *state, n int) (ground *mesh.Field, err error) {
	if w.ground == nil || w.n != n {
		ground, err = present.ground(ctx, n)
	} else if ground = w.ground; len(w.stale) > 0 {
		ground = ground.Snapshot()
		err = present.compose(ctx, n, ground, w.stale)
	}
	if err == nil {
		*w = workingGround{n: n, ground: ground}
	}
	return ground, err
}

// follow notes that the present has gone over a step, in either direction.
func (w *workingGround) follow(s *step) {
	if s.restacked || s.before.shape != s.after.shape {
		*w = workingGround{}
	} else if w.ground != nil {
		w.stale.Add(s.heights...)
	}
}
