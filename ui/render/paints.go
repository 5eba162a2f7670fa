package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/editor"
	"terrain-editor/ui/render/internal/paint"
)

// paletteWidth is the number of colours in the height ramp and in an overlay's scale, as in ground.glsl.
const paletteWidth = 1024

// paints is what drawing needs that does not depend on the terrain.
type paints struct {
	noise, digits, palettes texture
	noVertices              uint32 // a vertex array for shaders that need none

	ramp    []editor.RampStop
	overlay Overlay
	filled  bool
}

func (p *paints) create() error {
	digits, err := paint.Digits()
	if err != nil {
		return fmt.Errorf("render: drawing the patch numbers: %w", err)
	}
	p.noise, p.digits = newMipmapped(noiseUnit, paint.Noise()), newMipmapped(digitsUnit, digits)
	p.palettes = newTexture2D(palettesUnit, fourBytes, image.Pt(paletteWidth, 2))
	gl.GenVertexArrays(1, &p.noVertices)
	return nil
}

// follow uploads the palettes if they have changed, and reports whether they had.
func (p *paints) follow(ramp []editor.RampStop, overlay Overlay) bool {
	if p.filled && overlay == p.overlay && slices.Equal(ramp, p.ramp) {
		return false
	}
	p.ramp, p.overlay, p.filled = slices.Clone(ramp), overlay, true
	stops := make([]paint.Stop, len(ramp))
	for i, stop := range ramp {
		stops[i] = paint.Stop(stop)
	}
	rows := slices.Concat(paint.Gradient(stops, paletteWidth), paint.Gradient(paint.Even(overlay.colours()), paletteWidth))
	p.palettes.write(image.Rect(0, 0, paletteWidth, 2), address(rows), paletteWidth)
	return true
}

func (p *paints) free() {
	p.noise.free()
	p.digits.free()
	p.palettes.free()
	gl.DeleteVertexArrays(1, &p.noVertices)
}
