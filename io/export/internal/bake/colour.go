package bake

import (
	"context"
	"image"
	"math"

	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Look is a terrain and the pictures that colour it.
type Look struct {
	Ground
	Sets    []*texture.Set // for each material
	Drape   texture.Drape
	Picture *texture.Picture // nil if nothing is draped
}

// Painter makes colour textures. Any number of goroutines may use it.
type Painter struct {
	Look
	shader *shader
	level  int // of the draped picture
}

// NewPainter prepares for pixels that each cover so many metres.
func NewPainter(look Look, pixel mesh.Spacing) *Painter {
	p := &Painter{Look: look, shader: newShader(look.Cover.Materials, look.Sets, max(pixel.X, pixel.Z))}
	if look.Picture != nil {
		width, depth := look.Surface.Extent()
		u0, v0 := look.Drape.Locate(0, 0)
		u1, v1 := look.Drape.Locate(pixel.X/width, pixel.Z/depth)
		covered := max(math.Abs(u1-u0)*float64(look.Picture.Size().X), math.Abs(v1-v0)*float64(look.Picture.Size().Y), 1)
		p.level = min(int(math.Log2(covered)+0.25), look.Picture.Levels()-1)
	}
	return p
}

// Colours returns each pixel's red, green and blue, without any light. Ground that has no materials is grey.
func (p *Painter) Colours(ctx context.Context, r Raster) Rows[[3]byte] {
	count, spacing := len(p.Sets), p.Surface.Spacing()
	return inBlocks(ctx, p.Ground, r, func(b *block, dst [][3]byte, stride int) error {
		around := b.region.Inset(-1)
		if err := p.Surface.Read(around, parallel.Resize(&b.heights, around.Dx()*around.Dy())); err != nil {
			return err
		}
		if err := b.drape.load(p, b.Raster); err != nil {
			return err
		}
		for row, z := range b.Z {
			for column, x := range b.X {
				colour, draped := texel{0.5, 0.5, 0.5, 1}, b.drape.at(p, x, z)
				if count > 0 && draped.a < 1 {
					c := b.cellAt(x, z)
					weights, at := b.weigh(c, count), b.pointIn(c, spacing)
					at.x, at.z = x*spacing.X, z*spacing.Z
					colour = p.shader.shade(at, &weights)
				}
				colour = colour.mix(draped, draped.a)
				dst[row*stride+column] = [3]byte{byte(255*colour.r + 0.5), byte(255*colour.g + 0.5), byte(255*colour.b + 0.5)}
			}
		}
		return nil
	})
}

// pointIn interpolates the height and the slope.
func (b *block) pointIn(c cell, spacing mesh.Spacing) point {
	var height, east, south float32
	h, width := b.heights, b.region.Dx()+2
	for k, share := range c.shares {
		i := (c.z+1+k>>1)*width + c.x + 1 + k&1
		height, east, south = height+share*h[i], east+share*(h[i+1]-h[i-1]), south+share*(h[i+width]-h[i-width])
	}
	const steepest = 1e6 // its fourth power fits a float32
	grade := func(rise float32, metres float64) float32 {
		if g := float64(rise) / (2 * metres); math.Abs(g) < steepest {
			return float32(g)
		}
		return steepest
	}
	return point{y: float64(height), east: grade(east, spacing.X), south: grade(south, spacing.Z)}
}

// drapeWindow is the part of the draped picture that lies over a block.
type drapeWindow struct {
	region image.Rectangle
	pixels []byte
}

// locate returns where a place in samples lies among the pixels of the painter's level, whose centres are whole numbers.
func (p *Painter) locate(x, z float64) (column, row float64, inside bool) {
	const slack = 1e-9
	cells, size, scale := p.Surface.Size().Sub(image.Pt(1, 1)), p.Picture.Size(), 1/float64(int(1)<<p.level)
	u, v := p.Drape.Locate(min(x/float64(cells.X), 1), min(z/float64(cells.Y), 1))
	inside = u > -slack && u < 1+slack && v > -slack && v < 1+slack
	return min(max(u, 0), 1)*float64(size.X)*scale - 0.5, min(max(v, 0), 1)*float64(size.Y)*scale - 0.5, inside
}

func (w *drapeWindow) load(p *Painter, r Raster) error {
	if p.Picture == nil {
		return nil
	}
	w.region = image.Rectangle{}
	for _, z := range [2]float64{r.Z[0], r.Z[len(r.Z)-1]} {
		for _, x := range [2]float64{r.X[0], r.X[len(r.X)-1]} {
			column, row, _ := p.locate(x, z)
			w.region = w.region.Union(image.Rect(-1, -1, 3, 3).Add(image.Pt(int(math.Floor(column)), int(math.Floor(row)))))
		}
	}
	return p.Picture.Read(p.level, w.region, parallel.Resize(&w.pixels, 4*w.region.Dx()*w.region.Dy()))
}

// at returns the picture's colour at a place in samples. Its alpha includes the drape's opacity.
func (w *drapeWindow) at(p *Painter, x, z float64) texel {
	if p.Picture == nil {
		return texel{}
	}
	column, row, inside := p.locate(x, z)
	if !inside {
		return texel{}
	}
	i, j := math.Floor(column), math.Floor(row)
	upper := w.pixels[4*((int(j)-w.region.Min.Y)*w.region.Dx()+int(i)-w.region.Min.X):]
	lower, across := upper[4*w.region.Dx():], float32(column-i)
	t := texelOf(upper).mix(texelOf(upper[4:]), across).mix(texelOf(lower).mix(texelOf(lower[4:]), across), float32(row-j))
	t.a *= float32(p.Drape.Opacity)
	return t
}
