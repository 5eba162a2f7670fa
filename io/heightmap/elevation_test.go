package heightmap_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func translate(t testing.TB, from, to string, args ...string) string {
	t.Helper()
	meshtest.Program(t, "gdal_translate", slices.Concat([]string{"-q"}, args, []string{from, to})...)
	return to
}

// requireGDALsHeights compares every sample that is not a void, and the number of voids.
func requireGDALsHeights(t *testing.T, path string) *heightmap.Heightmap {
	t.Helper()
	data, err := os.ReadFile(translate(t, path, filepath.Join(t.TempDir(), "floats"), "-of", "ENVI", "-ot", "Float32", "-unscale"))
	meshtest.Must(t, err)
	h := read(t, path, heightmap.Options{})
	heights, voids := samples(t, h), 0
	if len(data) != 4*len(heights) {
		t.Fatalf("%s: %d samples, but GDAL has %d", path, len(heights), len(data)/4)
	}
	for i, got := range heights {
		want := float64(math.Float32frombits(binary.NativeEndian.Uint32(data[4*i:])))
		if !(want > -9999) {
			voids++
		} else if math.Abs(float64(got)-want) > 1e-3 {
			t.Fatalf("%s: sample %d is %g, but GDAL has %g", path, i, got, want)
		}
	}
	if h.Voids != voids || !h.RealHeights {
		t.Errorf("%s: %d voids, but GDAL has %d; real heights: %v", path, h.Voids, voids, h.RealHeights)
	}
	return h
}

func requireSpacing(t *testing.T, name string, got, want mesh.Spacing) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-3, 0)); diff != "" {
		t.Errorf("%s: %s", name, diff)
	}
}

func TestPublicElevationModelsMatchGDAL(t *testing.T) {
	for name, spacing := range map[string]mesh.Spacing{
		"crater_0513.bt": {X: 20.14291, Z: 27.25146}, "n43e042.hgt": {X: 67.40, Z: 92.59}, "assimp_realistic_257.ter": {X: 30, Z: 30},
		"landlab_hugo_site.asc": {X: 10, Z: 10}, "landlab_srtm_colorado_geographic.asc": {X: 71.01, Z: 92.53},
	} {
		requireSpacing(t, name, requireGDALsHeights(t, meshtest.SharedHeightmap(t, name)).Spacing, spacing)
	}
}

func TestWhatGDALWrites(t *testing.T) {
	source := meshtest.SharedHeightmap(t, "landlab_hugo_site.asc") // 76 x 55, with voids
	ten, feet, degrees := mesh.Spacing{X: 10, Z: 10}, mesh.Spacing{X: 3.048, Z: 3.048}, mesh.Spacing{X: 55.8, Z: 111.4}
	const atSixty = " -a_ullr 10 60.0275 10.076 59.9725"
	for args, spacing := range map[string]mesh.Spacing{
		"BT -ot Int16": ten, "BT -ot Int32": ten, "BT -ot Float32": ten, "BT -a_srs EPSG:32633": ten,
		"BT -a_srs EPSG:2263": feet, "BT -a_srs EPSG:4326" + atSixty: degrees, "BT" + atSixty: degrees,
		"AAIGrid -ot Float32 -co DECIMAL_PRECISION=2": ten, "AAIGrid -ot Float64 -co SIGNIFICANT_DIGITS=17": ten,
		"AAIGrid -a_nodata none": ten, "AAIGrid -a_ullr 0 1100 760 0": {X: 10, Z: 20}, "AAIGrid -a_srs EPSG:2263": feet,
		"AAIGrid -a_srs EPSG:4326" + atSixty: degrees, "AAIGrid -a_srs EPSG:3857 -a_ullr 0 8400013 760 8399463": {X: 5, Z: 5},
	} {
		path := translate(t, source, filepath.Join(t.TempDir(), "grid.dat"), strings.Fields("-of "+args)...)
		requireSpacing(t, args, requireGDALsHeights(t, path).Spacing, spacing)
	}
	path := translate(t, meshtest.SharedHeightmap(t, "crater_0513.bt"), filepath.Join(t.TempDir(), "crater.ter"), strings.Fields(
		"-of Terragen -srcwin 0 0 90 60 -a_ullr 0 1200 1800 0 -co MINUSERPIXELVALUE=1500 -co MAXUSERPIXELVALUE=2500")...)
	requireGDALsHeights(t, path)
}

func TestSRTMIsKnownWithoutItsName(t *testing.T) {
	original := meshtest.SharedHeightmap(t, "n43e042.hgt")
	data, err := os.ReadFile(original)
	meshtest.Must(t, err)
	if h := decode(t, data, heightmap.Options{}); !h.Heights.Equal(read(t, original, heightmap.Options{}).Heights) || !says(h.Assumed, "equator") {
		t.Errorf("got %q, %q", h.Description, h.Assumed)
	}
	requireError(t, save(t, t.TempDir(), "N43E042.hgt", data[:2*1201*700]), heightmap.Options{}, "cut short")
}

// Other tests compare these files at every sample; this one leaves none of them out.
func TestEveryFileInTheIndex(t *testing.T) {
	index := meshtest.SharedHeightmap(t, "index.tsv")
	text, err := os.ReadFile(index)
	meshtest.Must(t, err)
	sizes, spans := regexp.MustCompile(`\d+x\d+`), regexp.MustCompile(`(-?\d+(?:\.\d+)?)\.\.(-?\d+(?:\.\d+)?)`)
	// For these the index gives stored values, or another channel's, last.
	given := map[string]string{"assimp_realistic_257.ter": "-78.9871..874.5314", "urho3d_flat_rgba8_129.tga": "0..0"}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		row := strings.Split(line, "\t")
		name, details, extremes := row[0], row[6], row[7]
		h := read(t, filepath.Join(filepath.Dir(index), name), heightmap.Options{})
		if h.Suggested != "" {
			h = read(t, h.Files[0], heightmap.Options{Reading: heightmap.Reading{Encoding: h.Suggested}})
		}
		if size := h.Heights.Size(); fmt.Sprintf("%dx%d", size.X, size.Y) != sizes.FindString(details) {
			t.Errorf("%s: got %v for %q", name, size, details)
		}
		if strings.HasPrefix(name, "pngsuite/") || strings.Contains(details, "not pure grey") {
			continue // the index gives each channel's extremes, not those of their mean
		}
		all := spans.FindAllStringSubmatch(extremes+" "+given[name], -1)
		var low, high float64
		_, err := fmt.Sscan(all[len(all)-1][1]+" "+all[len(all)-1][2], &low, &high)
		meshtest.Must(t, err)
		got := mesh.NewSurface(h.Heights, h.Spacing).Range()
		if !h.RealHeights {
			white := 1.0
			if h.Step > 0 {
				white = h.Range.Span() / h.Step
			}
			got = mesh.Range{Low: got.Low / h.Range.High * white, High: got.High / h.Range.High * white}
		}
		if diff := cmp.Diff(mesh.Range{Low: low, High: high}, got, cmpopts.EquateApprox(1e-5, 1e-4)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestNoData(t *testing.T) {
	grid := func(key, void string) []byte {
		return []byte("ncols 3\nnrows 3\ncellsize 1\n" + key + "\n1 2 3\n2 " + void + " 4\n3 4 5\n")
	}
	tests := []struct {
		key, middle string
		given       *float64
		want        float32
	}{
		{"nodata_value 0", "0", nil, 3}, {"", "nan", nil, 3}, {"", "-9999", nil, 3}, {"nodata_value 0", "-32768", nil, 3},
		{"", "-3.4028235e38", nil, 3}, {"", "77", new(77.0), 3},
		{"", "-9998", nil, -9998}, {"", "-9999", new(77.0), -9999}, {"nodata_value 0", "0", new(77.0), 0},
	}
	for _, test := range tests {
		h := decode(t, grid(test.key, test.middle), heightmap.Options{Reading: heightmap.Reading{NoData: test.given}})
		if got := h.Heights.At(1, 1); got != test.want || (h.Voids == 1) != (got == 3) || h.Range != (mesh.Range{Low: float64(min(got, 1)), High: 5}) {
			t.Errorf("%+v: got %g in %v, with %d voids", test, got, h.Range, h.Voids)
		}
	}
	if h := decode(t, []byte("ncols 2\nnrows 2\n-9999 -9900 -9800 -9700\n"), heightmap.Options{}); h.Voids != 0 {
		t.Error("the floor of a trench was taken for a void")
	}
	picture := &image.Gray{Pix: []byte{9, 9, 255, 9}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	if h := decode(t, encodePNG(t, picture), heightmap.Options{Reading: heightmap.Reading{NoData: new(255.0)}}); h.Heights.At(0, 1) != h.Heights.At(0, 0) {
		t.Error("white was not filled")
	}
	requireError(t, save(t, t.TempDir(), "sea.asc", []byte("ncols 2\nnrows 2\n-9999 -9999 -9999 -9999\n")), heightmap.Options{}, "every sample is no-data")
}

func TestAVoidIsFoundBelowGroundThatHoldsAnotherSuspect(t *testing.T) {
	h := decode(t, []byte("ncols 3\nnrows 2\n-9999 -10400 -9000\n-10000 -32768 -9500\n"), heightmap.Options{})
	if h.Voids != 1 || h.Range != (mesh.Range{Low: -10400, High: -9000}) || h.Heights.At(0, 0) != -9999 || !says(h.Assumed, "-32768 lies") {
		t.Errorf("got %d voids in %v: %q", h.Voids, h.Range, h.Assumed)
	}
}

func TestLevelsAreCountedFromTheFilesOwnWhite(t *testing.T) {
	options := heightmap.Options{Range: &mesh.Range{High: 500}, Reading: heightmap.Reading{NoData: new(1000.0)}}
	if h := decode(t, []byte("P2 2 2 1000\n10 10 1000 10\n"), options); h.Voids != 1 || h.Heights.At(0, 1) != 5 || h.Step != 0.5 {
		t.Errorf("got %v with %d voids and a step of %g", samples(t, h), h.Voids, h.Step)
	}
}

func TestOptionsOverrideRealHeightsAndSpacing(t *testing.T) {
	h := decode(t, []byte("ncols 3\nnrows 2\ndx 10\ndy 40\n100 150 200 100 100 300\n"), heightmap.Options{Range: &mesh.Range{High: 20}, WorldSize: 4})
	if got := samples(t, h); !slices.Equal(got, []float32{0, 5, 10, 0, 0, 20}) || h.Spacing != (mesh.Spacing{X: 1, Z: 4}) || h.Step != 0.1 {
		t.Errorf("got %v, %v, a step of %g", got, h.Spacing, h.Step)
	}
}

// BenchmarkRead loads the file that BENCH_READ names, or else the benchmark terrain in each format that we write.
func TestMinIsWhiteTurnsOverLevelsButNotMetres(t *testing.T) {
	floats := func(heights ...float32) string {
		dir := t.TempDir()
		field := meshtest.Field(t, 2, 2, func(x, z int) float32 { return heights[2*z+x] })
		_, err := heightmap.Write(t.Context(), filepath.Join(dir, "a.tif"), mesh.NewSurface(field, metre), heightmap.WriteOptions{})
		meshtest.Must(t, err)
		return translate(t, filepath.Join(dir, "a.tif"), filepath.Join(dir, "b.tif"),
			"-co", "PROFILE=BASELINE", "-co", "PHOTOMETRIC=MINISWHITE", "--config", "GDAL_PAM_ENABLED", "NO")
	}
	requireGDALsHeights(t, floats(120, 340.5, -9999, 900))
	if got := samples(t, read(t, floats(0, 10, 20, 40), heightmap.Options{Range: &mesh.Range{High: 0.5}})); !slices.Equal(got, []float32{0, 5, 10, 20}) {
		t.Errorf("scaled metres are %v", got)
	}
	for _, options := range []heightmap.Options{{Range: &mesh.Range{Low: 100, High: 200}}, {}} {
		h := read(t, floats(0, 0.25, 1, -9999), options)
		want := []float32{float32(h.Range.High), float32(h.Range.Low + 0.75*h.Range.Span()), float32(h.Range.Low)}
		if got := samples(t, h); !slices.Equal(got[:3], want) || h.Voids != 1 || !says(h.Assumed, "0 for white") {
			t.Errorf("levels are %v, want %v; %d voids: %q", got, want, h.Voids, h.Assumed)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	run := func(b *testing.B, path string) {
		b.ReportAllocs()
		for b.Loop() {
			read(b, path, heightmap.Options{})
		}
	}
	if path := os.Getenv("BENCH_READ"); path != "" {
		run(b, path)
		return
	}
	surface := meshtest.Benchmark(b)
	for _, kind := range []string{"png", "tif", "exr", "r16", "bt"} {
		b.Run(kind, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "terrain."+kind)
			_, err := heightmap.Write(b.Context(), path, surface, heightmap.WriteOptions{})
			meshtest.Must(b, err)
			run(b, path)
		})
	}
}
