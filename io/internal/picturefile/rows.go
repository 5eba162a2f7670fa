package picturefile

import (
	"bufio"
	"errors"
	"image"
	"image/color"
	"image/draw"
)

// Rows passes each row to take, from the top, as 8-bit RGB and straight alpha. The row is valid until
// take returns, and take's error ends the reading and is returned as it is.
//
// A PNG is read a row at a time, unless it is interlaced, has a palette or a colour key, or has under
// 8 bits a channel. Any other picture is held whole meanwhile.
func (f File) Rows(take func(rgba []byte) error) error {
	var stopped error
	err := f.read(func(r *bufio.Reader) error {
		row := make([]byte, 4*f.Size.X)
		next, err := streamPNG(r, f.Size)
		for y := 0; err == nil && stopped == nil && y < f.Size.Y; y++ {
			if err = next(row); err == nil {
				stopped = take(row)
			}
		}
		return err
	})
	if errors.Is(err, errNotStreamed) {
		err = f.read(func(r *bufio.Reader) error {
			picture, err := f.decode(r)
			row := make([]byte, 4*f.Size.X)
			for y := 0; err == nil && stopped == nil && y < f.Size.Y; y++ {
				copyRow(row, picture, y)
				stopped = take(row)
			}
			return err
		})
	}
	if stopped != nil {
		return stopped
	}
	return err
}

func copyRow(dst []byte, picture image.Image, y int) {
	switch p := picture.(type) {
	case *image.NRGBA64: // a conversion would multiply by alpha
		expand(dst, p.Pix[y*p.Stride:], 4, 2)
		return
	case *image.YCbCr, *image.Gray, *image.CMYK, *image.RGBA: // opaque, and quick to draw
		row := &image.RGBA{Pix: dst, Stride: len(dst), Rect: image.Rect(0, 0, len(dst)/4, 1)}
		draw.Draw(row, row.Rect, picture, image.Pt(0, y), draw.Src)
		return
	}
	for x := range len(dst) / 4 {
		c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
		dst[4*x], dst[4*x+1], dst[4*x+2], dst[4*x+3] = c.R, c.G, c.B, c.A
	}
}
