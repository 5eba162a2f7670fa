package editor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"terrain-editor/brush"
	"terrain-editor/editor/camera"
	"terrain-editor/editor/internal/strict"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Recipe is a list of commands to run on any document. docs/recipes.md describes its JSON.
type Recipe struct{ steps []recipeStep }

type recipeStep struct {
	name string // for errors
	run  action
}

type action func(context.Context, *Document, parallel.Progress) error

// recipeOps holds the parser of each op. A parser leaves its errors in the object.
var recipeOps = map[string]func(*strict.Object) action{
	"stroke":            parseStroke,
	"move-vertices":     parseMoveVertices,
	"set-vertex-height": parseSetVertexHeight,
	"resample":          parseResample,
	"repair":            parseRepair,
	"set-world":         parseSetWorld,
	"set-scene":         parseSetScene,
	"undo":              func(*strict.Object) action { return travel((*Document).Undo, "there is nothing to undo") },
	"redo":              func(*strict.Object) action { return travel((*Document).Redo, "there is nothing to redo") },
}

// ParseRecipe reads a recipe. Errors name the step and the field, or the line and the column.
func ParseRecipe(data []byte) (*Recipe, error) {
	items, err := strict.List(data)
	if err != nil {
		return nil, err
	}
	recipe := &Recipe{}
	for i, item := range items {
		step, o := recipeStep{name: fmt.Sprintf("step %d", i+1)}, strict.NewObject(item)
		op := strict.Need[string](o, "op")
		parse, known := recipeOps[op]
		if !known {
			o.Fail(fmt.Errorf("op %q is not one of %s", op, strings.Join(slices.Sorted(maps.Keys(recipeOps)), ", ")))
			return nil, fmt.Errorf("%s: %w", step.name, o.Err())
		}
		step.name, step.run = fmt.Sprintf("%s (%s)", step.name, op), parse(o)
		if err := o.Finish(); err != nil {
			return nil, fmt.Errorf("%s: %w", step.name, err)
		}
		recipe.steps = append(recipe.steps, step)
	}
	return recipe, nil
}

// Run carries out the steps in order, each as its own undo step. If one fails, those before it stay done.
func (r *Recipe) Run(ctx context.Context, d *Document, progress parallel.Progress) error {
	for i, step := range r.steps {
		err := ctx.Err()
		if err == nil {
			err = step.run(ctx, d, nthPart(progress, i, len(r.steps)))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
	}
	progress.Report(1)
	return nil
}

func travel(move func(*Document) bool, complaint string) action {
	return func(_ context.Context, d *Document, _ parallel.Progress) error {
		if !move(d) {
			return errors.New(complaint)
		}
		return nil
	}
}

// issue returns the action of a command that is completed from the document it runs on.
func issue(command func(*Document) Command) action {
	return func(ctx context.Context, d *Document, progress parallel.Progress) error {
		return d.do(ctx, command(d), progress)
	}
}

func parseStroke(o *strict.Object) action {
	settings := brush.Settings{
		Kind: strict.Need[brush.Kind](o, "brush"), Radius: strict.Need[float64](o, "radius"),
		Strength: 1, Falloff: brush.DefaultFalloff,
	}
	strict.Take(o, "strength", &settings.Strength)
	strict.Take(o, "falloff", &settings.Falloff)
	hasHeight := strict.Take(o, "height", &settings.Height)
	o.Fail(settings.Check())
	if hasHeight && settings.Kind != brush.Flatten {
		o.Fail(fmt.Errorf(`"height" is only for the %s brush`, brush.Flatten))
	}
	var points []brush.Point
	for _, p := range strict.Rows[float64](o, "points", "x", "z", "seconds") {
		points = append(points, brush.Point{X: p[0], Z: p[1], Seconds: p[2]})
	}
	return issue(func(d *Document) Command {
		stroke := Stroke{settings, points}
		if settings.Kind == brush.Flatten && !hasHeight {
			stroke.Brush.Height, _ = d.Surface().Ground(points[0].X, points[0].Z)
		}
		return stroke
	})
}

func parseSelection(o *strict.Object) (vertices []image.Point, softRadius float64) {
	for _, v := range strict.Rows[int](o, "vertices", "column", "row") {
		vertices = append(vertices, image.Pt(v[0], v[1]))
	}
	strict.Take(o, "soft_radius", &softRadius)
	return vertices, softRadius
}

func parseMoveVertices(o *strict.Object) action {
	vertices, softRadius := parseSelection(o)
	by := strict.Need[float64](o, "by")
	return issue(func(*Document) Command { return MoveVertices{vertices, softRadius, by} })
}

func parseSetVertexHeight(o *strict.Object) action {
	vertices, softRadius := parseSelection(o)
	height := strict.Need[float64](o, "height")
	return issue(func(*Document) Command { return SetVertexHeight{vertices, softRadius, height} })
}

func parseResample(o *strict.Object) action {
	o.Require("size")
	size, _ := strict.Row[int](o, "size", "width", "height")
	o.Fail(mesh.CheckSides(size[0], size[1])) // the limit in all depends on the document
	return issue(func(*Document) Command { return Resample{image.Pt(size[0], size[1])} })
}

func parseRepair(o *strict.Object) action {
	var r Repairs
	crop, hasCrop := strict.Row[float64](o, "crop", "x", "z", "width", "depth")
	strict.Take(o, "flip_x", &r.FlipX)
	strict.Take(o, "flip_z", &r.FlipZ)
	var degrees int
	if strict.Take(o, "rotate", &degrees); degrees%90 != 0 {
		o.Fail(fmt.Errorf(`"rotate" must be a multiple of 90 degrees, not %d`, degrees))
	}
	r.Turns = degrees / 90
	strict.Take(o, "deterrace", &r.Deterrace)
	strict.Take(o, "invert", &r.Invert)
	if strict.Take(o.Clone(), "curve", new(json.RawMessage)) {
		for _, p := range strict.Rows[float64](o, "curve", "in", "out") {
			r.Curve = append(r.Curve, CurvePoint{p[0], p[1]})
		}
	} else {
		strict.Take(o, "curve", new(json.RawMessage)) // so that an error lists it
	}
	strict.Take(o, "lowest_to_zero", &r.LowestToZero)
	strict.Take(o, "square_cells", &r.SquareCells)
	o.Fail(r.Check())
	return func(ctx context.Context, d *Document, progress parallel.Progress) (err error) {
		repairs := r
		if hasCrop {
			if repairs.Crop, err = (Area{crop[0], crop[1], crop[2], crop[3]}).Samples(d.Surface()); err != nil {
				return err
			}
		}
		return d.do(ctx, Repair{repairs}, progress)
	}
}

func parseSetWorld(o *strict.Object) action {
	var options OpenOptions
	spacing, hasSpacing := strict.Row[float64](o, "spacing", "x", "z")
	if hasSpacing {
		options.Spacing = mesh.Spacing{X: spacing[0], Z: spacing[1]}
		o.Fail(options.Spacing.Check())
	}
	if heights, given := strict.Row[float64](o, "height_range", "low", "high"); given {
		options.Range = &mesh.Range{Low: heights[0], High: heights[1]}
		o.Fail(options.Range.Check())
	} else if !hasSpacing {
		o.Fail(errors.New(`it needs "spacing", "height_range" or both`))
	}
	return issue(func(d *Document) Command { return options.world(d.state) })
}

func parseSetScene(o *strict.Object) action {
	trial := DefaultScene(mesh.Range{High: 1})
	takeScene(o, &trial)
	o.Fail(trial.check())
	return issue(func(d *Document) Command {
		scene := d.Scene()
		takeScene(o.Clone(), &scene)
		return SetScene{scene}
	})
}

// takeScene overwrites the members of scene that o gives.
func takeScene(o *strict.Object, scene *Scene) {
	strict.Take(o, "sun_azimuth", &scene.SunAzimuth)
	strict.Take(o, "sun_elevation", &scene.SunElevation)
	strict.Take(o, "haze", &scene.Haze)
	strict.Take(o, "water", &scene.Water)
	strict.Take(o, "sea_level", &scene.SeaLevel)
	strict.Objects(o, "ramp", &scene.Ramp, func(stop *strict.Object) RampStop {
		stop.Require("colour")
		colour, _ := strict.Row[float32](stop, "colour", "red", "green", "blue")
		return RampStop{strict.Need[float64](stop, "position"), [3]float32(colour)}
	})
	strict.Objects(o, "bookmarks", &scene.Bookmarks, func(mark *strict.Object) Bookmark {
		return Bookmark{strict.Need[string](mark, "name"), strict.Need[camera.Camera](mark, "camera")}
	})
}
