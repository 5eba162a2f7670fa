package engine

import (
	"fmt"
	"image"
	"slices"

	"terrain-editor/io/export/internal/fit"
	"terrain-editor/mesh"
)

// Unreal writes the instructions for a landscape.
func Unreal(put Put, t Terrain, files Files) error {
	const (
		centimetres = 100
		unitSpan    = 512 // centimetres that 65536 levels span at a Z scale of 1
	)
	i := slices.IndexFunc(landscapeComponents, func(c landscapeComponent) bool { return c.rule().Accepts(t.Size) })
	if i < 0 {
		return fmt.Errorf("%d x %d samples are not whole landscape components", t.Size.X, t.Size.Y)
	}
	type choice struct {
		Size          image.Point
		MetresPerQuad float64
	}
	quads := t.Size.Sub(image.Pt(1, 1))
	data := struct {
		Terrain
		Files
		Component       landscapeComponent
		Components      image.Point
		Location, Scale [3]float64
		Sea             float64
		Choices         []choice
	}{Terrain: t, Files: files, Component: landscapeComponents[i], Components: quads.Div(landscapeComponents[i].rule().Unit), Sea: t.SeaLevel * centimetres}
	data.Scale = [3]float64{t.Spacing * centimetres, t.Spacing * centimetres, t.Range.Span() * centimetres / unitSpan}
	// The panel's location is the middle vertex, rounding down, at level 32768.
	data.Location = [3]float64{float64(quads.X/2) * data.Scale[0], float64(quads.Y/2) * data.Scale[1], (t.Range.Low + t.Range.High) / 2 * centimetres}
	if t.Centre {
		data.Location[0] -= t.Extent()[0] / 2 * centimetres
		data.Location[1] -= t.Extent()[1] / 2 * centimetres
	}
	request := fit.Request{From: t.Size, Spacing: mesh.Spacing{X: t.Spacing, Z: t.Spacing}, Rules: UnrealRules(), Square: true}
	for _, size := range request.Sizes() {
		data.Choices = append(data.Choices, choice{size, max(t.Extent()[0]/float64(size.X-1), t.Extent()[1]/float64(size.Y-1))})
	}
	return render(put, instructions, "unreal.txt", data)
}
