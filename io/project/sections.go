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

const terrainSection = "terrain"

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
	grids := []grid{{"base/source", &p.Base.Source, false}}
	if len(p.Base.Transforms) > 0 {
		grids = append(grids, grid{"base/result", &p.Base.Result, false})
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
		Active:     p.Active,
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
	for i := range p.Layers {
		if description, err = json.Marshal(p.Layers[i]); err != nil {
			return err
		}
		if err := w.section(layerSection(i), true, description); err != nil {
			return err
		}
	}
	var optional []Section
	for _, t := range p.texts() {
		if *t.data != nil {
			optional = append(optional, Section{t.name, *t.data})
		}
	}
	optional = append(optional, p.Unknown...)
	for _, s := range optional {
		if err := w.section(s.Name, false, s.Data); err != nil {
			return err
		}
	}
	grids := p.presentGrids()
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
	readers := p.readers(ctx, file, size, progress)
	for _, e := range entries {
		if e.Required && readers[e.Name] == nil {
			return nil, fmt.Errorf("it needs a newer Terrain Editor: this one does not know the required section %q", e.Name)
		}
	}
	for _, e := range entries {
		if read := readers[e.Name]; read != nil {
			err = read(e)
		} else {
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

// readers returns, by name, what reads each known section into p.
func (p *Project) readers(ctx context.Context, file io.ReaderAt, size int64, progress parallel.Progress) map[string]func(entry) error {
	done := func(entry) error { return nil } // by readTerrain
	readers := map[string]func(entry) error{terrainSection: done}
	for i := range p.Layers {
		readers[layerSection(i)] = done
	}
	for _, t := range p.texts() {
		readers[t.name] = func(e entry) (err error) {
			*t.data, err = e.bytes(file)
			return err
		}
	}
	for _, g := range p.grids() {
		readers[g.name] = func(e entry) error {
			part := progress.Part(float64(e.offset)/float64(size), float64(e.offset+e.Length)/float64(size))
			return e.stream(file, func(in io.Reader) (err error) {
				*g.field, err = readGrid(ctx, in, e, part)
				return err
			})
		}
	}
	return readers
}

// readTerrain returns a project whose grids and optional sections are still to be read.
func readTerrain(file io.ReaderAt, entries []entry) (*Project, error) {
	var t terrain
	if found, err := readWhole(file, entries, terrainSection, &t); err != nil {
		return nil, err
	} else if !found {
		return nil, damaged("section %q is missing", terrainSection)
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
	for i := range p.Layers {
		if _, err := readWhole(file, entries, layerSection(i), &p.Layers[i]); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// readWhole decodes a section in which anything may change the heights, so that nothing can be skipped.
func readWhole[T any](file io.ReaderAt, entries []entry, name string, target *T) (found bool, err error) {
	i := slices.IndexFunc(entries, func(e entry) bool { return e.Name == name })
	if i < 0 {
		return false, nil
	}
	text, err := entries[i].bytes(file)
	if err != nil {
		return true, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		return true, fmt.Errorf("it may need a newer Terrain Editor: section %q: %w", name, err)
	}
	return true, nil
}
