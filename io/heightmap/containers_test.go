package heightmap_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap"
	"terrain-editor/mesh/meshtest"
)

const smallGrid = "ncols 2\nnrows 2\ncellsize 10\n1 2\n3 4\n"

func save(t *testing.T, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	meshtest.Must(t, os.WriteFile(path, data, 0o666))
	return path
}

func says(sentences []string, words string) bool {
	return slices.ContainsFunc(sentences, func(s string) bool { return strings.Contains(s, words) })
}

func requireError(t *testing.T, path string, options heightmap.Options, cause string) {
	t.Helper()
	_, err := heightmap.Read(t.Context(), path, options)
	if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with the path and %q", err, cause)
	}
}

func gzipped(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	meshtest.Must(t, errors.Join(err, w.Close()))
	return out.Bytes()
}

// zipped takes names and contents in turn.
func zipped(t testing.TB, files ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for file := range slices.Chunk(files, 2) {
		entry, err := w.Create(file[0])
		meshtest.Must(t, err)
		_, err = entry.Write([]byte(file[1]))
		meshtest.Must(t, err)
	}
	meshtest.Must(t, w.Close())
	return out.Bytes()
}

func TestArchivesOpenAsTheyAre(t *testing.T) {
	for description, data := range map[string][]byte{
		"ESRI ASCII grid, in gzip":         gzipped(t, []byte(smallGrid)),
		"ESRI ASCII grid, in gzip, in zip": zipped(t, "a.gz", string(gzipped(t, []byte(smallGrid)))),
		"ESRI ASCII grid, in zip": zipped(t, "dem/", "", "dem/HILL.ASC", smallGrid, "dem/preview.jpg", "x", "readme.txt", "x",
			"__MACOSX/dem/._HILL.ASC", "x"),
	} {
		if h := decode(t, data, heightmap.Options{}); h.Description != description || !slices.Equal(samples(t, h), []float32{1, 2, 3, 4}) {
			t.Errorf("got %q and %v, want %q", h.Description, samples(t, h), description)
		}
		for length := range len(data) {
			if _, err := heightmap.Decode(t.Context(), data[:length], heightmap.Options{}); err == nil {
				t.Fatalf("%d of %d bytes of %q were accepted", length, len(data), description)
			}
		}
	}
	if h := decode(t, zipped(t, "a.asc", smallGrid, "a.prj", `PROJCS[UNIT["Foot",0.3048]]`), heightmap.Options{}); h.Spacing.X != 3.048 {
		t.Errorf("a .prj in a zip gave %v", h.Spacing)
	}
}

func TestArchivesAreBounded(t *testing.T) {
	small := heightmap.Options{Reading: heightmap.Reading{MaxSamples: 1 << 16}}
	for cause, data := range map[string][]byte{
		"too large":                gzipped(t, make([]byte, 1<<20)),
		"--max-samples":            zipped(t, "a.r16", strings.Repeat("x", 1<<20)),
		"archives within archives": gzipped(t, gzipped(t, gzipped(t, []byte(smallGrid)))),
		"a.asc and b.asc":          zipped(t, "a.asc", smallGrid, "b.asc", smallGrid),
		"holds no heightmap":       zipped(t, "a.txt", "x", "b.pdf", "x"),
	} {
		requireError(t, save(t, t.TempDir(), "download", data), small, cause)
	}
}

func TestTheLimitCanBeMoved(t *testing.T) {
	dir := t.TempDir()
	limited := func(samples int) heightmap.Options {
		return heightmap.Options{Reading: heightmap.Reading{MaxSamples: samples}}
	}
	requireError(t, save(t, dir, "small.asc", []byte(smallGrid)), limited(3), "--max-samples 4")
	large := save(t, dir, "large.png", promisingPNG(t, 20000, 20000))
	requireError(t, large, limited(0), "16385 x 16385")
	requireError(t, large, limited(20000*20000), "cannot hold")
}

func TestPublicRawFile(t *testing.T) {
	path := meshtest.SharedHeightmap(t, "gameplay3d_terrain_256.r16")
	data, err := os.ReadFile(path)
	meshtest.Must(t, err)
	h := read(t, path, levels)
	if want := (heightmap.Reading{RawSize: image.Pt(256, 256), RawType: "u16le"}); h.Reading != want || !h.Raw || !says(h.Assumed, "256 x 256") {
		t.Errorf("got %+v, %q", h.Reading, h.Assumed)
	}
	for i, got := range samples(t, h) {
		if want := float32(data[2*i]) + 256*float32(data[2*i+1]); got != want {
			t.Fatalf("sample %d is %g, want %g", i, got, want)
		}
	}
	if !decode(t, data, levels).Heights.Equal(h.Heights) {
		t.Error("without its name it reads differently")
	}
	if half := read(t, save(t, t.TempDir(), "half.r16", data[:len(data)/2]), levels); !says(half.Assumed, "cut short") || says(h.Assumed, "cut short") {
		t.Errorf("half of it gave %q", half.Assumed)
	}
	copy(data, "\x1f\x8b\x08") // as gzip starts
	if size := read(t, save(t, t.TempDir(), "a.R16", data), levels).Heights.Size(); size != h.Heights.Size() {
		t.Errorf("got %v", size)
	}
	requireError(t, save(t, t.TempDir(), "cut.r16", data[2:100000]), levels, "--raw-size")
}

func TestARawFileThatStartsLikeATGA(t *testing.T) {
	shore := []float32{0, 2, 0, 0, 1, 5, 9, 12, 16} // 9 x 12 pixels of 16 bits
	var data []byte
	for i := range 64 * 64 {
		level := float32(i%64*2 + i/64*3)
		if i < len(shore) {
			level = shore[i]
		}
		data = binary.LittleEndian.AppendUint16(data, uint16(level))
	}
	if h := read(t, save(t, t.TempDir(), "shore.r16", data), levels); h.Heights.Size() != image.Pt(64, 64) || h.Heights.At(7, 0) != 12 {
		t.Errorf("got %v, %q", h.Heights.Size(), h.Description)
	}
	if h := read(t, save(t, t.TempDir(), "picture.raw", data[:18+2*9*12]), levels); !strings.HasPrefix(h.Description, "TGA") {
		t.Errorf("a TGA with the wrong name gave %q", h.Description)
	}
}

func TestAmbiguousRawFileAndItsSidecar(t *testing.T) {
	dir, noise := t.TempDir(), make([]byte, 2*32*32)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	path := save(t, dir, "noise.raw", noise)
	requireError(t, path, levels, "--raw-size 32x32 --raw-type u16le, or --raw-size 32x32 --raw-type u16be")
	_, err := heightmap.Read(t.Context(), path, levels)
	ambiguous, ok := errors.AsType[*heightmap.AmbiguousError](err)
	if !ok {
		t.Fatal(err)
	}
	if h := read(t, path, heightmap.Options{Range: levels.Range, Reading: ambiguous.Readings[1]}); h.Heights.At(0, 0) != 256*float32(noise[0])+float32(noise[1]) {
		t.Errorf("the second reading gave %q", h.Description)
	}
	sidecar := save(t, dir, "noise.json", []byte(`{"width": 128, "height": 16, "bbp": 8}`))
	if h := read(t, path, levels); h.Heights.Size() != image.Pt(128, 16) || !slices.Equal(h.Files, []string{path, sidecar}) {
		t.Errorf("got %v from %q", h.Heights.Size(), h.Files)
	}
	requireError(t, save(t, dir, "noise.raw", noise[:1024]), levels, "cut short")
}

func FuzzArchive(f *testing.F) {
	f.Add(gzipped(f, []byte(smallGrid)))
	f.Add(zipped(f, "a_x0_y0.asc", smallGrid, "a_x1_y0.asc", smallGrid))
	// Mutations of these two are wrapped below, and so pass the archive's checksum.
	f.Add([]byte("a_0_0.r8|0123|a_0_1.r8|2345|a_0_0.json|{\"width\":2,\"height\":2,\"bbp\":8}"))
	f.Add([]byte(`a|01234567|manifest.json|{"generator":"terrain-editor","width":2,"height":2,"file_format":"r16",` +
		`"tiles":{"range":[0,1],"scale":1},"patches":[{"heights":[{"file":"a","width":2,"height":2}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if parts := strings.Split(string(data), "|"); len(parts)%2 == 0 && !strings.Contains(string(data), "/|") && len(data) < 1<<15 {
			data = zipped(t, parts...)
		}
		h, err := heightmap.Decode(t.Context(), data, heightmap.Options{Reading: heightmap.Reading{MaxSamples: 1 << 16}})
		if err == nil {
			meshtest.Must(t, errors.Join(h.Range.Check(), h.Spacing.Check()))
		}
	})
}
