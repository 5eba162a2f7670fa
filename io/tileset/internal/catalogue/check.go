package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/tileset/internal/store"
	"terrain-editor/mesh"
)

const (
	// MostMaterials fill two splat maps.
	MostMaterials = 8

	furthest = 1e14 // half of the largest terrain
)

// The formats of the ground's files.
const (
	GLB = "glb"
	OBJ = "obj"
	PNG = "png"
	R16 = "r16"
	R32 = "r32"
	EXR = "exr"
)

func (c *Catalogue) check() error {
	c.FileFormat = cmp.Or(c.FileFormat, GLB)
	switch {
	case c.Format < 1:
		return errors.New("it belongs to another program")
	case !slices.Contains([]string{GLB, OBJ, PNG, R16, R32, EXR}, c.FileFormat):
		return fmt.Errorf("the file format %.40q is unknown", c.FileFormat)
	case c.Patch < 1 || c.Patch >= mesh.MaxSide:
		return fmt.Errorf("a patch of %d cells is not between 1 and %d", c.Patch, mesh.MaxSide-1)
	case c.HeightRange[0] > c.HeightRange[1]:
		return fmt.Errorf("the height range %g:%g runs from high to low", c.HeightRange[0], c.HeightRange[1])
	}
	if err := cmp.Or(mesh.CheckSides(c.Width, c.Height), mesh.Spacing{X: c.Spacing[0], Z: c.Spacing[1]}.Check()); err != nil {
		return err
	}
	if !usable(c.Offset[0], c.Offset[2], c.HeightRange[0], c.HeightRange[1], *cmp.Or(c.SeaLevel, new(float64)), c.Wind.Speed, c.Wind.From) {
		return errors.New("its offset, height range, sea level or wind is too large")
	}
	if columns, rows := c.Grid(); columns*rows > manifest.MostPatches {
		return fmt.Errorf("%d x %d patches is over the limit of %d", columns, rows, manifest.MostPatches)
	}
	return cmp.Or(c.checkTiles(), c.checkDressing(), c.checkRoutes(), c.Look.Check())
}

func (c *Catalogue) checkTiles() error {
	if c.FileFormat == GLB || c.FileFormat == OBJ {
		c.Tiles = nil
		return nil
	}
	switch columns, rows := c.Grid(); {
	case c.Tiles == nil || !(c.Tiles.Scale > 0):
		return errors.New("it does not say what heights the tiles hold")
	case !c.Tiles.SharedEdges && columns*rows > 1:
		return errors.New("its tiles share no edges, so they cannot be joined")
	}
	return mesh.Range{Low: c.Tiles.Range[0], High: c.Tiles.Range[1]}.Check()
}

func (c *Catalogue) checkDressing() error {
	if len(c.Materials) > MostMaterials {
		return fmt.Errorf("%d materials is over the limit of %d", len(c.Materials), MostMaterials)
	}
	for _, m := range c.Materials {
		if !(m.Metres > 0) {
			return fmt.Errorf("the material %.40q repeats every %g m", m.Name, m.Metres)
		}
		if err := cmp.Or(checkName(cmp.Or(m.Colour, manifest.Name)), checkName(cmp.Or(m.Normal, manifest.Name))); err != nil {
			return err
		}
	}
	for _, m := range c.Models {
		if err := cmp.Or(checkName(m.File), checkName(cmp.Or(m.Meta, manifest.Name))); err != nil {
			return err
		}
	}
	return nil
}

func usable(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v) > furthest })
}

// CheckProps returns an error that names the first unusable prop.
func (c *Catalogue) CheckProps(props []manifest.Prop) error {
	for i, p := range props {
		switch {
		case p.Model < 0 || p.Model >= len(c.Models):
			return fmt.Errorf("prop %d has model %d, which the manifest does not list", i, p.Model)
		case !usable(p.Position[0], p.Position[1], p.Position[2], p.Yaw, p.Scale, p.Lift, p.Speed) || p.Scale <= 0:
			return fmt.Errorf("prop %d has no usable position, yaw and scale", i)
		case !slices.Contains([]string{"", "solid", "walkable", "none"}, p.Collision):
			return fmt.Errorf("prop %d has the unknown collision %.40q", i, p.Collision)
		}
	}
	return nil
}

func (c *Catalogue) checkRoutes() error {
	named := map[string]bool{"": true}
	for _, r := range c.Routes {
		if named[r.Name] {
			return fmt.Errorf("the route %.40q has no name of its own", r.Name)
		}
		named[r.Name] = true
		if len(r.Line) < 2 || slices.ContainsFunc(r.Line, func(at [2]float64) bool { return !usable(at[:]...) }) {
			return fmt.Errorf("the route %.40q has no usable line", r.Name)
		}
		if err := c.CheckProps(r.Props); err != nil {
			return fmt.Errorf("the route %.40q: %w", r.Name, err)
		}
	}
	return nil
}

func checkName(name string) error {
	if !store.Inside(name) {
		return fmt.Errorf("%.200q: %w", name, store.ErrOutside)
	}
	return nil
}
