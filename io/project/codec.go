package project

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh/parallel"
)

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

// checkSums returns the sections of a file, and an error unless each passes its checksum.
func checkSums(file io.ReaderAt, size int64) ([]entry, error) {
	if err := checkHeader(file, size, magic); err != nil {
		return nil, err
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
	return entries, err
}
