package mosaic

import (
	"fmt"
	"math"
	"slices"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh"
)

// How far a tile's spacing may be from the set's, as a share of it.
const (
	rounding = 1e-4 // without a word
	slight   = 0.02 // without a warning: that of tiles in degrees varies with latitude
)

// settleSpacing gives whole the mean spacing of the tiles that have one, and says so if they differ.
func settleSpacing(whole *raster.Raster, tiles []Tile) {
	lacks := func(t Tile) bool { return t.Spacing.Check() != nil }
	spaced := slices.DeleteFunc(slices.Clone(tiles), lacks)
	if len(spaced) == 0 {
		return
	}
	if i := slices.IndexFunc(tiles, lacks); i >= 0 {
		whole.Warnings = append(whole.Warnings, fmt.Sprintf("the tile %s gives no usable spacing, and takes that of the others", tiles[i].Name))
	}
	var sum mesh.Spacing // of differences, so that equal spacings stay exact
	first, count := spaced[0].Spacing, float64(len(spaced))
	for _, t := range spaced {
		sum.X, sum.Z = sum.X+(t.Spacing.X-first.X), sum.Z+(t.Spacing.Z-first.Z)
	}
	mean := mesh.Spacing{X: first.X + sum.X/count, Z: first.Z + sum.Z/count}
	whole.Spacing = mean
	var furthest Tile
	most := 0.0
	for _, t := range spaced {
		if off := max(math.Abs(t.Spacing.X/mean.X-1), math.Abs(t.Spacing.Z/mean.Z-1)); off > most {
			furthest, most = t, off
		}
	}
	if most <= rounding {
		return
	}
	sentence := fmt.Sprintf("the tiles differ in spacing, so all take the mean, %.5g x %.5g m, though %s has %.5g x %.5g m",
		mean.X, mean.Z, furthest.Name, furthest.Spacing.X, furthest.Spacing.Z)
	if most <= slight {
		whole.Assumed = append(whole.Assumed, sentence)
	} else {
		whole.Warnings = append(whole.Warnings, sentence)
	}
}
