package paint

import (
	"image/color"
	"slices"
	"testing"
)

func TestGradientSortsBlendsAndHoldsItsEnds(t *testing.T) {
	got := Gradient([]Stop{{0.75, [3]float32{0, 0, 1}}, {0.25, [3]float32{1, 0, 0}}, {0.75, [3]float32{0, 1, 0}}}, 5)
	want := []color.NRGBA{{255, 0, 0, 255}, {255, 0, 0, 255}, {128, 0, 128, 255}, {0, 255, 0, 255}, {0, 255, 0, 255}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
