package repair

import (
	"context"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const (
	// slack is how many steps a sample may move: under a half, so that it rounds to the same level.
	slack = 0.495
	// distrust scales how far a smoothing strays from the levels nearby into the share of it to drop.
	distrust = 25
	// halo is how far, in samples, the widest smoothing and the judging of it reach.
	halo = 12
)

// Deterrace rebuilds the slopes of heights that were rounded to levels step apart. No sample moves
// by half a step, and those at the height of the sea or on a plateau among cliffs stay as they are.
//
// Each tread first becomes a ramp between its edges, however wide it is. The rounding that is left
// is then filtered out, as widely as still agrees with the levels: not at all beside a cliff.
func Deterrace(ctx context.Context, f *mesh.Field, step, sea float64, progress parallel.Progress) (*mesh.Field, error) {
	if float32(step) <= 0 {
		return f, nil
	}
	size := f.Size()
	t := &treads{width: size.X, height: size.Y, heights: make([]float32, size.X*size.Y), step: float32(step)}
	if err := f.Read(f.Bounds(), t.heights); err != nil {
		return nil, err
	}
	err := parallel.Each(ctx, 2, func(_ *struct{}, i int) (err error) {
		if i == 0 {
			t.up, err = t.measure(ctx, 1)
		} else {
			t.down, err = t.measure(ctx, -1)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	out := f.Snapshot()
	blocks := out.Blocks(out.Bounds())
	done := progress.Part(0.3, 1).Steps(len(blocks))
	return out, parallel.Each(ctx, len(blocks), func(p *patch, i int) error {
		defer done()
		block := blocks[i]
		if low, high := f.Extremes(block); high == float32(sea) && low >= high {
			return nil
		}
		p.load(t, block.Inset(-halo))
		p.smooth(1)
		p.smooth(2)
		return out.Write(block, p.result(t, block, float32(sea)))
	})
}

// patch is one worker's block with its halo. Heights are in steps above its middle sample.
type patch struct {
	region                   image.Rectangle
	levels, ramps, best      []float32
	once, twice, temp, block []float32
	plateau                  []bool
}

func (p *patch) load(t *treads, region image.Rectangle) {
	p.region = region
	width, n := region.Dx(), region.Dx()*region.Dy()
	for _, buffer := range []*[]float32{&p.levels, &p.ramps, &p.best, &p.once, &p.twice, &p.temp} {
		parallel.Resize(buffer, n)
	}
	parallel.Resize(&p.plateau, n)
	inside := region.Intersect(image.Rect(0, 0, t.width, t.height))
	origin := t.row((inside.Min.Y + inside.Max.Y) / 2)[(inside.Min.X+inside.Max.X)/2]
	for z := inside.Min.Y; z < inside.Max.Y; z++ {
		i := (z-region.Min.Y)*width + inside.Min.X - region.Min.X
		for k, h := range t.row(z)[inside.Min.X:inside.Max.X] {
			lift, plateau := t.lift(inside.Min.X+k, z)
			level := (h - origin) / t.step
			p.levels[i+k], p.ramps[i+k], p.plateau[i+k] = level, level+lift, plateau
		}
	}
	if inside != region {
		extend(p.levels, width, inside.Sub(region.Min))
		extend(p.ramps, width, inside.Sub(region.Min))
	}
	copy(p.best, p.ramps)
}

// extend fills a grid beyond inside by turning it about its edge samples, which continues a slope.
func extend(grid []float32, width int, inside image.Rectangle) {
	line := func(start, stride, length, first, last int) {
		at := func(i int) *float32 { return &grid[start+i*stride] }
		for i := range first {
			*at(i) = 2**at(first) - *at(min(2*first-i, last))
		}
		for i := last + 1; i < length; i++ {
			*at(i) = 2**at(last) - *at(max(2*last-i, first))
		}
	}
	for z := inside.Min.Y; z < inside.Max.Y; z++ {
		line(z*width, 1, width, inside.Min.X, inside.Max.X-1)
	}
	for x := range width {
		line(x, width, len(grid)/width, inside.Min.Y, inside.Max.Y-1)
	}
}

// smooth filters the ramps, more widely for more passes, and takes the result where it fits the levels.
func (p *patch) smooth(passes int) {
	p.blur(p.once, p.ramps, passes)
	p.blur(p.twice, p.once, passes)
	smoothed, strays, levels, best := p.once, p.twice[:len(p.once)], p.levels[:len(p.once)], p.best[:len(p.once)]
	for i, once := range smoothed {
		// Adding back what a second blur takes away keeps summits and valleys from shrinking.
		smoothed[i] = 2*once - strays[i]
		miss := smoothed[i] - levels[i]
		strays[i] = 0
		if miss > 0.5 {
			strays[i] = miss - 0.5
		} else if miss < -0.5 {
			strays[i] = -miss - 0.5
		}
	}
	p.blur(strays, strays, 2)
	for i, stray := range strays {
		if trust := 1 - distrust*stray; trust > 0 {
			best[i] += trust * (smoothed[i] - best[i])
		}
	}
}

// blur applies a binomial filter of 5 x 5. Each pass spoils two more samples of the halo.
func (p *patch) blur(dst, src []float32, passes int) {
	for range passes {
		binomial(p.temp, src, 1)
		binomial(dst, p.temp, p.region.Dx())
		src = dst
	}
}

func binomial(dst, src []float32, stride int) {
	n := len(src) - 4*stride
	copy(dst[:2*stride], src)
	copy(dst[n+2*stride:], src[n+2*stride:])
	out, a, b, c, d, e := dst[2*stride:][:n], src[:n], src[stride:][:n], src[2*stride:][:n], src[3*stride:][:n], src[4*stride:][:n]
	for i := range out {
		out[i] = (a[i] + e[i] + 4*(b[i]+d[i]) + 6*c[i]) * (1.0 / 16)
	}
}

// result returns the block's heights in metres.
func (p *patch) result(t *treads, block image.Rectangle, sea float32) []float32 {
	p.block = p.block[:0]
	for z := block.Min.Y; z < block.Max.Y; z++ {
		i := (z-p.region.Min.Y)*p.region.Dx() + halo
		for k, h := range t.row(z)[block.Min.X:block.Max.X] {
			if h != sea && !p.plateau[i+k] {
				h += t.step * min(max(p.best[i+k]-p.levels[i+k], -slack), slack)
			}
			p.block = append(p.block, h)
		}
	}
	return p.block
}
