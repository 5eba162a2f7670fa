// Package picture decodes the heightmap formats that Go's image packages read.
//
// Heights come from the stored colour. Alpha, gamma and colour profiles never change them.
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

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/parallel"
)

// codec is one of Go's decoders.
type codec struct {
	name   pixels.Format
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// leastBytes is the shortest that a file with this valid header can be.
	leastBytes func(data []byte, width, height int64) int64
}

// read checks the header's size, and only then lets the decoder allocate the picture.
func (c codec) read(ctx context.Context, data []byte, options raster.Options) (image.Image, error) {
	config, err := c.config(bytes.NewReader(data))
	if err != nil {
		return nil, c.explain(err)
	}
	if err := options.CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	if int64(len(data)) < c.leastBytes(data, int64(config.Width), int64(config.Height)) {
		return nil, c.name.CannotHold(image.Pt(config.Width, config.Height))
	}
	picture, err := c.decode(&watchedReader{stopped: ctx.Err, data: data, progress: options.Progress})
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
		return c.name.CutShort()
	}
	if cause, ok := errors.AsType[png.FormatError](err); ok {
		return fmt.Errorf("the PNG is damaged or cut short (%s); save or download it again", string(cause))
	}
	if cause, ok := errors.AsType[jpeg.FormatError](err); ok {
		return fmt.Errorf("the JPEG is damaged or cut short (%s); save or download it again", string(cause))
	}
	if cause, ok := errors.AsType[png.UnsupportedError](err); ok {
		return c.name.Unsupported(string(cause), "save it again from a paint program")
	}
	if cause, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return c.name.Unsupported(string(cause), "save it as PNG")
	}
	return c.name.Damaged("%v", err)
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
