package crowd

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"terrain-editor/mesh/parallel"
)

// Instances are sorted into classes by their size in the picture. Class n begins at 2^(n/2) pixels across.
const classes = 20

// finestClass is the smallest class that each level draws, when the budget makes no difference.
var finestClass = [Levels]int{12, 9, 6, 0}

// Crowd is the instances that one view sees.
type Crowd struct {
	// Transforms are by batch, and within a batch the largest first. They lead to metres from the eye.
	Transforms []mgl32.Mat4
	// Nearest and Farthest are distances from the eye to any instance. In an orthographic view,
	// Low and High are the corners of a box round all.
	Nearest, Farthest float32
	Low, High         mgl32.Vec3

	pixelsPerMetre float32
	orthographic   bool
	batches        []batch
	classOf        []uint8
}

type batch struct {
	shape    *Shape
	mirrored bool
	first    int
	counts   [classes]int
	nearest  [classes]float32
}

// Run is instances that lie together in [Crowd.Transforms], and are drawn alike.
type Run struct {
	Shape        *Shape
	Level        int
	Mirrored     bool
	First, Count int
}

// Reset empties the crowd, for a view in which a metre is this many pixels: one metre away, or anywhere if orthographic.
func (c *Crowd) Reset(pixelsPerMetre float64, orthographic bool) {
	const far = math.MaxFloat32
	*c = Crowd{
		Transforms: c.Transforms[:0], batches: c.batches[:0], classOf: c.classOf, pixelsPerMetre: float32(pixelsPerMetre), orthographic: orthographic,
		Nearest: far, Low: mgl32.Vec3{far, far, far}, High: mgl32.Vec3{-far, -far, -far},
	}
}

// Add takes the instances of a shape that are at least a pixel across.
func (c *Crowd) Add(shape *Shape, mirrored bool, transforms []mgl32.Mat4) {
	b := batch{shape: shape, mirrored: mirrored, first: len(c.Transforms)}
	classOf := parallel.Resize(&c.classOf, len(transforms))
	for i := range transforms {
		pixels, distance := c.measure(shape, &transforms[i])
		if classOf[i] = classes; pixels >= 1 {
			class := min(int(math.Float32bits(pixels*pixels)>>23)-127, classes-1) // the square's exponent
			if b.counts[class] == 0 || distance < b.nearest[class] {
				b.nearest[class] = distance
			}
			classOf[i] = uint8(class)
			b.counts[class]++
		}
	}
	var next [classes]int
	end := b.first
	for class, count := range slices.Backward(b.counts[:]) {
		next[class], end = end, end+count
	}
	if end == b.first {
		return
	}
	c.Transforms, c.batches = slices.Grow(c.Transforms, end-b.first)[:end], append(c.batches, b)
	for i, class := range classOf {
		if class < classes {
			c.Transforms[next[class]] = transforms[i]
			next[class]++
		}
	}
}

// measure returns an instance's size and its distance from the eye, and counts it in the crowd's bounds if it shows.
func (c *Crowd) measure(shape *Shape, m *mgl32.Mat4) (pixels, distance float32) {
	o := &shape.centre
	x, y, z := m[0]*o[0]+m[4]*o[1]+m[8]*o[2]+m[12], m[1]*o[0]+m[5]*o[1]+m[9]*o[2]+m[13], m[2]*o[0]+m[6]*o[1]+m[10]*o[2]+m[14]
	scale := larger(m[0]*m[0]+m[1]*m[1]+m[2]*m[2], larger(m[4]*m[4]+m[5]*m[5]+m[6]*m[6], m[8]*m[8]+m[9]*m[9]+m[10]*m[10]))
	radius, distance := shape.diameter/2*float32(math.Sqrt(float64(scale))), float32(math.Sqrt(float64(x*x+y*y+z*z)))
	if pixels = 2 * radius * c.pixelsPerMetre; !c.orthographic {
		pixels /= distance
	} else if pixels >= 1 {
		for axis, at := range [...]float32{x, y, z} {
			c.Low[axis], c.High[axis] = -larger(-c.Low[axis], radius-at), larger(c.High[axis], at+radius)
		}
	}
	if pixels >= 1 {
		c.Nearest, c.Farthest = -larger(-c.Nearest, radius-distance), larger(c.Farthest, distance+radius)
	}
	return pixels, distance - radius
}

// larger is several times as fast as max, which minds NaN and the sign of zero.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Equal reports whether two crowds would be drawn alike.
func (c *Crowd) Equal(other *Crowd) bool {
	return slices.Equal(c.batches, other.batches) && slices.Equal(c.Transforms, other.Transforms)
}

// Plan is how finely to draw a crowd.
type Plan struct {
	coarser int // classes by which the levels are shifted
	few     int // a batch of no more triangles than this keeps them all
}

// Fit returns the finest plan that draws at most this many triangles, or failing that the coarsest.
// Detail goes first, and then the smallest instances.
func (c *Crowd) Fit(triangles int) Plan {
	plan := Plan{coarser: -finestClass[0], few: triangles / max(4*len(c.batches), 16)}
	for plan.coarser < classes-1 && c.Triangles(plan) > triangles {
		plan.coarser++
	}
	return plan
}

// Triangles returns how many a plan draws.
func (c *Crowd) Triangles(plan Plan) (triangles int) {
	c.Runs(plan, math.MaxFloat32, func(r Run) { triangles += r.Count * r.Shape.triangles[r.Level] })
	return triangles
}

// Runs visits what a plan draws. It may leave out instances that are farther from the eye than reach.
func (c *Crowd) Runs(plan Plan, reach float32, visit func(Run)) {
	for i := range c.batches {
		b := &c.batches[i]
		instances := 0
		for _, count := range b.counts {
			instances += count
		}
		run := Run{Shape: b.shape, Mirrored: b.mirrored, First: b.first}
		for class, count := range slices.Backward(b.counts[:]) {
			if count == 0 {
				continue
			}
			level, drawn := plan.level(class, instances*b.shape.triangles[0])
			if drawn = drawn && b.nearest[class] <= reach; !drawn || level != run.Level {
				if run.Count > 0 {
					visit(run)
				}
				run.Level, run.First, run.Count = level, run.First+run.Count, 0
			}
			if drawn {
				run.Count += count
			} else {
				run.First += count
			}
		}
		if run.Count > 0 {
			visit(run)
		}
	}
}

// level says how to draw a class of a batch that has this many triangles in full.
func (p Plan) level(class, triangles int) (level int, drawn bool) {
	const coarsest = 3 // any more, and near props would be lumps
	if triangles <= p.few {
		return 0, true
	}
	for level < Levels-1 && class < finestClass[level]+min(p.coarser, coarsest) {
		level++
	}
	return level, class >= p.coarser
}
