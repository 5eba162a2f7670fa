package editor

import (
	"context"
	"image"
	"slices"

	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Resampling and remapping commute, so a base needs at most one of each. A new one replaces the
// old and the result is made again from the source: down and then up restores all its detail.

func isResample(t project.Transform) bool { return t.Resample != nil }

func isRemap(t project.Transform) bool { return t.Remap != nil }

func resampleBase(ctx context.Context, base project.Base, size image.Point, progress parallel.Progress) (project.Base, error) {
	transforms := slices.DeleteFunc(slices.Clone(base.Transforms), isResample)
	if size != base.Source.Size() {
		transforms = append(transforms, project.Transform{Resample: &project.Resample{Width: size.X, Height: size.Y}})
	}
	return replay(ctx, base.Source, transforms, progress)
}

func remapBase(ctx context.Context, base project.Base, remap project.Remap, progress parallel.Progress) (project.Base, error) {
	if i := slices.IndexFunc(base.Transforms, isRemap); i >= 0 {
		remap.From = base.Transforms[i].Remap.From
	}
	transforms := slices.DeleteFunc(slices.Clone(base.Transforms), isRemap)
	if remap.From != remap.To {
		transforms = slices.Insert(transforms, 0, project.Transform{Remap: &remap})
	}
	return replay(ctx, base.Source, transforms, progress)
}

func replay(ctx context.Context, source *mesh.Field, transforms []project.Transform, progress parallel.Progress) (project.Base, error) {
	result := source
	for i, t := range transforms {
		var err error
		if part := nthPart(progress, i, len(transforms)); isResample(t) {
			size := image.Pt(t.Resample.Width, t.Resample.Height)
			result, err = mesh.Resample(ctx, result, mesh.ResampleOptions{Size: size, Progress: part})
		} else {
			result, err = remapField(ctx, result, nil, *t.Remap, part)
		}
		if err != nil {
			return project.Base{}, err
		}
	}
	return project.Base{Source: source, Transforms: transforms, Result: result}, nil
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

// remapField returns stretched heights. With a coverage they are a layer's offsets, which hold an
// absolute height, and so are shifted, only as far as they cover what is below.
func remapField(ctx context.Context, f, coverage *mesh.Field, remap project.Remap, progress parallel.Progress) (*mesh.Field, error) {
	scale, shift := line(remap)
	out := f.Snapshot()
	return out, eachBlock(ctx, out, out.Bounds(), progress, func(b *buffers, block image.Rectangle) error {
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
