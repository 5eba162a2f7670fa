package assets

import (
	"bytes"
	"image"
	"image/png"
	"testing"
)

func TestIslandIsLandInABlackSea(t *testing.T) {
	decoded, err := png.Decode(bytes.NewReader(Island))
	if err != nil {
		t.Fatal(err)
	}
	const side = 1025
	picture, ok := decoded.(*image.Gray16)
	if !ok || picture.Rect != image.Rect(0, 0, side, side) || len(Island) > 1_200_000 {
		t.Fatalf("got a %T of %v in %d bytes", decoded, decoded.Bounds(), len(Island))
	}
	land, highest := 0, uint16(0)
	for i := range side * side {
		p := image.Pt(i%side, i/side)
		level := picture.Gray16At(p.X, p.Y).Y
		if level == 0 {
			continue
		}
		if !p.In(picture.Rect.Inset(8)) {
			t.Fatalf("land at %v reaches the border", p)
		}
		land, highest = land+1, max(highest, level)
	}
	if land < side*side/3 || highest < 60000 || highest == 65535 {
		t.Errorf("%d samples are land, and the highest is %d", land, highest)
	}
}
