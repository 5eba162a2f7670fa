package gridfile

import (
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"
)

// BT writes Binary Terrain 1.3 in float32 metres, on a local plane with the north-west sample at its
// origin. The extents reach half a cell beyond the outer samples, which is how GDAL takes them.
func BT(w io.Writer, g Grid) error {
	const (
		headerBytes                      = 256
		isFloat, inMetres, noZone, wgs84 = 1, 1, 0, 6326
		band                             = 64 // columns read at once
	)
	left, top := -g.Spacing.X/2, g.Spacing.Z/2
	header := make([]byte, headerBytes)
	copy(header, slices.Concat(
		[]byte("binterr1.3"), words(uint32(g.Size.X), uint32(g.Size.Y)), shorts(4, isFloat, inMetres, noZone, wgs84),
		doubles(left, left+float64(g.Size.X)*g.Spacing.X, top-float64(g.Size.Y)*g.Spacing.Z, top),
		shorts(0), words(math.Float32bits(1)), // no .prj file; metres a unit of height
	))
	if _, err := w.Write(header); err != nil {
		return err
	}
	heights, column := make([]float32, band*g.Size.Y), make([]byte, 4*g.Size.Y)
	for west := 0; west < g.Size.X; west += band {
		width := min(band, g.Size.X-west)
		if err := g.Read(image.Rect(west, 0, west+width, g.Size.Y), heights[:width*g.Size.Y]); err != nil {
			return err
		}
		for x := range width {
			for z := range g.Size.Y { // columns run from south to north
				binary.LittleEndian.PutUint32(column[4*(g.Size.Y-1-z):], math.Float32bits(heights[z*width+x]))
			}
			if _, err := w.Write(column); err != nil {
				return err
			}
		}
	}
	return nil
}
