package project

import (
	"bytes"
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func replayed(t testing.TB, file []byte) (*Project, error) {
	return replay(t.Context(), bytes.NewReader(file), int64(len(file)), nil)
}

// dabbed returns p with one sample of its ground changed.
func dabbed(t testing.TB, p *Project, x int, height float32) *Project {
	next, ground := *p, p.Base.Source.Snapshot()
	must(t, ground.Write(image.Rect(x, 0, x+1, 1), []float32{height}))
	next.Base = Base{Source: ground, Result: ground}
	return &next
}

// journalled returns a journal of several projects, and its length after each.
func journalled(t testing.TB) (file []byte, series []*Project, ends []int) {
	first := tiled(t)
	moved := dabbed(t, first, 600, 7)
	moved.Layers, moved.Mask, moved.Scene = []Layer{first.Layers[1], first.Layers[0]}, nil, []byte("{}")
	series = []*Project{first, dabbed(t, first, 3, -1), moved, small(t), first}
	path := filepath.Join(t.TempDir(), "journal")
	j := NewJournal(path)
	for _, p := range series {
		must(t, j.Checkpoint(t.Context(), p, []byte("note")))
		ends = append(ends, int(j.length))
	}
	file, err := os.ReadFile(path)
	must(t, err)
	return file, series, ends
}

func TestATornOrSpoiltTailLosesOnlyItself(t *testing.T) {
	file, series, ends := journalled(t)
	for i := range len(file) + 1 {
		if i%13 > 0 && !slices.ContainsFunc(ends, func(end int) bool { return end-10 <= i && i <= end+10 }) {
			continue // every byte near a checkpoint's end, and some of the rest
		}
		spoilt := append(slices.Clone(file), 0)
		spoilt[i] ^= 1 << (i % 8)
		whole, _ := slices.BinarySearch(ends, i+1)
		if len(magic) <= i && i < int(headerBytes) {
			spoilt = nil // a damaged version costs nothing
		}
		for _, torn := range [][]byte{file[:i], spoilt} {
			got, err := replayed(t, torn)
			if (err != nil) != (whole == 0) {
				t.Fatalf("at byte %d, after %d checkpoints: %v", i, whole, err)
			} else if err == nil {
				wantSame(t, got, series[whole-1])
			}
		}
	}
}

func TestCheckpointsCostWhatChangedAndAreCompacted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	j, p := NewJournal(path), plain(meshtest.Rough(t, 4*tileSide, tileSide, 1))
	p.Props = encoded(t, p)[:200_000]
	var shrank bool
	for i := range 40 {
		before := j.length
		p = dabbed(t, p, 25*i, 1)
		must(t, j.Checkpoint(t.Context(), p, nil))
		if shrank = shrank || j.length < before; i > 0 && j.length-before > j.first/4 {
			t.Fatalf("one tile of four added %d bytes to %d", j.length-before, j.first)
		}
		if i%10 == 5 {
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			if err := j.Checkpoint(ctx, dabbed(t, p, 0, 99), nil); !errors.Is(err, context.Canceled) {
				t.Errorf("a cancelled checkpoint gave %v", err)
			}
		}
	}
	got, err := ReadJournal(t.Context(), path, nil)
	must(t, err)
	if wantSame(t, got, p); !shrank {
		t.Error("the journal only grew")
	}
	buffer := []byte("unnamed")
	must(t, errors.Join(os.Remove(path), j.Checkpoint(t.Context(), p, nil), j.Checkpoint(t.Context(), p, buffer)))
	copy(buffer, "renamed")
	must(t, j.Checkpoint(t.Context(), p, buffer))
	if note, err := ReadJournalNote(path); string(note) != "renamed" {
		t.Errorf("the note is %q: %v", note, err)
	}
}

// FuzzJournal also wraps its input as a sound record, which it would otherwise never get past.
func FuzzJournal(f *testing.F) {
	file, _, ends := journalled(f)
	f.Add(file, byte(endRecord), []byte{})
	plan := []byte(`{"texts":[{"name":"terrain"}],"grids":[{"name":"base/source","width":2,"height":2,"from":"mask"}]}`)
	f.Add(file[:ends[0]], byte(planRecord), plan)
	f.Add(file[:ends[1]-pairBytes-1], byte(tileRecord), make([]byte, 12))
	f.Add(file[:ends[1]-pairBytes-1], byte(textRecord), compressor().EncodeAll([]byte(described+"}"), make([]byte, 4)))
	f.Fuzz(func(t *testing.T, start []byte, kind byte, body []byte) {
		file := bytes.NewBuffer(slices.Clone(start))
		w := recordWriter{out: file}
		w.put(kind, body)
		w.put(endRecord, nil)
		if p, err := replayed(t, file.Bytes()); err == nil {
			again, err := decoded(t, encoded(t, p))
			must(t, err)
			wantSame(t, again, p)
		}
	})
}
