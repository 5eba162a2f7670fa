package editor

import (
	"image"
	"math"
	"slices"

	"terrain-editor/io/project"
)

// chain is a base's transforms, folded so that its samples are interpolated once at most and
// always from the source: down and then up restores all their detail.
type chain struct {
	deterrace *project.Deterrace
	// limits are the parts that were extended, in turn. New ground carries on from the edge of each.
	limits  []project.Crop
	window  project.Crop // in the source's samples, like the limits
	size    image.Point  // before turning
	orient  project.Orient
	heights []project.Transform // those that change each height by itself, in order
}

func wholeOf(size image.Point) project.Crop {
	return project.Crop{East: float64(size.X - 1), South: float64(size.Y - 1)}
}

func chainOf(base project.Base) chain {
	c := chain{window: wholeOf(base.Source.Size()), size: base.Source.Size()}
	for _, t := range base.Transforms {
		switch {
		case t.Deterrace != nil:
			c.deterrace = t.Deterrace
		case t.Crop != nil:
			c.window, c.size = *t.Crop, t.Crop.Size()
		case t.Extend != nil:
			c.limits, c.window, c.size = append(c.limits, c.window), *t.Extend, t.Extend.Size()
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
	for i, part := range append(slices.Clip(c.limits), c.window) {
		if i > 0 {
			list = append(list, project.Transform{Extend: &part})
		} else if part != wholeOf(source) {
			list = append(list, project.Transform{Crop: &part})
		}
	}
	if c.size != c.window.Size() {
		list = append(list, project.Transform{Resample: &project.Resample{Width: c.size.X, Height: c.size.Y}})
	}
	if c.orient != (project.Orient{}) {
		list = append(list, project.Transform{Orient: &c.orient})
	}
	return append(list, c.heights...)
}

// beyond returns how far a window reaches past a limit in the west, north, east and south.
func beyond(window, limit project.Crop) [4]float64 {
	return [4]float64{snap(limit.West - window.West), snap(limit.North - window.North), snap(window.East - limit.East), snap(window.South - limit.South)}
}

// inner returns the part of a limit that a window of some size takes its samples from, and which those
// are. The rest are new ground. The part is at least 2 x 2, and so may reach outside the window.
func inner(window, limit project.Crop, size image.Point) (part project.Crop, region image.Rectangle) {
	span := func(from, to, low, high float64, samples int) (start, stop float64, first, end int) {
		step, last := (to-from)/float64(samples-1), float64(samples-1)
		i, j := math.Ceil(snap((low-from)/step)), math.Floor(snap((high-from)/step))
		if i >= j { // the limit is too narrow, so each sample takes its nearer edge
			first = int(min(max(math.Floor(snap(((low+high)/2-from)/step)), -1), last))
			return low, high, first, first + 2
		}
		i = min(max(i, 0), j-1)
		j = max(min(j, last), i+1)
		first = int(min(max(i, -1), last))
		return max(snap(from+i*step), low), min(snap(from+j*step), high), first, first + int(j-i) + 1
	}
	part.West, part.East, region.Min.X, region.Max.X = span(window.West, window.East, limit.West, limit.East, size.X)
	part.North, part.South, region.Min.Y, region.Max.Y = span(window.North, window.South, limit.North, limit.South, size.Y)
	return part, region
}

// turned converts a size between the source's axes and the result's, either way.
func (c chain) turned(size image.Point) image.Point {
	if c.orient.Turns%2 == 1 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// moveWindow takes a part of the result, whose samples are given by part. It may reach beyond the result.
func (c *chain) moveWindow(part project.Crop) {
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

// narrow keeps a part of the result, and forgets the extensions that no longer show.
func (c *chain) narrow(part project.Crop) {
	c.moveWindow(part)
	for last := len(c.limits) - 1; last >= 0; last-- {
		if sides := beyond(c.window, c.limits[last]); slices.Max(sides[:]) > 0 {
			return
		}
		c.limits = c.limits[:last]
	}
}

// widen takes a part that holds the whole result. Ground that was added before depends on its limit,
// so that never moves. A side that was cropped needs another, to keep away what was cut off.
func (c *chain) widen(part project.Crop) {
	old := c.window
	c.moveWindow(part)
	for side, growth := range beyond(c.window, old) {
		if len(c.limits) == 0 || growth > 0 && beyond(old, c.limits[len(c.limits)-1])[side] < 0 {
			c.limits = append(c.limits, old)
			return
		}
	}
}

// fit moves the window to the same place in a source of another size.
func (c *chain) fit(from, to image.Point) {
	x, z := float64(to.X-1)/float64(from.X-1), float64(to.Y-1)/float64(from.Y-1)
	scaled := func(w project.Crop) project.Crop {
		return project.Crop{West: snap(w.West * x), North: snap(w.North * z), East: snap(w.East * x), South: snap(w.South * z)}
	}
	c.window, c.limits = scaled(c.window), cloneEach(c.limits, scaled)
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
