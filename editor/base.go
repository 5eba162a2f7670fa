package editor

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/editor/internal/repair"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// chain is a base's transforms, folded so that its samples are interpolated once at most and
// always from the source: down and then up restores all their detail.
type chain struct {
	deterrace *project.Deterrace
	limit     project.Crop // the part of the source in use, whose edge samples repeat beyond it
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

// within returns the part of limit that a window shows, or the edge of it that the window repeats.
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

// replay makes a draft's base again from its source.
func (s *state) replay(ctx context.Context, c chain, progress parallel.Progress) (err error) {
	f := s.base.Source
	if c.deterrace != nil {
		if s.smoothed == nil {
			if s.smoothed, err = repair.Deterrace(ctx, f, c.deterrace.Step, c.deterrace.Sea, progress.Part(0, 0.7)); err != nil {
				return err
			}
			progress = progress.Part(0.7, 1)
		}
		f = s.smoothed
	}
	window := c.window
	if c.extended() {
		if f, window, err = padded(ctx, f, c.limit, window); err != nil {
			return err
		}
	}
	if f, err = cutOut(ctx, f, window, mesh.ResampleOptions{Size: c.size, Progress: progress.Part(0, 0.7)}); err != nil {
		return err
	}
	if f, err = repair.Orient(ctx, f, c.orient.FlipX, c.orient.Turns); err != nil {
		return err
	}
	for i, t := range c.heights {
		if f, err = changeHeights(ctx, f, t, nthPart(progress.Part(0.7, 1), i, len(c.heights))); err != nil {
			return err
		}
	}
	s.setResult(c, f)
	return nil
}

func (s *state) setResult(c chain, result *mesh.Field) {
	s.base.Transforms, s.base.Result = c.transforms(s.base.Source.Size()), result
}

// padded returns the samples around a window that reaches beyond limit, and where it lies in them.
func padded(ctx context.Context, f *mesh.Field, limit, w project.Crop) (_ *mesh.Field, _ project.Crop, err error) {
	kept, hull := hullOf(limit), hullOf(w)
	if f, err = repair.Crop(ctx, f, kept); err != nil {
		return nil, w, err
	}
	if f, err = repair.Crop(ctx, f, hull.Sub(kept.Min)); err != nil {
		return nil, w, fmt.Errorf("the source, extended as the terrain is: %w", err)
	}
	x, z := float64(hull.Min.X), float64(hull.Min.Y)
	return f, project.Crop{West: w.West - x, North: w.North - z, East: w.East - x, South: w.South - z}, nil
}

// hullOf returns the fewest samples that surround a window.
func hullOf(w project.Crop) image.Rectangle {
	return image.Rect(int(math.Floor(w.West)), int(math.Floor(w.North)), int(math.Ceil(w.East))+1, int(math.Ceil(w.South))+1)
}

// cutOut resamples a window of f. Samples are copied exactly if the window lies on them and has the size asked for.
func cutOut(ctx context.Context, f *mesh.Field, w project.Crop, options mesh.ResampleOptions) (*mesh.Field, error) {
	hull := hullOf(w)
	if hull.Size() == options.Size && w == cropOf(hull) {
		return repair.Crop(ctx, f, hull)
	}
	// The window's edges depend on the samples just beyond them.
	reach := 2 + max(hull.Dx()/options.Size.X, hull.Dy()/options.Size.Y)
	hull = hull.Inset(-reach).Intersect(f.Bounds())
	f, err := repair.Crop(ctx, f, hull)
	if err != nil {
		return nil, err
	}
	outer := cropOf(hull)
	options.Inset = [4]float64{w.West - outer.West, w.North - outer.North, outer.East - w.East, outer.South - w.South}
	return mesh.Resample(ctx, f, options)
}

func cropOf(r image.Rectangle) project.Crop {
	return project.Crop{West: float64(r.Min.X), North: float64(r.Min.Y), East: float64(r.Max.X - 1), South: float64(r.Max.Y - 1)}
}

// changeHeights applies one of a chain's heights.
func changeHeights(ctx context.Context, f *mesh.Field, t project.Transform, progress parallel.Progress) (*mesh.Field, error) {
	switch {
	case t.Remap != nil:
		scale, shift := line(*t.Remap)
		return stretch(ctx, f, nil, scale, shift, progress)
	case t.Invert != nil:
		return stretch(ctx, f, nil, -1, t.Invert.Range[0]+t.Invert.Range[1], progress)
	case t.Shift != nil:
		return stretch(ctx, f, nil, 1, t.Shift.By, progress)
	}
	curve, low, span := repair.NewCurve(t.Curve.Points), t.Curve.Range[0], t.Curve.Range[1]-t.Curve.Range[0]
	out := f.Snapshot()
	return out, eachBlock(ctx, allBlocks(out), progress, func(b *buffers, block image.Rectangle) error {
		if err := f.Read(block, b.heights); err != nil {
			return err
		}
		for i, h := range b.heights {
			in := (float64(h) - low) / span
			inside := min(max(in, 0), 1) // heights beyond the range move with its ends
			b.heights[i] = float32(low + span*(curve.At(inside)+in-inside))
		}
		return out.Write(block, b.heights)
	})
}

// nthPart returns the Progress of one of several equal stages.
func nthPart(progress parallel.Progress, n, stages int) parallel.Progress {
	return progress.Part(float64(n)/float64(stages), float64(n+1)/float64(stages))
}

// line returns the remapping as height*scale + shift.
func line(remap project.Remap) (scale, shift float64) {
	scale = (remap.To[1] - remap.To[0]) / (remap.From[1] - remap.From[0])
	return scale, remap.To[0] - scale*remap.From[0]
}

// stretch returns height*scale + shift. With a coverage they are a layer's offsets, which hold an
// absolute height, and so are shifted, only as far as they cover what is below.
func stretch(ctx context.Context, f, coverage *mesh.Field, scale, shift float64, progress parallel.Progress) (*mesh.Field, error) {
	out := f.Snapshot()
	return out, eachBlock(ctx, allBlocks(out), progress, func(b *buffers, block image.Rectangle) error {
		if coverage == nil {
			for i := range b.coverage {
				b.coverage[i] = 1
			}
		} else if isZero(f, block) && isZero(coverage, block) {
			return nil
		} else if err := coverage.Read(block, b.coverage); err != nil {
			return err
		}
		if err := f.Read(block, b.heights); err != nil {
			return err
		}
		for i, h := range b.heights {
			b.heights[i] = float32(float64(h)*scale + float64(b.coverage[i])*shift)
		}
		return out.Write(block, b.heights)
	})
}
