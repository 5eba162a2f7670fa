package filter

import (
	"cmp"
	"context"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Island lets the land fall to a sea floor all round.
type Island struct {
	Coast     float64 `json:"coast"`     // the share of the way from the border to the middle that falls
	Floor     float64 `json:"floor"`     // metres: the height of the border
	Roughness float64 `json:"roughness"` // 0 is an even coast, 1 one of deep bays and headlands
	Seed      uint64  `json:"seed"`
}

// DefaultIsland returns a coast that falls to the lowest height of s.
func DefaultIsland(s mesh.Surface) Island {
	return Island{Coast: 0.6, Floor: s.Range().Low, Roughness: 0.6, Seed: 1}
}

// Check returns an error that names the first unusable setting.
func (n Island) Check() error {
	return cmp.Or(checkPositive("coast", n.Coast, 1), checkBetween("floor", n.Floor, -maxMetres, maxMetres),
		checkBetween("roughness", n.Roughness, 0, 1))
}

// Run returns the island's heights. Every sample of the border is at Floor.
func (n Island) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := n.Check(); err != nil {
		return nil, err
	}
	last := s.Size().Sub(image.Pt(1, 1))
	return eachBlock(ctx, s, progress, func(block image.Rectangle, heights []float32) {
		for i, h := range heights {
			x, z := block.Min.X+i%block.Dx(), block.Min.Y+i/block.Dx()
			kept := ease(float64(min(x, last.X-x))*2/float64(last.X)/n.Coast) * ease(float64(min(z, last.Y-z))*2/float64(last.Y)/n.Coast)
			heights[i] = float32(n.Floor + (float64(h)-n.Floor)*kept)
		}
	})
}
