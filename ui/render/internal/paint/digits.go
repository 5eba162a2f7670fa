package paint

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Digits returns the ten digits and a comma side by side, each 32 x 58 pixels.
// Red is their ink and green a halo round it.
func Digits() (*image.NRGBA, error) {
	const glyphs, width, height, baseline, halo = "0123456789,", 32, 58, 44, 3
	typeface, err := opentype.Parse(gomonobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 48, DPI: 72})
	if err != nil {
		return nil, err
	}
	ink := image.NewAlpha(image.Rect(0, 0, width*len(glyphs), height))
	for i, glyph := range glyphs {
		(&font.Drawer{Dst: ink, Src: image.Opaque, Face: face, Dot: fixed.P(i*width+2, baseline)}).DrawString(string(glyph))
	}
	picture := image.NewNRGBA(ink.Rect)
	for i, cover := range ink.Pix {
		picture.Pix[4*i] = cover
		for dy := -halo; dy <= halo; dy++ {
			for dx := -halo; dx <= halo; dx++ {
				picture.Pix[4*i+1] = max(picture.Pix[4*i+1], ink.AlphaAt(i%ink.Stride+dx, i/ink.Stride+dy).A)
			}
		}
	}
	return picture, face.Close()
}
