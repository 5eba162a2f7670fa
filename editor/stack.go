package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"terrain-editor/editor/internal/damage"
	"terrain-editor/io/project"
	"terrain-editor/mesh/parallel"
)

// AddLayer puts an empty layer above the active one, and makes it active. Without a Name it names
// itself, and without a Kind it is a SculptLayer.
type AddLayer struct {
	Name string    `json:"name"`
	Kind LayerKind `json:"kind"`
}

func (AddLayer) label() string { return "Add layer" }

func (c AddLayer) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	kind := cmp.Or(c.Kind, SculptLayer)
	e.active++
	return e.insert(ctx, e.active, newLayer(cmp.Or(c.Name, e.state.layerName(defaultNames[kind])), kind, e.state.base.Result))
}

var defaultNames = map[LayerKind]string{SculptLayer: "Sculpt", PathLayer: "Paths"}

// layerName returns a name like this one that no layer has.
func (s *state) layerName(name string) string { return unusedName(name, s.layerNames()) }

func (s *state) layerNames() (names []string) {
	for i := range s.layers {
		names = append(names, s.layers[i].Name)
	}
	return names
}

func (s *state) roomForLayer() error {
	if len(s.layers) >= project.MaxLayers {
		return fmt.Errorf("a terrain can have at most %d layers: merge some first", project.MaxLayers)
	}
	return nil
}

func (e *edit) insert(ctx context.Context, index int, l layer) (err error) {
	s := e.state
	if err := cmp.Or(l.check(), s.roomForLayer()); err != nil {
		return err
	}
	if l.Kind == PathLayer {
		if l.below, err = s.ground(ctx, index); err != nil {
			return err
		}
	}
	s.layers, e.restacked = slices.Insert(s.layers, index, l), true
	return e.recompose(ctx, index+1, l.reach(s.base.Result))
}

// reveal finishes a change to whether, where or how strongly a layer shows, which makes the stages
// from n up stale within the layer's reach.
func (e *edit) reveal(ctx context.Context, kind LayerKind, n int, reach damage.Set) error {
	if err := e.recompose(ctx, n, reach); err != nil || kind != PathLayer {
		return err
	}
	return e.layMaterials(ctx, reach)
}

// SetLayer changes all that can be set of a layer.
type SetLayer struct {
	Index   int
	Name    string  `json:"name"`
	Hidden  bool    `json:"hidden"`
	Locked  bool    `json:"locked"`
	Opacity float64 `json:"opacity"`
}

func (SetLayer) label() string { return "Change layer" }

func (c SetLayer) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	l, err := e.state.layer(c.Index)
	if err != nil {
		return err
	}
	old := *l
	l.Name, l.Hidden, l.Locked, l.Opacity = c.Name, c.Hidden, c.Locked, c.Opacity
	if err := l.check(); err != nil || l.Hidden == old.Hidden && l.Opacity == old.Opacity {
		return err
	}
	shown := l
	if !l.visible() {
		shown = &old
	}
	return e.reveal(ctx, l.Kind, c.Index+1, shown.reach(e.state.base.Result))
}

// MoveLayer gives a layer another index. The active layer stays active, wherever it ends up.
type MoveLayer struct{ From, To int }

func (MoveLayer) label() string { return "Move layer" }

func (c MoveLayer) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	s := e.state
	_, errFrom := s.layer(c.From)
	if _, errTo := s.layer(c.To); errFrom != nil || errTo != nil || c.From == c.To {
		return cmp.Or(errFrom, errTo)
	}
	l := s.layers[c.From]
	l.below = nil
	move(s.layers, c.From, c.To)
	s.layers[c.To], e.restacked = l, true
	switch {
	case e.active == c.From:
		e.active = c.To
	case c.From < e.active && e.active <= c.To:
		e.active--
	case c.To <= e.active && e.active < c.From:
		e.active++
	}
	return e.reveal(ctx, l.Kind, min(c.From, c.To), l.reach(s.base.Result))
}

// move gives an item of a list another index, in place.
func move[T any](list []T, from, to int) {
	item := list[from]
	_ = slices.Insert(slices.Delete(list, from, from+1), to, item) // the array has room
}

// RemoveLayer deletes a layer, unless it is locked or the only one.
type RemoveLayer struct{ Index int }

func (RemoveLayer) label() string { return "Remove layer" }

func (c RemoveLayer) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	l, err := e.state.layer(c.Index)
	if err != nil {
		return err
	}
	if len(e.state.layers) == 1 {
		return errors.New("a terrain needs one layer: add another before removing this one")
	}
	if err := l.unlocked(); err != nil {
		return err
	}
	kind, reach := l.Kind, l.reach(e.state.base.Result)
	e.drop(c.Index)
	return e.reveal(ctx, kind, c.Index, reach)
}

// drop takes a layer out of the stack. If it was active, the one below it is.
func (e *edit) drop(index int) {
	e.state.layers, e.restacked = slices.Delete(e.state.layers, index, index+1), true
	if e.active >= index {
		e.active = max(e.active-1, 0)
	}
}
