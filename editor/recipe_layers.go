package editor

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"terrain-editor/editor/internal/strict"
	"terrain-editor/mesh/parallel"
)

// reference is a recipe's way to choose a layer, a path or a material: by its name or its index.
type reference struct {
	given, named bool
	name         string
	index        int
}

func takeReference(o *strict.Object, field string) (r reference) {
	var text json.RawMessage
	strict.Take(o.Clone(), field, &text)
	if r.named = strings.HasPrefix(string(text), `"`); r.named {
		r.given = strict.Take(o, field, &r.name)
	} else {
		r.given = strict.Take(o, field, &r.index)
	}
	return r
}

func needReference(o *strict.Object, field string) reference {
	o.Require(field)
	return takeReference(o, field)
}

// find returns an index into names: the last of that name, or otherwise if none was given.
func (r reference) find(what string, names []string, otherwise int) (int, error) {
	switch {
	case !r.given:
		return otherwise, nil
	case !r.named && (r.index < 0 || r.index >= len(names)):
		return 0, fmt.Errorf("there is no %s %d: there are %d, counted from 0", what, r.index, len(names))
	case !r.named:
		return r.index, nil
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for i, name := range slices.Backward(names) {
			if same(name, r.name) {
				return i, nil
			}
		}
	}
	return 0, fmt.Errorf("no %s is named %q: the names are %q", what, r.name, names)
}

// layer returns the layer that r chooses, or else the active one.
func (c *cooking) layer(r reference) (int, error) {
	return r.find("layer", c.state.layerNames(), c.active)
}

// withLayer returns the action of a command on the layer that r chooses.
func withLayer(r reference, complete func(c *cooking, index int) Command) action {
	return attempt(func(_ context.Context, c *cooking) (Command, error) {
		index, err := c.layer(r)
		if err != nil {
			return nil, err
		}
		return complete(c, index), nil
	})
}

func parseLayerOp(command func(index int) Command) func(*strict.Object) action {
	return func(o *strict.Object) action {
		return withLayer(takeReference(o, "layer"), func(_ *cooking, index int) Command { return command(index) })
	}
}

func layerRecord(op string, index int) record {
	return record{op, func(w *strict.Writer, _ folder) { strict.Put(w, "layer", index) }}
}

func (c RemoveLayer) record(*state) record { return layerRecord("remove-layer", c.Index) }
func (c MergeDown) record(*state) record   { return layerRecord("merge-down", c.Index) }

func parseSelectLayer(o *strict.Object) action {
	layer := needReference(o, "layer")
	return func(_ context.Context, c *cooking, _ parallel.Progress) error {
		index, err := c.layer(layer)
		if err == nil {
			c.SelectLayer(index)
		}
		return err
	}
}

func parseAddLayer(o *strict.Object) action {
	add := AddLayer{Kind: SculptLayer}
	strict.Fields(o, &add)
	o.Fail(add.Kind.check())
	return fixed(add)
}

func (c AddLayer) record(*state) record {
	return record{"add-layer", func(w *strict.Writer, _ folder) { strict.PutChanged(w, c, AddLayer{}) }}
}

func (l Layer) setting(index int) SetLayer {
	return SetLayer{Index: index, Name: l.Name, Hidden: l.Hidden, Locked: l.Locked, Opacity: l.Opacity}
}

func parseSetLayer(o *strict.Object) action {
	layer, trial := takeReference(o, "layer"), SetLayer{Name: "Layer"}
	strict.Fields(o, &trial)
	o.Fail(Layer{Name: trial.Name, Kind: SculptLayer, Opacity: trial.Opacity}.check())
	return withLayer(layer, func(c *cooking, index int) Command {
		set := c.state.layers[index].setting(index)
		strict.Fields(o.Clone(), &set)
		return set
	})
}

func (c SetLayer) record(before *state) record {
	old := before.layers[c.Index].setting(c.Index)
	return record{"set-layer", func(w *strict.Writer, _ folder) {
		strict.Put(w, "layer", c.Index)
		strict.PutChanged(w, c, old)
	}}
}

func parseMoveLayer(o *strict.Object) action {
	layer, to := takeReference(o, "layer"), strict.Need[int](o, "to")
	return withLayer(layer, func(_ *cooking, index int) Command { return MoveLayer{index, to} })
}

func moveRecord(op, field string, from, to int) record {
	return record{op, func(w *strict.Writer, _ folder) {
		strict.Put(w, field, from)
		strict.Put(w, "to", to)
	}}
}

func (c MoveLayer) record(*state) record { return moveRecord("move-layer", "layer", c.From, c.To) }
