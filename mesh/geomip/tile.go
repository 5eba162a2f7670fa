package geomip

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"
)

// Tile is the heights of one patch at one level. It can draw that level and every coarser one.
type Tile struct {
	Cells   image.Point // of the patch at level 0
	Level   int
	Heights []float32 // metres; Heights[z*Size().X+x] lies at Sample(x, z)
}

// NewTile returns a level tile at height 0.
func NewTile(cells image.Point, level int) *Tile {
	t := &Tile{Cells: cells, Level: level}
	t.Heights = make([]float32, t.Size().X*t.Size().Y)
	return t
}

// Size returns the columns and rows of heights.
func (t *Tile) Size() image.Point {
	return image.Pt(cellsAt(t.Cells.X, t.Level)+1, cellsAt(t.Cells.Y, t.Level)+1)
}

// Sample returns where a column and row lie, in samples from the patch's north-west corner.
func (t *Tile) Sample(x, z int) image.Point {
	return image.Pt(min(x<<t.Level, t.Cells.X), min(z<<t.Level, t.Cells.Y))
}

// At returns the height of a sample that the tile has.
func (t *Tile) At(sample image.Point) float32 {
	return t.Heights[cellsAt(sample.Y, t.Level)*t.Size().X+cellsAt(sample.X, t.Level)]
}

// Ground returns the height of the tile's own triangles at a place, in samples from the corner, and
// their rise per sample east and south. Outside the patch it answers for the nearest point of the border.
func (t *Tile) Ground(x, z float64) (height, east, south float64) {
	within := func(v float64, cells int) float64 {
		if !(v > 0) { // or not a number
			return 0
		}
		return min(v, float64(cells))
	}
	x, z = within(x, t.Cells.X), within(z, t.Cells.Y)
	size := t.Size()
	column, row := min(int(x)>>t.Level, size.X-2), min(int(z)>>t.Level, size.Y-2)
	first, last := t.Sample(column, row), t.Sample(column+1, row+1)
	cell := mgl64.Vec2{float64(last.X - first.X), float64(last.Y - first.Y)}
	u, v := (x-float64(first.X))/cell[0], (z-float64(first.Y))/cell[1]

	corners := t.Heights[row*size.X+column:]
	nw, ne, sw, se := float64(corners[0]), float64(corners[1]), float64(corners[size.X]), float64(corners[size.X+1])
	switch falling := (column+row)&1 == 0; {
	case falling && u > v:
		east, south = ne-nw, se-ne
	case falling:
		east, south = se-sw, sw-nw
	case u+v > 1:
		east, south = se-sw, se-ne
		nw = se - east - south
	default:
		east, south = ne-nw, sw-nw
	}
	return nw + u*east + v*south, east / cell[0], south / cell[1]
}
