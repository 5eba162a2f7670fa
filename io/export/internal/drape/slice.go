// Package drape cuts a user's picture along the same lines as the terrain under it.
package drape

import (
	"image"
	"math"

	"terrain-editor/io/internal/gridfile"
	"terrain-editor/io/internal/picturefile"
)

// Ground says how a picture lies on the exported samples.
type Ground struct {
	Source image.Point // samples of the terrain that the picture was made for
	// Covered is the exported samples that the picture spans. Any beyond repeat its edge.
	Covered image.Point
	// PerSample asks for a pixel a sample, whatever the picture's size.
	PerSample bool
}

// lie reports whether a picture's outer pixels lie on the outer samples, and whether its slices have a pixel a sample.
func (g Ground) lie(size image.Point) (onSamples, perSample bool) {
	cells := g.Source.Sub(image.Pt(1, 1))
	return (size.X-1)%cells.X == 0 && (size.Y-1)%cells.Y == 0 && min(size.X, size.Y) > 1, g.PerSample || size == g.Source
}

// SharesEdges reports whether neighbouring slices of a picture of this size have a row of pixels in common.
func (g Ground) SharesEdges(size image.Point) bool {
	onSamples, perSample := g.lie(size)
	return onSamples || perSample
}

// tap is an input row or column, and its share of an output one.
type tap struct {
	index  int
	weight float64
}

// Slice returns the part of the picture over a region of samples.
//
// If the picture's outer pixels lie on the terrain's outer samples, as a heightmap's do, so do those
// of each slice, and neighbours share them. Any other picture is a texture: its edges are the
// terrain's, and slices abut. Pixels that line up are copied exactly, and others interpolated.
func Slice(m *picturefile.Pixels, ground Ground, samples image.Rectangle) gridfile.Picture {
	onSamples, perSample := ground.lie(m.Size)
	columns := axis{m.Size.X, ground.Covered.X - 1, onSamples, perSample}.taps(samples.Min.X, samples.Dx()-1)
	rows := axis{m.Size.Y, ground.Covered.Y - 1, onSamples, perSample}.taps(samples.Min.Y, samples.Dy()-1)
	return gridfile.Picture{
		Size: image.Pt(len(columns), len(rows)), Channels: m.Channels, Depth: m.Depth,
		Row: func(dst []byte, y int) error {
			for x, column := range columns {
				blend(m, dst[x*m.Channels*m.Depth:], column, rows[y])
			}
			return nil
		},
	}
}

// axis is one direction of a picture that spans so many cells.
type axis struct {
	pixels, cells        int
	onSamples, perSample bool
}

// taps returns the inputs of each output pixel over count cells from first.
func (a axis) taps(first, count int) [][]tap {
	span, start := float64(a.pixels), -0.5 // in input pixels, whose centres are whole numbers
	if a.onSamples {
		span, start = span-1, 0
	}
	perCell := span / float64(a.cells)
	// The limit is for a patch that is nearly all padding.
	steps := max(1, int(math.Round(min(float64(count)*perCell, 2*span))))
	if a.perSample {
		steps = count
	}
	outputs, offset := steps, 0.5
	if a.onSamples || a.perSample {
		outputs, offset = steps+1, 0
	}
	// The filter is a tent, widened where it shrinks the picture. Its width is the same in every
	// slice, so that shared pixels agree.
	reach := 1.0
	if a.perSample {
		reach = max(1, perCell)
	}
	all := make([][]tap, outputs)
	for i := range all {
		centre := start + (float64(first)+(float64(i)+offset)*float64(count)/float64(steps))*perCell
		total := 0.0
		for index := int(math.Ceil(centre - reach)); float64(index) < centre+reach; index++ {
			if weight := 1 - math.Abs(float64(index)-centre)/reach; weight > 1e-9 {
				all[i], total = append(all[i], tap{index, weight}), total+weight
			}
		}
		for k := range all[i] {
			all[i][k].weight /= total
		}
	}
	return all
}

func blend(m *picturefile.Pixels, dst []byte, columns, rows []tap) {
	if len(columns) == 1 && len(rows) == 1 {
		copy(dst, m.At(columns[0].index, rows[0].index))
		return
	}
	var sums [4]float64
	for _, row := range rows {
		for _, column := range columns {
			pixel := m.At(column.index, row.index)
			for c := range m.Channels {
				value := float64(pixel[c*m.Depth])
				if m.Depth == 2 {
					value = 256*value + float64(pixel[2*c+1])
				}
				sums[c] += value * row.weight * column.weight
			}
		}
	}
	for c := range m.Channels {
		value := uint16(sums[c] + 0.5)
		dst[c*m.Depth] = byte(value >> 8)
		dst[(c+1)*m.Depth-1] = byte(value)
	}
}
