// Package splat decides how much of each material lies at each sample of a terrain.
//
// Rules lay materials by the ground's height, slope, curvature and erosion flow. Paths lay theirs
// over those, and paint lies over both.
package splat

import (
	"errors"
	"fmt"
	"math"

	"terrain-editor/mesh"
)

// MaxMaterials is the most materials that a terrain has.
const MaxMaterials = 8

// Band is a rule on one measure of the ground. It holds fully from Low to High, and fades out along
// a ragged line within Fade beyond each.
type Band struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Fade float64 `json:"fade"`
}

// Material is a texture and the rules that say where it lies. It lies where all its rules hold, and
// over the materials before it. The first material is everywhere, whatever its rules.
type Material struct {
	Name string `json:"name"`
	// Colour and Normal are picture files. Colour may be a name such as "builtin:grass", which brings
	// its own normals, or empty for plain Tint.
	Colour string `json:"colour"`
	Normal string `json:"normal,omitempty"`
	// Metres is the side of one repeat of the texture.
	Metres float64 `json:"metres"`
	// Tint is an sRGB colour, each part from 0 to 1, that multiplies the texture. All zero is no tint.
	Tint [3]float32 `json:"tint"`

	Height    *Band `json:"height,omitempty"`    // metres
	Slope     *Band `json:"slope,omitempty"`     // degrees from level
	Curvature *Band `json:"curvature,omitempty"` // degrees of bend: ridges above zero, hollows below
	Flow      *Band `json:"flow,omitempty"`      // 0 to 1, where 1 is a main river
	// PaintOnly sets the rules aside, so that only paint and paths lay the material.
	PaintOnly bool `json:"paint_only,omitempty"`
}

// Check returns an error unless the band is finite and in order.
func (b Band) Check() error {
	const most = 1e9
	switch {
	case !(math.Abs(b.Low) <= most && math.Abs(b.High) <= most):
		return fmt.Errorf("%g to %g is not a usable range", b.Low, b.High)
	case b.Low > b.High:
		return fmt.Errorf("the low end, %g, is above the high end, %g", b.Low, b.High)
	case !(b.Fade >= 0 && b.Fade <= most):
		return fmt.Errorf("the fade is %g, and must be zero or more", b.Fade)
	}
	return nil
}

// Check returns an error that names the first unusable setting. It opens no file.
func (m Material) Check() error {
	const leastMetres, mostMetres = 0.01, 100000
	if m.Name == "" {
		return errors.New("a material needs a name")
	}
	if !(m.Metres >= leastMetres && m.Metres <= mostMetres) {
		return fmt.Errorf("material %q repeats every %g m, which is not from %g to %d", m.Name, m.Metres, leastMetres, mostMetres)
	}
	for _, part := range m.Tint {
		if !(part >= 0 && part <= 1) {
			return fmt.Errorf("material %q has %g in its tint, which is not from 0 to 1", m.Name, part)
		}
	}
	for measure, band := range m.bands() {
		if band == nil {
			continue
		}
		if err := band.Check(); err != nil {
			return fmt.Errorf("material %q has an unusable %s rule: %w", m.Name, measureNames[measure], err)
		}
	}
	return nil
}

// Gain returns what the texture's stored values are multiplied by: the tint, or white if there is none.
func (m Material) Gain() [3]float32 {
	if m.Tint == [3]float32{} {
		return [3]float32{1, 1, 1}
	}
	return m.Tint
}

func (m Material) bands() [measures]*Band {
	return [measures]*Band{m.Height, m.Slope, m.Curvature, m.Flow}
}

// Defaults returns grass, rock, gravel, sand and snow, with rules that suit a terrain of these
// heights. Sand lies along the shore, or only where it is painted if the sea is below all the ground.
func Defaults(heights mesh.Range, seaLevel float64) []Material {
	const leastRelief = 120 // metres; lower hills get no snow
	shore := min(max(heights.Low, seaLevel), heights.High)
	relief := max(heights.High-shore, leastRelief)
	far := math.Ceil(max(10000, 2*math.Abs(heights.Low), 2*math.Abs(heights.High)))
	white := [3]float32{1, 1, 1}
	return []Material{
		{Name: "Grass", Colour: "builtin:grass", Metres: 3, Tint: white},
		{Name: "Rock", Colour: "builtin:rock", Metres: 12, Tint: white, Slope: &Band{48, 90, 14}},
		{Name: "Gravel", Colour: "builtin:gravel", Metres: 2.5, Tint: white, Flow: &Band{0.6, 1, 0.2}, Slope: &Band{0, 30, 10}},
		{
			Name: "Sand", Colour: "builtin:sand", Metres: 4, Tint: white, PaintOnly: seaLevel <= heights.Low,
			Height: &Band{-far, math.Round(shore + min(relief/200, 3)), math.Round(min(relief/60, 8))}, Slope: &Band{0, 24, 12},
		},
		{
			Name: "Snow", Colour: "builtin:snow", Metres: 8, Tint: white,
			Height: &Band{math.Round(shore + 0.75*relief), far, math.Round(0.2 * relief)}, Slope: &Band{0, 44, 14},
		},
	}
}
