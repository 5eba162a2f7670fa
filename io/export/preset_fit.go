package export

import (
	"context"
	"image"

	"terrain-editor/io/export/internal/drape"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

func (r Resolved) steps(source mesh.Surface) (steps []manifest.FitStep) {
	add := func(mode Fit, size image.Point) {
		steps = append(steps, manifest.FitStep{Mode: string(mode), Width: size.X, Height: size.Y})
	}
	if r.resampled != source.Size() || r.Spacing != source.Spacing() {
		add(Resample, r.resampled)
	}
	if r.Size.X > r.resampled.X || r.Size.Y > r.resampled.Y {
		add(Pad, r.Size)
	} else if r.Size != r.resampled {
		add(Crop, r.Size)
	}
	return steps
}

// fitEntry returns nil if the source is exported as it is.
func (r Resolved) fitEntry(source mesh.Surface) *manifest.Fit {
	if r.Settings.Fit == "" {
		return nil
	}
	size, spacing := source.Size(), source.Spacing()
	entry := &manifest.Fit{Mode: string(r.Settings.Fit), SourceWidth: size.X, SourceHeight: size.Y, SourceSpacing: [2]float64{spacing.X, spacing.Z}}
	if steps := r.steps(source); len(steps) > 1 {
		entry.Steps = steps
	} else if len(steps) == 1 {
		entry.Mode = steps[0].Mode // asked to resample, it may only have needed to pad
	}
	return entry
}

// lie says how a picture of the source lies on the exported samples.
func (r Resolved) lie(source mesh.Surface) drape.Ground {
	return drape.Ground{Source: source.Size(), Covered: r.resampled, PerSample: r.Settings.Preset.stitched()}
}

func (r *Resolved) describeFit(source mesh.Surface) {
	from := source.Size()
	for _, step := range r.steps(source) {
		switch Fit(step.Mode) {
		case Resample:
			r.note("Resampled from %d x %d to %d x %d samples, %.6g m apart.", from.X, from.Y, step.Width, step.Height, r.Spacing.X)
		case Pad:
			r.note("Padded from %d x %d to %d x %d samples, by repeating the east and south edges.", from.X, from.Y, step.Width, step.Height)
		case Crop:
			r.note("Cropped from %d x %d to %d x %d samples, at the east and south.", from.X, from.Y, step.Width, step.Height)
		}
		from = image.Pt(step.Width, step.Height)
	}
}

// fitSurface returns the samples to export, which are the source's own if no fit is needed.
func fitSurface(ctx context.Context, source mesh.Surface, r Resolved, progress parallel.Progress) (mesh.Surface, error) {
	if r.Settings.Fit == "" {
		return source, nil
	}
	field, err := mesh.Resample(ctx, source.Field(), mesh.ResampleOptions{Size: r.resampled, Progress: progress.Part(0, 0.9)})
	if err != nil {
		return mesh.Surface{}, err
	}
	if r.Size == r.resampled {
		return mesh.NewSurface(field, r.Spacing), nil
	}
	cut, err := mesh.NewField(r.Size.X, r.Size.Y, 0)
	if err != nil {
		return mesh.Surface{}, err
	}
	blocks := cut.Blocks(cut.Bounds())
	err = parallel.Each(ctx, len(blocks), func(buffer *[]float32, i int) error {
		heights := parallel.Resize(buffer, blocks[i].Dx()*blocks[i].Dy())
		if err := field.Read(blocks[i], heights); err != nil {
			return err
		}
		return cut.Write(blocks[i], heights)
	})
	return mesh.NewSurface(cut, r.Spacing), err
}
