package heightmap

import (
	"context"
	"errors"
	"fmt"

	"terrain-editor/mesh"
)

// mostFloatLevel is how far from zero floats may reach and still be levels, not metres.
// Paint programs let them stray past black and white.
const mostFloatLevel = 2

var errAllVoid = errors.New("every sample is no-data; choose another file, or another value with --nodata")

// heightmap gives a decoded file its size in metres, and fills its voids.
func (s *source) heightmap(ctx context.Context, options Options) (*Heightmap, error) {
	h := &Heightmap{
		Description: s.Description, Assumed: s.Assumed, Warnings: s.Warnings, RealHeights: s.Metres,
		Colour: s.Colour, Suggested: Encoding(s.Suggested), Raw: s.layout.Type != "", Reading: options.Reading,
	}
	h.Reading.RawSize, h.Reading.RawType = s.layout.Size, RawType(s.layout.Type)
	var err error
	if h.Heights, err = mesh.NewField(s.Size.X, s.Size.Y, 0); err != nil {
		return nil, err
	}
	fileSpacing := s.Spacing
	if err := fileSpacing.Check(); err != nil && fileSpacing != (mesh.Spacing{}) {
		h.Warnings = append(h.Warnings, fmt.Sprintf("the file's spacing is ignored: %v", err))
		fileSpacing = mesh.Spacing{}
	}
	if h.Spacing, err = options.spacing(s.Size, fileSpacing); err != nil {
		return nil, err
	}
	c := conversion{Raster: s.Raster, test: newVoidTest(s.Raster, options.NoData), scale: 1}
	if err := c.settle(ctx, h, options); err != nil {
		return nil, err
	}
	if s.WhiteAtZero && !h.RealHeights {
		c.scale, c.offset = -c.scale, c.offset+c.scale
		h.Assumed = append(h.Assumed, "the file gives 0 for white, so its levels are turned over; --invert turns them back")
	}
	if err := c.write(ctx, h, options.Progress.Part(decodeShare, 1)); err != nil {
		return nil, err
	}
	if low, high := h.Heights.Extremes(h.Heights.Bounds()); low == high {
		h.Warnings = append(h.Warnings, fmt.Sprintf("the terrain is flat: every height is %g m", low))
	} else if s.Bits > 0 && s.Bits <= 8 && (s.Suggested == "" || options.Encoding != "") {
		h.Warnings = append(h.Warnings, fmt.Sprintf(
			"%d-bit heights make steps of %.3g m, which can show as terraces; de-terrace them, or paint in 16 bits", s.Bits, h.Step))
	}
	return h, nil
}

// settle decides what the values mean, and gives h its range and step.
func (c *conversion) settle(ctx context.Context, h *Heightmap, options Options) (err error) {
	var ground extremes
	if c.Metres || c.Unitless {
		var assumed string
		if ground, assumed, err = c.test.survey(ctx, c.Raster, h.Heights.Blocks(h.Heights.Bounds()), options.NoData == nil); err != nil {
			return err
		}
		if ground.low > ground.high {
			return errAllVoid
		}
		if assumed != "" {
			h.Assumed = append(h.Assumed, assumed)
		}
	}
	if c.Scale != 0 && c.Metres {
		c.scale, c.offset = c.Scale, c.Offset
	}
	if (c.Unitless || c.Metres && c.Step == 0) && options.Range != nil {
		return c.settleFloats(h, ground, *options.Range)
	}
	if c.Unitless && !c.Metres {
		h.RealHeights = h.Raw || !couldBeLevels(ground.low, ground.high)
		meaning := "levels, 0 for black and 1 for white; --height-range 0:1 makes them metres"
		if h.RealHeights {
			meaning = "metres"
		} else if c.WhiteAtZero {
			meaning = "levels"
		}
		h.Assumed = append(h.Assumed, fmt.Sprintf("the values run from %.6g to %.6g and are taken as %s", ground.low, ground.high, meaning))
		if h.Raw && ground.low < ground.high && couldBeLevels(ground.low, ground.high) {
			h.Warnings = append(h.Warnings, fmt.Sprintf(
				"the terrain is only %.3g m high; if its floats run from 0 for black to 1 for white, give --height-range", ground.high-ground.low))
		}
	}
	if h.RealHeights {
		return c.settleMetres(h, ground, options.Range)
	}
	if h.Range, err = options.heights(c.Size, h.Spacing); err != nil {
		return err
	}
	c.scale, c.offset = h.Range.Span(), h.Range.Low
	if c.Bits > 0 && !c.Unitless {
		h.Step = c.scale / c.Steps()
	}
	return nil
}

func couldBeLevels(low, high float64) bool { return max(-low, high) <= mostFloatLevel }

// settleFloats puts 0 and 1 at the ends of wanted. That is also the range, unless the floats reach far beyond it.
func (c *conversion) settleFloats(h *Heightmap, ground extremes, wanted mesh.Range) error {
	own := c.span(ground)
	c.scale, c.offset = c.scale*wanted.Span(), wanted.Low+float64(c.offset*wanted.Span())
	if h.RealHeights = !couldBeLevels(own.Low, own.High); !h.RealHeights {
		h.Range = wanted
		return nil
	}
	if wanted == (mesh.Range{High: 1}) {
		return c.settleMetres(h, ground, nil)
	}
	scaled := fmt.Sprintf("--height-range gives the metres for 0 and 1, so its floats of %.6g to %.6g become %.6g to %.6g m; leave it out to keep them",
		own.Low, own.High, c.span(ground).Low, c.span(ground).High)
	if h.Warnings = append(h.Warnings, scaled); c.settleMetres(h, ground, nil) != nil {
		return errors.New(scaled)
	}
	return nil
}

// span returns the heights of the extremes, which a negative scale swaps.
func (c *conversion) span(ground extremes) mesh.Range {
	a, b := c.metres(ground.low), c.metres(ground.high)
	return mesh.Range{Low: float64(min(a, b)), High: float64(max(a, b))}
}

// settleMetres keeps real heights, or stretches them from their lowest to their highest over wanted.
func (c *conversion) settleMetres(h *Heightmap, ground extremes, wanted *mesh.Range) error {
	own := c.span(ground)
	if h.Range, h.Step = own, c.Step; own.Low == own.High {
		h.Range.High++
	}
	if err := h.Range.Check(); err != nil {
		return fmt.Errorf("its heights are damaged, or --nodata must name the value of its voids: %w", err)
	}
	if wanted != nil && *wanted != h.Range {
		stretch := wanted.Span() / h.Range.Span()
		h.Assumed = append(h.Assumed, fmt.Sprintf("its own heights, %.6g to %.6g m, are stretched over the height range that was given", own.Low, own.High))
		c.scale, c.offset = c.scale*stretch, wanted.Low+float64((c.offset-h.Range.Low)*stretch)
		h.Range, h.Step = *wanted, h.Step*stretch
	}
	return nil
}
