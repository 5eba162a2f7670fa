package engine

import (
	"fmt"
	"image"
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

// terrain3DRegion returns the samples along a region of a terrain of this size, or 0 if it is not whole regions.
func terrain3DRegion(size image.Point, centre bool) int {
	rules := Terrain3DRules()
	// Only an even number of regions has a corner in the middle.
	i := slices.IndexFunc(rules, func(r fit.Rule) bool { r.Unit *= 2; return centre && r.Accepts(size) })
	if i < 0 {
		i = slices.IndexFunc(rules, func(r fit.Rule) bool { return r.Accepts(size) })
	}
	if i < 0 {
		return 0
	}
	return rules[i].Unit
}

// Terrain3DCorner returns the X and Z of a centred terrain's north-west sample. The origin can only be at
// a corner of a region. size must suit [Terrain3DRules].
func Terrain3DCorner(size image.Point, spacing float64) (x, z float64) {
	const furthest = 8192 // metres that the importer lets a position be from the origin
	region := terrain3DRegion(size, true)
	side := float64(region) * spacing
	along := func(samples int) float64 { return side * float64(-min(samples/region/2, int(furthest/side))) }
	return along(size.X), along(size.Y)
}

// Terrain3D writes the instructions for heights in one file, which holds 16-bit levels if t has a range.
func Terrain3D(put Put, t Terrain, files Files) error {
	data := struct {
		Terrain
		Files
		Region   int
		Position [2]float64
	}{Terrain: t, Files: files, Region: terrain3DRegion(t.Size, t.Centre)}
	if data.Region == 0 {
		return fmt.Errorf("%d x %d samples are not whole Terrain3D regions", t.Size.X, t.Size.Y)
	}
	if t.Centre {
		// Positions are whole metres, and snap west and north to a region's corner.
		x, z := Terrain3DCorner(t.Size, t.Spacing)
		data.Position = [2]float64{math.Ceil(x), math.Ceil(z)}
	}
	return render(put, instructions, "terrain3d.txt", data)
}
