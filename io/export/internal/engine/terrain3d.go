package engine

import (
	"fmt"
	"math"
	"slices"

	"terrain-editor/io/export/internal/fit"
)

// Terrain3D writes the instructions for heights in file, which holds 16-bit levels if t has a range.
func Terrain3D(put Put, t Terrain, file string) error {
	const furthest = 8192 // metres that the importer lets a position be from the origin
	rules := Terrain3DRules()
	i := slices.IndexFunc(rules, func(r fit.Rule) bool { return r.Accepts(t.Size) })
	if i < 0 {
		return fmt.Errorf("%d x %d samples are not whole Terrain3D regions", t.Size.X, t.Size.Y)
	}
	data := struct {
		Terrain
		File     string
		Region   int
		Position [2]float64
	}{Terrain: t, File: file, Region: rules[i].Unit}
	if t.Centre {
		// Only an even number of regions has a corner in the middle.
		if i := slices.IndexFunc(rules, func(r fit.Rule) bool { r.Unit *= 2; return r.Accepts(t.Size) }); i >= 0 {
			data.Region = rules[i].Unit
		}
		// Positions are whole metres, and snap west and north to a region's corner.
		side := float64(data.Region) * t.Spacing
		for axis, samples := range []int{t.Size.X, t.Size.Y} {
			data.Position[axis] = -math.Floor(side * min(float64(samples/data.Region/2), math.Floor(furthest/side)))
		}
	}
	return render(put, instructions, "terrain3d.txt", data)
}
