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

func newPageTable(u unit, cache *pages.Cache) pageTable {
	return pageTable{Cache: cache, texture: newTexture2D(u, twoFloats, cache.Table().Size)}
}

// has reports whether the table is in use, and as large as a new one of this capacity.
func (t *pageTable) has(capacity int) bool { return t.Cache != nil && t.Has(capacity) }

func sightOf(view roam.View, quality Quality) pages.Sight {
	if quality == High {
		return pages.Sight{View: view, TexelPixels: 0.8}
	}
	return pages.Sight{View: view, TexelPixels: 1.1}
}

// follow admits up to budget of the pages that a sight needs; coarser ones stand in meanwhile.
func (t *pageTable) follow(ground pages.Ground, sight pages.Sight, budget int) pages.Progress {
	if t.State = t.Update(ground, sight, budget); t.Changed {
		table := t.Table()
		t.texture.write(table.Used(), address(table.Entries), table.Size.X)
	}
	return pages.Progress{Uploaded: t.Changed, Stale: !t.Complete}
}

// pagingUniforms is the struct Paging in frame.glsl.
type pagingUniforms struct {
	firstCell, lastCell [2]int32 // that the table answers for
	origin              [2]int32 // the sample that shaders count from
	side                [2]int32 // of a level in the table
	scale, topLevel     float32
	_                   [2]float32
}

func (t *pageTable) uniforms(origin image.Point) pagingUniforms {
	whole := func(p image.Point) [2]int32 { return [2]int32{int32(p.X), int32(p.Y)} }
	table := t.Table()
	return pagingUniforms{
		firstCell: whole(table.Cells.Min), lastCell: whole(table.Cells.Max.Sub(image.Pt(1, 1))), origin: whole(origin), side: whole(table.Side),
		scale: float32(t.Scale), topLevel: float32(table.Top),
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

const (
	// A tile is a page of a picture's pixels, with one more all round, as in drape.glsl.
	tileSide  = pages.Cells + 2
	tileBytes = 4 * tileSide * tileSide
)

// tiledPicture is a picture on the terrain, of which only the tiles in view are uploaded. The samples
// of its cache are the corners of its pixels.
type tiledPicture struct {
	table pageTable
	tiles pagedTexture[[4]uint8]
}

// fit makes a new cache unless the one in use suits the cap, and reports whether it did.
func (p *tiledPicture) fit(newCache func(size image.Point, capacity int) *pages.Cache, corners image.Point, capBytes int64) bool {
	capacity := pagesWithin(capBytes, tileBytes)
	if p.table.has(capacity) {
		return false
	}
	p.free()
	p.table = newPageTable(drapeTableUnit, newCache(corners, capacity))
	p.tiles.create(p.table, drapeUnit, fourBytes, tileSide, tileBytes)
	return true
}

func (p *tiledPicture) free() {
	p.table.free()
	p.tiles.free()
}
