// Package pixeltest holds the checks that the decoders of pictures share.
package pixeltest

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/meshtest"
)

// Decoder is the decoder under test.
type Decoder func(context.Context, []byte, raster.Options) (*raster.Raster, error)

// Magick returns the output of ImageMagick.
func Magick(t testing.TB, args ...string) []byte {
	t.Helper()
	program := "magick"
	if _, err := exec.LookPath(program); err != nil {
		program = "convert"
	}
	return []byte(meshtest.Program(t, program, args...))
}

// Load returns a file's bytes.
func Load(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	meshtest.Must(t, err)
	return data
}

// LoadAll returns the bytes of the files that match a pattern.
func LoadAll(t testing.TB, pattern string) (files [][]byte) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		files = append(files, Load(t, path))
	}
	return files
}

// Save writes a temporary file and returns its path.
func Save(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	meshtest.Must(t, os.WriteFile(path, data, 0o666))
	return path
}

// Source returns the path of a 16-bit colour picture without any symmetry, with a level patch.
func Source(t testing.TB, width, height int) string {
	data := fmt.Appendf(nil, "P6 %d %d 65535\n", width, height)
	for z := range height {
		for x := range width {
			for channel := range 3 {
				level := 9000*channel + 31000*x/width + 15000*z*z/height/height + x*z*977%1009
				if x < width/2 && z < height/3 {
					level = 20000
				}
				data = binary.BigEndian.AppendUint16(data, uint16(level))
			}
		}
	}
	return Save(t, "source.ppm", data)
}

// Convert has ImageMagick write source anew. The last word of recipe is the format.
func Convert(t testing.TB, source, recipe string) []byte {
	t.Helper()
	words := strings.Fields(recipe)
	path := filepath.Join(t.TempDir(), "converted")
	words[len(words)-1] += ":" + path
	Magick(t, append([]string{source}, words...)...)
	return Load(t, path)
}

// Values returns every sample, row by row. Rows are asked for in two pieces, as the importer may.
func Values(r *raster.Raster) []float64 {
	values := make([]float64, r.Size.X*r.Size.Y)
	for z := range r.Size.Y {
		row, cut := values[z*r.Size.X:][:r.Size.X], (r.Size.X+2)/3
		r.Row(row[:cut], 0, z)
		r.Row(row[cut:], cut, z)
	}
	return values
}

// Compare reports the first sample of r that is further than tolerance from want.
func Compare(t testing.TB, r *raster.Raster, want []float64, tolerance float64) {
	t.Helper()
	got := Values(r)
	if len(got) != len(want) {
		t.Fatalf("%s: got %v samples, want %d", r.Description, r.Size, len(want))
	}
	for i := range got {
		if math.Abs(got[i]-want[i]) > tolerance || math.IsNaN(got[i]) != math.IsNaN(want[i]) {
			t.Fatalf("%s: sample (%d, %d) is %g, want %g", r.Description, i%r.Size.X, i/r.Size.X, got[i], want[i])
		}
	}
}

// Must decodes a valid file.
func (d Decoder) Must(t testing.TB, data []byte) *raster.Raster {
	t.Helper()
	result, err := d(t.Context(), data, raster.Options{})
	meshtest.Must(t, err)
	return result
}

// MatchMagick compares every sample with the average of the channels that ImageMagick reads
// as format, to within some 16-bit levels.
func (d Decoder) MatchMagick(t testing.TB, data []byte, format string, levels float64) {
	t.Helper()
	result := d.Must(t, data)
	ppm := Magick(t, format+":"+Save(t, "picture", data)+"[0]", "-auto-orient", "-alpha", "off", "-set", "colorspace", "sRGB",
		"-strip", "-depth", "16", "ppm:-")
	rgb, ok := bytes.CutPrefix(ppm, fmt.Appendf(nil, "P6\n%d %d\n65535\n", result.Size.X, result.Size.Y))
	if !ok {
		t.Fatalf("got %v samples, but ImageMagick has %.20q", result.Size, ppm)
	}
	want := make([]float64, len(rgb)/6)
	for i := range len(rgb) / 2 {
		want[i/3] += float64(binary.BigEndian.Uint16(rgb[2*i:])) / (3 * 65535)
	}
	Compare(t, result, want, (levels+0.001)/65535)
}

// MatchRecipes checks what each recipe for [Convert] makes against ImageMagick's own reading.
func (d Decoder) MatchRecipes(t *testing.T, levels float64, recipes ...string) {
	source := Source(t, 37, 21)
	for _, recipe := range recipes {
		t.Run(recipe, func(t *testing.T) {
			d.MatchMagick(t, Convert(t, source, recipe), recipe[strings.LastIndex(recipe, " ")+1:], levels)
		})
	}
}

// Samples returns a tiny file for each recipe for [Convert].
func Samples(t testing.TB, recipes ...string) (files [][]byte) {
	source := Source(t, 9, 6)
	for _, recipe := range recipes {
		files = append(files, Convert(t, source, recipe))
	}
	return files
}

// Refuses checks that data gets an error with cause in it.
func (d Decoder) Refuses(t testing.TB, data []byte, cause string) {
	t.Helper()
	if _, err := d(t.Context(), data, raster.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%.24q gave %v, want %q", data, err, cause)
	}
}

// CutShort checks that every start of each file is refused, or lacks nothing that matters.
func (d Decoder) CutShort(t testing.TB, files ...[]byte) {
	t.Helper()
	for _, data := range files {
		whole := d.Must(t, data)
		for length := range len(data) {
			cut, err := d(t.Context(), data[:length:length], raster.Options{})
			if err == nil && (!slices.Equal(Values(cut), Values(whole)) || cut.Spacing != whole.Spacing || cut.Scale != whole.Scale) {
				t.Fatalf("%s: %d of %d bytes gave another terrain", whole.Description, length, len(data))
			}
		}
	}
}

// Fuzz checks that any bytes give either one line of error or rows that can be read.
func (d Decoder) Fuzz(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := d(t.Context(), slices.Clip(data), raster.Options{MaxSamples: 1 << 14})
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("several lines: %v", err)
			}
			return
		}
		for _, v := range Values(result) {
			if !result.Metres && !result.Unitless && !(v >= 0 && v <= 1) {
				t.Fatalf("%s has a level of %g", result.Description, v)
			}
		}
	})
}
