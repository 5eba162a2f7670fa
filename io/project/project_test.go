package project

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var must = meshtest.Must

// small is what testdata/version1.terrain holds. Never change either: files in the wild do not change.
func small(t testing.TB) *Project {
	return &Project{
		Spacing: mesh.Spacing{X: 0.5, Z: 3}, Range: mesh.Range{Low: -8, High: 120},
		Base: Base{
			Source:     meshtest.Field(t, 5, 4, func(x, z int) float32 { return float32(x*x-7*z) / 3 }),
			Transforms: []Transform{{Remap: &Remap{From: [2]float64{0, 1}, To: [2]float64{-8, 120}}}, {Resample: &Resample{260, 3}}},
			Result:     meshtest.Field(t, 260, 3, func(x, z int) float32 { return float32(x*z-100) / 8 }),
		},
		Layers: []Layer{{
			Opacity:  1,
			Offset:   meshtest.Field(t, 260, 3, func(x, z int) float32 { return float32(max(0, x+z-257)) }),
			Coverage: meshtest.Field(t, 260, 3, func(_, _ int) float32 { return 0.25 }),
		}},
		Scene:   []byte(`{"haze":0.5}`),
		Unknown: []Section{{"notes", []byte("kept \x00\xff as it is")}},
	}
}

// dressed has every kind of section.
func dressed(t testing.TB) *Project {
	p, grid := small(t), func(seed uint64) *mesh.Field { return meshtest.Rough(t, 260, 3, seed) }
	p.Base.Transforms = slices.Insert(p.Base.Transforms, 1, Transform{Extend: &Extend{West: -2.5, East: 4, South: 9}},
		Transform{Extend: &Extend{West: -2.5, East: 6, South: 9}})
	p.Layers = append(p.Layers, Layer{Name: "Wege <1>", Locked: true, Paths: []byte("[]")},
		Layer{Name: "Erosion", Hidden: true, Opacity: 0.3, Offset: grid(1), Coverage: grid(2), Flow: grid(3), Deposit: grid(4)})
	p.Active, p.Mask, p.Paint[2], p.Materials, p.Props = 2, grid(5), grid(6), []byte(`{"materials":[]}`), []byte(`{"props":[]}`)
	return p
}

func plain(ground *mesh.Field) *Project {
	return &Project{Spacing: mesh.Spacing{X: 1, Z: 1}, Range: mesh.Range{High: 1}, Base: Base{Source: ground, Result: ground}}
}

func encoded(t testing.TB, p *Project) []byte {
	var file bytes.Buffer
	must(t, encode(t.Context(), &file, p, nil))
	return file.Bytes()
}

func decoded(t testing.TB, file []byte) (*Project, error) {
	return decode(t.Context(), bytes.NewReader(file), int64(len(file)), nil)
}

func wantSame(t *testing.T, got, want *Project) {
	t.Helper()
	sameLayer := func(a, b Layer) bool {
		return a.Name == b.Name && a.Hidden == b.Hidden && a.Locked == b.Locked && a.Opacity == b.Opacity && bytes.Equal(a.Paths, b.Paths)
	}
	if got.Spacing != want.Spacing || got.Range != want.Range || !reflect.DeepEqual(got.texts(), want.texts()) ||
		got.Active != want.Active || !slices.EqualFunc(got.Layers, want.Layers, sameLayer) ||
		!reflect.DeepEqual(got.Unknown, want.Unknown) || !got.Base.Result.Equal(want.Base.Result) ||
		!slices.EqualFunc(got.Base.Transforms, want.Base.Transforms, func(a, b Transform) bool { return reflect.DeepEqual(a, b) }) ||
		!slices.EqualFunc(got.presentGrids(), want.presentGrids(), func(a, b grid) bool { return a.name == b.name && (*a.field).Equal(*b.field) }) {
		t.Fatalf("got %+v, want %+v, or their samples differ", got, want)
	}
}

func TestVersionOneStillOpens(t *testing.T) {
	got, err := Read(t.Context(), "testdata/version1.terrain", nil)
	must(t, err)
	wantSame(t, got, small(t))
}

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	anyFinite := func(_, _ int) float32 { return math.Float32frombits(random.Uint32() &^ (1 << (23 + random.IntN(8)))) }
	path := filepath.Join(t.TempDir(), "höhe 100%.terrain")
	for _, want := range []*Project{
		small(t), dressed(t), plain(meshtest.Field(t, 2, 2, anyFinite)), plain(meshtest.Field(t, 257, 513, anyFinite)),
		plain(meshtest.Rough(t, 3, 70*tileSide, 1)), // more than one batch
	} {
		var written, read []float64
		must(t, Write(t.Context(), path, want, func(f float64) { written = append(written, f) }))
		got, err := Read(t.Context(), path, func(f float64) { read = append(read, f) })
		must(t, err)
		wantSame(t, got, want)
		for _, fractions := range [][]float64{written, read} {
			if !slices.IsSorted(fractions) || fractions[len(fractions)-1] != 1 {
				t.Errorf("progress went %v", fractions)
			}
		}
	}
}

func TestFilesAreSmallAndTheSameOnAnyCores(t *testing.T) {
	p := plain(meshtest.Rough(t, 700, 600, 2))
	withCores := func(cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return encoded(t, p)
	}
	if one := withCores(1); !bytes.Equal(one, withCores(5)) || len(one) > 3*700*600 {
		t.Errorf("the files differ, or %d bytes is too many", len(one))
	}
	blank, err := mesh.NewField(16385, 16385, 0)
	must(t, err)
	if size := len(encoded(t, plain(blank))); size > 60_000 {
		t.Errorf("a blank grid takes %d bytes", size)
	}
}

func TestEveryTruncationAndBitFlipIsRefused(t *testing.T) {
	file := encoded(t, small(t))
	for i := range file {
		if _, err := decoded(t, file[:i]); err == nil {
			t.Fatalf("the first %d of %d bytes opened", i, len(file))
		}
		for bit := range 8 {
			file[i] ^= 1 << bit
			if _, err := decoded(t, file); err == nil {
				t.Fatalf("bit %d of byte %d went unnoticed", bit, i)
			}
			file[i] ^= 1 << bit
		}
	}
}

// assemble returns a file of required sections, given as names and contents, with sound checksums.
func assemble(t testing.TB, pairs ...string) []byte {
	var file bytes.Buffer
	w, err := newWriter(&file)
	must(t, err)
	for pair := range slices.Chunk(pairs, 2) {
		must(t, w.section(pair[0], true, []byte(pair[1])))
	}
	must(t, w.finish())
	return file.Bytes()
}

func oneTile(width, height uint32, record []byte) string {
	var section []byte
	for _, word := range []uint32{width, height, uint32(len(record)), checksum(record)} {
		section = order.AppendUint32(section, word)
	}
	return string(section) + string(record)
}

const described = `{"spacing": [1, 1], "height_range": [0, 1]`

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	ground, nan := oneTile(2, 2, make([]byte, 4)), order.AppendUint32(nil, 0x7fc00000)
	newer := encoded(t, small(t))
	newer[len(magic)] = 2
	withSource := func(source string) []byte { return assemble(t, "terrain", described+"}", "base/source", source) }
	withTerrain := func(more string) []byte {
		return assemble(t, "terrain", described+more+"}", "base/source", ground)
	}
	withResult := func(transforms string) []byte {
		return assemble(t, "terrain", described+`, "transforms": [`+transforms+"]}", "base/source", ground, "base/result", ground)
	}
	path := filepath.Join(t.TempDir(), "bad.terrain")
	for want, file := range map[string][]byte{
		"not a Terrain Editor project":  []byte("\x89PNG\r\n\x1a\n and so on, for a while"),
		"format version 2 and needs":    newer,
		`required section "paths"`:      assemble(t, "terrain", described+"}", "paths", "", "base/source", ground),
		`section "terrain" is missing`:  assemble(t),
		`unknown field "erode"`:         withTerrain(`, "transforms": [{"erode": {}}]`),
		"1000000000 layers":             withTerrain(`, "layers": 1000000000`),
		`"layer/0/offset" has no`:       withTerrain(`, "layers": 1`),
		"no layer 3 to be active":       withTerrain(`, "active_layer": 3`),
		`unknown field "blend"`:         assemble(t, "terrain", described+`, "layers": 1}`, "layer/0", `{"blend": "max"}`, "base/source", ground),
		"opacity 2 is not":              assemble(t, "terrain", described+`, "layers": 1}`, "layer/0", `{"opacity": 2, "paths": []}`, "base/source", ground),
		`"mask" has 3 x 2`:              assemble(t, "terrain", described+"}", "base/source", ground, "mask", oneTile(3, 2, make([]byte, 4))),
		"too far away":                  withResult(`{"extend": {"east": 1e300, "south": 1}}`),
		"spacing of 0":                  withTerrain(`, "spacing": [0, 1]`),
		"too large":                     withSource(oneTile(1<<31, 1<<31, nil)),
		"ends early":                    withSource(oneTile(16385, 16385, nan)),
		"is too long":                   withSource(ground + "x"),
		"tile at 0, 0: a height is not": withSource(oneTile(2, 2, nan)),
		"wrong number of samples":       withSource(oneTile(2, 2, nil)),
		"has 3 x 2 samples, not 2 x 2":  assemble(t, "terrain", described+`, "layers": 1}`, "base/source", ground, "layer/0/offset", ground, "layer/0/coverage", oneTile(3, 2, make([]byte, 4))),
		"2: it is out of order":         withResult(`{"orient": {}}, {"orient": {}}`),
		"3: it is out of order":         withResult(`{"extend": {"east": 1, "south": 1}}, {"orient": {}}, {"extend": {"east": 1, "south": 1}}`),
		"64 extensions at most":         withResult(strings.Repeat(`{"extend": {"east": 1, "south": 1}}, `, 65) + `{"orient": {}}`),
		"exactly one kind":              withResult(`{}`),
	} {
		must(t, os.WriteFile(path, file, 0o600))
		if _, err := Read(t.Context(), path, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFailedSaveKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.terrain")
	must(t, Write(t.Context(), path, small(t), nil))
	ctx, cancel := context.WithCancel(t.Context())
	if err := Write(ctx, path, small(t), func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled save gave %v", err)
	}
	if Write(t.Context(), path, &Project{}, nil) == nil {
		t.Error("an empty project was saved")
	}
	got, err := Read(t.Context(), path, nil)
	must(t, err)
	wantSame(t, got, small(t))
	if left, _ := os.ReadDir(folder); len(left) != 1 || !Detect(path) || Detect(folder) {
		t.Errorf("the folder holds %v, or Detect is wrong", left)
	}
}

// FuzzDecode also wraps its input in sound checksums, which it would otherwise never get past.
func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, small(f)), described+"}")
	f.Add(encoded(f, dressed(f)), described+"}")
	var section bytes.Buffer
	must(f, writeGrid(f.Context(), &section, meshtest.Rough(f, 6, 5, 1), nil))
	f.Add(section.Bytes(), described+`, "layers": 0}`)
	f.Add(section.Bytes()[2*pairBytes:], described+`, "transforms": []}`)
	f.Fuzz(func(t *testing.T, data []byte, terrain string) {
		for _, file := range [][]byte{
			data,
			assemble(t, "terrain", terrain, "base/source", string(data)),
			assemble(t, "terrain", terrain, "base/source", oneTile(6, 5, data)),
		} {
			if p, err := decoded(t, file); err == nil {
				again, err := decoded(t, encoded(t, p))
				must(t, err)
				wantSame(t, again, p)
			}
		}
	})
}
