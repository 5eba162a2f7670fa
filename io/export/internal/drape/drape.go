// Package drape lays a user's picture over a terrain and cuts it along the same lines.
package drape

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"io/fs"
	"os"

	"terrain-editor/mesh"
)

// Image is a picture's pixels as a PNG holds them. Colours are never multiplied by alpha, which in
// a splat map is one more weight.
type Image struct {
	size            image.Point
	channels, depth int // depth is bytes a channel
	pixels          []byte
	stride, step    int // bytes from row to row, and from pixel to pixel
}

// Open reads a PNG or a JPEG.
func Open(path string) (*Image, error) {
	picture, err := decode(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the image %s: %w", path, err)
	}
	size := picture.Bounds().Size()
	switch p := picture.(type) {
	case *image.Gray:
		return &Image{size, 1, 1, p.Pix, p.Stride, 1}, nil
	case *image.Gray16:
		return &Image{size, 1, 2, p.Pix, p.Stride, 2}, nil
	case *image.RGBA: // the decoders use these two for opaque pictures only
		return &Image{size, 3, 1, p.Pix, p.Stride, 4}, nil
	case *image.RGBA64:
		return &Image{size, 3, 2, p.Pix, p.Stride, 8}, nil
	case *image.NRGBA:
		return &Image{size, 4, 1, p.Pix, p.Stride, 4}, nil
	case *image.NRGBA64:
		return &Image{size, 4, 2, p.Pix, p.Stride, 8}, nil
	}
	converted := &Image{size, 3, 1, make([]byte, 0, 4*size.X*size.Y), 4 * size.X, 4}
	for y := range size.Y {
		for x := range size.X {
			c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			converted.pixels = append(converted.pixels, c.R, c.G, c.B, c.A)
			if c.A != 0xff {
				converted.channels = 4
			}
		}
	}
	return converted, nil
}

// decode checks the header's size, and only then lets the decoder allocate the picture.
func decode(path string) (image.Image, error) {
	const (
		mostBytes         = 1 << 31
		mostPixelsPerByte = 8 * 1032 // one bit a pixel, at deflate's best
	)
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > mostBytes {
		return nil, errors.New("it is not a file of at most 2 GB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch pixels := int64(config.Width) * int64(config.Height); {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is neither a PNG nor a JPEG")
	case err != nil:
		return nil, fmt.Errorf("it is damaged or unsupported (%w)", err)
	case pixels == 0 || pixels > mesh.MaxSamples || max(config.Width, config.Height) > mesh.MaxSide:
		return nil, fmt.Errorf("%d x %d pixels are outside the limits of %d a side and %d in all", config.Width, config.Height, mesh.MaxSide, mesh.MaxSamples)
	case pixels > mostPixelsPerByte*int64(len(data)):
		return nil, fmt.Errorf("it is cut short: %d bytes cannot hold %d x %d pixels", len(data), config.Width, config.Height)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged or cut short (%w)", err)
	}
	return picture, nil
}

func (m *Image) pixel(x, y int) []byte {
	return m.pixels[min(max(y, 0), m.size.Y-1)*m.stride+min(max(x, 0), m.size.X-1)*m.step:][:m.channels*m.depth]
}
