package heightmap

import (
	"context"
	"image"
	"math"
	"sync"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/io/heightmap/internal/voids"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// conversion turns the values of a raster into metres: value*scale + offset.
type conversion struct {
	*raster.Raster
	test          voidTest
	scale, offset float64
}

// metres converts a value. The inner conversion forbids a fused multiply-add, so every processor gives the same bits.
func (c *conversion) metres(v float64) float32 { return float32(c.offset + float64(v*c.scale)) }

// read fills heights with a region, marking voids with blank, and returns their number and a region that holds them.
func (c *conversion) read(region image.Rectangle, heights []float32, scratch *[]float64, blank float32) (count int, holes image.Rectangle) {
	values, test := parallel.Resize(scratch, region.Dx()), c.test
	for z := region.Min.Y; z < region.Max.Y; z++ {
		c.Row(values, region.Min.X, z)
		row, before := heights[(z-region.Min.Y)*len(values):][:len(values)], count
		for x, v := range values {
			if test.isVoid(v) {
				row[x] = blank
				count++
			} else {
				row[x] = c.metres(v)
			}
		}
		if count > before {
			holes = holes.Union(image.Rect(region.Min.X, z, region.Max.X, z+1))
		}
	}
	return count, holes
}

type blockScratch struct {
	values  []float64
	heights []float32
}

// write fills in h.Heights and h.Voids.
func (c *conversion) write(ctx context.Context, h *Heightmap, progress parallel.Progress) error {
	var (
		merging sync.Mutex
		holes   image.Rectangle
	)
	blocks := h.Heights.Blocks(h.Heights.Bounds())
	step := progress.Steps(len(blocks))
	err := parallel.Each(ctx, len(blocks), func(s *blockScratch, index int) error {
		defer step()
		block := blocks[index]
		heights := parallel.Resize(&s.heights, block.Dx()*block.Dy())
		count, region := c.read(block, heights, &s.values, 0)
		merging.Lock()
		h.Voids, holes = h.Voids+count, holes.Union(region)
		merging.Unlock()
		return h.Heights.Write(block, heights)
	})
	switch {
	case err != nil || h.Voids == 0:
		return err
	case h.Voids == c.Size.X*c.Size.Y:
		return errAllVoid
	}
	return c.fill(ctx, h.Heights, holes.Inset(-1).Intersect(h.Heights.Bounds()))
}

// fill replaces the voids in field, all of which lie in region with the samples around them.
func (c *conversion) fill(ctx context.Context, field *mesh.Field, region image.Rectangle) error {
	heights, blocks := make([]float32, region.Dx()*region.Dy()), field.Blocks(region)
	rowOf := func(block image.Rectangle, z int) []float32 {
		return heights[(z-region.Min.Y)*region.Dx()+block.Min.X-region.Min.X:][:block.Dx()]
	}
	err := parallel.Each(ctx, len(blocks), func(values *[]float64, index int) error {
		for block, z := blocks[index], blocks[index].Min.Y; z < block.Max.Y; z++ {
			c.read(image.Rect(block.Min.X, z, block.Max.X, z+1), rowOf(block, z), values, float32(math.NaN()))
		}
		return nil
	})
	if err == nil {
		err = voids.Fill(ctx, heights, region.Size())
	}
	if err != nil {
		return err
	}
	return parallel.Each(ctx, len(blocks), func(scratch *[]float32, index int) error {
		block := blocks[index]
		*scratch = (*scratch)[:0]
		for z := block.Min.Y; z < block.Max.Y; z++ {
			*scratch = append(*scratch, rowOf(block, z)...)
		}
		return field.Write(block, *scratch)
	})
}
