package export

import (
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// window is the heights of one patch and of the samples next to it.
type window struct {
	samples image.Rectangle // the patch
	region  image.Rectangle // with those next to it, inside the terrain
	heights []float32       // of region, row by row
	spacing mesh.Spacing
}

func (w *window) load(surface mesh.Surface, samples image.Rectangle) error {
	w.samples, w.region, w.spacing = samples, samples.Inset(-1).Intersect(surface.Bounds()), surface.Spacing()
	return surface.Read(w.region, parallel.Resize(&w.heights, w.region.Dx()*w.region.Dy()))
}

func (w *window) index(p image.Point) int {
	return (p.Y-w.region.Min.Y)*w.region.Dx() + p.X - w.region.Min.X
}

func (w *window) at(x, z int) float64 { return float64(w.heights[w.index(image.Pt(x, z))]) }

// normal takes central differences, and one-sided ones on the terrain's border.
func (w *window) normal(p image.Point) [3]float32 {
	west, east := max(p.X-1, w.region.Min.X), min(p.X+1, w.region.Max.X-1)
	north, south := max(p.Y-1, w.region.Min.Y), min(p.Y+1, w.region.Max.Y-1)
	x := (w.at(west, p.Y) - w.at(east, p.Y)) / (float64(east-west) * w.spacing.X)
	z := (w.at(p.X, north) - w.at(p.X, south)) / (float64(south-north) * w.spacing.Z)
	y := 1 / math.Sqrt(x*x+1+z*z)
	return [3]float32{float32(x * y), float32(y), float32(z * y)}
}

// worstError returns the greatest vertical distance from an upward triangle to a sample that it covers.
func (w *window) worstError(t triangle) float64 {
	a, b, c := t[0], t[1].Sub(t[0]), t[2].Sub(t[0])
	area := b.Y*c.X - b.X*c.Y // doubled
	if area == 1 {
		return 0 // it covers no samples but its corners
	}
	base := w.at(a.X, a.Y)
	riseB, riseC := w.at(t[1].X, t[1].Y)-base, w.at(t[2].X, t[2].Y)-base
	west, east := min(0, b.X, c.X), max(0, b.X, c.X)
	worst := 0.0 // times area, which keeps the weights whole
	for z := min(0, b.Y, c.Y); z <= max(0, b.Y, c.Y); z++ {
		weightB, weightC := z*c.X-west*c.Y, west*b.Y-z*b.X
		for _, height := range w.heights[w.index(a.Add(image.Pt(west, z))):][:east-west+1] {
			if weightB|weightC|(area-weightB-weightC) >= 0 {
				plane := float64(weightB)*riseB + float64(weightC)*riseC
				if off := math.Abs(plane - (float64(height)-base)*float64(area)); off > worst {
					worst = off
				}
			}
			weightB, weightC = weightB-c.Y, weightC+b.Y
		}
	}
	return worst / float64(area)
}
