package erosion

import (
	"math"

	"terrain-editor/mesh"
)

// The fineness of a grid is counted in cells along the side of a square with the terrain's area.
const (
	fanCells    = 256  // where sediment is laid
	surveyCells = 512  // where the roughness of the original is measured
	mostCells   = 4096 // finer terrains gain no further gullies, which caps the working memory
)

// stage is the work on one grid.
type stage struct {
	grid
	cells         float64
	seed          uint64
	cuts, settles int     // passes
	strength      float32 // scales the depth of the new valleys
	supply        float32 // the share of all that was cut which comes down as sediment
}

func (s stage) work() float64 { return float64(s.count() * (s.cuts + s.settles)) }

// gridOf returns a grid of square cells over s, with no more samples than s has.
func gridOf(s mesh.Surface, cells float64) grid {
	width, depth := s.Extent()
	along := func(metres float64, samples int) int {
		return int(min(max(math.Round(cells*metres/math.Sqrt(width*depth)), 1)+1, float64(samples)))
	}
	return grid{along(width, s.Size().X), along(depth, s.Size().Y)}
}

func (g grid) fineness() float64 { return math.Sqrt(float64((g.X - 1) * (g.Y - 1))) }

// stages returns grids whose cells halve in size. The last has the terrain's own samples.
func (h Hydraulic) stages(s mesh.Surface) (stages []stage) {
	own := grid(s.Size())
	first := 4 + 4*(1-h.Scale)*(1-h.Scale) // the level of the largest valleys
	for level := math.Floor(first); ; level++ {
		cells := math.Exp2(level)
		st := stage{grid: gridOf(s, cells), seed: h.Seed<<16 + uint64(level)<<10}
		part, last := min(level-first+1, 1), own.fineness() < 1.3*cells
		if last {
			st.grid = own
			if len(stages) > 0 {
				part *= math.Log2(own.fineness() / (cells / 2))
			}
		}
		st.cells = st.fineness()
		fine := min(max((level-6)/4, 0), 1) // from 64 to 1024 cells
		st.cuts = int(math.Round(40 * math.Pow(0.225, fine)))
		decay := max(math.Pow(0.75, max(level-first, 0)), 0.15)
		st.strength = float32(1.7 * h.Amount * part * decay * (1 + fine*(2*h.Detail-1)))
		if h.Sediment > 0 && (cells == fanCells || last && cells < fanCells) {
			st.settles, st.supply = 60, float32(0.55*h.Sediment)
		}
		stages = append(stages, st)
		if last || cells >= mostCells {
			return stages
		}
	}
}
