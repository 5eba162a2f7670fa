package pages

import (
	"cmp"
	"context"
	"image"
	"slices"

	"terrain-editor/mesh/parallel"
)

// Maker fills dst with a rectangle of a page's texels, row by row. Several goroutines call it at
// once, each with a scratch buffer of its own.
type Maker[T any] func(p Page, r image.Rectangle, dst []T, scratch *[]float32) error

// Upload stores texels, which are only lent, in a rectangle of one layer of a texture array.
type Upload[T any] func(layer int, r image.Rectangle, texels []T)

// Sheet keeps a texture array filled with one kind of texel, for the pages that a cache shows.
type Sheet[T any] struct {
	cache  *Cache
	side   int
	upload Upload[T]
	layers []contents
	spoils uint64
	due    []int // layers
	desks  [16]struct {
		texels  []T
		scratch []float32
	}
}

type contents struct {
	page   Page
	filled bool
	stale  image.Rectangle // texels
	since  uint64          // the spoil that first made any stale; zero for a page that was never made
}

// NewSheet returns an empty sheet whose pages are side texels across.
func NewSheet[T any](c *Cache, side int, upload Upload[T]) *Sheet[T] {
	return &Sheet[T]{cache: c, side: side, upload: upload, layers: make([]contents, c.Layers())}
}

// Spoil marks as stale the texels on and next to some samples.
func (s *Sheet[T]) Spoil(changed image.Rectangle) {
	if changed.Empty() {
		return
	}
	s.spoils++
	for i := range s.layers {
		l := &s.layers[i]
		if l.stale.Empty() {
			l.since = s.spoils
		}
		l.stale = l.stale.Union(l.page.texelsOf(changed, s.cache.size, s.side))
	}
}

// Progress is the outcome of following a cache.
type Progress struct {
	Uploaded bool // some texels were
	Stale    bool // some that show still are
}

// And returns the outcome of two steps together.
func (p Progress) And(q Progress) Progress {
	return Progress{Uploaded: p.Uploaded || q.Uploaded, Stale: p.Stale || q.Stale}
}

// Follow makes every shown page that is new to the sheet, and then stale texels, oldest first, until
// about budget are done.
func (s *Sheet[T]) Follow(budget int, maker Maker[T]) (Progress, error) {
	s.due = s.due[:0]
	for _, shown := range s.cache.shown {
		l := &s.layers[shown.layer]
		if !l.filled || l.page != shown.page {
			*l = contents{page: shown.page, stale: image.Rect(0, 0, s.side, s.side)}
		}
		if !l.stale.Empty() {
			s.due = append(s.due, shown.layer)
		}
	}
	slices.SortStableFunc(s.due, func(a, b int) int { return cmp.Compare(s.layers[a].since, s.layers[b].since) })
	count := 0
	for ; count < len(s.due) && (budget > 0 || !s.layers[s.due[count]].filled); count++ {
		stale := s.layers[s.due[count]].stale
		budget -= stale.Dx() * stale.Dy()
	}
	for layers := range slices.Chunk(s.due[:count], len(s.desks)) {
		if err := s.refresh(layers, maker); err != nil {
			return Progress{}, err
		}
	}
	return Progress{Uploaded: count > 0, Stale: count < len(s.due)}, nil
}

func (s *Sheet[T]) refresh(layers []int, maker Maker[T]) error {
	err := parallel.Each(context.Background(), len(layers), func(_ *struct{}, i int) error {
		l, desk := s.layers[layers[i]], &s.desks[i]
		return maker(l.page, l.stale, parallel.Resize(&desk.texels, l.stale.Dx()*l.stale.Dy()), &desk.scratch)
	})
	if err != nil {
		return err
	}
	for i, layer := range layers {
		l := &s.layers[layer]
		s.upload(layer, l.stale, s.desks[i].texels)
		l.filled, l.stale = true, image.Rectangle{}
	}
	return nil
}
