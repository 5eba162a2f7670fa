package heightmap

import (
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"path/filepath"
	"strings"

	"terrain-editor/io/atomicfile"
	"terrain-editor/io/internal/gridfile"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// outputFormat is a kind of file that can be written.
type outputFormat struct {
	extension string
	// integer formats hold levels across a range; the others hold metres.
	integer bool
	encode  gridfile.Encoder
}

var outputFormats = []outputFormat{
	{".png", true, gridfile.PNG},
	{".r16", true, gridfile.R16},
	{".r32", false, gridfile.R32},
	{".exr", false, gridfile.EXR},
	{".tif", false, gridfile.TIFF},
	{".tiff", false, gridfile.TIFF},
	{".bt", false, gridfile.BT},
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
	last := len(known) - 1
	return outputFormat{}, fmt.Errorf("cannot write %s: a heightmap's name must end in %s or %s", path, strings.Join(known[:last], ", "), known[last])
}

// Write saves the heights in the format that path's extension names. .png and .r16 hold 16-bit levels;
// .r32, .exr, .tif, .tiff and .bt hold float32 metres. The raw ones, .r16 and .r32, are little-endian,
// north row first, with no header. Write returns the heights of black and white, or the zero Range for
// a format that holds metres. On an error an existing file is left as it was.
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
	size, done := surface.Size(), 0
	grid := gridfile.Grid{Size: size, Spacing: surface.Spacing(), Levels: gridfile.Levels{Range: heights, Scale: math.MaxUint16}}
	grid.Read = func(region image.Rectangle, dst []float32) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		done += len(dst)
		options.Progress.Report(float64(done) / float64(size.X*size.Y))
		return surface.Read(region, dst)
	}
	if err := atomicfile.Write(path, func(w io.Writer) error { return format.encode(w, grid) }); err != nil {
		return mesh.Range{}, err
	}
	return heights, nil
}
