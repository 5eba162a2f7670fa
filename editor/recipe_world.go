package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/internal/strict"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

func parseResample(o *strict.Object) action {
	o.Require("size")
	size, _ := strict.Row[int](o, "size", "width", "height")
	o.Fail(mesh.CheckSides(size[0], size[1])) // the limit in all depends on the document
	return func(ctx context.Context, c *cooking, progress parallel.Progress) error {
		from, to := c.state.composite.Size(), image.Pt(size[0], size[1])
		byHand := slices.ContainsFunc(c.state.grids(), func(grid **mesh.Field) bool { return orNil(*grid) != nil })
		err := c.do(ctx, Resample{to}, progress)
		if err == nil && byHand && (to.X < from.X || to.Y < from.Y) {
			c.warn(fmt.Sprintf("resampling from %d x %d to %d x %d loses fine sculpted and painted detail", from.X, from.Y, to.X, to.Y))
		}
		return err
	}
}

func (c Resample) record(*state) record {
	return record{"resample", func(w *strict.Writer, _ folder) { strict.Put(w, "size", [2]int{c.Size.X, c.Size.Y}) }}
}

// repairFields is [Repairs] as a recipe has it.
type repairFields struct {
	Crop         *[4]float64  `json:"crop"`
	FlipX        bool         `json:"flip_x"`
	FlipZ        bool         `json:"flip_z"`
	Rotate       int          `json:"rotate"`
	Deterrace    bool         `json:"deterrace"`
	Invert       bool         `json:"invert"`
	Curve        [][2]float64 `json:"curve"`
	LowestToZero bool         `json:"lowest_to_zero"`
	SquareCells  bool         `json:"square_cells"`
}

func parseRepair(o *strict.Object) action {
	var f repairFields
	crop, hasCrop := strict.Row[float64](o, "crop", "x", "z", "width", "depth")
	if strict.Fields(o, &f); f.Rotate%90 != 0 {
		o.Fail(fmt.Errorf(`"rotate" must be a multiple of 90 degrees, not %d`, f.Rotate))
	}
	if f.Curve != nil && len(f.Curve) == 0 {
		o.Fail(errors.New(`"curve" is empty`))
	}
	r := Repairs{
		FlipX: f.FlipX, FlipZ: f.FlipZ, Turns: f.Rotate / 90, Deterrace: f.Deterrace, Invert: f.Invert,
		Curve:        rows(f.Curve, func(p [2]float64) CurvePoint { return CurvePoint{p[0], p[1]} }),
		LowestToZero: f.LowestToZero, SquareCells: f.SquareCells,
	}
	o.Fail(r.Check())
	return attempt(func(_ context.Context, c *cooking) (_ Command, err error) {
		repairs := r
		if hasCrop {
			repairs.Crop, err = Area{crop[0], crop[1], crop[2], crop[3]}.Samples(c.Surface())
		}
		return Repair{repairs}, err
	})
}

func (c Repair) record(before *state) record {
	r := c.Repairs
	f := repairFields{
		FlipX: r.FlipX, FlipZ: r.FlipZ, Rotate: r.Turns & 3 * 90, Deterrace: r.Deterrace, Invert: r.Invert,
		LowestToZero: r.LowestToZero, SquareCells: r.SquareCells,
	}
	if len(r.Curve) > 0 {
		f.Curve = pairsOf(r.Curve)
	}
	if cell := before.spacing; !r.Crop.Empty() {
		f.Crop = &[4]float64{float64(r.Crop.Min.X) * cell.X, float64(r.Crop.Min.Y) * cell.Z, float64(r.Crop.Dx()-1) * cell.X, float64(r.Crop.Dy()-1) * cell.Z}
	}
	return record{"repair", func(w *strict.Writer, _ folder) { strict.PutChanged(w, f, repairFields{}) }}
}

func parseCrop(o *strict.Object) action {
	o.Require("area")
	a, _ := strict.Row[float64](o, "area", "x", "z", "width", "depth")
	crop := cropArea{area: Area{a[0], a[1], a[2], a[3]}}
	strict.Take(o, "exact", &crop.exact)
	return fixed(crop)
}

func (c cropArea) record(*state) record {
	return record{"crop", func(w *strict.Writer, _ folder) {
		strict.Put(w, "area", [4]float64{c.area.X, c.area.Z, c.area.Width, c.area.Depth})
		strict.Put(w, "exact", c.exact)
	}}
}

func parseExtend(o *strict.Object) action {
	var extend Extend
	strict.Fields(o, &extend)
	o.Fail(extend.check())
	return fixed(extend)
}

func (c Extend) record(*state) record { return settingsRecord("extend", c) }

func parseSetWorld(o *strict.Object) action {
	var options OpenOptions
	spacing, hasSpacing := strict.Row[float64](o, "spacing", "x", "z")
	if hasSpacing {
		options.Spacing = mesh.Spacing{X: spacing[0], Z: spacing[1]}
		o.Fail(options.Spacing.Check())
	}
	hasSize := strict.Take(o, "world_size", &options.WorldSize)
	if hasSize && (hasSpacing || options.WorldSize <= 0) {
		o.Fail(errors.New(`"world_size" must be above 0, and takes the place of "spacing"`))
	}
	if heights, given := strict.Row[float64](o, "height_range", "low", "high"); given {
		options.Range = &mesh.Range{Low: heights[0], High: heights[1]}
		o.Fail(options.Range.Check())
	} else if !hasSpacing && !hasSize {
		o.Fail(errors.New(`it needs "spacing", "world_size" or "height_range"`))
	}
	return issue(func(c *cooking) Command { return options.world(c.state) })
}

func (c SetWorld) record(*state) record {
	return record{"set-world", func(w *strict.Writer, _ folder) {
		strict.Put(w, "spacing", [2]float64{c.Spacing.X, c.Spacing.Z})
		strict.Put(w, "height_range", pairOf(c.Range))
	}}
}

func parseReload(o *strict.Object) action {
	var file string
	strict.Take(o, "file", &file)
	return attempt(func(ctx context.Context, c *cooking) (Command, error) {
		repaint, err := c.ReadSource(cmp.Or(c.folder.resolve(file), c.state.link.Path))(ctx, nil)
		return Reload{repaint}, err
	})
}

func (c Reload) record(*state) record {
	path := c.Repaint.link.Path
	return record{"reload", func(w *strict.Writer, f folder) { strict.Put(w, "file", f.relate(path)) }}
}

func parseSetLinked(o *strict.Object) action { return fixed(SetLinked{strict.Need[bool](o, "linked")}) }

func (c SetLinked) record(*state) record {
	return record{"link-source", func(w *strict.Writer, _ folder) { strict.Put(w, "linked", c.Linked) }}
}

func parseSetScene(o *strict.Object) action {
	trial := DefaultScene(mesh.Range{High: 1})
	takeScene(o, &trial)
	o.Fail(trial.check())
	return issue(func(c *cooking) Command {
		scene := c.Scene()
		takeScene(o.Clone(), &scene)
		return SetScene{scene}
	})
}

// takeScene overwrites the members of scene that o gives.
func takeScene(o *strict.Object, scene *Scene) {
	strict.Objects(o, "ramp", &scene.Ramp, func(stop *strict.Object) RampStop {
		stop.Require("colour")
		colour, _ := strict.Row[float32](stop, "colour", "red", "green", "blue")
		return RampStop{strict.Need[float64](stop, "position"), [3]float32(colour)}
	})
	strict.Objects(o, "bookmarks", &scene.Bookmarks, func(mark *strict.Object) Bookmark {
		return Bookmark{strict.Need[string](mark, "name"), strict.Need[camera.Camera](mark, "camera")}
	})
	strict.Fields(o, scene)
}

func (c SetScene) record(before *state) record {
	scene, old := c.Scene.clone(), before.scene
	return record{"set-scene", func(w *strict.Writer, _ folder) { strict.PutChanged(w, scene, old) }}
}
