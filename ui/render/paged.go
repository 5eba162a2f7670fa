package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/roam"
	"terrain-editor/ui/render/internal/pages"
)

// pageTable is a cache of pages, and the texture by which shaders find them.
type pageTable struct {
	*pages.Cache // nil while unused
	pages.State
	texture texture
}

// pagesWithin returns how many pages of one size fit in some bytes and in a texture array.
func pagesWithin(capBytes, pageBytes int64) int {
	return int(min(capBytes/pageBytes, int64(driverLimit(gl.MAX_ARRAY_TEXTURE_LAYERS))))
}

func newPageTable(u unit, size image.Point, capacity int) pageTable {
	cache := pages.New(size, capacity)
	return pageTable{Cache: cache, texture: newTexture2D(u, twoFloats, cache.TableSize())}
}

// follow admits up to budget of the pages that a view needs; coarser ones stand in meanwhile.
func (t *pageTable) follow(ground pages.Ground, view roam.View, quality Quality, budget int) {
	texelPixels := 1.1
	if quality == High {
		texelPixels = 0.8
	}
	if t.State = t.Update(ground, view, texelPixels, budget); t.Changed {
		t.texture.write(image.Rectangle{Max: t.TableSize()}, address(t.Table()), t.TableSize().X)
	}
}

func (t *pageTable) free() {
	t.texture.free()
	*t = pageTable{}
}

// pagedTexture is a texture array with a layer for each page of a table.
type pagedTexture[T any] struct {
	sheet   *pages.Sheet[T] // nil while unused
	texture texture
	bytes   int64
}

// create makes pages of side x side texels, each pageBytes large.
func (p *pagedTexture[T]) create(table pageTable, u unit, f format, side int, pageBytes int64) {
	p.texture, p.bytes = newTextureArray(u, f, image.Pt(side, side), table.Layers(), 1), pageBytes*int64(table.Layers())
	p.sheet = pages.NewSheet(table.Cache, side, func(layer int, r image.Rectangle, texels []T) {
		p.texture.writeLayer(layer, 0, r, address(texels))
	})
}

// spoil marks as stale what lies within reach samples of a change.
func (p *pagedTexture[T]) spoil(changed regions, reach int) {
	for _, r := range changed {
		p.sheet.Spoil(r.Inset(-reach))
	}
}

func (p *pagedTexture[T]) free() {
	p.texture.free()
	*p = pagedTexture[T]{}
}
