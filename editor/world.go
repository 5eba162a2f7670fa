package editor

import (
	"context"
	"image"
	"strconv"

	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Resample changes the number of samples, and keeps the world size and all layers. The base is
// resampled from the imported samples, so only sculpted detail is lost by going down and up again.
type Resample struct{ Size image.Point }

func (Resample) label() string { return "Resample" }

func (c Resample) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s := e.state
	if err := mesh.CheckSize(c.Size.X, c.Size.Y); err != nil || c.Size == s.composite.Size() {
		return err
	}
	width, depth := s.surface().Extent()
	s.spacing = mesh.Spacing{X: tidy(width) / float64(c.Size.X-1), Z: tidy(depth) / float64(c.Size.Y-1)}
	err := s.spacing.Check()
	if err != nil {
		return err
	}
	if s.base, err = resampleBase(ctx, s.base, c.Size, progress.Part(0, 0.5)); err != nil {
		return err
	}
	for i := range s.layers {
		for j, field := range []**mesh.Field{&s.layers[i].Offset, &s.layers[i].Coverage} {
			// Monotone keeps coverage within 0 to 1, and a flattened site flat up to its edge.
			part := nthPart(progress.Part(0.5, 0.9), 2*i+j, 2*len(s.layers))
			*field, err = mesh.Resample(ctx, *field, mesh.ResampleOptions{Size: c.Size, Monotone: true, Progress: part})
			if err != nil {
				return err
			}
		}
	}
	return s.reshape(ctx, progress.Part(0.9, 1))
}

// tidy drops the last bits of a length, so that rounding does not build up from one resample to the next.
func tidy(metres float64) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(metres, 'g', 14, 64), 64)
	if err != nil {
		return metres
	}
	return rounded
}

// SetWorld changes the distance between samples and the heights of black and white. The ground,
// all sculpting and the sea level stretch with them.
type SetWorld struct {
	Spacing mesh.Spacing
	Range   mesh.Range
}

func (SetWorld) label() string { return "Change world size" }

func (c SetWorld) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s := e.state
	if err := checkWorld(c.Spacing, c.Range); err != nil {
		return err
	}
	if c.Spacing != s.spacing {
		s.spacing, s.shape = c.Spacing, new(shape)
	}
	if c.Range == s.heights {
		return nil
	}
	remap := project.Remap{From: [2]float64{s.heights.Low, s.heights.High}, To: [2]float64{c.Range.Low, c.Range.High}}
	scale, shift := line(remap)
	s.heights, s.scene.SeaLevel = c.Range, s.scene.SeaLevel*scale+shift
	err := s.scene.check()
	if err != nil {
		return err
	}
	if s.base, err = remapBase(ctx, s.base, remap, progress.Part(0, 0.6)); err != nil {
		return err
	}
	for i, layer := range s.layers {
		part := nthPart(progress.Part(0.6, 0.8), i, len(s.layers))
		if s.layers[i].Offset, err = remapField(ctx, layer.Offset, layer.Coverage, remap, part); err != nil {
			return err
		}
	}
	return s.reshape(ctx, progress.Part(0.8, 1))
}

func checkWorld(spacing mesh.Spacing, heights mesh.Range) error {
	if err := spacing.Check(); err != nil {
		return err
	}
	return heights.Check()
}
