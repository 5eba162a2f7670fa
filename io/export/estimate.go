package export

import (
	"bytes"
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

// What the manifest spends on a patch, and on each of its mesh files.
const manifestBytesPerPatch, manifestBytesPerFile = 130, 290

func (j *job) patchBytes(b *builder, index image.Point) (total int, err error) {
	pieces, err := b.build(j, index)
	if err != nil {
		return 0, err
	}
	for n := range pieces {
		data, err := b.encode(j.Format, "", &pieces[n].Model)
		if err != nil {
			return 0, err
		}
		total += len(data) + manifestBytesPerFile
	}
	return total, nil
}

// tileBytes estimates the size of all that writeTiles writes, by encoding a few small pieces.
func tileBytes(surface mesh.Surface, options Options) int64 {
	const pieces, side = 4, 64 // pieces each way, and cells along one
	var sampled, samples int64
	s := newSlicer(surface, options.Settings, func(_ string, data []byte) error {
		sampled += int64(len(data))
		return nil
	})
	whole := s.patches.cells.Add(s.patches.grid()) // with shared edges counted twice
	s.patches.side = min(s.patches.side, side)
	var (
		file    bytes.Buffer
		visited []image.Point
	)
	for i := range pieces * pieces {
		grid := s.patches.grid()
		index := image.Pt((2*(i%pieces)+1)*grid.X/(2*pieces), (2*(i/pieces)+1)*grid.Y/(2*pieces))
		if slices.Contains(visited, index) {
			continue
		}
		visited = append(visited, index)
		// Neither can fail: nothing is cancelled or stored.
		_ = s.writeHeights(context.Background(), &file, index, &manifest.Patch{})
		_ = s.writeMaps(context.Background(), &file, index, &manifest.Patch{})
		samples += int64(s.patches.samples(index).Dx() * s.patches.samples(index).Dy())
	}
	return int64(float64(sampled)/float64(samples)*float64(whole.X*whole.Y)) + imageBytes(options.Images)
}

// imageBytes guesses that slices weigh what their PNG does, or several times their JPEG.
func imageBytes(paths []string) (total int64) {
	const losslessPerJPEG = 6
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil: // the export itself will say so
		case strings.EqualFold(filepath.Ext(path), ".png"):
			total += info.Size()
		default:
			total += losslessPerJPEG * info.Size()
		}
	}
	return total
}

// dressingBytes guesses the size of all that dressing adds, models aside.
func (j *job) dressingBytes() int64 {
	const perMaterial, perWeight, perPixel, perProp = 3.7e6, 0.1, 1.0, 150
	o, size := &j.outfit, j.surface.Size()
	samples, bytes := float64(size.X)*float64(size.Y), 0.0
	if o.splat {
		bytes += float64(len(o.Cover.Materials)) * (perMaterial + perWeight*samples)
	}
	perCell := float64(o.colour) / float64(j.Patch)
	bytes += perPixel * samples * perCell * perCell
	if !j.NoProps {
		bytes += perProp * float64(len(j.Dressing.Props))
	}
	return int64(bytes)
}
