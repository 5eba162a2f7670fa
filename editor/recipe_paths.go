package editor

import (
	"context"
	"errors"
	"fmt"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/strict"
)

// takePath reads the fields of a path, and returns the function that lays them over another.
func takePath(o *strict.Object, kind spline.Kind) func(spline.Path) spline.Path {
	var list [][]float64
	given := strict.Take(o, "points", &list)
	var points []spline.Point
	for i, p := range list {
		if len(p) != 2 && len(p) != 3 {
			o.Fail(fmt.Errorf(`"points" item %d must be [x, z] or [x, z, lift]`, i+1))
			break
		}
		points = append(points, spline.Point{X: p[0], Z: p[1], Lift: append(p, 0)[2]})
	}
	trial := spline.Default(kind, 1000)
	trial.Points = points
	strict.Fields(o, &trial)
	o.Fail(trial.Check())
	return func(path spline.Path) spline.Path {
		fields := o.Clone()
		strict.Take(fields, "points", new([][]float64))
		if strict.Fields(fields, &path); given {
			path.Points = points
		}
		return path
	}
}

func putPoints(w *strict.Writer, points []spline.Point) {
	strict.Put(w, "points", rows(points, func(p spline.Point) []float64 {
		if p.Lift == 0 {
			return []float64{p.X, p.Z}
		}
		return []float64{p.X, p.Z, p.Lift}
	}))
}

func parseAddPath(o *strict.Object) action {
	kind := strict.Need[spline.Kind](o, "kind")
	o.Require("points")
	over := takePath(o, kind)
	return issue(func(c *cooking) Command { return AddPath{over(spline.Default(kind, max(c.Surface().Extent())))} })
}

func (c AddPath) record(*state) record {
	path := clonePath(c.Path)
	return record{"add-path", func(w *strict.Writer, _ folder) {
		strict.Put(w, "kind", path.Kind)
		putPoints(w, path.Points)
		strict.PutAll(w, path)
	}}
}

// withPath returns the action of a command on the path that the fields "layer" and "path" choose.
// A path's name needs no layer, and its index counts in the layer that paths are added to.
func withPath(o *strict.Object, complete func(c *cooking, layer, index int) Command) action {
	layerField, pathField := takeReference(o, "layer"), needReference(o, "path")
	return attempt(func(_ context.Context, c *cooking) (Command, error) {
		only, err := layerField.find("layer", c.state.layerNames(), c.PathLayer())
		if err != nil {
			return nil, err
		}
		if only < 0 {
			return nil, errors.New("the terrain has no paths")
		}
		var names []string
		var places [][2]int
		for i := range c.state.layers {
			for j, path := range c.state.layers[i].Paths {
				if i == only || pathField.named && !layerField.given {
					names, places = append(names, path.Name), append(places, [2]int{i, j})
				}
			}
		}
		found, err := pathField.find("path", names, 0)
		if err != nil {
			return nil, err
		}
		return complete(c, places[found][0], places[found][1]), nil
	})
}

func parseSetPath(o *strict.Object) action {
	var over func(spline.Path) spline.Path
	run := withPath(o, func(c *cooking, layer, index int) Command {
		return SetPath{layer, index, over(c.state.layers[layer].Paths[index])}
	})
	over = takePath(o, spline.Road)
	return run
}

func (c SetPath) record(before *state) record {
	path, old := clonePath(c.Path), before.layers[c.Layer].Paths[c.Index]
	c.Path = spline.Path{}
	return record{"set-path", func(w *strict.Writer, _ folder) {
		strict.Put(w, "layer", c.Layer)
		strict.Put(w, "path", c.Index)
		putPoints(w, path.Points)
		strict.PutChanged(w, path, old)
	}}
}

func parseRemovePath(o *strict.Object) action {
	return withPath(o, func(_ *cooking, layer, index int) Command { return RemovePath{layer, index} })
}

func (c RemovePath) record(*state) record {
	return record{"remove-path", func(w *strict.Writer, _ folder) {
		strict.Put(w, "layer", c.Layer)
		strict.Put(w, "path", c.Index)
	}}
}
