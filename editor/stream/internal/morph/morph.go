// Package morph moves the levels of a window of patches towards those wished for, without gaps or jumps.
//
// The centre and each side of a patch have a level with a fraction, which lies between the patch's own
// level and the next. Neighbours share the number for their common side, so they meet and are one level
// apart at most. The numbers move at a limited rate, and a patch changes level only when all five stand
// on the boundary, where both levels are the same surface. None of this depends on the wishes.
package morph

import (
	"image"

	"terrain-editor/mesh/geomip"
)

// Want is what is asked of one patch.
type Want struct {
	Level  float32 // with a fraction, which becomes its blend
	Finest int     // that it has data for; it outweighs the wishes of all patches
	Shown  bool    // if not, it moves at once
}

// The five levels of a patch.
const (
	west = iota
	north
	east
	south
	centre
)

type patch struct {
	Want
	level  int
	levels [5]float32
	target int     // the level that it is going to
	goal   float32 // from target to the next
}

// Field is the state of a rectangle of patches.
type Field struct {
	top            int // the coarsest level
	window         image.Rectangle
	patches, spare []patch // row by row
	targets        []int
}

// New returns an empty window of patches with so many levels.
func New(levels int) *Field { return &Field{top: levels - 1} }

// Move changes the window. Patches that stay in it keep their state.
func (f *Field) Move(window image.Rectangle) {
	old, kept := f.patches, window.Intersect(f.window)
	f.patches, f.spare = f.spare[:0], old
	for z := window.Min.Y; z < window.Max.Y; z++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			top := float32(f.top)
			p := patch{level: f.top, levels: [5]float32{top, top, top, top, top}}
			if !kept.Empty() {
				// A new patch copies the nearest old one, and is level across the gap between them.
				from := image.Pt(min(max(x, kept.Min.X), kept.Max.X-1), min(max(z, kept.Min.Y), kept.Max.Y-1))
				p = old[(from.Y-f.window.Min.Y)*f.window.Dx()+from.X-f.window.Min.X]
				p.extend(x-from.X, west, east)
				p.extend(z-from.Y, north, south)
			}
			f.patches = append(f.patches, p)
		}
	}
	f.window = window
}

func (p *patch) extend(by, before, after int) {
	if by < 0 {
		p.levels[after] = p.levels[before]
	} else if by > 0 {
		p.levels[before] = p.levels[after]
	}
}

// Ask sets what is wanted of the i-th patch, counting row by row.
func (f *Field) Ask(i int, want Want) { f.patches[i].Want = want }

// Level returns the level of the i-th patch.
func (f *Field) Level(i int) int { return f.patches[i].level }

// Blend returns the blend values of the i-th patch.
func (f *Field) Blend(i int) geomip.Blend {
	l, own := &f.patches[i].levels, float32(f.patches[i].level)
	return geomip.Blend{West: l[west] - own, North: l[north] - own, East: l[east] - own, South: l[south] - own, Centre: l[centre] - own}
}

// Step moves what is shown by up to so many levels, and reports whether everything has arrived.
func (f *Field) Step(by float32) (arrived bool) {
	f.aim()
	for {
		arrived = f.slide(by)
		if !f.switchLevels() {
			return arrived
		}
		by = 0 // but hidden patches go on
	}
}

// aim gives neighbours targets one level apart at most: by refining where data allows, else by coarsening.
func (f *Field) aim() {
	f.targets = f.targets[:0]
	for i := range f.patches {
		p := &f.patches[i]
		f.targets = append(f.targets, min(max(int(p.Level), p.Finest), f.top))
	}
	Spread(f.targets, f.window.Dx())
	for i := range f.patches {
		f.targets[i] = -max(f.targets[i], f.patches[i].Finest)
	}
	Spread(f.targets, f.window.Dx())
	for i := range f.patches {
		p := &f.patches[i]
		p.target = -f.targets[i]
		p.goal = between(p.Level, p.target, min(p.target+1, f.top))
	}
}

// Spread lowers the values of a grid until none is more than 1 above a neighbour.
func Spread[T int | float32](values []T, width int) {
	for start := 0; start < len(values); start += width {
		row := values[start : start+width]
		for x := 1; x < width; x++ {
			row[x] = min(row[x], row[x-1]+1)
		}
		for x := width - 2; x >= 0; x-- {
			row[x] = min(row[x], row[x+1]+1)
		}
	}
	for i := width; i < len(values); i++ {
		values[i] = min(values[i], values[i-width]+1)
	}
	for i := len(values) - width - 1; i >= 0; i-- {
		values[i] = min(values[i], values[i+width]+1)
	}
}

func between(v float32, low, high int) float32 {
	if v < float32(low) {
		return float32(low)
	} else if v > float32(high) {
		return float32(high)
	}
	return v
}

func (f *Field) slide(by float32) (arrived bool) {
	arrived = true
	// move slides a level that a and b share. For a centre, or a side on the window's border, they are one patch.
	move := func(a *patch, ofA int, b *patch, ofB int) {
		goal := a.goal
		if b.goal < goal {
			goal = b.goal
		}
		goal = between(goal, max(a.target, b.target), min(a.target, b.target)+1)
		now := a.levels[ofA]
		if now == goal {
			return
		}
		next := between(goal, max(a.level, b.level), min(a.level, b.level)+1)
		if a.Shown || b.Shown {
			next = min(max(next, now-by), now+by)
		}
		a.levels[ofA], b.levels[ofB] = next, next
		arrived = arrived && next == goal
	}
	width, height := f.window.Dx(), f.window.Dy()
	for z := range height {
		for x := range width {
			i := z*width + x
			p := &f.patches[i]
			move(p, centre, p, centre)
			if x == 0 {
				move(p, west, p, west)
			} else {
				move(p, west, &f.patches[i-1], east)
			}
			if z == 0 {
				move(p, north, p, north)
			} else {
				move(p, north, &f.patches[i-width], south)
			}
			if x == width-1 {
				move(p, east, p, east)
			}
			if z == height-1 {
				move(p, south, p, south)
			}
		}
	}
	return arrived
}

// switchLevels takes patches over the boundaries that they stand on, and reports whether there were any.
func (f *Field) switchLevels() (switched bool) {
	for i := range f.patches {
		p := &f.patches[i]
		if p.target == p.level {
			continue
		}
		next := min(max(p.target, p.level-1), p.level+1)
		if on := float32(max(p.level, next)); p.levels == [5]float32{on, on, on, on, on} {
			p.level, switched = next, true
		}
	}
	return switched
}
