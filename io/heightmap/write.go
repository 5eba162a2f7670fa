package heightmap

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"path/filepath"
	"strings"

	"terrain-editor/io/atomicfile"
	"terrain-editor/io/heightmap/internal/picture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// rows returns the heights of row z, valid until the next call.
type rows func(z int) ([]float32, error)

// outputFormat is a kind of file that can be written.
type outputFormat struct {
	extension string
	// integer formats hold levels across a range; the others hold metres.
	integer bool
	encode  func(w io.Writer, size image.Point, row rows, heights mesh.Range) error
}

var outputFormats = []outputFormat{
	{".png", true, encodePNG},
	{".r32", false, encodeR32},
}

// WriteOptions says how [Write] stores heights.
type WriteOptions struct {
	// Range is the heights of black and white in an integer format; heights beyond it are clamped.
	// Nil is from the lowest height to the highest.
	Range    *mesh.Range
	Progress parallel.Progress
}

// Check returns the error that [Write] would give for this file name and these options, without any work.
func (o WriteOptions) Check(path string) error {
	_, err := o.format(path)
	return err
}

func (o WriteOptions) format(path string) (outputFormat, error) {
	var known []string
	for _, format := range outputFormats {
		known = append(known, format.extension)
		switch {
		case !strings.EqualFold(filepath.Ext(path), format.extension):
			continue
		case o.Range == nil:
			return format, nil
		case !format.integer:
			return format, fmt.Errorf("cannot write %s: %s holds metres, so it takes no output range", path, format.extension)
		}
		return format, o.Range.Check()
	}
	return outputFormat{}, fmt.Errorf("cannot write %s: a heightmap's name must end in %s", path, strings.Join(known, " or "))
}

// Write saves the heights, north row first, in the format that path's extension names: .png is 16-bit
// grey, and .r32 is little-endian float32 metres with no header. It returns the heights of black and
// white, or the zero Range for a format that holds metres. On an error an existing file is left as it was.
func Write(ctx context.Context, path string, surface mesh.Surface, options WriteOptions) (mesh.Range, error) {
	format, err := options.format(path)
	if err != nil {
		return mesh.Range{}, err
	}
	var heights mesh.Range
	if options.Range != nil {
		heights = *options.Range
	} else if format.integer {
		heights = surface.Range()
		if heights.Span() == 0 {
			heights.High++ // flat ground is black, in a range that can be given to Read
		}
	}
	size := surface.Size()
	buffer, step := make([]float32, size.X), options.Progress.Steps(size.Y)
	row := func(z int) ([]float32, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
		return buffer, surface.Read(image.Rect(0, z, size.X, z+1), buffer)
	}
	if err := atomicfile.Write(path, func(w io.Writer) error { return format.encode(w, size, row, heights) }); err != nil {
		return mesh.Range{}, err
	}
	return heights, nil
}

func encodePNG(w io.Writer, size image.Point, row rows, heights mesh.Range) error {
	scale := math.MaxUint16 / heights.Span()
	return picture.EncodePNG(w, size, func(levels []uint16, z int) error {
		samples, err := row(z)
		for x, height := range samples {
			levels[x] = uint16(min(max(math.Round((float64(height)-heights.Low)*scale), 0), math.MaxUint16))
		}
		return err
	})
}

func encodeR32(w io.Writer, size image.Point, row rows, _ mesh.Range) error {
	line := make([]byte, 4*size.X)
	for z := range size.Y {
		samples, err := row(z)
		if err != nil {
			return err
		}
		for x, height := range samples {
			binary.LittleEndian.PutUint32(line[4*x:], math.Float32bits(height))
		}
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}
