package brush

import (
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// blur holds the buffers of a box filter. It sums whole numbers, so that neither the direction of
// a sum nor the place where it starts changes a bit of the result.
type blur struct {
	window, result []float32
	along, down    []int64   // running sums, which may wrap around
	widths         []int64   // of the box at each column
	shares         []float32 // metres of the mean for each unit of the sum
}

// blurUnit returns the power of two, in metres, to which the blur cuts the ground's heights.
// A box of 64 x 64 of the highest does not overflow.
func blurUnit(ground mesh.Surface) float64 {
	heights := ground.Range()
	_, exponent := math.Frexp(max(-heights.Low, heights.High))
	return math.Ldexp(1, max(exponent, -48)-48)
}

// rises returns for each sample of region how far the mean of the ground within reach lies above
// it. Near a border the box shrinks on both sides, so that a plane equals its own mean there too.
func (b *blur) rises(ground mesh.Surface, region image.Rectangle, reach image.Point, unit float64) ([]float32, error) {
	size, width, perUnit := ground.Size(), region.Dx(), float32(1/unit)
	window := image.Rectangle{Min: region.Min.Sub(reach), Max: region.Max.Add(reach)}.Intersect(ground.Bounds())
	heights := parallel.Resize(&b.window, area(window))
	if err := ground.Read(window, heights); err != nil {
		return nil, err
	}
	widths := parallel.Resize(&b.widths, width)
	for x := range widths {
		widths[x] = int64(2*min(reach.X, region.Min.X+x, size.X-1-region.Min.X-x) + 1)
	}
	// down[z*width+x] sums, over the window's first z rows, the run along the row around column x.
	along, down := parallel.Resize(&b.along, window.Dx()+1), parallel.Resize(&b.down, (window.Dy()+1)*width)
	along[0] = 0
	clear(down[:width])
	west := region.Min.X - window.Min.X
	for z := range window.Dy() {
		var sum int64
		for x, h := range heights[z*window.Dx():][:window.Dx()] {
			sum += int64(h * perUnit)
			along[x+1] = sum
		}
		above, row := down[z*width:][:width], down[(z+1)*width:][:width]
		for x := range row {
			r := int(widths[x] >> 1)
			row[x] = above[x] + along[west+x+r+1] - along[west+x-r]
		}
	}
	// A rise within the rounding of the heights that it came from is no bump to smooth away.
	const float32Step = 1.0 / (1 << 23)
	rises, shares, lastRows := parallel.Resize(&b.result, area(region)), parallel.Resize(&b.shares, width), int64(0)
	for z := region.Min.Y; z < region.Max.Y; z++ {
		r, line := min(reach.Y, z, size.Y-1-z), z-window.Min.Y
		rows := int64(2*r + 1)
		if rows != lastRows {
			lastRows = rows
			for x, columns := range widths {
				shares[x] = float32(unit / float64(columns*rows))
			}
		}
		north, south := down[(line-r)*width:][:width], down[(line+r+1)*width:][:width]
		row := rises[(z-region.Min.Y)*width:][:width]
		for x, h := range heights[line*window.Dx()+west:][:width] {
			rise := float32(south[x]-north[x]-widths[x]*rows*int64(h*perUnit)) * shares[x]
			if abs(rise) <= 2*float32Step*abs(h) {
				rise = 0
			}
			row[x] = rise
		}
	}
	return rises, nil
}
