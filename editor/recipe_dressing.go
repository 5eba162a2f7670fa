package editor

import (
	"context"
	"errors"
	"slices"

	"terrain-editor/editor/internal/strict"
	"terrain-editor/editor/props"
	"terrain-editor/io/texture"
	"terrain-editor/mesh/splat"
)

// recipeMaterial holds the settings that a material has unless it gives others.
var recipeMaterial = splat.Material{Metres: 4}

func parseSetMaterials(o *strict.Object) action {
	var materials []splat.Material
	var defaults bool
	strict.Take(o, "defaults", &defaults)
	given := strict.Objects(o, "materials", &materials, func(item *strict.Object) splat.Material {
		m := recipeMaterial
		item.Require("name")
		strict.Fields(item, &m)
		item.Fail(m.Check())
		return m
	})
	if !given && !defaults {
		o.Fail(errors.New(`it needs "materials", "defaults": true, or both`))
	}
	return issue(func(c *cooking) Command {
		var first []splat.Material
		if defaults {
			first = splat.Defaults(c.Range(), c.state.scene.SeaLevel)
		}
		return SetMaterials{append(first, renameTextures(materials, c.folder.resolve)...)}
	})
}

func (c SetMaterials) record(*state) record {
	materials := renameTextures(c.Materials, absolute)
	return record{"set-materials", func(w *strict.Writer, f folder) {
		strict.PutObjects(w, "materials", renameTextures(materials, f.relate), func(w *strict.Writer, m splat.Material) {
			strict.Put(w, "name", m.Name)
			strict.PutChanged(w, m, recipeMaterial)
		})
	}}
}

// withMaterial returns the action of a command on the material that the field "material" chooses.
func withMaterial(o *strict.Object, command func(index int) Command) action {
	material := needReference(o, "material")
	return attempt(func(_ context.Context, c *cooking) (Command, error) {
		index, err := material.find("material", materialNames(c.state.materials), 0)
		return command(index), err
	})
}

func parseRemoveMaterial(o *strict.Object) action {
	return withMaterial(o, func(index int) Command { return RemoveMaterial{index} })
}

func (c RemoveMaterial) record(*state) record {
	return record{"remove-material", func(w *strict.Writer, _ folder) { strict.Put(w, "material", c.Index) }}
}

func parseMoveMaterial(o *strict.Object) action {
	to := strict.Need[int](o, "to")
	return withMaterial(o, func(index int) Command { return MoveMaterial{index, to} })
}

func (c MoveMaterial) record(*state) record {
	return moveRecord("move-material", "material", c.From, c.To)
}

// recipeDrape holds the settings that a drape has unless it gives others.
var recipeDrape = texture.Drape{Opacity: 1}

func parseSetDrape(o *strict.Object) action {
	o.Require("path")
	over := overlay(o, recipeDrape)
	return issue(func(c *cooking) Command {
		drape := over(recipeDrape)
		drape.Path = c.folder.resolve(drape.Path)
		return SetDrape{drape}
	})
}

func (c SetDrape) record(*state) record {
	path := absolute(c.Drape.Path)
	return record{"set-drape", func(w *strict.Writer, f folder) {
		strict.Put(w, "path", f.relate(path))
		strict.PutChanged(w, c.Drape, recipeDrape)
	}}
}

func parseSetWind(o *strict.Object) action {
	over := overlay(o, props.DefaultWind())
	return issue(func(c *cooking) Command { return SetWind{over(c.Wind())} })
}

func (c SetWind) record(*state) record { return settingsRecord("set-wind", c.Wind) }

func needProps(o *strict.Object) (placements []props.Placement) {
	o.Require("props")
	strict.Objects(o, "props", &placements, func(item *strict.Object) props.Placement {
		p := props.Place(strict.Need[string](item, "model"), strict.Need[float64](item, "x"), strict.Need[float64](item, "z"))
		strict.Fields(item, &p)
		item.Fail(p.Check())
		return p
	})
	return placements
}

func putProps(w *strict.Writer, f folder, placements []props.Placement) {
	strict.PutObjects(w, "props", renameModels(placements, f.relate), func(w *strict.Writer, p props.Placement) {
		strict.Put(w, "model", p.Model)
		strict.Put(w, "x", p.X)
		strict.Put(w, "z", p.Z)
		strict.PutChanged(w, p, props.Place(p.Model, p.X, p.Z))
	})
}

func parseAddProps(o *strict.Object) action {
	placements := needProps(o)
	return issue(func(c *cooking) Command { return AddProps{renameModels(placements, c.folder.resolve)} })
}

func (c AddProps) record(*state) record {
	placements := renameModels(c.Placements, absolute)
	return record{"add-props", func(w *strict.Writer, f folder) { putProps(w, f, placements) }}
}

func parseSetProps(o *strict.Object) action {
	indices, placements := strict.Need[[]int](o, "indices"), needProps(o)
	return issue(func(c *cooking) Command { return SetProps{indices, renameModels(placements, c.folder.resolve)} })
}

func (c SetProps) record(*state) record {
	indices, placements := slices.Clone(c.Indices), renameModels(c.Placements, absolute)
	return record{"set-props", func(w *strict.Writer, f folder) {
		strict.Put(w, "indices", indices)
		putProps(w, f, placements)
	}}
}

func parseRemoveProps(o *strict.Object) action {
	return fixed(RemoveProps{strict.Need[[]int](o, "indices")})
}

func (c RemoveProps) record(*state) record {
	indices := slices.Clone(c.Indices)
	return record{"remove-props", func(w *strict.Writer, _ folder) { strict.Put(w, "indices", indices) }}
}

func needPlaces(o *strict.Object) [][2]float64 {
	return rows(strict.Rows[float64](o, "points", "x", "z"), func(p []float64) [2]float64 { return [2]float64(p) })
}

// recipeScatter returns the settings that a scatter has unless it gives others: no limits.
func recipeScatter() props.Scatter {
	scatter := props.DefaultScatter()
	scatter.Heights, scatter.Slopes = nil, nil
	return scatter
}

func parseScatterProps(o *strict.Object) action {
	o.Require("models")
	o.Require("radius")
	scatter, points := overlay(o, recipeScatter())(recipeScatter()), needPlaces(o)
	return issue(func(c *cooking) Command { return ScatterProps{renameScatter(scatter, c.folder.resolve), points} })
}

func (c ScatterProps) record(*state) record {
	scatter, points := renameScatter(c.Brush, absolute), slices.Clone(c.Points)
	return record{"scatter-props", func(w *strict.Writer, f folder) {
		strict.PutAll(w, renameScatter(scatter, f.relate))
		strict.Put(w, "points", points)
	}}
}

func parseEraseProps(o *strict.Object) action {
	var model string
	strict.Take(o, "model", &model)
	radius, points := strict.Need[float64](o, "radius"), needPlaces(o)
	return issue(func(c *cooking) Command { return EraseProps{radius, c.folder.resolve(model), points} })
}

func (c EraseProps) record(*state) record {
	c.Model, c.Points = absolute(c.Model), slices.Clone(c.Points)
	return record{"erase-props", func(w *strict.Writer, f folder) {
		strict.Put(w, "radius", c.Radius)
		strict.Put(w, "model", f.relate(c.Model))
		strict.Put(w, "points", c.Points)
	}}
}
