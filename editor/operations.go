package editor

import (
	"context"
	"errors"
	"image"

	"terrain-editor/brush/erosion"
	"terrain-editor/brush/filter"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// operation is a command that works on the whole terrain. It reads the ground as it is up to the
// active layer, spares what the mask protects, and makes a new active layer above that one. The
// layer holds the difference, and so rides on later changes below it.
type operation interface {
	Command
	layerName() string
}

// Erode cuts valleys and leaves sediment, in a new layer above the active one. The layer keeps the
// maps that [Document.Flow] and [Document.Deposit] return.
type Erode struct{ Settings erosion.Hydraulic }

// Weather lets steep slopes slip, in a new layer above the active one.
type Weather struct{ Settings erosion.Thermal }

// SmoothAll blurs the ground, in a new layer above the active one.
type SmoothAll struct{ Settings filter.Smooth }

// TerraceAll turns slopes into steps, in a new layer above the active one.
type TerraceAll struct{ Settings filter.Terrace }

// RemapAll stretches and bends the heights, in a new layer above the active one.
type RemapAll struct{ Settings filter.Remap }

// MakeIsland lets the land fall away all round, in a new layer above the active one.
type MakeIsland struct{ Settings filter.Island }

// MakeTileable makes opposite edges equal, in a new layer on top of all the others. The layer hides
// what is below it at the edges, so they stay equal whatever changes there.
type MakeTileable struct{ Settings filter.Tileable }

func (Erode) label() string        { return "Erode" }
func (Weather) label() string      { return "Weather" }
func (SmoothAll) label() string    { return "Smooth all" }
func (TerraceAll) label() string   { return "Terrace all" }
func (RemapAll) label() string     { return "Remap heights" }
func (MakeIsland) label() string   { return "Make island" }
func (MakeTileable) label() string { return "Make tileable" }

func (Erode) layerName() string        { return "Erosion" }
func (Weather) layerName() string      { return "Weathering" }
func (SmoothAll) layerName() string    { return "Smoothing" }
func (TerraceAll) layerName() string   { return "Terraces" }
func (RemapAll) layerName() string     { return "Remap" }
func (MakeIsland) layerName() string   { return "Island" }
func (MakeTileable) layerName() string { return "Tiling" }

func (c Erode) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	var result erosion.Result
	err := e.operate(ctx, c, progress, func(ctx context.Context, s mesh.Surface, progress parallel.Progress) (_ *mesh.Field, err error) {
		result, err = c.Settings.Run(ctx, s, progress)
		return result.Heights, err
	})
	if err != nil {
		return err
	}
	l := &e.state.layers[e.active]
	l.flow = result.Flow
	l.deposit, err = e.state.spare(ctx, result.Deposit)
	return err
}

func (c Weather) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	return e.operate(ctx, c, progress, c.Settings.Run)
}

func (c SmoothAll) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	return e.operate(ctx, c, progress, c.Settings.Run)
}

func (c TerraceAll) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	return e.operate(ctx, c, progress, c.Settings.Run)
}

func (c RemapAll) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	return e.operate(ctx, c, progress, c.Settings.Run)
}

func (c MakeIsland) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	return e.operate(ctx, c, progress, c.Settings.Run)
}

// kernel returns new heights for a surface.
type kernel func(context.Context, mesh.Surface, parallel.Progress) (*mesh.Field, error)

func (e *edit) operate(ctx context.Context, op operation, progress parallel.Progress, run kernel) error {
	s := e.state
	if err := s.roomForLayer(); err != nil {
		return err
	}
	ground, err := s.ground(ctx, e.active+1)
	if err != nil {
		return err
	}
	result, err := run(ctx, mesh.NewSurface(ground, s.spacing), progress.Part(0, 0.95))
	if err != nil {
		return err
	}
	l := newLayer(s.layerName(op.layerName()), SculptLayer, ground)
	l.offset, err = combine(ctx, result, ground, func(heights, below []float32) {
		for i := range heights {
			heights[i] -= below[i]
		}
	})
	if err == nil {
		l.offset, err = s.spare(ctx, l.offset)
	}
	if err != nil {
		return err
	}
	return e.insertResult(ctx, e.active+1, l)
}

// insertResult adds an operation's layer. The new shape lets a plan measure its variance.
func (e *edit) insertResult(ctx context.Context, index int, l layer) error {
	e.active, e.state.shape = index, new(shape)
	return e.insert(ctx, index, l)
}

// spare returns f faded out where the mask protects.
func (s *state) spare(ctx context.Context, f *mesh.Field) (*mesh.Field, error) {
	if s.mask == nil {
		return f, nil
	}
	return combine(ctx, f, s.mask, func(samples, mask []float32) {
		for i := range samples {
			samples[i] -= float32(samples[i] * mask[i])
		}
	})
}

func (c MakeTileable) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s := e.state
	if s.protectsBorder() {
		return errors.New("the mask protects part of the border, which must change: unprotect it first")
	}
	result, err := c.Settings.Run(ctx, s.surface(), progress.Part(0, 0.8))
	if err != nil {
		return err
	}
	l, last := newLayer(s.layerName(c.layerName()), SculptLayer, result), result.Size().Sub(image.Pt(1, 1))
	l.offset = blank(result)
	// shown is how much of the ground below shows through, along one axis.
	shown := func(i, last int) float64 {
		t := min(float64(min(i, last-i))/(c.Settings.Border*float64(last)), 1)
		return t * t * (3 - float64(2*t))
	}
	err = eachBlock(ctx, allBlocks(result), progress.Part(0.8, 0.95), func(b *buffers, block image.Rectangle) error {
		if err := errors.Join(result.Read(block, b.offset), s.composite.Read(block, b.heights), read(s.mask, block, b.spare)); err != nil {
			return err
		}
		for i, below := range b.heights {
			coverage := float32(1 - float64(shown(block.Min.X+i%block.Dx(), last.X)*shown(block.Min.Y+i/block.Dx(), last.Y)))
			b.offset[i] = (b.offset[i] - float32(below*(1-coverage))) * (1 - b.spare[i])
			b.coverage[i] = coverage * (1 - b.spare[i])
		}
		return errors.Join(l.offset.Write(block, b.offset), l.coverage.Write(block, b.coverage))
	})
	if err != nil {
		return err
	}
	return e.insertResult(ctx, len(s.layers), l)
}
