package picture

import (
	"image"
	"image/color"
	"testing"

	"terrain-editor/mesh/meshtest"
	"terrain-editor/ui/render"
)

func TestLegendHasItsBarAndTextInTheBottomLeft(t *testing.T) {
	legends := []render.Legend{{Title: "100%s", Colours: [][3]float32{{1, 0, 0}, {0, 0, 1}}, Labels: []string{"0", "1"}}, {Title: "Grid"}}
	picture := image.NewNRGBA(image.Rect(0, 0, 640, 360))
	meshtest.Must(t, drawLegends(picture, legends))
	where := map[color.NRGBA]image.Point{}
	for i := range 640 * 360 {
		at := image.Pt(i%640, i/640)
		if c := picture.NRGBAAt(at.X, at.Y); c.A > 0 {
			if where[c] = at; at.X > 320 || at.Y < 180 {
				t.Fatalf("the legends reach %v", at)
			}
		}
	}
	first, last := where[color.NRGBA{255, 0, 0, 255}], where[color.NRGBA{0, 0, 255, 255}]
	if _, text := where[color.NRGBA{232, 235, 240, 255}]; !text || first.X == 0 || last.X < first.X+100 {
		t.Errorf("the bar runs from %v to %v; text: %t", first, last, text)
	}
	meshtest.Must(t, drawLegends(image.NewNRGBA(image.Rect(0, 0, 1, 1)), legends))
}
