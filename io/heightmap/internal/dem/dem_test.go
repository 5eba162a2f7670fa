package dem_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"terrain-editor/io/heightmap/internal/dem"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

type decoder func(context.Context, []byte, raster.Options) (*raster.Raster, error)

// pack joins strings and numbers of fixed size, little-endian.
func pack(parts ...any) []byte {
	var data bytes.Buffer
	for _, part := range parts {
		if text, ok := part.(string); ok {
			part = []byte(text)
		}
		if err := binary.Write(&data, binary.LittleEndian, part); err != nil {
			panic(err)
		}
	}
	return data.Bytes()
}

// bt returns a file of 3 x 2 samples.
func bt(version string, samples any, fields ...any) []byte {
	header := pack(append([]any{"binterr" + version, []int32{3, 2}}, fields...)...)
	return pack(header, make([]byte, 256-len(header)), samples)
}

var (
	columns = []int16{4, 1, 5, 2, 6, -3} // of want, south to north
	floats  = []float32{4, 1, 5, 2, 6, -3}
	want    = []float64{1, 2, -3, 4, 5, 6}
	edges   = []float64{1000, 1030, 2000, 2040}
	bt13    = bt("1.3", columns, []int16{2, 0, 2, 0, 0}, edges, int16(0), float32(0.5))
	ter     = pack("TERRAGENTERRAIN SIZE", int32(1), "XPTS", int32(3), "YPTS", int32(2), "SCAL", []float32{10, 20, 8},
		"CRAD", float32(6370), "ALTW", []int16{8192, 1, -4, -3, -2, -7, -6, -11})
)

const (
	header = "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 2.5\n"
	ascii  = header + "1 2.5 -3\n4 5.25 60\n"
)

func metres(r *raster.Raster) []float64 {
	heights := make([]float64, r.Size.X*r.Size.Y)
	for z := range r.Size.Y {
		row := heights[z*r.Size.X:][:r.Size.X]
		r.Row(row[:1], 0, z)
		r.Row(row[1:], 1, z)
	}
	for i := range heights {
		if r.Scale != 0 {
			heights[i] *= r.Scale
		}
	}
	return heights
}

func TestBinaryLayouts(t *testing.T) {
	plain := mesh.Spacing{X: 10, Z: 20}
	tests := map[string]struct {
		decode  decoder
		data    []byte
		heights []float64
		spacing mesh.Spacing
	}{
		"1.0":        {dem.DecodeBT, bt("1.0", floats, int32(4), []int16{1, 10}, []float32{1000, 1030, 2000, 2040}, int16(1)), want, plain},
		"1.0, short": {dem.DecodeBT, bt("1.0", columns, int32(2), []int16{1, 10}, []float32{1000, 1030, 2000, 2040}), want, plain},
		"1.1":        {dem.DecodeBT, bt("1.1", floats, []int16{4, 1, 1, 10, 0}, edges), want, plain},
		"1.2, degrees": {dem.DecodeBT, bt("1.2", []int32{4, 1, 5, 2, 6, -3}, []int16{4, 0, 0, 0, 0}, []float64{7, 10, 59, 61}, int16(0), float32(9)),
			want, mesh.Spacing{X: 55800, Z: 111412}},
		"1.3, feet": {dem.DecodeBT, bt13, []float64{0.5, 1, -1.5, 2, 2.5, 3}, mesh.Spacing{X: 3.048, Z: 6.096}},
		"Terragen":  {dem.DecodeTerragen, ter, want, plain},
	}
	for name, test := range tests {
		r, err := test.decode(t.Context(), test.data, raster.Options{})
		meshtest.Must(t, err)
		if diff := cmp.Diff(test.heights, metres(r)) + cmp.Diff(test.spacing, r.Spacing, cmpopts.EquateApprox(1e-5, 0)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(ascii) }
	for name, text := range map[string]string{
		"plain": ascii, "CRLF": swap("\n", "\r\n"), "CR": swap("\n", "\r"), "mark": "\ufeff" + ascii, "tabs": swap(" ", "\t"),
		"blank lines": swap("\n", "\n \n"), "comments": "# 3 hills\nSurvey of 2020\n" + swap("\n4", " # north\n// south\n4"),
		"capitals": strings.ToUpper(ascii), "decimal commas": swap(".", ","), "commas": swap(" ", ","), "commas and spaces": swap(" ", ", "),
		"semicolons": swap(" ", ";", ".", ","), "padded": swap(" ", ",", "\n", ",,\n"), "one line": header + "1 2.5 -3 4 5.25 60",
		"centres": swap("corner", "center"), "dx": swap("cellsize 2.5", "dy 2.5\ndx 2.5"), "exponents": swap("2.5", "+25E-1"),
		"another order": "cellsize 2.5\n" + swap("cellsize 2.5\n", "nodata_value null\n"),
		"UTF-16":        string(pack(utf16.Encode([]rune("\ufeff" + ascii)))),
	} {
		r, err := dem.DecodeASCII(t.Context(), []byte(text), raster.Options{})
		if err != nil || !dem.IsASCII([]byte(text)) {
			t.Errorf("%s: not recognised, or %v", name, err)
		} else if !slices.Equal(metres(r), []float64{1, 2.5, -3, 4, 5.25, 60}) || r.Spacing != (mesh.Spacing{X: 2.5, Z: 2.5}) {
			t.Errorf("%s: got %v, %v", name, metres(r), r.Spacing)
		}
	}
}

func TestFaultsInTextAreNamed(t *testing.T) {
	for text, cause := range map[string]string{
		header + "1 2 3\n4 five 6\n":              `line 7 of the ESRI ASCII grid has "five"`,
		header + "1 2 3\n4 1,234.5 6\n":           "line 7",
		header + "1 2 3\n4 5 6\n7 8 9\n":          "correct ncols and nrows",
		header + "1.0 2.0 3.0\n4.0 5.0\n":         "5 of the 3 x 2",
		header + "ncols 2\n1 2 3\n4 5 6\n":        "second time",
		"ncols 3\ncellsize 1\n1 2 3\n":            "nrows",
		"ncols 16000\nnrows 16000\n1 2 3\n":       "cannot hold",
		"ncols 60000\nnrows 60000\n1 2 3\n":       "--max-samples",
		"ncols 2\nnrows 2\ncellsize x\n1 2 3 4\n": "line 3",
	} {
		if _, err := dem.DecodeASCII(t.Context(), []byte(text), raster.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %q", text, err, cause)
		}
	}
}

func TestCommasThatMaySeparateThousandsAreNamed(t *testing.T) {
	for heights, doubtful := range map[string]bool{
		"987 1,002 1,234\n990 999 -1,250\n": true, "1,500 2,25 3\n4 5 6\n": false, "1,500 0,250 3\n4 5 6\n": false,
		"1,500 1002,250 3\n4 5 6\n": false, "100,200,300\n400,500,600\n": false, "1 2 3 # 1,000 m\n4 5 6\n": false,
	} {
		r, err := dem.DecodeASCII(t.Context(), []byte(header+heights), raster.Options{})
		meshtest.Must(t, err)
		if strings.Contains(strings.Join(r.Warnings, ""), `line 6 has "1,002"`) != doubtful || len(r.Warnings) > 0 != doubtful {
			t.Errorf("%q gave %q", heights, r.Warnings)
		}
	}
}

func TestAGridWithoutACellSizeIsNotInDegrees(t *testing.T) {
	r, err := dem.DecodeASCII(t.Context(), []byte("ncols 2\nnrows 2\n1 2 3 4\n"), raster.Options{})
	meshtest.Must(t, err)
	if notes := strings.Join(r.Assumed, ""); strings.Contains(notes, "latitude") || r.Spacing != (mesh.Spacing{}) {
		t.Errorf("got %v, %q", r.Spacing, r.Assumed)
	}
}

func TestANameInAProjectionIsNoKeyword(t *testing.T) {
	const prj = `COMPD_CS["Long Island + Vertical datum",PROJCS["a",UNIT["foot",0.3048]],VERT_CS["b",UNIT["metre",1]]]`
	r, err := dem.DecodeASCII(t.Context(), []byte(ascii), raster.Options{Beside: func(string) []byte { return []byte(prj) }})
	meshtest.Must(t, err)
	if r.Spacing.X != 2.5*raster.Foot || metres(r)[0] != 1 {
		t.Errorf("got %v, %v", r.Spacing, metres(r))
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	for data, decode := range map[string]decoder{string(bt13): dem.DecodeBT, string(ter): dem.DecodeTerragen, ascii: dem.DecodeASCII} {
		for length := range len(strings.TrimSuffix(data, "\n")) {
			r, err := decode(t.Context(), []byte(data[:length]), raster.Options{})
			// Text cut within its last number is still a whole grid, so that can only be a warning.
			if err == nil && (data != ascii || length != len(ascii)-2 || len(r.Warnings) == 0) {
				t.Errorf("%d of %d bytes of %q were accepted", length, len(data), data[:7])
			}
		}
	}
	tile := make([]byte, 2*1201*1201)
	for length := range len(tile) + 1 {
		if _, ok := dem.SRTMSize(length); ok != (length == len(tile)) {
			t.Fatalf("an SRTM tile of %d bytes: %v", length, ok)
		}
	}
}

func TestSRTMNamesGiveThePlace(t *testing.T) {
	for name, corner := range map[string]image.Point{"N37W123.hgt": {-123, 37}, "s60e005.SRTMGL3.HGT": {5, -60}, "N90W123.hgt": {}} {
		r, err := dem.DecodeSRTM(make([]byte, 2*1201*1201), raster.Options{Name: name})
		meshtest.Must(t, err)
		got, _ := dem.SRTMCorner(name)
		if narrowing := math.Cos((float64(corner.Y) + 0.5) * math.Pi / 180); got != corner || math.Abs(r.Spacing.X/r.Spacing.Z-narrowing) > 0.007 {
			t.Errorf("%s: got %v and %v", name, got, r.Spacing)
		}
	}
}

// fuzz reads every sample of what decode accepts, with the second input as the .prj file and the name.
func fuzz(f *testing.F, decode decoder, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed, `PROJCS["N10E010",UNIT["Foot",0.3048]],VERTCS[UNIT["Meter",1]]`)
	}
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		r, err := decode(t.Context(), data, raster.Options{Name: text, Beside: func(string) []byte { return []byte(text) }})
		if err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("the error %q is not one line", err)
		} else if err == nil && len(metres(r)) > len(data) {
			t.Errorf("%d bytes gave %v samples", len(data), r.Size)
		}
	})
}

func FuzzBT(f *testing.F)       { fuzz(f, dem.DecodeBT, bt13) }
func FuzzTerragen(f *testing.F) { fuzz(f, dem.DecodeTerragen, ter) }

func FuzzASCII(f *testing.F) {
	fuzz(f, dem.DecodeASCII, []byte(ascii), []byte("#\r\nNCOLS,2\rnrows,2\ndx 0,001\nnodata_value nan\n1,2\n3,4"))
}

func FuzzSRTM(f *testing.F) {
	tile := make([]byte, 2*1201*1201)
	f.Add("N37W123.hgt", []byte{0x80, 0}, len(tile))
	f.Fuzz(func(t *testing.T, name string, start []byte, length int) {
		copy(tile, start)
		r, err := dem.DecodeSRTM(tile[:max(0, min(length, len(tile)))], raster.Options{Name: name})
		if err != nil {
			return
		}
		r.Row(make([]float64, r.Size.X), 0, 0)
		meshtest.Must(t, r.Spacing.Check())
	})
}
