package export

import (
	"image"
	"math"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/mesh"
)

// placement gives samples float32 positions that survive having a patch's origin taken off and
// added again, so that neighbours add up to the very same seam whatever the spacing.
//
// Uncentred, an origin is zero or at least half of every coordinate in its patch, which makes the
// subtraction exact (Sterbenz's lemma). Centred, that fails near zero, so all coordinates are
// multiples of one quantum instead.
type placement struct {
	spacing mesh.Spacing
	offset  [3]float64
	quantum [3]float64 // zero for none
}

func newPlacement(surface mesh.Surface, settings Settings) placement {
	p := placement{spacing: surface.Spacing()}
	switch {
	case settings.Centre && settings.Preset == Terrain3D: // which has no meshes
		p.offset[0], p.offset[2] = engine.Terrain3DCorner(surface.Size(), p.spacing.X)
	case settings.Centre:
		const float32Bits = 24
		x, z := surface.Extent()
		step := func(extent float64) float64 { return math.Ldexp(1, math.Ilogb(extent)+1-float32Bits) }
		p.offset, p.quantum = [3]float64{-x / 2, 0, -z / 2}, [3]float64{step(x), 0, step(z)}
	}
	return p
}

// of returns a sample's position at height 0.
func (p *placement) of(sample image.Point) [3]float32 {
	return [3]float32{p.along(0, float64(float64(sample.X)*p.spacing.X)), 0, p.along(2, float64(float64(sample.Y)*p.spacing.Z))}
}

func (p *placement) along(axis int, metres float64) float32 {
	metres += p.offset[axis]
	if quantum := p.quantum[axis]; quantum != 0 {
		return float32(math.Floor(metres/quantum+0.5) * quantum)
	}
	return float32(metres)
}
