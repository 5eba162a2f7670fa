package editor

import (
	"context"
	"fmt"
	"image"
	"slices"

	"terrain-editor/brush"
	"terrain-editor/editor/internal/strict"
)

// recipeBrush holds the settings that a stroke has unless it gives others.
var recipeBrush = brush.Settings{Strength: 1, Falloff: brush.DefaultFalloff}

func parseStroke(o *strict.Object) action {
	settings := recipeBrush
	settings.Kind, settings.Radius = strict.Need[brush.Kind](o, "brush"), strict.Need[float64](o, "radius")
	hasHeight, hasEnd := strict.Take(o, "height", &settings.Height), strict.Take(o, "end_height", &settings.EndHeight)
	material := takeReference(o, "material")
	if settings.Kind == brush.Clone {
		o.Require("source")
	}
	strict.Fields(o, &settings)
	o.Fail(settings.Check())
	if hasHeight && !settings.Kind.UsesHeight() {
		o.Fail(fmt.Errorf(`the %s brush has no "height"`, settings.Kind))
	}
	var points []brush.Point
	for _, p := range strict.Rows[float64](o, "points", "x", "z", "seconds") {
		points = append(points, brush.Point{X: p[0], Z: p[1], Seconds: p[2]})
	}
	return attempt(func(ctx context.Context, c *cooking) (_ Command, err error) {
		b, first, last := settings, points[0], points[len(points)-1]
		if b.Kind.UsesHeight() && !hasHeight {
			b.Height, _ = c.Surface().Ground(first.X, first.Z)
		}
		if b.Kind == brush.Ramp && !hasEnd {
			b.EndHeight, _ = c.Surface().Ground(last.X, last.Z)
		}
		if b.Kind == brush.Paint {
			b.Material, err = material.find("material", materialNames(c.state.materials), 0)
		}
		for _, pattern := range []**brush.Pattern{&b.Footprint, &b.Stamp} {
			if err == nil && *pattern != nil && !(*pattern).Loaded() {
				*pattern, err = c.pattern(ctx, (*pattern).Name())
			}
		}
		return Stroke{b, points}, err
	})
}

// pattern reads a pattern's file, once for the whole recipe.
func (c *cooking) pattern(ctx context.Context, name string) (_ *brush.Pattern, err error) {
	if c.patterns[name] == nil {
		c.patterns[name], err = LoadPattern(ctx, c.folder.resolve(name))
	}
	return c.patterns[name], err
}

func (c Stroke) record(*state) record {
	b, points := cloneBrush(c.Brush), slices.Clone(c.Points)
	// Only the names are kept, so that the pictures can be freed.
	var footprint, stamp string
	if b.Footprint != nil {
		footprint = b.Footprint.Name()
	}
	if b.Stamp != nil && b.Kind == brush.Stamp {
		stamp = b.Stamp.Name()
	}
	if b.Footprint, b.Stamp = nil, nil; !b.Kind.UsesHeight() {
		b.Height = 0
	}
	return record{"stroke", func(w *strict.Writer, f folder) {
		strict.Put(w, "brush", b.Kind)
		strict.Put(w, "radius", b.Radius)
		if b.Kind.UsesHeight() {
			strict.Put(w, "height", b.Height)
		}
		if b.Kind == brush.Ramp {
			strict.Put(w, "end_height", b.EndHeight)
		}
		if b.Kind == brush.Clone && b.Source == recipeBrush.Source {
			strict.Put(w, "source", b.Source)
		}
		strict.PutChanged(w, b, recipeBrush)
		putPattern(w, f, "footprint", footprint)
		putPattern(w, f, "stamp", stamp)
		strict.Put(w, "points", rows(points, func(p brush.Point) [3]float64 { return [3]float64{p.X, p.Z, p.Seconds} }))
	}}
}

func putPattern(w *strict.Writer, f folder, field, name string) {
	if name == "" {
		return
	}
	if brush.Builtin(name) == nil {
		if name = f.relate(name); brush.Builtin(name) != nil {
			name = "./" + name
		}
	}
	strict.Put(w, field, name)
}

// rows returns each item of a list as a recipe's row.
func rows[T, Row any](items []T, row func(T) Row) []Row {
	list := make([]Row, len(items))
	for i, item := range items {
		list[i] = row(item)
	}
	return list
}

func parseSelection(o *strict.Object) (vertices []image.Point, softRadius float64) {
	for _, v := range strict.Rows[int](o, "vertices", "column", "row") {
		vertices = append(vertices, image.Pt(v[0], v[1]))
	}
	strict.Take(o, "soft_radius", &softRadius)
	return vertices, softRadius
}

func selectionRecord(op string, vertices []image.Point, softRadius float64, field string, metres float64) record {
	list := rows(vertices, func(v image.Point) [2]int { return [2]int{v.X, v.Y} })
	return record{op, func(w *strict.Writer, _ folder) {
		strict.Put(w, field, metres)
		strict.Put(w, "soft_radius", softRadius)
		strict.Put(w, "vertices", list)
	}}
}

func parseMoveVertices(o *strict.Object) action {
	vertices, softRadius := parseSelection(o)
	return fixed(MoveVertices{vertices, softRadius, strict.Need[float64](o, "by")})
}

func (c MoveVertices) record(*state) record {
	return selectionRecord("move-vertices", c.Vertices, c.SoftRadius, "by", c.By)
}

func parseSetVertexHeight(o *strict.Object) action {
	vertices, softRadius := parseSelection(o)
	return fixed(SetVertexHeight{vertices, softRadius, strict.Need[float64](o, "height")})
}

func (c SetVertexHeight) record(*state) record {
	return selectionRecord("set-vertex-height", c.Vertices, c.SoftRadius, "height", c.Height)
}

func (ClearMask) record(*state) record  { return record{op: "clear-mask"} }
func (InvertMask) record(*state) record { return record{op: "invert-mask"} }
