package light

import (
	"image"

	"terrain-editor/mesh/parallel"
)

// findCoast blurs the map of dry land twice over around changed heights, and returns the texels redone.
// The sums are whole numbers, so they do not depend on where they start.
func (m *Map) findCoast(changed image.Rectangle) image.Rectangle {
	radius := min(max(m.Size.X, m.Size.Y)/72+1, 16)
	redone := changed.Inset(-2 * radius).Intersect(m.bounds())
	around := redone.Inset(-2 * radius).Intersect(m.bounds())
	width, height := around.Dx(), around.Dy()
	land, spare := parallel.Resize(&m.sums[0], width*height), parallel.Resize(&m.sums[1], width*height)
	clear(land)
	for z := range height {
		for x, h := range m.heights[(around.Min.Y+z)*m.Size.X+around.Min.X:][:width] {
			if h > m.sea {
				land[z*width+x] = 1
			}
		}
	}
	for range 2 {
		sumAlongRows(spare, land, width, radius)
		sumDownColumns(land, spare, width, radius)
	}
	side := float32(2*radius + 1)
	scale := 255 / (side * side * side * side)
	for z := redone.Min.Y; z < redone.Max.Y; z++ {
		row := land[(z-around.Min.Y)*width:]
		for x := redone.Min.X; x < redone.Max.X; x++ {
			m.Texels[z*m.Size.X+x].Land = uint8(float32(row[x-around.Min.X])*scale + 0.5)
		}
	}
	return redone
}

// sumAlongRows sets each entry of dst to the sum of those of src within radius in its row.
func sumAlongRows(dst, src []int32, width, radius int) {
	for start := 0; start < len(src); start += width {
		in, out, sum := src[start:][:width], dst[start:][:width], int32(0)
		for x := -radius; x < width; x++ {
			if x+radius < width {
				sum += in[x+radius]
			}
			if x > radius {
				sum -= in[x-radius-1]
			}
			out[max(x, 0)] = sum
		}
	}
}

// sumDownColumns does the same in its column.
func sumDownColumns(dst, src []int32, width, radius int) {
	height := len(src) / width
	clear(dst[:width])
	for z := -radius; z < height; z++ {
		out := dst[max(z, 0)*width:][:width]
		copy(out, dst[max(z-1, 0)*width:])
		if z+radius < height {
			for x, v := range src[(z+radius)*width:][:width] {
				out[x] += v
			}
		}
		if z > radius {
			for x, v := range src[(z-radius-1)*width:][:width] {
				out[x] -= v
			}
		}
	}
}
