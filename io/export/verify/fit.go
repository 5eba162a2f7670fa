package verify

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/mesh"
)

// fitEntry says how the source was brought to the export's size.
type fitEntry struct {
	Mode          string     `json:"mode"`
	SourceWidth   int        `json:"source_width"`
	SourceHeight  int        `json:"source_height"`
	SourceSpacing [2]float64 `json:"source_spacing"`
	Steps         []fitStep  `json:"steps"`
}

type fitStep struct {
	Mode   string `json:"mode"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// fitted returns a surface whose Read gives the heights that the export should hold. It may be of
// another size than the export: reading past its edge pads, and not reading up to it crops.
func (m *manifest) fitted(ctx context.Context, source mesh.Surface) (*mesh.Surface, error) {
	size, spacing := m.size(), m.Spacing
	var steps []fitStep
	if m.Fit != nil {
		size, spacing, steps = image.Pt(m.Fit.SourceWidth, m.Fit.SourceHeight), m.Fit.SourceSpacing, m.Fit.Steps
		if len(steps) == 0 {
			steps = []fitStep{{m.Fit.Mode, m.Width, m.Height}}
		}
	}
	if got := source.Size(); got != size {
		return nil, fmt.Errorf("it was exported from %d x %d samples, and the source has %d x %d", size.X, size.Y, got.X, got.Y)
	}
	if got := source.Spacing(); math.Abs(got.X/spacing[0]-1) > 1e-9 || math.Abs(got.Z/spacing[1]-1) > 1e-9 {
		return nil, fmt.Errorf("it was exported at a spacing of %g:%g m, and the source has %g:%g", spacing[0], spacing[1], got.X, got.Z)
	}
	for i, step := range steps {
		var (
			field *mesh.Field
			err   error
			size  = image.Pt(step.Width, step.Height)
		)
		switch step.Mode {
		case "resample":
			field, err = mesh.Resample(ctx, source.Field(), mesh.ResampleOptions{Size: size})
		case "pad", "crop":
			if i == len(steps)-1 {
				continue
			}
			field, err = reframe(source, size)
		default:
			err = fmt.Errorf("%q is not a known fit", step.Mode)
		}
		if err != nil {
			return nil, fmt.Errorf("applying the fit in %s: %w", manifestName, err)
		}
		source = mesh.NewSurface(field, m.spacing())
	}
	return &source, nil
}

// reframe pads or crops to the east and south.
func reframe(source mesh.Surface, size image.Point) (*mesh.Field, error) {
	field, err := mesh.NewField(size.X, size.Y, 0)
	if err != nil {
		return nil, err
	}
	for _, block := range field.Blocks(field.Bounds()) {
		heights := make([]float32, block.Dx()*block.Dy())
		if err := source.Read(block, heights); err != nil {
			return nil, err
		}
		if err := field.Write(block, heights); err != nil {
			return nil, err
		}
	}
	return field, nil
}
