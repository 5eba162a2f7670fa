package render

import (
	"image"
	"slices"

	"terrain-editor/mesh"
)

// regions is a set of samples, as a few rectangles. Those far apart, as under symmetry, stay apart.
type regions []image.Rectangle

// add joins a rectangle to the one that it enlarges least, if that wastes little or there are too many.
func (list *regions) add(r image.Rectangle) {
	if r.Empty() {
		return
	}
	const most = 32
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	best, leastWaste := -1, 0
	for i, other := range *list {
		if waste := area(other.Union(r)) - area(other) - area(r); best < 0 || waste < leastWaste {
			best, leastWaste = i, waste
		}
	}
	if best >= 0 && (leastWaste <= area(r)/4 || len(*list) == most) {
		r = r.Union((*list)[best])
		*list = slices.Delete(*list, best, best+1)
	}
	*list = append(*list, r)
}

// addDifference adds wherever two fields may differ. Nil is zero everywhere.
func (list *regions) addDifference(a, b *mesh.Field) {
	if a == b {
		return
	}
	if a == nil {
		a, b = b, a
	}
	for _, block := range a.Blocks(a.Bounds()) {
		if low, high := a.Extremes(block); b == nil && (low != 0 || high != 0) || b != nil && !a.EqualIn(b, block) {
			list.add(block)
		}
	}
}

// changes are the samples that textures have yet to follow: of the heights, and of the fields that lie on them.
type changes struct{ edited, painted regions }
