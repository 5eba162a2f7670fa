package erosion

import (
	"math"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// shaped returns side x side samples over 2 km. The shape takes positions from -1 to 1.
func shaped(t testing.TB, side int, shape func(x, z float64) float64) mesh.Surface {
	half := float64(side-1) / 2
	field := meshtest.Field(t, side, side, func(x, z int) float32 { return float32(shape(float64(x)/half-1, float64(z)/half-1)) })
	return mesh.NewSurface(field, mesh.Spacing{X: 1000 / half, Z: 1000 / half})
}

const domeRadius = 0.7

// dome is a smooth painted hill on a plain.
func dome(x, z float64) float64 {
	inside := max(1-(x*x+z*z)/(domeRadius*domeRadius), 0)
	return 10 + 300*inside*inside
}

func samples(t meshtest.Failer, f *mesh.Field) []float32 {
	return meshtest.Samples(t, mesh.NewSurface(f, mesh.Spacing{X: 1, Z: 1}))
}

func total(values []float32) (sum float64) {
	for _, v := range values {
		sum += float64(v)
	}
	return sum
}

// lowest returns the neighbour of an inner sample with the steepest way down, or the sample itself.
func lowest(heights []float32, width, i int) int {
	best, steepest := i, 0.0
	for _, c := range compass {
		j := i + c[1]*width + c[0]
		if slope := float64(heights[i]-heights[j]) / math.Hypot(float64(c[0]), float64(c[1])); slope > steepest {
			best, steepest = j, slope
		}
	}
	return best
}

func onBorder(g grid, i int) bool {
	return i%g.X == 0 || i%g.X == g.X-1 || i < g.X || i >= g.count()-g.X
}

// countPits counts the samples that lie below all their neighbours, and those more than height above them all.
func countPits(g grid, heights []float32, height float32) (pits, spikes int) {
	for i, h := range heights {
		if onBorder(g, i) {
			continue
		}
		low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for _, c := range compass {
			low, high = min(low, heights[i+c[1]*g.X+c[0]]), max(high, heights[i+c[1]*g.X+c[0]])
		}
		if h < low {
			pits++
		}
		if h > high+height {
			spikes++
		}
	}
	return pits, spikes
}

// steepest returns the slope in degrees of the steepest triangle.
func steepest(s mesh.Surface) (degrees float64) {
	for z := range s.Size().Y - 1 {
		for x := range s.Size().X - 1 {
			for _, at := range [][2]float64{{0.5, 0.2}, {0.5, 0.8}} {
				_, normal := s.Ground((float64(x)+at[0])*s.Spacing().X, (float64(z)+at[1])*s.Spacing().Z)
				degrees = max(degrees, math.Acos(min(normal.Y(), 1))*180/math.Pi)
			}
		}
	}
	return degrees
}

func correlation(a, b []float32) float64 {
	meanA, meanB := total(a)/float64(len(a)), total(b)/float64(len(b))
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i])-meanA, float64(b[i])-meanB
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}

// depths returns how far each sample of s has been lowered.
func depths(t meshtest.Failer, s mesh.Surface, after *mesh.Field) []float32 {
	values := meshtest.Samples(t, s)
	for i, height := range samples(t, after) {
		values[i] -= height
	}
	return values
}
