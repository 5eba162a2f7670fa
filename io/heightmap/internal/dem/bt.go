package dem

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

const btHeaderBytes = 256

// IsBT reports whether a file that starts with head is a Binary Terrain.
func IsBT(head []byte) bool { return bytes.HasPrefix(head, []byte("binterr")) }

// DecodeBT reads Binary Terrain 1.0 to 1.3 (vterrain.org/Implementation/Formats/BT.html).
func DecodeBT(_ context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	if len(data) < btHeaderBytes {
		return nil, errors.New("the Binary Terrain is cut short in its header; copy or export it again")
	}
	version := string(data[7:10])
	if version < "1.0" || version > "1.3" {
		return nil, fmt.Errorf("version %q of Binary Terrain is not supported; save it as 1.3", version)
	}
	width, height, sampleBytes := int32At(data, 10), int32At(data, 14), int16At(data, 18)
	isFloat := int16At(data, 20) == 1
	var edges [4]float64 // west, east, south, north
	for i := range edges {
		edges[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[28+8*i:]))
		if version == "1.0" {
			edges[i], isFloat = float32At(data, 26+4*i), int16At(data, 42) == 1
		}
	}
	if err := options.CheckSize(width, height); err != nil {
		return nil, err
	}
	r := &raster.Raster{Size: image.Pt(width, height), Metres: true, NoData: new(void), Scale: 1}
	if version == "1.3" {
		r.Scale = cmp.Or(float32At(data, 62), 1)
	}
	samples, sample := data[btHeaderBytes:], pixels.Type{Kind: pixels.Float, Bytes: sampleBytes}
	switch {
	case !(r.Scale > 0) || math.IsInf(r.Scale, 0):
		return nil, fmt.Errorf("the Binary Terrain is damaged: its vertical scale is %g; export it again", r.Scale)
	case sampleBytes != 4 && (sampleBytes != 2 || isFloat):
		return nil, fmt.Errorf("the Binary Terrain is damaged: it has no such sample of %d bytes; export it again", sampleBytes)
	case len(samples) < width*height*sampleBytes:
		return nil, cutShort("Binary Terrain", len(data), width, height)
	case !isFloat:
		sample.Kind, r.Bits, r.Step = pixels.Signed, 8*sampleBytes, r.Scale
	}
	r.Description = fmt.Sprintf("Binary Terrain %s, %s", version, sample)
	columns := pixels.Plane{Data: samples, Type: sample, Step: height * sampleBytes, Stride: sampleBytes}
	r.Row = func(heights []float64, x, z int) { columns.Read(heights, x, height-1-z) } // they run from south to north
	// The edges are taken to lie half a cell beyond the outer samples, as GDAL takes them.
	place{edges[0], edges[2], (edges[1] - edges[0]) / float64(width), (edges[3] - edges[2]) / float64(height)}.locate(r, btUnits(data, options))
	return r, nil
}

// btUnits trusts a .prj file over the header, in which GDAL calls everything metres.
func btUnits(header []byte, options raster.Options) units {
	if u := projection(options); u.degrees || u.metres != 0 {
		return u
	}
	return map[int]units{0: {degrees: true}, 2: {metres: raster.Foot}, 3: {metres: raster.SurveyFoot}}[int16At(header, 22)]
}
