// Package drape lays a user's picture over a terrain and cuts it along the same lines.
package drape

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"os"

	"terrain-editor/io/internal/fileerror"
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

// File is a PNG or a JPEG whose header is sound.
type File struct {
	Size image.Point
	path string
	data []byte
}

func unreadable(path string, err error) error {
	return fmt.Errorf("cannot read the image %s: %w", path, fileerror.Cause(err))
}

// Check returns an error if there is plainly no picture at path. It reads nothing.
func Check(path string) error {
	const mostBytes = 1 << 31
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(path, err)
	}
	if !info.Mode().IsRegular() || info.Size() > mostBytes {
		return unreadable(path, errors.New("it is not a file of at most 2 GB"))
	}
	return nil
}

// Read loads a picture without decoding it.
func Read(path string) (f File, err error) {
	if err := Check(path); err != nil {
		return File{}, err
	}
	if f.data, err = os.ReadFile(path); err == nil {
		f.Size, err = checkHeader(f.data)
	}
	if err != nil {
		return File{}, unreadable(path, err)
	}
	f.path = path
	return f, nil
}

// Sum identifies the file's contents.
func (f File) Sum() [sha256.Size]byte { return sha256.Sum256(f.data) }

// Decode returns the pixels.
func (f File) Decode() (*Image, error) {
	picture, _, err := image.Decode(bytes.NewReader(f.data))
	if err != nil {
		return nil, unreadable(f.path, fmt.Errorf("it is damaged or cut short (%w)", err))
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

// checkHeader returns a picture's size, if a decoder may be left to allocate that much.
func checkHeader(data []byte) (size image.Point, err error) {
	const mostPixelsPerByte = 8 * 1032 // one bit a pixel, at deflate's best
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch pixels := int64(config.Width) * int64(config.Height); {
	case errors.Is(err, image.ErrFormat):
		return size, errors.New("it is neither a PNG nor a JPEG")
	case err != nil:
		return size, fmt.Errorf("it is damaged or unsupported (%w)", err)
	case pixels == 0 || pixels > mesh.MaxSamples || max(config.Width, config.Height) > mesh.MaxSide:
		return size, fmt.Errorf("%d x %d pixels are outside the limits of %d a side and %d in all", config.Width, config.Height, mesh.MaxSide, mesh.MaxSamples)
	case pixels > mostPixelsPerByte*int64(len(data)):
		return size, fmt.Errorf("it is cut short: %d bytes cannot hold %d x %d pixels", len(data), config.Width, config.Height)
	}
	return image.Pt(config.Width, config.Height), nil
}

func (m *Image) pixel(x, y int) []byte {
	return m.pixels[min(max(y, 0), m.size.Y-1)*m.stride+min(max(x, 0), m.size.X-1)*m.step:][:m.channels*m.depth]
}
