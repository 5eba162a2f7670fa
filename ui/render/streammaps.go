package render

import (
	"context"
	"image"
	"slices"

	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/render/internal/quilt"
)

// mostTexels keeps a place on the colour tiles within a shader's whole numbers.
const mostTexels = 1 << 30

// The maps of a patch.
const (
	normalMap = iota
	colourMap
	firstSplatMap
	secondSplatMap
	mapKinds
)

// streamMaps is the maps that a manager holds, joined so that pages can be cut from them.
type streamMaps struct {
	layout  *tileset.Layout
	quilts  [mapKinds]quilt.Quilt
	density float64 // texels along a cell, of the finest colour tile so far; zero before the first
}

func newStreamMaps(layout *tileset.Layout) streamMaps {
	m := streamMaps{layout: layout}
	for kind := range m.quilts {
		m.quilts[kind] = quilt.New(layout, kind == normalMap || kind == colourMap)
	}
	return m
}

// follow takes in a frame's pieces, and returns the cells whose maps changed, counted from the terrain's corner.
func (m *streamMaps) follow(ground *stream.Frame) (changed regions) {
	set := func(piece *tileset.Piece, patches [mapKinds]quilt.Patch) {
		for kind, p := range patches {
			m.quilts[kind].Set(piece.Index, p)
		}
		changed.add(m.layout.Region(piece.Index).Sub(m.layout.Cells.Min))
	}
	for _, piece := range withMaps(ground.Free) {
		set(piece, [mapKinds]quilt.Patch{})
	}
	arrived := withMaps(ground.Upload)
	patches := make([][mapKinds]quilt.Patch, len(arrived))
	_ = parallel.Each(context.Background(), len(arrived), func(_ *struct{}, i int) error { // nothing here fails
		maps := arrived[i].Maps
		for kind, picture := range [mapKinds]tileset.Picture{maps.Normals, maps.Colour, maps.Splat[0], maps.Splat[1]} {
			patches[i][kind] = quilt.NewPatch(picture, m.layout.Region(arrived[i].Index))
		}
		return nil
	})
	for i, piece := range arrived {
		set(piece, patches[i])
		m.density = max(m.density, m.densityOf(piece.Maps.Colour))
	}
	return changed
}

func withMaps(pieces []*tileset.Piece) []*tileset.Piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(p *tileset.Piece) bool { return p.Part != tileset.MapsPart })
}

// densityOf goes by a whole patch, since a narrow one may stretch as many texels over fewer cells.
func (m *streamMaps) densityOf(colour tileset.Picture) float64 {
	if colour.Image == nil {
		return 0
	}
	longer := func(r image.Rectangle) int { return max(r.Dx(), r.Dy()) }
	texels, cells := longer(colour.Image.Rect), longer(m.layout.Cells)
	if colour.SharedEdges && texels > 1 {
		texels--
	}
	return min(float64(texels)/float64(min(m.layout.Patch, cells)), mostTexels/float64(cells))
}
