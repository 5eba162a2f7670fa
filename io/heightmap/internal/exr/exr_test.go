package exr_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/heightmap/internal/exr"
	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/meshtest"
)

var decoder = pixeltest.Decoder(exr.Decode)

// Types of channel.
const whole, half, float = 0, 1, 2

type channel struct {
	name string
	kind int32
	at   func(x, z int) float64
}

// hills has values that a half holds exactly.
func hills(x, z int) float64 { return float64(8 + x/3*z/2%900) }

func level(v float64) func(x, z int) float64 { return func(int, int) float64 { return v } }

func put(data []byte, values ...int32) []byte {
	data, _ = binary.Append(data, binary.LittleEndian, values)
	return data
}

// plain returns an uncompressed file whose first pixel is (-3, 5).
func plain(width, height int, channels ...channel) []byte {
	var list []byte
	for _, c := range channels {
		list = put(append(list, c.name+"\x00"...), c.kind, 0, 1, 1)
	}
	data := []byte("\x76\x2f\x31\x01\x02\x00\x00\x00")
	attribute := func(name, kind string, value []byte) {
		data = append(put(append(data, name+"\x00"+kind+"\x00"...), int32(len(value))), value...)
	}
	window, one := put(nil, -3, 5, int32(width-4), int32(height+4)), put(nil, 0x3f800000)
	attribute("channels", "chlist", append(list, 0))
	attribute("compression", "compression", []byte{0})
	attribute("dataWindow", "box2i", window)
	attribute("displayWindow", "box2i", window)
	attribute("lineOrder", "lineOrder", []byte{0})
	attribute("pixelAspectRatio", "float", one)
	attribute("screenWindowCenter", "v2f", put(nil, 0, 0))
	attribute("screenWindowWidth", "float", one)
	data = append(data, 0)
	var blocks []byte
	for z := range height {
		data = put(data, int32(len(data)+8*(height-z)+len(blocks)), 0)
		var row []byte
		for _, c := range channels {
			for x := range width {
				switch bits := math.Float32bits(float32(c.at(x, z))); c.kind {
				case whole:
					row = put(row, int32(c.at(x, z)))
				case half:
					row = binary.LittleEndian.AppendUint16(row, uint16(max(bits>>13, 112<<10)-112<<10))
				default:
					row = put(row, int32(bits))
				}
			}
		}
		blocks = append(put(blocks, int32(z+5), int32(len(row))), row...)
	}
	return append(data, blocks...)
}

func grid(width, height int, at func(x, z int) float64) []float64 {
	values := make([]float64, width*height)
	for i := range values {
		values[i] = float64(float32(at(i%width, i/width)))
	}
	return values
}

// The files hold hills in Y, between a half A and a whole Z, as compressed by OpenEXR's own programs.
func TestEachCompression(t *testing.T) {
	for _, data := range pixeltest.LoadAll(t, "testdata/*.exr") {
		pixeltest.Compare(t, decoder.Must(t, data), grid(21, 35, hills), 0)
	}
}

func TestWhatOpenEXRWrites(t *testing.T) {
	// Rows this long have more than 16,384 different words, which changes PIZ's wavelet.
	const width, height = 1501, 77
	rough := func(x, z int) float64 {
		return 900*math.Sin(float64(x)/70)*math.Cos(float64(z)/31) + rand.New(rand.NewPCG(uint64(x), uint64(z))).Float64()
	}
	for _, heights := range []channel{{"Y", float, rough}, {"Y", half, hills}, {"Y", whole, hills}} {
		source := pixeltest.Save(t, "plain.exr", plain(width, height, channel{"A", half, level(1)}, heights))
		for _, compression := range []string{"none", "rle", "zips", "zip", "piz", "pxr24"} {
			for _, command := range []string{"exrmaketiled -m -t 50 13 -z %s IN OUT", "exrmetrics -z %s -o OUT IN"} {
				if compression == "zips" && strings.HasPrefix(command, "exrmaketiled") {
					continue // it has no such option
				}
				tolerance := 0.0
				if compression == "pxr24" && heights.kind == float {
					tolerance = 1024.0 / (1 << 16)
				}
				command = fmt.Sprintf(command, compression)
				t.Run(command, func(t *testing.T) {
					words, out := strings.Fields(command), filepath.Join(t.TempDir(), "out.exr")
					if _, err := exec.LookPath(words[0]); err != nil && words[0] == "exrmetrics" {
						t.Skip("older versions of OpenEXR's tools lack exrmetrics")
					}
					words[slices.Index(words, "IN")], words[slices.Index(words, "OUT")] = source, out
					meshtest.Program(t, words[0], words[1:]...)
					pixeltest.Compare(t, decoder.Must(t, pixeltest.Load(t, out)), grid(width, height, heights.at), tolerance)
				})
			}
		}
	}
}

func TestPublicFiles(t *testing.T) {
	for name, high := range map[string]float64{"terrain3d_mountain_stamp.exr": 1.004875, "terrain3d_peak_stamp.exr": 0.7709961} {
		got := decoder.Must(t, pixeltest.Load(t, meshtest.SharedHeightmap(t, name)))
		values := pixeltest.Values(got)
		if slices.Min(values) != 0 || math.Abs(slices.Max(values)-high) > 1e-6 || !got.Unitless || len(got.Warnings) > 0 {
			t.Errorf("%s: %g..%g in %+v", name, slices.Min(values), slices.Max(values), got)
		}
	}
}

func TestTheChannelsThatHoldHeights(t *testing.T) {
	for _, channels := range [][]channel{
		{{"elevation", float, hills}},
		{{"B", half, hills}, {"G", float, hills}, {"R", half, hills}},
		{{"B", half, level(0)}, {"G", half, level(0)}, {"R", float, hills}},
		{{"G", half, level(3)}, {"R", float, hills}},
		{{"View.A", half, level(1)}, {"View.B", half, hills}, {"View.G", half, hills}, {"View.R", half, hills}},
	} {
		pixeltest.Compare(t, decoder.Must(t, plain(9, 7, channels...)), grid(9, 7, hills), 0)
	}
	decoder.Refuses(t, plain(9, 7, channel{"U", half, hills}, channel{"W", half, hills}), `"U, W"`)
}

func TestRefusalsNameTheCause(t *testing.T) {
	data := plain(9, 7, channel{"Y", half, hills})
	changed := func(after string, value []byte) []byte {
		result := slices.Clone(data)
		copy(result[bytes.Index(data, []byte(after))+len(after):], value)
		return result
	}
	decoder.Refuses(t, changed("compression\x00\x01\x00\x00\x00", []byte{8}), "DWAA")
	decoder.Refuses(t, changed("\x01\x02", []byte{0x10}), "several parts")
	decoder.Refuses(t, changed("box2i\x00", put(nil, 16, 0, 0, 15999, 15999)), "cannot hold the 16000 x 16000 pixels")
	decoder.Refuses(t, changed("box2i\x00", put(nil, 16, math.MinInt32, 0, math.MaxInt32, 9)), "too large")
}

func TestABlockOfManyChannelsCountsAgainstTheLimit(t *testing.T) {
	data := plain(2, 2, slices.Repeat([]channel{{"Y", half, hills}}, 1000)...)
	copy(data[bytes.Index(data, []byte("box2i\x00"))+6:], put(nil, 16, 0, 0, 39999, 1))
	if _, err := decoder(t.Context(), data, raster.Options{MaxSamples: 80000}); err == nil || !strings.Contains(err.Error(), "1000 channels") {
		t.Errorf("got %v", err)
	}
}

func TestCutShort(t *testing.T) { decoder.CutShort(t, pixeltest.LoadAll(t, "testdata/*.exr")...) }

func FuzzDecode(f *testing.F) {
	rgb := plain(3, 2, channel{"B", whole, hills}, channel{"G", half, hills}, channel{"R", float, hills})
	decoder.Fuzz(f, append(pixeltest.LoadAll(f, "testdata/*.exr"), rgb)...)
}
