package project

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"terrain-editor/mesh/parallel"
)

// ReadJournal returns the last whole checkpoint that a [Journal] wrote.
func ReadJournal(ctx context.Context, path string, progress parallel.Progress) (*Project, error) {
	return readFile(path, func(file io.ReaderAt, size int64) (*Project, error) { return replay(ctx, file, size, progress) })
}

// ReadJournalNote returns a journal's note, and reads no further.
func ReadJournalNote(path string) ([]byte, error) {
	return readFile(path, func(file io.ReaderAt, size int64) ([]byte, error) {
		_, note, err := openRecords(file, size)
		return note, err
	})
}

func recordChecksum(kind byte, body []byte) uint32 {
	return crc32.Update(checksum([]byte{kind}), castagnoli, body)
}

type recordReader struct {
	in   *bufio.Reader
	left int64
	body []byte
}

func openRecords(file io.ReaderAt, size int64) (r *recordReader, note []byte, err error) {
	// The records have checksums of their own.
	if err := checkHeader(file, size, journalMagic); err != nil && !errors.Is(err, errNoVersion) {
		return nil, nil, err
	}
	r = &recordReader{in: bufio.NewReader(io.NewSectionReader(file, headerBytes, size-headerBytes)), left: size - headerBytes}
	kind, err := r.next()
	if errors.Is(err, io.EOF) || err == nil && kind != noteRecord {
		err = damaged("its journal has no beginning")
	}
	return r, slices.Clone(r.body), err
}

// next fills r.body. It returns io.EOF at the end, and at a record that is torn.
func (r *recordReader) next() (kind byte, err error) {
	if r.left -= pairBytes + 1; r.left < 0 {
		return 0, io.EOF
	}
	length, sum, err := readPair(r.in)
	if err != nil {
		return 0, err
	}
	if r.left -= int64(length); r.left < 0 {
		return 0, io.EOF
	}
	if kind, err = r.in.ReadByte(); err != nil {
		return 0, err
	}
	if _, err := io.ReadFull(r.in, parallel.Resize(&r.body, int(length))); err != nil {
		return 0, err
	}
	if recordChecksum(kind, r.body) != sum {
		return 0, io.EOF
	}
	return kind, nil
}

// replayer builds each checkpoint beside the one before.
type replayer struct {
	whole, next contents
	tiles       [][]image.Rectangle // of next's grids; nil until one is written to
	decoder     *zstd.Decoder
	buffers     tileBuffers
}

func replay(ctx context.Context, file io.ReaderAt, size int64, progress parallel.Progress) (*Project, error) {
	records, _, err := openRecords(file, size)
	if err != nil {
		return nil, err
	}
	var r replayer
	if r.decoder, err = newTileDecoder(); err != nil {
		return nil, err
	}
	defer r.decoder.Close()
	for ctx.Err() == nil {
		kind, err := records.next()
		if errors.Is(err, io.EOF) {
			progress.Report(1)
			return r.whole.project()
		} else if err != nil {
			return nil, err
		}
		if err := r.apply(kind, records.body); err != nil {
			return nil, damaged("its journal: %w", err)
		}
		progress.Report(1 - float64(records.left)/float64(size))
	}
	return nil, ctx.Err()
}

func (r *replayer) apply(kind byte, body []byte) (err error) {
	// take consumes an index below count.
	take := func(count int) (index int, ok bool) {
		if len(body) < 4 || int64(order.Uint32(body)) >= int64(count) {
			return 0, false
		}
		index, body = int(order.Uint32(body)), body[4:]
		return index, true
	}
	switch kind {
	case planRecord:
		return r.begin(body)
	case endRecord:
		r.whole, r.next = r.next, contents{}
		return nil
	case textRecord:
		if i, ok := take(len(r.next.texts)); ok {
			r.next.texts[i].Data, err = decompressText(body)
			return err
		}
	case tileRecord:
		i, ok := take(len(r.next.grids))
		if !ok {
			break
		}
		g := &r.next.grids[i]
		if r.tiles[i] == nil {
			g.field, r.tiles[i] = g.field.Snapshot(), tilesOf(g.field.Size())
		}
		if number, ok := take(len(r.tiles[i])); ok {
			if err := r.buffers.decode(r.decoder, body, r.tiles[i][number].Size()); err != nil {
				return err
			}
			return g.field.Write(r.tiles[i][number], r.buffers.samples)
		}
	}
	return fmt.Errorf("a record of kind %q is out of place", kind)
}

func (r *replayer) begin(text []byte) error {
	var p plan
	if err := json.Unmarshal(text, &p); err != nil {
		return err
	}
	r.next, r.tiles = contents{}, make([][]image.Rectangle, len(p.Grids))
	for _, t := range p.Texts {
		next := storedText{Section{Name: t.Name}, t.Required}
		if old := r.whole.text(t.Name); old != nil {
			next.Data = old.Data
		}
		r.next.texts = append(r.next.texts, next)
	}
	for _, g := range p.Grids {
		field, err := r.whole.start(g)
		if err != nil {
			return err
		}
		r.next.grids = append(r.next.grids, storedGrid{g.Name, field})
	}
	return r.next.checkNames()
}

func decompressText(frame []byte) ([]byte, error) {
	const most = 1 << 30
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(most))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(frame, []byte{})
}
