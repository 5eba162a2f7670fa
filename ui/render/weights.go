package render

import (
	"image"
	"slices"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/mesh/splat"
	"terrain-editor/ui/render/internal/pages"
)

const weightBytes = splat.MaxMaterials * pages.Side * pages.Side // of a page

// weightPages is the pages of the materials' weights. A layer has the first four materials on its left,
// and the rest on its right.
type weightPages struct {
	pagedTexture[splat.Weights]
	half [][4]uint8
}

func (w *weightPages) create(table pageTable) {
	w.texture = newTextureArray(weightsUnit, fourBytes, image.Pt(2*pages.Side, pages.Side), table.Layers(), 1)
	w.sheet, w.bytes = pages.NewSheet(table.Cache, pages.Side, w.upload), weightBytes*int64(table.Layers())
}

func (w *weightPages) upload(layer int, r image.Rectangle, texels []splat.Weights) {
	half := parallel.Resize(&w.half, len(texels))
	for side := range 2 {
		for i := range texels {
			half[i] = [4]uint8(texels[i][4*side:])
		}
		w.texture.writeLayer(layer, 0, r.Add(image.Pt(side*pages.Side, 0)), address(half))
	}
}

// weights keeps those pages in step with a cover.
type weights struct {
	weightPages
	rules       []rules
	laid, paint [splat.MaxMaterials]*mesh.Field
	flow        *mesh.Field
}

// rules is a copy of all in a material that decides where it lies.
type rules struct {
	bands     [4]splat.Band
	given     [4]bool
	paintOnly bool
}

func rulesOf(m splat.Material) rules {
	r := rules{paintOnly: m.PaintOnly}
	for i, band := range []*splat.Band{m.Height, m.Slope, m.Curvature, m.Flow} {
		if band != nil {
			r.bands[i], r.given[i] = *band, true
		}
	}
	return r
}

func (w *weights) follow(table pageTable, surface mesh.Surface, c changes, f Frame) (pages.Progress, error) {
	if len(f.Cover.Materials) == 0 {
		w.free()
		return pages.Progress{}, nil
	}
	if w.sheet == nil {
		w.create(table)
	}
	w.spoil(c.edited, splat.Reach)
	w.spoil(c.painted, 0)
	w.spoil(w.adopt(f.Cover, surface.Bounds()), 0)
	if !f.showsMaterials() {
		return pages.Progress{}, nil
	}
	return w.sheet.Follow(staleTexels, func(p pages.Page, r image.Rectangle, dst []splat.Weights, _ *[]float32) error {
		first, step := p.Lattice(r)
		return f.Cover.Weigh(surface, first, step, r.Size(), dst)
	})
}

// adopt remembers a cover, and returns the samples where it may differ from the one before.
func (w *weights) adopt(cover splat.Cover, all image.Rectangle) (changed regions) {
	var laid, paint [splat.MaxMaterials]*mesh.Field
	copy(laid[:], cover.Laid)
	copy(paint[:], cover.Paint)
	changed.addDifference(w.flow, cover.Flow)
	for i := range laid {
		changed.addDifference(w.laid[i], laid[i])
		changed.addDifference(w.paint[i], paint[i])
	}
	w.laid, w.paint, w.flow = laid, paint, cover.Flow
	if slices.EqualFunc(w.rules, cover.Materials, func(r rules, m splat.Material) bool { return r == rulesOf(m) }) {
		return changed
	}
	w.rules = w.rules[:0]
	for _, m := range cover.Materials {
		w.rules = append(w.rules, rulesOf(m))
	}
	return regions{all}
}
