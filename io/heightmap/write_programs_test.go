package heightmap_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestGDALReadsTheLetterF(t *testing.T) {
	surface := mesh.NewSurface(meshtest.LetterF(t, 70, 37), mesh.Spacing{X: 2, Z: 3})
	for extension, rawType := range map[string]string{".png": "", ".tif": "", ".bt": "", ".r16": "12", ".r32": "4"} {
		t.Run(extension, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "f"+extension)
			levels, err := heightmap.Write(t.Context(), path, surface, heightmap.WriteOptions{})
			meshtest.Must(t, err)
			if rawType != "" {
				header := "ENVI\nsamples = 70\nlines = 37\nbands = 1\nbyte order = 0\ndata type = " + rawType + "\n"
				meshtest.Must(t, os.WriteFile(filepath.Join(dir, "f.hdr"), []byte(header), 0o666))
			}
			lines := strings.Split(strings.TrimSpace(meshtest.Program(t, "gdal_translate", "-q", "-of", "XYZ", path, "/vsistdout/")), "\n")
			if len(lines) != 70*37 {
				t.Fatalf("GDAL has %d samples", len(lines))
			}
			for i, line := range lines {
				var east, north, got float64
				_, err := fmt.Sscan(line, &east, &north, &got)
				meshtest.Must(t, err)
				x, z := i%70, i/70
				if levels != (mesh.Range{}) {
					got = levels.Low + got/65535*levels.Span()
				}
				if want := float64(surface.At(x, z)); math.Abs(got-want) > levels.Span()/65535/2+1e-9 {
					t.Fatalf("sample (%d, %d) is %g m, want %g", x, z, got, want)
				}
				if placed := extension == ".tif" || extension == ".bt"; placed && (east != float64(2*x) || north != float64(-3*z)) {
					t.Fatalf("sample (%d, %d) lies %g m east and %g m north", x, z, east, north)
				}
			}
		})
	}
}

func TestOpenEXRReadsEveryBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, field := range map[string]*mesh.Field{
		"letter":       meshtest.LetterF(t, 70, 37),
		"plain blocks": meshtest.Field(t, 2, 17, func(int, int) float32 { return random.Float32() }), // too short to shrink
	} {
		dir, size := t.TempDir(), field.Size()
		ours, theirs := filepath.Join(dir, "ours.exr"), filepath.Join(dir, "theirs.exr")
		_, err := heightmap.Write(t.Context(), ours, mesh.NewSurface(field, mesh.Spacing{X: 1, Z: 1}), heightmap.WriteOptions{})
		meshtest.Must(t, err)
		// As one uncompressed tile, the file ends in its samples.
		meshtest.Program(t, "exrmaketiled", "-z", "none", "-t", fmt.Sprint(size.X), fmt.Sprint(size.Y), ours, theirs)
		data, err := os.ReadFile(theirs)
		meshtest.Must(t, err)
		data = data[len(data)-12*size.X*size.Y:]
		for i := range len(data) / 4 {
			x, z := i%size.X, i/size.X/3
			if got := math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])); got != field.At(x, z) {
				t.Fatalf("%s: sample (%d, %d) is %g, want %g", name, x, z, got, field.At(x, z))
			}
		}
	}
}
