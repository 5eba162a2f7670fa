package export

import (
	"context"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// fitEntry tells how to get the exported samples from the source's.
type fitEntry struct {
	Mode          Fit        `json:"mode"`
	SourceWidth   int        `json:"source_width"`
	SourceHeight  int        `json:"source_height"`
	SourceSpacing [2]float64 `json:"source_spacing"`
	Steps         []fitStep  `json:"steps,omitempty"` // only if there are two
}

// fitStep is a change of size, and the size that it leaves.
type fitStep struct {
	Mode   Fit `json:"mode"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func (r Resolved) steps(source mesh.Surface) (steps []fitStep) {
	if r.resampled != source.Size() || r.Spacing != source.Spacing() {
		steps = append(steps, fitStep{Resample, r.resampled.X, r.resampled.Y})
	}
	if r.Size.X > r.resampled.X || r.Size.Y > r.resampled.Y {
		steps = append(steps, fitStep{Pad, r.Size.X, r.Size.Y})
	} else if r.Size != r.resampled {
		steps = append(steps, fitStep{Crop, r.Size.X, r.Size.Y})
	}
	return steps
}

func (r *Resolved) describeFit(source mesh.Surface) {
	from := source.Size()
	for _, step := range r.steps(source) {
		switch step.Mode {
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
