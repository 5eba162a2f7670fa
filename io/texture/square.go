package texture

import (
	"context"
	"image"
	"math"
)

// loadSquare stretches a user's picture to a square that tiles if the picture does.
func loadSquare(path string) (*image.NRGBA, error) {
	p, err := OpenPicture(context.Background(), path)
	if err != nil {
		return nil, err
	}
	n := 0
	for max(p.levels[n].size.X, p.levels[n].size.Y) >= 4*Side {
		n++
	}
	level := image.NewNRGBA(image.Rectangle{Max: p.levels[n].size})
	if err := p.Read(n, level.Rect, level.Pix); err != nil {
		return nil, err
	}
	return squared(level), nil
}

// squared returns a copy of [Side] pixels each way, or nil if there are no pixels.
func squared(picture *image.NRGBA) *image.NRGBA {
	if picture == nil || picture.Rect.Empty() {
		return nil
	}
	square, size := newSquare(), picture.Rect.Size()
	if size != square.Rect.Size() {
		square.Pix = stretchAndTurn(stretchAndTurn(picture.Pix, picture.Stride, size), 4*size.Y, image.Pt(size.Y, Side))
		return square
	}
	for y := range Side {
		copy(square.Pix[y*square.Stride:][:square.Stride], picture.Pix[y*picture.Stride:])
	}
	return square
}

// stretchAndTurn resamples rows that start stride bytes apart to Side pixels, with a tent filter that wraps round,
// and returns them as columns.
func stretchAndTurn(pixels []byte, stride int, size image.Point) []byte {
	width, height, scale := size.X, size.Y, float64(size.X)/Side
	turned, reach := make([]byte, 4*Side*height), max(scale, 1)
	type tap struct {
		offset int
		weight float32
	}
	var taps []tap
	for x := range Side {
		centre, total := (float64(x)+0.5)*scale-0.5, float32(0)
		taps = taps[:0]
		for i := int(math.Floor(centre-reach)) + 1; float64(i) < centre+reach; i++ {
			weight := float32(reach - math.Abs(float64(i)-centre))
			taps, total = append(taps, tap{4 * ((i + width) % width), weight}), total+weight
		}
		for y := range height {
			var sums [4]float32
			for _, t := range taps {
				for k, v := range [4]byte(pixels[y*stride+t.offset:]) {
					sums[k] += t.weight * float32(v)
				}
			}
			for k, sum := range sums {
				turned[4*(x*height+y)+k] = byte(sum/total + 0.5)
			}
		}
	}
	return turned
}

// deriveRelief centres a colour texture's alpha on one half. Where alpha is the same all over, light
// parts are taken to be high.
func deriveRelief(colour *image.NRGBA) {
	pixels, varies := colour.Pix, false
	for i := 3; i < len(pixels) && !varies; i += 4 {
		varies = pixels[i] != pixels[3]
	}
	sum := 0
	for i := 0; i < len(pixels); i += 4 {
		if !varies {
			pixels[i+3] = byte((int(pixels[i]) + 2*int(pixels[i+1]) + int(pixels[i+2])) / 4)
		}
		sum += int(pixels[i+3])
	}
	shift := 128 - sum/(Side*Side)
	for i := 3; i < len(pixels); i += 4 {
		pixels[i] = byte(min(max(int(pixels[i])+shift, 0), 255))
	}
}
