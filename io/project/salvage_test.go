package project

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func salvaged(t testing.TB, file []byte) (*Salvaged, error) {
	return salvage(t.Context(), bytes.NewReader(file), int64(len(file)), nil)
}

// tiled has five tiles in each grid, none like another.
func tiled(t testing.TB) *Project {
	grid := func(n int) *mesh.Field {
		return meshtest.Field(t, 4*tileSide+2, 2, func(x, z int) float32 { return float32(n + x/tileSide + z*(x/tileSide%2)) })
	}
	p := plain(grid(10))
	p.Layers = []Layer{{Name: "Hills", Opacity: 0.5, Offset: grid(20), Coverage: grid(30)}, {Name: "Roads", Opacity: 1, Paths: []byte("[]")}}
	p.Mask, p.Scene = grid(40), []byte(`{"haze":0.5}`)
	return p
}

// lostTiles fails unless each tile is either as it was or blank, and counts the blank ones.
func lostTiles(t *testing.T, got, want *Project) (lost int) {
	t.Helper()
	for i, g := range want.presentGrids() {
		field := *got.presentGrids()[i].field
		for _, tile := range tilesOf(field.Size()) {
			if low, high := field.Extremes(tile); low == 0 && high == 0 {
				lost++
			} else if !field.EqualIn(*g.field, tile) {
				t.Fatalf("%s has wrong samples in %v", g.name, tile)
			}
		}
	}
	return lost
}

func TestOneBadByteCostsAtMostOneTileOrSection(t *testing.T) {
	want := tiled(t)
	file := encoded(t, want)
	whole, err := salvaged(t, file)
	if must(t, err); len(whole.Losses) > 0 {
		t.Errorf("a whole file lost %q", whole.Losses)
	}
	wantSame(t, whole.Project, want)
	for i := range file {
		file[i] ^= 1 << (i % 8)
		got, err := salvaged(t, file)
		file[i] ^= 1 << (i % 8)
		if err != nil {
			t.Fatalf("byte %d: %v", i, err)
		}
		// A layer's offset and coverage go together.
		if lost := lostTiles(t, got.Project, want); lost > 2 || len(got.Losses) != 1 || lost > 0 != strings.Contains(got.Losses[0], "in 1 of 5 tiles") {
			t.Fatalf("byte %d lost %d tiles: %q", i, lost, got.Losses)
		}
	}
}

func TestACutFileKeepsAllBeforeTheCut(t *testing.T) {
	want := tiled(t)
	file := encoded(t, want)
	firstGrid, lost := find(t, file, sourceGrid), 20
	for length := range file {
		got, err := salvaged(t, file[:length])
		if (err != nil) != (int64(length) < firstGrid.offset+pairBytes) {
			t.Fatalf("the first %d bytes: %v", length, err)
		} else if err == nil {
			now := lostTiles(t, got.Project, want)
			if now > lost || got.Project.Layers[0].Name != "Hills" || !strings.Contains(got.Losses[0], "index") {
				t.Fatalf("the first %d bytes lost %d tiles, after %d: %q", length, now, lost, got.Losses)
			}
			lost = now
		}
	}
	if lost > 0 {
		t.Errorf("without the last byte, %d tiles are lost", lost)
	}
}

func find(t testing.TB, file []byte, name string) entry {
	entries, err := readIndex(bytes.NewReader(file), int64(len(file)))
	must(t, err)
	return entries[slices.IndexFunc(entries, func(e entry) bool { return e.Name == name })]
}

// spoil zeroes the part of a section between two shares of its length.
func spoil(t testing.TB, file []byte, name string, from, to float64) {
	e := find(t, file, name)
	clear(file[e.offset:][int(from*float64(e.Length)):int(to*float64(e.Length))])
}

func TestSalvageNamesWhatIsLost(t *testing.T) {
	for _, test := range []struct {
		project  *Project
		section  string
		from, to float64
		says     string
		holds    func(*Salvaged) bool
	}{
		{tiled(t), "layer/0/coverage", 0.2, 0.7, `the sculpting of layer "Hills" is lost in 3 of 5 tiles, within columns 256 to 1023`, func(s *Salvaged) bool {
			return s.Project.Layers[0].Offset.At(300, 0) == 0 && s.Project.Layers[0].Offset.At(1025, 0) == 24
		}},
		{tiled(t), "layer/1", 0, 1, "the paths of layer 2", func(s *Salvaged) bool { return string(s.Project.Layers[1].Paths) == "[]" }},
		{tiled(t), sourceGrid, 0, 1, "the base is lost", func(s *Salvaged) bool { return s.Project.Mask.At(0, 0) == 40 }},
		{dressed(t), "props", 0, 1, "the props and the wind", func(s *Salvaged) bool { return s.Project.Props == nil && s.Project.Scene != nil }},
		{dressed(t), resultGrid, 0, 1, "made again", func(s *Salvaged) bool { return s.Replay && s.Project.Base.Result.Size() == image.Pt(260, 3) }},
		{dressed(t), sourceGrid, 0.5, 1, "as first imported", func(s *Salvaged) bool { return s.Project.Base.Source.Equal(dressed(t).Base.Result) }},
		{dressed(t), terrainSection, 0, 1, "the world size", func(s *Salvaged) bool { return s.Project.Layers[2].Name == "Erosion" }},
	} {
		file := encoded(t, test.project)
		spoil(t, file, test.section, test.from, test.to)
		if _, err := decoded(t, file); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), test.section) {
			t.Errorf("reading without %s: %v", test.section, err)
		}
		got, err := salvaged(t, file)
		if must(t, err); !strings.Contains(got.Losses[0], test.says) || !test.holds(got) {
			t.Errorf("without %s: %q, %+v", test.section, got.Losses, got.Project)
		}
	}
	newer := assemble(t, "terrain", described+"}", "caves", "", "base/source", oneTile(2, 2, make([]byte, 4)))
	if _, err := salvaged(t, newer); err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), `"caves"`) {
		t.Errorf("a newer project: %v", err)
	}
}

// halved has a source of five tiles under a result and a layer of three.
func halved(t testing.TB) *Project {
	p, grid := tiled(t), func(seed uint64) *mesh.Field { return meshtest.Rough(t, 2*tileSide+2, 2, seed) }
	p.Base.Transforms = []Transform{{Resample: &Resample{2*tileSide + 2, 2}}, {Remap: &Remap{From: [2]float64{-5, 20}, To: [2]float64{0, 1}}}}
	p.Base.Result, p.Layers[0].Offset, p.Layers[0].Coverage, p.Mask, p.Source = grid(1), grid(2), grid(3), nil, []byte("{}")
	return p
}

func TestABaseIsMadeAgainFromWhatIsLeftOfItsSource(t *testing.T) {
	want := halved(t)
	whole := encoded(t, want)
	source := find(t, whole, sourceGrid)
	both := func(resultFrom float64) []byte {
		file := slices.Clone(whole)
		spoil(t, file, sourceGrid, 0.95, 1)
		spoil(t, file, resultGrid, resultFrom, 1)
		return file
	}
	for name, file := range map[string][]byte{"cut": whole[:source.offset+source.Length-1], "no result": both(0), "less result": both(0.6)} {
		got, err := salvaged(t, file)
		must(t, err)
		p := got.Project
		if !got.Replay || len(p.Base.Transforms) != 2 || p.Base.Result.Size() != want.Base.Result.Size() || p.Source == nil ||
			!p.Base.Source.EqualIn(want.Base.Source, image.Rect(0, 0, 4*tileSide, 2)) || p.Base.Source.At(4*tileSide, 0) != -5 {
			t.Errorf("%s: %q, %+v", name, got.Losses, p.Base)
		}
		if name != "cut" && !p.Layers[0].Offset.Equal(want.Layers[0].Offset) {
			t.Errorf("%s: a sound layer was lost: %q", name, got.Losses)
		}
	}
}

func TestAWholeResultOutlivesAnyBadByteOfItsSource(t *testing.T) {
	want := halved(t)
	file := encoded(t, want)
	source := find(t, file, sourceGrid)
	for i := source.offset; i < source.offset+source.Length; i++ {
		file[i] ^= 1
		got, err := salvaged(t, file)
		file[i] ^= 1
		if must(t, err); got.Replay || !got.Project.Base.Result.Equal(want.Base.Result) {
			t.Fatalf("byte %d: %q", i, got.Losses)
		}
	}
}

// scratched is a file of which the disk will not give one byte.
type scratched struct {
	file []byte
	bad  int64
}

func (s scratched) ReadAt(dst []byte, offset int64) (int, error) {
	if offset <= s.bad && s.bad < offset+int64(len(dst)) {
		return copy(dst, s.file[offset:s.bad]), &fs.PathError{Op: "read", Path: "a.terrain", Err: syscall.EIO}
	}
	return bytes.NewReader(s.file).ReadAt(dst, offset)
}

func TestABadSectorIsDamageThatCanBeSalvaged(t *testing.T) {
	want := tiled(t)
	file := encoded(t, want)
	size := int64(len(file))
	for _, bad := range []int64{find(t, file, "scene").offset, find(t, file, "mask").offset + 30, size - 20, size - 1} {
		if _, err := decode(t.Context(), scratched{file, bad}, size, nil); !errors.Is(fileerror.Cause(err), ErrDamaged) || !errors.Is(err, syscall.EIO) {
			t.Errorf("reading without byte %d: %v", bad, err)
		}
		got, err := salvage(t.Context(), scratched{file, bad}, size, nil)
		if must(t, err); len(got.Losses) != 1 || !got.Project.Layers[0].Offset.Equal(want.Layers[0].Offset) {
			t.Errorf("salvaging without byte %d: %q", bad, got.Losses)
		}
	}
}

func TestADamagedFileIsKeptApartFromTheBackup(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.terrain")
	must(t, errors.Join(Write(t.Context(), path, small(t), nil), Write(t.Context(), path, tiled(t), nil)))
	bad := encoded(t, tiled(t))
	spoil(t, bad, "mask", 0.5, 1)
	must(t, errors.Join(os.WriteFile(path, bad, 0o600), Write(t.Context(), path, dressed(t), nil)))
	for name, want := range map[string][]byte{path: encoded(t, dressed(t)), path + BackupSuffix: encoded(t, small(t)), path + ".damaged": bad} {
		if got, err := os.ReadFile(name); !bytes.Equal(got, want) {
			t.Errorf("%s is not as expected: %v", name, err)
		}
	}
}

func TestOneDamagedFileNeverReplacesAnother(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.terrain")
	names := []string{".damaged", ".damaged-2", ".damaged-3"}
	for _, name := range names {
		must(t, errors.Join(os.WriteFile(path, []byte(magic+name), 0o600), Write(t.Context(), path, small(t), nil)))
	}
	for _, name := range names {
		if got, err := os.ReadFile(path + name); string(got) != magic+name {
			t.Errorf("%s holds %q: %v", name, got, err)
		}
	}
}

func TestADamagedVersionIsNotANewerOne(t *testing.T) {
	want := tiled(t)
	file := encoded(t, want)
	journal, series, _ := journalled(t)
	spoilt := []uint32{0x5a5a5a5a}
	for bit := range 32 {
		spoilt = append(spoilt, version^1<<bit)
	}
	for _, v := range spoilt {
		order.PutUint32(file[len(magic):], v)
		order.PutUint32(journal[len(magic):], v)
		if _, err := decoded(t, file); !errors.Is(err, ErrDamaged) {
			t.Fatalf("reading version %d: %v", v, err)
		}
		got, err := salvaged(t, file)
		if must(t, err); len(got.Losses) != 1 {
			t.Errorf("version %d lost %q", v, got.Losses)
		}
		wantSame(t, got.Project, want)
		work, err := replayed(t, journal)
		must(t, err)
		wantSame(t, work, series[len(series)-1])
	}
	for _, v := range []uint32{2, 4, 6, 7, 99} {
		order.PutUint32(file[len(magic):], v)
		order.PutUint32(journal[len(magic):], v)
		_, readErr := decoded(t, file)
		_, salvageErr := salvaged(t, file)
		_, journalErr := replayed(t, journal)
		for _, err := range []error{readErr, salvageErr, journalErr} {
			if !errors.Is(err, errNewer) || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), fmt.Sprint("version ", v)) {
				t.Errorf("version %d: %v", v, err)
			}
		}
	}
}

// FuzzSalvage wants whatever is salvaged to be a project that can be saved.
func FuzzSalvage(f *testing.F) {
	for _, p := range []*Project{small(f), tiled(f), halved(f)} {
		file := encoded(f, p)
		f.Add(file)
		f.Add(file[:len(file)-20])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		got, err := salvaged(t, file)
		if err != nil {
			return
		}
		again, err := decoded(t, encoded(t, got.Project))
		must(t, err)
		wantSame(t, again, got.Project)
	})
}
