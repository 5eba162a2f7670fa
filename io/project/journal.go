package project

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"terrain-editor/io/atomicfile"
	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh"
)

// A journal is a header and records, each a length, a checksum, a kind and a body. After the note,
// each checkpoint is a plan, the sections and tiles that changed, and an end.
const (
	journalMagic = "\x89TERRLOG\r\n\x1a\n"

	noteRecord = 'N' // the writer's own bytes
	planRecord = 'P' // JSON
	textRecord = 'S' // an index into the plan's texts, and a Zstandard frame
	tileRecord = 'T' // an index into the plan's grids, a tile's number, and its bytes as in a project
	endRecord  = 'E'

	journalSlack = 1 << 20 // bytes that may be appended beyond the size of the first checkpoint
)

// plan lists every section of a checkpoint. A text that no record replaces is as it was before.
type plan struct {
	Texts []entry       `json:"texts"`
	Grids []plannedGrid `json:"grids"`
}

type plannedGrid struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	From   string `json:"from,omitzero"` // the last checkpoint's grid that it starts as; otherwise it starts as 0
}

// Journal keeps the latest of a series of projects in a file, at the cost of their differences.
// It works on one core, so as not to slow the editing that it follows.
type Journal struct {
	path          string
	note          []byte
	last          contents
	first, length int64 // of the file, after its first checkpoint and now; 0 before that
	tiles         tileBuffers
}

// NewJournal returns a journal whose first checkpoint replaces any file at path.
func NewJournal(path string) *Journal { return &Journal{path: path} }

// Checkpoint puts p safely on disk. Nobody may write to its fields or texts afterwards. The note
// should seldom change. On an error, or a kill, the checkpoint before can still be read.
func (j *Journal) Checkpoint(ctx context.Context, p *Project, note []byte) error {
	next, err := p.contents()
	if err != nil {
		return err
	}
	info, err := os.Stat(j.path)
	if err != nil || info.Size() < j.length || j.length == 0 || j.length > 2*j.first+journalSlack || !bytes.Equal(note, j.note) {
		err = j.rewrite(ctx, next, note)
	} else if err = j.append(ctx, next); err != nil {
		err = fmt.Errorf("cannot write %s: %w", j.path, fileerror.Cause(err))
	}
	if err == nil {
		j.last, j.note = next, slices.Clone(note)
	}
	return err
}

func (j *Journal) rewrite(ctx context.Context, next contents, note []byte) error {
	w := recordWriter{written: headerBytes}
	err := atomicfile.Write(j.path, func(out io.Writer) error {
		if _, err := out.Write(order.AppendUint32([]byte(journalMagic), version)); err != nil {
			return err
		}
		w.out = out
		w.put(noteRecord, note)
		return j.writeChanges(ctx, &w, contents{}, next)
	})
	if err == nil {
		j.first, j.length = w.written, w.written
	}
	return err
}

func (j *Journal) append(ctx context.Context, next contents) error {
	file, err := os.OpenFile(j.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Sync has reported what Close could
	out := bufio.NewWriterSize(io.NewOffsetWriter(file, j.length), 1<<16)
	w := recordWriter{out: out}
	for _, step := range []func() error{
		func() error { return file.Truncate(j.length) }, // a failed checkpoint may have left a tail
		func() error { return j.writeChanges(ctx, &w, j.last, next) }, out.Flush, file.Sync,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	j.length += w.written
	return nil
}

func (j *Journal) writeChanges(ctx context.Context, w *recordWriter, last, next contents) error {
	var p plan
	for _, t := range next.texts {
		p.Texts = append(p.Texts, entry{Name: t.Name, Required: t.required})
	}
	for _, g := range next.grids {
		size := g.field.Size()
		p.Grids = append(p.Grids, plannedGrid{g.name, size.X, size.Y, last.likest(g)})
	}
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	w.put(planRecord, text)
	var body []byte
	for i, t := range next.texts {
		if old := last.text(t.Name); old == nil || !bytes.Equal(old.Data, t.Data) {
			body = compressor().EncodeAll(t.Data, order.AppendUint32(body[:0], uint32(i)))
			w.put(textRecord, body)
		}
	}
	for i, g := range next.grids {
		old, err := last.start(p.Grids[i])
		if err != nil {
			return err
		}
		for number, tile := range tilesOf(g.field.Size()) {
			if g.field.EqualIn(old, tile) {
				continue
			}
			body = order.AppendUint32(order.AppendUint32(body[:0], uint32(i)), uint32(number))
			if body, err = j.tiles.encode(body, g.field, tile); err != nil {
				return err
			}
			if w.put(tileRecord, body); w.err != nil || ctx.Err() != nil {
				return errors.Join(w.err, ctx.Err())
			}
		}
	}
	w.put(endRecord, nil)
	return w.err
}

// likest names the grid that g most likely came from, if any. Layers move, and their names with them.
func (c *contents) likest(g storedGrid) string {
	if i := slices.IndexFunc(c.grids, func(old storedGrid) bool { return old.field == g.field }); i >= 0 {
		return c.grids[i].name
	}
	if old := c.grid(g.name); old != nil && old.Size() == g.field.Size() {
		return g.name
	}
	return ""
}

// start returns a grid of the next checkpoint as it is before its tiles, not to be written to.
func (c *contents) start(g plannedGrid) (*mesh.Field, error) {
	if g.From == "" {
		return mesh.NewField(g.Width, g.Height, 0)
	}
	if old := c.grid(g.From); old != nil {
		return old, nil
	}
	return nil, fmt.Errorf("there was no grid %q", g.From)
}

// recordWriter keeps its first error.
type recordWriter struct {
	out     io.Writer
	written int64
	err     error
}

func (w *recordWriter) put(kind byte, body []byte) {
	head := order.AppendUint32(order.AppendUint32(nil, uint32(len(body))), recordChecksum(kind, body))
	for _, part := range [][]byte{append(head, kind), body} {
		if w.err == nil {
			_, w.err = w.out.Write(part)
			w.written += int64(len(part))
		}
	}
}
