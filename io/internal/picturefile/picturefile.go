// Package picturefile reads users' PNG and JPEG pictures. Colour profiles and EXIF orientation are ignored.
package picturefile

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"io"
	"os"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh"
)

// File is a PNG or a JPEG whose header is sound.
type File struct {
	Size image.Point
	Path string
}

// Stamp tells one version of a file from another without reading it.
type Stamp struct {
	Path            string
	bytes, modified int64
}

func unreadable(path string, err error) error {
	return fmt.Errorf("cannot read the image %s: %w", path, fileerror.Cause(err))
}

func damaged(err error) error { return fmt.Errorf("it is damaged or cut short (%w)", err) }

// Stat returns an error if there is plainly no picture at path. It reads nothing.
func Stat(path string) (Stamp, error) {
	const mostBytes = 1 << 31
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}, unreadable(path, err)
	}
	if !info.Mode().IsRegular() || info.Size() > mostBytes {
		return Stamp{}, unreadable(path, errors.New("it is not a file of at most 2 GB"))
	}
	return Stamp{path, info.Size(), info.ModTime().UnixNano()}, nil
}

// Open reads a picture's header.
func Open(path string) (File, error) {
	stamp, err := Stat(path)
	if err != nil {
		return File{}, err
	}
	f := File{Path: path}
	err = f.read(func(r *bufio.Reader) (err error) {
		f.Size, err = checkHeader(r, stamp.bytes)
		return err
	})
	return f, err
}

func (f File) read(use func(*bufio.Reader) error) error {
	file, err := os.Open(f.Path)
	if err == nil {
		defer func() { _ = file.Close() }() // it was only read
		err = use(bufio.NewReaderSize(file, 1<<16))
	}
	if err != nil {
		return unreadable(f.Path, err)
	}
	return nil
}

// checkHeader returns a picture's size, if a decoder may be left to allocate that much.
func checkHeader(r io.Reader, bytes int64) (size image.Point, err error) {
	const mostPixelsPerByte = 8 * 1032 // one bit a pixel, at deflate's best
	config, _, err := image.DecodeConfig(r)
	switch pixels := int64(config.Width) * int64(config.Height); {
	case errors.Is(err, image.ErrFormat):
		return size, errors.New("it is neither a PNG nor a JPEG")
	case err != nil:
		return size, fmt.Errorf("it is damaged or unsupported (%w)", err)
	case pixels == 0 || pixels > mesh.MaxSamples || max(config.Width, config.Height) > mesh.MaxSide:
		return size, fmt.Errorf("%d x %d pixels are outside the limits of %d a side and %d in all", config.Width, config.Height, mesh.MaxSide, mesh.MaxSamples)
	case pixels > mostPixelsPerByte*bytes:
		return size, fmt.Errorf("it is cut short: %d bytes cannot hold %d x %d pixels", bytes, config.Width, config.Height)
	}
	return image.Pt(config.Width, config.Height), nil
}

// Sum identifies the file's contents.
func (f File) Sum() (sum [sha256.Size]byte, err error) {
	hash := sha256.New()
	err = f.read(func(r *bufio.Reader) error {
		_, err := r.WriteTo(hash)
		return err
	})
	return [sha256.Size]byte(hash.Sum(nil)), err
}

var errChanged = errors.New("it changed while it was being read")

func (f File) decode(r io.Reader) (image.Image, error) {
	picture, _, err := image.Decode(r)
	if err != nil {
		return nil, damaged(err)
	}
	if picture.Bounds().Size() != f.Size {
		return nil, errChanged
	}
	return picture, nil
}

// Pixels is a picture as a PNG holds it. Colours are never multiplied by alpha, which in a splat map
// is one more weight.
type Pixels struct {
	Size            image.Point
	Channels, Depth int // Depth is bytes a channel, the high one first
	bytes           []byte
	stride, step    int // bytes from row to row, and from pixel to pixel
}

// Decode returns the whole picture.
func (f File) Decode() (pixels *Pixels, err error) {
	err = f.read(func(r *bufio.Reader) error {
		picture, err := f.decode(r)
		if err == nil {
			pixels = newPixels(picture)
		}
		return err
	})
	return pixels, err
}

func newPixels(picture image.Image) *Pixels {
	size := picture.Bounds().Size()
	switch p := picture.(type) {
	case *image.Gray:
		return &Pixels{size, 1, 1, p.Pix, p.Stride, 1}
	case *image.Gray16:
		return &Pixels{size, 1, 2, p.Pix, p.Stride, 2}
	case *image.RGBA: // the decoders use these two for opaque pictures only
		return &Pixels{size, 3, 1, p.Pix, p.Stride, 4}
	case *image.RGBA64:
		return &Pixels{size, 3, 2, p.Pix, p.Stride, 8}
	case *image.NRGBA:
		return &Pixels{size, 4, 1, p.Pix, p.Stride, 4}
	case *image.NRGBA64:
		return &Pixels{size, 4, 2, p.Pix, p.Stride, 8}
	}
	converted := &Pixels{size, 3, 1, make([]byte, 0, 4*size.X*size.Y), 4 * size.X, 4}
	for y := range size.Y {
		for x := range size.X {
			c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			converted.bytes = append(converted.bytes, c.R, c.G, c.B, c.A)
			if c.A != 0xff {
				converted.Channels = 4
			}
		}
	}
	return converted
}

// At returns the bytes of one pixel. Positions outside the picture give the nearest edge pixel.
func (p *Pixels) At(x, y int) []byte {
	return p.bytes[min(max(y, 0), p.Size.Y-1)*p.stride+min(max(x, 0), p.Size.X-1)*p.step:][:p.Channels*p.Depth]
}
