package pixels

import (
	"context"
	"image"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/parallel"
)

// Transparency is the warning for a picture with transparent pixels.
const Transparency = "transparency is ignored: transparent pixels have the height of their stored colour"

// Picture is a decoded file whose channels are still apart.
type Picture struct {
	Size image.Point
	// Planes are grey alone, or red, green and blue.
	Planes []Plane
	// Alpha, if not nil, never changes a height: if the colours were Premultiplied by it, that is undone.
	Alpha         *Plane
	Premultiplied bool
	// White is the stored value of white. If it is zero, values are passed on as stored.
	White       float64
	Description string
}

// Raster returns the picture's heights: the average of its channels, unless options name an encoding.
// Without a White the result is Unitless.
func (p Picture) Raster(ctx context.Context, options raster.Options) (*raster.Raster, error) {
	found, err := p.survey(ctx)
	if err != nil {
		return nil, err
	}
	result := &raster.Raster{Size: p.Size, Description: p.Description, Unitless: p.White == 0}
	if p.White != 0 {
		result.Bits = bits.Len64(uint64(min(p.White, 1<<63)))
	}
	if p.White == math.MaxUint16 && !found.fine.Load() {
		result.Bits = 8
	}
	coloured := found.coloured.Load()
	if coloured && p.White == 0 && !found.beyondRed.Load() {
		coloured = false
		result.Assumed = append(result.Assumed, "green and blue are empty, so red is the height")
	}
	planes := p.Planes[:1]
	if coloured {
		planes = p.Planes
	}
	result.Row = weighted(planes, []float64{1, 1, 1}, float64(len(planes))*max(p.White, 1))
	if p.Premultiplied && p.White != 0 && found.transparent.Load() {
		result.Row = p.dividedByAlpha(result.Row)
	}
	var packed packedRows
	if coloured && result.Bits == 8 && math.Mod(p.White, math.MaxUint8) == 0 {
		packed = weighted(planes, []float64{1 << 16, 1 << 8, 1}, p.White/math.MaxUint8)
	} else if !coloured && p.White != 0 && result.Bits <= 8 && options.Like != nil && options.Like.Packed {
		packed = weighted(planes, []float64{1<<24 - 1}, p.White)
	}
	result.Colour = coloured
	err = encode(ctx, result, packed, options.Encoding)
	if found.transparent.Load() {
		result.Warnings = append(result.Warnings, Transparency)
	}
	return result, err
}

// weighted returns rows of the planes' weighted sum over divisor.
func weighted(planes []Plane, weights []float64, divisor float64) func(dst []float64, x, z int) {
	return func(dst []float64, x, z int) {
		clear(dst)
		for i := range planes {
			planes[i].Add(dst, x, z, weights[i])
		}
		if divisor != 1 {
			for i := range dst {
				dst[i] /= divisor
			}
		}
	}
}

func (p Picture) dividedByAlpha(levels func(dst []float64, x, z int)) func(dst []float64, x, z int) {
	return func(dst []float64, x, z int) {
		levels(dst, x, z)
		var alpha [1]float64
		for i := range dst {
			if p.Alpha.Read(alpha[:], x+i, z); alpha[0] > 0 {
				dst[i] = min(dst[i]*p.White/alpha[0], 1)
			}
		}
	}
}

// findings say what some pixel of a picture is.
type findings struct {
	coloured    atomic.Bool
	beyondRed   atomic.Bool // has green or blue
	fine        atomic.Bool // between two 8-bit levels, in a 16-bit picture
	transparent atomic.Bool
}

func (p Picture) survey(ctx context.Context) (*findings, error) {
	found := new(findings)
	note := func(flag *atomic.Bool, row []float64, test func(float64) bool) {
		if !flag.Load() && slices.ContainsFunc(row, test) {
			flag.Store(true)
		}
	}
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	return found, parallel.Each(ctx, p.Size.Y, func(rows *[2][]float64, z int) error {
		first, other := parallel.Resize(&rows[0], p.Size.X), parallel.Resize(&rows[1], p.Size.X)
		if p.Alpha != nil && !found.transparent.Load() {
			p.Alpha.Read(other, 0, z)
			note(&found.transparent, other, func(v float64) bool { return v < max(p.White, 1) })
		}
		seekFine := p.White == math.MaxUint16 && !found.fine.Load()
		if !seekFine && (len(p.Planes) == 1 || found.coloured.Load() && found.beyondRed.Load()) {
			return nil
		}
		for i := range p.Planes {
			row := first
			if i > 0 {
				row = other
			}
			p.Planes[i].Read(row, 0, z)
			if seekFine {
				note(&found.fine, row, func(v float64) bool { return uint32(v)%0x101 != 0 })
			}
			if i > 0 {
				note(&found.beyondRed, row, func(v float64) bool { return v != 0 })
				if !slices.EqualFunc(first, row, same) {
					found.coloured.Store(true)
				}
			}
		}
		return nil
	})
}
