package tileset

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/bits"

	"terrain-editor/io/heightmap"
	"terrain-editor/io/tileset/internal/catalogue"
	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
)

// heights returns a patch at any level, from the coarsest stored level that has all its samples.
func (e *Export) heights(ctx context.Context, index image.Point, level int) (*geomip.Tile, error) {
	region := e.layout.Region(index)
	var tile *geomip.Tile
	for p, cells := range e.under(index) {
		storedLevel := min(level, len(p.Ground)-1)
		if e.recut() { // a stored level counts from its own corner, and must have this patch's corners
			storedLevel = min(storedLevel, bits.TrailingZeros(uint(cells.Min.X|cells.Min.Y|e.layout.Patch)))
		}
		stored, err := e.storedTile(ctx, p.Ground[storedLevel], cells.Size(), storedLevel)
		if err != nil {
			return nil, err
		}
		if cells == region && storedLevel == level {
			return stored, nil
		}
		if tile == nil {
			tile = geomip.NewTile(region.Size(), level)
		}
		size, held := tile.Size(), image.Rectangle{Max: cells.Size().Add(image.Pt(1, 1))}
		for z := range size.Y {
			for x := range size.X {
				if sample := tile.Sample(x, z).Add(region.Min).Sub(cells.Min); sample.In(held) {
					tile.Heights[z*size.X+x] = stored.At(sample)
				}
			}
		}
	}
	return tile, nil
}

var errWrongSize = errors.New("it does not have the size that the manifest gives")

func (e *Export) storedTile(ctx context.Context, file *catalogue.File, cells image.Point, level int) (*geomip.Tile, error) {
	const mostPerSample, mostHeader = 16, 1 << 16 // an EXR has three floats
	size := (&geomip.Tile{Cells: cells, Level: level}).Size()
	tile, err := decode(ctx, e, file, mostPerSample*int64(size.X)*int64(size.Y)+mostHeader, true, func(data []byte) (*geomip.Tile, int, error) {
		heights, err := decodeHeights(e.manifest, data, size)
		if err != nil {
			return nil, 0, err
		}
		if !usable(heights...) {
			return nil, 0, errNotFinite
		}
		if e.manifest.Tiles.SouthFirst {
			flipRows(heights, size)
		}
		return &geomip.Tile{Cells: cells, Level: level, Heights: heights}, 4 * len(heights), nil
	})
	if err == nil && (tile.Cells != cells || tile.Level != level) {
		return nil, fmt.Errorf("%s: the manifest gives it to tiles of different sizes", file.Name)
	}
	return tile, err
}

func flipRows(heights []float32, size image.Point) {
	for z := range size.Y / 2 {
		north, south := heights[z*size.X:], heights[(size.Y-1-z)*size.X:]
		for x := range size.X {
			north[x], south[x] = south[x], north[x]
		}
	}
}

// decodeHeights returns metres, in the file's order.
func decodeHeights(m *catalogue.Catalogue, data []byte, size image.Point) ([]float32, error) {
	count, low, perValue := size.X*size.Y, m.Tiles.Range[0], m.Tiles.Step()
	metres := func(value func(i int) float64) []float32 {
		heights := make([]float32, count)
		for i := range heights {
			heights[i] = float32(low + float64(value(i)*perValue))
		}
		return heights
	}
	switch {
	case m.FileFormat == catalogue.R16 && len(data) == 2*count:
		return metres(func(i int) float64 { return float64(binary.LittleEndian.Uint16(data[2*i:])) }), nil
	case m.FileFormat == catalogue.R32 && len(data) == 4*count:
		return metres(func(i int) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))) }), nil
	case m.FileFormat == catalogue.PNG:
		picture, err := decodePNG(data, func(c image.Config) bool {
			return c.ColorModel == color.Gray16Model && image.Pt(c.Width, c.Height) == size
		})
		if err != nil {
			return nil, err
		}
		if grey, ok := picture.(*image.Gray16); ok {
			return metres(func(i int) float64 { return float64(binary.BigEndian.Uint16(grey.Pix[2*i:])) }), nil
		}
	case m.FileFormat == catalogue.EXR:
		return decodeEXR(data, size)
	}
	return nil, errWrongSize
}

// decodePNG allocates nothing for a picture that does not suit, or that data is too short to hold.
func decodePNG(data []byte, suits func(image.Config) bool) (image.Image, error) {
	const mostRatio = 1032 // of deflate
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if !suits(config) || config.Width*config.Height/mostRatio > len(data) {
		return nil, errWrongSize
	}
	return png.Decode(bytes.NewReader(data))
}

func decodeEXR(data []byte, size image.Point) ([]float32, error) {
	never := float64(-math.MaxFloat32) // so that no height is taken for a void
	file, err := heightmap.Decode(context.Background(), data, heightmap.Options{
		Range: &mesh.Range{High: 1}, Reading: heightmap.Reading{MaxSamples: size.X * size.Y, NoData: &never},
	})
	switch {
	case err != nil:
		return nil, err
	case file.Heights.Size() != size:
		return nil, errWrongSize
	case file.Voids > 0:
		return nil, errNotFinite
	}
	heights := make([]float32, size.X*size.Y)
	return heights, file.Heights.Read(file.Heights.Bounds(), heights)
}
