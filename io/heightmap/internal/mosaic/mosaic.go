// Package mosaic joins tiles into one heightmap.
package mosaic

import (
	"fmt"
	"image"
	"math"
	"slices"

	"terrain-editor/io/heightmap/internal/raster"
)

// Tile is one file of a set.
type Tile struct {
	Name string
	*raster.Raster
	void bool
}

// Grid holds rows of tiles, north to south, each west to east. All rows have the same length.
type Grid [][]Tile

// Size returns the number of columns (X) and rows (Y).
func (g Grid) Size() image.Point { return image.Pt(len(g[0]), len(g)) }

// Transposed returns the grid with its rows as columns. The tiles themselves are not turned.
func (g Grid) Transposed() Grid {
	turned := make(Grid, len(g[0]))
	for _, row := range g {
		for x, tile := range row {
			turned[x] = append(turned[x], tile)
		}
	}
	return turned
}

// Flipped returns the grid with its rows in the opposite order.
func (g Grid) Flipped() Grid {
	flipped := slices.Clone(g)
	slices.Reverse(flipped)
	return flipped
}

// Void puts a tile without heights in a column and row, and otherwise like another. It is for a grid
// with shared edges, and repeats those of the tiles to its west and north, which [Grid.Join] reads from it.
func (g Grid) Void(at, size image.Point, like *raster.Raster) {
	void := *like
	void.Size, void.Row = size, func(values []float64, x, z int) {
		for i := range values {
			values[i] = math.NaN()
		}
		// borrow takes those of the values that lie on a neighbour's last column or row.
		borrow := func(way image.Point, values []float64) {
			from := at.Sub(way)
			if min(from.X, from.Y) < 0 || g[from.Y][from.X].void {
				return
			}
			tile := g[from.Y][from.X]
			tile.Row(values, x+way.X*(tile.Size.X-1), z+way.Y*(tile.Size.Y-1))
		}
		if z == 0 {
			borrow(image.Pt(0, 1), values)
		}
		if x == 0 {
			borrow(image.Pt(1, 0), values[:1])
		}
		if x == 0 && z == 0 {
			borrow(image.Pt(1, 1), values[:1])
		}
	}
	g[at.Y][at.X] = Tile{Raster: &void, void: true}
}

// Check returns an error unless the tiles line up and hold the same kind of samples.
func (g Grid) Check() error {
	for _, row := range g {
		for x, tile := range row {
			if want := image.Pt(g[0][x].Size.X, row[0].Size.Y); tile.Size != want {
				return fmt.Errorf("the tile %s has %d x %d samples, but its neighbours leave room for %d x %d", tile.Name, tile.Size.X, tile.Size.Y, want.X, want.Y)
			}
			if first := g[0][0]; tile.Metres != first.Metres || tile.Unitless != first.Unitless || tile.WhiteAtZero != first.WhiteAtZero {
				return fmt.Errorf("the tile %s (%s) does not hold heights the way %s (%s) does", tile.Name, tile.Description, first.Name, first.Description)
			}
		}
	}
	return nil
}

// read is Row in the units that all tiles have in common, with NaN for a declared void.
func (t Tile) read(values []float64, x, z int) {
	t.Row(values, x, z)
	for i, v := range values {
		if t.NoData != nil && float32(v) == float32(*t.NoData) {
			values[i] = math.NaN()
		} else if t.Scale != 0 {
			values[i] = float64(v*t.Scale) + t.Offset
		}
	}
}

// storesLike reports whether a stored value means the same in both tiles.
func (t Tile) storesLike(other Tile) bool {
	return t.Scale == other.Scale && t.Offset == other.Offset && (t.NoData == nil) == (other.NoData == nil) &&
		(t.NoData == nil || *t.NoData == *other.NoData)
}

// Join returns the tiles of a grid that passes [Grid.Check] as one raster.
// If shared, each tile repeats the last samples of those to its west and north.
func (g Grid) Join(shared bool, options raster.Options) (*raster.Raster, error) {
	overlap := 0
	if shared {
		overlap = 1
	}
	lefts, tops := []int{0}, []int{0} // where each tile starts, and then where another would
	for x, tile := range g[0] {
		lefts = append(lefts, lefts[x]+tile.Size.X-overlap)
	}
	for z, row := range g {
		tops = append(tops, tops[z]+row[0].Size.Y-overlap)
	}
	whole, alike := g.summary()
	whole.Size = image.Pt(lefts[len(g[0])]+overlap, tops[len(g)]+overlap)
	if err := options.CheckSize(whole.Size.X, whole.Size.Y); err != nil {
		return nil, err
	}
	holding := func(starts []int, at int) int {
		after, _ := slices.BinarySearch(starts[:len(starts)-1], at+1)
		return after - 1
	}
	whole.Row = func(values []float64, x, z int) {
		row := holding(tops, z)
		for len(values) > 0 {
			column := holding(lefts, x)
			part := values
			if column < len(g[0])-1 {
				part = values[:min(len(values), lefts[column+1]-x)]
			}
			if tile := g[row][column]; alike {
				tile.Row(part, x-lefts[column], z-tops[row])
			} else {
				tile.read(part, x-lefts[column], z-tops[row])
			}
			values, x = values[len(part):], x+len(part)
		}
	}
	return whole, nil
}

// summary returns what the tiles say about themselves, and whether all store their values alike.
func (g Grid) summary() (whole *raster.Raster, alike bool) {
	tiles := slices.Concat(g...)
	middle := g[len(g)/2][len(g[0])/2]
	whole, alike = new(*middle.Raster), true
	whole.Assumed, whole.Warnings = slices.Clone(whole.Assumed), slices.Clone(whole.Warnings)
	for _, tile := range tiles {
		alike = alike && tile.storesLike(middle)
		whole.Bits, whole.Step = max(whole.Bits, tile.Bits), min(whole.Step, tile.Step)
		whole.Colour = whole.Colour || tile.Colour
		if whole.Suggested == "" {
			whole.Suggested = tile.Suggested
		}
		for _, warning := range tile.Warnings {
			if !slices.Contains(whole.Warnings, warning) {
				whole.Warnings = append(whole.Warnings, warning)
			}
		}
	}
	settleSpacing(whole, tiles)
	if !alike {
		whole.NoData, whole.Scale, whole.Offset = nil, 0, 0
	}
	return whole, alike
}
