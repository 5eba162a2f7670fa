package brush

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// Stroke is a brush on its way over a canvas. The result depends on where the brush was at each
// moment, and not on how often that was reported. After an error the canvas is half painted.
//
// A stroke is put together from parts that know nothing of each other. Its path and its hand make
// dabs, its footprint gives them weights, its limits and its tally hold those back,
// and its operation edits.
type Stroke struct {
	settings  Settings
	canvas    Canvas
	found     mesh.Surface // the ground before the first dab
	path      path
	hand      hand
	footprint *footprint
	limits    limits
	operation operation
	tally     *tally // nil if the operation needs none

	marks []mark
	stale []image.Rectangle // painted, but not yet composited
	last  uint64            // the number of the last dab
}

// NewStroke returns a stroke that has no points yet.
func NewStroke(settings Settings, canvas Canvas) (*Stroke, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	settings = settings.completed()
	if err := cmp.Or(canvas.check(settings), settings.Footprint.checkLoaded("footprint"), settings.Stamp.checkLoaded("stamp")); err != nil {
		return nil, err
	}
	s := &Stroke{settings: settings, canvas: canvas, found: canvas.Ground.Snapshot(), footprint: newFootprint(canvas.Ground, settings)}
	s.limits = limits{canvas.Mask, settings.Heights, settings.Slopes, s.found}
	if settings.Kind == Protect || settings.Kind == Unprotect {
		s.limits.mask = nil
	}
	// A brush narrower than a cell gains nothing from shorter steps.
	s.path.stepMetres = max(settings.Radius, s.cell()) / 4
	if settings.Kind == Smudge {
		s.path.stepMetres = min(s.path.stepMetres, longestSmudge*s.cell())
	}
	s.operation = s.newOperation()
	if op, copies := s.operation, len(s.footprint.copies); op.lays != nil || copies > 1 && op.drive == byTime {
		var err error
		if s.tally, err = newTally(s.found.Size(), copies); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// completed returns the settings with defaults in place of zeros, and without what the kind ignores.
func (s Settings) completed() Settings {
	s.Talus, s.Stamp = cmp.Or(s.Talus, 35), cmp.Or(s.Stamp, stamps[0])
	if s.Kind != Stamp {
		s.Stamp = nil
	} else if s.Spacing == 0 {
		s.Smoothing = 0
	}
	if s.Kind == Ramp {
		s.Footprint = nil
	}
	// The stroke keeps its own limits, in case the caller changes its.
	for _, limit := range []**Limit{&s.Heights, &s.Slopes} {
		if *limit != nil {
			*limit = new(**limit)
		}
	}
	return s
}

// cell returns the shorter distance between samples.
func (s *Stroke) cell() float64 { return min(s.found.Spacing().X, s.found.Spacing().Z) }

// Extend moves the brush in a straight line to a point that is no earlier than the last.
func (s *Stroke) Extend(ctx context.Context, to Point) error {
	if err := s.path.check(to); err != nil {
		return err
	}
	first := !s.path.started
	if first {
		s.hand = newHand(s.settings, to.place(), s.cell()/4)
	}
	var err error
	switch place := s.placer(ctx); {
	case s.settings.Kind == Ramp:
		s.path.jump(to)
	case s.stampsEachPoint():
		if from := s.path.jump(to); first || from.place() != to.place() {
			err = s.hand.move(dab{at: to.place()}, place)
		}
	default:
		err = s.path.extend(to, func(d dab) error { return s.hand.move(d, place) })
	}
	if err != nil {
		return err
	}
	return s.composite()
}

func (s *Stroke) stampsEachPoint() bool { return s.settings.Kind == Stamp && s.settings.Spacing == 0 }

// Finish paints the time left since the last dab, or lays a ramp. Call it once, after the last point.
func (s *Stroke) Finish(ctx context.Context) error {
	if !s.path.started {
		return nil
	}
	var err error
	place := s.placer(ctx)
	if s.settings.Kind == Ramp {
		err = s.paint(ctx, dab{}, swept(s.path.first.place(), s.path.last.place()))
	} else if !s.stampsEachPoint() {
		err = s.hand.move(s.path.rest(), place)
	}
	if err == nil {
		err = s.hand.release(place)
	}
	if err != nil {
		return err
	}
	return s.composite()
}

// placer returns a function that paints each dab that has any effect.
func (s *Stroke) placer(ctx context.Context) func(dab) error {
	return func(d dab) error {
		again := d.number == s.last
		s.last = d.number
		var idle bool
		switch s.operation.drive {
		case byTime:
			idle = d.seconds == 0
		case byEffort:
			idle = d.effort == 0
		case byMotion:
			idle = d.motion == mgl64.Vec2{}
		case once:
			idle = again
		}
		if idle {
			return ctx.Err()
		}
		if set := &s.settings; s.operation.sweeps && set.Footprint == nil && set.Spacing == 0 && set.Jitter == 0 {
			return s.paint(ctx, d, swept(d.at.Sub(d.motion), d.at))
		}
		return s.paint(ctx, d, d.pose(&s.settings))
	}
}

func (s *Stroke) paint(ctx context.Context, d dab, p pose) error {
	s.marks = slices.DeleteFunc(s.footprint.marks(s.marks[:0], p), func(m mark) bool { return m.region.Empty() })
	if len(s.marks) == 0 || s.settings.Strength == 0 {
		return ctx.Err()
	}
	if err := s.invalidate(); err != nil {
		return err
	}
	if s.tally != nil {
		s.tally.expect(s.marks)
	}
	op := s.operation
	if op.whole != nil {
		return op.whole(ctx, d)
	}
	pull, edit := op.prepare(d)
	return s.canvas.eachBlock(ctx, s.marks, func(b *block) error {
		if pull == nil {
			b.weigh(s.marks)
		} else if err := b.pull(s.marks, pull); err != nil {
			return err
		}
		if !b.reached() {
			return nil
		}
		if err := s.holdBack(b, s.marks, d); err != nil || !b.reached() {
			return err
		}
		return edit(b)
	})
}

// holdBack scales down a block's weights and pulls, by the limits and by what the stroke has done.
func (s *Stroke) holdBack(b *block, marks []mark, d dab) error {
	if err := s.limits.apply(b); err != nil || s.tally == nil {
		return err
	}
	if s.operation.lays != nil {
		return s.tally.apply(b, marks, s.operation.lays(d))
	}
	return s.tally.apply(b, marks, spend(d))
}

// invalidate notes that the marks' regions are about to change. Dabs that overlap share one
// compositing, unless each must see the work of the last.
func (s *Stroke) invalidate() error {
	const mostStale = 32
	if s.operation.readsGround || len(s.stale) > mostStale {
		if err := s.composite(); err != nil {
			return err
		}
	}
	for _, m := range s.marks {
		near := func(r image.Rectangle) bool { return area(r.Union(m.region)) <= area(r)+area(m.region) }
		if i := slices.IndexFunc(s.stale, near); i >= 0 {
			s.stale[i] = s.stale[i].Union(m.region)
		} else {
			s.stale = append(s.stale, m.region)
		}
	}
	return nil
}

func (s *Stroke) composite() error {
	stale := s.stale
	s.stale = s.stale[:0]
	for _, region := range stale {
		if err := s.canvas.Composite(region); err != nil {
			return err
		}
	}
	return nil
}
