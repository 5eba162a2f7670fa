package main

import (
	"image"
	"image/color"
	"math"
	"slices"

	"terrain-editor/assets/internal/interp"
)

const side = 1024

// rgb is an sRGB colour, from 0 to 255.
type rgb [3]float64

func (c rgb) times(gain float64) rgb { return rgb{c[0] * gain, c[1] * gain, c[2] * gain} }

func (c rgb) towards(other rgb, share float64) rgb {
	share = min(max(share, 0), 1)
	return rgb{interp.Mix(c[0], other[0], share), interp.Mix(c[1], other[1], share), interp.Mix(c[2], other[2], share)}
}

// canvas is a texture in the making. Pixel (x, y) is at index y*side + x.
type canvas struct {
	colours []rgb
	heights []float64
}

// newCanvas paints every pixel from its place in the unit square, and a grain from -1 to 1.
func newCanvas(paint func(u, v, grain float64) (rgb, float64)) *canvas {
	c := &canvas{make([]rgb, side*side), make([]float64, side*side)}
	for i := range c.colours {
		c.colours[i], c.heights[i] = paint(float64(i%side)/side, float64(i/side)/side, hash(1, i, 0)+hash(2, i, 0)-1)
	}
	return c
}

// stamp lays a shape within radius of (x, y), where it is higher than what is there. The shape
// gives its colour, height and cover at an offset from its middle.
func (c *canvas) stamp(x, y, radius float64, shape func(dx, dy float64) (colour rgb, height, cover float64)) {
	for j := int(math.Floor(y - radius)); float64(j) <= y+radius; j++ {
		for i := int(math.Floor(x - radius)); float64(i) <= x+radius; i++ {
			at := wrap(j, side)*side + wrap(i, side)
			if colour, height, cover := shape(float64(i)-x, float64(j)-y); cover > 0 && height > c.heights[at] {
				c.colours[at], c.heights[at] = c.colours[at].towards(colour, cover), interp.Mix(c.heights[at], height, min(cover, 1))
			}
		}
	}
}

// occlude darkens what lies below its surroundings, and lightens what stands above them, by strength
// for each unit of height.
func (c *canvas) occlude(radius int, strength float64) {
	for i, around := range blur(c.heights, radius) {
		c.colours[i] = c.colours[i].times(min(max(1+strength*(c.heights[i]-around), 0.45), 1.15))
	}
}

// blur takes two box averages along each axis.
func blur(values []float64, radius int) []float64 {
	for range 4 {
		turned := make([]float64, len(values))
		for y := range side {
			row, sum := values[y*side:][:side], 0.0
			for x := -radius; x <= radius; x++ {
				sum += row[wrap(x, side)]
			}
			for x := range side {
				turned[x*side+y] = sum / float64(2*radius+1)
				sum += row[wrap(x+radius+1, side)] - row[wrap(x-radius, side)]
			}
		}
		values = turned
	}
	return values
}

// pictures returns the colours, and the heights with their mean at mid grey.
func (c *canvas) pictures() (*image.RGBA, *image.Gray) {
	mean := 0.0
	for _, h := range c.heights {
		mean += h / side / side
	}
	sorted, strays := slices.Sorted(slices.Values(c.heights)), side*side/2000
	reach := max(mean-sorted[strays], sorted[len(sorted)-strays]-mean)
	level := func(v float64) uint8 { return uint8(min(max(v+0.5, 0), 255)) }
	colour, relief := image.NewRGBA(image.Rect(0, 0, side, side)), image.NewGray(image.Rect(0, 0, side, side))
	for i, p := range c.colours {
		colour.SetRGBA(i%side, i/side, color.RGBA{level(p[0]), level(p[1]), level(p[2]), 255})
		relief.Pix[i] = level(127.5 + 127.5*(c.heights[i]-mean)/reach)
	}
	return colour, relief
}
