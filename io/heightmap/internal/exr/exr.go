// Package exr decodes flat OpenEXR files of one part, following "OpenEXR File Layout".
package exr

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/parallel"
)

const format pixels.Format = "OpenEXR file"

// Is reports whether a file that starts with head is OpenEXR.
func Is(head []byte) bool { return bytes.HasPrefix(head, []byte("\x76\x2f\x31\x01")) }

// Decode reads rows, or the finest level of tiles.
func Decode(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	size := h.window.Size()
	if err := options.CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	if err := options.CheckBlock(image.Pt(min(h.block.X, size.X), min(h.block.Y, size.Y)), len(h.channels)); err != nil {
		return nil, err
	}
	heights, alpha, err := h.choose()
	if err != nil {
		return nil, err
	}
	kept := slices.Clone(heights)
	if alpha >= 0 {
		kept = append(kept, alpha)
	}
	planes, err := h.decode(ctx, data, kept, options.Progress)
	if err != nil {
		return nil, err
	}
	first, name := h.channels[heights[0]], "RGB"
	if len(heights) == 1 {
		name = fmt.Sprintf("channel %.40q", first.name)
	}
	picture := pixels.Picture{Size: size, Planes: planes[:len(heights)],
		Description: fmt.Sprintf("OpenEXR, %s %s, %s", first.sample, name, h.compression.name)}
	if alpha >= 0 {
		picture.Alpha = &planes[len(heights)]
	}
	result, err := picture.Raster(ctx, options)
	if err != nil {
		return nil, err
	}
	if len(h.channels) > len(kept) {
		result.Assumed = append(result.Assumed, fmt.Sprintf("of its %d channels, %.40q is taken to hold the heights", len(h.channels), first.name))
	}
	if h.compression.name == "PXR24" && first.sample == sampleTypes[2] {
		result.Warnings = append(result.Warnings, "PXR24 compression has rounded the heights to 16 bits of precision; ZIP would not")
	}
	if h.display != h.window {
		result.Assumed = append(result.Assumed, "the terrain is the stored pixels, whatever the display window")
	}
	return result, nil
}

// block is a tile or some rows.
type block struct {
	region image.Rectangle
	data   []byte
}

func (h *header) blocksAcross() int { return (h.window.Dx() + h.block.X - 1) / h.block.X }

// find returns a block, having checked that its data could fill it.
func (h *header) find(data []byte, index int) (block, error) {
	column, row := index%h.blocksAcross(), index/h.blocksAcross()
	label := []int{h.window.Min.Y + row*h.block.Y}
	if h.tiled {
		label = []int{column, row, 0, 0}
	}
	offset, labelBytes := binary.LittleEndian.Uint64(h.rest[8*index:]), 4*len(label)
	// A writer leaves the table empty until it has finished.
	if offset == 0 || offset > uint64(len(data)) || len(data[offset:]) < labelBytes+4 {
		return block{}, format.CutShort()
	}
	data = data[offset:]
	for i, want := range label {
		if int32At(data, 4*i) != want {
			return block{}, format.Damaged("block %d is out of place", index)
		}
	}
	length, data := int32At(data, labelBytes), data[labelBytes+4:]
	if length > len(data) {
		return block{}, format.CutShort()
	}
	corner := image.Pt(column*h.block.X, row*h.block.Y)
	region := image.Rectangle{Min: corner, Max: corner.Add(h.block)}.Intersect(image.Rectangle{Max: h.window.Size()})
	switch full := region.Dx() * region.Dy() * h.pixelBytes; {
	case length < 0 || length > full:
		return block{}, format.Damaged("block %d has %d bytes", index, length)
	case length*h.compression.mostRatio < full:
		return block{}, format.CannotHold(h.window.Size())
	}
	return block{region, data[:length]}, nil
}

// decode returns a plane for each of the kept channels.
func (h *header) decode(ctx context.Context, data []byte, kept []int, progress parallel.Progress) ([]pixels.Plane, error) {
	size := h.window.Size()
	count := h.blocksAcross() * ((size.Y + h.block.Y - 1) / h.block.Y)
	if count > len(h.rest)/8 {
		return nil, format.CannotHold(size)
	}
	for i := range count {
		if _, err := h.find(data, i); err != nil {
			return nil, err
		}
	}
	planes, before := make([]pixels.Plane, len(kept)), make([]int, len(kept))
	for i, index := range kept {
		planes[i] = pixels.NewPlane(h.channels[index].sample, size.X, size.Y)
		for _, c := range h.channels[:index] {
			before[i] += c.sample.Bytes
		}
	}
	step := progress.Steps(count)
	return planes, parallel.Each(ctx, count, func(u *unpacker, index int) error {
		defer step()
		b, err := h.find(data, index)
		if err != nil {
			return err
		}
		// Each row holds one whole channel after another. A block that would not shrink is stored as it is.
		rows, width := b.data, b.region.Dx()
		if full := width * b.region.Dy() * h.pixelBytes; len(rows) < full {
			rows = parallel.Resize(&u.rows, full)
			if err := h.compression.unpack(u, rows, b, h.channels); err != nil {
				return format.Damaged("%s: %v", h.compression.name, err)
			}
		}
		for z := range b.region.Dy() {
			for i, p := range planes {
				copy(p.Data[(b.region.Min.Y+z)*p.Stride+b.region.Min.X*p.Step:], rows[(z*h.pixelBytes+before[i])*width:][:width*p.Step])
			}
		}
		return nil
	})
}
