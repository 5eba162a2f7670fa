package mesh

import (
	"context"
	"image"
	"math"

	"terrain-editor/mesh/parallel"
)

// ResampleOptions says what [Resample] makes.
type ResampleOptions struct {
	Size image.Point
	// Monotone keeps every new sample between its old neighbours, as a mask needs.
	// Otherwise a rounded summit may rise a little between two samples.
	Monotone bool
	Progress parallel.Progress
}

// Resample returns the same ground with another number of samples. Corners keep their heights
// and a plane stays a plane. An axis that grows is interpolated with cubics that do not ring
// beside cliffs; one that shrinks is averaged over each new cell.
func Resample(ctx context.Context, f *Field, options ResampleOptions) (*Field, error) {
	from, to := f.Size(), options.Size
	if err := CheckSides(to.X, to.Y); err != nil {
		return nil, err
	}
	// One axis at a time, in the order that makes the smaller field in between.
	between := image.Pt(to.X, from.Y)
	if from.X*to.Y < between.X*between.Y {
		between = image.Pt(from.X, to.Y)
	}
	f, err := resampleAxis(ctx, f, between, options.Monotone, options.Progress.Part(0, 0.5))
	if err != nil {
		return nil, err
	}
	return resampleAxis(ctx, f, to, options.Monotone, options.Progress.Part(0.5, 1))
}

// resampleAxis resamples f to a size that differs along one axis at most.
func resampleAxis(ctx context.Context, f *Field, size image.Point, monotone bool, progress parallel.Progress) (*Field, error) {
	if size == f.Size() {
		return f.Snapshot(), nil
	}
	out, err := NewField(size.X, size.Y, 0)
	if err != nil {
		return nil, err
	}
	alongX := size.X != f.width
	lines, before, after := size.Y, f.width, size.X
	if !alongX {
		lines, before, after = size.X, f.height, size.Y
	}
	resampleLine := func(src, dst []float32) { interpolate(src, dst, monotone) }
	if after < before {
		resampleLine = newAverager(before, after).apply
	}
	type buffers struct{ src, dst, turned []float32 }
	step := progress.Steps(tilesAcross(lines))
	err = parallel.Each(ctx, tilesAcross(lines), func(b *buffers, band int) error {
		defer step()
		first := band * tileSide
		count := min(tileSide, lines-first)
		from, to := image.Rect(0, first, before, first+count), image.Rect(0, first, after, first+count)
		if !alongX {
			from, to = image.Rect(first, 0, first+count, before), image.Rect(first, 0, first+count, after)
		}
		if low, high := f.Extremes(from); low == 0 && high == 0 {
			return nil
		}
		if err := f.Read(from, parallel.Resize(&b.src, count*before)); err != nil {
			return err
		}
		if !alongX {
			b.src, b.turned = transpose(b.src, count, &b.turned), b.src
		}
		parallel.Resize(&b.dst, count*after)
		for line := range count {
			resampleLine(b.src[line*before:][:before], b.dst[line*after:][:after])
		}
		if !alongX {
			return out.Write(to, transpose(b.dst, after, &b.turned))
		}
		return out.Write(to, b.dst)
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// transpose returns, in buffer, the columns of src as rows.
func transpose(src []float32, width int, buffer *[]float32) []float32 {
	const block = 16 // keeps both sides in the cache
	dst, height := parallel.Resize(buffer, len(src)), len(src)/width
	for top := 0; top < height; top += block {
		for x := range width {
			for z := top; z < min(top+block, height); z++ {
				dst[x*height+z] = src[z*width+x]
			}
		}
	}
	return dst
}

// interpolate fills the longer dst with a Catmull-Rom spline through src. Its tangents are
// limited as in Hyman (1983), so that level ground beside a cliff stays level.
func interpolate(src, dst []float32, monotone bool) {
	last := len(src) - 1
	rise := func(cell int) float64 {
		cell = min(max(cell, 0), last-1)
		return float64(src[cell+1]) - float64(src[cell])
	}
	tangent := func(sample int) float64 {
		before, after := rise(sample-1), rise(sample)
		if monotone && before*after < 0 {
			return 0
		}
		limit := 3 * min(math.Abs(before), math.Abs(after))
		return min(max((before+after)/2, -limit), limit)
	}
	cells := len(dst) - 1
	start := tangent(0)
	for cell, i := 0, 0; cell < last; cell++ {
		end, d := tangent(cell+1), rise(cell)
		square, cube := 3*d-2*start-end, start+end-2*d
		for ; i*last < (cell+1)*cells; i++ {
			t := float64(i*last-cell*cells) / float64(cells)
			dst[i] = float32(float64(src[cell]) + t*(start+t*(square+t*cube)))
		}
		start = end
	}
	dst[cells] = src[last]
}

// averager shortens lines. Each new sample is the mean of the old polyline over an interval
// centred on it, which is exact for a slope.
type averager []struct {
	first   int
	weights []float64
}

func newAverager(before, after int) averager {
	ratio := float64(before-1) / float64(after-1)
	// The interval narrows as the ratio nears 1, so that losing one sample does not blur.
	reach := min(ratio/2, ratio-1)
	// tentArea integrates one old sample's share of the polyline up to offset x from it.
	tentArea := func(x float64) float64 {
		x = min(max(x, -1), 1)
		return 0.5 + x - x*math.Abs(x)/2
	}
	a := make(averager, after)
	for i := 1; i < after-1; i++ {
		from, to := float64(i)*ratio-reach, float64(i)*ratio+reach
		a[i].first = int(from)
		for sample := int(from); sample <= min(int(to)+1, before-1); sample++ {
			share := tentArea(to-float64(sample)) - tentArea(from-float64(sample))
			a[i].weights = append(a[i].weights, share/(2*reach))
		}
	}
	a[after-1].first = before - 1
	return a
}

func (a averager) apply(src, dst []float32) {
	for i, taps := range a {
		// Summing differences keeps level ground exactly level.
		origin, sum := float64(src[taps.first]), 0.0
		for k, weight := range taps.weights {
			sum += weight * (float64(src[taps.first+k]) - origin)
		}
		dst[i] = float32(origin + sum)
	}
}
