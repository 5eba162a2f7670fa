package editor

import (
	"context"
	"image"
	"slices"
	"strings"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/damage"
)

func carries(p spline.Path, material string) bool {
	return p.Material != "" && strings.EqualFold(p.Material, material)
}

// lays reports whether any of a layer's paths shows a material.
func (l *layer) lays(material string) bool {
	return l.visible() && slices.ContainsFunc(l.Paths, func(p spline.Path) bool { return carries(p, material) })
}

// cover raises shares to those of a material that a layer's paths lay.
func (l *layer) cover(material string, block image.Rectangle, shares, scratch []float32) {
	if !l.lays(material) {
		return
	}
	clear(scratch)
	for i, course := range l.courses {
		if carries(l.Paths[i], material) && course.Touches(block) {
			course.Cover(block, scratch)
		}
	}
	for i, share := range scratch {
		shares[i] = max(shares[i], share*float32(l.Opacity))
	}
}

// layMaterials brings the paths' materials up to date where they are stale.
func (e *edit) layMaterials(ctx context.Context, stale damage.Set) error {
	s := e.state
	for m, material := range s.materials {
		if !slices.ContainsFunc(s.layers, func(l layer) bool { return l.lays(material.Name) }) {
			e.painted.Add(filled(s.laid[m])...)
			s.laid[m] = nil
			continue
		}
		if e.painted.Add(stale...); len(stale) == 0 {
			continue
		}
		laid := e.own(&s.laid[m])
		err := eachBlock(ctx, stale.Blocks(laid), nil, func(b *buffers, block image.Rectangle) error {
			clear(b.heights)
			for i := range s.layers {
				s.layers[i].cover(material.Name, block, b.heights, b.spare)
			}
			return laid.Write(block, b.heights)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
