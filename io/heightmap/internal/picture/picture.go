// Package picture decodes the heightmap formats that Go's image packages read.
//
// A sample's level is (R+G+B)/3 of the stored colour. Alpha, gamma and colour profiles never change it.
package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// codec is one of Go's decoders.
type codec struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// leastBytes is the shortest that a file with this valid header can be.
	leastBytes func(data []byte, width, height int64) int64
}

// read checks the header's size, and only then lets the decoder allocate the picture.
func (c codec) read(ctx context.Context, data []byte, progress parallel.Progress) (image.Image, error) {
	config, err := c.config(bytes.NewReader(data))
	if err != nil {
		return nil, c.explain(err)
	}
	if err := mesh.CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	if int64(len(data)) < c.leastBytes(data, int64(config.Width), int64(config.Height)) {
		return nil, fmt.Errorf("the %s is cut short or damaged: %d bytes cannot hold the %d x %d pixels that its header promises",
			c.name, len(data), config.Width, config.Height)
	}
	picture, err := c.decode(&watchedReader{stopped: ctx.Err, data: data, progress: progress})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, c.explain(err)
	}
	return picture, nil
}

// explain tells a damaged file from a valid one that the decoder cannot read.
func (c codec) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s is cut short", c.name)
	}
	if cause, ok := errors.AsType[png.FormatError](err); ok {
		return fmt.Errorf("the PNG is damaged or cut short (%s)", string(cause))
	}
	if cause, ok := errors.AsType[jpeg.FormatError](err); ok {
		return fmt.Errorf("the JPEG is damaged or cut short (%s)", string(cause))
	}
	if cause, ok := errors.AsType[png.UnsupportedError](err); ok {
		return fmt.Errorf("this kind of PNG is not supported (%s)", string(cause))
	}
	if cause, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return fmt.Errorf("this kind of JPEG is not supported (%s); save it as PNG", string(cause))
	}
	return fmt.Errorf("the %s is damaged (%w)", c.name, err)
}

// watchedReader gives progress and cancelling to a decoder that has neither.
type watchedReader struct {
	stopped  func() error
	data     []byte
	offset   int
	progress parallel.Progress
}

func (r *watchedReader) Read(p []byte) (int, error) {
	if err := r.stopped(); err != nil {
		return 0, err
	}
	if r.offset == len(r.data) {
		return 0, io.EOF
	}
	const reportEvery = 1 << 16
	n := copy(p, r.data[r.offset:])
	if r.offset/reportEvery != (r.offset+n)/reportEvery {
		r.progress.Report(float64(r.offset+n) / float64(len(r.data)))
	}
	r.offset += n
	return n, nil
}

// newRaster returns the levels of a picture whose file has bits for each channel.
func newRaster(ctx context.Context, picture image.Image, bits int, description string) (*raster.Raster, error) {
	colours, err := colourReader(picture)
	if err != nil {
		return nil, err
	}
	size := picture.Bounds().Size()
	found, err := survey(ctx, colours, size)
	if err != nil {
		return nil, err
	}
	result := &raster.Raster{Size: size, Row: colours.levels, Bits: bits, Description: description}
	if !found.fine {
		result.Bits = min(bits, 8)
	}
	if found.coloured {
		result.Warnings = append(result.Warnings,
			"the red, green and blue channels differ, so height is their average; that is wrong for a colour map or for heights packed into colours")
	}
	if found.transparent {
		result.Warnings = append(result.Warnings, "transparency is ignored: transparent pixels have the height of their stored colour")
	}
	return result, nil
}
