package heightmap_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap"
	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// publicFile is a row of the index of public heightmaps.
type publicFile struct{ name, path, details, extremes string }

// publicPNGs returns PngSuite and some real heightmaps.
func publicPNGs(t *testing.T) []publicFile {
	index := meshtest.SharedHeightmap(t, "index.tsv")
	text, err := os.ReadFile(index)
	meshtest.Must(t, err)
	var files []publicFile
	for line := range strings.Lines(string(text)) {
		if row := strings.Split(strings.TrimSpace(line), "\t"); strings.HasSuffix(row[0], ".png") {
			files = append(files, publicFile{row[0], filepath.Join(filepath.Dir(index), row[0]), row[6], row[7]})
		}
	}
	if len(files) < 60 {
		t.Fatalf("the index lists only %d PNG files", len(files))
	}
	return files
}

func read(t testing.TB, path string, options heightmap.Options) *heightmap.Heightmap {
	t.Helper()
	result, err := heightmap.Read(t.Context(), path, options)
	meshtest.Must(t, err)
	return result
}

func TestPublicFilesMatchTheirIndex(t *testing.T) {
	header := regexp.MustCompile(`^PNG (\d+x\d+) (\S+) (\d+)-bit`)
	kinds := map[string]string{"grey": "grey", "grey+alpha": "grey with alpha", "RGB": "RGB", "RGBA": "RGBA", "paletted": "palette"}
	for _, file := range publicPNGs(t) {
		want := header.FindStringSubmatch(file.details)
		result := read(t, file.path, levels)
		size := result.Heights.Size()
		if fmt.Sprintf("%dx%d", size.X, size.Y) != want[1] || result.Description != "PNG, "+want[3]+"-bit "+kinds[want[2]] {
			t.Errorf("%s: got %v %q for %q", file.name, size, result.Description, file.details)
		}
		warned := slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.Contains(w, "channels differ") })
		if want[2] != "paletted" && warned != strings.Contains(file.details, "channels differ") {
			t.Errorf("%s: warnings are %q for %q", file.name, result.Warnings, file.details)
		}
		// The index has this file's bytes swapped, as GDAL reads them; ImageMagick checks it instead.
		if !strings.HasPrefix(want[2], "grey") || file.name == "pngsuite/basi4a16.png" {
			continue
		}
		var bits, low, high int
		_, err := fmt.Sscanf(want[3]+" "+strings.TrimPrefix(file.extremes, "grey "), "%d %d..%d", &bits, &low, &high)
		meshtest.Must(t, err)
		step := 65535 / (1<<bits - 1)
		if got := mesh.NewSurface(result.Heights, result.Spacing).Range(); got != (mesh.Range{Low: float64(low * step), High: float64(high * step)}) {
			t.Errorf("%s: levels span %v, want %s in %d bits", file.name, got, file.extremes, bits)
		}
	}
}

// compareWithMagick checks every sample against ImageMagick's pixels, to within some 16-bit levels.
func compareWithMagick(t *testing.T, path string, tolerance float64, prepare ...string) {
	t.Helper()
	rgb := pixeltest.Magick(t, slices.Concat([]string{path}, prepare, []string{"-depth", "16", "-endian", "MSB", "rgb:-"})...)
	heights := samples(t, read(t, path, levels))
	if len(rgb) != 6*len(heights) {
		t.Fatalf("%s: %d samples, but ImageMagick has %d", path, len(heights), len(rgb)/6)
	}
	for i, got := range heights {
		want := 0.0
		for channel := range 3 {
			want += float64(binary.BigEndian.Uint16(rgb[6*i+2*channel:])) / 3
		}
		if math.Abs(float64(got)-want) > tolerance {
			t.Errorf("%s: sample %d is %g, want %g", path, i, got, want)
			return
		}
	}
}

func TestPublicFilesMatchImageMagick(t *testing.T) {
	for _, file := range publicPNGs(t) {
		compareWithMagick(t, file.path, 0.01, "-set", "colorspace", "sRGB") // stored values, whatever the gamma
	}
}

func TestJPEGMatchesImageMagick(t *testing.T) {
	for name, args := range map[string][]string{
		"grey":        {"-colorspace", "Gray"},
		"colour":      {"-sampling-factor", "1x1"},
		"subsampled":  {"-sampling-factor", "2x2"},
		"progressive": {"-interlace", "Plane"},
		"CMYK":        {"-colorspace", "CMYK"},
	} {
		path := filepath.Join(t.TempDir(), name+".jpg")
		pixeltest.Magick(t, slices.Concat([]string{"-size", "75x131", "radial-gradient:#d0c0b0-#203040"}, args, []string{path})...)
		compareWithMagick(t, path, 3*257, "-colorspace", "sRGB") // JPEG decoders may round differently
	}
}

func TestImageMagickReadsOurPNG(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.png")
	surface := mesh.NewSurface(meshtest.Rough(t, 700, 500, 1), mesh.Spacing{X: 1, Z: 1})
	_, err := heightmap.Write(t.Context(), path, surface, heightmap.WriteOptions{})
	meshtest.Must(t, err)
	compareWithMagick(t, path, 0.01)
}
