package engine

import (
	"fmt"
	"math"
	"slices"

	"terrain-editor/io/export/internal/fit"
	"terrain-editor/mesh/splat"
)

// Terrain3DControl packs the two heaviest materials, and the share of the lighter, as a pixel of a control map.
func Terrain3DControl(weights splat.Weights) uint32 {
	heaviest := func() (material, weight uint32) {
		i := slices.Index(weights[:], slices.Max(weights[:]))
		weight, weights[i] = uint32(weights[i]), 0
		return uint32(i), weight
	}
	base, most := heaviest()
	overlay, next := heaviest()
	if next == 0 {
		overlay = base
	}
	return base<<27 | overlay<<22 | (255*next+(most+next)/2)/(most+next)<<14
}

// Terrain3D writes the instructions for heights in one file, which holds 16-bit levels if t has a range.
func Terrain3D(put Put, t Terrain, files Files) error {
	const furthest = 8192 // metres that the importer lets a position be from the origin
	rules := Terrain3DRules()
	i := slices.IndexFunc(rules, func(r fit.Rule) bool { return r.Accepts(t.Size) })
	if i < 0 {
		return fmt.Errorf("%d x %d samples are not whole Terrain3D regions", t.Size.X, t.Size.Y)
	}
	data := struct {
		Terrain
		Files
		Region   int
		Position [2]float64
	}{Terrain: t, Files: files, Region: rules[i].Unit}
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
