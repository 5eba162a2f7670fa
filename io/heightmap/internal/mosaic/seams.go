package mosaic

import "math"

// Seams is how the tiles of a grid meet. Its members are sums over the samples along every seam.
type Seams struct {
	across float64 // differences from one tile's edge to its neighbour's
	within float64 // differences from an edge to the next sample in
	along  float64 // differences from one sample of an edge to the next
	odd    bool    // the first tile has an odd number of samples across a seam
}

// Seams measures a grid that passes [Grid.Check].
func (g Grid) Seams() Seams {
	var s Seams
	for z, row := range g {
		for x, tile := range row {
			if x > 0 {
				west := row[x-1]
				s.add(tile.Size.Y, func(line *[4]float64, i int) {
					west.read(line[:2], west.Size.X-2, i)
					tile.read(line[2:], 0, i)
				})
			}
			if z > 0 {
				north := g[z-1][x]
				s.add(tile.Size.X, func(line *[4]float64, i int) {
					for k := range 2 {
						north.read(line[k:k+1], i, north.Size.Y-2+k)
						tile.read(line[2+k:3+k], i, k)
					}
				})
			}
		}
	}
	s.odd = g[0][0].Size.X%2 == 1
	if len(g[0]) == 1 {
		s.odd = g[0][0].Size.Y%2 == 1
	}
	return s
}

// add measures one seam; cross reads the two samples on each side of it at one place.
func (s *Seams) add(length int, cross func(line *[4]float64, i int)) {
	var line [4]float64
	last := math.NaN()
	for i := range length {
		cross(&line, i)
		across, within := math.Abs(line[2]-line[1]), (math.Abs(line[1]-line[0])+math.Abs(line[3]-line[2]))/2
		if !(across+within < 1e30) { // a void
			continue
		}
		s.across, s.within = s.across+across, s.within+within
		if !math.IsNaN(last) {
			s.along += math.Abs(line[1] - last)
		}
		last = line[1]
	}
}

// Gap is small where tiles meet well. It serves to compare arrangements of the same tiles.
func (s Seams) Gap() float64 { return s.across }

// Shared reports whether neighbours repeat an edge. Where the ground is flat at every seam,
// it goes by the habit of giving such tiles a power of two plus one samples.
func (s Seams) Shared() bool {
	if s.across == 0 && s.within == 0 {
		return s.odd
	}
	return s.across < 0.1*s.within
}

// Meet reports whether the ground is about as smooth across the seams as beside them.
func (s Seams) Meet() bool { return s.across <= 2.5*max(s.within, s.along) }

// Flat reports whether the seams are level, and so no evidence that the tiles belong together.
func (s Seams) Flat() bool { return s.along == 0 }
