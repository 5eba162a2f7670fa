package verify

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"path"

	"terrain-editor/mesh/parallel"
)

// rasterReader holds the buffers for reading height tiles.
type rasterReader struct {
	row      []float32
	buffer   []byte
	inflater io.ReadCloser
}

func wrongSize(got, want image.Point) error {
	return fmt.Errorf("it has %d x %d pixels, and should have %d x %d", got.X, got.Y, want.X, want.Y)
}

// rowFunc receives a tile's rows in the file's own order. Values are metres, or 0 to 65535 if
// quantised, and are valid during the call.
type rowFunc func(row int, values []float32, quantised bool)

func (r *rasterReader) readHeights(name string, data []byte, size image.Point, use rowFunc) error {
	parallel.Resize(&r.row, size.X)
	switch path.Ext(name) {
	case ".png":
		picture, err := decodePNG(data, size)
		if err != nil {
			return err
		}
		if grey, ok := picture.(*image.Gray16); ok {
			return r.readRaw16(grey.Pix, size, 0, use)
		}
		return errors.New("it is not 16-bit grey")
	case ".r16", ".raw":
		return r.readRaw16(data, size, 1, use)
	case ".r32":
		return r.readRaw32(data, size, use)
	case ".exr":
		return r.readEXR(data, size, use)
	}
	return errors.New("it is not PNG, RAW or EXR")
}

// readRaw16 reads values whose more significant byte is the first (0) or the second (1).
func (r *rasterReader) readRaw16(data []byte, size image.Point, high int, use rowFunc) error {
	if err := checkRawLength(data, size, 2); err != nil {
		return err
	}
	for z := range size.Y {
		line := data[2*size.X*z:]
		for x := range r.row {
			r.row[x] = float32(int(line[2*x+high])<<8 | int(line[2*x+1-high]))
		}
		use(z, r.row, true)
	}
	return nil
}

func (r *rasterReader) readRaw32(data []byte, size image.Point, use rowFunc) error {
	if err := checkRawLength(data, size, 4); err != nil {
		return err
	}
	for z := range size.Y {
		use(z, r.floats(data[4*size.X*z:]), false)
	}
	return nil
}

// floats reads one row of little-endian float32.
func (r *rasterReader) floats(data []byte) []float32 {
	for x := range r.row {
		r.row[x] = math.Float32frombits(le.Uint32(data[4*x:]))
	}
	return r.row
}

func checkRawLength(data []byte, size image.Point, sampleBytes int) error {
	if want := size.X * size.Y * sampleBytes; len(data) != want {
		return fmt.Errorf("it has %d bytes, and %d x %d samples need %d", len(data), size.X, size.Y, want)
	}
	return nil
}

// decodePNG checks the size before any pixels are allocated.
func decodePNG(data []byte, size image.Point) (image.Image, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if got := image.Pt(config.Width, config.Height); got != size {
		return nil, wrongSize(got, size)
	}
	return png.Decode(bytes.NewReader(data))
}
