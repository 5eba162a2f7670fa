package editor

import (
	"context"
	"image"

	"terrain-editor/editor/internal/repair"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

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
	if f, _, err = carryOn(ctx, f, c.limits, c.window, mesh.ResampleOptions{Size: c.size, Progress: progress.Part(0, 0.7)}); err != nil {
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

// carryOn is [cutOut] for a source that goes on beyond each limit in turn. It also returns the last one's edge.
func carryOn(ctx context.Context, source *mesh.Field, limits []project.Crop, window project.Crop, options mesh.ResampleOptions) (*mesh.Field, *repair.Edge, error) {
	if len(limits) == 0 {
		f, err := cutOut(ctx, source, window, options)
		return f, nil, err
	}
	earlier, limit, size := limits[:len(limits)-1], limits[len(limits)-1], options.Size
	part, region := inner(window, limit, size)
	options.Size = region.Size()
	f, edge, err := carryOn(ctx, source, earlier, part, options)
	if err != nil {
		return nil, nil, err
	}
	if f, err = repair.Crop(ctx, f, image.Rectangle{Max: size}.Sub(region.Min)); err != nil {
		return nil, nil, err
	}
	if edge == nil {
		edge = repair.EdgeOf(source, limit)
	} else {
		edge = edge.Next(limit)
	}
	f, err = edge.Soften(ctx, f, window)
	return f, edge, err
}

// cutOut resamples a window of f. Samples are copied exactly if the window lies on them and has the size asked for.
func cutOut(ctx context.Context, f *mesh.Field, w project.Crop, options mesh.ResampleOptions) (*mesh.Field, error) {
	hull := repair.Hull(w)
	if hull.Size() == options.Size && w == repair.WindowOf(hull) {
		return repair.Crop(ctx, f, hull)
	}
	// The window's edges depend on the samples just beyond them.
	reach := 2 + max(hull.Dx()/options.Size.X, hull.Dy()/options.Size.Y)
	hull = hull.Inset(-reach).Intersect(f.Bounds())
	f, err := repair.Crop(ctx, f, hull)
	if err != nil {
		return nil, err
	}
	outer := repair.WindowOf(hull)
	options.Inset = [4]float64{w.West - outer.West, w.North - outer.North, outer.East - w.East, outer.South - w.South}
	return mesh.Resample(ctx, f, options)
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
