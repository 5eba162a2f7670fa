package editor

import (
	"context"
	"errors"
	"image"

	"terrain-editor/brush"
	"terrain-editor/editor/internal/damage"
	"terrain-editor/mesh"
)

// painter gives a brush a draft to work on. The ground that the brush reads keeps up with each
// dab; the layers and paths above it wait for flush.
type painter struct {
	brush.Canvas
	edit  *edit
	next  int        // the stage that the brush reads; 0 if heights do not change
	stale damage.Set // since the last flush
}

// sculptor returns a painter of the active layer.
func (e *edit) sculptor(ctx context.Context) (*painter, error) {
	s, n := e.state, e.active+1
	l := &s.layers[e.active]
	if err := l.canSculpt(); err != nil {
		return nil, err
	}
	var ground *mesh.Field
	switch {
	case n == len(s.layers):
		ground = e.own(&s.composite)
	case s.layers[n].Kind == PathLayer:
		ground = e.own(&s.layers[n].below)
	default:
		cached, err := e.cache.get(ctx, s, n)
		if err != nil {
			return nil, err
		}
		ground = cached.Snapshot()
		e.working = workingGround{n: n, ground: ground}
	}
	p := &painter{edit: e, next: n}
	p.Canvas = brush.Canvas{
		Offset: e.own(&l.offset), Coverage: e.own(&l.coverage), Ground: mesh.NewSurface(ground, s.spacing), Mask: s.mask,
		Composite: func(region image.Rectangle) error {
			p.stale.Add(region)
			return s.compose(ctx, n, ground, damage.Set{region})
		},
	}
	return p, nil
}

// decorator returns a painter of the mask or the materials, which belong to no layer.
func (e *edit) decorator(settings brush.Settings) (*painter, error) {
	s, p := e.state, &painter{edit: e}
	unused := blank(s.composite)
	p.Canvas = brush.Canvas{Offset: unused, Coverage: unused, Ground: s.surface(), Mask: s.mask, Composite: func(region image.Rectangle) error {
		p.stale.Add(region)
		return nil
	}}
	switch {
	case settings.Kind == brush.Protect || settings.Kind == brush.Unprotect:
		p.Mask = e.own(&s.mask)
		return p, nil
	case len(s.materials) == 0:
		return nil, errors.New("the terrain has no materials to paint with: add some first")
	case settings.Kind == brush.Paint && s.hasMaterials(settings.Material) != nil:
		return nil, s.hasMaterials(settings.Material)
	}
	for m := range s.materials {
		if s.paint[m] != nil || m == settings.Material {
			e.own(&s.paint[m])
		}
	}
	p.Paint = s.paint[:len(s.materials)]
	return p, nil
}

// flush brings the rest of the draft up to date with what was painted.
func (p *painter) flush(ctx context.Context) error {
	stale := p.stale
	if p.stale = nil; len(stale) == 0 {
		return nil
	}
	if p.next == 0 {
		p.edit.painted.Add(stale...)
		return nil
	}
	return p.edit.propagate(ctx, p.next, p.next+1, stale)
}

func (e *edit) newStroke(ctx context.Context, settings brush.Settings) (p *painter, stroke *brush.Stroke, err error) {
	if err := settings.Check(); err != nil {
		return nil, nil, err
	}
	if settings.Kind.Sculpts() {
		p, err = e.sculptor(ctx)
	} else {
		p, err = e.decorator(settings)
	}
	if err != nil {
		return nil, nil, err
	}
	stroke, err = brush.NewStroke(settings, p.Canvas)
	return p, stroke, err
}
