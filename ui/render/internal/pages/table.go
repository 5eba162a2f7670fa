package pages

import "image"

// Entry says which page stands for another: itself, or the finest of its ancestors that is shown.
type Entry struct {
	Layer float32
	Step  float32 // samples from one texel to the next, on the page in Layer
}

// Area is what a table answers for.
type Area struct {
	Cells  image.Rectangle
	Top    int         // the coarsest level
	middle image.Point // the page of level 0 that the eye is over
}

// Table is how a shader finds pages. Levels lie side by side in it, and each wraps round: page (x, z)
// of level n is in row z mod Side.Y and column n·Side.X + x mod Side.X.
type Table struct {
	Area
	Side    image.Point // powers of two
	Size    image.Point // of all levels
	Entries []Entry     // row by row
}

func newTable(side image.Point, levels int) Table {
	return Table{Side: side, Size: image.Pt(levels*side.X, side.Y), Entries: make([]Entry, levels*side.X*side.Y)}
}

// Used returns the entries that mean something.
func (t *Table) Used() image.Rectangle { return image.Rect(0, 0, (t.Top+1)*t.Side.X, t.Side.Y) }

func (t *Table) entry(p Page) *Entry {
	return &t.Entries[p.At.Y&(t.Side.Y-1)*t.Size.X+p.Level*t.Side.X+p.At.X&(t.Side.X-1)]
}

// window returns the pages of a level that have entries: those of the area, or as many as fit round its middle.
func (t *Table) window(a Area, level int) image.Rectangle {
	fit := func(first, end, middle, side int) (int, int) {
		if end-first <= side {
			return first, end
		}
		first = min(max(middle>>level-side/2, first), end-side)
		return first, first + side
	}
	w := pagesOver(a.Cells, level)
	w.Min.X, w.Max.X = fit(w.Min.X, w.Max.X, a.middle.X, t.Side.X)
	w.Min.Y, w.Max.Y = fit(w.Min.Y, w.Max.Y, a.middle.Y, t.Side.Y)
	return w
}

// fill needs the pages coarse first, beginning with all of the area's top level.
func (t *Table) fill(a Area, shown []placed) {
	t.Area = a
	for level := a.Top; level >= 0; level-- {
		if level < a.Top {
			for at := range pointsOf(t.window(a, level)) {
				*t.entry(Page{level, at}) = *t.entry(Page{level + 1, at.Div(2)})
			}
		}
		for ; len(shown) > 0 && shown[0].page.Level == level; shown = shown[1:] {
			*t.entry(shown[0].page) = Entry{float32(shown[0].layer), float32(int(1) << level)}
		}
	}
}
