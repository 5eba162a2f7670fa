package pages

import (
	"image"
	"math"
	"math/bits"

	"terrain-editor/mesh"
	"terrain-editor/roam"
)

// Upload stores texels, which are only lent, in a rectangle of one layer of the texture array.
type Upload func(layer int, r image.Rectangle, texels []Texel)

// Entry says which page stands for another: itself, or the finest of its ancestors that is held.
type Entry struct {
	Layer          float32
	PagesPerSample float32 // at the level of the page in Layer
}

// Cache holds a bounded number of pages, dropping those least recently wanted.
type Cache struct {
	surface mesh.Surface
	upload  Upload
	top     int
	layers  []layer
	held    map[page]int // to its layer
	wanted  []page       // coarse first
	updates uint64
	table   []Entry
	maker   maker
}

type layer struct {
	page   page
	wanted uint64 // the last update that wanted it; zero while empty
}

// New returns an empty cache of at most capacity pages, and at least one.
func New(surface mesh.Surface, capacity int, upload Upload) *Cache {
	c := &Cache{surface: surface, upload: upload, held: map[page]int{}}
	finest := c.grid(0)
	c.top = bits.Len(uint(max(finest.X, finest.Y) - 1))
	total := 0
	for level := range c.top + 1 {
		total += c.grid(level).X * c.grid(level).Y
	}
	c.layers = make([]layer, max(min(capacity, total), 1))
	c.table = make([]Entry, c.TableSize().X*c.TableSize().Y)
	return c
}

// grid returns the number of pages each way at a level.
func (c *Cache) grid(level int) image.Point {
	return c.surface.Size().Sub(image.Pt(2, 2)).Div(Cells << level).Add(image.Pt(1, 1))
}

// Layers returns the number of layers that the texture array needs.
func (c *Cache) Layers() int { return len(c.layers) }

// TopLevel returns the level that has one page.
func (c *Cache) TopLevel() int { return c.top }

// TableSize returns the width and height of [Cache.Table].
func (c *Cache) TableSize() image.Point { return image.Pt(2<<c.top, c.grid(0).Y) }

// Table returns an entry for every page. With w for its width, page (x, z) of a level is in
// row z and column w - w>>level + x.
func (c *Cache) Table() []Entry { return c.table }

func (c *Cache) entry(p page) *Entry {
	width := 2 << c.top
	return &c.table[p.at.Y*width+width-width>>p.level+p.at.X]
}

// State is the outcome of an update.
type State struct {
	// Scale gives the level to draw: log2 of Scale, times the distance unless the view is orthographic.
	Scale    float64
	Loaded   int  // if not zero, the table has changed
	Complete bool // every page that the view wants is held
}

// Update loads up to budget of the pages that a view needs for texels about texelPixels across,
// coarse ones first. If they would not all fit, the whole view becomes coarser.
func (c *Cache) Update(view roam.View, texelPixels float64, budget int) (State, error) {
	spacing := c.surface.Spacing()
	state := State{Scale: texelPixels / (view.PixelsPerMetre * math.Sqrt(spacing.X*spacing.Z)), Complete: true}
	const coarser, attempts = 1.2, 32
	for attempt := 0; !c.want(view, state.Scale) && attempt < attempts; attempt++ {
		state.Scale *= coarser
	}
	c.updates++
	for _, p := range c.wanted {
		if i, ok := c.held[p]; ok {
			c.layers[i].wanted = c.updates
		}
	}
	for _, p := range c.wanted {
		if _, ok := c.held[p]; ok {
			continue
		}
		if state.Loaded == budget {
			state.Complete = false
			break
		}
		if err := c.load(p); err != nil {
			return state, err
		}
		state.Loaded++
	}
	if state.Loaded > 0 {
		c.fillTable()
	}
	return state, nil
}

// want lists the pages for a view, and reports whether they all fit.
func (c *Cache) want(view roam.View, scale float64) bool {
	// The coarsest levels are held everywhere if there is room, for the map and for quick turns.
	const everywhere, roomForThat = 3, 64
	c.wanted = append(c.wanted[:0], page{level: c.top})
	for next := 0; next < len(c.wanted) && c.wanted[next].level > 0; next++ {
		parent := c.wanted[next]
		for i := range 4 {
			p := page{parent.level - 1, parent.at.Mul(2).Add(image.Pt(i%2, i/2))}
			if !p.at.In(image.Rectangle{Max: c.grid(p.level)}) {
				continue
			}
			always := c.top-p.level < everywhere && len(c.layers) >= roomForThat
			if !always && !c.shows(view, scale, p) {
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

func (c *Cache) shows(view roam.View, scale float64, p page) bool {
	box := c.surface.Box(p.samples())
	if !view.Orthographic {
		scale *= box.Distance(view.Eye)
	}
	return scale < float64(int(2)<<p.level) && !view.Frustum.Excludes(box)
}

func (c *Cache) load(p page) error {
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
	return c.refresh(oldest, image.Rect(0, 0, Side, Side))
}

func (c *Cache) refresh(layer int, r image.Rectangle) error {
	texels, err := c.maker.make(c.surface, c.layers[layer].page, r)
	if err == nil {
		c.upload(layer, r, texels)
	}
	return err
}

func (c *Cache) fillTable() {
	clear(c.table)
	for p, layer := range c.held {
		*c.entry(p) = Entry{float32(layer), 1 / float32(int(Cells)<<p.level)}
	}
	for level := c.top - 1; level >= 0; level-- {
		grid := c.grid(level)
		for z := range grid.Y {
			for x := range grid.X {
				if e := c.entry(page{level, image.Pt(x, z)}); e.PagesPerSample == 0 {
					*e = *c.entry(page{level + 1, image.Pt(x/2, z/2)})
				}
			}
		}
	}
}

// Edit uploads again the texels that depend on changed samples. The surface keeps its size and spacing.
func (c *Cache) Edit(surface mesh.Surface, changed image.Rectangle) error {
	c.surface = surface
	for i, l := range c.layers {
		if r := l.page.texelsOf(changed, surface.Size()); l.wanted > 0 && !r.Empty() {
			if err := c.refresh(i, r); err != nil {
				return err
			}
		}
	}
	return nil
}
