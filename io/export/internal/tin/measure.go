package tin

import "math"

// An edge's column at each row is followed in fixed point. True values are multiples of 2^-16 or
// more, so a slack far below that, and above the rounding, gives exactly the samples covered.
const (
	fractionBits = 40
	one          = 1 << fractionBits
	slack        = one >> 20
)

// A sample's error and index are packed in one word, the index over the error's lowest bits, so
// that finding the worst needs no branch.
const (
	indexMask = 1<<25 - 1
	errorMask = math.MaxInt64 &^ indexMask
)

// slope returns the columns that an edge moves in one row.
func slope(from, to point) int64 {
	return int64(float64(to.x-from.x) / float64(max(to.z-from.z, 1)) * one)
}

// measure scans the samples that a triangle covers, leaving out the patch's border.
//
// Heights are scaled by the triangle's doubled area. Every product is then of a float32 and a
// whole number, which float64 holds exactly, so a sample on the plane has an error of exactly 0.
func (m *Mesher) measure(a, b, c point) fit {
	if a.z > b.z {
		a, b = b, a
	}
	if b.z > c.z {
		b, c = c, b
	}
	if a.z > b.z {
		a, b = b, a
	}
	doubled := area(a, b, c) // positive when b is west of the long edge
	if doubled == 1 || doubled == -1 {
		return fit{} // it covers only its corners
	}
	scale, base := float64(doubled), m.height(a)
	riseB, riseC := m.height(b)-base, m.height(c)-base
	// The conversions forbid fused multiply-adds, so every processor gives the same mesh.
	perX := float64(float64(b.z-a.z)*riseC) - float64(float64(c.z-a.z)*riseB)
	perZ := float64(float64(c.x-a.x)*riseB) - float64(float64(b.x-a.x)*riseC)
	atWest := float64(base*scale) - float64(float64(a.x)*perX) // the plane at column 0

	long, longStep := int64(a.x)<<fractionBits, slope(a, c)
	short, shortStep := long, slope(a, b)
	lowerStep := slope(b, c)
	stride, lastX := int(m.last.x)+1, int(m.last.x)-1
	var worst uint64
	for z := a.z; z <= min(c.z, m.last.z-1); z++ {
		if z == b.z {
			short, shortStep = int64(b.x)<<fractionBits, lowerStep
		}
		west := max(int((min(long, short)+(one-slack))>>fractionBits), 1)
		east := min(int((max(long, short)+slack)>>fractionBits), lastX)
		if z > 0 {
			row := int(z) * stride
			heights, plane := m.heights[:row+east+1], atWest+float64(float64(west)*perX)
			for i := uint(row + west); i < uint(len(heights)); i++ {
				worst = max(worst, math.Float64bits(float64(heights[i]*scale)-plane)&errorMask|uint64(i))
				plane += perX
			}
		}
		long, short, atWest = long+longStep, short+shortStep, atWest+perZ
	}
	index := int32(worst & indexMask)
	// Heights of wildly different sizes do round, and then a corner can seem the worst.
	if worst&errorMask == 0 || index == m.index(a) || index == m.index(b) || index == m.index(c) {
		return fit{}
	}
	return fit{math.Float64frombits(worst|indexMask) / math.Abs(scale), index}
}
