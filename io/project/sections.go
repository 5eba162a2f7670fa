package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"terrain-editor/mesh"
)

const (
	terrainSection = "terrain"
	// outlineSection comes first and lists the others, so that a file can be salvaged without its end.
	outlineSection         = "outline"
	sourceGrid, resultGrid = "base/source", "base/result"
)

// terrain is the section that says how the grids make up the ground.
type terrain struct {
	Spacing    [2]float64  `json:"spacing"`
	Range      [2]float64  `json:"height_range"`
	Transforms []Transform `json:"transforms"`
	Layers     int         `json:"layers"`
	Active     int         `json:"active_layer,omitzero"`
}

// grid ties a section of samples to its place in a Project.
type grid struct {
	name   string
	field  **mesh.Field
	sparse bool // it may be absent
}

// grids lists those that a project may have.
func (p *Project) grids() []grid {
	grids := []grid{{sourceGrid, &p.Base.Source, false}}
	if len(p.Base.Transforms) > 0 {
		grids = append(grids, grid{resultGrid, &p.Base.Result, false})
	}
	for i := range p.Layers {
		grids = append(grids, p.Layers[i].grids(i)...)
	}
	for i := range p.Paint {
		grids = append(grids, grid{fmt.Sprintf("paint/%d", i), &p.Paint[i], true})
	}
	return append(grids, grid{"mask", &p.Mask, true})
}

// presentGrids lists those that it has, or should have.
func (p *Project) presentGrids() []grid {
	return slices.DeleteFunc(p.grids(), func(g grid) bool { return g.sparse && *g.field == nil })
}

// text ties an optional section of JSON to its place in a Project.
type text struct {
	name string
	data *json.RawMessage
}

func (p *Project) texts() []text {
	return []text{{"scene", &p.Scene}, {"export", &p.Export}, {"source", &p.Source}, {"materials", &p.Materials}, {"props", &p.Props}}
}

// check returns an error unless the parts of a project fit together.
func (p *Project) check() error {
	if err := errors.Join(p.Spacing.Check(), p.Range.Check(), checkLayerCount(len(p.Layers))); err != nil {
		return err
	}
	if p.Active < 0 || p.Active >= max(len(p.Layers), 1) {
		return fmt.Errorf("there is no layer %d to be active", p.Active)
	}
	for i := range p.Layers {
		if err := p.Layers[i].check(); err != nil {
			return fmt.Errorf("layer %d: %w", i, err)
		}
	}
	grids := p.presentGrids()
	if i := slices.IndexFunc(grids, func(g grid) bool { return *g.field == nil }); i >= 0 {
		return fmt.Errorf("%q has no samples", grids[i].name)
	}
	size, err := p.Base.resultSize()
	if err != nil {
		return err
	}
	for _, g := range grids[1:] {
		if got := (*g.field).Size(); got != size {
			return fmt.Errorf("%q has %d x %d samples, not %d x %d", g.name, got.X, got.Y, size.X, size.Y)
		}
	}
	return nil
}

func rangeOf(pair [2]float64) mesh.Range { return mesh.Range{Low: pair[0], High: pair[1]} }
