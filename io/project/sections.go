package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const (
	terrainSection = "terrain"
	sceneSection   = "scene"
	exportSection  = "export"
	sourceSection  = "source"
	maxLayers      = 256
)

// terrain is the section that says how the grids make up the ground.
type terrain struct {
	Spacing    [2]float64  `json:"spacing"`
	Range      [2]float64  `json:"height_range"`
	Transforms []Transform `json:"transforms"`
	Layers     int         `json:"layers"`
}

// grid ties a section of samples to its place in a Project.
type grid struct {
	name  string
	field **mesh.Field
}

func (p *Project) grids() []grid {
	grids := []grid{{"base/source", &p.Base.Source}}
	if len(p.Base.Transforms) > 0 {
		grids = append(grids, grid{"base/result", &p.Base.Result})
	}
	for i := range p.Layers {
		grids = append(grids,
			grid{fmt.Sprintf("layer/%d/offset", i), &p.Layers[i].Offset},
			grid{fmt.Sprintf("layer/%d/coverage", i), &p.Layers[i].Coverage})
	}
	return grids
}

// check returns an error unless the parts of a project fit together.
func (p *Project) check() error {
	if err := errors.Join(p.Spacing.Check(), p.Range.Check(), checkLayerCount(len(p.Layers))); err != nil {
		return err
	}
	grids := p.grids()
	if i := slices.IndexFunc(grids, func(g grid) bool { return *g.field == nil }); i >= 0 {
		return fmt.Errorf("%q has no samples", grids[i].name)
	}
	size := p.Base.Source.Size()
	if err := checkOrder(p.Base.Transforms); err != nil {
		return err
	}
	for i, t := range p.Base.Transforms {
		var err error
		if size, err = t.check(size); err != nil {
			return fmt.Errorf("transform %d: %w", i+1, err)
		}
	}
	for _, g := range grids[1:] {
		if got := (*g.field).Size(); got != size {
			return fmt.Errorf("%q has %d x %d samples, not %d x %d", g.name, got.X, got.Y, size.X, size.Y)
		}
	}
	return nil
}

func checkLayerCount(count int) error {
	if count < 0 || count > maxLayers {
		return fmt.Errorf("%d layers is not between 0 and %d", count, maxLayers)
	}
	return nil
}

func rangeOf(pair [2]float64) mesh.Range { return mesh.Range{Low: pair[0], High: pair[1]} }

func encode(ctx context.Context, out io.Writer, p *Project, progress parallel.Progress) error {
	if err := p.check(); err != nil {
		return err
	}
	description, err := json.Marshal(terrain{
		Spacing:    [2]float64{p.Spacing.X, p.Spacing.Z},
		Range:      [2]float64{p.Range.Low, p.Range.High},
		Transforms: append([]Transform{}, p.Base.Transforms...),
		Layers:     len(p.Layers),
	})
	if err != nil {
		return err
	}
	w, err := newWriter(out)
	if err != nil {
		return err
	}
	if err := w.section(terrainSection, true, description); err != nil {
		return err
	}
	optional := p.Unknown
	if p.Source != nil {
		optional = slices.Concat([]Section{{sourceSection, p.Source}}, optional)
	}
	if p.Export != nil {
		optional = slices.Concat([]Section{{exportSection, p.Export}}, optional)
	}
	if p.Scene != nil {
		optional = slices.Concat([]Section{{sceneSection, p.Scene}}, optional)
	}
	for _, s := range optional {
		if err := w.section(s.Name, false, s.Data); err != nil {
			return err
		}
	}
	grids := p.grids()
	for i, g := range grids {
		if err := w.begin(g.name, true); err != nil {
			return err
		}
		part := progress.Part(float64(i)/float64(len(grids)), float64(i+1)/float64(len(grids)))
		if err := writeGrid(ctx, w, *g.field, part); err != nil {
			return err
		}
	}
	return w.finish()
}

func decode(ctx context.Context, file io.ReaderAt, size int64, progress parallel.Progress) (*Project, error) {
	entries, err := readIndex(file, size)
	if err != nil {
		return nil, err
	}
	p, err := readTerrain(file, entries)
	if err != nil {
		return nil, err
	}
	grids := p.grids()
	gridNamed := func(name string) int { return slices.IndexFunc(grids, func(g grid) bool { return g.name == name }) }
	for _, e := range entries {
		if e.Required && !slices.Contains([]string{terrainSection, sceneSection, exportSection, sourceSection}, e.Name) && gridNamed(e.Name) < 0 {
			return nil, fmt.Errorf("it needs a newer Terrain Editor: this one does not know the required section %q", e.Name)
		}
	}
	for _, e := range entries {
		switch i := gridNamed(e.Name); {
		case i >= 0:
			part := progress.Part(float64(e.offset)/float64(size), float64(e.offset+e.Length)/float64(size))
			err = e.stream(file, func(in io.Reader) (err error) {
				*grids[i].field, err = readGrid(ctx, in, e, part)
				return err
			})
		case e.Name == sceneSection:
			p.Scene, err = e.bytes(file)
		case e.Name == exportSection:
			p.Export, err = e.bytes(file)
		case e.Name == sourceSection:
			p.Source, err = e.bytes(file)
		case e.Name != terrainSection:
			section := Section{Name: e.Name}
			section.Data, err = e.bytes(file)
			p.Unknown = append(p.Unknown, section)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(p.Base.Transforms) == 0 {
		p.Base.Result = p.Base.Source
	}
	if err := p.check(); err != nil {
		return nil, damaged("%w", err)
	}
	progress.Report(1)
	return p, nil
}

// readTerrain returns a project whose grids are still to be read.
func readTerrain(file io.ReaderAt, entries []entry) (*Project, error) {
	i := slices.IndexFunc(entries, func(e entry) bool { return e.Name == terrainSection })
	if i < 0 {
		return nil, damaged("section %q is missing", terrainSection)
	}
	text, err := entries[i].bytes(file)
	if err != nil {
		return nil, err
	}
	var t terrain
	decoder := json.NewDecoder(bytes.NewReader(text))
	// Anything in this section may change the heights, so nothing in it can be skipped.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&t); err != nil {
		return nil, fmt.Errorf("it may need a newer Terrain Editor: section %q: %w", terrainSection, err)
	}
	if err := checkLayerCount(t.Layers); err != nil {
		return nil, damaged("%w", err)
	}
	return &Project{
		Spacing: mesh.Spacing{X: t.Spacing[0], Z: t.Spacing[1]},
		Range:   rangeOf(t.Range),
		Base:    Base{Transforms: t.Transforms},
		Layers:  make([]Layer, t.Layers),
	}, nil
}
