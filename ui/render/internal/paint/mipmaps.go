package paint

import "image"

// Mipmaps returns a square picture, whose side is a power of two, and its halves down to one pixel.
// Each channel is averaged by itself, since alpha need not be opacity.
func Mipmaps(picture *image.NRGBA) []*image.NRGBA {
	levels := []*image.NRGBA{picture}
	for side := picture.Rect.Dx() / 2; side > 0; side /= 2 {
		half := image.NewNRGBA(image.Rect(0, 0, side, side))
		for y := range side {
			above, below := picture.Pix[2*y*picture.Stride:], picture.Pix[(2*y+1)*picture.Stride:]
			row := half.Pix[y*half.Stride:][:half.Stride]
			for i := range row {
				at := 2*i - i%4
				// Halves round up and down by turns, or ten levels would brighten the picture.
				row[i] = uint8((int(above[at]) + int(above[at+4]) + int(below[at]) + int(below[at+4]) + 1 + (i/4+y)%2) / 4)
			}
		}
		levels, picture = append(levels, half), half
	}
	return levels
}
