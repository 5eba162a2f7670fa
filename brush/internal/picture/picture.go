// Package picture holds the grey pictures of footprints and stamps, and draws the built-in ones.
package picture

import (
	"context"
	"image"
	"math"

	"terrain-editor/mesh"
)

// Picture is an immutable grid of values from 0 to 1, with its halvings.
type Picture struct {
	// Round says that the picture fills only the ellipse inside its frame.
	Round bool
	// Foot is the value that stands for the ground around a stamp. It is above 0 if there are hollows.
	Foot float32
	// Tall is a natural height for the picture as a stamp, in radii.
	Tall   float64
	levels []Level
}

// Level is a picture at one resolution. Its corner samples lie on the picture's corners.
type Level struct {
	width, height int
	// Sample (x, y) is values[y*(width+1)+x]. The last column and row repeat, so that every
	// sample has neighbours to mix with.
	values []float32
}

// New stretches the samples of a picture, row by row, from 0 to 1. Level ones all become 1.
func New(size image.Point, samples []float32) *Picture {
	low, high := samples[0], samples[0]
	for _, v := range samples {
		low, high = min(low, v), max(high, v)
	}
	level := newLevel(size.X, size.Y, func(x, y int) float32 {
		if low == high {
			return 1
		}
		return float32((float64(samples[y*size.X+x]) - float64(low)) / (float64(high) - float64(low)))
	})
	p := &Picture{Tall: 0.5, levels: []Level{level}}
	for max(level.width, level.height) > 3 {
		level = level.halved()
		p.levels = append(p.levels, level)
	}
	return p
}

// FromField is [New] for a field. One longer than 4097 samples is resampled to that.
func FromField(f *mesh.Field) (*Picture, error) {
	const mostCells = 4096
	if cells := f.Size().Sub(image.Pt(1, 1)); max(cells.X, cells.Y) > mostCells {
		cells = cells.Mul(mostCells).Div(max(cells.X, cells.Y))
		smaller, err := mesh.Resample(context.Background(), f, mesh.ResampleOptions{Size: image.Pt(max(cells.X, 1)+1, max(cells.Y, 1)+1)})
		if err != nil {
			return nil, err
		}
		f = smaller
	}
	samples := make([]float32, f.Size().X*f.Size().Y)
	if err := f.Read(f.Bounds(), samples); err != nil {
		return nil, err
	}
	return New(f.Size(), samples), nil
}

func newLevel(width, height int, at func(x, y int) float32) Level {
	l := Level{width, height, make([]float32, (width+1)*(height+1))}
	for y := range height {
		row := l.values[y*(width+1):][:width+1]
		for x := range width {
			row[x] = at(x, y)
		}
		row[width] = row[width-1]
	}
	copy(l.values[height*(width+1):], l.values[(height-1)*(width+1):])
	return l
}

func (l *Level) halved() Level {
	width, height := l.width/2+1, l.height/2+1
	perX, perY := 1/float32(width-1), 1/float32(height-1)
	return newLevel(width, height, func(x, y int) float32 {
		u, v, du, dv := float32(x)*perX, float32(y)*perY, perX/4, perY/4
		return (l.At(u-du, v-dv) + l.At(u+du, v-dv) + l.At(u-du, v+dv) + l.At(u+du, v+dv)) / 4
	})
}

// Aspect returns the width over the height.
func (p *Picture) Aspect() float64 {
	return float64(p.levels[0].width-1) / float64(p.levels[0].height-1)
}

// Level returns the coarsest level that has this many cells along its longer side, or the finest.
func (p *Picture) Level(cells float64) *Level {
	for i := len(p.levels) - 1; i > 0; i-- {
		if l := &p.levels[i]; l.Cells() >= cells {
			return l
		}
	}
	return &p.levels[0]
}

// Finest returns the level that the picture was made with.
func (p *Picture) Finest() *Level { return p.Level(math.Inf(1)) }

// At interpolates the value at u rightwards and v downwards, each 0 to 1. Beyond, the edge repeats.
func (l *Level) At(u, v float32) float32 {
	u, v = unit(u)*float32(l.width-1), unit(v)*float32(l.height-1)
	x, y := int(u), int(v)
	u, v = u-float32(x), v-float32(y)
	first := y*(l.width+1) + x
	above, below := l.values[first:first+2], l.values[first+l.width+1:first+l.width+3]
	top, bottom := above[0]+u*(above[1]-above[0]), below[0]+u*(below[1]-below[0])
	return top + v*(bottom-top)
}

// Cells returns the number of cells along the longer side.
func (l *Level) Cells() float64 { return float64(max(l.width, l.height) - 1) }

// Cubic is [Level.At] by Catmull-Rom splines, which show no facets when a picture is enlarged.
func (l *Level) Cubic(u, v float32) float32 {
	u, v = unit(u)*float32(l.width-1), unit(v)*float32(l.height-1)
	x, y := int(u), int(v)
	if x < 1 || y < 1 || x+2 > l.width || y+2 > l.height {
		return l.At(u/float32(l.width-1), v/float32(l.height-1))
	}
	return unit(Bicubic(l.values[(y-1)*(l.width+1)+x-1:], l.width+1, u-float32(x), v-float32(y)))
}

// Bicubic interpolates in the middle cell of the 4 x 4 values that start a grid. u and v are 0 to 1.
func Bicubic(values []float32, stride int, u, v float32) float32 {
	u0, u1, u2, u3 := Spline(u)
	v0, v1, v2, v3 := Spline(v)
	row := func(i int) float32 {
		r := values[i*stride : i*stride+4]
		return u0*r[0] + u1*r[1] + u2*r[2] + u3*r[3]
	}
	return v0*row(0) + v1*row(1) + v2*row(2) + v3*row(3)
}

// Spline returns the weights that [Bicubic] gives four values, at t from the second to the third.
func Spline(t float32) (a, b, c, d float32) {
	bend := t * (t - 1) / 2
	return bend * (1 - t), 1 - t + bend*(3*t-2), t + bend*(1-3*t), bend * t
}

// unit clamps to 0 to 1, and takes NaN to 0.
func unit(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}
