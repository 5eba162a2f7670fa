package tiff_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/io/heightmap/internal/tiff"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var decoder = pixeltest.Decoder(tiff.Decode)

// translate has GDAL write source anew. Words like KEY=VALUE are creation options.
func translate(t *testing.T, source, options string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out")
	args := []string{"-q", "-of", "GTiff"}
	for word := range strings.FieldsSeq(options) {
		if strings.Contains(word, "=") {
			args = append(args, "-co")
		}
		args = append(args, word)
	}
	meshtest.Program(t, "gdal_translate", append(args, source, path)...)
	return path
}

// gdalValues returns the first band as GDAL reads it.
func gdalValues(t *testing.T, path string) []float64 {
	raw := pixeltest.Load(t, translate(t, path, "-of ENVI -ot Float64 -b 1"))
	values := make([]float64, len(raw)/8)
	meshtest.Must(t, binary.Read(bytes.NewReader(raw), binary.NativeEndian, values))
	return values
}

func TestPublicFiles(t *testing.T) {
	for name, want := range map[string]struct {
		low, high float64
		voids     int
		spacing   mesh.Spacing
	}{
		"srtm_gabon_int16_utm_nodata.tif":            {1, 1005, 112, mesh.Spacing{X: 92.45, Z: 92.45}},
		"usgs_3dep_f32_lzw_pred3_tiled.tiff":         {-1.92874, 61.99472, 0, mesh.Spacing{}},
		"commons_synthetic_int16_deflate_pred2.tiff": {-49, 49, 0, mesh.Spacing{}},
		"gazebo_dem_f32_geographic_129.tif":          {65.35829, 318.4411, 0, mesh.Spacing{X: 24.4, Z: 30.83}},
		"gazebo_dem_f32_undeclared_voids_33.tif":     {-32768, 1909, 0, mesh.Spacing{X: 2682, Z: 3366}},
	} {
		t.Run(name, func(t *testing.T) {
			path := meshtest.SharedHeightmap(t, name)
			got := decoder.Must(t, pixeltest.Load(t, path))
			values := slices.DeleteFunc(pixeltest.Values(got), func(v float64) bool { return got.NoData != nil && v == *got.NoData })
			voids := got.Size.X*got.Size.Y - len(values)
			if low, high := slices.Min(values), slices.Max(values); math.Abs(low-want.low)+math.Abs(high-want.high) > 1e-3 || voids != want.voids {
				t.Errorf("got %g..%g with %d voids, want %+v", low, high, voids, want)
			}
			checkSpacing(t, got, want.spacing)
			pixeltest.Compare(t, got, gdalValues(t, path), 0)
		})
	}
}

func checkSpacing(t *testing.T, got *raster.Raster, want mesh.Spacing) {
	t.Helper()
	if math.Abs(got.Spacing.X-want.X) > want.X/500 || math.Abs(got.Spacing.Z-want.Z) > want.Z/500 {
		t.Errorf("the spacing is %v, want %v: %q", got.Spacing, want, got.Assumed)
	}
}

const (
	placed = " -a_srs EPSG:32632 -a_ullr 0 90 150 0"
	tiles  = " TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=16"
	signed = " -scale 0 65535 -900.5 3000"
)

func TestElevationMatchesGDAL(t *testing.T) {
	source := pixeltest.Source(t, 150, 90)
	for _, options := range []string{
		"-b 1 -ot Byte -scale COMPRESS=LZW PREDICTOR=2",
		"-b 1 -ot UInt16 COMPRESS=PACKBITS ENDIANNESS=BIG",
		"-b 1 -ot UInt16 -scale 0 65535 0 4095 NBITS=12 COMPRESS=LZW" + tiles,
		"-b 1 -ot UInt16 -scale 0 65535 0 2047 NBITS=11 ENDIANNESS=BIG",
		"-b 1 -ot Int16 COMPRESS=DEFLATE PREDICTOR=2 ENDIANNESS=BIG BLOCKYSIZE=7" + signed,
		"-b 1 -ot Int32 COMPRESS=ZSTD PREDICTOR=2 BIGTIFF=YES" + signed + tiles,
		"-b 1 -ot Int16 COMPRESS=LZMA" + signed + tiles,
		"-b 1 -ot Float32 COMPRESS=LZMA LZMA_PRESET=9 ENDIANNESS=BIG" + signed,
		"-b 1 -ot Byte -scale 0 50000 0 1 NBITS=1 COMPRESS=CCITTFAX3",
		"-b 1 -ot Byte -scale 0 50000 0 1 NBITS=1 COMPRESS=CCITTFAX4" + tiles,
		"-b 1 -ot Float32 COMPRESS=LERC" + signed,
		"-b 1 -ot Float32 COMPRESS=LERC_ZSTD MAX_Z_ERROR=0.01 -a_nodata nan -srcwin -70 -40 200 120" + signed + tiles,
		"-b 1 -ot Float64 COMPRESS=LERC MAX_Z_ERROR=20" + signed,
		"-b 1 -ot Int16 COMPRESS=LERC_DEFLATE ENDIANNESS=BIG" + signed + tiles,
		"-ot UInt16 COMPRESS=LERC PHOTOMETRIC=MINISBLACK INTERLEAVE=PIXEL",
		"-b 1 -ot Int32 COMPRESS=LERC MAX_Z_ERROR=3" + signed,
		"-b 1 -ot Byte -scale COMPRESS=LERC",
		"-ot Byte -scale COMPRESS=LERC PHOTOMETRIC=MINISBLACK INTERLEAVE=PIXEL",
		"-b 1 -b mask -colorinterp_2 alpha -ot Byte -scale_1 0 65535 0 255 -srcwin -9 -9 99 99 COMPRESS=LERC",
		"-b 1 -ot UInt32 NBITS=21",
		"-b 1 -ot UInt32 NBITS=24",
		"-b 1 -ot UInt32 NBITS=24 ENDIANNESS=BIG",
		"-b 1 -ot UInt32 COMPRESS=LZW BLOCKYSIZE=90",
		"-b 1 -ot Int64 COMPRESS=DEFLATE PREDICTOR=2 BIGTIFF=YES ENDIANNESS=BIG" + signed,
		"-b 1 -ot Float32 NBITS=16" + signed,
		"-b 1 -ot Float32 COMPRESS=LZW PREDICTOR=3 BLOCKYSIZE=90" + signed,
		"-b 1 -ot Float32 COMPRESS=ZSTD ZSTD_LEVEL=22 PREDICTOR=2" + signed,
		"-b 1 -ot Float64 COMPRESS=DEFLATE PREDICTOR=3" + signed + tiles,
		"-b 1 -ot Float64 ENDIANNESS=BIG" + signed + tiles,
		"-b 1 -ot Float32 -of COG BLOCKSIZE=128" + signed,
		"-ot Float32 PHOTOMETRIC=MINISBLACK COMPRESS=DEFLATE PREDICTOR=3 INTERLEAVE=PIXEL" + signed,
		"-ot Int16 PHOTOMETRIC=MINISBLACK COMPRESS=LZW PREDICTOR=2 INTERLEAVE=BAND" + signed + tiles,
		"-b 1 -ot Int16 -a_nodata -9999 -srcwin -70 -40 200 120 SPARSE_OK=YES" + signed + tiles,
		"-b 1 -ot Float32 -a_nodata nan -srcwin -70 -40 200 120 SPARSE_OK=YES COMPRESS=DEFLATE" + tiles,
		"-b 1 -srcwin 0 -40 150 120 SPARSE_OK=YES BLOCKYSIZE=8",
	} {
		t.Run(options, func(t *testing.T) {
			path := translate(t, source, options+placed)
			got := decoder.Must(t, pixeltest.Load(t, path))
			pixeltest.Compare(t, got, gdalValues(t, path), 0)
			if !got.Metres || (got.NoData != nil) != strings.Contains(options, "nodata") {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestBigEndianFloatPredictor(t *testing.T) {
	for _, options := range []string{"-b 1 -ot Float32", "-b 1 -ot Float32" + signed, "-b 1 -ot Float64" + signed} {
		plain := translate(t, pixeltest.Source(t, 40, 30), options)
		path := translate(t, plain, "COMPRESS=LZW PREDICTOR=3 ENDIANNESS=BIG")
		pixeltest.Compare(t, decoder.Must(t, pixeltest.Load(t, path)), gdalValues(t, plain), 0)
	}
}

func TestPicturesMatchImageMagick(t *testing.T) {
	const grey, float = "-colorspace Gray ", "-define quantum:format=floating-point "
	recipes := []string{
		"tiff", "-depth 8 -compress LZW tiff", "-compress Zip -define tiff:endian=msb tiff64", "-compress Zstd tiff",
		"-interlace Plane -compress RLE tiff", "-define tiff:tile-geometry=16x16 -interlace Plane -compress LZW tiff",
		"-alpha set -channel A -evaluate set 50% +channel tiff", "-colors 200 -type Palette tiff", "-colors 13 -type Palette -depth 4 tiff",
		"-alpha set -channel A -evaluate set 50% +channel -define tiff:alpha=associated tiff",
		grey + "tiff", grey + "-depth 8 -alpha set tiff", grey + "-depth 4 tiff", grey + "-depth 2 tiff", grey + "-depth 10 tiff",
		"-monochrome -depth 1 -compress None tiff", grey + "-depth 32 tiff",
		grey + "-depth 8 -define quantum:polarity=min-is-white tiff", "-define tiff:fill-order=lsb -compress LZW tiff",
		float + "-depth 32 -compress Zip tiff", float + grey + "-depth 64 -compress LZW tiff", "ptif",
		"-compress LZMA tiff", "-monochrome -compress Group4 tiff", "-monochrome -compress Fax tiff",
	}
	for _, side := range []string{"TopRight", "BottomRight", "BottomLeft", "LeftTop", "RightTop", "RightBottom", "LeftBottom"} {
		recipes = append(recipes, "-orient "+side+" tiff")
	}
	decoder.MatchRecipes(t, 1, recipes...)
}

// Decoders of JPEG round differently, and spread subsampled colour differently.
func TestLossyColoursMatchGDAL(t *testing.T) {
	source := pixeltest.Source(t, 150, 90)
	for _, options := range []string{"-b 1", "-b 1" + tiles, "", "INTERLEAVE=BAND", "PHOTOMETRIC=YCBCR", "PHOTOMETRIC=YCBCR JPEGTABLESMODE=0" + tiles,
		"-b 1 -b 2 -b 3 -b 1 ALPHA=YES PHOTOMETRIC=RGB"} {
		t.Run(options, func(t *testing.T) {
			path := translate(t, source, "-ot Byte -scale 0 65535 0 255 COMPRESS=JPEG "+options)
			want := translate(t, path, "COMPRESS=NONE")
			pixeltest.Compare(t, decoder.Must(t, pixeltest.Load(t, path)), pixeltest.Values(decoder.Must(t, pixeltest.Load(t, want))), 3.0/255)
		})
	}
	for _, recipe := range []string{
		"-colorspace CMYK tiff", "-colorspace CMYK -depth 8 -alpha set tiff", "-colorspace CMYK -depth 8 -compress JPEG -quality 100 tiff",
		"-colorspace YCbCr tiff", "-colorspace YCbCr -depth 8 -compress LZW tiff",
	} {
		want := pixeltest.Values(decoder.Must(t, pixeltest.Convert(t, source, "tiff")))
		pixeltest.Compare(t, decoder.Must(t, pixeltest.Convert(t, source, recipe)), want, 3.0/255)
	}
}

func TestUnitsBecomeMetres(t *testing.T) {
	const modern = " GEOTIFF_VERSION=1.1"
	source := pixeltest.Source(t, 10, 10)
	for options, want := range map[string]struct {
		spacing       mesh.Spacing
		scale, offset float64
	}{
		"-a_srs EPSG:4326 -a_ullr 10 60.005 10.01 59.995":            {spacing: mesh.Spacing{X: 55.8, Z: 111.41}},
		"-a_ullr 10 60.005 10.01 59.995":                             {spacing: mesh.Spacing{X: 55.8, Z: 111.41}},
		"-a_srs EPSG:3857 -a_ullr 0 8399838 200 8399638":             {spacing: mesh.Spacing{X: 10, Z: 10}},
		"-a_srs ESRI:102100 -a_ullr 0 8399838 200 8399638":           {spacing: mesh.Spacing{X: 10, Z: 10}},
		"-a_srs EPSG:2263 -a_ullr 0 200 100 0":                       {spacing: mesh.Spacing{X: 3.048, Z: 6.096}},
		"-a_srs EPSG:2222 -a_ullr 0 100 100 0" + modern:              {spacing: mesh.Spacing{X: 3.048, Z: 3.048}},
		"-a_srs EPSG:2263+6360 -a_ullr 0 100 100 0" + modern:         {mesh.Spacing{X: 3.048, Z: 3.048}, raster.SurveyFoot, 0},
		"-a_srs EPSG:32632+5703 -a_ullr 0 9 9 0 -a_scale 2" + modern: {mesh.Spacing{X: 0.9, Z: 0.9}, 2, 0},
		"-a_scale 0.1 -a_offset -20":                                 {scale: 0.1, offset: -20},
	} {
		t.Run(options, func(t *testing.T) {
			got := decoder.Must(t, pixeltest.Load(t, translate(t, source, "-b 1 "+options)))
			checkSpacing(t, got, want.spacing)
			if !got.Metres || got.Scale != want.scale || got.Offset != want.offset {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestNorthIsAtTheTop(t *testing.T) {
	source := pixeltest.Source(t, 12, 9)
	want := gdalValues(t, source)
	slices.Reverse(want)
	pixeltest.Compare(t, decoder.Must(t, pixeltest.Load(t, translate(t, source, "-b 1 -a_ullr 120 0 0 90"))), want, 0)
}

func TestOnlyPlainUnsignedPicturesAreLevels(t *testing.T) {
	source := pixeltest.Source(t, 12, 9)
	for options, want := range map[string]string{
		"": "false false 16", "-ot Byte -scale": "false false 8", "-ot Int16": "true false 16", "-ot UInt32": "true false 32",
		"-ot Float32": "false true 0", "-ot Float32" + placed: "true false 0",
	} {
		r := decoder.Must(t, pixeltest.Load(t, translate(t, source, "-b 1 "+options)))
		if got := fmt.Sprint(r.Metres, r.Unitless, r.Bits); got != want {
			t.Errorf("%q: metres, unitless and bits are %s, want %s", options, got, want)
		}
	}
}

func TestUnsupportedVariantsAreNamed(t *testing.T) {
	for recipe, name := range map[string]string{
		"-colorspace Lab tiff": "Lab", "-colorspace CMYK -depth 32 tiff": "32-bit unsigned CMYK",
	} {
		decoder.Refuses(t, pixeltest.Samples(t, recipe)[0], name)
	}
}

// promising returns a valid start of a picture in one strip of one byte.
func promising(width, height, compression uint32) []byte {
	data := []byte("II*\x00\x08\x00\x00\x00\x06\x00")
	for _, entry := range [][2]uint32{{256, width}, {257, height}, {258, 8}, {259, compression}, {273, 8}, {279, 1}} {
		data, _ = binary.Append(data, binary.LittleEndian, []uint32{entry[0] | 4<<16, 1, entry[1]})
	}
	return append(data, 0, 0, 0, 0)
}

func TestPromisesAreChecked(t *testing.T) {
	for _, compression := range []uint32{1, 5, 7, 8, 32773, 34925, 50000} {
		decoder.Refuses(t, promising(16000, 16000, compression), "cannot hold the 16000 x 16000 pixels")
	}
	decoder.Refuses(t, promising(60000, 60000, 1), "--max-samples")
	decoder.Refuses(t, promising(math.MaxUint32, 2, 1), "too large")
}

func TestABlockOfManyChannelsCountsAgainstTheLimit(t *testing.T) {
	path := translate(t, pixeltest.Source(t, 512, 512), "-ot Byte -scale 0 1 0 0 COMPRESS=ZSTD INTERLEAVE=PIXEL BLOCKYSIZE=512"+strings.Repeat(" -b 1", 80))
	data := pixeltest.Load(t, path)
	if _, err := decoder(t.Context(), data, raster.Options{MaxSamples: 512 * 512}); err == nil || !strings.Contains(err.Error(), "80 channels") {
		t.Errorf("got %v", err)
	}
	decoder.Must(t, data)
}

func TestDamagedDeflateIsRefused(t *testing.T) {
	data := pixeltest.Load(t, "testdata/float-deflate-feet.tif")
	data[len(data)-1] ^= 1
	decoder.Refuses(t, data, "checksum")
}

func TestCutShort(t *testing.T) { decoder.CutShort(t, pixeltest.LoadAll(t, "testdata/*.tif")...) }

func FuzzDecode(f *testing.F) { decoder.Fuzz(f, pixeltest.LoadAll(f, "testdata/*.tif")...) }
