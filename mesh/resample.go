package mesh

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/mesh/parallel"
)

// ResampleOptions says what [Resample] makes.
type ResampleOptions struct {
	Size image.Point // samples; see [CheckSides]
	// Monotone keeps every new sample between its old neighbours, as a mask needs.
	// Otherwise a rounded summit may rise a little between two samples.
	Monotone bool
	// Inset is how many cells, whole or not, to leave out at the west, north, east and south.
	Inset    [4]float64
	Progress parallel.Progress
}

// Resample returns the same ground with another number of samples. Corners that no inset moves keep their heights,
// and a plane stays a plane. An axis that grows is interpolated with cubics that do not ring
// beside cliffs; one that shrinks is averaged over each new cell.
func Resample(ctx context.Context, f *Field, options ResampleOptions) (*Field, error) {
	from, to := f.Size(), options.Size
	if err := CheckSides(to.X, to.Y); err != nil {
		return nil, err
	}
	in := options.Inset
	if !(min(in[0], in[1], in[2], in[3]) >= 0 && in[0]+in[2] < float64(from.X-1) && in[1]+in[3] < float64(from.Y-1)) {
		return nil, fmt.Errorf("mesh: an inset of %v does not fit %d x %d samples", in, from.X, from.Y)
	}
	// One axis at a time, and first the one that shrinks more or grows less. The order changes the
	// result a little. A part has the same ratios as the whole, and so the same order.
	const rounding = 1e-6
	ratioX, ratioZ := (float64(from.X-1)-in[0]-in[2])/float64(to.X-1), (float64(from.Y-1)-in[1]-in[3])/float64(to.Y-1)
	between, alongX := image.Pt(to.X, from.Y), true
	if ratioZ > (1+rounding)*ratioX {
		between, alongX = image.Pt(from.X, to.Y), false
	}
	f, err := resampleAxis(ctx, f, between, alongX, options, options.Progress.Part(0, 0.5))
	if err != nil {
		return nil, err
	}
	return resampleAxis(ctx, f, to, !alongX, options, options.Progress.Part(0.5, 1))
}

// resampleAxis resamples f to a size that differs along that axis at most.
func resampleAxis(ctx context.Context, f *Field, size image.Point, alongX bool, options ResampleOptions, progress parallel.Progress) (*Field, error) {
	head, tail := options.Inset[0], options.Inset[2]
	if !alongX {
		head, tail = options.Inset[1], options.Inset[3]
	}
	if size == f.Size() && head+tail == 0 {
		progress.Report(1)
		return f.Snapshot(), nil
	}
	out, err := NewField(size.X, size.Y, 0)
	if err != nil {
		return nil, err
	}
	lines, before, after := size.Y, f.width, size.X
	if !alongX {
		lines, before, after = size.X, f.height, size.Y
	}
	resampleLine := func(src, dst []float32) { interpolate(src, dst, options.Monotone) }
	if head+tail > 0 {
		resampleLine = insetLine(before, after, head, tail, options.Monotone)
	} else if after < before {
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
	cells := len(dst) - 1
	start := tangent(rise(src, 0), rise(src, 0), monotone)
	for cell, i := 0, 0; cell < last; cell++ {
		d := rise(src, cell)
		end := tangent(d, rise(src, cell+1), monotone)
		square, cube := 3*d-2*start-end, start+end-2*d
		for ; i*last < (cell+1)*cells; i++ {
			t := float64(i*last-cell*cells) / float64(cells)
			dst[i] = float32(float64(src[cell]) + t*(start+t*(square+t*cube)))
		}
		start = end
	}
	dst[cells] = src[last]
}

// rise returns the change across a cell, or across the nearest one that exists.
func rise(line []float32, cell int) float64 {
	cell = min(max(cell, 0), len(line)-2)
	return float64(line[cell+1]) - float64(line[cell])
}

// tangent returns the slope at a sample between two rises.
func tangent(before, after float64, monotone bool) float64 {
	if monotone && before*after < 0 {
		return 0
	}
	limit := 3 * min(math.Abs(before), math.Abs(after))
	return min(max((before+after)/2, -limit), limit)
}

// averager shortens lines. Each new sample is the mean of the old polyline over an interval
// centred on it, which is exact for a slope.
type averager []mean

type mean struct {
	first   int
	weights []float64
}

func newAverager(before, after int) averager {
	ratio := float64(before-1) / float64(after-1)
	// The interval narrows as the ratio nears 1, so that losing one sample does not blur.
	reach := min(ratio/2, ratio-1)
	a := make(averager, after)
	for i := 1; i < after-1; i++ {
		a[i] = meanOver(float64(i)*ratio, reach, before)
	}
	a[after-1].first = before - 1
	return a
}

func meanOver(centre, reach float64, samples int) mean {
	// tentArea integrates one old sample's share of the polyline up to offset x from it.
	tentArea := func(x float64) float64 {
		x = min(max(x, -1), 1)
		return 0.5 + x - x*math.Abs(x)/2
	}
	from, to := centre-reach, centre+reach
	m := mean{first: int(from)}
	for sample := int(from); sample <= min(int(to)+1, samples-1); sample++ {
		share := tentArea(to-float64(sample)) - tentArea(from-float64(sample))
		m.weights = append(m.weights, share/(2*reach))
	}
	return m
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
