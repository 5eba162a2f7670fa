// Package roam implements ROAM: Duchaineau et al., "ROAMing Terrain: Real-time Optimally
// Adapting Meshes", IEEE Visualization 1997.
//
// [NewVariance] measures a terrain once. From that, a [Mesh] follows a moving view, and a [Cutter] makes
// fixed meshes within a tolerance. After an edit, call [Variance.Update] and then [Mesh.Edit].
//
// The terrain lies in the north-west corner of one square whose side is a power of two. That
// square is cut into right triangles by repeatedly splitting hypotenuses. The two triangles that
// share a hypotenuse form a diamond, named by the sample at its centre. A diamond's reach is
// the largest power of two that divides both coordinates of that sample. It is a square diamond,
// whose hypotenuse is a diagonal, when both are odd multiples of the reach, and otherwise an
// edge diamond. Beyond the terrain the edge heights repeat; triangles wholly there do not exist.
package roam

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/bits"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Diamonds whose reach is below exactSide, so triangles with legs of up to that many cells,
// have their error measured at every sample. Larger ones add up their descendants' bounds.
const (
	exactShift = 5
	exactSide  = 1 << exactShift
)

// Variance holds for each diamond a bound, in metres, on the vertical distance between its
// triangles and every sample that they cover. No diamond's bound is below a descendant's.
// Any number of goroutines may read it, except during [Variance.Update].
type Variance struct {
	size   image.Point // samples
	side   int         // cells along the root square
	fine   []errorCode // the diamond at (x, z) is fine[z*padded.X+x]
	padded image.Point // size rounded up to whole squares of exactSide cells
	coarse []coarseLevel
}

// coarseLevel holds the diamonds of one reach: the one at (x, z) is bounds[z/reach*size.X+x/reach].
type coarseLevel struct {
	size   image.Point
	bounds []float32
}

// NewVariance measures a terrain. It needs two bytes a sample.
func NewVariance(ctx context.Context, surface mesh.Surface, progress parallel.Progress) (*Variance, error) {
	size := surface.Size()
	pad := func(samples int) int { return (samples+exactSide-2)/exactSide*exactSide + 1 }
	v := &Variance{size: size, side: max(2, 1<<bits.Len(uint(max(size.X, size.Y)-2)))}
	v.padded = image.Pt(pad(size.X), pad(size.Y))
	v.fine = make([]errorCode, v.padded.X*v.padded.Y)
	for reach := exactSide; reach < v.side; reach *= 2 {
		level := coarseLevel{size: image.Pt(size.X-2, size.Y-2).Div(reach).Add(image.Pt(2, 2))}
		level.bounds = make([]float32, level.size.X*level.size.Y)
		v.coarse = append(v.coarse, level)
	}
	if err := v.refresh(ctx, surface, surface.Bounds(), progress); err != nil {
		return nil, err
	}
	return v, nil
}

// Update brings v up to date after the samples in changed were edited. The result is the same as
// measuring surface anew. The size must not have changed.
func (v *Variance) Update(surface mesh.Surface, changed image.Rectangle) error {
	if err := v.checkSize(surface); err != nil || changed.Empty() {
		return err
	}
	return v.refresh(context.Background(), surface, changed, nil)
}

func (v *Variance) checkSize(surface mesh.Surface) error {
	if size := surface.Size(); size != v.size {
		return fmt.Errorf("roam: the variance is of %d x %d samples, and the terrain has %d x %d", v.size.X, v.size.Y, size.X, size.Y)
	}
	return nil
}

// Bytes returns the memory that v holds.
func (v *Variance) Bytes() int64 {
	total := 2 * len(v.fine)
	for _, level := range v.coarse {
		total += 4 * len(level.bounds)
	}
	return int64(total)
}

// Bound returns the variance of the diamond whose centre is (x, z), and zero where there is none.
func (v *Variance) Bound(x, z int) float32 {
	shift := bits.TrailingZeros(uint(x | z))
	switch {
	case x < 0 || z < 0:
		return 0
	case shift < exactShift:
		if x >= v.padded.X || z >= v.padded.Y {
			return 0
		}
		return v.fine[z*v.padded.X+x].metres()
	case shift-exactShift >= len(v.coarse):
		return 0
	}
	level := &v.coarse[shift-exactShift]
	if x, z = x>>shift, z>>shift; x >= level.size.X || z >= level.size.Y {
		return 0
	}
	return level.bounds[z*level.size.X+x]
}

func (v *Variance) refresh(ctx context.Context, surface mesh.Surface, changed image.Rectangle, progress parallel.Progress) error {
	changed = withRepeats(changed, v.size)
	if err := v.measureFine(ctx, surface, changed, progress); err != nil {
		return err
	}
	if err := v.nestFine(ctx, changed); err != nil {
		return err
	}
	for i, level := range v.coarse {
		for _, t := range tiersOf(exactSide << i) {
			v.sumWedgies(surface, level, t, changed)
		}
	}
	return nil
}

// withRepeats extends changed over the samples beyond the terrain that repeat its edge.
func withRepeats(changed image.Rectangle, size image.Point) image.Rectangle {
	const beyond = 4 * mesh.MaxSide
	if changed.Max.X >= size.X {
		changed.Max.X = beyond
	}
	if changed.Max.Y >= size.Y {
		changed.Max.Y = beyond
	}
	return changed
}

// sumWedgies bounds each coarse diamond by its worst child plus the step its own split makes.
func (v *Variance) sumWedgies(surface mesh.Surface, level coarseLevel, t tier, changed image.Rectangle) {
	region := t.affectedBy(changed).Intersect(image.Rectangle{Max: level.size.Mul(t.reach)})
	for first := range t.rows(region) {
		for x, z := first.X, first.Y; x < region.Max.X; x += 2 * t.reach {
			end := t.hypotenuse(x, z)
			mean := (float64(surface.At(x+end.X, z+end.Y)) + float64(surface.At(x-end.X, z-end.Y))) / 2
			var worst float32
			for _, child := range t.children() {
				worst = max(worst, v.Bound(x+child.X, z+child.Y))
			}
			sum := float64(worst) + math.Abs(float64(surface.At(x, z))-mean)
			bound := float32(sum)
			if float64(bound) < sum {
				bound = math.Nextafter32(bound, math.MaxFloat32)
			}
			level.bounds[z/t.reach*level.size.X+x/t.reach] = bound
		}
	}
}

// errorCode is a length rounded up to a float of six exponent and ten fraction bits.
// Codes are ordered as their lengths are, and only zero is coded as zero.
type errorCode uint16

const leastExponent = -30

// encodeError takes the bits of a float64 that is not negative.
func encodeError(metres uint64) errorCode {
	if metres == 0 {
		return 0
	}
	const dropped = 52 - 10
	code := int64((metres+1<<dropped-1)>>dropped) - (1023+leastExponent)<<10
	return errorCode(min(max(code, 1), math.MaxUint16))
}

func (c errorCode) metres() float32 {
	if c == 0 {
		return 0
	}
	return math.Float32frombits(uint32(c)<<13 + (127+leastExponent)<<23)
}
