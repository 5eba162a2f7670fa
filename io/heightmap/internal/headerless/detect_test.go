package headerless_test

import (
	"encoding/binary"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"terrain-editor/io/heightmap/internal/headerless"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var allTypes = []headerless.Type{"u8", "u16le", "u16be", "i16le", "i16be", "u32le", "u32be", "f32le", "f32be"}

// encode stores levels from 0 to 1; signed and float samples are metres on both sides of zero.
func encode(size image.Point, t headerless.Type, at func(x, z int) float64) (data []byte) {
	var order binary.AppendByteOrder = binary.LittleEndian
	if t.IsBigEndian() {
		order = binary.BigEndian
	}
	for i := range size.X * size.Y {
		switch level := at(i%size.X, i/size.X); t[:2] {
		case "u8":
			data = append(data, byte(level*255))
		case "u1":
			data = order.AppendUint16(data, uint16(level*65535))
		case "i1":
			data = order.AppendUint16(data, uint16(int16(level*3000-1500)))
		case "u3":
			data = order.AppendUint32(data, uint32(level*math.MaxUint32))
		default:
			data = order.AppendUint32(data, math.Float32bits(float32(level*3000-1500)))
		}
	}
	return data
}

// terrains returns several kinds of ground, as levels.
func terrains(t meshtest.Failer, size image.Point) map[string]func(x, z int) float64 {
	field := meshtest.Rough(t, size.X, size.Y, 7)
	heights := mesh.NewSurface(field, mesh.Spacing{X: 1, Z: 1}).Range()
	rough := func(x, z int) float64 { return (float64(field.At(x, z)) - heights.Low) / heights.Span() }
	dome := func(x, z int) float64 {
		return max(0, 1-2.2*math.Hypot(float64(x)/float64(size.X)-0.5, float64(z)/float64(size.Y)-0.5))
	}
	return map[string]func(x, z int) float64{
		"rough":  rough,
		"island": func(x, z int) float64 { return dome(x, z) * (0.7 + 0.3*rough(x, z)) },
		"dome":   dome,
		"plane":  func(x, z int) float64 { return 0.97 * float64(x+z) / float64(size.X+size.Y) },
		"waves": func(x, z int) float64 {
			return 0.5 + 0.3*math.Sin(float64(x)/13)*math.Cos(float64(z)/9) + 0.1*math.Sin(float64(x+2*z)/5)
		},
	}
}

func TestEveryTypeAndShapeIsFound(t *testing.T) {
	turn := 0
	for _, size := range []image.Point{{65, 65}, {256, 64}, {64, 256}, {129, 65}, {300, 200}, {40, 900}, {211, 97}} {
		grounds := terrains(t, size)
		for _, name := range slices.Sorted(maps.Keys(grounds)) {
			at := grounds[name]
			for range 4 {
				kind := allTypes[turn%len(allTypes)]
				turn++
				want := headerless.Layout{Size: size, Type: kind}
				if got, sure := headerless.Detect(encode(size, kind, at), headerless.Layout{}, 0); !sure || got[0] != want {
					t.Errorf("%s of %v: got %v, sure %v", name, want, got, sure)
				}
			}
		}
	}
}

func TestNarrowRangesOfSixteenBits(t *testing.T) {
	size := image.Pt(120, 90)
	rough := terrains(t, size)["rough"]
	for name, test := range map[string]struct {
		value func(level float64) int
		want  headerless.Type
	}{
		"8 bits repeated":   {func(l float64) int { return int(l*255) * 257 }, "u16le"},
		"8 bits shifted":    {func(l float64) int { return int(l*255) * 256 }, "u16le"},
		"8 bits alone":      {func(l float64) int { return int(l * 255) }, "u16le"},
		"just over 8 bits":  {func(l float64) int { return int(l * 300) }, "u16le"},
		"around the middle": {func(l float64) int { return 32700 + int(l*150) }, "u16le"},
		"like floats":       {func(l float64) int { return 0x4000 + int(l*2000) }, "u16le"},
		"voids":             {func(l float64) int { return map[bool]int{true: -32768, false: int(l * 2000)}[l < 0.3] }, "i16le"},
	} {
		data := encode(size, "u16le", func(x, z int) float64 { return (float64(uint16(test.value(rough(x, z)))) + 0.5) / 65535 })
		if got, sure := headerless.Detect(data, headerless.Layout{}, 0); !sure || got[0] != (headerless.Layout{Size: size, Type: test.want}) {
			t.Errorf("%s: got %v, sure %v", name, got, sure)
		}
	}
}

func TestNoiseAndFlatGround(t *testing.T) {
	noise := make([]byte, 2*64*64)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	square := image.Pt(64, 64)
	both := []headerless.Layout{{square, "u16le"}, {square, "u16be"}}
	for name, test := range map[string]struct {
		data  []byte
		known headerless.Layout
		usual int
		want  []headerless.Layout
	}{
		"noise":              {noise, headerless.Layout{}, 0, both},
		"noise of a size":    {noise, headerless.Layout{Size: square}, 0, both},
		"noise of a type":    {noise, headerless.Layout{Type: "u16be"}, 0, both[1:]},
		"noise of no square": {noise[:6000], headerless.Layout{}, 2, nil},
		"flat":               {slices.Repeat([]byte{0, 0x80}, 64*64), headerless.Layout{}, 0, both[:1]},
		"flat, named .r8":    {make([]byte, 64*64), headerless.Layout{}, 1, []headerless.Layout{{square, "u8"}}},
		"flat, named .raw":   {make([]byte, 64*64), headerless.Layout{}, 0, []headerless.Layout{{square, "u8"}, {square.Div(2), "f32le"}}},
	} {
		if got, sure := headerless.Detect(test.data, test.known, test.usual); !slices.Equal(got, test.want) || sure != (len(test.want) == 1) {
			t.Errorf("%s: got %v, sure %v", name, got, sure)
		}
	}
}

// A cut at the end of a row leaves a true part of the terrain, which nothing can tell from a whole one.
func TestNoCutGivesAWrongTerrain(t *testing.T) {
	const tooShortToJudge = 2 * 20 * 20 // and taken for a tiny square, if it is one
	size := image.Pt(48, 40)
	for _, name := range []string{"rough", "island"} {
		data := encode(size, "u16le", terrains(t, size)[name])
		for length := 1; length < len(data); length++ {
			got, sure := headerless.Detect(data[:length], headerless.Layout{}, 2)
			flat := !slices.ContainsFunc(data[:length], func(b byte) bool { return b != 0 })
			if sure && !flat && length >= tooShortToJudge && (got[0].Size.X != size.X || got[0].Type != "u16le") {
				t.Errorf("%d of %d bytes of %s were read as %v", length, len(data), name, got)
			}
			if _, err := headerless.Decode(data[:length], headerless.Layout{Size: size, Type: "u16le"}, raster.Options{}); err == nil {
				t.Fatalf("%d of %d bytes were accepted at the full size", length, len(data))
			}
		}
	}
}

func FuzzDetect(f *testing.F) {
	size := image.Pt(12, 9)
	for i, kind := range allTypes {
		f.Add(encode(size, kind, terrains(f, size)["plane"]), uint8(i), uint8(i%2*12), uint8(i%2*9))
	}
	f.Fuzz(func(t *testing.T, data []byte, kind, width, height uint8) {
		known := headerless.Layout{Size: image.Pt(int(width), int(height))}
		if int(kind) < len(allTypes) {
			known.Type = allTypes[kind]
		}
		layouts, _ := headerless.Detect(data, known, int(kind%3))
		for _, layout := range layouts {
			if r, err := headerless.Decode(data, layout, raster.Options{}); err == nil {
				r.Row(make([]float64, r.Size.X), 0, r.Size.Y-1)
			} else if known.Size == (image.Point{}) {
				t.Errorf("%v was offered, but %v", layout, err)
			}
		}
	})
}
