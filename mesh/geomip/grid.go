// Package geomip is geomipmapping (de Boer, 2000) with the five blend values of Wagner's
// "Terrain Geomorphing in the Vertex Shader" (2004).
//
// All patches share one [Grid]: a vertex buffer, and an index buffer for each level. Level n has
// every 2ⁿth sample of a patch, and the last. Heights come from a [Tile], and [Tile.Vertex] is what
// the vertex shader must do with them.
package geomip

import (
	"fmt"
	"math/bits"

	"terrain-editor/mesh"
)

// mostCells is the longest side of a patch.
const mostCells = 1024

// Grid is the triangles of a patch at every level. It also serves smaller patches, whose spare
// triangles have no area.
type Grid struct{ cells int }

// NewGrid returns the grid for patches of up to so many cells a side.
func NewGrid(cells int) (Grid, error) {
	if cells < 1 || cells > mostCells {
		return Grid{}, fmt.Errorf("geomip: a patch of %d cells is not between 1 and %d", cells, mostCells)
	}
	return Grid{cells}, nil
}

// Levels returns the number of levels. The last has two triangles.
func (g Grid) Levels() int { return bits.Len(uint(g.cells-1)) + 1 }

// side returns the vertices along a side: one more than a power of two.
func (g Grid) side() int { return 1<<(g.Levels()-1) + 1 }

// across returns the cells along a side at a level.
func (g Grid) across(level int) int {
	if level == g.Levels()-1 {
		return 1
	}
	return pairedCells(g.cells, level)
}

// pairedCells returns twice the cells of the next level, so that each of those splits into four.
// The last may have no width until it is blended.
func pairedCells(cells, level int) int { return 2 * cellsAt(cells, level+1) }

func cellsAt(cells, level int) int { return (cells + 1<<level - 1) >> level }

// Vertices returns the vertex buffer: samples east and south of a patch's corner.
func (g Grid) Vertices() [][2]uint16 {
	side := g.side()
	vertices := make([][2]uint16, side*side)
	for i := range vertices {
		vertices[i] = [2]uint16{uint16(i % side), uint16(i / side)}
	}
	return vertices
}

// Triangles returns the number of triangles at a level.
func (g Grid) Triangles(level int) int { return 2 * g.across(level) * g.across(level) }

// Indices returns a level's index buffer: three a triangle, counter-clockwise from above.
// Diagonals alternate as in [mesh.CellTriangles], which makes each level a subdivision of the next.
func (g Grid) Indices(level int) []uint32 {
	// Bands this narrow keep the row above in the GPU's cache of vertices.
	const band = 8
	across, side := g.across(level), g.side()
	indices := make([]uint32, 0, 3*g.Triangles(level))
	for west := 0; west < across; west += band {
		for z := range across {
			for x := west; x < min(west+band, across); x++ {
				for _, triangle := range mesh.CellTriangles(x, z) {
					for _, corner := range triangle {
						indices = append(indices, uint32(((z+corner.Y)*side+x+corner.X)<<level))
					}
				}
			}
		}
	}
	return indices
}
