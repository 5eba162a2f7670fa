package picture

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"terrain-editor/ui/render"
)

var (
	panelColour = image.NewUniform(color.NRGBA{16, 19, 25, 215})
	textColour  = image.NewUniform(color.NRGBA{232, 235, 240, 255})
)

// drawLegends stacks legends in the picture's bottom left corner.
func drawLegends(picture *image.NRGBA, legends []render.Legend) error {
	em := max(min(picture.Rect.Dy()/56, picture.Rect.Dx()/60), 10)
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(em), DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return err
	}
	pen := font.Drawer{Dst: picture, Src: textColour, Face: face}
	write := func(text string, x, baseline int) {
		pen.Dot = fixed.P(x, baseline)
		pen.DrawString(text)
	}
	width := 16 * em
	for _, legend := range legends {
		width = max(width, pen.MeasureString(legend.Title).Ceil())
	}
	padding, left, bottom := 2*em/3, 2*em, picture.Rect.Dy()-em
	for _, legend := range slices.Backward(legends) {
		height := em
		if len(legend.Colours) > 0 {
			height = 15 * em / 4
		}
		inner := image.Rect(left, bottom-padding-height, left+width, bottom-padding)
		draw.Draw(picture, inner.Inset(-padding), panelColour, image.Point{}, draw.Over)
		write(legend.Title, left, inner.Min.Y+em*7/8)
		drawBar(picture, image.Rect(left, inner.Min.Y+3*em/2, inner.Max.X, inner.Min.Y+5*em/2), legend.Colours)
		for i, label := range legend.Labels {
			write(label, left+(width-pen.MeasureString(label).Ceil())*i/max(len(legend.Labels)-1, 1), inner.Max.Y)
		}
		bottom = inner.Min.Y - padding - em/4
	}
	return face.Close()
}

func drawBar(picture *image.NRGBA, bar image.Rectangle, colours [][3]float32) {
	if len(colours) == 0 {
		return
	}
	for x := range bar.Dx() {
		position := float32(x*(len(colours)-1)) / float32(bar.Dx()-1)
		stop := int(position)
		from, to := colours[stop], colours[min(stop+1, len(colours)-1)]
		channel := func(i int) uint8 { return uint8(255*(from[i]+(to[i]-from[i])*(position-float32(stop))) + 0.5) }
		for y := bar.Min.Y; y < bar.Max.Y; y++ {
			picture.SetNRGBA(bar.Min.X+x, y, color.NRGBA{channel(0), channel(1), channel(2), 255})
		}
	}
}
