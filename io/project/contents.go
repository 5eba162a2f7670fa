package project

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"terrain-editor/mesh"
)

// contents is a project as named sections, whether they lie in a file or in a journal.
type contents struct {
	texts []storedText // every section that is no grid
	grids []storedGrid
}

type storedText struct {
	Section
	required bool
}

type storedGrid struct {
	name  string
	field *mesh.Field
}

var gridName = regexp.MustCompile(`^(base/(source|result)|layer/\d+/(offset|coverage|flow|deposit)|paint/\d+|mask)$`)

// text and grid return nil if there is no such section.
func (c *contents) text(name string) *storedText {
	if i := slices.IndexFunc(c.texts, func(t storedText) bool { return t.Name == name }); i >= 0 {
		return &c.texts[i]
	}
	return nil
}

func (c *contents) grid(name string) *mesh.Field {
	if i := slices.IndexFunc(c.grids, func(g storedGrid) bool { return g.name == name }); i >= 0 {
		return c.grids[i].field
	}
	return nil
}

func (c *contents) checkNames() error {
	named := map[string]bool{outlineSection: true}
	for _, t := range c.texts {
		if named[t.Name] || gridName.MatchString(t.Name) {
			return fmt.Errorf("the name of section %q is taken", t.Name)
		}
		named[t.Name] = true
	}
	return nil
}

// require adds a section of JSON.
func require[T terrain | Layer](c *contents, name string, value T) error {
	data, err := json.Marshal(value)
	c.texts = append(c.texts, storedText{Section{name, data}, true})
	return err
}

// contents checks a project and takes it apart.
func (p *Project) contents() (c contents, err error) {
	if err := p.check(); err != nil {
		return c, err
	}
	err = require(&c, terrainSection, terrain{
		Spacing:    [2]float64{p.Spacing.X, p.Spacing.Z},
		Range:      [2]float64{p.Range.Low, p.Range.High},
		Transforms: append([]Transform{}, p.Base.Transforms...),
		Layers:     len(p.Layers),
		Active:     p.Active,
	})
	if err != nil {
		return c, err
	}
	for i := range p.Layers {
		if err := require(&c, layerSection(i), p.Layers[i]); err != nil {
			return c, err
		}
	}
	for _, t := range p.texts() {
		if *t.data != nil {
			c.texts = append(c.texts, storedText{Section: Section{t.name, *t.data}})
		}
	}
	for _, s := range p.Unknown {
		c.texts = append(c.texts, storedText{Section: s})
	}
	for _, g := range p.presentGrids() {
		c.grids = append(c.grids, storedGrid{g.name, *g.field})
	}
	return c, c.checkNames()
}

// project puts the sections together, and checks the result.
func (c *contents) project() (*Project, error) {
	var t terrain
	if c.text(terrainSection) == nil {
		return nil, damaged("section %q is missing", terrainSection)
	}
	if err := readWhole(c, terrainSection, &t); err != nil {
		return nil, err
	}
	if err := checkLayerCount(t.Layers); err != nil {
		return nil, damaged("%w", err)
	}
	p := &Project{
		Spacing: mesh.Spacing{X: t.Spacing[0], Z: t.Spacing[1]},
		Range:   rangeOf(t.Range),
		Base:    Base{Transforms: t.Transforms},
		Layers:  slices.Repeat([]Layer{{Opacity: 1}}, t.Layers),
		Active:  t.Active,
	}
	known := map[string]bool{terrainSection: true}
	for i := range p.Layers {
		known[layerSection(i)] = true
		if err := readWhole(c, layerSection(i), &p.Layers[i]); err != nil {
			return nil, err
		}
	}
	for _, t := range p.texts() {
		if stored := c.text(t.name); stored != nil {
			*t.data, known[t.name] = stored.Data, true
		}
	}
	for _, g := range p.grids() {
		*g.field, known[g.name] = c.grid(g.name), true
	}
	for _, t := range c.texts {
		if !known[t.Name] && t.required {
			return nil, unknownSection(t.Name)
		} else if !known[t.Name] {
			p.Unknown = append(p.Unknown, t.Section)
		}
	}
	for _, g := range c.grids {
		if !known[g.name] {
			return nil, unknownSection(g.name)
		}
	}
	if len(p.Base.Transforms) == 0 {
		p.Base.Result = p.Base.Source
	}
	if err := p.check(); err != nil {
		return nil, damaged("%w", err)
	}
	return p, nil
}

func unknownSection(name string) error {
	return fmt.Errorf("it %w: this one does not know the required section %q", errNewer, name)
}

// readWhole decodes a section, if it is there, in which anything may change the heights, so that nothing can be skipped.
func readWhole[T terrain | Layer](c *contents, name string, target *T) error {
	stored := c.text(name)
	if stored == nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(stored.Data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		return fmt.Errorf("it may need a newer Terrain Editor: section %q: %w", name, err)
	}
	return nil
}
