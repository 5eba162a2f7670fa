package editor

import (
	"context"
	"image"
	"slices"

	"terrain-editor/brush/noise"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Generate replaces the base with new land that fills the terrain and its range. The layers stay
// over it, and the link to a source ends. A scene whose colours are the default takes the land's.
type Generate struct {
	Preset noise.Preset `json:"preset"`
	Seed   uint64       `json:"seed"`
}

func (c Generate) label() string { return "Generate " + string(c.Preset) }

func (c Generate) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s := e.state
	ground, err := c.ground(ctx, s.surface(), s.heights, progress.Part(0, 0.9))
	if err != nil {
		return err
	}
	s.base, s.smoothed = project.Base{Source: ground, Result: ground}, nil
	if slices.Equal(s.scene.Ramp, DefaultScene(s.heights).Ramp) {
		s.scene.suit(c.Preset)
	}
	limit := s.link.Reading.MaxSamples
	s.link = link{Range: pairOf(s.heights)}
	s.link.Reading.MaxSamples = limit
	return s.reshape(ctx, progress.Part(0.9, 1))
}

// ground returns land of the size of like. An island fits the shorter side, in the middle of the longer.
func (c Generate) ground(ctx context.Context, like mesh.Surface, heights mesh.Range, progress parallel.Progress) (*mesh.Field, error) {
	width, depth := like.Extent()
	g := noise.Generator{Preset: c.Preset, Seed: c.Seed, Extent: max(width, depth), Low: heights.Low, High: heights.High}
	var west, north float64
	if c.Preset == noise.Island {
		g.Extent = min(width, depth)
		west, north = (g.Extent-width)/2, (g.Extent-depth)/2
	}
	if err := g.Check(); err != nil {
		return nil, err
	}
	out, spacing := blank(like.Field()), like.Spacing()
	return out, eachBlock(ctx, allBlocks(out), progress, func(b *buffers, block image.Rectangle) error {
		corner := like.Vertex(block.Min)
		if err := g.Fill(west+corner.X(), north+corner.Z(), spacing, block.Size(), b.heights); err != nil {
			return err
		}
		if c.Preset == noise.Island && width != depth { // the generator's next island would be cut off
			for i := range b.heights {
				x, z := west+float64(block.Min.X+i%block.Dx())*spacing.X, north+float64(block.Min.Y+i/block.Dx())*spacing.Z
				if min(x, z) < 0 || max(x, z) > g.Extent {
					b.heights[i] = float32(g.Low)
				}
			}
		}
		return out.Write(block, b.heights)
	})
}

// NewGenerated returns a document of new land.
func NewGenerated(ctx context.Context, size image.Point, spacing mesh.Spacing, heights mesh.Range, g Generate, progress parallel.Progress) (*Document, error) {
	if err := mesh.CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	flat, err := NewFlat(size, spacing, heights)
	if err != nil {
		return nil, err
	}
	ground, err := g.ground(ctx, flat.Surface(), heights, progress)
	if err != nil {
		return nil, err
	}
	s := newState(ground, spacing, heights)
	s.scene.suit(g.Preset)
	return newDocument(s, flat.name, "Generated "+string(g.Preset)), nil
}

// suit gives a default scene the colours of a kind of land.
func (s *Scene) suit(preset noise.Preset) {
	switch preset {
	case noise.Canyons:
		s.Ramp = []RampStop{
			{0, [3]float32{0.62, 0.55, 0.40}}, {0.012, [3]float32{0.40, 0.47, 0.25}}, {0.05, [3]float32{0.66, 0.50, 0.33}},
			{0.16, [3]float32{0.62, 0.36, 0.23}}, {0.27, [3]float32{0.76, 0.52, 0.34}}, {0.40, [3]float32{0.60, 0.31, 0.20}},
			{0.52, [3]float32{0.78, 0.58, 0.40}}, {0.62, [3]float32{0.66, 0.38, 0.24}}, {0.72, [3]float32{0.80, 0.66, 0.48}},
			{0.80, [3]float32{0.58, 0.55, 0.36}},
		}
	case noise.Dunes:
		s.Ramp = []RampStop{{0, [3]float32{0.70, 0.56, 0.40}}, {0.08, [3]float32{0.80, 0.61, 0.38}}, {0.4, [3]float32{0.88, 0.66, 0.40}}}
		s.Water = false
	}
}
