package tileset

import (
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
)

// apron is a tile's heights with one more row and column on each side.
type apron struct {
	columns, rows []int     // where each lies, in samples
	heights       []float32 // row by row; the four corners are not used
}

// newApron repeats the tile's border, which stands for the border of the terrain.
func newApron(tile *geomip.Tile) *apron {
	size := tile.Size()
	a := &apron{make([]int, size.X+2), make([]int, size.Y+2), make([]float32, (size.X+2)*(size.Y+2))}
	for x := range a.columns {
		a.columns[x] = tile.Sample(max(x-1, 0), 0).X
	}
	for z := range a.rows {
		a.rows[z] = tile.Sample(0, max(z-1, 0)).Y
		from, row := tile.Heights[min(max(z-1, 0), size.Y-1)*size.X:][:size.X], a.heights[z*len(a.columns):]
		row[0], row[size.X+1] = from[0], from[size.X-1]
		copy(row[1:], from)
	}
	return a
}

var sides = [...]image.Point{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}

// join takes the heights beyond one side from the tile there.
func (a *apron) join(side image.Point, tile *geomip.Tile) {
	size, width := tile.Size(), len(a.columns)
	// from is the tile's column or row next to the shared one, and to is ours.
	from, to := image.Pt(1, 1), image.Pt(width-1, len(a.rows)-1)
	shift := image.Pt(a.columns[to.X-1], a.rows[to.Y-1])
	if side.X+side.Y < 0 {
		from, to, shift = size.Sub(image.Pt(2, 2)), image.Point{}, tile.Cells.Mul(-1)
	}
	beyond := tile.Sample(from.X, from.Y).Add(shift)
	if side.X == 0 {
		a.rows[to.Y] = beyond.Y
		copy(a.heights[to.Y*width+1:], tile.Heights[from.Y*size.X:][:size.X])
		return
	}
	a.columns[to.X] = beyond.X
	for z := range size.Y {
		a.heights[(z+1)*width+to.X] = tile.Heights[z*size.X+from.X]
	}
}

// normals takes central differences, as an export's normal maps do, so that neighbours agree.
func (a *apron) normals(spacing mesh.Spacing) Picture {
	width := len(a.columns)
	picture := image.NewNRGBA(image.Rect(0, 0, width-2, len(a.rows)-2))
	perMetre := make([]float64, width)
	for x := 1; x < width-1; x++ {
		perMetre[x] = 1 / (float64(a.columns[x+1]-a.columns[x-1]) * spacing.X)
	}
	pixels := picture.Pix
	for z := 1; z < len(a.rows)-1; z++ {
		above, row, below := a.heights[(z-1)*width:], a.heights[z*width:], a.heights[(z+1)*width:]
		down := 1 / (float64(a.rows[z+1]-a.rows[z-1]) * spacing.Z)
		for x := 1; x < width-1; x, pixels = x+1, pixels[4:] {
			east, south := (float64(row[x-1])-float64(row[x+1]))*perMetre[x], (float64(above[x])-float64(below[x]))*down
			scale := 127.5 / math.Sqrt(east*east+south*south+1)
			pixels[0], pixels[1], pixels[2], pixels[3] = byte(128+east*scale), byte(128+south*scale), byte(128+scale), 255
		}
	}
	return Picture{Image: picture, SharedEdges: true}
}

// finerMaps is how many levels finer than the ground its maps are.
const finerMaps = 2

// texelLevel returns the level of the samples that a map of a texel a sample keeps.
func texelLevel(level int) int { return max(level-finerMaps, 0) }
