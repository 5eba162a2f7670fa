package editor

import (
	"context"
	"fmt"
	"slices"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/damage"
	"terrain-editor/io/texture"
	"terrain-editor/mesh/parallel"
	"terrain-editor/mesh/splat"
)

// Cover returns what decides the ground's materials. Its lists are copies. Its grids must not be
// written to, and change under an open stroke.
func (d *Document) Cover() splat.Cover {
	s := d.state
	return splat.Cover{
		Materials: cloneEach(s.materials, cloneMaterial), Flow: s.eroded().flow,
		Laid: slices.Clone(s.laid[:len(s.materials)]), Paint: slices.Clone(s.paint[:len(s.materials)]),
	}
}

// Drape returns the picture over the terrain. Its path is empty if there is none.
func (d *Document) Drape() texture.Drape { return d.state.drape }

func cloneMaterial(m splat.Material) splat.Material {
	m.Height, m.Slope, m.Curvature, m.Flow = clonePointer(m.Height), clonePointer(m.Slope), clonePointer(m.Curvature), clonePointer(m.Flow)
	return m
}

// renameTextures returns copies of materials whose files have other names.
func renameTextures(materials []splat.Material, rename func(string) string) []splat.Material {
	return cloneEach(materials, func(m splat.Material) splat.Material {
		m.Colour, m.Normal = rename(m.Colour), rename(m.Normal)
		return cloneMaterial(m)
	})
}

func checkMaterials(materials []splat.Material) error {
	if len(materials) > splat.MaxMaterials {
		return fmt.Errorf("%d materials is too many: the limit is %d", len(materials), splat.MaxMaterials)
	}
	for m, material := range materials {
		if err := material.Check(); err != nil {
			return fmt.Errorf("material %d: %w", m, err)
		}
	}
	return nil
}

func materialNames(materials []splat.Material) (names []string) {
	for _, m := range materials {
		names = append(names, m.Name)
	}
	return names
}

// SetMaterials replaces the materials. Paint stays with its index, and goes if the list no longer
// reaches that far. Paths follow a material that is renamed.
type SetMaterials struct{ Materials []splat.Material }

func (SetMaterials) label() string { return "Change materials" }

func (c SetMaterials) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	s := e.state
	if err := checkMaterials(c.Materials); err != nil {
		return err
	}
	old, names := materialNames(s.materials), materialNames(c.Materials)
	s.materials = renameTextures(c.Materials, absolute)
	if slices.Equal(old, names) {
		return nil
	}
	clear(s.paint[len(names):])
	s.changePaths(func(p *spline.Path) {
		carried := func(name string) bool { return carries(*p, name) }
		if m := slices.IndexFunc(old, carried); m >= 0 && m < len(names) && !slices.ContainsFunc(names, carried) && !slices.Contains(old, names[m]) {
			p.Material = names[m]
		}
	})
	return e.renumberMaterials(ctx)
}

// renumberMaterials finishes a change to which material has which index or name.
func (e *edit) renumberMaterials(ctx context.Context) error {
	s := e.state
	var reach damage.Set
	for i := range s.layers {
		if l := &s.layers[i]; l.Kind == PathLayer {
			reach.Add(l.reach(s.base.Result)...)
		}
	}
	s.laid = byMaterial{}
	e.painted.Add(e.everywhere())
	return e.layMaterials(ctx, reach)
}

func (s *state) hasMaterials(indices ...int) error {
	for _, m := range indices {
		if m < 0 || m >= len(s.materials) {
			return fmt.Errorf("there is no material %d: the terrain has %d, counted from 0", m, len(s.materials))
		}
	}
	return nil
}

// RemoveMaterial deletes a material and its paint.
type RemoveMaterial struct{ Index int }

func (RemoveMaterial) label() string { return "Remove material" }

func (c RemoveMaterial) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	s := e.state
	if err := s.hasMaterials(c.Index); err != nil {
		return err
	}
	s.materials = slices.Concat(s.materials[:c.Index], s.materials[c.Index+1:])
	s.paint[c.Index] = nil
	move(s.paint[:], c.Index, len(s.paint)-1)
	return e.renumberMaterials(ctx)
}

// MoveMaterial gives a material, and its paint, another index.
type MoveMaterial struct{ From, To int }

func (MoveMaterial) label() string { return "Move material" }

func (c MoveMaterial) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	s := e.state
	if err := s.hasMaterials(c.From, c.To); err != nil || c.From == c.To {
		return err
	}
	s.materials = slices.Clone(s.materials)
	move(s.materials, c.From, c.To)
	move(s.paint[:], c.From, c.To)
	return e.renumberMaterials(ctx)
}

// SetDrape lays a picture over the terrain, or with an empty path takes it away.
type SetDrape struct{ Drape texture.Drape }

func (SetDrape) label() string { return "Change drape" }

func (c SetDrape) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	e.state.drape = c.Drape
	e.state.drape.Path = absolute(c.Drape.Path)
	return c.Drape.Check()
}
