package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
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

// resultSize checks the transforms, and returns the size that they make of the source.
func (b Base) resultSize() (size image.Point, err error) {
	if err := checkOrder(b.Transforms); err != nil {
		return size, err
	}
	size = b.Source.Size()
	for i, t := range b.Transforms {
		if size, err = t.check(size); err != nil {
			return size, fmt.Errorf("transform %d: %w", i+1, err)
		}
	}
	return size, nil
}

// outline is the index, but for the grids' lengths and checksums.
func (c *contents) outline() ([]byte, error) {
	var outline index
	for _, t := range c.texts {
		outline.Sections = append(outline.Sections, entry{Name: t.Name, Required: t.required, Length: int64(len(t.Data)), Checksum: checksum(t.Data)})
	}
	for _, g := range c.grids {
		outline.Sections = append(outline.Sections, entry{Name: g.name, Required: true})
	}
	return json.Marshal(outline)
}

func encode(ctx context.Context, out io.Writer, p *Project, progress parallel.Progress) error {
	c, err := p.contents()
	if err != nil {
		return err
	}
	outline, err := c.outline()
	if err != nil {
		return err
	}
	w, err := newWriter(out)
	if err != nil {
		return err
	}
	if err := w.section(outlineSection, false, outline); err != nil {
		return err
	}
	for _, t := range c.texts {
		if err := w.section(t.Name, t.required, t.Data); err != nil {
			return err
		}
	}
	for i, g := range c.grids {
		if err := w.begin(g.name, true); err != nil {
			return err
		}
		part := progress.Part(float64(i)/float64(len(c.grids)), float64(i+1)/float64(len(c.grids)))
		if err := writeGrid(ctx, w, g.field, part); err != nil {
			return err
		}
	}
	return w.finish()
}

// disk counts bytes that cannot be read as damage, since those around them may still be salvaged.
type disk struct{ file io.ReaderAt }

func (d disk) ReadAt(dst []byte, offset int64) (int, error) {
	n, err := d.file.ReadAt(dst, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged("byte %d cannot be read: %w", offset+int64(n), fileerror.Cause(err))
	}
	return n, err
}

func decode(ctx context.Context, file io.ReaderAt, size int64, progress parallel.Progress) (*Project, error) {
	if err := checkHeader(file, size, magic); err != nil {
		return nil, err
	}
	file = disk{file}
	entries, err := readIndex(file, size)
	if err != nil {
		return nil, err
	}
	var c contents
	for _, e := range entries {
		if gridName.MatchString(e.Name) {
			field, err := e.grid(ctx, file, progress.Part(float64(e.offset)/float64(size), float64(e.offset+e.Length)/float64(size)))
			if err != nil {
				return nil, err
			}
			c.grids = append(c.grids, storedGrid{e.Name, field})
		} else if data, err := e.bytes(file); err != nil {
			return nil, err
		} else if e.Name != outlineSection {
			c.texts = append(c.texts, storedText{Section{e.Name, data}, e.Required})
		}
	}
	progress.Report(1)
	return c.project()
}

// checkSums returns an error unless every section of a file passes its checksum.
func checkSums(file io.ReaderAt, size int64) (struct{}, error) {
	if err := checkHeader(file, size, magic); err != nil {
		return struct{}{}, err
	}
	entries, err := readIndex(file, size)
	for _, e := range entries {
		if err == nil {
			err = e.stream(file, func(in io.Reader) error {
				_, err := io.Copy(io.Discard, in)
				return err
			})
		}
	}
	return struct{}{}, err
}
