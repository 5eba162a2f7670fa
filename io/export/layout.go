package export

import (
	"fmt"
	"image"
	"strconv"

	"terrain-editor/io/internal/manifest"
)

// mostPatchCells keeps a patch's GLB under 1 GB.
const mostPatchCells = 4096 * 4096

// layout cuts a terrain into square patches. Those of the last row and column may be smaller.
type layout struct {
	cells image.Point // of the terrain
	side  int         // of a patch, in cells
}

func (l layout) grid() image.Point { return l.cells.Add(image.Pt(l.side-1, l.side-1)).Div(l.side) }

func (l layout) count() int { return l.grid().X * l.grid().Y }

func (l layout) check(meshes bool) error {
	if l.count() > manifest.MostPatches {
		return fmt.Errorf("patches of %d cells would make %d files, and the limit is %d: use larger patches", l.side, l.count(), manifest.MostPatches)
	}
	if x, z := min(l.side, l.cells.X), min(l.side, l.cells.Y); meshes && x*z > mostPatchCells {
		return fmt.Errorf("a patch of %d x %d cells is over the limit of %d in all: use smaller patches", x, z, mostPatchCells)
	}
	return nil
}

// index returns the column and row of the i-th patch, counting row by row.
func (l layout) index(i int) image.Point { return image.Pt(i%l.grid().X, i/l.grid().X) }

// samples returns a patch's region. Neighbours share one row of samples.
func (l layout) samples(index image.Point) image.Rectangle {
	first := index.Mul(l.side)
	return image.Rect(first.X, first.Y, min(first.X+l.side, l.cells.X)+1, min(first.Y+l.side, l.cells.Y)+1)
}

// name pads the indices, so that names sort as text in the order of their numbers.
func (l layout) name(index image.Point) string {
	digits := max(2, len(strconv.Itoa(max(l.grid().X, l.grid().Y)-1)))
	return fmt.Sprintf("patch_%0*d_%0*d", digits, index.X, digits, index.Y)
}
