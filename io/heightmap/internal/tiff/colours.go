package tiff

import (
	"context"
	"math"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/mesh/parallel"
)

var modelNames = map[int]string{cmyk: "CMYK", yCbCr: "YCbCr"}

// convertColours turns the first three planes of a CMYK or YCbCr picture into red, green and blue.
// YCbCr is taken to be JPEG's, which uses the whole range.
func (l *layout) convertColours(ctx context.Context, planes []pixels.Plane) error {
	if l.photometric < cmyk {
		return nil
	}
	white, size := math.Exp2(float64(l.bits))-1, l.sample.Bytes
	return parallel.Each(ctx, l.size.Y, func(rows *[4][]float64, z int) error {
		for i := range l.colours {
			planes[i].Read(parallel.Resize(&rows[i], l.size.X), 0, z)
		}
		for x := range l.size.X {
			var colour [3]float64
			if l.photometric == cmyk {
				for i := range colour {
					colour[i] = (white - rows[i][x]) * (white - rows[3][x]) / white
				}
			} else {
				y, blue, red := rows[0][x], rows[1][x]-(white+1)/2, rows[2][x]-(white+1)/2
				colour = [3]float64{y + 1.402*red, y - 0.344136*blue - 0.714136*red, y + 1.772*blue}
			}
			for i, value := range colour {
				level := int(math.Round(min(max(value, 0), white)))
				for b := range size {
					planes[i].Data[z*planes[i].Stride+x*size+b] = byte(level >> (8 * b))
				}
			}
		}
		return nil
	})
}
