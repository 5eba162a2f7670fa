package brush

import (
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// blur holds the buffers of a box filter.
type blur struct {
	window, result []float32
	along, down    []float64 // running sums
}

// rises returns for each sample of region how far the mean of the ground within reach lies above
// it. Near a border the box shrinks on both sides, so that a plane equals its own mean there too.
func (b *blur) rises(ground mesh.Surface, region image.Rectangle, reach image.Point) ([]float32, error) {
	size, width := ground.Size(), region.Dx()
	window := image.Rectangle{Min: region.Min.Sub(reach), Max: region.Max.Add(reach)}.Intersect(ground.Bounds())
	heights := parallel.Resize(&b.window, window.Dx()*window.Dy())
	if err := ground.Read(window, heights); err != nil {
		return nil, err
	}
	// down[z*width+x] sums, over the window's first z rows, the mean along the row around column x.
	along, down := parallel.Resize(&b.along, window.Dx()+1), parallel.Resize(&b.down, (window.Dy()+1)*width)
	along[0] = 0
	clear(down[:width])
	west := region.Min.X - window.Min.X
	for z := range window.Dy() {
		sum := 0.0
		for x, h := range heights[z*window.Dx():][:window.Dx()] {
			sum += float64(h)
			along[x+1] = sum
		}
		above, row := down[z*width:][:width], down[(z+1)*width:][:width]
		for x := range row {
			r := min(reach.X, region.Min.X+x, size.X-1-region.Min.X-x)
			row[x] = above[x] + (along[west+x+r+1]-along[west+x-r])/float64(2*r+1)
		}
	}
	// A rise within the rounding of the heights that it came from is no bump to smooth away.
	const float32Step = 1.0 / (1 << 23)
	rises := parallel.Resize(&b.result, width*region.Dy())
	for z := region.Min.Y; z < region.Max.Y; z++ {
		r, line := min(reach.Y, z, size.Y-1-z), z-window.Min.Y
		north, south := down[(line-r)*width:][:width], down[(line+r+1)*width:][:width]
		row, perRow := rises[(z-region.Min.Y)*width:][:width], 1/float64(2*r+1)
		for x, h := range heights[line*window.Dx()+west:][:width] {
			rise := (south[x]-north[x])*perRow - float64(h)
			if math.Abs(rise) <= 2*float32Step*math.Abs(float64(h)) {
				rise = 0
			}
			row[x] = float32(rise)
		}
	}
	return rises, nil
}
