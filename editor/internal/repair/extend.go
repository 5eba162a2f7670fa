package repair

import (
	"context"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// joint is the number of samples over which the very edge gives way to a mean of the rim.
const joint = 3

// Extend returns the samples of a region that holds all of f. See [Soften] for those beyond f.
func Extend(ctx context.Context, f *mesh.Field, region image.Rectangle) (*mesh.Field, error) {
	out, err := Crop(ctx, f, region)
	if err != nil {
		return nil, err
	}
	return Soften(ctx, out, f, WindowOf(region), WindowOf(f.Bounds()))
}

// WindowOf returns the positions of a region's outermost samples.
func WindowOf(r image.Rectangle) project.Crop {
	return project.Crop{West: float64(r.Min.X), North: float64(r.Min.Y), East: float64(r.Max.X - 1), South: float64(r.Max.Y - 1)}
}

// Hull returns the least region that holds a window, which must not reach below 0.
func Hull(w project.Crop) image.Rectangle {
	return image.Rect(int(w.West), int(w.North), int(math.Ceil(w.East))+1, int(math.Ceil(w.South))+1)
}

// Soften takes the streaks out of f, which shows a window of source and repeats its edge beyond
// limit. Ground there becomes a mean of the limit's rim, over a stretch that grows with the
// distance. That depends only on its place in source, so another window shows the same ground.
func Soften(ctx context.Context, f, source *mesh.Field, window, limit project.Crop) (*mesh.Field, error) {
	size, rim, out := f.Size(), newRim(source, Hull(limit)), f.Snapshot()
	step := mgl64.Vec2{(window.East - window.West) / float64(size.X-1), (window.South - window.North) / float64(size.Y-1)}
	locate := func(x, z int) (u, v, distance float64) {
		u, v = window.West+float64(x)*step[0], window.North+float64(z)*step[1]
		return u, v, math.Hypot(max(limit.West-u, u-limit.East, 0), max(limit.North-v, v-limit.South, 0))
	}
	blocks := f.Blocks(f.Bounds())
	return out, parallel.Each(ctx, len(blocks), func(buffer *[]float32, index int) error {
		block := blocks[index]
		_, _, first := locate(block.Min.X, block.Min.Y)
		if _, _, last := locate(block.Max.X-1, block.Max.Y-1); first == 0 && last == 0 {
			return nil
		}
		samples, changed := parallel.Resize(buffer, block.Dx()*block.Dy()), false
		if err := f.Read(block, samples); err != nil {
			return err
		}
		for i, edge := range samples {
			if u, v, distance := locate(block.Min.X+i%block.Dx(), block.Min.Y+i/block.Dx()); distance > 0 {
				t := min(distance/(joint*max(step[0], step[1], 1)), 1)
				share := t * t * (3 - 2*t)
				samples[i] = float32(float64(edge)*(1-share) + rim.mean(rim.nearest(u, v), distance)*share)
				changed = changed || samples[i] != edge
			}
		}
		if !changed {
			return nil // so that blank tiles stay shared
		}
		return out.Write(block, samples)
	})
}

// rim is the outermost samples of a region, clockwise from the north-west corner and three times round.
type rim struct {
	region           project.Crop
	lap              float64
	low, high, level float64 // level is the mean
	knots            []knot
}

// knot is a sample of a rim, which holds from half a step before it to half a step after.
type knot struct {
	height      float64
	once, twice float64 // the integrals of height - level, up to where it begins
	run         int     // the first knot of the level stretch that it is in
}

func newRim(f *mesh.Field, region image.Rectangle) *rim {
	r := &rim{region: WindowOf(region), low: math.Inf(1), high: math.Inf(-1)}
	var heights []float64
	at, way := region.Min, image.Pt(1, 0)
	for range 4 {
		for ; at.Add(way).In(region); at = at.Add(way) {
			h := float64(f.At(at.X, at.Y))
			heights, r.low, r.high, r.level = append(heights, h), min(r.low, h), max(r.high, h), r.level+h
		}
		way = image.Pt(-way.Y, way.X)
	}
	r.lap = float64(len(heights))
	r.level /= r.lap
	r.knots = make([]knot, 3*len(heights))
	r.knots[0].height = heights[0]
	for i := 1; i < len(r.knots); i++ {
		last := r.knots[i-1]
		rise := last.height - r.level
		if r.knots[i] = (knot{heights[i%len(heights)], last.once + rise, last.twice + last.once + rise/2, i}); r.knots[i].height == last.height {
			r.knots[i].run = last.run
		}
	}
	return r
}

// nearest returns how far round the rim its nearest point to a place is.
func (r *rim) nearest(u, v float64) float64 {
	w := r.region
	round := mgl64.Clamp(u, w.West, w.East) - w.West + mgl64.Clamp(v, w.North, w.South) - w.North
	if max(w.North-v, u-w.East) >= max(v-w.South, w.West-u) {
		return round
	}
	return r.lap - round
}

// mean weighs the rim within reach of a point by a tent. Level ground stays exactly level.
func (r *rim) mean(round, reach float64) float64 {
	middle, reach := r.lap+round+0.5, mgl64.Clamp(reach, 1, r.lap/2)
	if first, last := r.knots[int(middle-reach)], r.knots[int(middle+reach)]; first.run == last.run {
		return first.height
	}
	twice := func(at float64) float64 {
		k, t := r.knots[int(at)], at-math.Floor(at)
		return k.twice + t*(k.once+t*(k.height-r.level)/2)
	}
	return mgl64.Clamp(r.level+(twice(middle-reach)-2*twice(middle)+twice(middle+reach))/(reach*reach), r.low, r.high)
}
