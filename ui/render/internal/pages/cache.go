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

// Sight is what pages are chosen for.
type Sight struct {
	roam.View
	TexelPixels float64 // how large a texel should look
	LeastScale  float64 // of [State.Scale], for a source that has no more detail than that
	// Near is the cells that can be seen, in a roving cache. The eye is over its middle.
	Near image.Rectangle
}

// Cache gives pages the layers of a texture array, taking them from those least recently wanted.
// A [Sheet] fills them.
type Cache struct {
	size    image.Point // samples
	top     int         // the level that has one page
	roving  bool
	layers  []layer
	held    map[Page]int // to its layer
	wanted  []Page       // coarse first
	shown   []placed     // those of them that are held, which are all that the table names
	before  []placed
	updates uint64
	table   Table
}

type layer struct {
	page   Page
	wanted uint64 // the last update that wanted it; zero while empty
}

type placed struct {
	page  Page
	layer int
}

const (
	// mostRoots is the pages of the coarsest level that a roving cache may need.
	mostRoots = 3 * 3
	// rovingSide is the pages of one level, each way, that a roving cache's table has room for.
	rovingSide = 64
)

// New returns an empty cache for this many samples, of at most capacity pages and at least one.
// Every sample can be looked up in it.
func New(size image.Point, capacity int) *Cache { return newCache(size, capacity, false) }

// NewRoving is [New] for a terrain of any size, of which only [Sight.Near] can be looked up, and
// that no finer than [State.Scale] says. It has at least nine pages, if the terrain has.
func NewRoving(size image.Point, capacity int) *Cache { return newCache(size, capacity, true) }

func newCache(size image.Point, capacity int, roving bool) *Cache {
	c := &Cache{size: size, roving: roving, held: map[Page]int{}}
	finest := pagesOver(c.cells(), 0).Max
	c.top = bits.Len(uint(max(finest.X, finest.Y) - 1))
	c.layers = make([]layer, c.layersFor(capacity))
	side := image.Pt(1<<bits.Len(uint(finest.X-1)), 1<<bits.Len(uint(finest.Y-1)))
	if roving {
		side = image.Pt(min(side.X, rovingSide), min(side.Y, rovingSide))
	}
	c.table = newTable(side, c.top+1)
	return c
}

func (c *Cache) cells() image.Rectangle { return image.Rectangle{Max: c.size.Sub(image.Pt(1, 1))} }

func (c *Cache) layersFor(capacity int) int {
	if capacity = max(capacity, 1); c.roving {
		capacity = max(capacity, mostRoots)
	}
	total := 0
	for level := range c.top + 1 {
		grid := pagesOver(c.cells(), level).Max
		total += grid.X * grid.Y
	}
	return min(capacity, total)
}

// Layers returns the number of layers that the texture array needs.
func (c *Cache) Layers() int { return len(c.layers) }

// Has reports whether a new cache of this capacity would be as large as this one.
func (c *Cache) Has(capacity int) bool { return len(c.layers) == c.layersFor(capacity) }

// Table returns the table of the last update.
func (c *Cache) Table() *Table { return &c.table }

// State is the outcome of an update.
type State struct {
	// Scale gives the level to draw: log2 of Scale, times the distance unless the view is orthographic.
	Scale    float64
	Changed  bool // the table has
	Complete bool // every page that the view wants is held
}

// Update admits up to budget of the pages that a sight needs, coarse ones first, and those of the
// coarsest level whatever the budget. If they would not all fit, the whole view becomes coarser.
func (c *Cache) Update(ground Ground, sight Sight, budget int) State {
	spacing, area := ground.Spacing(), c.areaOf(sight)
	scale := max(sight.TexelPixels/(sight.PixelsPerMetre*math.Sqrt(spacing.X*spacing.Z)), sight.LeastScale)
	if c.roving { // a level must end within its part of the table
		scale = max(scale, 2/((rovingSide/2-1)*Cells*min(spacing.X, spacing.Z)))
	}
	const coarser, attempts = 1.2, 32
	for attempt := 0; !c.want(ground, sight.View, area, scale) && attempt < attempts; attempt++ {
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
		if !ok && (budget > 0 || p.Level == area.Top) {
			layer, ok, budget = c.admit(p), true, budget-1
		}
		if ok {
			c.shown = append(c.shown, placed{p, layer})
		}
	}
	state := State{Scale: scale, Changed: area != c.table.Area || !slices.Equal(c.shown, c.before), Complete: len(c.shown) == len(c.wanted)}
	if state.Changed {
		c.table.fill(area, c.shown)
	}
	return state
}

// areaOf rounds what is near to whole pages, so that the table need not follow every step of the eye.
func (c *Cache) areaOf(sight Sight) Area {
	if !c.roving {
		return Area{Cells: c.cells(), Top: c.top}
	}
	near := pagesOver(sight.Near, 0)
	longest := (max(sight.Near.Dx(), sight.Near.Dy()) + 2*Cells - 1) / (2 * Cells) // in pairs of pages
	return Area{
		Cells:  image.Rectangle{Min: near.Min.Mul(Cells), Max: near.Max.Mul(Cells)}.Intersect(c.cells()),
		Top:    min(bits.Len(uint(max(longest, 1)-1)), c.top),
		middle: pageAt(sight.Near.Min.Add(sight.Near.Size().Div(2)), 0),
	}
}

// want lists the pages for a view, and reports whether they all fit.
func (c *Cache) want(ground Ground, view roam.View, area Area, scale float64) bool {
	// The coarsest levels of a whole terrain are held everywhere if there is room, for the map and for quick turns.
	const everywhere, roomForThat = 3, 64
	roomy := !c.roving && len(c.layers) >= c.layersFor(roomForThat)
	c.wanted = c.wanted[:0]
	for at := range pointsOf(pagesOver(area.Cells, area.Top)) {
		c.wanted = append(c.wanted, Page{area.Top, at})
	}
	for next := 0; next < len(c.wanted) && c.wanted[next].Level > 0; next++ {
		parent := c.wanted[next]
		children := image.Rect(0, 0, 2, 2).Add(parent.At.Mul(2))
		for at := range pointsOf(children.Intersect(c.table.window(area, parent.Level-1))) {
			p := Page{parent.Level - 1, at}
			if always := roomy && c.top-p.Level < everywhere; !always && !shows(view, scale, p.Level, ground.Box(p.samples())) {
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
