package pages

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"terrain-editor/mesh"
	"terrain-editor/roam"
)

// Ground says where samples are. A [mesh.Surface] is one.
type Ground interface {
	Spacing() mesh.Spacing
	Box(region image.Rectangle) mesh.Box
}

// Entry says which page stands for another: itself, or the finest of its ancestors that is shown.
type Entry struct {
	Layer          float32
	PagesPerSample float32 // at the level of the page in Layer
}

// Cache gives pages the layers of a texture array, taking them from those least recently wanted.
// A [Sheet] fills them.
type Cache struct {
	size    image.Point // samples
	top     int
	total   int // pages of all levels
	layers  []layer
	held    map[Page]int // to its layer
	wanted  []Page       // coarse first
	shown   []placed     // those of them that are held, which are all that the table names
	before  []placed
	updates uint64
	table   []Entry
}

type layer struct {
	page   Page
	wanted uint64 // the last update that wanted it; zero while empty
}

type placed struct {
	page  Page
	layer int
}

// New returns an empty cache for this many samples, of at most capacity pages and at least one.
func New(size image.Point, capacity int) *Cache {
	c := &Cache{size: size, held: map[Page]int{}}
	finest := c.grid(0)
	c.top = bits.Len(uint(max(finest.X, finest.Y) - 1))
	for level := range c.top + 1 {
		c.total += c.grid(level).X * c.grid(level).Y
	}
	c.layers = make([]layer, max(min(capacity, c.total), 1))
	c.table = make([]Entry, c.TableSize().X*c.TableSize().Y)
	return c
}

// grid returns the number of pages each way at a level.
func (c *Cache) grid(level int) image.Point {
	return c.size.Sub(image.Pt(2, 2)).Div(Cells << level).Add(image.Pt(1, 1))
}

// Layers returns the number of layers that the texture array needs.
func (c *Cache) Layers() int { return len(c.layers) }

// Has reports whether a new cache of this capacity would be as large as this one.
func (c *Cache) Has(capacity int) bool { return len(c.layers) == max(min(capacity, c.total), 1) }

// TopLevel returns the level that has one page.
func (c *Cache) TopLevel() int { return c.top }

// TableSize returns the width and height of [Cache.Table].
func (c *Cache) TableSize() image.Point { return image.Pt(2<<c.top, c.grid(0).Y) }

// Table returns an entry for every page. With w for its width, page (x, z) of a level is in
// row z and column w - w>>level + x.
func (c *Cache) Table() []Entry { return c.table }

func (c *Cache) entry(p Page) *Entry {
	width := 2 << c.top
	return &c.table[p.At.Y*width+width-width>>p.Level+p.At.X]
}

// State is the outcome of an update.
type State struct {
	// Scale gives the level to draw: log2 of Scale, times the distance unless the view is orthographic.
	Scale    float64
	Changed  bool // the table has
	Complete bool // every page that the view wants is held
}

// Update admits up to budget of the pages that a view needs for texels about texelPixels across,
// coarse ones first. If they would not all fit, the whole view becomes coarser.
func (c *Cache) Update(ground Ground, view roam.View, texelPixels float64, budget int) State {
	spacing := ground.Spacing()
	scale := texelPixels / (view.PixelsPerMetre * math.Sqrt(spacing.X*spacing.Z))
	const coarser, attempts = 1.2, 32
	for attempt := 0; !c.want(ground, view, scale) && attempt < attempts; attempt++ {
		scale *= coarser
	}
	c.updates++
	for _, p := range c.wanted {
		if i, ok := c.held[p]; ok {
			c.layers[i].wanted = c.updates
		}
	}
	c.shown, c.before = c.before[:0], c.shown
	for _, p := range c.wanted {
		layer, ok := c.held[p]
		if !ok && budget > 0 {
			layer, ok, budget = c.admit(p), true, budget-1
		}
		if ok {
			c.shown = append(c.shown, placed{p, layer})
		}
	}
	state := State{Scale: scale, Changed: !slices.Equal(c.shown, c.before), Complete: len(c.shown) == len(c.wanted)}
	if state.Changed {
		c.fillTable()
	}
	return state
}

// want lists the pages for a view, and reports whether they all fit.
func (c *Cache) want(ground Ground, view roam.View, scale float64) bool {
	// The coarsest levels are held everywhere if there is room, for the map and for quick turns.
	const everywhere, roomForThat = 3, 64
	c.wanted = append(c.wanted[:0], Page{Level: c.top})
	for next := 0; next < len(c.wanted) && c.wanted[next].Level > 0; next++ {
		parent := c.wanted[next]
		for i := range 4 {
			p := Page{parent.Level - 1, parent.At.Mul(2).Add(image.Pt(i%2, i/2))}
			if !p.At.In(image.Rectangle{Max: c.grid(p.Level)}) {
				continue
			}
			always := c.top-p.Level < everywhere && len(c.layers) >= min(roomForThat, c.total)
			if !always && !shows(view, scale, p.Level, ground.Box(p.samples())) {
				continue
			}
			if len(c.wanted) == len(c.layers) {
				return false
			}
			c.wanted = append(c.wanted, p)
		}
	}
	return true
}

func shows(view roam.View, scale float64, level int, box mesh.Box) bool {
	if !view.Orthographic {
		scale *= box.Distance(view.Eye)
	}
	return scale < float64(int(2)<<level) && !view.Frustum.Excludes(box)
}

func (c *Cache) admit(p Page) (index int) {
	oldest := 0
	for i, l := range c.layers {
		if l.wanted < c.layers[oldest].wanted {
			oldest = i
		}
	}
	if old := c.layers[oldest]; old.wanted > 0 {
		delete(c.held, old.page)
	}
	c.layers[oldest], c.held[p] = layer{p, c.updates}, oldest
	return oldest
}

func (c *Cache) fillTable() {
	clear(c.table)
	for _, s := range c.shown {
		*c.entry(s.page) = Entry{float32(s.layer), 1 / float32(int(Cells)<<s.page.Level)}
	}
	for level := c.top - 1; level >= 0; level-- {
		grid := c.grid(level)
		for z := range grid.Y {
			for x := range grid.X {
				if e := c.entry(Page{level, image.Pt(x, z)}); e.PagesPerSample == 0 {
					*e = *c.entry(Page{level + 1, image.Pt(x/2, z/2)})
				}
			}
		}
	}
}
