package heightmap_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var metre = mesh.Spacing{X: 1, Z: 1}

func TestWrittenFilesHoldTheHeights(t *testing.T) {
	folder, ctx := t.TempDir(), t.Context()
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(2, 300).Draw(t, "width"), rapid.IntRange(2, 40).Draw(t, "height")
		surface := mesh.NewSurface(meshtest.Rough(t, width, height, rapid.Uint64().Draw(t, "seed")), metre)
		want := meshtest.Samples(t, surface)

		path := filepath.Join(folder, "out.R32")
		span, err := heightmap.Write(ctx, path, surface, heightmap.WriteOptions{})
		meshtest.Must(t, err)
		data, err := os.ReadFile(path)
		meshtest.Must(t, err)
		got := make([]float32, len(data)/4)
		meshtest.Must(t, binary.Read(bytes.NewReader(data), binary.LittleEndian, got))
		if !slices.Equal(got, want) || span != (mesh.Range{}) {
			t.Fatalf("the .r32 differs, or has the range %v", span)
		}

		path = filepath.Join(folder, "out.png")
		span, err = heightmap.Write(ctx, path, surface, heightmap.WriteOptions{})
		meshtest.Must(t, err)
		back, err := heightmap.Read(ctx, path, heightmap.Options{Range: &span})
		meshtest.Must(t, err)
		for i, got := range samples(t, back) {
			if math.Abs(float64(got-want[i])) > span.Span()/65535/2+2e-5 {
				t.Fatalf("sample %d came back as %g, from %g", i, got, want[i])
			}
		}
	})
}

func TestPNGLevels(t *testing.T) {
	slope := meshtest.Field(t, 2, 2, func(x, z int) float32 { return float32(30*z + 15*x - 15) })
	flat := meshtest.Field(t, 2, 2, func(int, int) float32 { return 7 })
	tests := []struct {
		field *mesh.Field
		given *mesh.Range
		span  mesh.Range
		want  []float32
	}{
		{slope, nil, mesh.Range{Low: -15, High: 30}, []float32{0, 21845, 43690, 65535}},
		{slope, &mesh.Range{Low: -5, High: 20}, mesh.Range{Low: -5, High: 20}, []float32{0, 13107, 52428, 65535}},
		{flat, nil, mesh.Range{Low: 7, High: 8}, []float32{0, 0, 0, 0}},
	}
	path := filepath.Join(t.TempDir(), "out.png")
	for _, test := range tests {
		span, err := heightmap.Write(t.Context(), path, mesh.NewSurface(test.field, metre), heightmap.WriteOptions{Range: test.given})
		meshtest.Must(t, err)
		if got := samples(t, read(t, path, levels)); span != test.span || !slices.Equal(got, test.want) {
			t.Errorf("got %v across %v, want %v across %v", got, span, test.want, test.span)
		}
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	surface := mesh.NewSurface(meshtest.Rough(t, 9, 9, 1), metre)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tests := []struct {
		name    string
		options heightmap.WriteOptions
	}{
		{"a.jpg", heightmap.WriteOptions{}},
		{"a.r32", heightmap.WriteOptions{Range: &mesh.Range{High: 1}}},
		{"a.png", heightmap.WriteOptions{Range: &mesh.Range{Low: 1}}},
		{"cancelled.png", heightmap.WriteOptions{Progress: func(float64) { cancel() }}},
		{"cancelled.r32", heightmap.WriteOptions{}},
	}
	for _, test := range tests {
		path := filepath.Join(t.TempDir(), test.name)
		meshtest.Must(t, os.WriteFile(path, []byte("old"), 0o666))
		_, err := heightmap.Write(ctx, path, surface, test.options)
		if err == nil || errors.Is(err, context.Canceled) != (test.options.Check(path) == nil) {
			t.Errorf("%s: Write gave %v and Check %v", test.name, err, test.options.Check(path))
		}
		if data, err := os.ReadFile(path); err != nil || string(data) != "old" {
			t.Errorf("%s now holds %q, %v", test.name, data, err)
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	surface, path := meshtest.Benchmark(b), filepath.Join(b.TempDir(), "terrain.png")
	write := func(b *testing.B) {
		_, err := heightmap.Write(b.Context(), path, surface, heightmap.WriteOptions{})
		meshtest.Must(b, err)
	}
	write(b)
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			read(b, path, heightmap.Options{})
		}
	})
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			write(b)
		}
	})
}
