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

// Extend returns the samples of a region that holds all of f. See [Edge] for those beyond f.
func Extend(ctx context.Context, f *mesh.Field, region image.Rectangle) (*mesh.Field, error) {
	out, err := Crop(ctx, f, region)
	if err != nil {
		return nil, err
	}
	return EdgeOf(f, WindowOf(f.Bounds())).Soften(ctx, out, WindowOf(region))
}

// WindowOf returns the positions of a region's outermost samples.
func WindowOf(r image.Rectangle) project.Crop {
	return project.Crop{West: float64(r.Min.X), North: float64(r.Min.Y), East: float64(r.Max.X - 1), South: float64(r.Max.Y - 1)}
}

// Hull returns the least region that holds a window.
func Hull(w project.Crop) image.Rectangle {
	return image.Rect(int(math.Floor(w.West)), int(math.Floor(w.North)), int(math.Ceil(w.East))+1, int(math.Ceil(w.South))+1)
}

// Edge carries ground on beyond a limit, as a mean of the limit's rim over a stretch that grows with
// the distance. That depends only on the place, which is counted in the samples of a source.
type Edge struct {
	limit  project.Crop
	inside func(u, v float64) float32
	rim    *rim
	pitch  float64 // between the rim's samples
}

// EdgeOf returns the edge of a part of source.
func EdgeOf(source *mesh.Field, limit project.Crop) *Edge {
	return newEdge(limit, 1, func(u, v float64) float32 { return source.At(int(math.Round(u)), int(math.Round(v))) })
}

// Next returns the edge of a part of the ground that e carries on.
func (e *Edge) Next(limit project.Crop) *Edge {
	const mostCells = 1 << 14 // along a side of the rim, which may be far longer than the source's
	pitch := math.Ceil(max(limit.East-limit.West, limit.South-limit.North, 1) / mostCells)
	return newEdge(limit, pitch, func(u, v float64) float32 {
		l := e.limit
		return e.ground(e.inside(mgl64.Clamp(u, l.West, l.East), mgl64.Clamp(v, l.North, l.South)), u, v, 1)
	})
}

func newEdge(limit project.Crop, pitch float64, inside func(u, v float64) float32) *Edge {
	region := Hull(project.Crop{West: limit.West / pitch, North: limit.North / pitch, East: limit.East / pitch, South: limit.South / pitch})
	return &Edge{limit, inside, newRim(region, func(x, z int) float32 { return inside(float64(x)*pitch, float64(z)*pitch) }), pitch}
}

// distance returns how far a place lies beyond the limit.
func (e *Edge) distance(u, v float64) float64 {
	return math.Hypot(max(e.limit.West-u, u-e.limit.East, 0), max(e.limit.North-v, v-e.limit.South, 0))
}

// ground returns the height at a place, given the nearest within the limit, for samples step apart.
func (e *Edge) ground(nearest float32, u, v, step float64) float32 {
	distance := e.distance(u, v)
	if distance == 0 {
		return nearest
	}
	t := min(distance/(joint*step), 1)
	share := t * t * (3 - 2*t)
	return float32(float64(nearest)*(1-share) + e.rim.mean(e.rim.nearest(u/e.pitch, v/e.pitch), distance/e.pitch)*share)
}

// Soften takes the streaks out of f, which shows a window and repeats its last samples beyond the limit.
func (e *Edge) Soften(ctx context.Context, f *mesh.Field, window project.Crop) (*mesh.Field, error) {
	size, out := f.Size(), f.Snapshot()
	step := mgl64.Vec2{(window.East - window.West) / float64(size.X-1), (window.South - window.North) / float64(size.Y-1)}
	locate := func(x, z int) (u, v float64) {
		return window.West + float64(x)*step[0], window.North + float64(z)*step[1]
	}
	blocks := f.Blocks(f.Bounds())
	return out, parallel.Each(ctx, len(blocks), func(buffer *[]float32, index int) error {
		block := blocks[index]
		if e.distance(locate(block.Min.X, block.Min.Y)) == 0 && e.distance(locate(block.Max.X-1, block.Max.Y-1)) == 0 {
			return nil
		}
		samples, changed := parallel.Resize(buffer, block.Dx()*block.Dy()), false
		if err := f.Read(block, samples); err != nil {
			return err
		}
		for i, nearest := range samples {
			u, v := locate(block.Min.X+i%block.Dx(), block.Min.Y+i/block.Dx())
			samples[i] = e.ground(nearest, u, v, max(step[0], step[1], 1))
			changed = changed || samples[i] != nearest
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

func newRim(region image.Rectangle, height func(x, z int) float32) *rim {
	r := &rim{region: WindowOf(region), low: math.Inf(1), high: math.Inf(-1)}
	var heights []float64
	at, way := region.Min, image.Pt(1, 0)
	for range 4 {
		for ; at.Add(way).In(region); at = at.Add(way) {
			h := float64(height(at.X, at.Y))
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
