package export

import (
	"bytes"
	"context"
	"image"
	"math"

	"terrain-editor/io/internal/gridfile"
	"terrain-editor/io/internal/manifest"
)

func (s slicer) writeMaps(ctx context.Context, file *bytes.Buffer, index image.Point, entry *manifest.Patch) error {
	if s.settings.Normals == "" && !s.settings.Slopes {
		return nil
	}
	samples := s.patches.samples(index)
	same := s.unchanged(samples.Inset(-1))
	if s.settings.Normals != "" {
		green := 1.0
		if s.settings.Normals == GreenUp {
			green = -1 // up the picture is north
		}
		entry.Normals = s.name("normals", index, "png")
		picture := s.slopePicture(samples, 3, func(pixel []byte, east, south float64) {
			scale := 127.5 / math.Sqrt(east*east+south*south+1)
			pixel[0], pixel[1], pixel[2] = byte(128+east*scale), byte(128+green*south*scale), byte(128+scale)
		})
		if err := s.store(ctx, file, entry.Normals, same, picture.Encode); err != nil {
			return err
		}
	}
	if !s.settings.Slopes {
		return nil
	}
	entry.Slope = s.name("slope", index, "png")
	return s.store(ctx, file, entry.Slope, same, s.slopePicture(samples, 1, func(pixel []byte, east, south float64) {
		pixel[0] = byte(math.Atan(math.Sqrt(east*east+south*south))*255/(math.Pi/2) + 0.5)
	}).Encode)
}

// slopePicture has paint colour each sample by how much the ground falls in a metre east and south.
// Like a mesh's normals, that comes from central differences over the whole terrain, so neighbours agree.
func (s slicer) slopePicture(samples image.Rectangle, channels int, paint func(pixel []byte, east, south float64)) gridfile.Picture {
	width, last, spacing := samples.Dx()+2, s.patches.cells, s.surface.Spacing()
	rows := make([]float32, 3*width)
	cellsAround := func(i, last int) float64 { return float64(min(i+1, last) - max(i-1, 0)) }
	return gridfile.Picture{Size: samples.Size(), Channels: channels, Depth: 1, Row: func(dst []byte, y int) error {
		z := samples.Min.Y + y
		if err := s.surface.Read(image.Rect(samples.Min.X-1, z-1, samples.Max.X+1, z+2), rows); err != nil {
			return err
		}
		for x := range samples.Dx() {
			east := (float64(rows[width+x]) - float64(rows[width+x+2])) / (cellsAround(samples.Min.X+x, last.X) * spacing.X)
			south := (float64(rows[x+1]) - float64(rows[2*width+x+1])) / (cellsAround(z, last.Y) * spacing.Z)
			paint(dst[x*channels:], east, south)
		}
		return nil
	}}
}
