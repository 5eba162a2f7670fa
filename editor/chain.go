package editor

import (
	"image"
	"math"

	"terrain-editor/io/project"
)

// chain is a base's transforms, folded so that its samples are interpolated once at most and
// always from the source: down and then up restores all their detail.
type chain struct {
	deterrace *project.Deterrace
	limit     project.Crop // the part of the source in use, from whose edge new ground carries on
	window    project.Crop // of the source; beyond limit only if the terrain was extended
	size      image.Point  // before turning
	orient    project.Orient
	heights   []project.Transform // those that change each height by itself, in order
}

func wholeOf(size image.Point) project.Crop {
	return project.Crop{East: float64(size.X - 1), South: float64(size.Y - 1)}
}

func chainOf(base project.Base) chain {
	c := chain{limit: wholeOf(base.Source.Size()), window: wholeOf(base.Source.Size()), size: base.Source.Size()}
	for _, t := range base.Transforms {
		switch {
		case t.Deterrace != nil:
			c.deterrace = t.Deterrace
		case t.Crop != nil:
			c.window, c.size = *t.Crop, t.Crop.Size()
		case t.Extend != nil:
			c.limit, c.window, c.size = c.window, *t.Extend, t.Extend.Size()
		case t.Resample != nil:
			c.size = image.Pt(t.Resample.Width, t.Resample.Height)
		case t.Orient != nil:
			c.orient = *t.Orient
		default:
			c.heights = append(c.heights, t)
		}
	}
	return c
}

func (c chain) transforms(source image.Point) (list []project.Transform) {
	if c.deterrace != nil {
		list = append(list, project.Transform{Deterrace: c.deterrace})
	}
	crop := c.window
	if c.extended() {
		crop = c.limit
	}
	if crop != wholeOf(source) {
		list = append(list, project.Transform{Crop: &crop})
	}
	if c.extended() {
		list = append(list, project.Transform{Extend: &c.window})
	}
	if c.size != c.window.Size() {
		list = append(list, project.Transform{Resample: &project.Resample{Width: c.size.X, Height: c.size.Y}})
	}
	if c.orient != (project.Orient{}) {
		list = append(list, project.Transform{Orient: &c.orient})
	}
	return append(list, c.heights...)
}

func (c chain) extended() bool {
	w, l := c.window, c.limit
	return w.West < l.West || w.North < l.North || w.East > l.East || w.South > l.South
}

// inner returns the part of the source to interpolate, and the samples of the unturned result that
// it gives. The rest are new ground.
func (c chain) inner() (window project.Crop, region image.Rectangle) {
	if !c.extended() {
		return c.window, image.Rectangle{Max: c.size}
	}
	span := func(from, to, low, high float64, samples int) (start, stop float64, first, end int) {
		step, last := (to-from)/float64(samples-1), float64(samples-1)
		i, j := max(math.Ceil(snap((low-from)/step)), 0), min(math.Floor(snap((high-from)/step)), last)
		if i >= j { // each sample takes the nearer edge
			first = int(min(max(math.Floor(((low+high)/2-from)/step), -1), last))
			return low, high, first, first + 2
		}
		return max(snap(from+i*step), low), min(snap(from+j*step), high), int(i), int(j) + 1
	}
	window.West, window.East, region.Min.X, region.Max.X = span(c.window.West, c.window.East, c.limit.West, c.limit.East, c.size.X)
	window.North, window.South, region.Min.Y, region.Max.Y = span(c.window.North, c.window.South, c.limit.North, c.limit.South, c.size.Y)
	return window, region
}

// within returns the part of limit that a window shows, or the edge of it that the window carries on from.
func within(window, limit project.Crop) project.Crop {
	span := func(from, to, low, high float64) (float64, float64) {
		sliver := min(1, high-low) / 2
		return min(max(from, low), high-sliver), max(min(to, high), low+sliver)
	}
	limit.West, limit.East = span(window.West, window.East, limit.West, limit.East)
	limit.North, limit.South = span(window.North, window.South, limit.North, limit.South)
	return limit
}

// turned converts a size between the source's axes and the result's, either way.
func (c chain) turned(size image.Point) image.Point {
	if c.orient.Turns%2 == 1 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// narrow keeps a part of the result, whose samples are given by part. It may reach beyond the result.
func (c *chain) narrow(part project.Crop) {
	whole := wholeOf(c.turned(c.size))
	west, north, east, south := part.West/whole.East, part.North/whole.South, part.East/whole.East, part.South/whole.South
	for range c.orient.Turns {
		west, north, east, south = north, 1-east, south, 1-west
	}
	if c.orient.FlipX {
		west, east = 1-east, 1-west
	}
	w := c.window
	width, depth := w.East-w.West, w.South-w.North
	c.window = project.Crop{
		West: snap(w.West + west*width), North: snap(w.North + north*depth),
		East: snap(w.West + east*width), South: snap(w.North + south*depth),
	}
	c.size = c.turned(part.Size())
}

// widen is narrow for a part that holds the whole result. What was cropped away stays away.
// Ground that was added before depends on the limit, so that moves only on the sides that grow.
func (c *chain) widen(part project.Crop) {
	old, shown := *c, within(c.window, c.limit)
	c.narrow(part)
	side := func(limit *float64, shown, growth float64) {
		if growth > 1e-7 || !old.extended() {
			*limit = shown
		}
	}
	side(&c.limit.West, shown.West, old.window.West-c.window.West)
	side(&c.limit.North, shown.North, old.window.North-c.window.North)
	side(&c.limit.East, shown.East, c.window.East-old.window.East)
	side(&c.limit.South, shown.South, c.window.South-old.window.South)
}

// fit moves the window to the same place in a source of another size.
func (c *chain) fit(from, to image.Point) {
	x, z := float64(to.X-1)/float64(from.X-1), float64(to.Y-1)/float64(from.Y-1)
	for _, w := range []*project.Crop{&c.window, &c.limit} {
		*w = project.Crop{West: snap(w.West * x), North: snap(w.North * z), East: snap(w.East * x), South: snap(w.South * z)}
	}
}

// snap puts a position that only rounding keeps from a sample on it.
func snap(position float64) float64 {
	if nearest := math.Round(position); math.Abs(position-nearest) < 1e-7 {
		return float64(int64(nearest)) // never -0
	}
	return position
}

// remap adds a stretch, merging it with one just before so that stretching back loses nothing.
func (c *chain) remap(remap project.Remap) {
	if last := len(c.heights) - 1; last >= 0 && c.heights[last].Remap != nil {
		remap.From, c.heights = c.heights[last].Remap.From, c.heights[:last]
	}
	if remap.From != remap.To {
		c.heights = append(c.heights, project.Transform{Remap: &remap})
	}
}
