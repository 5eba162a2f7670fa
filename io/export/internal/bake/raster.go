// Package bake makes pictures of a terrain's materials: their weights, and the colour that they add up to.
// A pixel depends only on its place, so pictures that meet agree on their common edge.
package bake

import (
	"context"
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/mesh/splat"
)

// Raster is where a picture's columns and rows lie, in samples. Neither decreases or is empty.
type Raster struct{ X, Z []float64 }

// Size returns the number of pixels each way.
func (r Raster) Size() image.Point { return image.Pt(len(r.X), len(r.Z)) }

// samples returns the region between whose samples the pixels lie.
func (r Raster) samples() image.Rectangle {
	return image.Rect(int(r.X[0]), int(r.Z[0]), int(r.X[len(r.X)-1])+2, int(r.Z[len(r.Z)-1])+2)
}

// Reach returns the region of all the samples on which the pixels depend, clamped to the terrain.
func (r Raster) Reach(terrain image.Rectangle) image.Rectangle {
	reach := r.samples().Inset(-splat.Reach)
	reach.Min = image.Pt(min(reach.Min.X, terrain.Max.X-1-splat.Reach), min(reach.Min.Y, terrain.Max.Y-1-splat.Reach))
	return reach.Intersect(terrain)
}

// Ground is a terrain and its materials.
type Ground struct {
	Surface mesh.Surface
	Cover   splat.Cover
}

// Rows returns a picture's rows, each valid until the next is asked for. They must be asked for in order.
type Rows[Pixel any] func(y int) ([]Pixel, error)

// block is a part of a picture, and one worker's buffers.
type block struct {
	Raster
	region  image.Rectangle // of weights
	weights []splat.Weights
	heights []float32 // of region and the samples next to it
	drape   drapeWindow
}

// inBlocks makes a picture a band of rows at a time. paint fills a block's part of the band, whose rows are stride apart.
func inBlocks[Pixel any](ctx context.Context, g Ground, r Raster, paint func(b *block, dst []Pixel, stride int) error) Rows[Pixel] {
	var (
		band        []Pixel
		top, bottom int
		starts      []int
	)
	for x := 0; x < len(r.X); x += blockLength(r.X[x:]) {
		starts = append(starts, x)
	}
	starts = append(starts, len(r.X))
	return func(y int) ([]Pixel, error) {
		if y >= bottom {
			top, bottom = y, y+blockLength(r.Z[y:])
			parallel.Resize(&band, (bottom-top)*len(r.X))
			err := parallel.Each(ctx, len(starts)-1, func(b *block, i int) error {
				b.Raster = Raster{r.X[starts[i]:starts[i+1]], r.Z[top:bottom]}
				b.region = b.samples()
				if err := g.Cover.Weigh(g.Surface, b.region.Min, 1, b.region.Size(), parallel.Resize(&b.weights, b.region.Dx()*b.region.Dy())); err != nil {
					return err
				}
				return paint(b, band[starts[i]:], len(r.X))
			})
			if err != nil {
				return nil, err
			}
		}
		return band[(y-top)*len(r.X):][:len(r.X)], nil
	}
}

// blockLength returns how many of the places make a block of bounded pixels and samples.
func blockLength(places []float64) (n int) {
	const mostPixels, mostSamples = 256, 136
	for n < min(len(places), mostPixels) && places[n] < places[0]+mostSamples {
		n++
	}
	return n
}

// cell is a place among four samples of a block: the north-west one, and each one's share.
type cell struct {
	x, z   int
	shares [4]float32 // north-west, north-east, south-west, south-east
}

func (b *block) cellAt(x, z float64) cell {
	west, north := math.Floor(x), math.Floor(z)
	u, v := float32(x-west), float32(z-north)
	return cell{int(west) - b.region.Min.X, int(north) - b.region.Min.Y, [4]float32{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v}}
}

// weigh returns the first count weights at a place, from 0 to 255.
func (b *block) weigh(c cell, count int) (w [splat.MaxMaterials]float32) {
	north := b.weights[c.z*b.region.Dx()+c.x:]
	south := north[b.region.Dx():]
	for i := range count {
		if nw, ne, sw, se := north[0][i], north[1][i], south[0][i], south[1][i]; nw|ne|sw|se != 0 {
			w[i] = c.shares[0]*float32(nw) + c.shares[1]*float32(ne) + c.shares[2]*float32(sw) + c.shares[3]*float32(se)
		}
	}
	return w
}

// Weights returns each pixel's weights, which total 255. On a sample they are exactly the sample's.
func (g Ground) Weights(ctx context.Context, r Raster) Rows[splat.Weights] {
	count := len(g.Cover.Materials)
	return inBlocks(ctx, g, r, func(b *block, dst []splat.Weights, stride int) error {
		for row, z := range b.Z {
			for column, x := range b.X {
				shares := b.weigh(b.cellAt(x, z), count)
				var rounded splat.Weights
				total, given := float32(0), 0
				for i, share := range shares[:count] {
					total += share
					due := int(total + 0.5)
					rounded[i], given = uint8(due-given), due
				}
				dst[row*stride+column] = rounded
			}
		}
		return nil
	})
}
