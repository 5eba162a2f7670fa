// Package repair holds the arithmetic of an imported heightmap's repairs. No function writes to
// the field it is given, and one that has nothing to do may return that field.
package repair

import (
	"context"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Crop returns the samples of a region. Outside f its edge samples repeat.
func Crop(ctx context.Context, f *mesh.Field, region image.Rectangle) (*mesh.Field, error) {
	if region == f.Bounds() {
		return f, nil
	}
	return gather(ctx, f, region.Size(), region.Min, image.Pt(1, 0), image.Pt(0, 1))
}

// Orient swaps west and east if flipX is set, and then makes 0 to 3 quarter turns clockwise.
func Orient(ctx context.Context, f *mesh.Field, flipX bool, turns int) (*mesh.Field, error) {
	if !flipX && turns == 0 {
		return f, nil
	}
	size, origin, east, south := f.Size(), image.Point{}, image.Pt(1, 0), image.Pt(0, 1)
	if flipX {
		origin.X, east.X = size.X-1, -1
	}
	for range turns {
		size, origin, east, south = image.Pt(size.Y, size.X), origin.Add(south.Mul(size.Y-1)), south.Mul(-1), east
	}
	return gather(ctx, f, size, origin, east, south)
}

// gather returns the field whose sample (x, z) is that of f at origin + x*east + z*south.
func gather(ctx context.Context, f *mesh.Field, size, origin, east, south image.Point) (*mesh.Field, error) {
	out, err := mesh.NewField(size.X, size.Y, 0)
	if err != nil {
		return nil, err
	}
	place := func(p image.Point) image.Point { return origin.Add(east.Mul(p.X)).Add(south.Mul(p.Y)) }
	blocks, one := out.Blocks(out.Bounds()), image.Pt(1, 1)
	return out, parallel.Each(ctx, len(blocks), func(b *struct{ src, dst []float32 }, index int) error {
		block := blocks[index]
		first := place(block.Min)
		from := image.Rectangle{Min: first, Max: place(block.Max.Sub(one))}.Canon()
		from.Max = from.Max.Add(one)
		if low, high := f.Extremes(from); low == 0 && high == 0 {
			return nil
		}
		src, dst := parallel.Resize(&b.src, block.Dx()*block.Dy()), parallel.Resize(&b.dst, block.Dx()*block.Dy())
		if err := f.Read(from, src); err != nil {
			return err
		}
		offset := func(p image.Point) int { return p.Y*from.Dx() + p.X }
		start, across, down := offset(first.Sub(from.Min)), offset(east), offset(south)
		for z := range block.Dy() {
			row := dst[z*block.Dx():][:block.Dx()]
			for x := range row {
				row[x] = src[start+z*down+x*across]
			}
		}
		return out.Write(block, dst)
	})
}
