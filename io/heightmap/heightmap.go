// Package heightmap reads and writes files that hold a height for each pixel.
//
// It reads PNG of every colour type and depth, and JPEG, and writes 16-bit PNG and raw float32.
package heightmap

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// maxFileBytes is twice what the largest terrain takes in uncompressed 16-bit RGBA.
const maxFileBytes int64 = 2 * 8 * mesh.MaxSamples

// Heightmap is an imported file.
type Heightmap struct {
	// Heights holds one sample for each pixel, in metres.
	Heights *mesh.Field
	Spacing mesh.Spacing
	// Range is the heights of black and white, which no pixel need reach.
	Range mesh.Range
	// Description names the format, as in "PNG, 16-bit grey".
	Description string
	// Assumed says, a sentence each, what the file left open and how that was settled.
	Assumed []string
	// Warnings say what was ignored, and what may disappoint.
	Warnings []string
	// Voids is the number of samples that had no data and were filled.
	Voids int
	// Step is the metres between two neighbouring levels of the file; 0 for floats.
	Step float64
	// RealHeights says that the file holds heights, not levels between black and white.
	RealHeights bool
	// Colour says that the channels differ, so that the encoding matters.
	Colour bool
	// Raw says that the file has no header.
	Raw bool
	// Suggested is the encoding that the colours seem to have, or empty.
	Suggested Encoding
	// Reading is as settled: it reads the file the same way again.
	Reading Reading
	// Files holds the path of every file that was read.
	Files []string
}

// Read imports a file, whose content decides its format. Errors name the file.
func Read(ctx context.Context, path string, options Options) (*Heightmap, error) {
	var result *Heightmap
	data, err := readFile(path)
	if err == nil {
		result, err = Decode(ctx, data, options)
	}
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	result.Files = []string{path}
	return result, nil
}

// readFile returns a file's bytes, unless its start or its length already rules it out.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, headBytes)); err != nil {
		return nil, err
	}
	if _, err := recognise(data.Bytes()); err != nil {
		return nil, err
	}
	if info.Size() > maxFileBytes {
		return nil, fmt.Errorf("at %d bytes it is too large for a heightmap", info.Size())
	}
	data.Grow(int(info.Size()) + bytes.MinRead)
	if _, err := data.ReadFrom(io.LimitReader(file, maxFileBytes)); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

// Decode is [Read] for a file in memory.
func Decode(ctx context.Context, data []byte, options Options) (*Heightmap, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	format, err := recognise(data[:min(len(data), headBytes)])
	if err != nil {
		return nil, err
	}
	source, err := format.decode(ctx, data, raster.Options{Encoding: raster.Encoding(options.Encoding), MaxSamples: options.MaxSamples, Progress: options.Progress.Part(0, 0.9)})
	if err != nil {
		return nil, err
	}
	spacing, heights, err := options.scale(source.Size)
	if err != nil {
		return nil, err
	}
	field, err := toMetres(ctx, source, heights, options.Progress.Part(0.9, 1))
	if err != nil {
		return nil, err
	}
	result := &Heightmap{Heights: field, Spacing: spacing, Range: heights, Description: source.Description, Warnings: source.Warnings}
	result.Reading, result.Assumed, result.Colour, result.Suggested = options.Reading, source.Assumed, source.Colour, Encoding(source.Suggested)
	if source.Bits > 0 {
		result.Step = heights.Span() / float64(int(1)<<source.Bits-1)
	}
	if low, high := field.Extremes(field.Bounds()); low == high {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the terrain is flat: every height is %g m", low))
	} else if source.Bits <= 8 {
		result.Warnings = append(result.Warnings, fmt.Sprintf(
			"%d-bit heights make steps of %.3g m, which can show as terraces; smooth them, or paint in 16 bits",
			source.Bits, heights.Span()/float64(int(1)<<source.Bits-1)))
	}
	return result, nil
}

func toMetres(ctx context.Context, source *raster.Raster, heights mesh.Range, progress parallel.Progress) (*mesh.Field, error) {
	field, err := mesh.NewField(source.Size.X, source.Size.Y, 0)
	if err != nil {
		return nil, err
	}
	type scratch struct {
		levels  []float64
		samples []float32
	}
	blocks := field.Blocks(field.Bounds())
	step, span := progress.Steps(len(blocks)), heights.Span()
	err = parallel.Each(ctx, len(blocks), func(s *scratch, index int) error {
		defer step()
		block := blocks[index]
		levels := parallel.Resize(&s.levels, block.Dx())
		samples := parallel.Resize(&s.samples, block.Dx()*block.Dy())
		for z := range block.Dy() {
			source.Row(levels, block.Min.X, block.Min.Y+z)
			row := samples[z*len(levels):][:len(levels)]
			for x, level := range levels {
				// The inner conversion forbids a fused multiply-add, so every processor gives the same bits.
				row[x] = float32(heights.Low + float64(level*span))
			}
		}
		return field.Write(block, samples)
	})
	return field, err
}
