// Package heightmap reads and writes files that hold a height for each pixel.
//
// It reads pictures, elevation models and headerless files, alone, compressed or as sets of tiles.
// docs/formats.md lists them and says what is assumed about each.
package heightmap

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"terrain-editor/mesh"
)

// Heightmap is an imported file.
type Heightmap struct {
	// Heights holds one sample for each pixel, in metres.
	Heights *mesh.Field
	Spacing mesh.Spacing
	// Range is the heights of black and white, which no pixel need reach.
	// With RealHeights it is the lowest and the highest.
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

// Read imports a file, whose content decides its format, with the other tiles of its set if it has one.
// The path may also be a folder of tiles, or an export or its manifest. Errors name the path.
func Read(ctx context.Context, path string, options Options) (*Heightmap, error) {
	result, err := readPath(ctx, path, options)
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok && filepath.Clean(pathError.Path) == filepath.Clean(path) {
			err = pathError.Err
		}
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return result, nil
}

func readPath(ctx context.Context, path string, options Options) (*Heightmap, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	var (
		found *source
		files []string
	)
	l := newLoader(options)
	if info.IsDir() {
		l.folder = diskFolder{path, &files}
		found, err = l.loadFolder(ctx)
	} else {
		l.folder = diskFolder{filepath.Dir(path), &files}
		found, err = l.loadWithSet(ctx, filepath.Base(path))
	}
	if err != nil {
		return nil, err
	}
	result, err := found.heightmap(ctx, options)
	if err != nil {
		return nil, err
	}
	result.Files = files
	return result, nil
}

// Decode is [Read] for a file in memory, which has no name and no neighbours.
func Decode(ctx context.Context, data []byte, options Options) (*Heightmap, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	l := newLoader(options)
	found, err := l.decode(ctx, "", data)
	if err != nil {
		return nil, err
	}
	return found.heightmap(ctx, options)
}
